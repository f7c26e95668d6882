package quantity

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"unicode/utf8"
)

// Kind says what a value is.
type Kind int

// The kinds. The zero Value has neither.
const (
	// Number is a number, with or without a unit.
	Number Kind = iota + 1
	// Formula is an expression with variables, an equation, an inequality, a growth rate a chemical formula or a genotype.
	Formula
)

// Value is a parsed token. Some have two readings: 2mg is a mass, and also twice a weight.
type Value struct {
	kind      Kind
	measure   *measure
	tree      *node
	samples   *samples
	growth    *[samplePoints]float64
	statement *statement
	// notation spells a chemical formula or a genotype in one way, and form is how an expression was written.
	notation, form string
	conditions     uint16   // a bit for each that a reaction needs
	bothSigns      bool     // ±2
	afterSign      *node    // the expression after a ±
	raised         *Value   // the reading in which mc2 is mc² with its superscript lost
	variables      []string // or the elements of a chemical formula
}

// Kind is the likelier reading of the value.
func (v Value) Kind() Kind { return v.kind }

// HasUnit reports whether the value is a number with a unit.
func (v Value) HasUnit() bool { return v.kind == Number && v.measure.hasUnit() }

// Key names what a value comes to, so that 3(n+1), 3n+3 and a=3n+3 share one. It is empty for an inequality.
func (v Value) Key() string {
	switch {
	case v.statement != nil && v.statement.result != nil:
		return v.statement.result.Key()
	case v.kind == Number:
		return fmt.Sprintf("%.6g %v", v.measure.inSI(), v.measure.unit.dimension)
	case v.growth != nil:
		return fmt.Sprintf("O %.3f", v.growth[1]-v.growth[0]+0.0001)
	case v.samples != nil:
		return fmt.Sprintf("%.6g %.6g", cmplx.Abs(v.samples[0]+1), cmplx.Abs(v.samples[1]+1))
	}
	return v.notation
}

// Parse reads a whole token. It fails on a plain word or identifier, and past MaxLength or MaxDepth.
func Parse(token string) (Value, bool) {
	if len(token) > utf8.UTFMax*MaxLength || utf8.RuneCountInString(token) > MaxLength {
		return Value{}, false
	}
	token = strings.Trim(Plain(token), " ")
	if first, _ := utf8.DecodeRuneInString(token); !mayStart(first) && first != '+' {
		return Value{}, false
	}
	if v, ok := parseGenotype(token); ok {
		return v, true
	}
	text := closeUpThousands([]rune(token))
	if v, ok := parseChemical(text); ok {
		return v, true
	}
	v, ok := parseMath(text)
	if raised := restorePowers(text); ok && raised != nil && v.kind == Formula {
		if other, ok := parseMath(raised); ok {
			v.raised = &other
		}
	}
	return v, ok
}

// restorePowers raises each 2 or 3 that directly follows a variable or bracket. It returns nil if there is none.
func restorePowers(text []rune) (raised []rune) {
	for i := 0; i < len(text); i++ {
		if end := functionEnd(text, i); end > i {
			i = end // sin2x and log2n mean what they say
		} else if r, before := text[i], runeAt(text, i-1); (r == '2' || r == '3') && (isLetter(before) || before == ')') && !isDigit(runeAt(text, i+1)) {
			if raised == nil {
				raised = slices.Clone(text)
			}
			raised[i] = r - '2' + '²'
		}
	}
	return raised
}

func parseMath(text []rune) (Value, bool) {
	if v, ok := parseBounds(text); ok {
		return v, true
	}
	if v, ok := parseStatement(text); ok {
		return v, true
	}
	if isName(text) || isVoltagePair(text) {
		return Value{}, false
	}
	return parseMember(text, text)
}

// isName recognises what only looks like arithmetic: GPS, S1, TCP/IP, COVID-19, 3-5, 2024/1/2.
func isName(text []rune) bool {
	if len(text) == 0 {
		return true
	}
	if slices.Contains(text, 'π') || hasCall(text) {
		return false
	}
	longest, joints, hyphens := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch r := text[i]; {
		case isLetter(r):
			longest = max(longest, skip(text, i, isLetter)-i)
		case r == '/' || r == '-' && i > 0:
			joints++
			if r == '-' {
				hyphens++
			}
		case !isIndex(r) && r != '.' && r != '_':
			return false
		}
	}
	if isLetter(text[0]) {
		return joints == 0 || longest >= 3 && (hyphens > 0 || !slices.ContainsFunc(text, isLower))
	}
	return longest == 0 && (joints > 0 && hyphens == joints || joints > 1 && hyphens == 0)
}

// hasCall tells sinx, nlogn and UIcosφ from cost, login and LOGO.
func hasCall(text []rune) bool {
	var name, operand, foreign rune
	for i := 0; i < len(text); i++ {
		switch end := functionEnd(text, i); {
		case end > i:
			name, i = text[i], end-1
		case oneOf(text[i], "xynXYN") || isIndex(text[i]) || text[i] > 'z':
			operand = text[i]
		case isUpper(text[i]):
			operand, foreign = text[i], text[i]
		case isLower(text[i]):
			return false
		}
	}
	return name != 0 && operand != 0 && (isLower(name) || foreign == 0)
}

// parseMember reads a text that has no equals or inequality sign.
func parseMember(text, whole []rune) (Value, bool) {
	if v, ok := parseGrowth(text); ok {
		return v, true
	}
	if runeAt(text, 0) == '±' && runeAt(text, 1) != '±' {
		v, ok := parseMember(text[1:], whole)
		v.bothSigns, v.tree, v.afterSign, v.form = true, nil, v.tree, "±"+v.form
		return v, ok
	}
	v := Value{measure: parseMeasure(text)}
	if hasOnlyProducts(text) {
		p := parser{text: text, whole: whole}
		v.tree = p.all()
	}
	if v.variables = v.tree.collect(nil); v.variables != nil {
		s := v.tree.sample()
		v.kind, v.samples = Formula, &s
	}
	if v.measure != nil && (v.kind == 0 || !v.measure.unit.guessed) {
		v.kind = Number
	}
	v.form = formOf(v, text)
	return v, v.kind != 0
}

func hasOnlyProducts(text []rune) bool {
	for i := 0; i < len(text); i++ {
		if end := skip(text, i, isLetter); end > i {
			if runeAt(text, i-1) != '\\' && !isProduct(text[i:end]) {
				return false
			}
			i = end
		}
	}
	return true
}

// parseGrowth reads O(…), also as typed with a small o or a zero.
func parseGrowth(text []rune) (Value, bool) {
	open := skip(text, 1, isSpace)
	if !oneOf(runeAt(text, 0), "Oo0Θ") || runeAt(text, open) != '(' || text[len(text)-1] != ')' {
		return Value{}, false
	}
	inner := strings.ReplaceAll(string(text[open+1:len(text)-1]), "|", "") // O(|V|+|E|)
	p := parser{text: []rune(inner), growth: true}
	tree := p.all()
	if tree == nil || !hasOnlyProducts(p.text) {
		return Value{}, false
	}
	var growth [samplePoints]float64
	for i := range growth {
		growth[i] = tree.growth(point{index: i, large: true})
		if math.IsNaN(growth[i]) || math.IsInf(growth[i], 0) {
			return Value{}, false
		}
	}
	return Value{kind: Formula, growth: &growth, form: "O" + tree.shape(), variables: tree.collect(nil)}, true
}

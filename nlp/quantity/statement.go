package quantity

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"
)

// A statement is an equation, a chain of them, or an inequality.
type statement struct {
	result    *Value // the last member; nil for an inequality
	subject   string // the variable that the result is the value of, if there is one
	relations []relation
}

// A relation is left = right, left ≠ right, left > right or left ≥ right.
type relation struct {
	sign        rune
	left, right *node
	difference  samples
	solutions   []point
}

// splitStatement cuts the text at its equals and inequality signs.
func splitStatement(text []rune) (members [][]rune, signs []rune) {
	start := 0
	for i := 0; i < len(text); i++ {
		if !oneOf(text[i], "=<>!≤≥≠≈⩽⩾") {
			continue
		}
		end := afterAny(text, i, "<=", ">=", "==", "<>")
		if isSpace(runeAt(text, i-1)) || runeAt(text, i-1) != 'n' && !isDigit(runeAt(text, i-1)) { // n!=… is a factorial
			end = max(end, after(text, i, "!="))
		}
		end = max(end, i+1)
		sign := text[i]
		switch string(text[i:end]) {
		case "!":
			continue
		case "<=", "⩽":
			sign = '≤'
		case ">=", "⩾":
			sign = '≥'
		case "<>", "!=":
			sign = '≠'
		case "≈":
			sign = '='
		}
		members, signs = append(members, trimmed(text[start:i])), append(signs, sign)
		start, i = end, end-1
	}
	return append(members, trimmed(text[start:])), signs
}

func trimmed(text []rune) []rune {
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text[skip(text, 0, isSpace):]
}

// parseStatement fails on a text that has no equals or inequality sign.
func parseStatement(text []rune) (Value, bool) {
	texts, signs := splitStatement(text)
	if signs == nil {
		return Value{}, false
	}
	s := &statement{}
	v := Value{kind: Formula, statement: s}
	members := make([]Value, len(texts))
	for i := range texts {
		var ok bool
		if members[i], ok = parseMember(texts[i], text); !ok {
			return Value{}, false
		}
		v.form += members[i].form + string(runeAt(signs, i))
		if members[i].kind == Formula {
			v.variables = append(v.variables, members[i].variables...)
		}
	}
	if slices.ContainsFunc(signs, func(sign rune) bool { return sign != '=' }) {
		for i, sign := range signs {
			left, right := members[i].magnitude(), members[i+1].magnitude()
			if left == nil || right == nil {
				return Value{}, false
			}
			s.relations = append(s.relations, relate(left, sign, right))
		}
		return v, true
	}
	if len(members) == 2 && members[1].isVariable() && !members[0].isVariable() {
		slices.Reverse(members)
	}
	first, last := members[0], len(members)-1
	s.result = &members[last]
	if first.isVariable() {
		s.subject = first.tree.name
	} else if name := texts[0]; isLetter(name[0]) && skip(name, 0, isWordPart) == len(name) && (s.result.kind == Number || isLower(name[len(name)-1])) {
		s.subject = string(name) // pH=7, Ek=mv²/2
	}
	for last > 1 && members[last].kind == Number { // U=IR=2×5=10V states U=IR
		last--
	}
	left, right := first.tree, members[last].tree
	if size := members[last].afterSign; left != nil && size != nil && size.collect(nil) != nil { // y=±√x is y²=x
		left, right = apply("^", left, constant(2)), apply("^", size, constant(2))
	}
	if left != nil && right != nil && v.variables != nil {
		r := relate(left, '=', right)
		r.solve()
		s.relations = []relation{r}
	}
	return v, true
}

// parseBounds reads two inequalities that hold together, where the second may leave out its variable: x>1且x<3, x>1<3.
func parseBounds(text []rune) (Value, bool) {
	isOrder := func(r rune) bool { return oneOf(r, "<>≤≥≠") }
	first, joint := slices.IndexFunc(text, isOrder), slices.Index(text, '且')
	if first < 1 || slices.Contains(text, '=') {
		return Value{}, false
	}
	rest := joint + 1
	if joint < 0 {
		second := first + 1 + slices.IndexFunc(text[first+1:], isOrder)
		if second <= first+1 || first > 1 || !isLetter(text[0]) || slices.ContainsFunc(text[first:second], isLetter) || oneOf(text[first], "<≤") == oneOf(text[second], "<≤") {
			return Value{}, false
		}
		joint, rest = second, second
	}
	lower, upper := []rune(strings.TrimRight(string(text[:joint]), " ,并")), trimmed(text[rest:])
	if isOrder(runeAt(upper, 0)) {
		upper = slices.Concat(text[:first], upper)
	}
	a, _ := parseStatement(lower)
	b, _ := parseStatement(upper)
	if a.statement == nil || b.statement == nil {
		return Value{}, false
	}
	both := &statement{relations: slices.Concat(a.statement.relations, b.statement.relations)}
	return Value{kind: Formula, statement: both, form: a.form + b.form, variables: slices.Concat(a.variables, b.variables)}, true
}

func (v Value) isVariable() bool { return v.tree != nil && v.tree.op == "variable" }

// magnitude is the value as an expression, in SI units if it has a unit.
func (v Value) magnitude() *node {
	if v.kind == Number {
		return constant(v.measure.inSI())
	}
	return v.tree
}

func relate(left *node, sign rune, right *node) relation {
	switch sign {
	case '<':
		left, sign, right = right, '>', left
	case '≤':
		left, sign, right = right, '≥', left
	}
	return relation{sign: sign, left: left, right: right, difference: apply("-", left, right).sample()}
}

// solve finds points with positive variables that satisfy an equation. One in a single variable is left alone,
// since sharing one root does not make x²=4 and x=2 the same.
func (r *relation) solve() {
	names := r.right.collect(r.left.collect(nil))
	slices.Sort(names)
	if names = slices.Compact(names); len(names) < 2 {
		return
	}
	for index := 0; index < samplePoints && len(r.solutions) < 3; index++ {
		for i := range min(len(names), 4) {
			if p := r.secant(point{index: index}, names[(index+i)%len(names)], 1); p.root > 1e-6 && p.root < 1e6 && r.holdsAt(p) {
				r.solutions = append(r.solutions, p)
				break
			}
		}
	}
	if slices.Equal(names, []string{"x", "y"}) {
		r.solveCurve()
	}
}

// solveCurve looks for points on every branch of a curve, whose coordinates, unlike physical quantities, may be negative.
func (r *relation) solveCurve() {
	for index := range 2 {
		for _, name := range []string{"x", "y"} {
			for _, start := range []float64{-10, -1, 10} {
				if p := r.secant(point{index: index}, name, start); math.Abs(p.root) > 1e-6 && math.Abs(p.root) < 1e3 && r.holdsAt(p) {
					r.solutions = append(r.solutions, p)
				}
			}
		}
	}
}

// secant solves for one variable, starting from a multiple of its usual value.
func (r *relation) secant(p point, name string, start float64) point {
	p.root, p.solved = start*p.valueOf(name), name
	x, y := p.root, real(r.left.at(p)-r.right.at(p))
	p.root *= 1.1
	for range 30 {
		next := real(r.left.at(p) - r.right.at(p))
		if next == y || math.IsNaN(next) {
			break
		}
		x, y, p.root = p.root, next, p.root-next*(p.root-x)/(next-y)
	}
	return p
}

func (r *relation) holdsAt(p point) bool {
	left, right := r.left.at(p), r.right.at(p)
	if left == 0 || right == 0 {
		return cmplx.Abs(left-right) < 1e-10
	}
	return near(left, right)
}

func (r *relation) satisfies(other *relation) bool {
	return len(other.solutions) >= 2 && !slices.ContainsFunc(other.solutions, func(p point) bool { return !r.holdsAt(p) })
}

// sameAs accepts a multiple of the same relation, positive for an inequality, or an equation with the same solutions.
func (r *relation) sameAs(other *relation) bool {
	if r.sign != other.sign {
		return false
	}
	ratio := r.difference[0] / other.difference[0]
	scaled := other.difference
	for i := range scaled {
		scaled[i] *= ratio
	}
	if ratio != 0 && r.difference.agree(&scaled) && (real(ratio) > 0 || r.sign == '=' || r.sign == '≠') {
		return true
	}
	return r.satisfies(other) && other.satisfies(r)
}

func (s *statement) sameAs(other *statement) bool {
	covers := func(a, b []relation) bool {
		for i := range a {
			if !slices.ContainsFunc(b, func(r relation) bool { return r.sameAs(&a[i]) }) {
				return false
			}
		}
		return len(a) > 0
	}
	return covers(s.relations, other.relations) && covers(other.relations, s.relations)
}

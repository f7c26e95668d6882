package quantity

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// parser reads one expression by recursive descent. After a fault it returns placeholders and sets failed.
type parser struct {
	text      []rune
	whole     []rune // the token that the expression is part of
	at, depth int
	failed    bool
	constant  bool // stop at the first variable, where a unit may begin
	growth    bool // inside O(…), where n2 is a square that lost its superscript
}

// all reads the whole text, or returns nil.
func (p *parser) all() *node {
	n := p.sum()
	if p.peek() != 0 || p.failed || p.at < len(p.text) {
		return nil
	}
	return n
}

func (p *parser) peek() rune {
	p.at = skip(p.text, p.at, isSpace)
	if p.failed {
		return 0
	}
	return runeAt(p.text, p.at)
}

func (p *parser) take(words ...string) bool {
	p.peek()
	start := p.at
	p.at = afterAny(p.text, p.at, words...)
	return p.at > start && !p.failed
}

func (p *parser) fail() *node {
	p.failed = true
	return constant(0)
}

func (p *parser) sum() *node {
	n := p.term()
	for {
		switch {
		case p.take("+"):
			n = apply("+", n, p.term())
		case p.take("-", "−"):
			n = apply("-", n, p.term())
		default:
			return n
		}
	}
}

// term binds unwritten products tighter than division (U/IR), except in a leading fraction (1/2mv²).
func (p *parser) term() *node {
	n := p.product(false)
	for {
		switch {
		case isTimes(p.peek()):
			p.at++
			n = apply("*", n, p.product(false))
		case p.take("/", "÷"):
			fraction := n.collect(nil) == nil && isDigit(p.peek())
			divisor := p.signed()
			if fraction && p.peek() != 'π' && p.peek() != '√' {
				n = p.factors(apply("/", n, divisor), false)
			} else {
				n = apply("/", n, p.factors(divisor, true))
			}
		default:
			return n
		}
	}
}

func (p *parser) product(untilFunction bool) *node { return p.factors(p.signed(), untilFunction) }

// factors multiplies n by the factors that follow it with no sign between.
func (p *parser) factors(n *node, untilFunction bool) *node {
	for {
		r := p.peek()
		named := functionEnd(p.text, p.at) > p.at
		variable := isLetter(r) && r != 'π' && !named
		if named && untilFunction || variable && p.constant || !isLetter(r) && !isOpening(r) && !oneOf(r, "√根\\") {
			return n
		}
		n = apply("*", n, p.power())
	}
}

func (p *parser) signed() *node {
	if p.take("-", "−", "负") {
		return apply("*", constant(-1), p.power())
	}
	p.take("+")
	return p.power()
}

func (p *parser) power() *node {
	if p.depth++; p.depth > MaxDepth+1 {
		return p.fail()
	}
	defer func() { p.depth-- }()
	n := p.primary()
	for {
		if exponent := p.exponent(); exponent != nil {
			n = apply("^", n, exponent)
		} else if p.take("!") {
			n = apply("!", n, nil)
		} else if p.take("%") {
			n = apply("/", n, constant(100))
		} else if (!p.constant || p.depth > 1) && p.take("°") {
			n = apply("*", n, constant(math.Pi/180))
		} else {
			return n
		}
	}
}

// exponent reads a power in any notation, or returns nil.
func (p *parser) exponent() *node {
	switch {
	case p.take("^", "**"):
		return p.signed()
	case isSuperscript(p.peek()):
		start := p.at
		p.at = skip(p.text, p.at, isSuperscript)
		return p.inner([]rune(strings.Map(plain, string(p.text[start:p.at]))))
	case p.take("的平方根"):
		return constant(0.5)
	case p.take("的立方根"):
		return constant(1.0 / 3)
	case p.take("的平方"), !p.constant && p.take("平方"):
		return constant(2)
	case p.take("的立方"), !p.constant && p.take("立方"):
		return constant(3)
	}
	if start, end := p.at, powerEnd(p.text, p.at); end > start+3 && !p.failed {
		p.at = end
		return p.inner(p.text[start+1 : end-2])
	}
	return nil
}

func (p *parser) inner(text []rune) *node {
	sub := parser{text: text, whole: p.whole, depth: p.depth, constant: p.constant}
	if n := sub.all(); n != nil {
		return n
	}
	return p.fail()
}

func (p *parser) primary() *node {
	r := p.peek()
	if l, end := readNumber(p.text, p.at); end > p.at {
		p.at = end
		return constant(l.value)
	}
	switch end := functionEnd(p.text, p.at); {
	case isOpening(r):
		p.at++
		n := p.sum()
		if !p.take(string(closerOf(r))) {
			return p.fail()
		}
		return n
	case p.take("\\frac"):
		return apply("/", p.argument(), p.argument())
	case p.take("√", "根号下", "根号", "sqrt"):
		return apply("^", p.argument(), constant(0.5))
	case end > p.at:
		name := strings.ToLower(string(p.text[p.at:end]))
		p.at = end
		return p.call(name)
	case p.take("π"):
		return constant(math.Pi)
	case r == 'e' && (runeAt(p.text, p.at+1) == '^' || isSuperscript(runeAt(p.text, p.at+1))):
		p.at++
		return constant(math.E)
	case isLetter(r) && !p.constant:
		return p.variable()
	}
	return p.fail()
}

// argument is a primary that counts towards the depth.
func (p *parser) argument() *node {
	if p.depth++; p.depth > MaxDepth+1 {
		return p.fail()
	}
	defer func() { p.depth-- }()
	return p.primary()
}

func (p *parser) call(name string) *node {
	var base *node
	if name == "log" {
		base = p.logBase()
	}
	exponent := p.exponent() // sin²x
	var n *node
	if isOpening(p.peek()) {
		n = p.argument()
	} else {
		n = p.product(true)
	}
	switch name {
	case "exp":
		n = apply("^", constant(math.E), n)
	case "log", "lg":
		if base == nil {
			base = constant(10)
			if name == "log" && n.collect(nil) != nil { // log n is the computer scientist's
				base = constant(2)
			}
		}
		n = apply("/", apply("ln", n, nil), apply("ln", base, nil))
	default:
		n = apply(name, n, nil)
	}
	if exponent != nil {
		n = apply("^", n, exponent)
	}
	return n
}

// logBase reads the 2 of log₂n, log_2 n or log2(n), but not of log2 alone.
func (p *parser) logBase() *node {
	if p.take("_") {
		return p.argument()
	}
	start := p.at
	if end := skip(p.text, start, isSubscript); end > start {
		p.at = end
	} else {
		end = skip(p.text, start, isDigit)
		next := runeAt(p.text, skip(p.text, end, isSpace))
		if end == start || !isWordPart(next) && !isOpening(next) {
			return nil
		}
		p.at = end
	}
	return p.inner([]rune(strings.Map(plain, string(p.text[start:p.at]))))
}

// variable reads a letter with its index. Case is forgiven unless the token uses both, as GMm/r² does.
func (p *parser) variable() *node {
	if r, next := p.text[p.at], runeAt(p.text, p.at+1); r == 'Δ' && isLetter(next) && next != r { // ΔU is one variable
		p.at++
		n := p.variable()
		n.name = "Δ" + n.name
		return n
	}
	letter := p.text[p.at]
	if lower := unicode.ToLower(letter); !p.usesAsVariable(lower) {
		letter = lower
	}
	p.at++
	start := p.at
	switch r := runeAt(p.text, p.at); {
	case p.growth && isDigit(r):
		return apply("^", &node{op: "variable", name: string(letter)}, p.primary())
	case letter == 'j' && isDigit(r): // 10+j30
		return apply("*", &node{op: "variable", name: "j"}, p.primary())
	case r == '_' && isOpening(runeAt(p.text, p.at+1)):
		p.at = afterAny(p.text, skip(p.text, p.at+2, isWordPart), "}", ")")
	case r == '_' && isLetter(runeAt(p.text, p.at+1)):
		p.at = max(p.at+2, afterAny(p.text, p.at+1, "max", "min"))
	case r == '(' && oneOf(p.text[start-1], "fT") && isLetter(runeAt(p.text, p.at+1)) && runeAt(p.text, p.at+2) == ')':
		p.at += 3
	default:
		p.at = max(skip(p.text, after(p.text, p.at, "_"), isIndex), afterAny(p.text, p.at, "max", "min"))
	}
	index := strings.Trim(strings.Map(plain, string(p.text[start:p.at])), "_{}()")
	return &node{op: "variable", name: string(letter) + strings.ToLower(index)}
}

func (p *parser) usesAsVariable(letter rune) bool {
	if !slices.Contains(p.whole, letter) {
		return false
	}
	for i := 0; i < len(p.whole); i++ {
		if end := functionEnd(p.whole, i); end > i {
			i = end - 1
		} else if p.whole[i] == letter {
			return true
		}
	}
	return false
}

package quantity

import (
	"math"
	"slices"
)

// maxDigits is the longest integer that is still compared exactly. A longer one is a code, to compare as text.
const maxDigits = 13

// A measure is a number and its unit. A fraction or root has no last digit, so its step is 0.
type measure struct {
	literal
	unit    unit
	percent bool
	// mixed measures were written in several units, or with 半.
	mixed bool
}

func (m *measure) hasUnit() bool { return m.unit.dimension != dimension{} }

// inSI returns the measure in SI units.
func (m *measure) inSI() float64 { return m.value*m.unit.scale + m.unit.zero }

// parseMeasure reads a constant and the unit after it, or returns nil.
func parseMeasure(text []rune) *measure {
	// Standing alone, 1时30分 is a duration. In prose it is as often a time of day.
	if hour := slices.Index(text, '时'); hour > 0 && text[hour-1] != '小' && text[len(text)-1] == '分' {
		text = slices.Concat(text[:hour], []rune{'小'}, text[hour:])
	}
	if m, end := readMixed(text, 0); end > 0 && end == len(text) {
		return &m
	}
	l, end := readScientific(text)
	if l.digits > maxDigits && !l.decimal {
		return nil
	}
	if m := withUnit(l, text, end); m != nil {
		return m
	}
	p := parser{text: text, constant: true}
	tree := p.sum()
	if p.failed {
		return nil
	}
	x := tree.at(point{})
	if imag(x) != 0 {
		return nil
	}
	if oneOf(text[0], "sctSCT") && math.Abs(real(x)) < 1e-15 { // cos90° is 0 but for rounding
		x = 0
	}
	return withUnit(literal{value: real(x)}, text, p.at)
}

// isVoltagePair recognises 110/10kV and 220/380V, which are no fractions.
func isVoltagePair(text []rune) bool {
	first, slash := readLiteral(text, 0)
	if first.value < 10 || runeAt(text, slash) != '/' {
		return false
	}
	_, end := readLiteral(text, slash+1)
	u, _ := readUnit(text, skip(text, end, isSpace))
	return u.dimension == voltage()
}

// readScientific reads a signed number with its power of ten.
func readScientific(text []rune) (literal, int) {
	start := afterAny(text, 0, "-", "−", "负", "零下", "+")
	l, end := readNumber(text, start)
	if end == start {
		return l, 0
	}
	if start > 0 && text[0] != '+' {
		l.value = -l.value
	}
	if sign := skip(text, end, isSpace); isTimes(runeAt(text, sign)) || oneOf(runeAt(text, sign), "xX") {
		ten := skip(text, sign+1, isSpace)
		if power, stop := readExponent(text, ten+2); after(text, ten, "10") > ten && stop > ten+2 {
			l.scientific = math.Abs(l.value) >= 1 && math.Abs(l.value) < 10
			l.scale(math.Pow10(power))
			end = stop
		}
	}
	return l, end
}

// withUnit completes a number that ends at `at`, if the rest of the text is a unit or nothing.
func withUnit(l literal, text []rune, at int) *measure {
	if at == 0 || math.IsNaN(l.value) || math.IsInf(l.value, 0) {
		return nil
	}
	m := measure{literal: l, unit: unit{scale: 1}}
	rest := text[skip(text, at, isSpace):]
	if len(rest) > 2 && isOpening(rest[0]) && rest[len(rest)-1] == closerOf(rest[0]) {
		rest = rest[1 : len(rest)-1]
	}
	switch {
	case len(rest) == 0:
	case len(rest) == 1 && rest[0] == '%':
		m.unit.scale, m.percent = 0.01, true
	case len(rest) == 1 && rest[0] == '‰':
		m.unit.scale, m.percent = 0.001, true
	case len(rest) == 1 && rest[0] == '年' && l.step == 1 && l.value >= 1000: // a date, not a duration
	default:
		u, end := readUnit(rest, 0)
		if end < len(rest) {
			return nil
		}
		m.unit = u
	}
	return &m
}

func compareMeasures(expected, given measure) Relation {
	expected.unit, given.unit = expected.unit.degreeLike(given.unit), given.unit.degreeLike(expected.unit)
	sameDimension := expected.unit.dimension == given.unit.dimension
	radians := expected.hasUnit() != given.hasUnit() && expected.unit.times(given.unit, 1).dimension == dimension{angle: 1}
	converted := given.literal
	converted.scale(given.unit.scale / expected.unit.scale)
	if shift := given.unit.zero - expected.unit.zero; shift != 0 { // rounded, or 273.15 K would miss 0 ℃
		converted.value = math.Round((converted.value+shift/expected.unit.scale)*1e9) / 1e9
	}
	if (sameDimension || radians) && agrees(expected.literal, converted) {
		return Equal
	}
	if agrees(expected.literal, given.literal) {
		switch {
		case !given.hasUnit() && !given.percent:
			return MissingUnit
		case !expected.hasUnit() && !expected.percent && !given.percent:
			return Equal // the key names no unit to hold the answer to
		}
		return WrongUnit
	}
	if sameDimension {
		return Different
	}
	return Unrelated
}

// degreeLike reads 度 as the other side's unit, if 度 can mean that.
func (u unit) degreeLike(other unit) unit {
	if u.anyDegree && (other.zero == celsiusZero || other.scale == 3.6e6) {
		return other
	}
	return u
}

// agrees compares two numbers in one unit, allowing for rounding.
func agrees(expected, given literal) bool {
	gap := math.Abs(expected.value - given.value)
	switch {
	case gap <= 1e-14*math.Abs(expected.value):
		return true
	case expected.decimal && given.step < expected.step*0.99 && (given.step > 0 || expected.digits > 1):
		return roundsTo(given.value, expected)
	case expected.step == 0 && given.digits >= 3 && math.Abs(expected.value-math.Round(expected.value)) > 1e-9*math.Abs(expected.value):
		return roundsTo(expected.value, given) && (given.decimal || math.Abs(expected.value) > given.step*99)
	}
	return false
}

// roundsTo rounds halves away from zero, as schools do.
func roundsTo(x float64, rounded literal) bool {
	return math.Round(x/rounded.step*(1+1e-12)) == math.Round(rounded.value/rounded.step)
}

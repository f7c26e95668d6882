package quantity

import (
	"regexp"
	"slices"
	"sync"
)

// Demand is what a stem asks of an answer beyond its value. The zero Demand asks nothing.
type Demand struct {
	asks request
	// unit is the one that the answer must be in, if its scale is not 0.
	unit unit
	// tasks are the values that the stem sets the student to work on.
	tasks []Value
}

// A request is a set of things that a stem asks for.
type request uint16

const (
	factors request = 1 << iota
	expansion
	simplest
	computed
	solved
	rounded
	exact
	asFraction
	asDecimal
	asPercentage
	asScientific
	alleles
	symbols
)

var requestWords = sync.OnceValue(func() map[request]*regexp.Regexp {
	as := func(notation string) string {
		return `(?:[化写改示][成为作]|[用填写]|化)\p{Han}{0,3}?` + notation
	}
	words := map[request]*regexp.Regexp{}
	for asked, pattern := range map[request]string{
		factors: `因式分解|分解因式|分解质因数`, expansion: `展开`, simplest: `化简|最简|约分|合并同类项|有理化`,
		computed: `计算|[口心笔]算|求值|得数|= ?(?:_|\( ?\))`, solved: `解集|解.{0,6}不等式|取值范围|定义域`,
		rounded: `保留.{1,3}位|精确到|有效数字`, exact: `保留(?:根号|π)|精确值`,
		asFraction: as(`[^百量积]?分数`), asDecimal: as(`小数`), asPercentage: as(`百分[数比]`), asScientific: `科学[记计]数`,
		alleles: `配子|基因型|[显隐]性基因|等位基因`, symbols: `化学式|元素符号|分子式|化学符号`,
	} {
		words[asked] = regexp.MustCompile(pattern)
	}
	return words
})

var (
	unitAsked = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:__+|\( ?\)|多少|几) ?`) })
	// converted is what follows a number that is to be written in another way.
	converted = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^ ?(?:=|等于|[化合]|约分|改写|写[成作]|换算|用)`)
	})
)

// DemandOf reads a stem, in time proportional to its length.
func DemandOf(stem string) (d Demand) {
	for asked, words := range requestWords() {
		if words.MatchString(stem) {
			d.asks |= asked
		}
	}
	const mostTasks, lookAhead = 32, 4 // a long passage must not slow down every comparison
	text := []rune(stem)
	for at := 0; at < len(text) && len(d.tasks) < mostTasks; at++ {
		end := Scan(text, at)
		if end == at {
			continue
		}
		v, ok := Parse(string(text[at:end]))
		if ok && (v.kind == Formula || v.isCalculation() || slices.Contains(text[at:end], '÷') || converted().MatchString(string(text[end:min(len(text), end+lookAhead)]))) {
			d.tasks = append(d.tasks, v)
		}
		at = end - 1
	}
	if places := unitAsked().FindAllStringIndex(stem, 2); len(places) == 1 {
		return d.Before(stem[places[0][1]:])
	}
	return d
}

// Before returns the demand on one blank, given the stem's text after it. The answer must be in any unit that this text starts with.
func (d Demand) Before(following string) Demand {
	text := []rune(following[:min(len(following), MaxLength)])
	start := skip(text, 0, isSpace)
	u, end := readUnit(text, start)
	if d.unit = (unit{}); end > start && !u.guessed && !u.anyDegree && !isIndex(runeAt(text, end)) {
		d.unit = u
	}
	return d
}

// Compare is [Compare] under the demand. A value that equals the key is HandedBack if the stem already has it in that form, and
// WrongForm if it lacks a form that the stem asks for and the key has. A bare number is in the unit that the stem prints.
func (d Demand) Compare(key, answer Value) Relation {
	relation := Compare(key, answer)
	want, got := key.outcome(), answer.outcome()
	if d.unit.scale != 0 && want.kind == Number && got.kind == Number && (relation == Equal || key.statement == nil || answer.statement == nil || relation == MissingUnit) {
		want, got = want.in(d.unit), got.in(d.unit)
		relation = Compare(want, got)
	}
	switch {
	case relation != Equal || want.sameForm(got) && want.kind == Number || key.sameForm(answer):
		return relation
	case slices.ContainsFunc(d.tasks, func(task Value) bool { return task.sameForm(answer) || task.sameForm(got) && !want.sameForm(got) }):
		return HandedBack
	case d.asks&solved != 0 && key.isSolved() && !answer.isSolved(), Compare(want, got) == Equal && d.refuses(want, got):
		return WrongForm
	}
	return Equal
}

// outcome is the last member of an equation, and otherwise the value.
func (v Value) outcome() Value {
	if v.statement != nil && v.statement.result != nil {
		return *v.statement.result
	}
	return v
}

// in gives a bare number a unit.
func (v Value) in(u unit) Value {
	if !v.measure.hasUnit() && !v.measure.percent {
		m := *v.measure
		m.unit, v.measure = u, &m
	}
	return v
}

// refuses reports whether the key has a form that is asked for, and an answer of the same value does not.
func (d Demand) refuses(key, answer Value) bool {
	lacks := func(asked request, has func(Value) bool) bool { return d.asks&asked != 0 && has(key) && !has(answer) }
	if key.kind == Number && answer.kind == Number {
		inUnit := func(v Value) bool {
			return v.measure.unit.dimension == d.unit.dimension && sameSize(v.measure.unit.scale, d.unit.scale) && !v.measure.mixed
		}
		return inUnit(key) && !inUnit(answer) ||
			d.asks&rounded != 0 && key.measure.decimal && answer.measure.step*answer.measure.unit.scale < key.measure.step*key.measure.unit.scale*0.99 ||
			d.asks&factors != 0 && len(key.tree.factors(nil)) > len(answer.tree.factors(nil)) ||
			lacks(exact, func(v Value) bool { return !v.measure.decimal }) ||
			lacks(computed|simplest, func(v Value) bool { return !v.isCalculation() }) || lacks(simplest, Value.isReduced) ||
			lacks(asFraction, Value.isFraction) || lacks(asScientific, func(v Value) bool { return v.measure.scientific }) ||
			lacks(asPercentage, func(v Value) bool { return v.measure.percent }) ||
			lacks(asDecimal, func(v Value) bool { return v.measure.decimal && !v.measure.percent })
	}
	if key.tree == nil || answer.tree == nil {
		return false
	}
	return d.asks&factors != 0 && !answer.tree.hasFactorsOf(key.tree) || lacks(expansion, func(v Value) bool { return v.tree.isExpanded() }) ||
		lacks(simplest, Value.isReduced) || d.asks&(simplest|computed) != 0 && answer.tree.size() > key.tree.size() && !answer.tree.isExpanded()
}

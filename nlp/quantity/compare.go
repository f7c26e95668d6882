package quantity

import (
	"math"
	"slices"
	"strings"
)

// Relation says how a given value stands to the expected one.
type Relation int

// The relations.
const (
	// Unrelated values are about different things.
	Unrelated Relation = iota
	// Equal values are the same, however they are written.
	Equal
	// WrongUnit has the expected number with another unit.
	WrongUnit
	// MissingUnit has the expected number with no unit.
	MissingUnit
	// Different values are comparable and not equal: they have one dimension, or variables in common.
	Different
	// HandedBack equals the expected value, but is what the stem gave to work on. Only a [Demand] finds it.
	HandedBack
	// WrongForm equals the expected value, but is not in the form or unit that the stem asks for. Only a [Demand] finds it.
	WrongForm
)

func (r Relation) String() string {
	return [...]string{"unrelated", "equal", "wrong unit", "missing unit", "different", "handed back", "wrong form"}[r]
}

// Compare relates a given value to the expected one. It is not symmetric: 3.1416 answers 3.14, but not the reverse.
func Compare(expected, given Value) Relation {
	relation := compareAsWritten(expected, given)
	switch {
	case relation == Equal && expected.statement == nil && given.statement == nil && expected.bothSigns != given.bothSigns:
		return Different
	case relation != Equal && given.raised != nil && Compare(expected, *given.raised) == Equal,
		relation != Equal && expected.raised != nil && Compare(*expected.raised, given) == Equal:
		return Equal
	}
	return relation
}

func compareAsWritten(expected, given Value) Relation {
	switch {
	case expected.statement != nil || given.statement != nil:
		return compareStatements(expected, given)
	case expected.notation != "" || given.notation != "":
		if expected.notation == given.notation {
			return compareConditions(expected.conditions, given.conditions)
		}
		if expected.notation == "" || given.notation == "" {
			return Unrelated
		}
	case expected.growth != nil && given.growth != nil:
		return compareGrowth(expected.growth, given.growth)
	case expected.readsAsNumberBeside(given) && given.readsAsNumberBeside(expected):
		return compareMeasures(*expected.measure, *given.measure)
	case expected.samples != nil && given.samples != nil && expected.samples.agree(given.samples):
		return Equal
	}
	return unequal(expected, given)
}

// readsAsNumberBeside lets 5n be five newtons beside 5N, but not beside 5.
func (v Value) readsAsNumberBeside(other Value) bool {
	return v.kind == Number || v.measure != nil && other.HasUnit()
}

func unequal(expected, given Value) Relation {
	for _, name := range expected.variables {
		if slices.Contains(given.variables, name) {
			return Different
		}
	}
	return Unrelated
}

// compareConditions treats a reaction's conditions as its unit: they may be left out at a cost, but not be wrong.
func compareConditions(expected, given uint16) Relation {
	switch {
	case expected == 0 || expected == given:
		return Equal
	case given&^expected == 0:
		return MissingUnit
	}
	return Different
}

// compareGrowth accepts rates that stay a constant factor apart.
func compareGrowth(expected, given *[samplePoints]float64) Relation {
	for i := range expected {
		if math.Abs(expected[i]-given[i]-(expected[0]-given[0])) > 1e-5 {
			return Different
		}
	}
	return Equal
}

func compareStatements(expected, given Value) Relation {
	e, g := expected.statement, given.statement
	switch {
	case e == nil && g.result != nil:
		return Compare(expected, *g.result)
	case g == nil && e.result != nil && (e.subject != "" || expected.variables == nil):
		return Compare(*e.result, given)
	case e == nil || g == nil:
		return Unrelated
	}
	if e.result != nil && g.result != nil {
		results := Compare(*e.result, *g.result)
		numeric := e.result.kind == Number || e.result.growth != nil
		// x₁ and x₂ are the roots of an equation in x.
		sameSubject := e.subject != "" && (strings.EqualFold(e.subject, g.subject) || numeric && e.subject == "x" && strings.TrimRight(g.subject, "12₁₂") == "x")
		switch {
		case sameSubject && (numeric || results == Equal), numeric && expected.variables == nil:
			return results
		case numeric && e.subject != "" && given.variables == nil:
			return results
		case numeric && e.subject != "" && (e.result.variables == nil || !e.sameAs(g)):
			return Unrelated // another variable's value, or working that has not reached one
		}
	}
	if e.sameAs(g) {
		return Equal
	}
	if g.subject != "" && g.result.kind == Number && len(g.relations) == len(e.relations) && e.result != nil && len(given.variables) == 1 {
		return Unrelated // R=5Ω does not contradict U=IR
	}
	return unequal(expected, given)
}

package evidence

import (
	"zhubi/grader/scheme"
	"zhubi/nlp/doc"
)

// Opinion is a second marker's view of one point.
type Opinion struct {
	Credit float64
	Reason string
	// Support is the words that it quoted.
	Support doc.Span
}

// Observation returns an opinion as the only evidence on its point.
func (o *Opinion) Observation() Observation { return Observation{Opinion: o, Support: o.Support} }

// Beside returns the evidence on a point once a second marker has judged it. Values, a bare wrong verdict and what an
// expert has declared stay with the rules. A verdict or a choice that is given in prose has to be read, and the marker
// reads better.
func (o *Opinion) Beside(own *Observation, kind scheme.Kind, showsWorking bool) Observation {
	isValue := kind == scheme.Result
	// A listed wrong answer takes nothing from other words that make the point.
	if own.Contested && own.IsRefuted() && !isValue && o.Credit > 0 && !o.Support.Empty() && !o.Support.Overlaps(own.Fault.Span) {
		return Observation{Opinion: o, Support: o.Support, Contested: true}
	}
	if own.IsRefuted() && (isValue || own.Fault.Declared || own.Fault.Outright) || own.IsStated() && isValue && !own.Unattributed {
		return *own
	}
	// A value is right or wrong, so a part of its marks can only be for the working.
	if isValue && o.Credit > 0 && o.Credit < 1 && !showsWorking {
		return Observation{Opinion: &Opinion{Reason: o.Reason}}
	}
	judged := o.Observation()
	// It may have credited the listed words themselves.
	judged.Contested = own.Contested && o.Credit > 0 && !own.IsStated()
	if own.Fault.Declared || own.IsRefuted() && o.Credit == 0 {
		judged.Fault, judged.Signals[Refuted] = own.Fault, own.Signals[Refuted]
	}
	return judged
}

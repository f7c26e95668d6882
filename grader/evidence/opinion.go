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

// Beside returns the evidence on a point once a second marker has judged it. Keys, values and what an expert has
// declared stay with the rules, wherever those have found them right or wrong.
func (o *Opinion) Beside(own *Observation, kind scheme.Kind) Observation {
	if own.IsRefuted() && own.IsFinal(kind) || own.IsStated() && kind != scheme.Content {
		return *own
	}
	judged := o.Observation()
	if own.Fault.Declared || own.IsRefuted() && o.Credit == 0 {
		judged.Fault, judged.Signals[Refuted] = own.Fault, own.Signals[Refuted]
	}
	return judged
}

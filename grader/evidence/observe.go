package evidence

import (
	"math"
	"slices"

	"zhubi/grader/scheme"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// halfDiluted is the number of unknown words that makes an answer half as diluted as it can be.
const halfDiluted = 25

// observeWay observes every point. Words that speak more plainly to one point are then no evidence for or against another.
func (a *Answer) observeWay(w *Way) []Observation {
	v := &view{Answer: a, way: w, about: w.subjects.trace(a.Doc, 0)}
	a.owners = cleared(a.owners, len(a.Words))
	observations := make([]Observation, len(w.points))
	for i, p := range w.points {
		observations[i] = v.observePoint(i, p)
	}
	v.settled = true
	for i, p := range w.points {
		o := &observations[i]
		switch v.grip = min(o.Signals[Wording]+firmerBy, 1); {
		case p.Kind != scheme.Content || !v.owned:
		case o.IsStated() && !v.outweighed(p, o.Support):
			if o.Signals[Disputed] > 0 {
				o.Signals[Disputed] = v.observePoint(i, p).Signals[Disputed]
			}
		case v.touchesTaken(p):
			*o = v.observePoint(i, p)
		}
	}
	own, length := a.ownWords()
	spread(w, observations, Scattered, Elsewhere, own)
	unknown := float64(a.Unknown(a.All()))
	recited := own == 0 && (unknown == 0 || slices.ContainsFunc(observations, func(o Observation) bool { return o.Signals[Stated] > 0 }))
	for i := range observations {
		// An answer is not wrong for differing from an example.
		if w.Example {
			observations[i].DropFaults()
		}
		if observations[i].Recited = recited; !recited {
			observations[i].Signals[Diluted] = unknown / (unknown + halfDiluted)
		}
		observations[i].Signals[Developed] = own * min(float64(length)/float64(2*w.Length), 1)
	}
	return observations
}

// spread gives every point one signal's mean over the way's content, scaled, as another.
func spread(w *Way, observations []Observation, from, to Signal, scale float64) {
	sum, marks := 0.0, 1e-9
	for i, p := range w.points {
		if p.Kind == scheme.Content || p.Kind == scheme.Conclusion {
			sum, marks = sum+p.Marks*observations[i].Signals[from], marks+p.Marks
		}
	}
	for i := range observations {
		observations[i].Signals[to] = scale * sum / marks
	}
}

func (v *view) observePoint(index int, p *point) Observation {
	v.point = p
	switch p.Kind {
	case scheme.Verdict:
		return v.observeVerdict(index)
	case scheme.Conclusion:
		if o, clear := v.observeChoice(); clear {
			return o
		}
	}
	var best Observation
	for i, claims := range p.wordings {
		o := v.observeClaims(claims)
		if p.Kind == scheme.Result {
			v.observeResult(claims[0], &o)
		}
		// A fault in the teacher's wording stands unless a variant is plainly met, and a variant changes no roles.
		if i == 0 || o.IsStated() && !best.IsRefuted() || best.Fault.Reason == "" && o.closeness() > best.closeness() || o.IsStated() && claims[0].item {
			best = o
		}
	}
	if v.givesUp && !best.IsStated() {
		return Observation{}
	}
	return best
}

func (o *Observation) closeness() float64 {
	return o.Signals[Stated] + o.Signals[Wording] + o.Signals[Opposed] + (o.Signals[Related]+o.Signals[Characters])/2
}

const (
	// exampleWeight is the share of its weight that a claim keeps when it only gives examples.
	exampleWeight = 0.3
	// longestGap is the most words between two claims' matches that are still quoted as one stretch.
	longestGap = 8
)

// observeClaims takes the mean of each signal over a wording's claims. Of two that say the same thing, either will do.
func (v *view) observeClaims(claims []*claim) Observation {
	if len(claims) == 1 {
		return v.observeClaim(claims[0])
	}
	var all Observation
	concludesWrongly := false
	var total, mostFound, mostLacking float64
	for i := 0; i < len(claims); i++ {
		o, weight := v.observeClaim(claims[i]), math.Sqrt(claims[i].weight)
		if i > 0 && claims[i].opensWith(lexicon.Example) {
			weight *= exampleWeight
		}
		if i+1 < len(claims) && claims[i+1].opensWith(lexicon.Restating) {
			i++
			if other := v.observeClaim(claims[i]); o.Fault.Reason == "" && (other.Fault.Reason != "" || other.closeness() > o.closeness()) {
				o = other
			}
		}
		total, concludesWrongly = total+weight, concludesWrongly || o.IsRefuted() && claims[i].opensWith(lexicon.Concluding)
		for s, value := range o.Signals {
			all.Signals[s] += weight * value
		}
		all.Unattributed = all.Unattributed || o.Unattributed && o.IsStated()
		if all.Misspelt = all.Misspelt || o.Misspelt; o.Fault.Reason != "" {
			all.Fault = o.Fault
		}
		if lacking := weight * (1 - o.Signals[Wording] + o.Signals[Replaced]); lacking > mostLacking && o.Lacks != "" {
			mostLacking, all.Lacks, all.Instead = lacking, o.Lacks, o.Instead
		}
		found := weight * o.Signals[Characters]
		if o.Signals[Wording] >= addressedShare && adjoin(all.Support, o.Support) {
			all.Support = all.Support.Join(o.Support)
		} else if found > mostFound {
			all.Support = o.Support
		}
		mostFound = max(mostFound, found)
	}
	for s := range all.Signals {
		all.Signals[s] /= total
	}
	// A wrong step may undo the right ones, so they are no longer beyond doubt. A wrong conclusion does undo them.
	if all.Fault.Reason != "" {
		all.Signals[Stated] = 0
	}
	if concludesWrongly {
		all.Signals[Refuted] = 1
	}
	return all
}

func adjoin(a, b doc.Span) bool {
	return !a.Empty() && b.First <= a.End+longestGap && a.First <= b.End+longestGap
}

func (c *claim) opensWith(lists lexicon.Class) bool { return c.Has(doc.Span{End: 1}, lists) }

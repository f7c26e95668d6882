package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/quantity"
)

// resultsOf returns the slots that hold a point's result: its last value, and any joined to it, as two roots or the parts of a date are.
func (c *claim) resultsOf(q *Question) (results []slot) {
	for _, s := range slices.Backward(c.slots) {
		if k := &q.keys[s.key]; !k.isValue || k.given {
			continue
		}
		if len(results) > 0 {
			gap := c.In(doc.Span{First: s.word + 1, End: results[0].word})
			if s.word == results[0].word || len(gap) > 1 || len(gap) == 1 && !gap[0].Is(lexicon.Item) {
				break
			}
		}
		results = slices.Insert(results, 0, s)
	}
	return results
}

// observeResult judges a point by the number or formula that it gives as its result, whatever words are around that.
func (v *view) observeResult(c *claim, o *Observation) {
	results := c.resultsOf(v.question)
	if results == nil {
		return
	}
	o.Signals[Stated], o.Signals[Refuted], o.Signals[Opposed], o.Fault = 0, 0, 0, Fault{}
	var support doc.Span
	for i, s := range results {
		right, fault := v.findResult(c, s.key)
		if right != nil && fault.Reason == "" {
			support = support.Join(right.Span)
			o.Signals[Stated] += map[bool]float64{true: 1, false: right.likeness}[right.relation.firm()] / float64(len(results))
		}
		// A wrong part of a date makes all of it wrong, while one root of two is half.
		if fault.Reason != "" {
			if o.Fault = fault; len(results) > 1 && results[max(i, 1)].word == results[max(i, 1)-1].word+1 {
				o.Signals[Stated] = 0
				break
			}
		}
	}
	if o.Signals[Stated] == 0 && o.Fault.Reason != why.Hedged {
		if support = v.formulaOf(c, results[0]); !support.Empty() {
			o.Signals[Stated] = workingShare
		}
	}
	if o.Fault.Reason != "" || o.Signals[Stated] > 0 {
		o.Signals[Refuted], o.Support = 1-o.Signals[Stated], support
	}
	if o.Fault.Reason != "" {
		o.Signals[Opposed] = o.Signals[Refuted]
	}
}

// splitWorking makes two keys of a formula with its result, such as I=U/R=2A.
func splitWorking(w doc.Word) []doc.Word {
	members := strings.Split(w.Text, "=")
	if w.Kind == nlp.Quantity && len(members) > 2 {
		formula, result := w, w
		formula.Text, result.Text = strings.TrimSpace(members[0]+"="+members[1]), strings.TrimSpace(members[len(members)-1])
		if value, ok := result.Value(); ok && value.Kind() == quantity.Number {
			return []doc.Word{formula, result}
		}
	}
	return []doc.Word{w}
}

// formulaOf finds the formula that a result is worked out by in the reference.
func (v *view) formulaOf(c *claim, result slot) doc.Span {
	for _, s := range c.slots {
		for _, h := range v.hitsOf(s.key) {
			if s.word == result.word && s.key != result.key && h.relation.firm() {
				return h.Span
			}
		}
	}
	return doc.Span{}
}

// findResult returns the answer's value for a key, and what is wrong with it.
func (v *view) findResult(c *claim, key int) (right *hit, fault Fault) {
	var attempt *hit
	bare := 0
	hits := v.hitsOf(key)
	for i := range hits {
		switch h := &hits[i]; {
		case h.denial == doc.Denied || !v.fits(c, v.Words[h.First].Clause):
		case !h.relation.opposes():
			if right == nil || h.relation <= right.relation {
				right = h
			}
			if other := v.rivalBeside(h); other != nil {
				return h, v.hedged(h, other)
			}
		case v.isAttempt(h) || h.relation == handedBack && v.Steps() == 0:
			if attempt == nil || v.namesClaim(c, h) || !v.namesClaim(c, attempt) {
				attempt = h
			}
			if v.standsAlone(h) || isRoot(v.Words[h.First].Text) {
				bare++
			}
		}
	}
	switch {
	case attempt == nil:
	case right != nil && bare >= v.way.results && (v.standsAlone(right) || isRoot(v.Words[attempt.First].Text) && len(c.slots) == 1):
		return right, v.hedged(right, attempt)
	case right == nil, attempt.First > right.First && v.way.results == 1 && v.concludes(attempt):
		reason := reasonFor[attempt.relation]
		return nil, Fault{Reason: reason, Span: attempt.Span, Expected: v.question.keys[key].text, Found: v.Quote(attempt.Span)}
	}
	return right, Fault{}
}

// isAttempt reports whether a wrong value is the student's own try, and not another point's value or the prompt's.
func (v *view) isAttempt(h *hit) bool {
	return v.marks[h.First]&known == 0 || v.way.results == 1 && strings.Count(v.Words[h.First].Text, "=") > 1 && v.point.Kind == scheme.Result
}

// namesClaim reports whether one of a claim's words leads up to a value.
func (a *Answer) namesClaim(c *claim, h *hit) bool {
	before := doc.Span{First: a.Clauses[a.Words[h.First].Clause].First, End: h.First}
	return slices.ContainsFunc(c.slots, func(s slot) bool {
		return slices.ContainsFunc(a.hitsIn(s.key, before), func(h hit) bool { return h.relation.firm() })
	})
}

// standsAlone reports whether a value is offered with no words or working around it.
func (a *Answer) standsAlone(h *hit) bool {
	return !slices.Contains(a.Runes(h.Span), '=') && !slices.ContainsFunc(a.In(a.items[a.Words[h.First].Item]), func(w doc.Word) bool {
		return w.Content() && w.Kind != nlp.Quantity
	})
}

// isRoot reports whether an equation gives one of several numbered solutions: x₁=2.
func isRoot(equation string) bool {
	name, _, _ := strings.Cut(equation, "=")
	return name != "x" && strings.TrimRight(name, "12₁₂") == "x"
}

// concludes reports whether a value ends the answer as its conclusion.
func (a *Answer) concludes(h *hit) bool {
	c := a.Words[h.First].Clause
	return c == len(a.Clauses)-1 && a.Has(doc.Span{First: a.Clauses[c].First - 1, End: h.First}, lexicon.Concluding)
}

// Steps counts the numbers and the steps of equations in an answer that are not the question's own.
func (a *Answer) Steps() (steps int) {
	for i, w := range a.Words {
		if equations := strings.Count(w.Text, "="); w.Kind == nlp.Quantity && (a.marks[i]&(given|copied) == 0 || equations > 0) {
			steps += max(equations, 1)
		}
	}
	return steps
}

// ShowsWorking reports whether an answer has more steps than the way has results.
func (a *Answer) ShowsWorking(way *Way) bool {
	steps := a.Steps()
	for _, p := range way.points {
		if p.Kind == scheme.Result {
			steps--
		}
	}
	return steps > 0
}

// IsWorking reports whether one of the way's points is a step with a number or formula in it.
func (w *Way) IsWorking(point int) bool {
	return slices.ContainsFunc(w.points[point].wordings[0], func(c *claim) bool {
		return slices.ContainsFunc(c.Words, func(w doc.Word) bool { return w.Kind == nlp.Quantity })
	})
}

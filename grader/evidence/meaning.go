package evidence

import (
	"zhubi/grader/entail"
	"zhubi/grader/scheme"
	"zhubi/grader/why"
)

// IsCertain reports whether the other sources leave nothing for the meaning model to decide. They do if every point is
// stated and nothing is said against it. In a question's only way, they also do if each point is stated or refuted, or
// if the answer is made of divided points that are, and so has nothing more to say.
func (a *Answer) IsCertain(w *Way, observations []Observation, only bool) bool {
	accounted := make([]bool, len(a.Words))
	stated, open := 0, false
	for i := range observations {
		o := &observations[i]
		if o.Contested {
			return false
		}
		if !o.IsStated() && (!o.IsRefuted() || !o.IsFinal(w.Points[i].Kind)) {
			open = true
			continue
		}
		if o.IsStated() && o.Signals[Disputed] == 0 {
			stated++
		}
		span := o.Support.Join(o.Fault.Span)
		for word := span.First; word < span.End; word++ {
			accounted[word] = a.marks[word]&(known|wrong) != 0
		}
	}
	complete := true
	for i := range a.Words {
		complete = complete && (accounted[i] || !a.Words[i].Content() || a.marks[i]&(given|copied) != 0)
	}
	switch {
	case a.allCopied, a.givesUp, only && !open && stated == 0:
		return true
	case stated == len(observations):
		// Words beyond the points may take them back, but not those of a list.
		return complete || w.Style == scheme.List
	}
	return only && complete && stated > 0 && (!open || w.Style != scheme.Prose)
}

// IsFinal reports whether a fault is of a kind on which the meaning model has no say: a verdict, a choice, a result,
// hedging, or what an expert has declared.
func (o *Observation) IsFinal(kind scheme.Kind) bool {
	return kind != scheme.Content || o.Fault.Declared || o.Fault.Reason == why.Hedged
}

// Premise is an answer as the meaning model is shown it: without what it copies from the question, and with the
// reference's own name for each term that an ontology knows by several.
type Premise struct {
	Text string
	// words holds the answer's word behind each character of the text.
	words []int32
}

// Premise returns the text for the meaning model.
func (a *Answer) Premise() Premise {
	runes, words, at := make([]rune, 0, len(a.Text.Runes)), make([]int32, 0, len(a.Text.Runes)), 0
	for i := range a.Words {
		w, end := &a.Words[i], len(a.Text.Runes)
		if i+1 < len(a.Words) {
			end = a.Words[i+1].Start
		}
		if a.marks[i]&copied == 0 {
			if name := a.question.preferredName(w); name != "" {
				runes, at = append(runes, []rune(name)...), w.End
			}
			runes = append(runes, a.Text.Runes[at:end]...)
		}
		for at = end; len(words) < len(runes); {
			words = append(words, int32(i))
		}
	}
	return Premise{string(runes), words}
}

// Query returns what the meaning model is asked about one way.
func (q *Question) Query(premise Premise, w *Way) entail.Query {
	points := make([]string, len(w.points))
	for i, p := range w.points {
		if points[i] = p.Text; p.Heading != "" {
			points[i] = p.Heading + ":" + p.Text
		}
	}
	return entail.Query{Prompt: q.text, Answer: premise.Text, Points: points}
}

const (
	// likely is the chance from which the model is taken to have found something.
	likely = 0.5
	// firmly is how sure both the model and the words must be for a point to be refuted.
	firmly = 0.7
	// fewClauses is the most for which that holds: in a long answer both may set one thing's property against another's.
	fewClauses = 5
	// quotedShare is the share of a point's words from which they are a better quotation than the model's.
	quotedShare = 0.75
)

// AddMeaning adds the meaning model's verdict to a way's observations.
func (a *Answer) AddMeaning(w *Way, observations []Observation, premise Premise, verdict entail.Verdict) {
	for i, finding := range verdict.Points {
		o := &observations[i]
		o.ByMeaning = true
		o.Signals[Entailed], o.Signals[Contradiction], o.Signals[Whole] = float64(finding.Stated), float64(finding.Contradicted), float64(verdict.Whole)
		// Two sources that disagree leave nothing beyond doubt.
		if finding.Stated >= likely && !o.IsFinal(w.Points[i].Kind) {
			o.Signals[Refuted] = 0
		}
		// Where the words show that the answer takes the point up, a contradiction is not the model's misreading of something else.
		takenUp := min(o.Signals[Wording]+2*o.Signals[Opposed], 1)
		if min(o.Signals[Contradiction], takenUp) >= firmly && len(a.Clauses) <= fewClauses && w.Points[i].Kind == scheme.Content && !o.IsStated() {
			o.Signals[Stated], o.Signals[Refuted] = 0, max(o.Signals[Refuted], o.Signals[Contradiction]*takenUp)
		}
		// Another word in a word's place, or a seeming opposite, may be only another way to put it.
		o.Signals[Replaced] *= 1 - o.Signals[Entailed]
		o.Signals[Opposed] *= 1 - o.Signals[Entailed]
		if finding.Start >= finding.End || o.IsStated() {
			continue
		}
		first, last := &a.Words[premise.words[finding.Start]], &a.Words[premise.words[finding.End-1]]
		span := a.Clauses[first.Clause].Join(a.Clauses[last.Clause].Span)
		if o.Support.Empty() || finding.Stated >= likely && o.Signals[Wording] < quotedShare {
			o.Support = span
		}
		if o.Fault.Reason == "" && finding.Contradicted >= likely {
			o.Fault = Fault{Reason: why.Contradicted, Span: span}
		}
	}
	spread(w, observations, Entailed, Neighbours, 1)
}

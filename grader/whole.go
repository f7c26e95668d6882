package grader

import (
	"math"
	"slices"

	"zhubi/grader/scheme"
)

// How teachers mark undivided prose. These four were fitted to their marks; docs/accuracy.md says how.
const (
	// enoughCoverage is the share of a reference that earns full marks, since one says more than a good answer needs.
	enoughCoverage = 0.78
	// generosity is the power that turns coverage into marks.
	generosity = 0.37
	// scatteredCredit is for the reference's words when they stand apart, or are the question's too.
	scatteredCredit = 0.4
	// paraphraseChance is how much of what is missing may lie in the answer's own words on the subject.
	paraphraseChance = 0.4
)

// longReference is the number of words from which a reference is long enough for an answer to cover it loosely.
const longReference = 16

// markAsWhole credits undivided prose as teachers do: by how much of it is there overall.
// When only a verdict, a value or a phrase was asked for, getting it right implies the rest.
func (e *evidence) markAsWhole(w *way, s *scope, points []pointOutcome, asks scheme.Asks) {
	var marks, covered, earned, open, contradicted, answerMarks, answerEarned float64
	for _, o := range points {
		if o.point.Kind != scheme.Content {
			answerMarks, answerEarned = answerMarks+o.point.Marks, answerEarned+o.earned()
			continue
		}
		marks, covered, earned = marks+o.point.Marks, covered+o.point.Marks*o.coverage, earned+o.earned()
		if contradicted += o.point.Marks * o.contradicted; o.fault == "" && !o.inDoubt() {
			open += o.point.Marks - o.earned()
		}
	}
	if open == 0 {
		return
	}
	answered := answerEarned / max(answerMarks, 1e-9)
	found, missing := e.recall(w, s)
	own := e.ownWords(s)
	shown := covered / marks
	coverage := shown + scatteredCredit*max(found/(found+missing)-shown, 0)
	// After the right verdict or choice, other words are twice as likely to be the right reasons.
	coverage += (1 - coverage) * paraphraseChance * (1 + answered) * own / (own + missing + 1)
	// The benefit of the doubt needs something to rest on: the question's own words are not enough.
	coverage = shown + (coverage-shown)*min(1, shown/0.15+min(own/onSubject+answered, 1)/2)
	whole := math.Pow(ramp(coverage, 0, enoughCoverage), generosity)
	// An answer that recites some claims and adds nothing has plainly left the others out.
	if own == 0 && slices.ContainsFunc(points, func(o pointOutcome) bool { return o.verbatim }) {
		whole = 0
		for i := range points {
			if o := &points[i]; o.point.Kind == scheme.Content && o.reason == Partial {
				excess := o.credit - min(o.credit, ramp(o.coverage, 0.1, 0.9))
				o.credit, earned, open = o.credit-excess, earned-excess*o.point.Marks, open+excess*o.point.Marks
				o.name()
			}
		}
	}
	implied := false
	if concludes := w.count(scheme.Conclusion) > 0; concludes && asks.Direct || !concludes && !asks.Reasons && !asks.OpenEnded && !asks.List && !asks.More {
		whole, implied = max(whole, answered), answered > 0.99
	}
	lift := min(max(whole*max(0, 1-contradicted/marks/undoneBy)*marks-earned, 0)/open, 1)
	for i := range points {
		if o := &points[i]; o.point.Kind == scheme.Content && o.fault == "" && !o.inDoubt() && lift > 0 {
			o.unasked = implied
			if o.credit += lift * (1 - o.credit); o.reason == Missing {
				o.reason = Implied
			}
		}
	}
}

// recall returns the weight of a way's words that the answer has anywhere, and of those that it lacks.
func (e *evidence) recall(w *way, s *scope) (found, missing float64) {
	for _, id := range w.keys {
		best := 0.0
		for _, h := range e.hitsOf(id) {
			if !h.relation.opposes() && !s.excludes(e.words[h.first].clause) {
				best = max(best, h.similarity)
			}
		}
		weight := e.vocabulary.keys[id].weight
		found, missing = found+weight*best, missing+weight*(1-best)
	}
	return found, missing + 1e-9
}

// onSubject is the number of the question's and the references' words that show an answer to be on the subject.
const onSubject = 3

// ownWords counts the distinct words that an answer adds in clauses on the subject. Padding, being off it, adds none.
func (e *evidence) ownWords(s *scope) float64 {
	relevant := make([]bool, len(e.clauses))
	known := 0.0
	for i := range e.words {
		if e.words[i].weighty() && e.known[i] && !s.excludes(e.words[i].clause) {
			known, relevant[e.words[i].clause] = known+1, true
		}
	}
	own := map[string]struct{}{}
	for i := range e.words {
		if w := &e.words[i]; w.weighty() && !e.known[i] && relevant[w.clause] {
			own[w.Text] = struct{}{}
		}
	}
	return float64(len(own)) * min(known/onSubject, 1)
}

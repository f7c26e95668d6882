package grader

import (
	"math"
	"slices"

	"zhubi/grader/scheme"
)

// How teachers mark undivided prose. These three were fitted to their marks; docs/accuracy.md says how.
const (
	// enoughCoverage is the share of a reference that earns full marks, since one says more than a good answer needs.
	enoughCoverage = 0.6
	// generosity is the power that turns coverage into marks.
	generosity = 0.5
	// recallShare is the part of the mark that follows the reference's characters, and not its claims.
	recallShare = 0.7
)

// longReference is the number of words from which a reference is long enough for an answer to cover it loosely.
const longReference = 16

func generous(coverage float64) float64 {
	return math.Pow(ramp(coverage, 0, enoughCoverage), generosity)
}

// markAsWhole credits undivided prose as teachers do: by how much of it is there overall.
// When only a verdict, a value or a phrase was asked for, getting it right implies the rest.
func (e *evidence) markAsWhole(w *way, s *scope, points []pointOutcome, asks scheme.Asks) {
	var body []*pointOutcome
	var marks, covered, contradicted, answerMarks, answerEarned float64
	for i := range points {
		o := &points[i]
		if o.point.Kind != scheme.Content {
			o.direct = o.point.Kind == scheme.Conclusion && asks.Direct
			answerMarks, answerEarned = answerMarks+o.point.Marks, answerEarned+o.point.Marks*min(o.credit, o.coverage*o.coverage)
		}
		// A direct answer may be given in the words that enlarge on it.
		if o.point.Kind == scheme.Content || o.point.Kind == scheme.Conclusion && asks.Direct && !asks.Choice {
			body, marks = append(body, o), marks+o.point.Marks
			covered, contradicted = covered+o.point.Marks*o.coverage, contradicted+o.point.Marks*o.contradicted
		}
	}
	if body == nil {
		return
	}
	recall, fresh := e.recall(w, s)
	whole := (1-recallShare)*generous(covered/marks) + recallShare*generous(recall)
	// An answer with no words of its own is no paraphrase. It has plainly left out what it does not recite.
	if recites := slices.ContainsFunc(points, func(o pointOutcome) bool { return o.verbatim }); (recites || !fresh) && !e.addsWords(s) {
		whole = 0
		for _, o := range body {
			if o.reason == Partial && recites {
				o.credit = min(o.credit, ramp(o.coverage, 0.1, 0.9))
				o.name()
			}
		}
	}
	unasked := false
	if concludes := w.count(scheme.Conclusion) > 0; concludes && asks.Direct && e.standsClear(points[0].finding) || !concludes && !asks.Reasons && !asks.OpenEnded && !asks.List && !asks.More {
		answered := answerEarned / max(answerMarks, 1e-9)
		whole, unasked = max(whole, answered), answered > 0.99
	}
	target := whole * max(0, 1-contradicted/marks/undoneBy) * marks
	// Of two things compared, what is said of one earns nothing for the other.
	if named := s.named(); named != 0 && !unasked {
		body = slices.DeleteFunc(body, func(o *pointOutcome) bool {
			c := o.point.wordings[0][0]
			skipped := c.topicNamed && c.topic&named == 0
			if skipped {
				target -= o.earned()
			}
			return skipped
		})
	}
	lift(body, target, unasked)
}

// standsClear reports whether a direct answer has no strange word in its own clause, and no rival anywhere.
func (e *evidence) standsClear(f finding) bool {
	if f.first >= f.end {
		return false
	}
	return e.unknownIn(e.clauses[e.words[f.first].clause].first, e.clauses[e.words[f.end-1].clause].end) == 0 && !slices.ContainsFunc(e.hits, e.contests)
}

// lift raises the points that are in no way wrong until all of them together earn a target.
func lift(points []*pointOutcome, target float64, unasked bool) {
	open := 0.0
	liftable := func(o *pointOutcome) bool { return o.fault == "" && !o.inDoubt() }
	for _, o := range points {
		if target -= o.earned(); liftable(o) {
			open += o.point.Marks - o.earned()
		}
	}
	for _, o := range points {
		if target > 0 && open > 0 && liftable(o) {
			o.unasked = unasked
			if o.credit += min(target/open, 1) * (1 - o.credit); o.reason == Missing {
				o.reason = Implied
			}
		}
	}
}

// addsWords reports whether an answer has a word of its own in a clause on the subject. Padding, being off it, adds none.
func (e *evidence) addsWords(s *scope) bool {
	for _, clause := range e.clauses {
		known, own := false, false
		for i := clause.first; i < clause.end; i++ {
			if e.words[i].weighty() {
				known, own = known || e.known[i], own || !e.known[i]
			}
		}
		if known && own {
			return true
		}
	}
	return false
}

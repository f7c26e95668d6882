package grader

import (
	"math"

	"zhubi/grader/scheme"
)

// markAsWhole credits undivided prose as teachers do: by how much of it is there overall, since one reference says more
// than a good answer needs. When only a verdict or a value was asked for, getting it right implies the rest.
func (e *evidence) markAsWhole(w *way, points []pointOutcome, asks scheme.Asks) {
	var marks, covered, earned, open, contradicted, answerMarks, answerEarned float64
	for _, o := range points {
		if o.point.Kind != scheme.Content {
			answerMarks, answerEarned = answerMarks+o.point.Marks, answerEarned+o.earned()
			continue
		}
		marks, covered, earned = marks+o.point.Marks, covered+o.point.Marks*o.coverage, earned+o.earned()
		if contradicted += o.point.Marks * o.contradicted; o.fault == "" {
			open += o.point.Marks - o.earned()
		}
	}
	if open == 0 {
		return
	}
	recall, substance, topical := e.relevance(w)
	answered := 0.0
	if answerMarks > 0 {
		answered = answerEarned / answerMarks
	}
	x := covered / marks
	x += tune("brecall", 0.2) * max(recall-x, 0)
	x += (1 - x) * min(1, tune("bsub", 0.3)+tune("bans", 0.4)*answered) * substance * topical
	whole := math.Pow(ramp(x, tune("wlo", 0), tune("whi", 0.85)), tune("wgamma", 0.5))
	if w.count(scheme.Conclusion) == 0 && !asks.Reasons && !asks.OpenEnded && !asks.List {
		whole = max(whole, answered)
	}
	lift := min(max(whole*standing(contradicted/marks)*marks-earned, 0)/open, 1)
	for i := range points {
		if o := &points[i]; o.point.Kind == scheme.Content && o.fault == "" && lift > 0 {
			if o.credit += lift * (1 - o.credit); o.reason == Missing {
				o.reason = Implied
			}
		}
	}
}

func (e *evidence) relevance(w *way) (recall, substance, topical float64) {
	keys := e.vocabulary.keys
	seen := make([]bool, len(keys))
	var total, count float64
	onTopic := make([]bool, len(e.clauses)+1)
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			for _, s := range c.slots {
				if seen[s.key] || p.Kind == scheme.Verdict {
					continue
				}
				seen[s.key] = true
				best := 0.0
				for _, h := range e.hitsOf(s.key) {
					if !h.relation.opposes() {
						best = max(best, h.similarity)
					}
				}
				total, recall = total+keys[s.key].weight, recall+keys[s.key].weight*best
				count += keys[s.key].weight * (1 - best)
			}
		}
	}
	known := 0.0
	all := 0.0
	for i := range e.words {
		if e.words[i].weighty() {
			all++
			if e.known[i] {
				known++
				onTopic[e.words[i].clause] = true
			}
		}
	}
	own := map[string]bool{}
	for i := range e.words {
		if word := &e.words[i]; word.weighty() && !e.known[i] && !e.copied[word.clause] && (onTopic[word.clause] || tune("anyclause", 0) > 0) {
			own[word.Text] = true
		}
	}
	n := float64(len(own))
	return recall / total, n / (n + tune("half0", 1) + tune("half", 1)*count), min(1, known/tune("known", 3))
}

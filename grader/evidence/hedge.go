package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

const (
	// longestRun bounds the search for the candidates that are listed beside a right one, in words.
	longestRun = 40
	// longestJoint is the most words that can only join two candidates.
	longestJoint = 4
)

// hedge finds a right word that is offered beside wrong ones.
func (s *sight) hedge() Fault {
	for i, right := range s.pro {
		if !s.isFirm(i) || s.claim.slots[i].given {
			continue
		}
		if other := s.rivalBeside(right); other != nil {
			return s.hedged(right, other)
		}
	}
	return s.otherName()
}

// otherName finds a second name offered as a choice, where one name is all that was asked for.
func (s *sight) otherName() Fault {
	if !s.claim.item || len(s.way.points) > 1 || s.way.Open || s.claim.cues&lexicon.Either != 0 {
		return Fault{}
	}
	item := s.Words[s.place.First].Item
	for _, pair := range [2][2]int{{item, item - 1}, {item + 1, item + 1}} {
		if joint, other := pair[0], pair[1]; other >= 0 && other < len(s.items) && s.Words[s.items[joint].First].Is(lexicon.Either) && s.Words[s.items[joint].First].Is(lexicon.Item) &&
			s.Unknown(s.items[other]) > 0 && s.RuneAt(s.Words[s.items[other].End-1].End-1) == s.RuneAt(s.Words[s.found.End-1].End-1) {
			return Fault{Reason: why.Hedged, Span: s.place.Join(s.items[other]), Expected: s.point.Text, Found: s.Quote(s.items[other])}
		}
	}
	return Fault{}
}

func (a *Answer) hedged(right, other *hit) Fault {
	return Fault{Reason: why.Hedged, Span: right.Join(other.Span), Expected: a.question.keys[right.key].text, Found: a.Quote(other.Span)}
}

// rivalBeside returns a wrong candidate in one run with a right hit: 升高或降低, or every sibling in a row. A comparison of
// siblings says something between them, and so is not a run.
func (v *view) rivalBeside(right *hit) *hit {
	k := &v.question.keys[right.key]
	if right.denial != doc.Affirmed || k.rivals == 0 && !k.isValue || v.way.Open {
		return nil
	}
	run, either := v.runAround(right)
	// Candidates that the reference has too are other items of its list.
	others := slices.DeleteFunc(slices.Clone(run), func(h *hit) bool {
		return v.marks[h.First]&expected != 0 && !slices.Contains(v.question.options, v.Words[h.First].Text)
	})
	alsoRight := len(run) - len(others)
	switch {
	case len(others) == 0:
		return nil
	case either, !k.isValue && len(others) > alsoRight+1, !k.isValue && alsoRight == 0 && (others[0].relation == opposite || k.rivals == 1):
		return others[0]
	}
	return nil
}

// runAround returns the hits against a key that are chained to a right one by joining words alone, and whether any of
// those offers a choice.
func (a *Answer) runAround(right *hit) (run []*hit, either bool) {
	hits := a.hitsIn(right.key, doc.Span{First: right.First - longestRun, End: right.End + longestRun})
	reach := right.Span
	take := func(h *hit, gap doc.Span) {
		if gap.First > gap.End || !h.relation.opposes() || h.denial != doc.Affirmed {
			return
		}
		if joined, offered := a.joins(gap); joined {
			run, either, reach = append(run, h), either || offered, reach.Join(h.Span)
		}
	}
	for i := range hits {
		take(&hits[i], doc.Span{First: reach.End, End: hits[i].First})
	}
	for i := range slices.Backward(hits) {
		take(&hits[i], doc.Span{First: hits[i].End, End: reach.First})
	}
	return run, either
}

// joins reports whether the words between two candidates only join them, and whether they offer a choice.
func (a *Answer) joins(gap doc.Span) (joined, either bool) {
	before, after := &a.Words[gap.First-1], &a.Words[gap.End]
	if gap.End-gap.First > longestJoint || a.Clauses[before.Clause].Sentence != a.Clauses[after.Clause].Sentence || gap.Empty() && before.End == after.Start {
		return false, false
	}
	lists := a.question.lexicon
	for _, w := range a.In(gap) {
		// The segmenter may join a counting word to what follows it.
		rest := strings.TrimLeftFunc(w.Text, func(r rune) bool { return lists.Class(string(r))&lexicon.Counter != 0 })
		class := w.Class | lists.Class(rest)
		if rest != "" && class&(lexicon.Either|lexicon.Also|lexicon.Item) == 0 && (w.Kind != nlp.Punctuation || w.Text == "(" || w.Text == ")") {
			return false, false
		}
		either = either || class&lexicon.Either != 0
	}
	return true, either
}

package evidence

import (
	"slices"

	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// stance is whether a place in an answer agrees with the claim that it is aligned with.
type stance struct {
	Fault
	// addressed is the share of the claim that the place speaks to, for or against.
	addressed float64
	// plain is set for a fault that leaves no doubt.
	plain bool
	// converse is set when two reversals cancel.
	converse bool
}

const (
	// addressedShare is the least of a claim that a place must speak to before it can contradict it.
	addressedShare = 0.45
	// plainShare is the least for a contradiction that leaves no doubt.
	plainShare = 0.85
)

// reasonFor names the fault of having a hit in a key's place.
var reasonFor = map[relation]why.Reason{
	peer: why.Confused, rival: why.Confused, otherValue: why.WrongValue, otherUnit: why.WrongUnit, handedBack: why.WrongValue,
}

// reversal is one of the ways to turn a claim round. Two of them may cancel.
type reversal struct {
	reason          why.Reason
	expected, found string
}

func (s *sight) stance() stance {
	st := stance{addressed: s.addressed()}
	if st.addressed < addressedShare || !s.fits(s.claim, s.Words[s.place.First].Clause) {
		return st
	}
	if fault := s.otherLabel(); fault.Reason != "" {
		return stance{Fault: fault, addressed: 1, plain: true}
	}
	if fault := s.hedge(); fault.Reason != "" {
		return stance{Fault: fault, addressed: 1, plain: true}
	}
	if slot := s.confusedSlot(); slot >= 0 {
		h := s.con[slot]
		reason := reasonFor[h.relation]
		st.Fault = Fault{Reason: reason, Span: s.place, Expected: s.question.keys[h.key].text, Found: s.Quote(h.Span)}
		// What an expert declares to be another thing is wrong, whatever else the clause says.
		st.Declared = h.relation == rival && st.addressed >= plainShare
		st.plain = st.Declared || st.addressed >= plainShare && s.standsClear()
		return st
	}
	reversals := s.reversals()
	if st.converse = len(reversals) == 2 && s.cancel(reversals); len(reversals) > 0 && !st.converse {
		st.Fault = Fault{Reason: reversals[0].reason, Span: s.place, Expected: reversals[0].expected, Found: reversals[0].found}
		st.plain = st.addressed >= plainShare && s.standsClear()
	}
	return st
}

// standsClear reports whether a place says nothing that could excuse a fault. An unknown verb may prevent as well as the reference's does.
func (s *sight) standsClear() bool {
	strangers, prompted := s.strangers(s.place, 0)
	return strangers == prompted || strangers == prompted+1 && s.claim.cues&lexicon.Preventer == 0
}

func (s *sight) addressed() (share float64) {
	compared := s.claim.ranking.at >= 0 && rankingIn(s.Doc, s.place).at >= 0
	for i, slot := range s.claim.slots {
		// Any ranking or equality speaks to the word that makes the claim's.
		if s.isFirm(i) || s.con[i] != nil || compared && (slot.word == s.claim.ranking.at || s.claim.Words[slot.word].Is(lexicon.Much|lexicon.Little)) {
			share += slot.weight / s.claim.weight
		}
	}
	return share
}

// confusedSlot returns a slot that has another term or value in its place, or -1.
func (s *sight) confusedSlot() int {
	for i, h := range s.con {
		if h == nil || h.relation == opposite || h.denial != s.claim.slots[i].denial {
			continue
		}
		// The prompt's own numbers turn up in any working, and its words may go unsaid.
		isValue := h.relation >= otherValue
		if isValue && s.isAttempt(h) || !isValue && (!s.claim.slots[i].given || h.relation == rival || s.standIn(i).First == h.First) {
			return i
		}
	}
	return -1
}

// otherLabel finds one label or sign in the place of another: A for B.
func (s *sight) otherLabel() Fault {
	isLabel := func(w *doc.Word) bool { return w.Kind == nlp.Latin && w.Len() == 1 }
	for i, slot := range s.claim.slots {
		if want := &s.claim.Words[slot.word]; isLabel(want) && !s.isFirm(i) {
			if other := s.standIn(i); other.End == other.First+1 && isLabel(&s.Words[other.First]) {
				return Fault{Reason: why.Confused, Span: s.place, Expected: s.claim.Quote(doc.Span{First: slot.word, End: slot.word + 1}), Found: s.Quote(other)}
			}
		}
	}
	return Fault{}
}

func (s *sight) reversals() (found []reversal) {
	found = s.rankingReversals()
	if len(found) == 0 {
		if a, b := s.exchanged(); a >= 0 {
			found = append(found, reversal{why.Swapped, s.Quote(s.pro[a].Span), s.Quote(s.pro[b].Span)})
		}
	}
	for i, h := range s.con {
		if h != nil && h.relation == opposite && (!s.claim.slots[i].given || s.claim.cues&(lexicon.Varying|lexicon.If|lexicon.When) != 0 || !s.claim.novel) {
			found = append(found, reversal{why.Reversed, s.question.keys[h.key].text, s.Quote(h.Span)})
		}
	}
	if s.deniesOtherwise() {
		found = append(found, reversal{reason: why.Negated})
	}
	return found
}

// cancel reports whether two reversals leave a claim as it was. Two opposites do so only where one change is tied to another.
func (s *sight) cancel(pair []reversal) bool {
	if pair[0].reason != why.Reversed || pair[1].reason != why.Reversed {
		return true
	}
	return s.claim.cues&(lexicon.Varying|lexicon.If|lexicon.When) != 0 || s.claim.ranking.ranks
}

// deniedShare is the least of a claim's denied words that a place must affirm to be against it.
const deniedShare = 0.6

// deniesOtherwise reports whether exactly one of the claim and the place denies what they share.
func (s *sight) deniesOtherwise() bool {
	if r := rankingIn(s.Doc, s.place); r.fromBelow || s.claim.ranking.fromBelow || s.claim.isOfZero(s.question) {
		return false
	}
	var affirmed, deniedByClaim float64
	denial := doc.Affirmed
	for i, slot := range s.claim.slots {
		h := s.pro[i]
		if !s.isFirm(i) {
			if h = s.con[i]; h != nil && h.relation != opposite {
				h = nil
			}
		}
		if slot.denial != doc.Affirmed {
			if deniedByClaim += slot.weight; h != nil && h.denial == doc.Affirmed {
				affirmed += slot.weight
			}
		} else if h != nil && h.denial != doc.Affirmed && (!slot.given || !s.claim.novel) && !s.isOpposedBy(lexicon.Preventer) {
			denial = h.denial
		}
	}
	if s.claim.negative {
		return affirmed >= deniedShare*deniedByClaim && !s.deniesAnything()
	}
	// 没有介质就不能传播 denies twice, and to prevent a thing is one way of lessening it.
	return denial == doc.Denied && s.Clauses[s.Words[s.place.First].Clause].Negators < 2 ||
		denial == doc.Prevented && (s.claim.cues&lexicon.Lessening == 0 || s.Has(s.place, lexicon.Lessening))
}

// isOpposedBy reports whether a word against the claim is on a list. 缺乏 is one reversal, though it also denies its object.
func (s *sight) isOpposedBy(lists lexicon.Class) bool {
	return slices.ContainsFunc(s.con, func(h *hit) bool { return h != nil && s.Words[h.First].Is(lists) })
}

// deniesAnything reports whether the place has a denial of other words, which may be the claim's in a paraphrase.
func (s *sight) deniesAnything() bool {
	return slices.ContainsFunc(s.In(s.place), func(w doc.Word) bool {
		inWord := w.Is(lexicon.Preventer|lexicon.Lessening) || doc.IsNegatingPrefix(s.Text.Runes[w.Start])
		return w.Content() && (w.Denial != doc.Affirmed) != inWord
	})
}

// echoShare is the share of a claim's other words that a place must have for a word to count as replaced.
const echoShare = 0.7

package evidence

import (
	"slices"

	"zhubi/grader/why"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// ranking is the word by which a clause ranks two things or equates them.
type ranking struct {
	// at is -1 where there is none.
	at    int
	ranks bool
	// fromBelow is set for 不如, and for the 没有 of 甲没有乙高.
	fromBelow bool
}

func rankingIn(d *doc.Doc, s doc.Span) ranking {
	const scale = lexicon.Much | lexicon.Little
	if at := d.Find(s, lexicon.Than|lexicon.LessThan); at >= 0 {
		return ranking{at, true, d.Words[at].Is(lexicon.LessThan)}
	}
	if at := d.Find(s, lexicon.Negator); at > s.First && at+2 < s.End && d.RuneAt(d.Words[at].Start) == '没' && len(lexicon.Default().Antonyms(d.Words[s.End-1].Text)) > 0 && d.Words[at-1].Weighty() && s.End-at <= 4 {
		return ranking{at, true, true}
	}
	// An equality that a degree follows later is only the setting: 体积相同时铁更重.
	if at := d.Find(s, lexicon.Equal); at >= 0 && d.Words[at].Denial == doc.Affirmed && !d.Has(doc.Span{First: at + 2, End: s.End}, scale) {
		return ranking{at: at}
	}
	return ranking{at: -1}
}

// rankingReversals compares the claim's ranking with the place's: its kind, its direction and its two sides.
func (s *sight) rankingReversals() (found []reversal) {
	want, have := s.claim.ranking, rankingIn(s.Doc, s.place)
	if have.at < 0 || s.claim.negative && !want.fromBelow {
		return nil
	}
	word := s.Words[have.at].Text
	if want.at < 0 {
		if s.overtakes(have.at) {
			return []reversal{{reason: why.Swapped}}
		}
		// What is said of 甲 in 甲比乙厚 holds of 乙 in reverse.
		if have.ranks && s.isStandard(s.claim, s.Words[have.at].Clause) != have.fromBelow && s.claim.isPolar(s.question) {
			found = append(found, reversal{reason: why.Swapped})
		}
		return found
	}
	if want.ranks != have.ranks {
		return []reversal{{why.Reversed, s.claim.Words[want.at].Text, word}}
	}
	if standard := s.standard(); want.ranks && standard >= 0 && s.pro[standard].First < have.at {
		found = append(found, reversal{reason: why.Swapped})
	}
	opposed := slices.ContainsFunc(s.con, func(h *hit) bool { return h != nil && h.relation == opposite && h.First == have.at })
	if want.fromBelow != have.fromBelow && !opposed {
		found = append(found, reversal{why.Reversed, s.claim.Words[want.at].Text, word})
	}
	return found
}

// overtakes reports whether the place puts the claim's object before a comparing word and its subject after: 乙比甲落后 for 甲领先乙.
func (s *sight) overtakes(at int) bool {
	last := len(s.pro) - 1
	return last >= 2 && s.isFirm(0) && s.isFirm(last) && s.pro[last].First < at && at < s.pro[0].First && s.question.keys[s.claim.slots[last-1].key].polar
}

// standard returns the slot that the claim compares with, if the place has it, or -1.
func (s *sight) standard() int {
	for i, slot := range s.claim.slots {
		if slot.word > s.claim.ranking.at && s.claim.Words[slot.word].Weighty() && !slot.repeated {
			if s.isFirm(i) && !s.claim.Words[slot.word].Is(lexicon.Much|lexicon.Little) {
				return i
			}
			break
		}
	}
	return -1
}

// isPolar reports whether the claim says that something is more or less.
func (c *claim) isPolar(q *Question) bool {
	return slices.ContainsFunc(c.slots, func(s slot) bool { return q.keys[s.key].polar && s.stop-s.start == 1 && !s.given })
}

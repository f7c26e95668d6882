package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// replacement returns the weightiest slot that a place lacks and the words in its stead, if it has the rest. That
// needs no dictionary to see, and it is how most wrong answers in the right words are made.
func (s *sight) replacement(o Observation) (at int, instead doc.Span) {
	c, keys := s.claim, s.question.keys
	if at = s.slotOf(o.Lacks); at < 0 {
		return at, instead
	}
	k := &keys[c.slots[at].key]
	if rest := c.frame - k.weight; k.weight <= lightWeight || rest < lightWeight || o.Signals[Frame]*c.frame < echoShare*rest {
		return at, instead
	}
	return at, s.standIn(at)
}

// slotOf returns the claim's slot for a word, or -1.
func (s *sight) slotOf(word string) int {
	return slices.IndexFunc(s.claim.slots, func(own slot) bool { return s.question.keys[own.key].text == word })
}

// longestStandIn is the most words that can take one word's place.
const longestStandIn = 3

// standIn returns the words of the place that have a slot's neighbours on both sides, but are not its word.
func (s *sight) standIn(slot int) doc.Span {
	want := s.claim.settingOf(slot)
	for i := s.place.First; i < s.place.End && want != (setting{}); i++ {
		for j := i; j < min(i+longestStandIn, s.place.End) && s.Words[i].Content(); j++ {
			span := doc.Span{First: i, End: j + 1}
			if s.isPro(j) || s.Words[j].Is(lexicon.Former|lexicon.Latter) {
				break
			}
			if s.Words[j].Content() && settingOf(s.Doc, s.Words[i].Start, s.Words[j].End) == want {
				return span
			}
		}
	}
	return doc.Span{}
}

func (s *sight) isPro(word int) bool {
	return slices.ContainsFunc(s.pro, func(h *hit) bool { return h != nil && h.relation.firm() && h.First <= word && word < h.End })
}

// setting is the characters on either side of a word; 0 stands for the edge of a clause.
type setting struct{ before, after rune }

// alikeMarks maps the characters that introduce one role to one of them.
var alikeMarks = map[rune]rune{'将': '把', '成': '为', '自': '从', '由': '从', '往': '向', '至': '到', '给': '到'}

func settingOf(d *doc.Doc, start, stop int) setting {
	edge := func(at, step int) rune {
		if d.RuneAt(at) == '的' {
			at += step
		}
		r := d.RuneAt(at)
		if alike, ok := alikeMarks[r]; ok {
			return alike
		}
		if nlp.IsHan(r) || r == '=' || r == '+' || r == '-' {
			return r
		}
		return 0
	}
	return setting{edge(start-1, -1), edge(stop, 1)}
}

func (c *claim) settingOf(slot int) setting {
	return settingOf(c.Doc, c.slots[slot].start, c.slots[slot].stop)
}

// otherKind finds a compound of the same family as the claim's, as 北极航线 is to 南海航线, in a place that says nothing else.
func (s *sight) otherKind(o Observation) Fault {
	slots, slot := s.claim.slots, s.slotOf(o.Lacks)
	if slot < 0 || slot+1 == len(slots) || slots[slot].stop != slots[slot+1].start || s.pro[slot] != nil || !s.isFirm(slot+1) ||
		o.Signals[Wording]+slots[slot].weight/s.claim.weight < echoShare {
		return Fault{}
	}
	head := s.pro[slot+1]
	at := head.First - 1
	if strangers, _ := s.strangers(s.place, 0); strangers != 1 || at < s.place.First || s.Words[at].End != head.start || !s.isUnknown(at) ||
		strings.ContainsAny(s.Words[at].Text, o.Lacks) {
		return Fault{}
	}
	return Fault{Reason: why.Confused, Span: doc.Span{First: at, End: head.End}, Expected: o.Lacks, Found: s.Words[at].Text}
}

// otherTopic returns the member of a series in the prompt that the claim is about, if the place is about another
// instead: asked for 产量和成本, a clause on 成本 says nothing of 产量.
func (s *sight) otherTopic() string {
	if len(s.question.series) == 0 {
		return ""
	}
	claim, place := strings.ToLower(s.claim.Text.String()), strings.ToLower(string(s.Runes(s.place)))
	for _, members := range s.question.series {
		own := slices.IndexFunc(members, func(name string) bool { return strings.Contains(claim, name) && !strings.Contains(place, name) })
		if own >= 0 && slices.ContainsFunc(members, func(name string) bool { return strings.Contains(place, name) && !strings.Contains(claim, name) }) {
			return members[own]
		}
	}
	return ""
}

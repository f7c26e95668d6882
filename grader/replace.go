package grader

import (
	"slices"
	"strings"

	"zhubi/nlp"
)

// An answer that follows a claim word for word, but for one word, has put that word in the other's place. That needs no
// dictionary to see, and it is how most wrong answers in the right words are made.

// setting is the characters on either side of a word; 0 stands for the edge of a clause.
type setting struct{ before, after rune }

// alikeMarks maps the characters that introduce one role to one of them.
var alikeMarks = map[rune]rune{'将': '把', '成': '为', '自': '从', '由': '从', '往': '向', '至': '到', '给': '到'}

func (p *passage) settingOf(start, stop int) setting {
	edge := func(r rune) rune {
		if alike, ok := alikeMarks[r]; ok {
			return alike
		} else if nlp.IsHan(r) || isOperator(r) {
			return r
		}
		return 0
	}
	// 的 comes and goes.
	if p.runeAt(start-1) == '的' {
		start--
	}
	if p.runeAt(stop) == '的' {
		stop++
	}
	return setting{edge(p.runeAt(start - 1)), edge(p.runeAt(stop))}
}

func (c *claim) settingOf(slot int) setting {
	return c.source.settingOf(c.slots[slot].start, c.slots[slot].stop)
}

// echoShare is the share of a claim's other words that a unit must have for a word to count as replaced.
const echoShare = 0.7

// replacement returns the words that stand in the setting of the weightiest slot that a unit lacks, if it has the rest.
func (v *view) replacement(unit int, s *survey) (slot int, standIn *hit) {
	c, row, keys := v.claim, v.row(unit), v.vocabulary.keys
	slot = -1
	for i, candidate := range c.slots {
		k := &keys[candidate.key]
		if pro := row[i].pro; (pro == nil || !pro.firm() && pro.similarity < synonymCredit) && k.weight > lightWeight && !k.isValue &&
			(slot < 0 || candidate.weight > c.slots[slot].weight) {
			slot = i
		}
	}
	if slot < 0 {
		return slot, nil
	}
	if rest := c.frame - keys[c.slots[slot].key].weight; rest < lightWeight || s.frame < echoShare*rest {
		return slot, nil
	}
	want, length := c.settingOf(slot), c.slots[slot].stop-c.slots[slot].start
	first, end := v.bounds(unit)
	for i := first; i < end; i++ {
		for j := i + 1; j <= min(i+3, end) && v.words[j-1].End-v.words[i].Start <= length+4; j++ {
			h := hit{first: i, end: j, start: v.words[i].Start, stop: v.words[j-1].End}
			if v.words[j-1].content() && v.words[i].content() && v.fitsSetting(&h, want) && !v.isInPlace(row, &h) && !slices.Equal(v.text.Runes[h.start:h.stop], keys[c.slots[slot].key].runes) {
				return slot, new(h)
			}
		}
	}
	return slot, nil
}

// isInPlace reports whether a word is rightly where it is, for another slot that has the same setting.
func (v *view) isInPlace(row []cell, h *hit) bool {
	for i, c := range row {
		if c.pro != nil && c.pro.firm() && c.pro.first < h.end && h.first < c.pro.end && (c.pro.relation != same || v.settingOf(c.pro.start, c.pro.stop).before == v.claim.settingOf(i).before) {
			return true
		}
	}
	return false
}

func (v *view) fitsSetting(h *hit, want setting) bool {
	return v.settingOf(h.start, h.stop) == want && want != setting{}
}

// exchanged returns two of the claim's words that stand in each other's settings: 把梨花比作雪花.
func (v *view) exchanged(row []cell) *rolePair {
	c := v.claim
	for b := range c.slots {
		for a := range b {
			x, y := row[a].pro, row[b].pro
			if x == nil || y == nil || !x.firm() || !y.firm() || y.stop > x.start || c.slots[a].repeated || c.slots[b].repeated {
				continue
			}
			if v.fitsSetting(x, c.settingOf(b)) && v.fitsSetting(y, c.settingOf(a)) && c.settingOf(a) != c.settingOf(b) && !c.relatesBothWays(a, b) {
				return &rolePair{a: a, b: b}
			}
		}
	}
	return nil
}

// relatesBothWays reports whether two slots can change places: they are coordinated, or joined by a word such as 等于.
func (c *claim) relatesBothWays(a, b int) bool {
	p, first, second := c.source, c.slots[a].word, c.slots[b].word
	return p.words[first].item != p.words[second].item || p.has(first, len(p.words), mutual...) || p.has(first, second, "跟", "同", "又", "且", "并", "也")
}

// weighReplacement judges a word that stands in a slot's place. Another of the reference's words has been swapped in, and
// another label (A for B) is a confusion. An unknown word may be a synonym, so it only puts the claim in doubt.
func (v *view) weighReplacement(s *survey, slot int, standIn *hit) stance {
	c := v.claim
	k, w := &v.vocabulary.keys[c.slots[slot].key], &v.words[standIn.first]
	result := stance{doubt: 1, addressed: (s.frame + k.weight) / c.frame, expected: k.text, found: v.textOf(standIn)}
	isLabel := func(runes []rune) bool { return len(runes) <= 2 && !nlp.IsHan(runes[0]) }
	_, _, strangers := v.wordsOf(v.unitOf(standIn.first))
	switch {
	case isLabel(k.runes) && isLabel(v.text.Runes[standIn.start:standIn.stop]):
		result.fault = Confused
	case len(k.runes) < 3 && strings.Contains(w.Text, k.text):
		// 海水 is 水.
	case v.expected[standIn.first] && w.weighty() && !c.item && s.frame >= 1 && strangers <= standIn.end-standIn.first && v.grader().isNominal(*w) && v.saidElsewhere(c.slots[slot].key):
		result.fault = Swapped
	case w.Kind == nlp.Word && []rune(w.Text)[0] == k.runes[0] && v.grader().segmenter.Lookup(w.Text).Tag == "v":
		// 传给 for 传到 is the same verb.
	default:
		result.replaced = slot + 1
	}
	return result
}

func (e *evidence) grader() *Grader { return e.vocabulary.grader }

func (e *evidence) saidElsewhere(key int) bool {
	return slices.ContainsFunc(e.hitsOf(key), func(h hit) bool { return h.firm() })
}

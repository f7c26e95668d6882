package grader

import (
	"slices"
	"strings"
)

// comparisonIn returns the word between two others that compares them, or -1.
func comparisonIn(p *passage, a, b int) int {
	for i := a + 1; i < b; i++ {
		w := &p.words[i]
		if w.Text == "比" || w.Text == "超过" || w.Text == "不如" || w.Text == "不及" || p.deniesDegree(i) ||
			strings.ContainsRune("大小高低多少快慢强弱长短早晚优劣重轻先后好", p.runeAt(w.Start)) && p.runeAt(w.Start+1) == '于' {
			return i
		}
	}
	return -1
}

// deniesDegree reports whether a word is the 没有 of 甲没有乙高.
func (p *passage) deniesDegree(i int) bool {
	if !p.has(i, i+1, "没有", "没") {
		return false
	}
	last := p.clauses[p.words[i].clause].end - 1
	return last > i+1 && isScale(p.words[last].Text)
}

func isScale(text string) bool {
	return slices.Contains(scales[0], text) || slices.Contains(scales[1], text)
}

func isComparative(k *key) bool { return k.polar && len(k.runes) == 1 }

// comparedAfter reports whether a word is the first weighty one after a comparing word, or belongs with it through 的.
func (p *passage) comparedAfter(comparing, at int) bool {
	return !slices.ContainsFunc(p.words[comparing+1:at], func(w word) bool { return w.weighty() }) || at-comparing <= 3
}

// equalities say that two things do not differ.
var equalities = []string{"等于", "相等", "相同", "一样", "一致", "同样", "差不多", "持平"}

// equality returns the place of a word in words[first:end] that says so, or -1.
func (p *passage) equality(first, end int) int {
	at := slices.IndexFunc(p.words[first:end], func(w word) bool {
		return w.denial == affirmed && slices.ContainsFunc(equalities, func(text string) bool { return strings.HasPrefix(w.Text, text) })
	})
	if at < 0 {
		return at
	}
	return first + at
}

// relationOf returns the word by which words[first:end] rank two things, or else equate them; -1 for neither.
func (p *passage) relationOf(first, end int) (at int, ranks bool) {
	if at = comparisonIn(p, first-1, end); at >= 0 {
		return at, true
	}
	return p.equality(first, end), false
}

// misranked finds a unit that equates what the claim ranks, or ranks what it equates, and has the rest of it.
func (v *view) misranked(unit int) (result stance, found bool) {
	c := v.claim
	if c.relation < 0 || c.negative {
		return result, false
	}
	first, end := v.bounds(unit)
	at, ranks := v.relationOf(first, end)
	if at < 0 || ranks == c.ranks || v.words[at].denial != affirmed || ranks && v.equality(first, end) >= 0 {
		return result, false
	}
	// An equality that a degree follows later is only the setting: 体积相同时铁更重.
	if !ranks && slices.ContainsFunc(v.words[min(at+2, end):end], func(w word) bool {
		return strings.ContainsAny(w.Text, "大小高低多少快慢强弱长短早晚重轻")
	}) {
		return result, false
	}
	var before, after, filled, total float64
	for i, s := range c.slots {
		weight := v.vocabulary.keys[s.key].weight
		if s.word == c.relation || isComparative(&v.vocabulary.keys[s.key]) {
			continue
		}
		if total += weight; v.row(unit)[i].pro == nil || !v.row(unit)[i].pro.firm() {
			continue
		}
		if filled += weight; s.word < c.relation {
			before++
		} else {
			after++
		}
	}
	_, _, strangers := v.wordsOf(unit)
	result = stance{doubt: 1, fault: Reversed, addressed: 1, expected: c.source.words[c.relation].Text, found: v.span(at, at+1).Text}
	return result, before > 0 && (after > 0 || c.relation >= c.slots[len(c.slots)-1].word) && filled >= echoShare*total && strangers <= 1
}

// invertsRanking reports whether just one of a claim and a unit ranks from below, as 不如 does, in a way that no
// antonym accounts for.
func (v *view) invertsRanking(unit int, flips []opposition) bool {
	if !v.claim.ranks || slices.ContainsFunc(flips, func(o opposition) bool {
		return v.has(o.hit.first, o.hit.end, "不如", "不及") || v.claim.source.has(v.claim.slots[o.slot].word, v.claim.slots[o.slot].word+1, "不如", "不及")
	}) {
		return false
	}
	first, end := v.bounds(unit)
	return v.has(first, end, "不如", "不及") != v.claim.source.has(0, len(v.claim.source.words), "不如", "不及")
}

// standardLeads returns the claim's standard of comparison, if a unit has made it the subject: 乙比甲晚 for 比乙早.
func (v *view) standardLeads(unit int) *rolePair {
	c := v.claim
	h := v.row(unit)[0].pro
	if !c.ranks || c.slots[0].word != c.relation+1 || h == nil || !h.firm() {
		return nil
	}
	if first, end := v.bounds(unit); comparisonIn(v.passage, first, end) != h.end || !v.once(h, unit) {
		return nil
	}
	return &rolePair{comparison: true}
}

// ranksByDenial reports whether a unit says of the claim's subject that something else has less: 铜没有铁活泼 for 铁更活泼.
func (v *view) ranksByDenial(unit int) bool {
	row := v.row(unit)
	if len(row) < 2 || row[0].pro == nil || !v.claim.source.has(0, len(v.claim.source.words), "更") {
		return false
	}
	first, _ := v.bounds(unit)
	at := row[0].pro.first
	return at > first+1 && v.has(at-1, at, "没有", "没")
}

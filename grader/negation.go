package grader

import (
	"slices"

	"zhubi/nlp/lexicon"
)

// denial says whether a word stands in the scope of a negation.
type denial uint8

const (
	affirmed denial = iota
	denied
	// prevented is the object of a verb such as 避免. It agrees with a denial, and with lessening (减少) too.
	prevented
)

func (d denial) toggled(by denial) denial {
	if d == affirmed {
		return by
	}
	return affirmed
}

// markDenials finds the scope of each negation in a clause. A second negation inside the first one's scope cancels it.
func (p *passage) markDenials(c *clause) {
	state, scopeStart, filled, narrow := affirmed, 0, true, false
	for i := c.first; i < c.end; i++ {
		w := &p.words[i]
		if filled && (narrow || p.endsScope(i, scopeStart) || state == prevented && p.has(i, i+1, "和", "与", "及", "以及")) {
			state, narrow = affirmed, false
		}
		w.denial = state
		switch {
		case w.class&lexicon.Negator != 0 && !p.asksItself(i):
			narrow = state == affirmed && (w.Text == "非" || w.Text == "无") && !p.has(i-1, i, "而", "并")
			state, scopeStart, filled = state.toggled(denied), i, false
			c.negators++
		case w.class&lexicon.Preventer != 0 && i+1 < c.end && p.words[i+1].Text != "的":
			state, scopeStart, filled = state.toggled(prevented), i, true
		case w.Text == "无关" || w.Text == "没关系":
			// 与浓度无关 denies what comes after 与.
			from := slices.IndexFunc(p.words[c.first:i], func(w word) bool { return w.Text == "与" || w.Text == "和" || w.Text == "跟" })
			for j := c.first + from; from >= 0 && j < i; j++ {
				p.words[j].denial = p.words[j].denial.toggled(denied)
			}
			w.class |= lexicon.Light
		case w.content() && w.Text != "行" && w.Text != "成立":
			filled = true
		}
	}
	// A negation with nothing after it denies what came before: 删除是不可能的.
	if !filled && state == denied && p.has(scopeStart, scopeStart+1, "不", "不是", "不能", "不可", "不可以", "不可能", "不会", "没有", "不存在") {
		for i := c.first; i < scopeStart; i++ {
			p.words[i].denial = p.words[i].denial.toggled(denied)
		}
	}
}

func (p *passage) endsScope(i, scopeStart int) bool {
	switch p.words[i].Text {
	case "而", "时", "则", "就", "却", "只", "且", "并", "并且", "而且", "才", "、", "也", "还", "只要", "只需", "只能", "只是", "仅", "从而", "便", "(", ")", ",", "会", "即可", "等":
		return i > scopeStart+1
	case "的":
		// 不导电的物质 denies one word, while 不需要额外的空间 denies the phrase.
		return i == scopeStart+2 && len(p.words[scopeStart].Text) == len("不") && p.words[scopeStart+1].weighty()
	}
	return false
}

// asksItself reports whether a negator is the middle of a question such as 变不变.
func (p *passage) asksItself(i int) bool {
	w := &p.words[i]
	return w.End-w.Start == 1 && p.runeAt(w.Start-1) == p.runeAt(w.End) && p.runeAt(w.End) > 0x3400
}

// isNegatingPrefix reports whether a character negates the rest of the word that it starts.
func isNegatingPrefix(r rune) bool {
	return r == '不' || r == '非' || r == '无' || r == '未' || r == '没'
}

// endsInNegator reports whether the start of a word negates the rest of it, as 不可 does in 不可分割.
func (g *Grader) endsInNegator(start []rune) bool {
	n := len(start)
	return isNegatingPrefix(start[n-1]) || n > 1 && isNegatingPrefix(start[n-2]) && g.lexicon.Class(string(start[n-2:]))&lexicon.Negator != 0
}

// isFocus reports whether a denied hit is what its negation is about: no more than one other word comes between.
func (v *view) isFocus(h *hit) bool {
	between := 0
	for i := h.first - 1; i >= 0 && v.words[i].denial != affirmed && v.words[i].clause == v.words[h.first].clause; i-- {
		if v.words[i].weighty() && !v.known[i] {
			between++
		}
	}
	// 防止水土流失 prevents the loss, not the soil.
	if h.denial == prevented && h.end < len(v.words) && v.words[h.end].denial == prevented && v.words[h.end].weighty() && !v.known[h.end] {
		return false
	}
	return between < 2
}

// negationDiffers reports whether exactly one of the claim and the unit denies what they share.
func (v *view) negationDiffers(unit int, s *survey) bool {
	c := v.claim
	if c.mixed {
		return false
	}
	if !c.negative {
		if !c.item && v.clauses[unit].negators > 1 {
			return false // 没有介质就不能传播
		}
		first, end := v.bounds(unit)
		return s.denial == denied || s.denial == prevented && (!lessens(c.source, 0, len(c.source.words)) || lessens(v.passage, first, end))
	}
	if s.denial != affirmed || s.deniedFilled < 0.6*s.deniedTotal {
		return false
	}
	first, end := v.bounds(unit)
	for i := first; i < end; i++ {
		// A denial of other words may be the same denial in a paraphrase.
		if w := &v.words[i]; w.content() && (w.denial != affirmed) != (w.class&lexicon.Preventer != 0 || isNegatingPrefix(v.text.Runes[w.Start])) {
			return false
		}
	}
	for i, slot := range c.slots {
		if h := v.row(unit)[i].pro; h != nil && h.denial == affirmed && h.similarity >= nearCredit && c.source.words[slot.word].class&lexicon.Preventer != 0 {
			return false
		}
	}
	// Another verb may prevent as well as the reference's does.
	if v.unknownIn(first, end) > 0 && slices.ContainsFunc(c.slots, func(s slot) bool { return s.denial == prevented }) {
		return v.has(first, end, "使", "让", "导致", "造成", "引起", "促进", "加速")
	}
	return !lessens(v.passage, first, end)
}

func lessens(p *passage, first, end int) bool {
	return p.has(first, end, "减少", "降低", "减小", "减轻", "节省", "节约", "少", "较少", "很少", "缓解", "解决")
}

// endsDenying reports whether a clause's last statement is a denial. Two negations cancel, unless the first has had its say:
// 没有钥匙不能开门.
func (p *passage) endsDenying(c clause) bool {
	denies, since, overAll := false, 0, false
	for i := c.first; i < c.end; i++ {
		if w := &p.words[i]; w.class&lexicon.Negator != 0 && !p.asksItself(i) {
			denies = !denies || since > 0 && !overAll
			since, overAll = 0, p.has(i, i+1, "不是", "并非", "并不是", "不可能")
		} else if w.weighty() {
			since++
		}
	}
	return denies
}

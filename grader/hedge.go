package grader

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/nlp"
)

// longestRun bounds the search for the other candidates that are listed beside a right one, in words.
const longestRun = 40

// hedge returns a wrong candidate that is offered beside a right hit: 升高或降低, or every sibling in a row.
// A comparison of siblings says something between them, and so is not a run.
func (v *view) hedge(right *hit) *hit {
	k := &v.vocabulary.keys[right.key]
	if right.denial != affirmed || !k.polar && k.rivals == 0 && !k.isValue {
		return nil
	}
	hits := v.hitsOf(right.key)
	at, _ := slices.BinarySearchFunc(hits, right.first-longestRun, func(h hit, first int) int { return cmp.Compare(h.first, first) })
	var near []*hit
	for i := at; i < len(hits) && hits[i].first <= right.end+longestRun; i++ {
		if h := &hits[i]; h.relation.opposes() && h.denial == affirmed && (h.end <= right.first || h.first >= right.end) {
			near = append(near, h)
		}
	}
	var wrong *hit
	var identities []int
	alsoRight, either := 0, false
	for first, end, grown := right.first, right.end, true; grown; {
		grown = false
		for _, h := range near {
			from, to := end, h.first
			if h.first < first {
				from, to = h.end, first
			}
			joined, offered := v.joins(from, to)
			if from > to || !joined {
				continue
			}
			first, end, grown = min(first, h.first), max(end, h.end), true
			if v.expected[h.first] && !slices.Contains(v.vocabulary.options, v.words[h.first].Text) {
				alsoRight++
				continue
			}
			wrong, either = h, either || offered
			if identity := h.identity; k.isValue || !slices.Contains(identities, identity) {
				identities = append(identities, identity)
			}
		}
	}
	switch n := len(identities); {
	case wrong == nil:
	case either && !v.scope.open, wrong.relation == opposite && alsoRight == 0 && !v.claim.item:
		return wrong
	case v.scope.open || k.isValue:
	case n >= 2 && n > alsoRight+1, n == k.rivals-alsoRight && alsoRight == 0:
		return wrong
	}
	return nil
}

// countingWords follow a number in place of a unit.
const countingWords = "个件台只人名次条本位页对种"

// joins reports whether words[first:end] only join two candidates, and whether they offer a choice between them.
func (e *evidence) joins(first, end int) (joined, either bool) {
	if end-first > 4 {
		return false, false
	}
	for i := first; i < end; i++ {
		// The segmenter may join a counting word to what follows it.
		switch w := &e.words[i]; strings.TrimLeft(w.Text, countingWords) {
		case "或", "或者", "或是", "还是", "要么", "也许", "或许", "可能", "/":
			either = true
		case "、", "和", "与", "及", "以及", "也", "又", "是", "为", "会", "有", "也有", "还有", "也会", "也是", "的", "":
		default:
			if w.Kind != nlp.Punctuation || w.Text == "(" || w.Text == ")" {
				return false, false
			}
		}
	}
	sameSentence := first > 0 && end < len(e.words) && e.clauses[e.words[first-1].clause].sentence == e.clauses[e.words[end].clause].sentence
	return sameSentence, either
}

// saysBoth reports whether two units state a claim and its contradiction in the same words, about the same thing.
func (v *view) saysBoth(a, b int) bool {
	others := func(unit int) (texts []string) {
		first, end := v.bounds(unit)
		if first > 0 && v.clauses[v.words[first-1].clause].sentence == v.clauses[v.words[first].clause].sentence && v.unitOf(first-1) != a && v.unitOf(first-1) != b {
			return []string{v.words[first-1].Text} // an earlier clause may set a different case
		}
		for i := first; i < end; i++ {
			con := func(c cell) bool { return c.con != nil && c.con.first <= i && i < c.con.end }
			pro := func(c cell) bool { return c.pro != nil && c.pro.firm() && c.pro.first <= i && i < c.pro.end }
			if row := v.row(unit); v.words[i].content() && !slices.ContainsFunc(row, con) && !slices.ContainsFunc(row, pro) {
				texts = append(texts, v.words[i].Text)
			}
		}
		return texts
	}
	return a != b && !v.claim.item && !v.claim.contrasted && slices.Equal(others(a), others(b))
}

// offersSeveral returns another candidate, where one name was asked for and the answer gives a choice or a row of names
// that end as the right one does.
func (e *evidence) offersSeveral(right finding) (other *hit) {
	ending, count := e.text.Runes[e.words[right.end-1].End-1], 0
	for i := range e.words {
		w := &e.words[i]
		last := i+1 == len(e.words) || e.words[i+1].item != w.item
		if !last || w.item == right.unit || w.denial != affirmed || e.text.Runes[w.End-1] != ending || e.copied[w.clause] {
			continue
		}
		first := i
		for first > 0 && e.words[first-1].item == w.item && e.words[first-1].content() {
			first--
		}
		opens := first == 0 || e.words[first-1].item != w.item || e.has(first-1, first, "、", "或", "或者", "和", "还是")
		if opens && slices.Contains(e.known[first:i+1], false) {
			other, count = &hit{first: first, end: i + 1}, count+1
			if e.has(min(first, right.first), max(i, right.end), "或", "或者", "还是") {
				count++
			}
		}
	}
	if count < 2 {
		return nil
	}
	return other
}

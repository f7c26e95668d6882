package grader

import (
	"slices"

	"zhubi/nlp"
	"zhubi/nlp/parser"
)

// rolePair is two slots of a claim that cannot change places: the two sides of 大于, 转化为 or 决定.
type rolePair struct {
	// a comes before b in the claim.
	a, b int
	// comparison pairs stay right when they are swapped and the direction is reversed too.
	comparison bool
	// predicate is the slot that joins them, and roleA and roleB their relations to it. It is -1 where the parse found none.
	predicate    int
	roleA, roleB parser.Relation
	// markA and markB are the prepositions or verbs that introduce them.
	markA, markB string
}

// longestParsed is the longest clause, in words, whose roles are compared.
const longestParsed = 60

var (
	// roleMarks introduce a participant.
	roleMarks = []string{"把", "将", "被", "由", "从", "向", "到", "给", "对", "为", "成", "于", "往", "至", "使", "受", "随", "随着"}
	// mutual words relate two things in both directions.
	mutual = []string{"是", "等于", "相等", "相同", "相似", "相当于", "平行", "垂直", "对应", "称为", "叫", "叫做", "即", "就是", "正比", "反比", "不同", "相反", "相邻", "反应", "结合", "连接", "相连"}
)

// findRoles lists the pairs of a claim's words whose order matters.
func (v *vocabulary) findRoles(c *claim) []rolePair {
	p := c.source
	if len(c.slots) < 2 || len(p.words) > longestParsed || v.grader.without.Pairs {
		return nil
	}
	var pairs []rolePair
	var roles []role
	for b, second := range c.slots {
		for a, first := range c.slots[:b] {
			wa, wb := &p.words[first.word], &p.words[second.word]
			if first.repeated || second.repeated || !wa.weighty() || !wb.weighty() || wa.clause != wb.clause || p.has(first.word, len(p.words), mutual...) {
				continue
			}
			pair := rolePair{a: a, b: b, predicate: -1, markA: v.markOf(p, first.word), markB: v.markOf(p, second.word)}
			if at := comparisonIn(p, first.word, second.word); at >= 0 {
				if pair.comparison = true; !isComparative(&v.keys[first.key]) && !isComparative(&v.keys[second.key]) && p.comparedAfter(at, second.word) {
					pairs = append(pairs, pair)
				}
				continue
			}
			if roles == nil {
				roles = v.grader.rolesIn(p, 0, len(p.words))
			}
			if ra, rb := roles[first.word], roles[second.word]; ra.predicate >= 0 && ra.predicate == rb.predicate && ra.relation != rb.relation {
				pair.predicate = slices.IndexFunc(c.slots, func(s slot) bool { return s.word == ra.predicate })
				pair.roleA, pair.roleB = ra.relation, rb.relation
			}
			if pair.predicate >= 0 || pair.markA != pair.markB && wa.item == wb.item && pair.markA != wb.Text && pair.markB != wa.Text {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// markOf returns the preposition or verb that introduces the phrase holding word i; "" at the start of a clause.
func (v *vocabulary) markOf(p *passage, i int) string {
	for at := i - 1; at >= p.clauses[p.words[i].clause].first; at-- {
		w := &p.words[at]
		if slices.Contains(roleMarks, w.Text) {
			return w.Text
		}
		if w.Kind == nlp.Word && w.content() && p.words[at+1].Text != "的" && at > p.clauses[w.clause].first && v.grader.segmenter.Lookup(w.Text).Tag == "v" {
			return w.Text
		}
	}
	return ""
}

// role is the part that a word, or the phrase it belongs to, plays for a predicate.
type role struct {
	predicate int
	relation  parser.Relation
}

// rolesIn parses words[first:end] and returns their roles; predicates index the passage.
func (g *Grader) rolesIn(p *passage, first, end int) []role {
	texts := make([]string, end-first)
	roles := make([]role, end-first)
	for i := range texts {
		texts[i], roles[i].predicate = string(p.runes(first+i, first+i+1)), -1
	}
	pairs := g.parser.Parse(texts).Pairs()
	for _, pair := range pairs {
		if pair.Relation <= parser.Target {
			roles[pair.Dependent] = role{first + pair.Head, pair.Relation}
		}
	}
	// Modifiers come before their heads, so going backwards passes a role down a chain of them.
	for _, pair := range slices.Backward(pairs) {
		if pair.Relation == parser.Modifier && roles[pair.Dependent].predicate < 0 {
			roles[pair.Dependent] = roles[pair.Head]
		}
	}
	return roles
}

// swapped returns a pair of the claim's words that have changed places in a unit. The unit is parsed only when its
// order or its prepositions differ from the claim's.
func (v *view) swapped(unit int, row []cell) *rolePair {
	for i := range v.claim.roles {
		pair := &v.claim.roles[i]
		a, b := row[pair.a].pro, row[pair.b].pro
		if a == nil || b == nil || !a.firm() || !b.firm() || a.first == b.first {
			continue
		}
		inverted := b.first < a.first
		if pair.comparison {
			if inverted && comparisonIn(v.passage, b.end-1, a.first) >= 0 && v.once(a, unit) && v.once(b, unit) {
				return pair
			}
			continue
		}
		first, end := v.bounds(unit)
		passive := v.has(first, end, "被", "由", "受") != v.claim.source.has(0, len(v.claim.source.words), "被", "由", "受")
		if !inverted && !passive || end-first > longestParsed || !v.once(a, unit) || !v.once(b, unit) {
			continue
		}
		markA, markB := v.vocabulary.markOf(v.passage, a.first), v.vocabulary.markOf(v.passage, b.first)
		if inverted && !passive && pair.markA != pair.markB && markA == pair.markB && markB == pair.markA && v.sameLength(pair, a, b) {
			return pair
		}
		if pair.predicate < 0 || row[pair.predicate].pro == nil || !row[pair.predicate].pro.firm() {
			continue
		}
		roles := v.rolesBetween(first, end)
		predicate := row[pair.predicate].pro.first
		if roles[a.end-1-first] == (role{predicate, pair.roleB}) && roles[b.end-1-first] == (role{predicate, pair.roleA}) {
			return pair
		}
	}
	return nil
}

// sameLength reports whether two swapped words are about as far apart as in the claim, as they are when nothing else moved.
func (v *view) sameLength(pair *rolePair, a, b *hit) bool {
	gap := v.claim.slots[pair.b].word - v.claim.slots[pair.a].word - (a.first - b.first)
	return gap >= -1 && gap <= 1
}

// once reports whether a hit is its key's only one in a unit.
func (v *view) once(h *hit, unit int) bool {
	first, end := v.bounds(unit)
	count := 0
	for i := first; i < min(end, first+longestParsed); i++ {
		if v.words[i].Text == v.words[h.first].Text {
			count++
		}
	}
	return count <= 1
}

// turnedAround returns the two sides of a verb that the unit has both reversed and given its antonym: 电流滞后电压 for 电压超前电流.
func (v *view) turnedAround(unit int, flips []opposition) *rolePair {
	row := v.row(unit)
	if len(flips) != 1 || flips[0].slot == 0 || flips[0].slot+1 == len(row) {
		return nil
	}
	before, after := row[flips[0].slot-1].pro, row[flips[0].slot+1].pro
	if before == nil || after == nil || !before.firm() || !after.firm() || after.first >= before.first || after.first > flips[0].hit.first ||
		before.first < flips[0].hit.first && !v.has(after.end, before.first, "比") {
		return nil
	}
	return &rolePair{a: flips[0].slot - 1, b: flips[0].slot + 1, comparison: true}
}

// isReordered reports whether a unit has two of the claim's participants in the other order, without a passive or a
// comparison to account for it.
func (v *view) isReordered(unit int) bool {
	row := v.row(unit)
	return slices.ContainsFunc(v.claim.roles, func(pair rolePair) bool {
		a, b := row[pair.a].pro, row[pair.b].pro
		if pair.comparison || pair.predicate < 0 || pair.markB == "" || a == nil || b == nil || !a.firm() || !b.firm() || b.first >= a.first {
			return false
		}
		first, end := v.bounds(unit)
		return !v.has(first, end, "被", "由", "受") && v.grader().isNominal(v.words[a.first]) && v.grader().isNominal(v.words[b.first])
	})
}

func (e *evidence) rolesBetween(first, end int) []role {
	span := [2]int{first, end}
	if e.roles == nil {
		e.roles = map[[2]int][]role{}
	}
	if e.roles[span] == nil {
		e.roles[span] = e.vocabulary.grader.rolesIn(e.passage, first, end)
	}
	return e.roles[span]
}

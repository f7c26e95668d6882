package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp/lexicon"
)

// verdictReader reads the yes or no that a passage gives to one prompt.
type verdictReader struct {
	asks  scheme.Asks
	words []scheme.VerdictWord
	// claim is the statement to be judged.
	claim *claim
	// denies is set when the statement is itself a denial, and not only made under one.
	denies bool
}

// verdict is a yes or no given by one clause.
type verdict struct {
	yes      bool
	strength verdictStrength
	clause   int
	// both is set when the clause offers yes and no together.
	both bool
}

type verdictStrength int

const (
	// hinted verdicts are a 能 or 不能 about something else.
	hinted verdictStrength = iota + 1
	// clipped verdicts are only the claim's predicate, which may be said of another case.
	clipped
	// echoed verdicts repeat the claim, or deny it.
	echoed
	outright
)

func (v *vocabulary) newVerdictReader(asks scheme.Asks) *verdictReader {
	claim := asks.Claim
	for _, question := range []string{"能不能", "可不可以", "会不会", "有没有", "是不是", "需不需要"} {
		claim = strings.ReplaceAll(claim, question, "是否")
	}
	c := v.newClaim(claim, false, false)
	return &verdictReader{asks, asks.VerdictWords(), c, c.negative && (!asks.Modal || c.slots[len(c.slots)-1].denial != affirmed)}
}

// isAbout reports whether a point is on a topic that the claim names.
func (r *verdictReader) isAbout(p *point, t topics) bool {
	return slices.ContainsFunc(t.trace(r.claim.source, about{}), func(a about) bool { return a.topics&p.topic() != 0 })
}

// read returns the verdicts of a passage, in order.
func (r *verdictReader) read(e *evidence, t topics) []verdict {
	echoes := make([]float64, len(e.clauses))
	reversed := make([]bool, len(e.clauses))
	inClaim := make([]bool, len(e.words))
	for _, s := range r.claim.slots {
		last := -1
		for _, h := range e.hitsOf(s.key) {
			if c := e.words[h.first].clause; h.firm() || h.relation == opposite {
				if c != last {
					echoes[c], last = echoes[c]+e.vocabulary.keys[s.key].weight/r.claim.frame, c
				}
				reversed[c] = reversed[c] || h.relation == opposite && !e.known[h.first]
				for i := h.first; i < h.end; i++ {
					inClaim[i] = true
				}
			}
		}
	}
	var verdicts []verdict
	for c := range e.clauses {
		if v, ok := r.readClause(e, t, c, inClaim, echoes[c], reversed[c]); ok && !e.copied[c] {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

// longestVerdict is the longest clause, in words, that can be only a verdict.
const longestVerdict = 10

func (r *verdictReader) readClause(e *evidence, t topics, c int, inClaim []bool, echo float64, reversed bool) (verdict, bool) {
	clause := e.clauses[c]
	var bare strings.Builder
	strangers, shared, modal := 0, 0, false
	for i := clause.first; i < clause.end; i++ {
		w := &e.words[i]
		if set, end := t.namedAt(e.passage, i); set != 0 {
			i = end - 1
			continue
		}
		isVerdictWord := slices.ContainsFunc(r.words, func(v scheme.VerdictWord) bool { return v.Text == w.Text })
		modal = modal || isVerdictWord && w.Text != "是" && w.Text != "对" && w.Text != "要" && w.Text != "需要"
		if inClaim[i] && w.content() {
			shared++
		} else if w.weighty() && !e.given[i] && !isVerdictWord {
			strangers++
		}
		if clause.end-clause.first <= longestVerdict && (isVerdictWord || !r.asks.Modal || !e.given[i] && !slices.Contains([]string{"和", "与", "、", "都", "均", "中", "的"}, w.Text)) {
			bare.WriteString(w.Text)
		}
	}
	if yes, ok := r.asks.Says(bare.String(), r.words); ok {
		// 这是对的，但… concedes the clause before.
		return verdict{yes, outright, c, false}, c == 0 || !strings.HasPrefix(e.words[clause.first].Text, "这") || !e.has(clause.end, clause.end+1, "但", "但是", "不过")
	}
	if r.offersBoth(bare.String()) {
		return verdict{false, outright, c, true}, true
	}
	if yes, ok := r.opensWithVerdict(e, c); ok {
		return verdict{yes, outright, c, false}, true
	}
	denies := e.endsDenying(clause) != reversed
	if e.has(clause.first, clause.first+2, "要", "若要", "想要", "当", "只有", "除非") || e.has(clause.first, clause.end, "若", "如果", "假如") {
		// A case in which the impossible happens refutes it. Any other condition decides nothing.
		return verdict{false, echoed, c, false}, !r.asks.Modal && r.denies && echo >= 0.7 && e.has(clause.first, clause.end, "可以", "能", "能够") && e.words[clause.end-1].denial == affirmed
	}
	if r.asks.Modal {
		if shared > 0 && strangers <= shared/2 && (modal || clause.negators > 0 || echo >= 0.6) {
			return verdict{denies == r.denies, echoed, c, false}, true
		}
		return verdict{!denies, hinted, c, false}, modal
	}
	if echo >= 0.7 {
		return verdict{denies == r.denies, echoed, c, false}, strangers <= 1
	}
	return verdict{denies == r.denies, clipped, c, false}, strangers == 0 && r.hasPredicate(e, c)
}

// hasPredicate reports whether a clause has the last word of the claim, or the last that the claim denies.
func (r *verdictReader) hasPredicate(e *evidence, c int) bool {
	for _, s := range slices.Backward(r.claim.slots) {
		if s.denial != affirmed || !r.denies {
			return slices.ContainsFunc(e.hitsOf(s.key), func(h hit) bool { return h.firm() && e.words[h.first].clause == c })
		}
	}
	return false
}

// opensWithVerdict reads a verdict that runs into its reasons without punctuation: 错误栈底元素可以删除.
func (r *verdictReader) opensWithVerdict(e *evidence, c int) (yes, ok bool) {
	words := e.clauseWords(c)
	if c > 0 || len(words) < 2 || words[0].class&lexicon.Stop != 0 || words[1].Text == "的" || words[1].Text == "地" {
		return false, false
	}
	if !slices.Contains([]string{"正确", "错误", "不对", "错", "√", "×"}, words[0].Text) {
		return false, false
	}
	return r.asks.Says(words[0].Text, r.words)
}

// offersBoth reports whether a clause is two opposite verdicts: 正确或错误, 可能对也可能不对.
func (r *verdictReader) offersBoth(clause string) bool {
	if len(clause) > len("这个说法可能正确也可能是错误的") {
		return false
	}
	ending := strings.ToLower(strings.TrimRight(clause, scheme.VerdictEndings))
	if !slices.ContainsFunc(r.words, func(word scheme.VerdictWord) bool { return strings.HasSuffix(ending, word.Text) }) {
		return false
	}
	for at := range clause {
		if a, ok := r.asks.Says(clause[:at], r.words); ok {
			if b, ok := r.asks.Says(strings.TrimLeft(clause[at:], "/、"), r.words); ok && a != b {
				return true
			}
		}
	}
	return false
}

// judgeVerdict compares an answer's verdicts with a point's. rank is the point's place among the question's verdicts,
// of which there are count; it decides when the answer gives them in a bare row.
func judgeVerdict(e *evidence, p *point, s *scope, verdicts []verdict, rank, count int) finding {
	c := p.wordings[0][0]
	verdicts = slices.DeleteFunc(slices.Clone(verdicts), func(v verdict) bool {
		// When the question asks about one thing only, a verdict is on that, whatever was last discussed.
		fit := s.fit(c, v.clause)
		return fit == elsewhere && (!p.onlyVerdict || v.strength != outright) || fit == unsure && !p.onlyVerdict || v.strength == hinted && (c.topic == 0 || s.about[v.clause].topics == 0)
	})
	strongest := verdictStrength(0)
	for _, v := range verdicts {
		strongest = max(strongest, v.strength)
	}
	verdicts = slices.DeleteFunc(verdicts, func(v verdict) bool { return v.strength < strongest })
	placed := func(v verdict) bool { return c.topic != 0 && s.about[v.clause].topics != 0 }
	if count > 1 && len(verdicts) > 1 && strongest == outright && !slices.ContainsFunc(verdicts, placed) {
		verdicts = verdicts[min(rank, len(verdicts)):min(rank+1, len(verdicts))]
	} else if slices.ContainsFunc(verdicts, placed) {
		verdicts = slices.DeleteFunc(verdicts, func(v verdict) bool { return !placed(v) })
	}
	if len(verdicts) == 0 {
		return finding{}
	}
	last := verdicts[len(verdicts)-1]
	if strongest == hinted {
		last = verdicts[0]
	}
	f := finding{first: e.clauses[last.clause].first, end: e.clauses[last.clause].end}
	mixed := slices.ContainsFunc(verdicts, func(v verdict) bool { return v.both || v.yes != last.yes })
	switch {
	case e.vocabulary.grader.without.Vetoes:
		f.coverage = 1
	case mixed && strongest == outright:
		f.fault, f.first = Hedged, e.clauses[verdicts[0].clause].first
	case mixed && strongest == echoed:
		f.coverage = 0.5
	case last.yes == p.yes:
		f.coverage = 1
	case strongest < echoed:
	default:
		f.fault = WrongVerdict
	}
	return f
}

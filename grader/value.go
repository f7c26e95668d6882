package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

// judgeResult looks for the number or formula that a point gives as its result: its last value, and any joined to it
// as two roots are. Failing that, a formula that stands before the result earns the share for working.
func judgeResult(e *evidence, c *claim, s *scope) finding {
	var values []slot
	for _, slot := range c.slots {
		if k := &e.vocabulary.keys[slot.key]; k.isValue && !k.given {
			values = append(values, slot)
		}
	}
	if values == nil {
		return e.judge(c, s, -1)
	}
	first := len(values) - 1
	for first > 0 && values[first].word == values[first-1].word+2 && c.source.has(values[first].word-1, values[first].word, "或", "和", "、") {
		first--
	}
	if first == len(values)-1 && first > 0 && values[first].word == values[first-1].word+1 {
		return judgeCompound(e, c, s, values)
	}
	var result finding
	for _, slot := range values[first:] {
		f := judgeValue(e, c, s, slot.key)
		f.coverage = result.coverage + f.coverage/float64(len(values)-first)
		if result.coverage = f.coverage; result.fault == "" && (f.first < f.end || result.first == result.end) {
			result = f
		}
	}
	if first > 0 && result.coverage == 0 && result.fault != Hedged && values[first-1].word == values[first].word {
		if working := judgeValue(e, c, s, values[first-1].key); working.coverage > 0 && result.fault == "" {
			result.coverage, result.first, result.end = workingShare, working.first, working.end
		} else if working.coverage > 0 {
			result.coverage = workingShare
		}
	}
	return result
}

// judgeCompound judges a result in several units, such as a date. A wrong part makes it wrong, and a missing one incomplete.
// Its shape shows what the units are, so they may go unwritten: 1949-10-01.
func judgeCompound(e *evidence, c *claim, s *scope, values []slot) finding {
	first := len(values) - 1
	for first > 0 && values[first-1].word+1 == values[first].word {
		first--
	}
	parts := values[first:]
	if q := e.vocabulary.questionText; strings.HasSuffix(e.vocabulary.keys[parts[0].key].text, "年") && (strings.Contains(q, "哪一年") || strings.Contains(q, "哪年")) {
		parts = parts[:1]
	}
	result := finding{first: len(e.words)}
	for _, part := range parts {
		f := judgeValue(e, c, s, part.key)
		// A wrong part beside a right one is no second candidate.
		if f.fault == Hedged && f.end-f.first == 2 {
			f.fault = WrongValue
		}
		if f.fault != "" {
			f.expected = string(c.source.runes(parts[0].word, parts[len(parts)-1].word+1))
			return f
		}
		if f.coverage > 0 {
			result.coverage, result.first, result.end = result.coverage+1/float64(len(parts)), min(result.first, f.first), max(result.end, f.end)
		}
	}
	result.unsure = result.coverage < 0.99
	return result
}

// workingShare is what the right formula earns when its result is wrong or missing.
const workingShare = 0.3

func judgeValue(e *evidence, c *claim, s *scope, target int) finding {
	keys := e.vocabulary.keys
	v := &view{evidence: e, claim: c, scope: s}
	var right, wrong, rival, extraRoot *hit
	candidates := 0
	hits := e.hitsOf(target)
	for i := range hits {
		switch h := &hits[i]; {
		case h.denial == denied:
		case !s.admitsValue(c, e.words[h.first].clause):
		case h.firm():
			if right == nil || h.similarity >= right.similarity {
				right = h
			}
			if other := v.hedge(h); other != nil {
				rival = other
			}
		case e.given[h.first]:
		default:
			if wrong == nil || e.attemptRank(h, c) >= e.attemptRank(wrong, c) {
				wrong = h
			}
			if !e.known[h.first] && e.isRoot(h) {
				extraRoot = h
			}
			if !e.known[h.first] && e.standsAlone(h) {
				candidates++
			}
		}
	}
	if right != nil && extraRoot != nil && len(c.slots) == 1 && s.results == 1 {
		rival = extraRoot
	}
	vetoes := !e.vocabulary.grader.without.Vetoes
	f := finding{expected: keys[target].text}
	switch {
	case right != nil && vetoes && (rival != nil || candidates >= s.results && e.standsAlone(right)):
		if rival == nil {
			rival = wrong
		}
		f.fault, f.found, f.first, f.end = Hedged, e.textOf(rival), min(right.first, rival.first), max(right.end, rival.end)
	case right != nil && vetoes && wrong != nil && wrong.first > right.first && !e.known[wrong.first] && s.results == 1 && e.concludes(wrong):
		f.fault, f.found, f.first, f.end = WrongValue, e.textOf(wrong), wrong.first, wrong.end
	case right != nil:
		f = finding{coverage: right.similarity, first: right.first, end: right.end}
	case wrong != nil && (!e.known[wrong.first] || slices.Contains(e.runes(wrong.first, wrong.end), '=') && s.results == 1 || c.topic != 0):
		f.fault, f.found, f.first, f.end = WrongValue, e.textOf(wrong), wrong.first, wrong.end
		if wrong.relation == otherUnit {
			f.fault = WrongUnit
		}
	}
	return f
}

// attemptRank orders wrong values by how likely each is to be the attempt at a claim's result: one that no other point
// accounts for, in a clause with the claim's words.
func (e *evidence) attemptRank(h *hit, c *claim) (rank int) {
	if !e.known[h.first] {
		rank += 2
	}
	for _, s := range c.slots {
		hits := e.hitsOf(s.key)
		at, _ := slices.BinarySearchFunc(hits, e.clauses[e.words[h.first].clause].first, func(h hit, first int) int { return h.first - first })
		if at < len(hits) && hits[at].firm() && hits[at].first < h.first {
			return rank + 1
		}
	}
	return rank
}

// standsAlone reports whether a value is offered with no words or working around it.
func (e *evidence) standsAlone(h *hit) bool {
	isWord := func(i int) bool {
		return i >= 0 && i < len(e.words) && e.words[i].item == e.words[h.first].item && e.words[i].content() && e.words[i].Kind != nlp.Quantity
	}
	return !isWord(h.first-3) && !isWord(h.first-2) && !isWord(h.first-1) && !isWord(h.end) && !slices.Contains(e.runes(h.first, h.end), '=')
}

// concludes reports whether a value ends the answer as its conclusion.
func (e *evidence) concludes(h *hit) bool {
	c := e.words[h.first].clause
	return c == len(e.clauses)-1 && e.has(max(e.clauses[c].first-1, 0), h.first, "所以", "因此", "故", "答", "答案", "最终", "结果")
}

// isRenamed reports whether an equation gives a key's measure under a letter of the student's own: s=24m for x=24m.
// Where the reference has two measures of one kind, only their letters tell them apart.
func (v *vocabulary) isRenamed(k *key, equation string) bool {
	name, _, isEquation := strings.Cut(equation, "=")
	if !isEquation || !k.result.HasUnit() || !strings.Contains(k.text, "=") || v.question.has(0, len(v.question.words), strings.ToLower(name)) {
		return false
	}
	got := resultOf(equation)
	return got.HasUnit() && quantity.Compare(k.result, got) == quantity.Equal && !slices.ContainsFunc(v.values, func(id int) bool {
		other := &v.keys[id]
		return other.expected && (strings.HasPrefix(other.text, name+"=") || quantity.Compare(k.result, other.result) == quantity.Different)
	})
}

// asksInUnit reports whether the question supplies a key's unit: 多少米.
func (v *vocabulary) asksInUnit(k *key) bool {
	unit := k.text[strings.LastIndexFunc(k.text, func(r rune) bool { return nlp.IsDigit(r) || r == ' ' })+1:]
	return unit != "" && (strings.Contains(v.questionText, "多少"+unit) || strings.Contains(v.questionText, "几"+unit))
}

func resultOf(equation string) quantity.Value {
	value, _ := quantity.Parse(equation[strings.LastIndex(equation, "=")+1:])
	return value
}

// isRoot reports whether a hit is one of several numbered solutions: x₁=2.
func (e *evidence) isRoot(h *hit) bool {
	name, _, _ := strings.Cut(e.words[h.first].Text, "=")
	return name != "x" && strings.TrimRight(name, "12₁₂") == "x"
}

// implyWorking credits the steps that lead to a right result, if the answer shows working of its own: another route is as good.
// That working is not checked, so the score is flagged.
func (e *evidence) implyWorking(points []pointOutcome, s *scope) {
	values := 0
	for i, w := range e.words {
		if w.Kind == nlp.Quantity && (!e.given[i] || strings.Contains(w.Text, "=")) {
			values += 1 + max(strings.Count(w.Text, "=")-1, 0)
		}
	}
	reached := false
	for i := len(points) - 1; i >= 0 && values > s.results; i-- {
		switch o := &points[i]; {
		case o.point.Kind == scheme.Result:
			reached = o.reason == Matched
		case reached && o.point.isWorking(e.vocabulary) && o.reason != Matched && o.fault == "":
			o.finding, o.credit, o.reason = finding{coverage: 1, unsure: true}, 1, Implied
		}
	}
}

// isWorking reports whether a point is a step with a number or formula in it.
func (p *point) isWorking(v *vocabulary) bool {
	return p.Kind == scheme.Content && slices.ContainsFunc(p.wordings[0], func(c *claim) bool {
		return slices.ContainsFunc(c.slots, func(s slot) bool { return v.keys[s.key].isValue })
	})
}

package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// A paraphrase breaks up a reference's words and clauses, but keeps many of its characters. Their recall is therefore a
// second, looser measure of prose.

// trace is one thing that a way's text can leave in an answer: a Chinese character, or a whole number or foreign word.
type trace struct {
	// letter is nil for a whole key.
	letter *letter
	// keys are those that hold it. Any of them, in any form, accounts for it.
	keys   []int
	weight float64
	// given traces are in the question too.
	given bool
}

// commonplaceWeight is for a trace that the question has, and again for one that only a light word has.
const commonplaceWeight = 0.5

// findTraces lists the distinct traces of a way's content, and notes whether it denies anything.
func (v *vocabulary) findTraces(w *way) {
	places := map[string]int{}
	add := func(text string, l *letter, id int, given bool) {
		at, seen := places[text]
		if !seen {
			at, places[text], w.traces = len(w.traces), len(w.traces), append(w.traces, trace{letter: l, given: given})
		}
		weight := 1.0
		if given {
			weight *= commonplaceWeight
		}
		if v.grader.lexicon.Class(v.keys[id].text)&lexicon.Light != 0 {
			weight *= commonplaceWeight
		}
		if t := &w.traces[at]; !slices.Contains(t.keys, id) {
			t.keys, t.weight = append(t.keys, id), max(t.weight, weight)
		}
	}
	for _, p := range w.points {
		if p.Kind != scheme.Content {
			continue
		}
		for _, c := range p.wordings[0] {
			w.denies = w.denies || c.negative || c.mixed
			for _, s := range c.slots {
				k := &v.keys[s.key]
				if k.isValue || !nlp.IsHan(k.runes[0]) {
					add(k.text, nil, s.key, k.given)
					continue
				}
				for _, r := range k.runes {
					add(string(r), v.letter(lowerRune(r)), s.key, strings.ContainsRune(v.givenText, r))
				}
			}
		}
	}
}

// recall returns the share of a way's traces that an answer has, and whether any of them is not the question's.
func (e *evidence) recall(w *way, s *scope) (share float64, fresh bool) {
	marks := make([]bool, len(e.vocabulary.letters)+len(e.vocabulary.keys))
	written, meant := marks[:len(e.vocabulary.letters)], marks[len(e.vocabulary.letters):]
	denies := false
	for i := range e.words {
		if word := &e.words[i]; !e.copied[word.clause] {
			denies = denies || word.denial != affirmed || isNegatingPrefix(e.text.Runes[word.Start])
			for _, l := range e.letters[word.Start:word.End] {
				if l != nil {
					written[l.number] = true
				}
			}
		}
	}
	for i := range e.hits {
		if h := &e.hits[i]; h.firm() {
			meant[h.key] = true
		}
	}
	found, total := 0.0, 1e-9
	for i := range w.traces {
		t := &w.traces[i]
		if total += t.weight; t.letter != nil && written[t.letter.number] || slices.ContainsFunc(t.keys, func(id int) bool { return meant[id] }) {
			found, fresh = found+t.weight, fresh || !t.given
		}
	}
	// A denial is one more trace, however it is worded.
	if w.denies {
		if total++; denies {
			found, fresh = found+1, fresh || w.count(scheme.Verdict) == 0
		}
	}
	return found / total, fresh
}

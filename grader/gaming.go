package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// copiedClauses says which of an answer's clauses are the question's own, word for word. A statement from the question
// may be part of an answer, so only those that ask, or that stand in a long copied run, count.
func (v *vocabulary) copiedClauses(p *passage) (copied []bool, all bool) {
	copied = make([]bool, len(p.clauses))
	question := v.question.text.Runes
	count, length, asks := 0, 0, false
	for c, clause := range p.clauses {
		runes := p.runes(clause.first, clause.end)
		if slices.ContainsFunc(v.asking, func(asking []rune) bool { return slices.Equal(asking, runes) }) {
			copied[c], asks = true, true
		}
		if count == c && (copied[c] || strings.Contains(v.questionText, strings.TrimPrefix(strings.TrimPrefix(string(runes), "因为"), "由于"))) {
			count, length = count+1, length+len(runes)
		}
	}
	return copied, count == len(p.clauses) && (asks || 5*length >= 3*len(question) && len(v.options) == 0)
}

// quotationLength is the fewest characters around a word that show it to be quoted from the question.
const quotationLength = 4

// inQuotation reports whether a hit stands in a phrase of the question, as 专业 does in an answer that opens 按专业化程度.
func (e *evidence) inQuotation(h *hit) bool {
	start, end := e.words[h.first].Start, e.words[h.end-1].End
	for before := range quotationLength + 1 {
		if from, to := start-before, end+quotationLength-before; from >= 0 && to <= len(e.text.Runes) && strings.Contains(e.vocabulary.questionText, string(e.text.Runes[from:to])) {
			return true
		}
	}
	return false
}

// The fewest words that can be keyword stuffing, and the fewest to a claim for which a reference is a real explanation.
const (
	fewestStuffed    = 4
	explanationWords = 3
)

// isStuffed reports whether an answer to an explanation is only its keywords, with nothing said about them:
// each alone between separators, or run together in no order.
func (e *evidence) isStuffed(w *way, s *scope) bool {
	claims, slots := 0, 0
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			if p.Kind == scheme.Content {
				claims, slots = claims+1, slots+len(c.slots)
			}
		}
	}
	// Short claims are fairly answered by short phrases, unless those are only spaced apart. A label or a full stop shows structure.
	punctuated := slices.ContainsFunc(e.text.Runes, func(r rune) bool { return r == ',' || r == ';' })
	structured := slices.Contains(e.text.Runes, ':') && !e.has(0, 1, "答") || len(e.clauses) > 0 && e.clauses[len(e.clauses)-1].sentence > 1 && punctuated
	if w.Style == scheme.List || claims == 0 || structured || slots < (explanationWords-1)*claims || slots < explanationWords*claims && punctuated {
		return false
	}
	words, known, joined, inOrder := 0, 0, 0, 0
	for i := range e.words {
		current := &e.words[i]
		if current.Kind == nlp.Punctuation {
			continue
		}
		// A function word is a sign of a sentence, apart from one 和 before the last keyword.
		if !current.content() {
			if e.has(i, i+1, "不", "无", "答") || i == len(e.words)-2 && e.has(i, i+1, "和", "与", "及") {
				continue
			}
			return false
		}
		if words++; e.known[i] {
			known++
		}
		if previous := &e.words[max(i-1, 0)]; i > 0 && previous.item == current.item && previous.End == current.Start && previous.content() {
			if joined++; w.saysInOrder(previous.Text, current.Text) {
				inOrder++
			}
		}
	}
	scattered := 3*joined < words
	shuffled := e.items <= 2 && words >= 2*fewestStuffed-2 && 4*inOrder < joined
	return words >= fewestStuffed && 4*known >= 3*words && (scattered && !w.listsKeywords() || shuffled)
}

// saysInOrder reports whether some claim has one word shortly before another.
func (w *way) saysInOrder(first, second string) bool {
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			if _, after, found := strings.Cut(c.text, first); found {
				if at := strings.Index(after, second); at >= 0 && at <= len("四个汉字") {
					return true
				}
			}
		}
	}
	return false
}

// listsKeywords reports whether the reference itself is mostly an enumeration, so that bare words can answer it.
func (w *way) listsKeywords() bool {
	items, clauses := 0, 0
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			items, clauses = items+strings.Count(c.text, "、"), clauses+1
		}
	}
	return items >= clauses
}

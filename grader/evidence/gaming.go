package evidence

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// restatedShare is the part of a prompt that an answer must run through to be copying it, not quoting it.
const restatedShare = 0.6

// markCopied marks the clauses that are the question's own, word for word. A statement from the question may be part
// of an answer, so only those that ask count, unless the answer is nothing else.
func (a *Answer) markCopied() {
	q := a.question
	asks, quoted, length := false, true, 0
	for _, clause := range a.Clauses {
		span := clause.Span
		if a.Words[span.First].Is(lexicon.Cause) && span.End > span.First+1 {
			span.First++
		}
		runes := a.Runes(span)
		if slices.ContainsFunc(q.asking, func(asking []rune) bool { return slices.Equal(asking, runes) }) {
			asks = true
			a.markWords(clause.Span, copied)
		}
		quoted, length = quoted && strings.Contains(q.printed, string(runes)), length+len(runes)
	}
	// An answer that chooses between the prompt's options repeats them by right.
	restates := quoted && (asks || len(q.material) == 0 && q.options == nil && length > 0 && float64(length) >= restatedShare*float64(len(q.prompt.Text.Runes)))
	if a.allCopied = restates || q.material.isCopied(a.Text, q.references); a.allCopied {
		a.markWords(a.All(), copied)
	}
}

// A phrase that shows a word to be quoted from the prompt has quotationLength characters, and quotationMargin beside the word.
const (
	quotationLength = 6
	quotationMargin = 2
)

// inQuotation reports whether a hit stands in a phrase that the prompt has and no reference does.
func (a *Answer) inQuotation(h *hit) bool {
	around := max(quotationLength-(h.stop-h.start), quotationMargin)
	for before := range around + 1 {
		from, to := h.start-before, h.stop+around-before
		if from < 0 || to > len(a.Text.Runes) || slices.ContainsFunc(a.Text.Runes[from:to], func(r rune) bool { return !nlp.IsHan(r) }) {
			continue
		}
		phrase := string(a.Text.Runes[from:to])
		if strings.Contains(a.question.text, phrase) && !slices.ContainsFunc(a.question.references, func(r string) bool { return strings.Contains(r, phrase) }) {
			return true
		}
	}
	return false
}

// longestExcuse is the most words in which a student says that there is no answer.
const longestExcuse = 6

// markNoAnswer notes an answer such as 不知道, whose words are not unknown ones that might be a paraphrase.
func (a *Answer) markNoAnswer() {
	if a.givesUp = len(a.Words) <= longestExcuse && a.question.lexicon.Class(string(a.Runes(a.All())))&lexicon.NoAnswer != 0; a.givesUp {
		a.markWords(a.All(), known)
	}
}

// GivesUp reports whether the answer only says that the student has none.
func (a *Answer) GivesUp() bool { return a.givesUp }

// IsCopied reports whether the answer is nothing but the question or its material.
func (a *Answer) IsCopied() bool { return a.allCopied }

const (
	// fewestStuffed is the fewest words that can be keyword stuffing.
	fewestStuffed = 5
	// explanationWords is the fewest words to a claim for which a reference is a real explanation.
	explanationWords = 3
	// stuffedShare is the least share of the reference's own words in a row of keywords.
	stuffedShare = 0.75
)

// IsStuffed reports whether an answer to an explanation is only its keywords, with nothing said about them: few
// of them stand together as they do in the reference, or beside a word of the student's own.
func (a *Answer) IsStuffed(w *Way) bool {
	words, keywords, joined := 0, 0, 0
	for i := range a.Words {
		switch current := &a.Words[i]; {
		case current.Kind == nlp.Punctuation || current.Is(lexicon.And|lexicon.Concluding):
			continue
		case !current.Content():
			return false // a function word is a sign of a sentence
		}
		if words++; a.marks[i]&known != 0 {
			keywords++
		}
	}
	if words < fewestStuffed || float64(keywords) < stuffedShare*float64(words) || !w.explains() || len(a.Numbers) > 0 || slices.Contains(a.Text.Runes, ':') {
		return false
	}
	for i := 1; i < len(a.Words); i++ {
		if previous, current := &a.Words[i-1], &a.Words[i]; previous.End == current.Start && previous.Content() && current.Content() &&
			(w.saysTogether(previous, current) || !w.has(previous) || !w.has(current)) {
			joined++
		}
	}
	return 4*joined < words
}

// explains reports whether the way's claims are sentences, which bare words cannot answer.
func (w *Way) explains() bool {
	claims, slots, items := 0, 0, 0
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			if p.Kind == scheme.Content {
				claims, slots, items = claims+1, slots+len(c.slots), items+strings.Count(c.Text.String(), "、")
			}
		}
	}
	return w.Style != scheme.List && claims > 0 && slots >= explanationWords*claims && items < claims
}

// has reports whether some claim has the word as it is written.
func (w *Way) has(word *doc.Word) bool {
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			if strings.Contains(c.Text.String(), word.Text) {
				return true
			}
		}
	}
	return false
}

// saysTogether reports whether some claim has one word shortly before another.
func (w *Way) saysTogether(first, second *doc.Word) bool {
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			_, after, found := strings.Cut(c.Text.String(), first.Text)
			if between, _, then := strings.Cut(after, second.Text); found && then && utf8.RuneCountInString(between) <= longestJoint {
				return true
			}
		}
	}
	return false
}

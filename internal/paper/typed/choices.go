package typed

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/paper/reading"
)

// choiceIn returns the letters with which a key starts.
func (r *reader) choiceIn(key []span) span {
	if len(key) > 0 {
		for _, p := range []func() *regexp.Regexp{wholeChoice, leadingChoice} {
			if m := r.find(p, key[0]); m != nil {
				return m[1]
			}
		}
	}
	return span{}
}

// shortKey reads the key of a choice or a verdict. Its type is empty for any other question.
func (r *reader) shortKey(q *question) (grader.Type, string) {
	key, form := q.key.spans(), q.rules.form
	if len(key) > 0 && q.options == nil && len(q.key.pieces) == 1 && !r.has(subQuestion, q.stem...) {
		if m := r.find(leadingTick, key[0]); m != nil && (form == verdictForm || len(key) == 1 && r.has(isTick, r.trim(key[0], "。.")) && (form == unnamed || form == writtenForm && r.has(emptyBracket, q.stem...))) {
			return grader.TrueFalse, r.only(q, m[1])
		}
	}
	if q.options == nil && (!form.isChoice() || len(key) > 0 && !r.has(wholeChoice, key[0])) {
		return "", ""
	}
	return r.choiceKey(q, key)
}

func (r *reader) choiceKey(q *question, key []span) (grader.Type, string) {
	letters := r.chosen(q, key)
	if letters.empty() && len(key) == 0 && q.marked == "" {
		if q.marked = r.stressedOptions(q.options); q.marked != "" {
			q.doubt(keyByLook, q.marked)
		}
	}
	kind := grader.SingleChoice
	if q.rules.form == multipleForm || len(r.words(letters)) > 1 || len(q.marked) > 1 {
		kind = grader.MultipleChoice
	}
	switch {
	case len(key) > 0 && r.has(choiceRule, key[0]):
		return kind, r.only(q, key[0])
	case r.choosesInOnePart(q, key):
		return "", ""
	case letters.empty() && len(key) > 0:
		return r.typeOfOptions(q, kind), r.only(q, key[0])
	case letters.empty():
		return kind, q.marked
	case kind == grader.MultipleChoice && q.rules.form == singleForm:
		q.doubt(severalLetters, r.words(letters))
	}
	r.only(q, letters)
	return r.typeOfOptions(q, kind), r.words(letters)
}

// chosen returns the letters that open a key, or else those with which its working or explanation ends.
func (r *reader) chosen(q *question, key []span) span {
	if letters := r.choiceIn(key); !letters.empty() && (q.key.rank != working || r.has(wholeChoice, key[0])) {
		return letters
	}
	return r.lastMatch(chosenAtLast, slices.Concat(key, q.key.analysis))
}

// choosesInOnePart reports a question whose options serve only one of its parts or blanks.
func (r *reader) choosesInOnePart(q *question, key []span) bool {
	if q.rules.form.isChoice() || len(key) == 0 {
		return false
	}
	return len(q.key.pieces) > 1 || !r.has(wholeChoice, key[0]) && (r.has(subQuestion, q.stem...) || r.has(subQuestion, key[0]) || r.countBlanks(q) > 1)
}

// typeOfOptions takes a choice between 对 and 错 for what the heading says it is.
func (r *reader) typeOfOptions(q *question, kind grader.Type) grader.Type {
	if q.rules.form == verdictForm && len(q.options) == 2 {
		return grader.TrueFalse
	}
	return kind
}

// stressedOptions returns the letters of the options that colour, or else bold type, sets off from the others.
func (r *reader) stressedOptions(options []option) string {
	words := func(o option) []span { return o.text }
	letter := func(o option) []span { return []span{{o.label.start, o.label.start + 1}} }
	for _, stress := range []byte{reading.Coloured, reading.Bold} {
		for _, place := range []func(option) []span{words, letter} {
			var letters strings.Builder
			for _, o := range options {
				if spans := place(o); len(spans) > 0 && r.stress[spans[0].start] == stress && r.stress[spans[len(spans)-1].end-1] == stress {
					letters.WriteByte(o.letter)
				}
			}
			if letters.Len() > 0 && letters.Len() < len(options) {
				return letters.String()
			}
		}
	}
	return ""
}

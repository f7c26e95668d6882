package typed

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// choiceIn returns the letters with which a key starts.
func (r *reader) choiceIn(key []source.Span) source.Span {
	if len(key) > 0 {
		for _, p := range []func() *regexp.Regexp{wholeChoice, leadingChoice} {
			if m := r.Find(p, key[0]); m != nil {
				return m[1]
			}
		}
	}
	return source.Span{}
}

// shortKey reads the key of a choice or a verdict. Its type is empty for any other question.
func (r *reader) shortKey(q *question) (grader.Type, string) {
	key, form := q.key.spans(), q.rules.form
	if len(key) > 0 && q.options == nil && len(q.key.pieces) == 1 && !r.Has(layout.SubQuestion, q.stem...) {
		if m := r.Find(leadingTick, key[0]); m != nil && (form == layout.VerdictForm || len(key) == 1 && r.Has(isTick, r.Trim(key[0], "。.")) && (form == layout.Unnamed || form == layout.WrittenForm && r.Has(layout.EmptyBracket, q.stem...))) {
			return grader.TrueFalse, r.only(q, m[1])
		}
	}
	if q.options == nil && (!form.IsChoice() || len(key) > 0 && !r.Has(wholeChoice, key[0])) {
		return "", ""
	}
	return r.choiceKey(q, key)
}

func (r *reader) choiceKey(q *question, key []source.Span) (grader.Type, string) {
	letters := r.chosen(q, key)
	if letters.Empty() && len(key) == 0 && q.marked == "" {
		if q.marked = r.stressedOptions(q.options); q.marked != "" {
			q.doubt(keyByLook, q.marked)
		}
	}
	kind := grader.SingleChoice
	if q.rules.form == layout.MultipleForm || len(r.Words(letters)) > 1 || len(q.marked) > 1 {
		kind = grader.MultipleChoice
	}
	switch {
	case len(key) > 0 && r.Has(choiceRule, key[0]):
		return kind, r.only(q, key[0])
	case r.choosesInOnePart(q, key):
		return "", ""
	case letters.Empty() && len(key) > 0:
		return r.typeOfOptions(q, kind), r.only(q, key[0])
	case letters.Empty():
		return kind, q.marked
	case kind == grader.MultipleChoice && q.rules.form == layout.SingleForm:
		q.doubt(severalLetters, r.Words(letters))
	}
	r.only(q, letters)
	return r.typeOfOptions(q, kind), r.Words(letters)
}

// chosen returns the letters that open a key, or else those with which its working or explanation ends.
func (r *reader) chosen(q *question, key []source.Span) source.Span {
	if letters := r.choiceIn(key); !letters.Empty() && (q.key.rank != layout.Working || r.Has(wholeChoice, key[0])) {
		return letters
	}
	return r.lastMatch(chosenAtLast, slices.Concat(key, q.key.analysis))
}

// choosesInOnePart reports a question whose options serve only one of its parts or blanks.
func (r *reader) choosesInOnePart(q *question, key []source.Span) bool {
	if q.rules.form.IsChoice() || len(key) == 0 {
		return false
	}
	return len(q.key.pieces) > 1 || !r.Has(wholeChoice, key[0]) && (r.Has(layout.SubQuestion, q.stem...) || r.Has(layout.SubQuestion, key[0]) || r.countBlanks(q) > 1)
}

// typeOfOptions takes a choice between 对 and 错 for what the heading says it is.
func (r *reader) typeOfOptions(q *question, kind grader.Type) grader.Type {
	if q.rules.form == layout.VerdictForm && len(q.options) == 2 {
		return grader.TrueFalse
	}
	return kind
}

// stressedOptions returns the letters of the options that colour, or else bold type, sets off from the others.
func (r *reader) stressedOptions(options []layout.Option) string {
	words := func(o layout.Option) []source.Span { return o.Text }
	letter := func(o layout.Option) []source.Span {
		return []source.Span{{Start: o.Label.Start, End: o.Label.Start + 1}}
	}
	for _, stress := range []byte{reading.Coloured, reading.Bold} {
		for _, place := range []func(layout.Option) []source.Span{words, letter} {
			var letters strings.Builder
			for _, o := range options {
				if spans := place(o); len(spans) > 0 && r.Stress[spans[0].Start] == stress && r.Stress[spans[len(spans)-1].End-1] == stress {
					letters.WriteByte(o.Letter)
				}
			}
			if letters.Len() > 0 && letters.Len() < len(options) {
				return letters.String()
			}
		}
	}
	return ""
}

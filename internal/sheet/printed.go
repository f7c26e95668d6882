package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
)

// shortestStem is the fewest characters with which part of a stem identifies a question.
const shortestStem = 5

// printedQuestion is a question as the student saw it, which is all that an answer sheet knows of it.
type printedQuestion struct {
	number string
	kind   grader.Type
	// stem is the text without its number and options, as stemKey reduces it.
	stem string
	// options are a choice's, from A on.
	options []string
	// blanks has the number of blanks in each part.
	blanks []int
}

func isChoice(kind grader.Type) bool {
	return kind == grader.SingleChoice || kind == grader.MultipleChoice
}

func printedAs(q exam.Question) printedQuestion {
	tree := outlineOf(q)
	p := printedQuestion{number: printedNumber(q.ID), kind: cmp.Or(q.Type, grader.Type(tree.Type())), blanks: blanksOfParts(tree)}
	text := q.Text
	if isChoice(p.kind) || p.kind == grader.TrueFalse {
		text, p.options = objective.Choices(text)
	}
	p.stem = stemKey(text)
	if h := parseHeading(text); h.number != "" && h.position == (position{}) {
		p.stem = h.stem
	}
	return p
}

func outlineOf(q exam.Question) *outline.Outline {
	return outline.Read(outline.Question{Text: q.Text, Material: q.Material, References: q.References, Marks: cmp.Or(q.MaxScore, 1),
		Type: objective.Kind(q.Type), AnyOrder: q.AnyOrder})
}

// blanksOfParts is nil for a question that has no parts, even if it has blanks.
func blanksOfParts(tree *outline.Outline) (blanks []int) {
	for _, part := range tree.Root.Parts {
		if h := parseHeading(part.Numbered("")); h.number == "" && h.stem == "" && h.part == 0 {
			return nil
		}
		blanks = append(blanks, max(len(part.Parts), 1))
	}
	return blanks
}

// matchStem returns the one question with this stem, or with a stem that contains it or is contained in it, or -1.
// Among several, the one wins whose options follow the stem, or else the one with the trusted number.
func matchStem(stem string, paper []printedQuestion, trusted int) int {
	if stem == "" {
		return -1
	}
	within := func(part, whole string) bool {
		return strings.Contains(whole, part) && utf8.RuneCountInString(part) >= shortestStem
	}
	for _, matches := range []func(printedQuestion) bool{
		func(q printedQuestion) bool { return q.stem == stem },
		func(q printedQuestion) bool { return q.isWithOptions(stem) },
		func(q printedQuestion) bool { return within(stem, q.stem) || within(q.stem, stem) },
	} {
		var found []int
		for i, q := range paper {
			if matches(q) {
				found = append(found, i)
			}
		}
		switch {
		case len(found) == 1:
			return found[0]
		case slices.Contains(found, trusted):
			return trusted
		case len(found) > 1:
			return -1
		}
	}
	return -1
}

// isWithOptions reports whether a reduced text is the stem and then all the options, in any order, with or without their letters.
func (q printedQuestion) isWithOptions(text string) bool {
	rest, found := strings.CutPrefix(text, q.stem)
	if !found || q.options == nil {
		return false
	}
	size := 0
	for _, option := range q.options {
		if size += len(Key(option)); !strings.Contains(rest, Key(option)) {
			return false
		}
	}
	return len(rest) <= size+len(q.options)
}

// Package questionid finds a paper's question however a file names it: by id, number, section or stem.
package questionid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"zhubi/internal/exam"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// Index finds a question by its id, however another file spells it.
type Index struct {
	Exact, byKey map[string]int
	// sectioned holds the questions whose ids start with their section, as 二-1 does.
	sectioned map[int]bool
	// Printed has an entry for each question. It is worked out on first use.
	Printed func() []Printed
}

// NewIndex indexes questions by position.
func NewIndex(questions []exam.Question) Index {
	index := Index{Exact: map[string]int{}, byKey: map[string]int{}, sectioned: map[int]bool{}}
	index.Printed = sync.OnceValue(func() (printed []Printed) {
		for _, question := range questions {
			printed = append(printed, printedAs(question))
		}
		return printed
	})
	for i, question := range questions {
		before, _, dashed := strings.Cut(question.ID, "-")
		index.Exact[question.ID], index.sectioned[i] = i, dashed && nlp.HasHan(before)
		key := headings.QuestionKey(question.ID)
		if _, taken := index.byKey[key]; taken {
			index.byKey[key] = -1
		} else {
			index.byKey[key] = i
		}
	}
	return index
}

// Find returns the position of the question with exactly this id, or else of the only one with this number, or -1.
func (x Index) Find(id string) int {
	if i, found := x.Exact[id]; found {
		return i
	}
	if i, found := x.byKey[headings.QuestionKey(id)]; found {
		return i
	}
	return -1
}

// Numbered returns the question that a heading's section and number name, or -1.
func (x Index) Numbered(h headings.Heading) int {
	switch {
	case h.Number == "":
		return -1
	case h.Section != headings.Section{}:
		return x.findInSection(h.Section, h.Number)
	}
	return x.Find(h.Number)
}

// dayOfMonth is what a spreadsheet makes of the id 4-1, and of 16-1 with the numbers exchanged.
var dayOfMonth = regexp.MustCompile(`^(\d{1,2})月(\d{1,2})日$`)

// Heading takes a header apart, and reads one that was turned into a date as a question and its part.
func (x Index) Heading(header string) headings.Heading {
	if match := dayOfMonth.FindStringSubmatch(header); match != nil {
		const months = 12
		if day, _ := strconv.Atoi(match[2]); day > months {
			return headings.Parse(match[2] + "-" + match[1])
		}
		return headings.Parse(match[1] + "-" + match[2])
	}
	return headings.Parse(header)
}

// AsQuestion moves a heading's part into its number, where the paper has that as a question of its own.
func (x Index) AsQuestion(h headings.Heading) headings.Heading {
	number := h.Number + "-" + strconv.Itoa(h.Part)
	if i := x.Find(number); h.Part > 0 && i >= 0 && h.Section == (headings.Section{}) && (h.Dashed || !x.sectioned[i]) {
		h.Number, h.Position = number, headings.Position{Part: h.Blank}
	}
	return h
}

// Locate finds the question, or -1, and the place in it that an id such as 16, 16(2) or 填空题3 names.
func (x Index) Locate(id string) (question int, at headings.Position) {
	h := x.AsQuestion(x.Heading(id))
	if question = x.Find(id); question >= 0 && (h.Dashed || !x.sectioned[question] || h.Part == 0) {
		return question, at
	}
	if h.Stem == "" && h.Holds != headings.HoldsMark && h.Holds != headings.HoldsKey {
		return x.Numbered(h), h.Position
	}
	return -1, at
}

// findInSection returns the question that has a number within a section, or -1. The number is the one that the paper
// prints or, if the section has no such number, counts from the section's first question.
func (x Index) findInSection(s headings.Section, number string) int {
	if i := x.Find(strconv.Itoa(s.Ordinal) + "-" + number); i >= 0 && s.Ordinal > 0 {
		return i
	}
	var ofKind, numbered []int
	for i, q := range x.Printed() {
		if s.Holds(q.Kind) {
			if ofKind = append(ofKind, i); q.Number == number {
				numbered = append(numbered, i)
			}
		}
	}
	switch nth, _ := strconv.Atoi(number); {
	case len(numbered) == 1:
		return numbered[0]
	case numbered == nil && nth >= 1 && nth <= len(ofKind) && slices.Max(ofKind)-ofKind[0] < len(ofKind):
		return ofKind[nth-1]
	}
	return -1
}

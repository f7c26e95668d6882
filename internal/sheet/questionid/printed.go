package questionid

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// shortestStem is the fewest characters with which part of a stem identifies a question.
const shortestStem = 5

// Printed is a question as the student saw it, which is all that an answer sheet knows of it.
type Printed struct {
	Number string
	Kind   grader.Type
	// Stem is the text without its number and options, as stemKey reduces it.
	Stem string
	// Options are a choice's, from A on.
	Options []string
	// Blanks has the number of blanks in each part.
	Blanks []int
}

func printedAs(q exam.Question) Printed {
	tree := OutlineOf(q)
	p := Printed{Number: printedNumber(q.ID), Kind: cmp.Or(q.Type, grader.Type(tree.Type())), Blanks: blanksOfParts(tree)}
	text := q.Text
	if headings.IsChoice(p.Kind) || p.Kind == grader.TrueFalse {
		text, p.Options = objective.Choices(text)
	}
	p.Stem = headings.StemKey(text)
	if h := headings.Parse(text); h.Number != "" && h.Position == (headings.Position{}) {
		p.Stem = h.Stem
	}
	return p
}

func OutlineOf(q exam.Question) *outline.Outline {
	return outline.Read(outline.Question{Text: q.Text, Material: q.Material, References: q.References, Marks: cmp.Or(q.MaxScore, 1),
		Type: objective.Kind(q.Type), AnyOrder: q.AnyOrder})
}

// blanksOfParts is nil for a question that has no parts, even if it has blanks.
func blanksOfParts(tree *outline.Outline) (blanks []int) {
	for _, part := range tree.Root.Parts {
		if h := headings.Parse(part.Numbered("")); h.Number == "" && h.Stem == "" && h.Part == 0 {
			return nil
		}
		blanks = append(blanks, max(len(part.Parts), 1))
	}
	return blanks
}

// MatchStem returns the one question with this stem, or with a stem that contains it or is contained in it, or -1.
// Among several, the one wins whose options follow the stem, or else the one with the trusted number.
func MatchStem(stem string, paper []Printed, trusted int) int {
	if stem == "" {
		return -1
	}
	within := func(part, whole string) bool {
		return strings.Contains(whole, part) && utf8.RuneCountInString(part) >= shortestStem
	}
	for _, matches := range []func(Printed) bool{
		func(q Printed) bool { return q.Stem == stem },
		func(q Printed) bool { return q.IsWithOptions(stem) },
		func(q Printed) bool { return within(stem, q.Stem) || within(q.Stem, stem) },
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

// IsWithOptions reports whether a reduced text is the stem and then all the options, in any order, with or without their letters.
func (q Printed) IsWithOptions(text string) bool {
	rest, found := strings.CutPrefix(text, q.Stem)
	if !found || q.Options == nil {
		return false
	}
	size := 0
	for _, option := range q.Options {
		if size += len(celltext.Key(option)); !strings.Contains(rest, celltext.Key(option)) {
			return false
		}
	}
	return len(rest) <= size+len(q.Options)
}

// MostOptions is how many options the letters A to J can name.
const MostOptions = 10

var optionInHeader = regexp.MustCompile(`(?:^|[\s(\[_:.、题项-])([a-j])(?:[)\]]?$|[.、:][^()]*\)?$)`)

// OptionsOf finds the option that each column stands for, by its text, its letter, its number or else its place.
// It returns nil unless each has an option of its own.
func (q Printed) OptionsOf(headers []string) []int {
	for _, find := range []func(i int) int{
		func(i int) int { return q.optionAtEnd(headers[i]) },
		func(i int) int {
			if match := optionInHeader.FindStringSubmatch(strings.ToLower(celltext.Fold(headers[i]))); match != nil {
				return int(match[1][0] - 'a')
			}
			return -1
		},
		func(i int) int { return headings.Parse(headers[i]).Part - 1 },
		func(i int) int { return i - MostOptions*exam.OneIf(q.Options != nil && len(q.Options) != len(headers)) },
	} {
		var options []int
		for i := range headers {
			if option := find(i); option >= 0 && option < MostOptions && !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
		if len(options) == len(headers) {
			return options
		}
	}
	return nil
}

func (q Printed) optionAtEnd(header string) int {
	found, text := -1, celltext.Key(nlp.Normalise(header).String())
	for i, option := range q.Options {
		if key := celltext.Key(option); key != "" && strings.HasSuffix(text, key) && (found < 0 || len(key) > len(celltext.Key(q.Options[found]))) {
			found = i
		}
	}
	return found
}

// Letters writes options as an answer. Where an option's own text is made of letters, such as AB, they are kept apart.
func (q Printed) Letters(options []int) string {
	var letters []string
	for _, option := range slices.Sorted(slices.Values(options)) {
		letters = append(letters, string(rune('A'+option)))
	}
	if slices.ContainsFunc(q.Options, celltext.IsLetters) {
		return strings.Join(letters, "；")
	}
	return strings.Join(letters, "")
}

var lastNumber = regexp.MustCompile(`(\d+)\D*$`)

// printedNumber is the number that a question has within its section: 3 for the id 二-3.
func printedNumber(id string) string {
	if match := lastNumber.FindStringSubmatch(celltext.Fold(id)); match != nil {
		return headings.PlainNumber(match[1])
	}
	return ""
}

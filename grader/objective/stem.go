package objective

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/nlp"
)

// maxOptions is how many letters, from A, can name an option.
const maxOptions = 10

// A stem is what a question's text says about its answer.
type stem struct {
	text    string
	body    string   // the text before the options
	options []string // from A on
	// preceding and following have the text on either side of each blank, up to the next.
	preceding, following []string
	underlined           bool
}

var (
	blankMark    = pattern(`_{2,}(?: ?(?:\(\d\d?\)|[①-⑳]|\d\d?|▲) ?_{2,})?|\(\s?_*\s?\)|【\s?】`)
	optionStyles = [...]func() *regexp.Regexp{
		pattern(`([A-J]) ?[.:]`), pattern(`([A-J])、`), pattern(`\(?([A-J])\)`), pattern(`([A-J]) ?[.:、)]`),
		pattern(`(?:^|[\s)?:。])([A-J])`), pattern(`(?:^|\s)\(?([a-j])[.、)]`),
	}
)

func readStem(original string) stem {
	s := stem{text: nlp.Normalise(original).String()}
	body := s.text
	for _, style := range optionStyles {
		if options, start := readOptions(s.text, style()); len(options) > len(s.options) {
			s.options, body = options, s.text[:start]
		}
	}
	s.body = body
	previous := 0
	for _, m := range FindBlanks(body) {
		s.preceding = append(s.preceding, body[previous:m[0]])
		if s.following != nil {
			s.following[len(s.following)-1] = body[previous:m[0]]
		}
		s.following, previous = append(s.following, body[m[1]:]), m[1]
		s.underlined = s.underlined || strings.Contains(body[m[0]:m[1]], "_")
	}
	return s
}

// FindBlanks returns the byte ranges of the blanks in a normalised stem.
func FindBlanks(text string) [][]int {
	hasRules := strings.Contains(text, "___")
	return slices.DeleteFunc(blankMark().FindAllStringIndex(text, -1), func(m []int) bool {
		mark, before, after := text[m[0]:m[1]], lastRune(text[:m[0]]), firstRune(text[m[1]:])
		// Code has its own: main(), __init__; and f( ), where the blanks are rules.
		return (mark == "()" || mark == "( )" && hasRules) && isLatin(before) || mark == "__" && (isLatin(before) || isIdentifier(text[m[1]:]) && isLatin(after))
	})
}

// Choices parts a stem into its question and the options that it lists, from A on. All are normalised.
func Choices(stem string) (question string, options []string) {
	s := readStem(stem)
	return s.body, s.options
}

// isIdentifier reports whether the text goes on as the init__ of __init__ does.
func isIdentifier(text string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(text, isLatin), "__")
}

// readOptions finds the last of the longest runs of A, B, C… in which each letter has some text.
func readOptions(text string, style *regexp.Regexp) (options []string, start int) {
	var marks [][]int
	for _, m := range style.FindAllStringSubmatchIndex(text, -1) {
		before := lastRune(text[:m[2]])
		inProse := nlp.IsHan(before) && text[m[3]:m[1]] == "、" // 维生素A、维生素B、
		if !isLatin(before) && !inProse && (m[1] > m[3] || !isLatin(firstRune(text[m[1]:]))) {
			marks = append(marks, m)
		}
	}
	letter := func(m []int) int { return int(text[m[2]]|0x20) - 'a' }
	for i, first := range marks {
		if letter(first) != 0 {
			continue
		}
		var run []string
		last := first
		for _, m := range marks[i+1 : min(len(marks), i+4*maxOptions)] {
			if letter(m) == len(run)+1 {
				option := strings.Trim(text[last[1]:m[0]], " \n;,。")
				if option == "" {
					break
				}
				run, last = append(run, option), m
			}
		}
		final, _, _ := strings.Cut(strings.TrimLeft(text[last[1]:], " \n"), "\n")
		if len(run) > 0 && len(run)+1 >= len(options) {
			options, start = append(run, strings.Trim(final, " ;,。")), first[0]
		}
	}
	return options, start
}

// listsBlanks reports whether blanks stand side by side (____、____和____), so that their order may not matter.
func (s stem) listsBlanks() bool {
	for _, between := range s.following {
		if between = strings.TrimSpace(between); between != "" && strings.Contains("、,和与以及", between) {
			return true
		}
	}
	return false
}

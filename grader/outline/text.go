package outline

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// source is a normalised text, with the role that each of its characters has been given.
type source struct {
	nlp.Text
	roles []Role
	// paged is set for punctuated text whose long lines are mostly no wider than a page, as when it was copied from one.
	paged bool
	// scopes are those of the knowledge tags that no node has taken.
	scopes []scope
}

// text is some of a source's characters, in order, which can find themselves in the original.
type text struct {
	source *source
	runes  []rune
	// at has each rune's index in the source.
	at []int
}

// pageWidth is the most characters on a line of a page.
const pageWidth = 50

func isPaged(folded string) bool {
	wide, narrow := 0, 0
	for line := range strings.Lines(folded) {
		if length := utf8.RuneCountInString(line); length > pageWidth {
			wide++
		} else if length > wrappedLine {
			narrow++
		}
	}
	return narrow > wide && strings.ContainsAny(folded, "。;.")
}

func newText(original string) text {
	s := &source{Text: nlp.Normalise(original)}
	s.roles = make([]Role, len(s.Runes))
	s.paged = isPaged(s.String())
	at := make([]int, len(s.Runes))
	for i := range at {
		at[i] = i
	}
	return text{s, s.Runes, at}
}

func (t text) String() string { return string(t.runes) }

// original returns the stretch of the original that a text spans, without any knowledge tag.
func (t text) original() string {
	if len(t.runes) == 0 {
		return ""
	}
	_, _, original := t.source.Span(t.at[0], t.at[len(t.at)-1]+1)
	if len(t.source.scopes) > 0 {
		return knowledgeTags().ReplaceAllString(original, "")
	}
	return original
}

func originals(texts []text) []string {
	list := make([]string, len(texts))
	for i, t := range texts {
		list[i] = t.original()
	}
	return list
}

func (t text) slice(start, end int) text { return text{t.source, t.runes[start:end], t.at[start:end]} }

func (t text) from(start int) text { return t.slice(start, len(t.runes)) }

// rune returns the character at a place, or a line break beyond either end.
func (t text) rune(i int) rune {
	if i < 0 || i >= len(t.runes) {
		return '\n'
	}
	return t.runes[i]
}

// separators stand between the things that a text says.
const separators = " \n,;:。、┋"

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }

// trim drops the separators that open a text, and the white space and commas that end it.
func (t text) trim() text {
	start, end := 0, len(t.runes)
	for start < end && (isSeparator(t.runes[start]) || t.runes[start] == '.' && !nlp.IsDigit(t.rune(start+1))) {
		start++
	}
	for end > start && strings.ContainsRune(" \n,;、┋", t.runes[end-1]) {
		end--
	}
	return t.slice(start, end)
}

func (t text) empty() bool { return len(t.trim().runes) == 0 }

// find returns the matches of a pattern, as ranges of runes.
func (t text) find(pattern *regexp.Regexp) [][]int {
	return t.locate(func(s string) [][]int { return pattern.FindAllStringIndex(s, -1) })
}

// locate turns the ordered byte ranges that a search finds into ranges of runes.
func (t text) locate(search func(string) [][]int) [][]int {
	s := t.String()
	ranges, bytes, runes := search(s), 0, 0
	for _, r := range ranges {
		for i, offset := range r {
			runes, bytes = runes+utf8.RuneCountInString(s[bytes:offset]), offset
			r[i] = runes
		}
	}
	return ranges
}

// without leaves out ordered ranges of runes.
func (t text) without(ranges [][]int) text {
	kept, start := text{source: t.source}, 0
	for _, r := range append(ranges, []int{len(t.runes), len(t.runes)}) {
		kept.runes, kept.at = append(kept.runes, t.runes[start:r[0]]...), append(kept.at, t.at[start:r[0]]...)
		start = r[1]
	}
	return kept
}

func (t text) then(next text) text {
	return text{t.source, slices.Concat(t.runes, next.runes), slices.Concat(t.at, next.at)}
}

// bare is the text without its notes and marks.
func (t text) bare() text { return t.without(t.locate(scheme.FindRules)).trim() }

// spaces counts the spaces that the white space at a place stood for, before any line break in it.
func (t text) spaces(i int) int {
	at := t.at[i]
	if at == 0 || at+1 == len(t.source.Runes) {
		return 0
	}
	_, _, around := t.source.Span(at, at+1)
	_, _, next := t.source.Span(at+1, at+2)
	if _, _, both := t.source.Span(at, at+2); len(both) >= len(next) {
		around, _, _ = strings.Cut(both[:len(both)-len(next)], "\n")
	}
	return strings.Count(around, " ") + 2*strings.Count(around, "\u3000") + 2*strings.Count(around, "\t")
}

// pair is two characters in a row.
type pair [2]rune

// pairs returns the pairs of letters and digits in a text, by which texts are compared. A lone one pairs with nothing.
func pairs(runes []rune) map[pair]bool {
	set := map[pair]bool{}
	var previous rune
	for _, r := range runes {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			continue
		}
		if previous != 0 {
			set[pair{previous, r}] = true
		}
		previous = r
	}
	if len(set) == 0 && previous != 0 {
		set[pair{previous}] = true
	}
	return set
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

package llm

import (
	"slices"
	"strings"
	"unicode"

	"zhubi/internal/exam"
	"zhubi/nlp"
)

// The fewest characters that cannot be a part of an answer by chance: in a name, and in each kind of class or id.
const shortestName, shortestChinese, shortestLatin, shortestNumber = 2, 3, 4, 5

// unmistakable is the length from which words are hidden wherever they stand.
const unmistakable = 8

// idLabels show that what follows is an id, however short.
var idLabels = []string{"学号", "考号", "座号", "座位号", "证号"}

// Anonymous hides a student's own name, class and id in a text that they wrote, unless the paper has the same words.
// Every character keeps its place.
func Anonymous(text string, student exam.Student, paper string) string {
	written, given, hidden := nlp.Normalise(text), nlp.Normalise(paper), []rune(text)
	for _, words := range identifiers(student) {
		if places(given.Runes, words) != nil {
			continue
		}
		for _, place := range places(written.Runes, words) {
			start, end, _ := written.Span(place[0], place[1])
			copy(hidden[start:], slices.Repeat([]rune{'某'}, end-start))
		}
	}
	return string(hidden)
}

// identifiers returns the words that can only be there to name a student.
func identifiers(student exam.Student) (all [][]rune) {
	add := func(text string, fewest int) {
		if words := slices.DeleteFunc(nlp.Normalise(text).Runes, isFiller); len(words) >= fewest {
			all = append(all, words)
		}
	}
	add(student.Name, shortestName)
	add(student.Class, shortest(student.Class, strings.HasSuffix(student.Class, "班")))
	add(student.ID, shortest(student.ID, strings.ContainsFunc(student.ID, nlp.IsHan)))
	if student.ID != "" {
		for _, label := range idLabels {
			add(label+student.ID, 0)
		}
	}
	return all
}

func shortest(code string, isName bool) int {
	switch {
	case isName:
		return shortestName
	case strings.ContainsFunc(code, nlp.IsHan):
		return shortestChinese
	case strings.ContainsFunc(code, unicode.IsLetter):
		return shortestLatin
	}
	return shortestNumber
}

// isFiller reports whether a character may stand inside a name, as in 高一(3)班 or 学号:7.
func isFiller(r rune) bool { return strings.ContainsRune(" ():·", r) }

// places returns where a normalised text has some words, and not as a piece of a longer number or Latin word.
func places(text, words []rune) (found [][2]int) {
	for start := range text {
		end, matched := start, 0
		for ; end < len(text) && matched < len(words); end++ {
			if nlp.Lower(text[end]) == nlp.Lower(words[matched]) {
				matched++
			} else if matched == 0 || !isFiller(text[end]) {
				break
			}
		}
		// A long id is one even where it touches another number, such as the class's.
		if matched == len(words) && (len(words) >= unmistakable || !runsOn(text, start) && !runsOn(text, end)) {
			found = append(found, [2]int{start, end})
		}
	}
	return found
}

func runsOn(text []rune, at int) bool {
	both := func(kind *unicode.RangeTable) bool { return unicode.Is(kind, text[at-1]) && unicode.Is(kind, text[at]) }
	return at > 0 && at < len(text) && (both(unicode.Digit) || both(unicode.Latin))
}

package draft

import (
	"slices"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/cilin"
)

// The built-in thesaurus keeps the terms of school subjects in these classes, from mathematics to engineering.
const firstSubject, lastSubject = "De", "Do"

// An ending forms terms if so many of the thesaurus's have it: one character, such as 率, or two, such as 效应.
var leastEndings = map[int]int{1: 8, 2: 3}

// vocabulary is what the built-in thesaurus tells of terms in general.
type vocabulary struct {
	thesaurus *cilin.Thesaurus
	terms     map[string]bool
	endings   map[string]int
}

func readVocabulary() (vocabulary, error) {
	thesaurus, err := cilin.Core()
	v := vocabulary{thesaurus, map[string]bool{}, map[string]int{}}
	for _, term := range thesaurus.WordsIn(firstSubject, lastSubject) {
		v.terms[term] = true
		for _, ending := range endingsOf(term) {
			v.endings[ending]++
		}
	}
	return v, err
}

// endingsOf leaves a stem of two characters or more.
func endingsOf(text string) (endings []string) {
	runes := []rune(text)
	for n := 1; n <= 2 && n+2 <= len(runes) && nlp.IsHan(runes[len(runes)-n]); n++ {
		endings = append(endings, string(runes[len(runes)-n:]))
	}
	return endings
}

// isEveryday reports whether the thesaurus has a word, but under no subject.
func (v vocabulary) isEveryday(text string) bool { return v.thesaurus.Has(text) && !v.terms[text] }

// hasTermEnding reports whether some words end as many terms do. Within a compound, half of a plain word is no ending:
// 气候类型 does not end as 密集型 does.
func (v vocabulary) hasTermEnding(words []word) bool {
	last := words[len(words)-1].Text
	endings := endingsOf(last)
	if len(words) > 1 {
		endings = append(endings, last)
	}
	return slices.ContainsFunc(endings, func(ending string) bool {
		least, short := leastEndings[utf8.RuneCountInString(ending)]
		return short && v.endings[ending] >= least
	})
}

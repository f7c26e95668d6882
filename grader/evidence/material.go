package evidence

import (
	"unicode"
	"unicode/utf8"

	"zhubi/nlp"
)

// runLength is how many characters in a row show that words were taken from the material.
const runLength = 4

type characterRun [runLength]rune

// material holds the runs of characters in a question's material, by which a copy of it is known.
type material map[characterRun]bool

func runsOf(text []rune) material {
	s := material{}
	var last characterRun
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if last = (characterRun{last[1], last[2], last[3], r}); last[0] != 0 {
				s[last] = true
			}
		}
	}
	return s
}

const (
	// copiedShare is how much of one text must be in another for it to be a copy.
	copiedShare = 0.85
	// A copy of some of the material selects nothing once it has longCopy characters, and thrice the reference's.
	longCopy = 100
)

// isCopied reports whether an answer hands in the material, or a long stretch of it, instead of choosing from it.
func (s material) isCopied(answer nlp.Text, references []string) bool {
	if len(s) == 0 {
		return false
	}
	runs := runsOf(answer.Runes)
	copied, longest := float64(s.count(runs)), 0
	for _, reference := range references {
		longest = max(longest, utf8.RuneCountInString(reference))
	}
	whole := copied >= copiedShare*float64(len(s))
	if copied < copiedShare*float64(len(runs)) || !whole && len(answer.Runes) < max(longCopy, 3*longest) {
		return false
	}
	// Where the task is to correct or complete a passage, the reference is nearly a copy too.
	for _, reference := range references {
		if whole && float64(s.count(runsOf([]rune(reference)))) >= float64(len(s))/2 {
			return false
		}
	}
	return true
}

func (s material) count(runs material) (shared int) {
	for r := range runs {
		if s[r] {
			shared++
		}
	}
	return shared
}

package objective

import (
	"slices"
	"strconv"
	"strings"

	"zhubi/nlp/quantity"
)

var (
	optionMarks = pattern(`(?:^|[^A-Za-z])([A-J](?:[、和或][A-J])*)\s?项?\s?[各均]?[给得计]?\s?(\(?)(\d+(?:\.\d+)?)\s?分`)
	// gradedWords are all that a key of options with their own marks says besides.
	gradedWords = pattern(`^[\sA-Jl\d.,;。、()共各其余他答选项给得计分不和或及回的均本题以上者一二两三四五]+$`)
	askedCount  = pattern(`([两二三四])\s?项(?:是|[\s(:。]|$)`)
	asksOne     = pattern(`一项|最[佳优好恰合符]`)
	tooMany     = pattern(`[答选]([二两三四五])项`)
)

// gradedKey is a choice whose options each have their own marks: 答B给3分，答E给2分.
type gradedKey struct {
	stem
	marks map[byte]float64
	// best are the options that earn full marks. An answer with more options than that earns nothing.
	best string
	full float64
}

// compileGraded returns nil for a key of another kind.
func compileGraded(key string, s stem) *gradedKey {
	matches := optionMarks().FindAllStringSubmatch(key, -1)
	// A(2分) may as well be the key of one blank, unless the stem asks for so many options.
	if len(matches) < 2 || !gradedWords().MatchString(key) || matches[0][2] != "" && !askedCount().MatchString(s.body) {
		return nil
	}
	k := &gradedKey{stem: s, marks: map[byte]float64{}}
	var letters []byte
	for _, match := range matches {
		marks, _ := strconv.ParseFloat(match[3], 64) // the pattern admits only numbers
		for _, letter := range []byte(match[1]) {
			if isLatin(rune(letter)) && marks > 0 && k.marks[letter] == 0 {
				k.marks[letter], letters = marks, append(letters, letter)
			}
		}
	}
	if letters == nil {
		return nil
	}
	slices.SortStableFunc(letters, func(a, b byte) int { return int(100 * (k.marks[b] - k.marks[a])) })
	letters = letters[:min(len(letters), mostOptions(key, s))]
	for _, letter := range letters {
		k.full += k.marks[letter]
	}
	k.best = choice{letters: letters}.set()
	return k
}

// mostOptions returns how many options an answer may have, as the stem or the key says.
func mostOptions(key string, s stem) int {
	if match := askedCount().FindStringSubmatch(s.body); match != nil {
		count, _ := quantity.Integer(match[1])
		return count
	}
	if match := tooMany().FindStringSubmatch(strings.ReplaceAll(key, "\n", "")); match != nil {
		count, _ := quantity.Integer(match[1])
		return count - 1
	}
	if asksOne().MatchString(s.body) {
		return 1
	}
	return maxOptions
}

// GradedMarks returns the full marks of a key whose options each have their own, or 0 for any other key.
func GradedMarks(stem, key string) float64 {
	if k := compileGraded(newPiece(key).withoutLead().text, readStem(stem)); k != nil {
		return k.full
	}
	return 0
}

func (k *gradedKey) mark(answer piece) Outcome {
	answer = answer.trim()
	c, ok := readChoice(answer, k.options)
	earned := 0.0
	if chosen := c.set(); ok && !c.hedged && len(chosen) <= len(k.best) {
		for _, letter := range []byte(chosen) {
			earned += k.marks[letter]
		}
	}
	outcome := whole(k.best, answer, earned/k.full)
	outcome.Unreadable, outcome.Doubtful = !ok && !answer.empty(), ok && c.doubtful
	return outcome
}

package objective

import (
	"slices"
	"strconv"
	"strings"

	"zhubi/nlp/quantity"
)

var (
	optionMarks = pattern(`(?:^|[^A-Za-z])([A-J])\s?项?\s?[给得计]?\s?(\d+(?:\.\d+)?)\s?分`)
	// gradedWords are all that a key of options with their own marks says besides.
	gradedWords = pattern(`^[\sA-Jl\d.,;。、()共答选项给得计分不和或及回的均本题以上者一二两三四五]+$`)
	askedCount  = pattern(`([两二三四])\s?项是`)
	tooMany     = pattern(`[答选]([二两三四五])项`)
)

// gradedKey is a choice whose options each have their own marks: 答B给3分，答E给2分.
type gradedKey struct {
	options []string
	marks   map[byte]float64
	// best are the options that earn full marks. An answer with more options than that earns nothing.
	best string
	full float64
}

// compileGraded returns nil for a key of another kind.
func compileGraded(key string, s stem) *gradedKey {
	matches := optionMarks().FindAllStringSubmatch(key, -1)
	if len(matches) < 2 || !gradedWords().MatchString(key) {
		return nil
	}
	k := &gradedKey{options: s.options, marks: map[byte]float64{}}
	var letters []byte
	for _, match := range matches {
		if marks, _ := strconv.ParseFloat(match[2], 64); marks > 0 && k.marks[match[1][0]] == 0 {
			k.marks[match[1][0]], letters = marks, append(letters, match[1][0])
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
	if match := askedCount().FindStringSubmatch(s.text); match != nil {
		count, _ := quantity.Integer(match[1])
		return count
	}
	if match := tooMany().FindStringSubmatch(strings.ReplaceAll(key, "\n", "")); match != nil {
		count, _ := quantity.Integer(match[1])
		return count - 1
	}
	if strings.Contains(s.text, "一项是") {
		return 1
	}
	return maxOptions
}

// GradedMarks returns the full marks of a key whose options each have their own, or 0 for any other key.
func GradedMarks(stem, key string) float64 {
	if k := compileGraded(newPiece(key).text, readStem(stem)); k != nil {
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

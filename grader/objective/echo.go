package objective

import (
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

// A stretch echoes the stem when the stem has this share of its pairs of characters.
const echoShare = 0.7

// longestEcho is the most bytes of the stem that an answer is taken to repeat on either side of a blank.
const longestEcho = 180

// withoutEcho returns what is left of an answer, in each way that words repeated from the stem can be taken off its
// ends: 蒸发 from 这种变化叫蒸发, for the stem 这种变化叫____.
func (b *blank) withoutEcho(text string) (cores []string) {
	if b.exact || !nlp.HasHan(text) {
		return nil
	}
	starts := []string{text}
	for at := range text[:min(len(text), longestEcho)] {
		if at > 0 && b.leadsUp(bare(text[:at])) {
			starts = append(starts, strings.TrimLeft(text[at:], " :,"))
		}
	}
	for _, start := range starts {
		cores = append(cores, start)
		for at := range start {
			if at > 0 && len(start)-at <= longestEcho && b.trails(bare(start[at:])) {
				cores = append(cores, strings.TrimRight(start[:at], " ,"))
				break
			}
		}
	}
	return cores[1:]
}

// leadsUp reports whether words repeat the stem and stop where the blank starts. They may not hedge or deny.
func (b *blank) leadsUp(words string) bool {
	runes := []rune(words)
	if len(runes) < 2 {
		return words == "是" || words == "为" || words == "第" && strings.HasSuffix(bare(b.preceding), words)
	}
	if !strings.ContainsRune("是为:叫", runes[len(runes)-1]) && !strings.HasSuffix(bare(b.preceding), string(runes[len(runes)-2:])) {
		return false
	}
	shared := 0
	for i, r := range runes[:len(runes)-1] {
		switch {
		case strings.Contains(b.stem, string(runes[i:i+2])):
			shared++
		case strings.ContainsRune("或不非没", r):
			return false
		case i == len(runes)-2 && shared > 0: // the student's own word for "is"
			shared++
		}
	}
	return float64(shared) >= echoShare*float64(len(runes)-1)
}

// trails reports whether words go on as the stem does after the blank, or name what its clause asks for.
func (b *blank) trails(words string) bool {
	subject := strings.TrimRight(bare(b.preceding), "是为:")
	return nlp.HasHan(words) && (strings.HasPrefix(bare(b.following), words) ||
		utf8.RuneCountInString(words) > 1 && len(subject) < len(bare(b.preceding)) && strings.HasSuffix(subject, words))
}

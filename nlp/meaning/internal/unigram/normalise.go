package unigram

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	// boundary stands for a space, and begins each word.
	boundary = '▁'
	// longestCluster is the most bytes that Hugging Face's library looks up as one grapheme.
	longestCluster = 5
)

// character is a rune of normalised text, with the runes of the original that it came from.
type character struct {
	r          rune
	start, end int
}

// normalise trims the text, maps its characters as the model was trained to see them, and marks its words.
func (t *Tokenizer) normalise(text string) []character {
	rest := strings.TrimLeftFunc(text, unicode.IsSpace)
	at := utf8.RuneCountInString(text[:len(text)-len(rest)])
	rest = strings.TrimRightFunc(rest, unicode.IsSpace)
	characters := make([]character, 0, len(rest)/2)
	afterSpace := false
	put := func(mapped string, runes int) {
		for _, r := range mapped {
			if r == ' ' && afterSpace {
				continue
			}
			if afterSpace = r == ' '; afterSpace {
				characters = append(characters, character{boundary, at + runes, at + runes})
				continue
			}
			if len(characters) == 0 && r != boundary {
				characters = append(characters, character{boundary, at, at})
			}
			characters = append(characters, character{r, at, at + runes})
		}
		at += runes
	}
	for state := -1; rest != ""; {
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if mapped, found := t.lookUp(cluster); found && len(cluster) <= longestCluster {
			put(mapped, utf8.RuneCountInString(cluster))
			continue
		}
		for _, r := range cluster {
			mapped, _ := t.lookUp(string(r))
			put(mapped, 1)
		}
	}
	return characters
}

// lookUp returns what the character map puts in place of text, which may be nothing, or else the text.
func (t *Tokenizer) lookUp(text string) (string, bool) {
	if !utf8.ValidString(text) {
		return text, false
	}
	matches := t.charsmap.Trie.CommonPrefixSearch([]byte(text))
	if len(matches) == 0 {
		return text, false
	}
	mapped, _, _ := strings.Cut(t.charsmap.Normalized[matches[0]:], "\x00")
	return mapped, true
}

package nlp

import (
	"unicode"
	"unicode/utf8"
)

// Terms is a set of words to find in text, such as an ontology's labels. It is read-only, and nil is empty.
type Terms struct {
	// prefixes holds every prefix of every term, by hash, and whether it is a whole term.
	prefixes map[uint64]bool
	// starts has a bit for each first character, which spares most positions the map.
	starts [1 << 10]uint64
}

// NewTerms folds and indexes words. One-character words are left out: they would split the words that contain them.
func NewTerms(words []string) *Terms {
	terms := &Terms{prefixes: make(map[uint64]bool, 2*len(words))}
	for _, word := range words {
		if word = Fold(word); utf8.RuneCountInString(word) < 2 {
			continue
		}
		hash := uint64(0)
		for at, r := range word {
			if at == 0 {
				terms.starts[uint16(r)>>6] |= 1 << (r & 63)
			}
			hash = extend(hash, r)
			terms.prefixes[hash] = terms.prefixes[hash] || at+utf8.RuneLen(r) == len(word)
		}
	}
	return terms
}

func extend(hash uint64, r rune) uint64 {
	hash = (hash ^ uint64(r)) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

// longest returns the end of the longest term that starts at runes[at] and does not cut a Latin word; at if none does.
func (t *Terms) longest(runes []rune, at int) int {
	end := at
	if first := lower(runes[at]); t == nil || t.starts[uint16(first)>>6]&(1<<(first&63)) == 0 {
		return end
	}
	hash := uint64(0)
	for i := at; i < len(runes); i++ {
		hash = extend(hash, lower(runes[i]))
		whole, known := t.prefixes[hash]
		if !known {
			break
		}
		if whole && (i+1 == len(runes) || !isAlphanumeric(runes[i]) || !isAlphanumeric(runes[i+1])) {
			end = i + 1
		}
	}
	return end
}

func lower(r rune) rune {
	if IsHan(r) {
		return r
	}
	return unicode.ToLower(r)
}

func isAlphanumeric(r rune) bool { return !IsHan(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) }

package nlp

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Terms is a set of words to find in text, such as an ontology's labels. It is read-only, and nil is empty.
type Terms struct {
	// prefixes is an open hash table of every prefix of every term, which fills several times faster than a map.
	// A slot has the prefix's hash above the bits used and wholeTerm.
	prefixes []uint64
	// starts has a bit for each first character, which spares most positions the table.
	starts [1 << 10]uint64
}

const used, wholeTerm = 1, 2

// NewTerms folds and indexes words. One-character words are left out: they would split the words that contain them.
func NewTerms(words []string) *Terms {
	characters := 0
	for _, word := range words {
		characters += utf8.RuneCountInString(word)
	}
	terms := &Terms{prefixes: make([]uint64, 1<<bits.Len(uint(characters+characters/3)))}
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
			*terms.slot(hash) |= hash&^wholeTerm | used
		}
		*terms.slot(hash) |= wholeTerm
	}
	return terms
}

// slot returns the slot that holds a hash, or else the empty one where it belongs.
func (t *Terms) slot(hash uint64) *uint64 {
	for at := hash >> 2; ; at++ {
		if slot := &t.prefixes[at&uint64(len(t.prefixes)-1)]; *slot == 0 || *slot>>2 == hash>>2 {
			return slot
		}
	}
}

func extend(hash uint64, r rune) uint64 {
	hash = (hash ^ uint64(r)) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

// longest returns the end of the longest term that starts at runes[at] and does not cut a Latin word; at if none does.
func (t *Terms) longest(runes []rune, at int) int {
	end := at
	if first := Lower(runes[at]); t == nil || t.starts[uint16(first)>>6]&(1<<(first&63)) == 0 {
		return end
	}
	hash := uint64(0)
	for i := at; i < len(runes); i++ {
		hash = extend(hash, Lower(runes[i]))
		slot := *t.slot(hash)
		if slot == 0 {
			break
		}
		if slot&wholeTerm != 0 && (i+1 == len(runes) || !isAlphanumeric(runes[i]) || !isAlphanumeric(runes[i+1])) {
			end = i + 1
		}
	}
	return end
}

// Lower folds the case of a letter.
func Lower(r rune) rune {
	if IsHan(r) {
		return r
	}
	return unicode.ToLower(r)
}

func isAlphanumeric(r rune) bool { return !IsHan(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) }

package model

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is what the features know of one word.
type Word struct {
	id             uint64 // the word, or only its class if it is rare
	first, last    uint64 // characters
	prefix, suffix uint64 // two characters
	shape          uint64
	class          uint64
	// The classes of the word's two ends, which stand in for a compound that no dictionary has.
	startClass, endClass uint64
	Pause                bool // ends a clause

	// Tags holds the best tag and the runner-up, and Doubt how close they are: 0 is a tie.
	Tags  [2]uint8
	Doubt int32
}

// Describe looks up a folded word.
func (l Lexicon) Describe(text string) Word {
	hash := hashText(text)
	entry := l.entry(hash)
	first, firstSize := utf8.DecodeRuneInString(text)
	last, lastSize := utf8.DecodeLastRuneInString(text)
	_, secondSize := utf8.DecodeRuneInString(text[firstSize:])
	_, penultSize := utf8.DecodeLastRuneInString(text[:len(text)-lastSize])
	length := utf8.RuneCountInString(text)
	w := Word{
		id:    hash,
		first: uint64(first), last: uint64(last),
		prefix: hashText(text[:firstSize+secondSize]), suffix: hashText(text[len(text)-lastSize-penultSize:]),
		shape: kind(first)<<8 | kind(last)<<4 | uint64(min(length, 5)),
		class: uint64(entry &^ Known),
		Pause: length == 1 && strings.ContainsRune(",;:.。!?", first),
	}
	switch {
	case length == 2:
		w.startClass, w.endClass = l.class(hashText(text[:firstSize])), l.class(hashText(text[firstSize:]))
	case length > 2:
		w.startClass, w.endClass = l.class(w.prefix)+Known, l.class(w.suffix)+Known
	}
	if entry&Known == 0 {
		w.id = w.rareID()
	}
	return w
}

func (l Lexicon) class(hash uint64) uint64 { return uint64(l.entry(hash) &^ Known) }

func (w *Word) rareID() uint64 { return w.class<<8 | w.shape>>4 }

// Forget makes the word look as if the treebanks lacked it and, if wholly, as if the dictionary did too.
func (w *Word) Forget(wholly bool) {
	if wholly {
		w.class = 0
	}
	w.id, w.prefix, w.suffix = w.rareID(), 0, 0
}

func kind(r rune) uint64 {
	switch {
	case unicode.IsDigit(r):
		return 1
	case strings.ContainsRune("一二三四五六七八九十百千万亿两零", r):
		return 2
	case r >= 0x3400 && unicode.IsLetter(r):
		return 3
	case unicode.IsLetter(r):
		return 4
	}
	return 5
}

// outside stands for the places before and after a sentence.
var outside = Word{id: 1, Tags: [2]uint8{MaxClasses, MaxClasses}}

func wordAt(words []Word, i int) *Word {
	if i < 0 || i >= len(words) {
		return &outside
	}
	return &words[i]
}

func (w *Word) tag() uint64 { return uint64(w.Tags[0]) }

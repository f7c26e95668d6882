// Package lexicon reads the embedded word lists: function words, cue words, negations, antonyms and the sounds of characters.
package lexicon

import (
	"slices"
	"strings"
	"sync"

	"zhubi/dictionaries"
)

// Lexicon is read-only and safe for concurrent use.
type Lexicon struct {
	classes  map[string]Class
	antonyms map[string][]string
	cues     map[Class][]string
	// sounds holds up to two syllables for each character, numbered from 1.
	sounds [1 << 16][2]uint16
}

// Default returns the embedded lexicon.
func Default() *Lexicon { return load() }

var load = sync.OnceValue(func() *Lexicon {
	l := &Lexicon{classes: map[string]Class{}, antonyms: map[string][]string{}, cues: map[Class][]string{}}
	sections := map[string]Class{"[light]": Light, "[preventing]": Preventer, "[lookalikes]": Lookalike}
	for class, list := range map[Class]string{Stop: dictionaries.Stopwords, Negator: dictionaries.Negations} {
		for _, line := range entries(list) {
			if next, ok := sections[line]; ok {
				class = next
			} else {
				l.classes[line] |= class
			}
		}
	}
	for _, line := range entries(dictionaries.Cues) {
		words := strings.Fields(line)
		l.cues[cueNames[words[0]]] = words[1:]
		for _, word := range words[1:] {
			l.classes[word] |= cueNames[words[0]]
		}
	}
	for _, line := range entries(dictionaries.Antonyms) {
		left, right, _ := strings.Cut(line, "|")
		for _, a := range strings.Fields(left) {
			for _, b := range strings.Fields(right) {
				l.antonyms[a], l.antonyms[b] = append(l.antonyms[a], b), append(l.antonyms[b], a)
			}
		}
	}
	for i, line := range entries(dictionaries.Pinyin) {
		_, characters, _ := strings.Cut(line, " ")
		for _, r := range characters {
			l.sounds[r] = [2]uint16{uint16(i + 1), l.sounds[r][0]}
		}
	}
	return l
})

func entries(list string) []string {
	return slices.DeleteFunc(strings.Split(list, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

// Class returns the lists that a folded word is on.
func (l *Lexicon) Class(word string) Class { return l.classes[word] }

// Antonyms returns the words that reverse a claim when put in this one's place. The caller must not change the slice.
func (l *Lexicon) Antonyms(word string) []string { return l.antonyms[word] }

// Syllables returns numbers for up to two toneless readings of a character; 0 stands for none.
func (l *Lexicon) Syllables(r rune) [2]uint16 {
	if r > 0xFFFF {
		return [2]uint16{}
	}
	return l.sounds[r]
}

// SoundAlike reports whether two characters are typed alike on a pinyin keyboard.
func (l *Lexicon) SoundAlike(a, b rune) bool {
	x, y := l.Syllables(a), l.Syllables(b)
	return a == b || x[0] != 0 && (x[0] == y[0] || x[0] == y[1]) || x[1] != 0 && (x[1] == y[0] || x[1] == y[1])
}

// Words returns the words of one list of cues. The caller must not change the slice.
func (l *Lexicon) Words(list Class) []string { return l.cues[list] }

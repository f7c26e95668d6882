// Package cilin reads a thesaurus in the format of 同义词词林扩展版 and measures word similarity on it.
//
// Each line holds a five-level code, a mark and words: "Aa01A01= 人 人士". The words of a "=" line are
// synonyms, those of a "#" line are peers of one kind that differ in meaning, and a "@" line has one word.
package cilin

import (
	"iter"
	"strings"

	"zhubi/nlp"
)

const (
	levels      = 5
	markSynonym = '='
	markPeer    = '#'
	markAlone   = '@'
)

// code holds a line's label at each level, from the root down.
type code [levels]uint8

// group is one line of the file.
type group struct {
	code     code
	branches code // at each level, how many children the node above has
	mark     byte
	// reuse is non-zero on lines that take up a code already used, which tells them from its first owners.
	reuse int32
	words []string
}

// Thesaurus is immutable and safe for concurrent use. A nil *Thesaurus has no words.
// It holds and returns words as nlp.Fold gives them, and folds the words that it is asked about.
type Thesaurus struct {
	name, version string
	weights       Weights
	groups        []group // in order of code
	// A word's senses are a chain through senses, which saves a slice for each word.
	first  map[string]int32
	senses []sense
}

type sense struct{ group, next int32 }

// Name says which thesaurus this is, for reports.
func (t *Thesaurus) Name() string {
	if t == nil {
		return "none"
	}
	return t.name
}

// Version is a digest of the codes and words; the file's encoding and spacing do not change it.
func (t *Thesaurus) Version() string {
	if t == nil {
		return ""
	}
	return t.version
}

// Len is the number of distinct words.
func (t *Thesaurus) Len() int {
	if t == nil {
		return 0
	}
	return len(t.first)
}

// Has reports whether any line holds the word.
func (t *Thesaurus) Has(word string) bool {
	for range t.groupsOf(fold(word)) {
		return true
	}
	return false
}

// Words returns every word once, in order of code.
func (t *Thesaurus) Words() []string {
	if t == nil {
		return nil
	}
	words := make([]string, 0, len(t.first))
	for i, g := range t.groups {
		for _, word := range g.words {
			if int(t.senses[t.first[word]].group) == i {
				words = append(words, word)
			}
		}
	}
	return words
}

// WordsIn returns the words of the second-level classes from first to last, as from "De" to "Dg". A word comes once for each line.
func (t *Thesaurus) WordsIn(first, last string) (words []string) {
	if t == nil {
		return nil
	}
	for _, g := range t.groups {
		if class := string([]byte{'A' + g.code[0], 'a' + g.code[1]}); first <= class && class <= last {
			words = append(words, g.words...)
		}
	}
	return words
}

// Synonyms returns the other words of the word's "=" lines.
func (t *Thesaurus) Synonyms(word string) []string { return t.lineMates(fold(word), markSynonym) }

// Peers returns the other words of the word's "#" lines: things of one kind that do not mean the same.
func (t *Thesaurus) Peers(word string) []string { return t.lineMates(fold(word), markPeer) }

// Near returns the words of the other lines under the same fourth-level node, but none that shares a line with the word.
func (t *Thesaurus) Near(word string) []string {
	var near, own []string
	for i := range t.groupsOf(fold(word)) {
		own = append(own, t.groups[i].words...)
		for _, step := range [...]int{-1, 1} {
			for j := i + step; j >= 0 && j < len(t.groups) && t.groups[i].sharedLevels(&t.groups[j]) >= levels-1; j += step {
				near = append(near, t.groups[j].words...)
			}
		}
	}
	return nlp.Distinct(near, own...)
}

func (t *Thesaurus) lineMates(word string, mark byte) []string {
	var mates []string
	for i := range t.groupsOf(word) {
		if t.groups[i].mark == mark {
			mates = append(mates, t.groups[i].words...)
		}
	}
	return nlp.Distinct(mates, word)
}

func (t *Thesaurus) groupsOf(folded string) iter.Seq[int] {
	return func(yield func(int) bool) {
		if t == nil {
			return
		}
		for s := t.first[folded]; s != 0 && yield(int(t.senses[s].group)); s = t.senses[s].next {
		}
	}
}

// sharedLevels counts the levels from the root at which two lines are under the same node.
func (g *group) sharedLevels(other *group) int {
	for level := range levels {
		if g.code[level] != other.code[level] || level == reuseLevel && g.reuse != other.reuse {
			return level
		}
	}
	return levels
}

func fold(word string) string { return strings.TrimSpace(nlp.Fold(word)) }

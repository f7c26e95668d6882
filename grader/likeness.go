package grader

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

// findMisspelt looks for a key typed with characters of the same sound, starting at word i or just before it.
func (e *evidence) findMisspelt(i int) {
	v, runes := e.vocabulary, e.text.Runes
	for first := i; first >= max(i-1, 0) && (first == i || e.known[first]); first-- {
		at := e.words[first].Start
		for _, sound := range v.grader.lexicon.Syllables(runes[at]) {
			for _, id := range v.bySound[sound] {
				want := v.keys[id].runes
				stop := at + len(want)
				if stop > len(runes) || stop <= e.words[i].Start || !slices.EqualFunc(want, runes[at:stop], v.grader.lexicon.SoundAlike) {
					continue
				}
				end := i + 1
				for end < len(e.words) && e.words[end].Start < stop {
					end++
				}
				shares := slices.ContainsFunc(want, func(r rune) bool { return slices.Contains(runes[at:stop], r) })
				opposed := slices.ContainsFunc(v.grader.core.Peers(v.keys[id].text), func(peer string) bool { return peer == e.words[i].Text })
				if e.words[end-1].End == stop && (shares || end == first+1 && e.words[i].weighty()) && !opposed && !slices.Equal(want, runes[at:stop]) {
					e.record(hit{id, first, end, synonymCredit, misspelt, e.words[first].denial, 0, at, stop})
				}
			}
		}
	}
}

const (
	sharedCharacterCredit = 0.8
	sharedPower           = 1.3
)

// findSharedCharacters gives part credit where an item has some of a key's characters, as abbreviations and
// paraphrases usually do.
func (e *evidence) findSharedCharacters() {
	type tally struct {
		mask       uint32
		first, end int
	}
	keys, letters := e.vocabulary.keys, e.letters
	tallies := make([]tally, len(keys))
	var touched []int
	for i := range e.words {
		w := &e.words[i]
		for at := w.Start; at < w.End && w.content(); at++ {
			if letters[at] == nil {
				continue
			}
			for _, position := range letters[at].within {
				// A word that is another key whole is evidence only for the keys that it is a piece of.
				if e.known[i] && !strings.Contains(keys[position.key].text, w.Text) {
					continue
				}
				t := &tallies[position.key]
				if t.mask == 0 {
					touched, t.first = append(touched, position.key), i
				}
				t.mask, t.end = t.mask|1<<position.index, i+1
			}
		}
		if i+1 < len(e.words) && e.words[i+1].item == w.item {
			continue
		}
		for _, id := range touched {
			t := tallies[id]
			share := float64(bits.OnesCount32(t.mask)) / float64(len(keys[id].runes))
			credit := sharedCharacterCredit * math.Pow(share, sharedPower)
			if share == 1 && len(keys[id].runes) >= 4 && e.words[t.end-1].End-e.words[t.first].Start <= len(keys[id].runes)+1 {
				credit = synonymCredit // a compound with something put into it: 生产的效率
			}
			e.hits = append(e.hits, hit{id, t.first, t.end, credit, similar, e.words[t.first].denial, 0, 0, 0})
			tallies[id] = tally{}
		}
		touched = touched[:0]
	}
}

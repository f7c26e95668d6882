package evidence

import "unicode/utf8"

// The share of a word that a related one stands for.
const (
	// groupLikeness is for a group of a thesaurus that was not written for marking.
	groupLikeness = 0.7
	// neighbourLikeness is for the groups next to the word's own.
	neighbourLikeness = 0.35
)

// fromThesaurus proposes a word's synonyms, their opposites, its peers, and the words that are only near it.
func (q *Question) fromThesaurus(text string) []proposal {
	synonyms := q.Core.Synonyms(text)
	proposals := []proposal{{words: synonyms, relation: synonym}}
	for _, other := range synonyms {
		// One character has too many senses for its opposites to be the word's.
		if len(q.lexicon.Antonyms(text)) > 0 && utf8.RuneCountInString(other) > 1 {
			proposals = append(proposals, proposal{words: q.lexicon.Antonyms(other), relation: opposite})
		}
	}
	for _, other := range q.Core.Peers(text) {
		proposals = append(proposals, proposal{words: []string{other}, relation: peer})
	}
	return append(proposals, proposal{q.Thesaurus.Synonyms(text), near, groupLikeness}, proposal{q.Core.Near(text), near, neighbourLikeness})
}

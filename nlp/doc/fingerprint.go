package doc

import (
	"hash/fnv"
	"strconv"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// Fingerprint is equal for texts that differ only in script, width, spacing, punctuation, numbering, particles and
// opening formulas. Every word that could carry a verdict, negation, number, term or role is part of it, in order.
func (d *Doc) Fingerprint() uint64 {
	text := make([]byte, 0, 3*len(d.Text.Runes))
	// Numbering that does more than count says which sub-question is answered.
	for i, number := range d.Numbers {
		if number != i+1 {
			text = append(text, strconv.Itoa(i)+" "+strconv.Itoa(number)+" "...)
		}
	}
	for i := range d.Words {
		w := &d.Words[i]
		if w.Is(lexicon.Particle) {
			continue
		}
		// Where a negation stops matters: 不，可以 is not 不可以.
		if w.Denial != Affirmed {
			text = append(text, '!')
		}
		if text = append(text, w.Text...); w.Kind != nlp.Word && w.Kind != nlp.Term {
			text = append(text, ' ')
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write(text)
	return hash.Sum64()
}

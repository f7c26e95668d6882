package grader

import (
	"fmt"
	"hash/fnv"
	"io"

	"zhubi/nlp"
)

// fingerprint is equal for answers that differ only in script, width, spacing, punctuation, numbering, particles and
// opening formulas. Every word that could carry a verdict, negation, number, term or role is part of it, in order.
func (p *passage) fingerprint() uint64 {
	hash := fnv.New64a()
	// Numbering that does more than count says which sub-question is answered.
	for i, marker := range p.markers {
		if marker.Number != i+1 {
			_, _ = fmt.Fprint(hash, i, marker.Number, " ")
		}
	}
	for i := range p.words {
		w := &p.words[i]
		switch w.Text {
		case "的", "了", "地", "答", "解", "因为", "由于", "、", "\"", "'", "(", ")", ",", "啊", "呢", "吧":
			continue
		}
		// Where a negation stops matters: 不，可以 is not 不可以.
		if w.denial != affirmed {
			_, _ = io.WriteString(hash, "!")
		}
		_, _ = io.WriteString(hash, w.Text)
		if w.Kind != nlp.Word && w.Kind != nlp.Term {
			_, _ = io.WriteString(hash, " ")
		}
	}
	return hash.Sum64()
}

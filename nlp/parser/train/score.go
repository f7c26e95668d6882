package train

import (
	"fmt"
	"strings"

	"zhubi/nlp/conllu"
	"zhubi/nlp/parser"
)

// Accuracy holds the percentages of words with the right tag, the right head, and the right head and relation.
type Accuracy struct{ UPOS, UAS, LAS float64 }

func (a Accuracy) String() string {
	return fmt.Sprintf("UPOS %.2f  UAS %.2f  LAS %.2f", a.UPOS, a.UAS, a.LAS)
}

// Score parses a treebank's words. It counts punctuation and ignores relations' subtypes, as the CoNLL 2018 task did.
func Score(p *parser.Parser, treebank []conllu.Sentence) Accuracy {
	universal := func(relation string) string {
		relation, _, _ = strings.Cut(relation, ":")
		return relation
	}
	var words, tags, heads, relations float64
	for _, gold := range treebank {
		for i, node := range p.Parse(gold.Forms()) {
			words++
			if node.Tag == gold[i].UPOS {
				tags++
			}
			if node.Head == gold[i].Head {
				heads++
				if universal(node.Relation) == universal(gold[i].Relation) {
					relations++
				}
			}
		}
	}
	words = max(words, 1)
	return Accuracy{100 * tags / words, 100 * heads / words, 100 * relations / words}
}

// Package draft finds the likely subject terms of a paper, and proposes a starter ontology from them.
package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
	"zhubi/ontology"
)

// Paper is the texts of a paper, cut into phrases that could be terms.
type Paper struct {
	known *ontology.Ontology
	// sentences holds each sentence as its phrases and the words between them.
	sentences [][]piece
	// counts has the uses of each candidate, and order has them as first seen.
	counts map[string]int
	order  []string
	// weak candidates need a second use to count.
	weak map[string]bool
}

type piece struct {
	text     string
	isPhrase bool
}

const (
	// rare is the share of general text below which a noun is taken for a term.
	rare = 2e-5
	// longestTerm is in words.
	longestTerm = 3
)

// Read finds the terms in a paper's questions and references. Known, which may be nil, has those not to propose.
func Read(segmenter *nlp.Segmenter, known *ontology.Ontology, texts []string) *Paper {
	p := &Paper{known: known, counts: map[string]int{}, weak: map[string]bool{}}
	terms := nlp.NewTerms(known.Labels())
	for _, text := range texts {
		var sentence []piece
		var run []word
		endRun := func() {
			sentence, run = append(sentence, p.phrase(run)...), nil
		}
		for _, token := range segmenter.Tokens(nlp.Normalise(text), terms) {
			w := classify(segmenter, token)
			if !w.inTerm || len(run) > 0 && (token.Kind == nlp.Latin) != (run[0].Kind == nlp.Latin) {
				endRun()
			}
			if w.inTerm {
				run = append(run, w)
			} else if sentence = append(sentence, piece{text: token.Text}); strings.ContainsAny(token.Text, "。;?!\n") {
				p.sentences, sentence = append(p.sentences, sentence), nil
			}
		}
		endRun()
		p.sentences = append(p.sentences, sentence)
	}
	return p
}

// word is a token with the parts that it can play in a term.
type word struct {
	nlp.Token
	inTerm, canEnd, isRare bool
}

func classify(segmenter *nlp.Segmenter, token nlp.Token) word {
	w, length := word{Token: token}, utf8.RuneCountInString(token.Text)
	switch token.Kind {
	case nlp.Term:
		w.inTerm, w.canEnd = true, true
	case nlp.Latin:
		w.inTerm, w.canEnd = length > 1, length > 1
	case nlp.Word:
		entry := segmenter.Lookup(token.Text)
		// Subject words that were added to the dictionary have no tag, and long ones are often tagged as modifiers.
		isNoun := entry.Tag == "n" || length > 1 && (strings.HasPrefix(entry.Tag, "n") || slices.Contains([]string{"", "vn", "j", "l"}, entry.Tag)) ||
			length > 2 && entry.Tag == "b" || length > 1 && entry.Tag == "v" && entry.Frequency < rare/10
		isNoun = isNoun && !strings.HasPrefix(token.Text, "越") // a comparison, as in 越大
		w.isRare = length > 1 && entry.Frequency < rare
		if lexicon.Default().Class(token.Text)&(lexicon.Stop|lexicon.Light|lexicon.Negator) == 0 && !isLinkWord(token.Text) {
			w.inTerm, w.canEnd = isNoun || entry.Tag == "b", isNoun
		}
	}
	return w
}

// phrase counts a run of words as one candidate, or its rare nouns singly if it is too long for one.
func (p *Paper) phrase(run []word) (pieces []piece) {
	end := len(run)
	for end > 0 && !run[end-1].canEnd {
		end--
	}
	if end > 0 && end <= longestTerm {
		var words []string
		for _, w := range run[:end] {
			words = append(words, w.Text)
		}
		text := strings.Join(words, "")
		if run[0].Kind == nlp.Latin {
			text = strings.Join(words, " ")
		}
		pieces = append(pieces, piece{text, true})
		if technical := slices.ContainsFunc(run[:end], func(w word) bool { return w.isRare }); end > 1 || technical || run[0].Kind == nlp.Latin {
			extendsKnown := slices.ContainsFunc(run[:end], func(w word) bool { return w.Kind == nlp.Term })
			p.count(text, !technical || end == longestTerm || extendsKnown)
		}
		run = run[end:]
	}
	for _, w := range run {
		if pieces = append(pieces, piece{text: w.Text}); w.canEnd && w.isRare {
			p.count(w.Text, false)
		}
	}
	return pieces
}

func (p *Paper) count(term string, weak bool) {
	if p.counts[term]++; p.counts[term] == 1 {
		p.order, p.weak[term] = append(p.order, term), weak
	}
}

// Terms lists the likely terms that the known ontology lacks, the most used first.
func (p *Paper) Terms() []string {
	terms := slices.DeleteFunc(slices.Clone(p.order), func(term string) bool {
		return p.weak[term] && p.counts[term] < 2 || p.known.Lookup(term) != nil
	})
	slices.SortStableFunc(terms, func(a, b string) int { return p.counts[b] - p.counts[a] })
	return terms
}

// Package draft finds the likely subject terms of a paper, and proposes a starter ontology from them.
package draft

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/nlp"
	"zhubi/ontology"
)

// Question is the text of one question.
type Question struct {
	ID   string
	Stem string
	// Answers say what the question is about, and not only how it is set: its references, options and knowledge points.
	Answers []string
}

// Paper is the texts of a paper, cut into phrases that could be terms.
type Paper struct {
	known *ontology.Ontology
	// sentences holds each sentence as its phrases and the words between them.
	sentences [][]piece
	// candidates are as first seen.
	candidates []*candidate
	byText     map[string]*candidate
	ids        []string
}

type piece struct {
	text     string
	isPhrase bool
}

// longestTerm is in words.
const longestTerm = 3

// Read finds the terms in a paper's questions. Known, which may be nil, has those not to propose.
func Read(segmenter *nlp.Segmenter, known *ontology.Ontology, questions []Question) *Paper {
	p := &Paper{known: known, byText: map[string]*candidate{}}
	terms := nlp.NewTerms(known.Labels())
	for i, q := range questions {
		p.ids = append(p.ids, q.ID)
		p.read(readWords(segmenter, terms, unwrap(q.Stem)), use{i, inStem})
		for _, answer := range q.Answers {
			p.read(readWords(segmenter, terms, unwrap(answer)), use{i, inAnswer})
		}
	}
	return p
}

// wrappedLine is a line that runs to the margin and ends in mid-sentence, as in text that was copied from a page.
var wrappedLine = regexp.MustCompile(`(\S{16}\p{Han})\r?\n`)

func unwrap(text string) string { return wrappedLine.ReplaceAllString(text, "$1") }

func (p *Paper) read(words []word, at use) {
	var sentence []piece
	start := 0
	for i, w := range words {
		if start < i && !w.continues(words[i-1]) {
			sentence, start = append(sentence, p.phrase(words[start:i], at)...), i
		}
		if w.inTerm {
			continue
		}
		if sentence, start = append(sentence, piece{text: w.Text}), i+1; strings.ContainsAny(w.Text, "。;?!\n") {
			p.sentences, sentence = append(p.sentences, sentence), nil
		}
	}
	p.sentences = append(p.sentences, append(sentence, p.phrase(words[start:], at)...))
}

// phrase notes a run of words as one candidate, unless it is too long for one, and each of its nouns as another.
func (p *Paper) phrase(run []word, at use) (pieces []piece) {
	end := len(run)
	for end > 0 && !run[end-1].canEnd {
		end--
	}
	if end > longestTerm {
		end = 0
	}
	var compound *candidate
	if end > 0 {
		whole := at
		if at.place == inAnswer && run[0].opens && run[end-1].closes {
			whole.place = asAnswer
		}
		compound = p.note(run[:end], whole, nil)
		pieces = append(pieces, piece{compound.name, true})
	}
	for i, w := range run {
		if i >= end {
			pieces, compound = append(pieces, piece{text: w.Text}), nil
		}
		if w.canEnd && (end != 1 || i > 0) {
			p.note(run[i:i+1], at, compound)
		}
	}
	return pieces
}

// note counts one use of some words, which may be within a compound. Their name is their first spelling.
func (p *Paper) note(words []word, at use, within *candidate) *candidate {
	text := spell(words, func(w word) string { return w.Text })
	c := p.byText[text]
	if c == nil {
		c = &candidate{name: spell(words, func(w word) string { return w.written }), words: slices.Clone(words), onlyIn: within}
		p.byText[text], p.candidates = c, append(p.candidates, c)
	}
	if c.add(at); c.onlyIn != within {
		c.onlyIn = nil
	}
	return c
}

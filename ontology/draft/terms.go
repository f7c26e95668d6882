// Package draft finds the likely subject terms of a paper, and proposes a starter ontology from them.
package draft

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/nlp"
	"zhubi/nlp/parser"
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
	known      *ontology.Ontology
	terms      *nlp.Terms
	segmenter  *nlp.Segmenter
	parser     *parser.Parser
	vocabulary vocabulary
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
const longestTerm = 4

// Read finds the terms in a paper's questions. Known, which may be nil, has those not to propose.
func Read(segmenter *nlp.Segmenter, known *ontology.Ontology, questions []Question) (*Paper, error) {
	tagger, err := parser.Default()
	vocabulary, vocabularyErr := readVocabulary()
	if err := cmp.Or(err, vocabularyErr); err != nil {
		return nil, err
	}
	p := &Paper{known: known, terms: nlp.NewTerms(known.Labels()), segmenter: segmenter, parser: tagger, vocabulary: vocabulary, byText: map[string]*candidate{}}
	for i, q := range questions {
		p.ids = append(p.ids, q.ID)
		p.read(q.Stem, use{i, inStem})
		for _, answer := range q.Answers {
			p.read(answer, use{i, inAnswer})
		}
	}
	return p, nil
}

func (p *Paper) read(text string, at use) {
	inProse := strings.ContainsAny(text, "，,。")
	for words := p.words(text); len(words) > 0; {
		end := slices.IndexFunc(words, func(w word) bool { return strings.ContainsAny(w.Text, "。;?!\n") }) + 1
		end = cmp.Or(end, len(words))
		p.readSentence(words[:end], at, inProse)
		words = words[end:]
	}
}

func (p *Paper) readSentence(words []word, at use, inProse bool) {
	var keys map[int]int
	if at.place == inAnswer {
		keys = keysIn(words, inProse)
	}
	var sentence []piece
	for start := 0; start < len(words); {
		end, whole := keys[start], use{at.question, asAnswer}
		if end == 0 {
			end, whole = start+nounPhrase(words[start:]), at
		}
		if end == start {
			sentence, start = append(sentence, piece{text: words[start].Text}), start+1
			continue
		}
		sentence, start = append(sentence, p.phrase(words[start:end], whole, at)), end
	}
	p.sentences = append(p.sentences, sentence)
}

// nounPhrase counts the words of the noun phrase with which some words start.
func nounPhrase(words []word) (n int) {
	for n < len(words) && (n == 0 || words[n].continues(words[n-1])) &&
		(words[n].isNoun() || n+1 < len(words) && words[n+1].continues(words[n]) && words[n].modifies(words[n+1])) {
		n++
	}
	return n
}

// phrase notes a run of words as one candidate, unless it is too long for one, and each of its words as another.
func (p *Paper) phrase(run []word, whole, at use) piece {
	var compound *candidate
	if len(run) <= longestTerm || whole.place == asAnswer {
		compound = p.note(run, whole, nil)
	}
	for i := 0; len(run) > 1 && i < len(run); i++ {
		p.note(run[i:i+1], at, compound)
	}
	if compound == nil {
		return piece{text: spell(run, func(w word) string { return w.Text })}
	}
	return piece{compound.name, true}
}

// note counts one use of some words, which may be within a compound. Their name is their first spelling.
func (p *Paper) note(words []word, at use, within *candidate) *candidate {
	text := spell(words, func(w word) string { return w.Text })
	c := p.byText[text]
	if c == nil {
		c = &candidate{text: text, name: spell(words, func(w word) string { return w.written }), words: slices.Clone(words), onlyIn: within}
		p.byText[text], p.candidates = c, append(p.candidates, c)
	}
	if c.add(at); c.onlyIn != within {
		c.onlyIn = nil
	}
	return c
}

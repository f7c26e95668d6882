package grader

import (
	"cmp"
	"slices"

	"zhubi/grader/why"
	"zhubi/nlp/doc"
	"zhubi/nlp/parser"
	"zhubi/ontology"
)

// The constants of the paper's sentence similarity.
const (
	// similarWords is the similarity from which two words count as the same form.
	similarWords = 0.8
	// headWeight is the head's share in a collocation pair; the dependent has the rest.
	headWeight = 0.4
)

// sentence is a text as the paper's method sees it: content words, and collocation pairs that index them.
type sentence struct {
	words []string
	pairs []parser.Pair
}

// paperReference is a reference with its words prepared for comparison.
type paperReference struct {
	sentence
	text     string
	prepared []ontology.Word
}

func (g *Grader) newPaperReference(text string) paperReference {
	r := paperReference{sentence: g.sentenceOf(g.sources.Reader.ReadString(text)), text: text}
	for _, word := range r.words {
		r.prepared = append(r.prepared, ontology.NewWord(g.sources.Ontology, g.sources.Thesaurus, word))
	}
	return r
}

func (g *Grader) sentenceOf(p *doc.Doc) sentence {
	var s sentence
	for _, c := range p.Clauses {
		texts, index := make([]string, c.End-c.First), make([]int, c.End-c.First)
		for i := range texts {
			w := &p.Words[c.First+i]
			if texts[i], index[i] = w.Text, -1; w.Content() {
				index[i], s.words = len(s.words), append(s.words, w.Text)
			}
		}
		for _, pair := range g.sources.Parser.Parse(texts).Pairs() {
			if pair.Head, pair.Dependent = index[pair.Head], index[pair.Dependent]; pair.Head >= 0 && pair.Dependent >= 0 {
				s.pairs = append(s.pairs, pair)
			}
		}
	}
	return s
}

// similarity is the mean of word-form similarity and collocation-pair similarity. A reference with no pairs is compared
// by word forms alone.
func (r paperReference) similarity(answer sentence) float64 {
	if len(r.words) == 0 || len(answer.words) == 0 {
		return 0
	}
	table := make([][]float64, len(r.words))
	for i, word := range r.prepared {
		table[i] = make([]float64, len(answer.words))
		for j, other := range answer.words {
			table[i][j] = word.Similarity(other)
		}
	}
	forms := 2 * float64(countMatches(table)) / float64(len(r.words)+len(answer.words))
	if len(r.pairs) == 0 {
		return forms
	}
	pairs := 0.0
	for _, want := range r.pairs {
		best := 0.0
		for _, have := range answer.pairs {
			if have.Relation == want.Relation {
				best = max(best, headWeight*table[want.Head][have.Head]+(1-headWeight)*table[want.Dependent][have.Dependent])
			}
		}
		pairs += best
	}
	return (forms + pairs/float64(len(r.pairs))) / 2
}

// countMatches pairs similar words one to one, the most similar first.
func countMatches(table [][]float64) int {
	var candidates [][2]int
	for i, row := range table {
		for j, similarity := range row {
			if similarity >= similarWords {
				candidates = append(candidates, [2]int{i, j})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b [2]int) int { return cmp.Compare(table[b[0]][b[1]], table[a[0]][a[1]]) })
	rows, columns, count := make([]bool, len(table)), make([]bool, len(table[0])), 0
	for _, c := range candidates {
		if !rows[c[0]] && !columns[c[1]] {
			rows[c[0]], columns[c[1]], count = true, true, count+1
		}
	}
	return count
}

// scoreByPaper returns the whole answer as one point, against the reference most like it.
func (g *Grader) scoreByPaper(references []paperReference, p *doc.Doc, marks float64) Point {
	answer := g.sentenceOf(p)
	best := Point{Text: references[0].text, Marks: marks, Reason: why.Missing}
	for _, r := range references {
		if earned := marks * r.similarity(answer); earned > best.Earned {
			best = Point{Text: r.text, Marks: marks, Earned: earned, Reason: why.Partial, Span: spanOf(p, p.All())}
		}
	}
	if best.Earned >= marks {
		best.Reason = why.Matched
	}
	return best
}

// paperRisk is the chance of a large error by the paper's method, whose errors are nearly all low scores for right answers.
func paperRisk(share float64) float64 { return (1 - share) * 0.8 }

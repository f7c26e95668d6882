package draft

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

// DefaultLimit is about as many terms as an expert can go through in an hour.
const DefaultLimit = 200

// place says where in a question a phrase stands. An ontology moves scores through the terms of answers, while a stem
// also has the words that set a scene or give an order.
type place int

const (
	inStem place = iota
	inAnswer
	// asAnswer is for a phrase that is all of a blank's key, an option or an item of a list.
	asAnswer
)

type use struct {
	question int
	place    place
}

// candidate is a phrase that may be a term.
type candidate struct {
	name  string
	words []word
	// uses has the weightiest use in each question.
	uses []use
	// onlyIn is the one compound outside which the word is never found, if there is one.
	onlyIn *candidate
}

func (c *candidate) add(u use) {
	if last := len(c.uses) - 1; last >= 0 && c.uses[last].question == u.question {
		c.uses[last].place = max(c.uses[last].place, u.place)
	} else {
		c.uses = append(c.uses, u)
	}
}

// count is the number of questions that have the phrase at a place, or a weightier one.
func (c *candidate) count(least place) (n float64) {
	for _, u := range c.uses {
		if u.place >= least {
			n++
		}
	}
	return n
}

// Shares of general text. A noun below rare may be a term even if one question alone has it, and one above common never
// is. The dictionary's counts say nothing below rarest.
const (
	common = 2e-4
	rare   = 2e-5
	rarest = 2e-6
)

// rarity runs from 0 for a common word to 1. A compound is as rare as its rarest word, and one step rarer if it recurs.
func (c *candidate) rarity() float64 {
	frequency := slices.MinFunc(c.words, func(a, b word) int { return cmp.Compare(a.Frequency, b.Frequency) }).Frequency
	if len(c.words) > 1 && len(c.uses) > 1 {
		frequency *= rare / common
	}
	return max(0, math.Log(common/max(frequency, rarest))/math.Log(common/rarest))
}

// leastWorth lets in a long, rare noun that stands once in a stem.
const leastWorth = 0.25

// worth grows with a phrase's rarity in general text and with the answers that use it. It is 0 for one to leave out.
func (c *candidate) worth() float64 {
	questions, answers, keys := c.count(inStem), c.count(inAnswer), c.count(asAnswer)
	last := c.words[len(c.words)-1]
	length := utf8.RuneCountInString(c.name)
	plainNoun := len(c.words) == 1 && last.Frequency < rare && !strings.HasPrefix(last.Tag, "v")
	switch {
	case length < 2, length == 2 && c.onlyIn != nil && c.onlyIn.worth() >= leastWorth:
		return 0
	// Neighbouring nouns, and a verb, are a term only if the paper shows it.
	case !plainNoun && keys == 0 && (answers == 0 || questions < 2), len(c.words) == longestTerm && questions < 2:
		return 0
	// A short word that no answer has is most often the question's own wording.
	case answers == 0 && (length < 3 || last.Kind == nlp.Latin):
		return 0
	}
	// Of the words of two characters, many are everyday ones that are merely seldom written.
	shape := 1.0
	if length == 2 {
		shape = 0.6
	}
	return shape * c.rarity() * math.Log1p(answers+keys+(questions-answers)/2)
}

// ranked lists the candidates that the known ontology lacks, the worthiest first. A limit of 0 is none.
func (p *Paper) ranked(limit int) []*candidate {
	worth := map[*candidate]float64{}
	kept := slices.DeleteFunc(slices.Clone(p.candidates), func(c *candidate) bool {
		worth[c] = c.worth()
		return worth[c] < leastWorth || p.known.Lookup(c.name) != nil
	})
	slices.SortStableFunc(kept, func(a, b *candidate) int { return cmp.Compare(worth[b], worth[a]) })
	return kept[:min(len(kept), cmp.Or(limit, len(kept)))]
}

// Terms lists the likely terms that the known ontology lacks, the worthiest first. A limit of 0 is none.
func (p *Paper) Terms(limit int) (terms []string) {
	for _, c := range p.ranked(limit) {
		terms = append(terms, c.name)
	}
	return terms
}

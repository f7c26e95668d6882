package draft

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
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
	// text is folded, and name is as first written.
	text, name string
	words      []word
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

func (c *candidate) length() int { return utf8.RuneCountInString(c.name) }

// count is the number of questions that have the phrase at a place, or a weightier one.
func (c *candidate) count(least place) (n float64) {
	for _, u := range c.uses {
		if u.place >= least {
			n++
		}
	}
	return n
}

// Shares of general text. A word above common is a term only on other evidence, and the dictionary's counts say nothing
// below rarest.
const (
	common = 2e-4
	rare   = 2e-5
	rarest = 2e-6
)

// rarity runs from 0 for a common word to 1. A compound is as rare as its rarest word.
func (c *candidate) rarity() float64 {
	frequency := slices.MinFunc(c.words, func(a, b word) int { return cmp.Compare(a.Frequency, b.Frequency) }).Frequency
	return max(0, math.Log(common/max(frequency, rarest))/math.Log(common/rarest))
}

// canBeTerm rules out what no evidence could make a term.
func (p *Paper) canBeTerm(c *candidate) bool {
	last, isKey := c.words[len(c.words)-1], c.count(asAnswer) > 0
	switch {
	case c.length() < 2, len(c.words) == 1 && last.class&lexicon.Light != 0:
		return false
	case last.Kind == nlp.Latin:
		// Of the Latin words within a sentence, only abbreviations are often terms.
		return isKey || c.count(inAnswer) > 0 && c.name == strings.ToUpper(c.name)
	case last.class&lexicon.Light != 0:
		return isKey || p.vocabulary.hasTermEnding(c.words)
	}
	// A piece of a term is not another term, unless it is a known one of some length.
	return c.onlyIn == nil || p.vocabulary.terms[c.text] && c.length() > 2 || p.worth(c.onlyIn) <= 0
}

// worth is roughly the log odds that an expert would keep a phrase. The weights were rounded from a logistic regression
// on four model-labelled papers, and then adjusted on the same papers.
func (p *Paper) worth(c *candidate) float64 {
	if !p.canBeTerm(c) {
		return math.Inf(-1)
	}
	answers, tag := c.count(inAnswer), ""
	if len(c.words) == 1 {
		tag = c.words[0].Tag
	}
	// Use in many answers lifts a rare word, and not a common one.
	worth := -2.6 + c.rarity()*(2+math.Log(max(1, answers)))
	for _, sign := range []struct {
		holds  bool
		weight float64
	}{
		{p.vocabulary.terms[c.text], 2.4},
		{c.count(asAnswer) > 0, 1.6},
		{answers > 0, 1.1},
		{p.vocabulary.hasTermEnding(c.words), 1},
		{p.vocabulary.isEveryday(c.text), -0.7},
		// Many words of two characters are everyday ones that are merely seldom written.
		{c.length() == 2, -1.2},
		// Nouns are often neighbours by chance.
		{len(c.words) > 2, -0.6},
		// These are places and set phrases.
		{tag == "ns", -1.2},
		{tag == "i" || tag == "l", -0.7},
	} {
		if sign.holds {
			worth += sign.weight
		}
	}
	return worth
}

// ranked lists the candidates that the known ontology lacks, the worthiest first. A limit of 0 is none.
func (p *Paper) ranked(limit int) []*candidate {
	rank := map[*candidate]float64{}
	kept := slices.DeleteFunc(slices.Clone(p.candidates), func(c *candidate) bool {
		// A term that more questions use can move more scores.
		worth := p.worth(c)
		rank[c] = worth + 1.5*math.Log(c.count(inStem)+c.count(inAnswer))
		return worth <= 0 || p.known.Lookup(c.name) != nil
	})
	slices.SortStableFunc(kept, func(a, b *candidate) int { return cmp.Compare(rank[b], rank[a]) })
	return kept[:min(len(kept), cmp.Or(limit, len(kept)))]
}

// Terms lists the likely terms that the known ontology lacks, the worthiest first. A limit of 0 is none.
func (p *Paper) Terms(limit int) (terms []string) {
	for _, c := range p.ranked(limit) {
		terms = append(terms, c.name)
	}
	return terms
}

package ontology

import (
	"math"
	"slices"
)

// maxSenses bounds the concepts that are compared for one ambiguous label.
const maxSenses = 8

// Comparison is the similarity of two concepts in its two parts, each in [0, 1].
type Comparison struct {
	From, To        Concept
	NodeDistance    float64
	NodeInformation float64
}

// Similarity is the mean of the two parts.
func (c Comparison) Similarity() float64 { return (c.NodeDistance + c.NodeInformation) / 2 }

// Step is one link of a path, read as "From Relation To".
type Step struct {
	From     Concept
	Relation Relation
	To       Concept
}

// Similarity is the term similarity of the closest pair of concepts that a and b name, in [0, 1].
// It reports false unless both are in the ontology. To compare one term with many, use From.
func (o *Ontology) Similarity(a, b string) (float64, bool) {
	targets := o.Lookup(b)
	if len(targets) == 0 {
		return 0, false
	}
	return o.source(o.Lookup(a), targets[:min(len(targets), maxSenses)]).Similarity(b)
}

// Path returns the shortest path behind Similarity(a, b): nothing for synonyms, or where there is none.
func (o *Ontology) Path(a, b string) []Step { return o.From(a).Path(b) }

// Source is a term with its distances and ancestors worked out, so that comparing it with others is cheap.
// It is safe for concurrent use. A nil *Source is a term that the ontology lacks.
type Source struct {
	ontology *Ontology
	senses   []sense
}

type sense struct {
	concept   Concept
	reached   map[Concept]arrival
	ancestors map[Concept]bool // the concept itself too
}

// From prepares a term for comparison, and returns nil if the ontology lacks it.
func (o *Ontology) From(term string) *Source { return o.FromConcepts(o.Lookup(term)...) }

// FromConcepts prepares the concepts that one term may mean.
func (o *Ontology) FromConcepts(concepts ...Concept) *Source { return o.source(concepts, nil) }

// source is good only for the targets, if there are any.
func (o *Ontology) source(concepts, targets []Concept) *Source {
	if o.Len() == 0 || len(concepts) == 0 {
		return nil
	}
	source := &Source{ontology: o}
	for _, c := range concepts[:min(len(concepts), maxSenses)] {
		ancestors := map[Concept]bool{}
		o.walk(c, KindOf, func(above Concept) bool {
			ancestors[above] = true
			return true
		})
		source.senses = append(source.senses, sense{c, o.nearest(c, targets), ancestors})
	}
	return source
}

// Similarity equals the ontology's Similarity of the source's term and this one.
func (s *Source) Similarity(term string) (float64, bool) {
	comparison, ok := s.Compare(term)
	return comparison.Similarity(), ok
}

// To is the similarity of the source to one concept.
func (s *Source) To(c Concept) float64 {
	comparison, _ := s.closest([]Concept{c})
	return comparison.Similarity()
}

// Compare is Similarity in its parts.
func (s *Source) Compare(term string) (Comparison, bool) {
	comparison, from := s.closestTo(term)
	return comparison, from != nil
}

// Path returns the shortest path between the concepts that Compare chooses.
func (s *Source) Path(term string) []Step {
	comparison, from := s.closestTo(term)
	if comparison.NodeDistance == 0 {
		return nil
	}
	var path []Step
	for last := from.reached[comparison.To]; last.to != comparison.From; last = from.reached[last.from] {
		path = append(path, Step{last.from, last.relation, last.to})
	}
	slices.Reverse(path)
	return path
}

func (s *Source) closestTo(term string) (Comparison, *sense) {
	if s == nil {
		return Comparison{}, nil
	}
	return s.closest(s.ontology.Lookup(term))
}

func (s *Source) closest(targets []Concept) (best Comparison, from *sense) {
	if s == nil {
		return best, nil
	}
	for i := range s.senses {
		for _, target := range targets[:min(len(targets), maxSenses)] {
			if c := s.ontology.compare(&s.senses[i], target); from == nil || c.Similarity() > best.Similarity() {
				best, from = c, &s.senses[i]
			}
		}
	}
	return best, from
}

func (o *Ontology) compare(from *sense, to Concept) Comparison {
	c := Comparison{From: from.concept, To: to}
	if c.From == c.To {
		c.NodeDistance, c.NodeInformation = 1, 1
		return c
	}
	if last, connected := from.reached[to]; connected {
		c.NodeDistance = 1 / (last.distance + 1)
	}
	shared := 0.0
	o.walk(to, KindOf, func(above Concept) bool {
		common := from.ancestors[above]
		if common {
			shared = max(shared, o.informationContent(above))
		}
		return !common
	})
	if shared > 0 {
		c.NodeInformation = 2 * shared / (o.informationContent(c.From) + o.informationContent(to))
	}
	return c
}

// informationContent is 1 for a leaf and 0 for a concept above all others. It needs two concepts or more.
func (o *Ontology) informationContent(c Concept) float64 {
	count := o.descendantCounts[c].Load()
	if count == 0 {
		o.walk(c, HasKind, func(Concept) bool {
			count++
			return true
		})
		o.descendantCounts[c].Store(count)
	}
	return 1 - math.Log(float64(count))/math.Log(float64(o.Len()))
}

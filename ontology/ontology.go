// Package ontology turns RDF files and term lists into a graph of concepts, and measures term similarity on it.
//
// Read makes a Pack of one file, and New merges packs into an Ontology.
package ontology

import (
	"slices"
	"sync/atomic"
)

// Concept numbers a concept within one Ontology, from 0 to Len()-1.
type Concept int32

// Ontology is immutable and safe for concurrent use; a nil *Ontology is an empty one.
// The slices that its methods return may be its own, and must not be changed.
type Ontology struct {
	packs       []PackInfo
	iris, names []string
	onlyCited   []Concept

	labels   []string // folded
	labelIDs map[string]int32
	meanings table[int32, Concept]
	labelsOf table[Concept, string]

	linked         [Equivalent + 1]table[Concept, Concept]
	edges          table[Concept, edge]
	disjointSets   table[int32, Concept]
	disjointSetsOf table[Concept, int32]

	// descendantCounts caches each count plus one. Counting them all at the start could take quadratic time.
	descendantCounts []atomic.Int32
}

// Packs lists the packs that were merged.
func (o *Ontology) Packs() []PackInfo {
	if o == nil {
		return nil
	}
	return o.packs
}

// Len is the number of concepts.
func (o *Ontology) Len() int {
	if o == nil {
		return 0
	}
	return len(o.iris)
}

// Labels returns every name and synonym once, folded by nlp.Fold.
func (o *Ontology) Labels() []string {
	if o == nil {
		return nil
	}
	return slices.Clip(o.labels)
}

// Lookup returns the concepts that have the label as a name or synonym, in any width, script or letter case.
func (o *Ontology) Lookup(label string) []Concept {
	if o.Len() == 0 {
		return nil
	}
	if id, known := o.labelIDs[fold(label)]; known {
		return o.meanings.row(id)
	}
	return nil
}

// Name is the concept's name as its pack spells it. A concept without labels goes by the end of its IRI.
func (o *Ontology) Name(c Concept) string {
	if c < 0 || int(c) >= o.Len() {
		return ""
	}
	if o.names[c] == "" {
		return localName(o.iris[c])
	}
	return o.names[c]
}

// LabelsOf returns the concept's name and then its synonyms, all folded.
func (o *Ontology) LabelsOf(c Concept) []string {
	if o == nil {
		return nil
	}
	return o.labelsOf.row(c)
}

// Synonyms returns the concept's folded labels other than its name.
func (o *Ontology) Synonyms(c Concept) []string {
	if labels := o.LabelsOf(c); len(labels) > 1 {
		return labels[1:]
	}
	return nil
}

// Roots returns the concepts from which Children and Parts reach all the others: those that are neither a kind nor a
// part of anything, and then enough of those that hang from cycles.
func (o *Ontology) Roots() (roots []Concept) {
	reached := make([]bool, o.Len())
	for _, inCycle := range []bool{false, true} {
		for c := range Concept(o.Len()) {
			if reached[c] || !inCycle && len(o.Parents(c))+len(o.Wholes(c)) > 0 {
				continue
			}
			roots, reached[c] = append(roots, c), true
			for queue := []Concept{c}; len(queue) > 0; queue = queue[1:] {
				for _, below := range slices.Concat(o.Children(queue[0]), o.Parts(queue[0])) {
					if !reached[below] {
						queue, reached[below] = append(queue, below), true
					}
				}
			}
		}
	}
	return roots
}

// Parents returns the concepts that c is directly a kind or an instance of.
func (o *Ontology) Parents(c Concept) []Concept { return o.related(c, KindOf) }

// Children returns the direct kinds and instances of c.
func (o *Ontology) Children(c Concept) []Concept { return o.related(c, HasKind) }

// Wholes returns the concepts that c is directly part of.
func (o *Ontology) Wholes(c Concept) []Concept { return o.related(c, PartOf) }

// Parts returns the direct parts of c.
func (o *Ontology) Parts(c Concept) []Concept { return o.related(c, HasPart) }

// Prerequisites returns the concepts that c directly requires.
func (o *Ontology) Prerequisites(c Concept) []Concept { return o.related(c, Requires) }

// Dependents returns the concepts that directly require c.
func (o *Ontology) Dependents(c Concept) []Concept { return o.related(c, RequiredBy) }

func (o *Ontology) related(c Concept, relation Relation) []Concept {
	if o == nil {
		return nil
	}
	return o.linked[relation].row(c)
}

// IsA reports whether c is the ancestor itself or, through any number of is-a links, a kind of it.
func (o *Ontology) IsA(c, ancestor Concept) bool {
	found := false
	o.walk(c, KindOf, func(above Concept) bool {
		found = found || above == ancestor
		return !found
	})
	return found
}

// walk visits start and what the relation leads to, each once, going on from a concept if visit returns true.
func (o *Ontology) walk(start Concept, relation Relation, visit func(Concept) bool) {
	// Most walks climb a few levels, and a scan of the queue then beats a set.
	const shortWalk = 32
	queue := append(make([]Concept, 0, shortWalk), start)
	var seen map[Concept]bool
	for i := 0; i < len(queue); i++ {
		if !visit(queue[i]) {
			continue
		}
		for _, next := range o.related(queue[i], relation) {
			if seen == nil && len(queue) == shortWalk {
				seen = make(map[Concept]bool)
				for _, c := range queue {
					seen[c] = true
				}
			}
			if seen[next] || seen == nil && slices.Contains(queue, next) {
				continue
			}
			if queue = append(queue, next); seen != nil {
				seen[next] = true
			}
		}
	}
}

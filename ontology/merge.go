package ontology

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"
)

// New merges packs into one ontology. Nodes with one IRI, or declared the same, become one concept.
// Concepts that only share a name stay apart, but a term of a list or spreadsheet joins the concept that has its name.
func New(packs ...*Pack) *Ontology {
	o := &Ontology{}
	var distinct []*Pack
	for _, p := range packs {
		if p != nil && !slices.Contains(o.packs, p.PackInfo) {
			o.packs, distinct = append(o.packs, p.PackInfo), append(distinct, p)
		}
	}
	all := concatenate(distinct)
	all.labels = withLocalNames(all.nodes, all.labels)
	concepts := o.numberConcepts(all)

	labels := all.labels[:0]
	for _, l := range all.labels {
		if l.node = concepts[l.node]; l.node != noConcept {
			labels = append(labels, l)
		}
	}
	o.indexLabels(labels)
	o.indexLinks(conceptLinks(all.links, concepts))
	o.indexDisjoint(all.disjoint, concepts)
	o.descendantCounts = make([]atomic.Int32, o.Len())
	return o
}

// concatenate copies packs into one, in which each IRI is one node.
func concatenate(packs []*Pack) *Pack {
	all := &Pack{mapping: Predicates{}}
	byIRI := map[string]int32{}
	for i, p := range packs {
		maps.Copy(all.mapping, p.mapping)
		all.nodes = slices.Grow(all.nodes, len(p.nodes))
		all.labels = slices.Grow(all.labels, len(p.labels))
		all.links = slices.Grow(all.links, len(p.links))
		ids := make([]int32, len(p.nodes))
		for j, n := range p.nodes {
			id, known := byIRI[n.iri]
			if !known {
				id = int32(len(all.nodes))
				all.nodes = append(all.nodes, n)
				if n.iri != "" && !n.isBlank() && i < len(packs)-1 {
					byIRI[n.iri] = id
				}
			}
			all.nodes[id].role = max(all.nodes[id].role, n.role)
			ids[j] = id
		}
		for _, l := range p.labels {
			all.labels = append(all.labels, label{ids[l.node], l.rank, l.text})
		}
		for _, l := range p.links {
			all.links = append(all.links, link{ids[l.from], ids[l.to], l.relation})
		}
		for _, set := range p.disjoint {
			members := make([]int32, len(set))
			for j, member := range set {
				members[j] = ids[member]
			}
			all.disjoint = append(all.disjoint, members)
		}
	}
	return all
}

const noConcept = -1

// numberConcepts returns each node's concept, or noConcept.
func (o *Ontology) numberConcepts(p *Pack) []int32 {
	groups := p.identify()
	concepts := make([]int32, len(p.nodes))
	for i, n := range p.nodes {
		switch leader := groups.find(int32(i)); {
		case n.role != concept:
			concepts[i] = noConcept
		case int(leader) < i:
			concepts[i] = concepts[leader]
			if o.iris[concepts[i]] == "" {
				o.iris[concepts[i]] = n.iri
			}
		default:
			concepts[i] = int32(len(o.iris))
			o.iris = append(o.iris, n.iri)
		}
	}
	o.names = make([]string, len(o.iris))
	return concepts
}

// conceptLinks renumbers links in place, leaving each link between two concepts once.
func conceptLinks(links []link, concepts []int32) []link {
	kept := links[:0]
	for _, l := range links {
		if l.from, l.to = concepts[l.from], concepts[l.to]; l.from != noConcept && l.to != noConcept && l.from != l.to {
			if l.relation == Equivalent {
				l.from, l.to = min(l.from, l.to), max(l.from, l.to)
			}
			kept = append(kept, l)
		}
	}
	slices.SortFunc(kept, func(a, b link) int {
		return cmp.Or(int(a.from-b.from), int(a.to-b.to), int(a.relation)-int(b.relation))
	})
	return slices.Compact(kept)
}

func (o *Ontology) indexLinks(links []link) {
	for _, relation := range [...]Relation{KindOf, HasKind, PartOf, HasPart, Requires, RequiredBy, Equivalent} {
		o.linked[relation] = newTable(o.Len(), func(add func(Concept, Concept)) {
			for _, l := range links {
				if l.relation == relation {
					add(Concept(l.from), Concept(l.to))
				}
				if l.relation.inverse() == relation {
					add(Concept(l.to), Concept(l.from))
				}
			}
		})
	}
	length := o.edgeLengths()
	o.edges = newTable(o.Len(), func(add func(Concept, edge)) {
		for _, l := range links {
			add(Concept(l.from), edge{length(l), Concept(l.to), l.relation})
			add(Concept(l.to), edge{length(l), Concept(l.from), l.relation.inverse()})
		}
	})
}

// indexDisjoint keeps sets as sets, since their pairs grow as the square.
func (o *Ontology) indexDisjoint(sets [][]int32, concepts []int32) {
	each := func(add func(set int32, member Concept)) {
		for i, set := range sets {
			for _, member := range set {
				if concepts[member] != noConcept {
					add(int32(i), Concept(concepts[member]))
				}
			}
		}
	}
	o.disjointSets = newTable(len(sets), each)
	o.disjointSetsOf = newTable(o.Len(), func(add func(Concept, int32)) {
		each(func(set int32, member Concept) { add(member, set) })
	})
}

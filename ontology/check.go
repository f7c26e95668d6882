package ontology

import (
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"zhubi/ontology/rdf"
)

// Report says what was understood of a pack, and what its author should look at.
type Report struct {
	PackInfo
	Concepts      int `json:"concepts"`
	Synonyms      int `json:"synonyms"`
	KindLinks     int `json:"is_a_links"`
	PartLinks     int `json:"part_of_links"`
	Prerequisites int `json:"prerequisite_links"`
	DisjointSets  int `json:"disjoint_sets"`

	// Mapped and Unmapped have the most used predicate first.
	Mapped   []PredicateUse `json:"mapped_predicates,omitempty"`
	Unmapped []PredicateUse `json:"unmapped_predicates,omitempty"`
	// UnusedMappings are the keys of the mapping that match nothing.
	UnusedMappings []string      `json:"unused_mappings,omitempty"`
	Skipped        []rdf.Skipped `json:"skipped,omitempty"`
	// Unnamed holds the IRIs of the concepts that no answer can name.
	Unnamed []string `json:"unnamed,omitempty"`
	// Undefined holds the terms that links name but that have no row or concept of their own.
	Undefined    []string      `json:"undefined,omitempty"`
	Cycles       []Cycle       `json:"cycles,omitempty"`
	Ambiguous    []Ambiguity   `json:"ambiguous,omitempty"`
	Equivalences []Equivalence `json:"unconfirmed_equivalences,omitempty"`
	// Missing holds the terms of a paper that the pack lacks. It is the caller's to fill.
	Missing []string `json:"missing_terms,omitempty"`
}

// Cycle is concepts that all lead to one another by one relation.
type Cycle struct {
	Relation Relation `json:"relation"`
	Concepts []string `json:"concepts"`
}

// Ambiguity is a label of several concepts.
type Ambiguity struct {
	Label    string   `json:"label"`
	Concepts []string `json:"concepts"`
}

// Equivalence is a claim that two concepts with unlike names are one. They are kept apart until it is confirmed.
type Equivalence struct {
	A string `json:"a"`
	B string `json:"b"`
	// Key, in Predicates, confirms the claim with Synonym, and refuses it with Related, Disjoint or Ignored.
	Key string `json:"key"`
}

// Check examines the pack on its own.
func (p *Pack) Check() Report {
	o := New(p)
	r := Report{PackInfo: p.PackInfo, Concepts: o.Len(), DisjointSets: len(p.disjoint),
		KindLinks: len(o.linked[KindOf].values), PartLinks: len(o.linked[PartOf].values), Prerequisites: len(o.linked[Requires].values),
		Mapped: slices.Clone(p.mapped), Unmapped: slices.Clone(p.unmapped)}
	seen := map[rdf.Skipped]bool{}
	for _, skipped := range p.skipped {
		if !seen[skipped] {
			seen[skipped], r.Skipped = true, append(r.Skipped, skipped)
		}
	}
	for _, key := range p.unused {
		if a, b, isPair := cutPair(key); !isPair || o.Lookup(a) == nil || o.Lookup(b) == nil {
			r.UnusedMappings = append(r.UnusedMappings, key)
		}
	}
	for c := range Concept(o.Len()) {
		r.Synonyms += len(o.Synonyms(c))
		if len(o.LabelsOf(c)) == 0 {
			r.Unnamed = append(r.Unnamed, o.iris[c])
		}
		for _, other := range o.related(c, Equivalent) {
			if c < other {
				r.Equivalences = append(r.Equivalences, Equivalence{o.Name(c), o.Name(other), o.Name(c) + " ~ " + o.Name(other)})
			}
		}
	}
	r.Undefined = o.namesOf(o.onlyCited)
	for id, label := range o.labels {
		if concepts := o.meanings.row(int32(id)); len(concepts) > 1 {
			r.Ambiguous = append(r.Ambiguous, Ambiguity{label, o.distinguish(concepts)})
		}
	}
	for _, relation := range []Relation{KindOf, PartOf, Requires} {
		r.Cycles = append(r.Cycles, o.cycles(relation)...)
	}
	return r
}

func (o *Ontology) namesOf(concepts []Concept) (names []string) {
	for _, c := range concepts {
		names = append(names, o.Name(c))
	}
	return names
}

// distinguish names concepts that may have one name, adding the ends of their IRIs.
func (o *Ontology) distinguish(concepts []Concept) []string {
	names := o.namesOf(concepts)
	for i, c := range concepts {
		if local := localName(o.iris[c]); local != "" && local != names[i] {
			names[i] += " <" + local + ">"
		}
	}
	return names
}

func (o *Ontology) cycles(relation Relation) (cycles []Cycle) {
	g := simple.NewDirectedGraph()
	for c := range Concept(o.Len()) {
		// Most concepts are leaves, which no cycle passes through.
		if len(o.related(c, relation.inverse())) > 0 {
			for _, next := range o.related(c, relation) {
				g.SetEdge(simple.Edge{F: simple.Node(c), T: simple.Node(next)})
			}
		}
	}
	var components [][]Concept
	for _, nodes := range topo.TarjanSCC(g) {
		if len(nodes) > 1 {
			concepts := make([]Concept, len(nodes))
			for i, n := range nodes {
				concepts[i] = Concept(n.ID())
			}
			slices.Sort(concepts)
			components = append(components, concepts)
		}
	}
	slices.SortFunc(components, slices.Compare)
	for _, concepts := range components {
		cycles = append(cycles, Cycle{relation, o.namesOf(concepts)})
	}
	return cycles
}

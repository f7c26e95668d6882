package ontology

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zhubi/nlp"
)

// predicate is what the builder knows of one property.
type predicate struct {
	node     int32
	label    string
	relation Relation
	// settled is false while nothing says what the predicate means.
	settled bool
	// standard predicates have one term a value; others may have a list.
	standard bool
	// labelNodes says that the objects are SKOS-XL labels.
	labelNodes bool
	// uses leaves out statements about the file's own header and properties.
	uses    int
	example statement
}

// PredicateUse is a predicate or column of a pack, and what it was taken to mean.
type PredicateUse struct {
	// Name and IRI are each a key for Predicates. A column has no IRI.
	Name    string   `json:"name"`
	IRI     string   `json:"iri,omitempty"`
	Meaning Relation `json:"meaning"`
	Uses    int      `json:"uses"`
	// Example is one statement, as "subject → object".
	Example string `json:"example"`
}

// Meaning looks a predicate up by each of its names, in the expert's mapping and then among the defaults.
func (b *Builder) Meaning(names ...string) (_ Relation, known bool) {
	for _, table := range []Predicates{b.pack.mapping, b.defaults} {
		for _, name := range names {
			if relation, ok := table[predicateKey(name)]; ok {
				delete(b.unused, predicateKey(name))
				return relation, true
			}
		}
	}
	return Ignored, false
}

func (b *Builder) predicate(id int32) *predicate {
	if p := b.predicates[id]; p != nil {
		return p
	}
	iri := b.pack.nodes[id].iri
	p := &predicate{node: id, standard: inVocabulary(iri) || strings.HasPrefix(iri, oboOWL), labelNodes: strings.HasPrefix(iri, skosXL)}
	if !b.pack.nodes[id].isBlank() {
		p.relation, p.settled = b.Meaning(iri, localName(iri))
	}
	p.settled = p.settled || isBookkeeping(iri)
	b.predicates[id] = p
	return p
}

// settlePredicates gives a meaning to the properties that have one by their label, or through another property.
func (b *Builder) settlePredicates() {
	for f, object := range b.facts {
		if f.kind == inverseOf || f.kind == subPropertyOf {
			b.predicate(f.node)
		}
		if f.kind == inverseOf || f.kind == subPropertyOf || f.kind == onProperty {
			b.predicate(object)
		}
	}
	for _, l := range b.pack.labels {
		if b.pack.nodes[l.node].role != machinery || b.predicates[l.node] == nil {
			continue
		}
		p := b.predicates[l.node]
		if !p.settled {
			p.relation, p.settled = b.Meaning(l.text)
		}
		if p.label == "" || nlp.HasHan(l.text) && !nlp.HasHan(p.label) {
			p.label = l.text
		}
	}
	const longestChain = 8
	ids := slices.Sorted(maps.Keys(b.predicates))
	for range longestChain {
		for _, id := range ids {
			p := b.predicates[id]
			if other, ok := b.facts[fact{id, inverseOf}]; ok {
				p.inherit(b.predicates[other].relation.inverse())
			}
			if other, ok := b.facts[fact{id, subPropertyOf}]; ok {
				p.inherit(b.predicates[other].relation)
			}
		}
	}
}

func (p *predicate) inherit(relation Relation) {
	if !p.settled && relation != Ignored {
		p.relation, p.settled = relation, true
	}
}

func (b *Builder) reportPredicates() {
	names := map[int32]string{}
	for _, p := range b.predicates {
		names[p.example.subject], names[p.example.object] = "", ""
	}
	ranks := map[int32]rank{}
	for _, l := range b.pack.labels {
		if name, wanted := names[l.node]; wanted && (name == "" || l.rank < ranks[l.node]) {
			names[l.node], ranks[l.node] = l.text, l.rank
		}
	}
	name := func(id int32) string { return cmp.Or(names[id], localName(b.pack.nodes[id].iri)) }
	for _, p := range b.predicates {
		n := b.pack.nodes[p.node]
		if p.uses == 0 || n.isBlank() {
			continue
		}
		object := p.example.text
		if p.example.object != noNode {
			object = name(p.example.object)
		}
		use := PredicateUse{localName(n.iri), n.iri, p.relation, p.uses, example(name(p.example.subject), object)}
		if !p.settled && nlp.HasHan(p.label) {
			use.Name = p.label
		}
		b.pack.addUse(use, p.settled)
	}
	for _, uses := range [][]PredicateUse{b.pack.mapped, b.pack.unmapped} {
		slices.SortFunc(uses, func(a, b PredicateUse) int {
			return cmp.Or(b.Uses-a.Uses, strings.Compare(a.Name, b.Name), strings.Compare(a.IRI, b.IRI))
		})
	}
}

func (p *Pack) addUse(use PredicateUse, known bool) {
	if !known {
		p.unmapped = append(p.unmapped, use)
	} else if use.Meaning != Ignored {
		p.mapped = append(p.mapped, use)
	}
}

func example(subject, object string) string {
	return strings.Join(strings.Fields(fmt.Sprintf("%.30s → %.30s", subject, object)), " ")
}

// LikelyName picks, from one predicate or more, the one that most looks as if it holds the concepts' Chinese names.
func LikelyName(uses []PredicateUse) string {
	rate := func(use PredicateUse) (rating int) {
		name := fold(use.Name)
		if strings.Contains(name, "name") || strings.Contains(name, "label") || strings.Contains(name, "名") {
			rating += 2
		}
		if _, object, _ := strings.Cut(use.Example, "→"); nlp.HasHan(object) {
			rating++
		}
		return rating
	}
	return slices.MaxFunc(uses, func(a, b PredicateUse) int { return rate(a) - rate(b) }).Name
}

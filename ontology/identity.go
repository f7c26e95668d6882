package ontology

import (
	"slices"

	"zhubi/nlp"
)

// groups is a union-find over nodes, in which the lowest node leads.
type groups []int32

func (g groups) find(n int32) int32 {
	for g[n] != n {
		g[n] = g[g[n]]
		n = g[n]
	}
	return n
}

func (g groups) join(a, b int32) {
	a, b = g.find(a), g.find(b)
	g[max(a, b)] = min(a, b)
}

// identify groups the nodes that are one concept.
func (p *Pack) identify() groups {
	g := make(groups, len(p.nodes))
	for i := range g {
		g[i] = int32(i)
	}
	for _, l := range p.links {
		if l.relation == Synonym && p.betweenConcepts(l) {
			g.join(l.from, l.to)
		}
	}
	p.joinTerms(g)
	p.settleEquivalences(g)
	return g
}

func (p *Pack) betweenConcepts(l link) bool {
	return p.nodes[l.from].role == concept && p.nodes[l.to].role == concept
}

// joinTerms joins each term without an IRI to one concept that has it as a label: one with an IRI if possible,
// and by its name if possible.
func (p *Pack) joinTerms(g groups) {
	isTerm := func(l label) bool { return l.rank == listedName || l.rank == citedName }
	preference := func(l label) int {
		switch {
		case p.nodes[l.node].iri != "":
			return int(l.rank)
		case isTerm(l):
			return 2 * int(foreignSynonym+1)
		}
		return int(foreignSynonym + 1)
	}
	owners := map[string]label{}
	for _, l := range p.labels {
		if isTerm(l) {
			owners[fold(l.text)] = l
		}
	}
	if len(owners) == 0 {
		return
	}
	for _, l := range p.labels {
		if isTerm(l) || p.nodes[l.node].role != concept {
			continue
		}
		text := fold(l.text)
		if owner, wanted := owners[text]; wanted && preference(l) < preference(owner) {
			owners[text] = l
		}
	}
	for _, l := range p.labels {
		if isTerm(l) {
			g.join(l.node, owners[fold(l.text)].node)
		}
	}
}

// settleEquivalences joins the concepts whose equivalence is plain or confirmed, and leaves the other claims as links.
func (p *Pack) settleEquivalences(g groups) {
	if !slices.ContainsFunc(p.links, func(l link) bool { return l.relation == Equivalent }) {
		return
	}
	// More labels than real concepts have are not compared, which bounds the work for one claim.
	const mostLabels = 16
	labels := map[int32][]string{}
	for _, l := range p.labels {
		if leader := g.find(l.node); len(labels[leader]) < mostLabels {
			labels[leader] = append(labels[leader], fold(l.text))
		}
	}
	for i, l := range p.links {
		if l.relation != Equivalent || !p.betweenConcepts(l) {
			continue
		}
		a, b := labels[g.find(l.from)], labels[g.find(l.to)]
		switch verdict := p.verdict(a, b); verdict {
		case Synonym:
			g.join(l.from, l.to)
			both := slices.Concat(a, b)
			labels[g.find(l.from)] = both[:min(len(both), mostLabels)]
		case Disjoint:
			p.links[i], p.disjoint = link{}, append(p.disjoint, []int32{l.from, l.to})
		case Ignored:
			p.links[i] = link{} // a loop, which is dropped
		case Equivalent:
		default:
			p.links[i].relation = Related
		}
	}
}

// verdict says what a claim of equivalence means between concepts with these labels.
func (p *Pack) verdict(a, b []string) Relation {
	alike := len(a) == 0 || len(b) == 0
	for _, x := range a {
		for _, y := range b {
			if relation, ruled := p.mapping[pairKey(x, y)]; ruled {
				return relation
			}
			// 栈 and 堆 might both be given one loose English label.
			alike = alike || x == y && (nlp.HasHan(x) || !slices.ContainsFunc(a, nlp.HasHan) || !slices.ContainsFunc(b, nlp.HasHan))
		}
	}
	if alike {
		return Synonym
	}
	return Equivalent
}

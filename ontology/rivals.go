package ontology

import "slices"

// maxAlternatives is the most children that still read as a choice between alternatives, not as a catalogue.
const maxAlternatives = 12

// Rivals returns the concepts that make a wrong answer in place of c: those declared disjoint with it, and its
// is-a siblings. Siblings do not count under a parent with more than 12 children, or under a bare root (one that is
// neither a kind nor a part of anything), or when they overlap with c. Nothing that shares a label with c is its rival.
func (o *Ontology) Rivals(c Concept) []Concept {
	if o == nil {
		return nil
	}
	var rivals []Concept
	for _, set := range o.disjointSetsOf.row(c) {
		rivals = append(rivals, o.disjointSets.row(set)...)
	}
	for _, parent := range o.Parents(c) {
		siblings := o.Children(parent)
		if len(siblings) > maxAlternatives || len(o.Parents(parent))+len(o.Wholes(parent)) == 0 {
			continue
		}
		for _, sibling := range siblings {
			if sibling != c && !o.overlap(c, sibling) {
				rivals = append(rivals, sibling)
			}
		}
	}
	slices.Sort(rivals)
	return slices.DeleteFunc(slices.Compact(rivals), func(rival Concept) bool {
		return rival == c || slices.ContainsFunc(o.LabelsOf(c), func(label string) bool {
			return slices.Contains(o.LabelsOf(rival), label)
		})
	})
}

// overlap reports whether one concept is a kind of the other or may be the same, or they have a child in common.
func (o *Ontology) overlap(a, b Concept) bool {
	return o.IsA(a, b) || o.IsA(b, a) || slices.Contains(o.related(a, Equivalent), b) ||
		slices.ContainsFunc(o.Children(a), func(child Concept) bool {
			return slices.Contains(o.Parents(child), b)
		})
}

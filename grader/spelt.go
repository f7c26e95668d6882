package grader

import (
	"slices"

	"zhubi/grader/outline"
	"zhubi/grader/scheme"
)

// Outline returns the question's tree, which must not be changed.
func (m *Marker) Outline() *outline.Outline { return m.outline }

// Schemes returns what was read from each whole answer in the references, leaf by leaf. The caller may change it, and
// make a reference of it with [outline.Outline.Write]. There are none for the paper's method, or a question that is one key.
func (m *Marker) Schemes() [][]outline.Written {
	if !m.guided() || len(m.leaves) == 1 && m.leaves[0].schemes() == nil {
		return nil
	}
	wholes := make([][]outline.Written, len(m.leaves[0].References))
	for _, l := range m.leaves {
		schemes := l.schemes()
		for i, reference := range l.References {
			w := outline.Written{Leaf: l.Node, KnowledgePoints: l.KnowledgePoints}
			if reference != "" && schemes != nil {
				// Scaling copies the ways and points, so a caller's edits cannot reach the marker.
				w.Scheme, schemes = schemes[0].Scaled(1), schemes[1:]
			} else {
				w.Key = reference
			}
			w.Marks = l.Marks
			wholes[i] = append(wholes[i], w)
		}
	}
	return wholes
}

// Ways returns the ways to answer one of the outline's leaves, from all of its references. The caller must not change them.
func (m *Marker) Ways(node *outline.Node) (ways []scheme.Way) {
	for _, s := range m.leaves[slices.Index(m.outline.Leaves, node)].schemes() {
		ways = append(ways, s.Ways...)
	}
	return ways
}

// Rubric returns references that grade as the question's own do, with every part, point and rule spelt out for editing.
func (m *Marker) Rubric() []string {
	wholes := m.Schemes()
	if wholes == nil {
		return m.question.References
	}
	references := make([]string, len(wholes))
	for i, whole := range wholes {
		references[i] = m.outline.Write(whole)
	}
	return references
}

// Echoes returns the sentences of the key that are no points, since they only repeat the prompt.
func (m *Marker) Echoes() (echoes []string) {
	for _, l := range m.leaves {
		for _, s := range l.schemes() {
			for _, way := range s.Ways {
				echoes = append(echoes, way.Echoes...)
			}
		}
	}
	return echoes
}

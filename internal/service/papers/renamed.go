package papers

import "slices"

// Renamed returns a successor whose marked examples have their students' new ids, and reports whether any has changed.
func (p *Paper) Renamed(newIDs map[string]string) (next *Paper, changed bool) {
	next = p.Successor()
	for questionID, marks := range p.Examples {
		marks = slices.Clone(marks)
		for i, mark := range marks {
			if id := newIDs[mark.ID]; id != "" {
				marks[i].ID, changed = id, true
			}
		}
		next.Examples[questionID] = marks
	}
	return next, changed
}

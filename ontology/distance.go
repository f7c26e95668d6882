package ontology

import (
	"container/heap"
	"slices"
)

// Horizon is how many of the nearest concepts a Source measures the distance to. Any others count as unconnected,
// which keeps its time and memory the same in an ontology of any size.
const Horizon = 2048

// edge is a link as seen from one of its ends.
type edge struct {
	length   float64
	to       Concept
	relation Relation
}

// edgeLengths returns the function 1/W - 1, where W weighs a link's type, its density and its depth.
func (o *Ontology) edgeLengths() func(link) float64 {
	depths := o.depths()
	deepest, mostChildren := int32(1), 1
	for c, depth := range depths {
		deepest, mostChildren = max(deepest, depth), max(mostChildren, len(o.Children(Concept(c))))
	}
	return func(l link) float64 {
		kind := 0.25
		switch l.relation {
		case KindOf:
			kind = 0.75
		case PartOf:
			kind = 0.5
		}
		density := float64(len(o.Children(Concept(l.to)))) / float64(mostChildren)
		depth := float64(max(depths[l.from], depths[l.to])) / float64(deepest)
		return 1/(0.6*kind+0.2*density+0.2*depth) - 1
	}
}

// depths counts the concepts on the shortest is-a path from a root, so that a root has depth 1.
func (o *Ontology) depths() []int32 {
	depths := make([]int32, o.Len())
	descend := func(queue ...Concept) {
		for _, root := range queue {
			depths[root] = 1
		}
		for i := 0; i < len(queue); i++ {
			for _, child := range o.Children(queue[i]) {
				if depths[child] == 0 {
					depths[child] = depths[queue[i]] + 1
					queue = append(queue, child)
				}
			}
		}
	}
	var roots []Concept
	for c := range Concept(o.Len()) {
		if len(o.Parents(c)) == 0 {
			roots = append(roots, c)
		}
	}
	descend(roots...)
	// What is left hangs from a cycle: climb until a concept repeats, and take that one as the root.
	climbed := make([]bool, o.Len())
	for c := range Concept(o.Len()) {
		if depths[c] == 0 {
			for ; !climbed[c]; c = o.Parents(c)[0] {
				climbed[c] = true
			}
			descend(c)
		}
	}
	return depths
}

// arrival is the last step of a shortest path.
type arrival struct {
	distance float64
	from, to Concept
	relation Relation
}

// nearest runs Dijkstra's search from start as far as the Horizon, or until it has reached all of some targets.
func (o *Ontology) nearest(start Concept, targets []Concept) map[Concept]arrival {
	reached := map[Concept]arrival{}
	queue := arrivals{{from: start, to: start}}
	missing := len(targets)
	for len(queue) > 0 && len(reached) < Horizon {
		next := queue[0]
		heap.Pop(&queue)
		if _, done := reached[next.to]; done {
			continue
		}
		reached[next.to] = next
		if slices.Contains(targets, next.to) {
			if missing--; missing == 0 {
				break
			}
		}
		for _, e := range o.edges.row(next.to) {
			if _, done := reached[e.to]; !done {
				queue = append(queue, arrival{next.distance + e.length, next.to, e.to, e.relation})
				heap.Fix(&queue, len(queue)-1)
			}
		}
	}
	return reached
}

// arrivals is a heap whose items are appended and read directly, which saves boxing each one.
type arrivals []arrival

func (q arrivals) Len() int           { return len(q) }
func (q arrivals) Less(i, j int) bool { return q[i].distance < q[j].distance }
func (q arrivals) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *arrivals) Push(item any)     { *q = append(*q, item.(arrival)) }
func (q *arrivals) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}

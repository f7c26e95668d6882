package cdm

import "slices"

// Link says that one knowledge point must be mastered before another.
type Link struct {
	Prerequisite string `json:"prerequisite"`
	Point        string `json:"knowledge_point"`
}

// Hierarchy holds the prerequisites among knowledge points, by index. The zero value has none, for any number of points.
type Hierarchy struct {
	prerequisites [][]int
}

// NewHierarchy refuses a link to an unknown point, and a cycle.
func NewHierarchy(points []string, links []Link) (Hierarchy, error) {
	if len(links) == 0 {
		return Hierarchy{}, nil
	}
	index := make(map[string]int, len(points))
	for k, name := range points {
		index[name] = k
	}
	h := Hierarchy{prerequisites: make([][]int, len(points))}
	for _, link := range links {
		for _, name := range []string{link.Prerequisite, link.Point} {
			if _, known := index[name]; !known {
				return Hierarchy{}, &Error{Fault: UnknownPoint, Points: []string{name}}
			}
		}
		k := index[link.Point]
		h.prerequisites[k] = append(h.prerequisites[k], index[link.Prerequisite])
	}
	for k, before := range h.prerequisites {
		slices.Sort(before)
		h.prerequisites[k] = slices.Compact(before)
	}
	if _, cycle := h.sort(len(points)); cycle != nil {
		err := &Error{Fault: Cycle}
		for _, k := range slices.Backward(cycle) {
			err.Points = append(err.Points, points[k])
		}
		return Hierarchy{}, err
	}
	return h, nil
}

// LinkedPoints lists the points that links name, in order of first mention.
func LinkedPoints(links []Link) (points []string) {
	seen := map[string]bool{}
	for _, link := range links {
		for _, name := range []string{link.Prerequisite, link.Point} {
			if !seen[name] {
				seen[name], points = true, append(points, name)
			}
		}
	}
	return points
}

// Links names the direct prerequisites.
func (h Hierarchy) Links(points []string) (links []Link) {
	for k, before := range h.prerequisites {
		for _, p := range before {
			links = append(links, Link{points[p], points[k]})
		}
	}
	return links
}

// Prerequisites returns the direct prerequisites of point k, ascending. The caller must not change them.
func (h Hierarchy) Prerequisites(k int) []int {
	if k >= len(h.prerequisites) {
		return nil
	}
	return h.prerequisites[k]
}

// Ancestors returns every direct and indirect prerequisite of point k, ascending.
func (h Hierarchy) Ancestors(k int) []int {
	found, seen := []int{k}, map[int]bool{}
	for next := 0; next < len(found); next++ {
		for _, p := range h.Prerequisites(found[next]) {
			if !seen[p] {
				seen[p], found = true, append(found, p)
			}
		}
	}
	slices.Sort(found[1:])
	return found[1:]
}

// Order lists the points so that each follows its prerequisites.
func (h Hierarchy) Order(points int) []int {
	order, _ := h.sort(points)
	return order
}

// sort returns an order of study or else a cycle, in which each point needs the next.
func (h Hierarchy) sort(points int) (order, cycle []int) {
	entered, done := make([]bool, points), make([]bool, points)
	var path []int
	var visit func(k int)
	visit = func(k int) {
		switch {
		case done[k] || cycle != nil:
		case entered[k]:
			cycle = append(slices.Clone(path[slices.Index(path, k):]), k)
		default:
			entered[k], path = true, append(path, k)
			for _, p := range h.Prerequisites(k) {
				visit(p)
			}
			done[k], path, order = true, path[:len(path)-1], append(order, k)
		}
	}
	for k := range points {
		visit(k)
	}
	return order, cycle
}

// Reachability returns the columns of the reachability matrix: each point with all its prerequisites. It takes up to 64 points.
func (h Hierarchy) Reachability(points int) []State {
	columns := make([]State, points)
	for k := range columns {
		columns[k] = StateOf(h.Ancestors(k)...) | StateOf(k)
	}
	return columns
}

// States lists the allowed states, from the empty one to the full one, or refuses when there are more than limit.
func (h Hierarchy) States(points, limit int) ([]State, error) {
	if points > MaxPoints {
		return nil, &Error{Fault: TooManyPoints, Value: float64(points), Limit: MaxPoints}
	}
	states := []State{0}
	for _, k := range h.Order(points) {
		before := StateOf(h.Prerequisites(k)...)
		for _, s := range states {
			if s.Covers(before) {
				states = append(states, s|1<<k)
			}
		}
		if len(states) > limit {
			return nil, &Error{Fault: TooManyStates, Limit: float64(limit)}
		}
	}
	return states, nil
}

// LinksAmong links the points that have a name, following prerequisites through those whose name is empty.
func (h Hierarchy) LinksAmong(names []string) (links []Link) {
	for k, point := range names {
		if point == "" {
			continue
		}
		for _, before := range h.Ancestors(k) {
			if names[before] != "" {
				links = append(links, Link{Prerequisite: names[before], Point: point})
			}
		}
	}
	return links
}

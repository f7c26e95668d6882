package design

import (
	"slices"

	"zhubi/cdm"
)

// Part is a set of knowledge points that no item or prerequisite joins to any other. A test is complete if each of its
// parts is, and the parts have far fewer states than the whole.
type Part struct {
	Points    []string
	Hierarchy cdm.Hierarchy
	// Items count their points within the part. Indexes are their places in the whole test.
	Items   []cdm.ItemModel
	Indexes []int
}

// Parts splits a test whose items are all labelled.
func Parts(points []string, hierarchy cdm.Hierarchy, items []cdm.ItemModel) ([]Part, error) {
	leaders := make([]int, len(points))
	for k := range leaders {
		leaders[k] = k
	}
	leader := func(k int) int {
		for ; leaders[k] != k; k = leaders[k] {
			leaders[k] = leaders[leaders[k]]
		}
		return k
	}
	join := func(k int, others []int) {
		for _, other := range others {
			a, b := leader(k), leader(other)
			leaders[max(a, b)] = min(a, b)
		}
	}
	for k := range points {
		join(k, hierarchy.Prerequisites(k))
	}
	for _, item := range items {
		join(item.Points[0], item.Points)
	}
	var parts []Part
	partOf, place, links := make([]int, len(points)), make([]int, len(points)), make([][]cdm.Link, len(points))
	for k, name := range points {
		if leader(k) == k {
			partOf[k], parts = len(parts), append(parts, Part{})
		}
		p := partOf[leader(k)]
		partOf[k], place[k], parts[p].Points = p, len(parts[p].Points), append(parts[p].Points, name)
		for _, before := range hierarchy.Prerequisites(k) {
			links[p] = append(links[p], cdm.Link{Prerequisite: points[before], Point: name})
		}
	}
	for j, item := range items {
		part := &parts[partOf[item.Points[0]]]
		item.Points = slices.Clone(item.Points)
		for n, k := range item.Points {
			item.Points[n] = place[k]
		}
		part.Items, part.Indexes = append(part.Items, item), append(part.Indexes, j)
	}
	for p := range parts {
		var err error
		if parts[p].Hierarchy, err = cdm.NewHierarchy(parts[p].Points, links[p]); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

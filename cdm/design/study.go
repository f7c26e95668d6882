package design

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"zhubi/cdm"
)

// Core is the kind of complete matrix around which a test is built.
type Core string

// The kinds of core.
const (
	Reachability Core = "R"
	Structured   Core = "SSCQM"
	Unstructured Core = "USCQM"
)

// longTest is the number of items in the paper's long tests.
const longTest = 40

// Condition is one cell of the two simulation studies in the paper on simplest complete Q matrices.
type Condition struct {
	Study     int
	Hierarchy string
	Points    int
	// High is the upper end of slips and guesses.
	High float64
	// Of Items in all, CoreItems come from matrices of the Core, and the rest from a matrix that is not complete.
	Items, CoreItems int
	Core             Core

	space    Space
	matrices []Matrix
}

// Conditions lists the cells of study 1 (six knowledge points, three levels of error) and study 2 (five to eight points).
func Conditions() (conditions []Condition, err error) {
	for _, h := range []struct {
		study, points int
		name, edges   string
	}{
		{1, 6, "linear", "12 23 34 45 56"},
		{1, 6, "convergent a", "12 23 34 35 46 56"},
		{1, 6, "convergent b", "12 13 34 45 26 56"},
		{1, 6, "convergent c", "12 13 14 35 26 46 56"},
		{1, 6, "divergent", "12 13 24 35 36"},
		{1, 6, "unstructured", "12 13 14 15 16"},
		{2, 5, "linear", "12 23 34 45"},
		{2, 5, "convergent", "12 23 24 35 45"},
		{2, 5, "divergent", "12 13 24 35"},
		{2, 5, "unstructured", "12 13 14 15"},
		{2, 6, "linear", "12 23 34 45 56"},
		{2, 6, "convergent", "12 23 34 35 46 56"},
		{2, 6, "divergent", "12 13 24 35 36"},
		{2, 6, "unstructured", "12 13 14 15 16"},
		{2, 7, "linear", "12 23 34 45 56 67"},
		{2, 7, "convergent", "12 23 34 45 46 57 67"},
		{2, 7, "divergent", "12 13 24 35 36 47"},
		{2, 7, "unstructured", "12 13 14 15 16 17"},
		{2, 8, "linear", "12 23 34 45 56 67 78"},
		{2, 8, "convergent", "12 23 34 45 56 57 68 78"},
		{2, 8, "divergent", "12 13 24 35 36 47 58"},
		{2, 8, "unstructured", "12 13 14 15 16 17 18"},
	} {
		space, err := numberedSpace(h.points, h.edges)
		if err != nil {
			return nil, err
		}
		designs, err := space.All()
		if err != nil {
			return nil, err
		}
		long, short := []float64{0.15, 0.25, 0.35}, []float64{0.15, 0.25, 0.35}
		if h.study == 2 {
			long, short = long[2:], short[:1]
		}
		c := Condition{Study: h.study, Hierarchy: h.name, Points: h.points, space: space}
		conditions = slices.Concat(conditions, c.tests(designs, longTest, long), c.tests(designs, h.points, short))
	}
	return conditions, nil
}

// tests varies the error, the core and, in a long test, the number of its matrices, up to the length of the reachability matrix.
func (c Condition) tests(designs []Design, items int, highs []float64) (conditions []Condition) {
	matrices := map[Core][]Matrix{Reachability: {c.space.Reachability}}
	for _, d := range designs {
		matrices[Structured], matrices[Unstructured] = append(matrices[Structured], d.Structured), append(matrices[Unstructured], d.Unstructured...)
	}
	c.Items = items
	for _, c.High = range highs {
		for _, c.Core = range []Core{Reachability, Structured, Unstructured} {
			if c.matrices = matrices[c.Core]; len(c.matrices) == 0 {
				continue
			}
			size := len(c.matrices[0])
			for c.CoreItems = size; items > c.Points && c.CoreItems < c.Points; c.CoreItems += size {
				conditions = append(conditions, c)
			}
			c.CoreItems = c.Points
			conditions = append(conditions, c)
		}
	}
	return conditions
}

// numberedSpace reads edges such as "12 13", in which point 1 comes before points 2 and 3.
func numberedSpace(points int, edges string) (Space, error) {
	var links []cdm.Link
	for edge := range strings.FieldsSeq(edges) {
		links = append(links, cdm.Link{Prerequisite: edge[:1], Point: edge[1:]})
	}
	hierarchy, err := cdm.NewHierarchy(strings.Split("123456789"[:points], ""), links)
	if err != nil {
		return Space{}, err
	}
	return NewSpace(points, hierarchy)
}

// Run simulates a condition under RP-DINA, drawing its matrices anew for each replication.
func (c Condition) Run(ctx context.Context, students, replications int, seed uint64) (Accuracy, error) {
	return c.space.simulate(ctx, c.draw, Simulation{Students: students, Replications: replications, High: c.High, Seed: seed})
}

func (c Condition) draw(random *rand.Rand) []cdm.ItemModel {
	var test Matrix
	for len(test) < c.CoreItems {
		m := c.matrices[random.IntN(len(c.matrices))]
		for _, j := range random.Perm(len(m))[:min(len(m), c.CoreItems-len(test))] {
			test = append(test, m[j])
		}
	}
	if len(test) < c.Items {
		for filler := c.incomplete(random); len(test) < c.Items; {
			test = append(test, filler[random.IntN(len(filler))])
		}
	}
	return test.Items(cdm.RPDINA)
}

// incomplete takes the kinds of item in random order, and keeps each that leaves the matrix incomplete.
// The kinds are the allowed states or, around an unstructured core, all sets of points.
func (c Condition) incomplete(random *rand.Rand) (m Matrix) {
	kinds := Matrix(c.space.States[1:])
	if c.Core == Unstructured {
		kinds = nil
		for needs := cdm.State(1); needs < 1<<c.Points; needs++ {
			kinds = append(kinds, needs)
		}
	}
	groups, items := confusion{c.space.States}, kinds.Items(cdm.RPDINA)
	for _, j := range random.Perm(len(kinds)) {
		if left := groups.split(&items[j]); len(left) > 0 {
			groups, m = left, append(m, kinds[j])
		}
	}
	return m
}

// Published returns the floors that the paper gives for the condition, or zeros where it gives none.
func (c Condition) Published() Accuracy {
	switch {
	case c.Items == longTest && c.Study == 1 && c.High == 0.15:
		return Accuracy{0.95, 0.99}
	case c.Items == longTest && c.Study == 2:
		return Accuracy{0.88, 0.97}
	}
	return Accuracy{}
}

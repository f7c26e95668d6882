// Package knowledge finds the knowledge points that a paper tests, and their prerequisites.
package knowledge

import (
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/nlp"
	"zhubi/ontology"
)

// Map is what a paper tests.
type Map struct {
	Points []string `json:"points"`
	// Suggested is set when no question named its knowledge points, so that they came from the ontology.
	Suggested bool `json:"suggested"`
	// Prerequisites holds, for each point, the positions of the points that are learnt directly before it.
	Prerequisites [][]int `json:"prerequisites"`
}

var prerequisiteCycle = problem.NewKind("prerequisite_cycle",
	"the ontology makes %s prerequisites of one another, so the links among them were not used",
	"本体中 %s 互为先修，诊断时未采用它们之间的先修关系")

// Of finds what a paper tests, with the positions of each question's points. The ontology may be nil.
// With a segmenter, it suggests points for a paper that names none.
func Of(questions []exam.Question, o *ontology.Ontology, segmenter *nlp.Segmenter) (m Map, tested [][]int, notes []problem.Note) {
	tested = make([][]int, len(questions))
	names := make([][]string, len(questions))
	for i, question := range questions {
		names[i] = question.KnowledgePoints
	}
	if !NamedBy(questions) && segmenter != nil {
		names = Suggest(questions, o, segmenter)
		m.Suggested = slices.ContainsFunc(names, func(row []string) bool { return row != nil })
	}
	positions := map[string]int{}
	for i, row := range names {
		for _, name := range row {
			key := Key(name, o)
			at, known := positions[key]
			if !known {
				at = len(m.Points)
				positions[key], m.Points = at, append(m.Points, name)
			}
			if !slices.Contains(tested[i], at) {
				tested[i] = append(tested[i], at)
			}
		}
	}
	var cyclic []string
	if m.Prerequisites, cyclic = prerequisitesAmong(m.Points, o); cyclic != nil {
		notes = append(notes, prerequisiteCycle.At(problem.Place{}, strings.Join(cyclic, "、")).Note())
	}
	return m, tested, notes
}

// Key is the same for all the names of one knowledge point.
func Key(name string, o *ontology.Ontology) string {
	if concepts := o.Lookup(name); len(concepts) == 1 {
		name = o.Name(concepts[0])
	}
	return nlp.Fold(name)
}

// NamedBy reports whether any question names its knowledge points. If none does, they are suggested.
func NamedBy(questions []exam.Question) bool {
	return slices.ContainsFunc(questions, func(q exam.Question) bool { return len(q.KnowledgePoints) > 0 })
}

// prerequisitesAmong follows prerequisite links through concepts that the paper does not test, and keeps the links
// that no others imply. It also names the points that lie on a cycle, between which it keeps none.
func prerequisitesAmong(points []string, o *ontology.Ontology) (direct [][]int, cyclic []string) {
	concepts, needs := make([][]ontology.Concept, len(points)), make([][]bool, len(points))
	for i, name := range points {
		concepts[i] = o.Lookup(name)
	}
	for i := range points {
		earlier := allPrerequisites(o, concepts[i])
		for j := range points {
			needs[i] = append(needs[i], i != j && slices.ContainsFunc(concepts[j], func(c ontology.Concept) bool { return earlier[c] }))
		}
	}
	after := func(i, j int) bool { return needs[i][j] && !needs[j][i] }
	direct = make([][]int, len(points))
	for i, name := range points {
		var all []int
		for j := range points {
			if after(i, j) {
				all = append(all, j)
			} else if needs[i][j] && !slices.Contains(cyclic, name) {
				cyclic = append(cyclic, name)
			}
		}
		for _, j := range all {
			if !slices.ContainsFunc(all, func(between int) bool { return after(between, j) }) {
				direct[i] = append(direct[i], j)
			}
		}
	}
	return direct, cyclic
}

func allPrerequisites(o *ontology.Ontology, concepts []ontology.Concept) map[ontology.Concept]bool {
	found := map[ontology.Concept]bool{}
	for queue := slices.Clone(concepts); len(queue) > 0; queue = queue[1:] {
		for _, earlier := range o.Prerequisites(queue[0]) {
			if !found[earlier] {
				found[earlier], queue = true, append(queue, earlier)
			}
		}
	}
	return found
}

// Names lists the knowledge points at these positions.
func (k Map) Names(positions []int) string {
	return strings.Join(NamesAt(k.Points, positions), "、")
}

// NamesAt is never nil, so that an empty set is [] in JSON.
func NamesAt(names []string, places []int) []string {
	chosen := make([]string, len(places))
	for i, k := range places {
		chosen[i] = names[k]
	}
	return chosen
}

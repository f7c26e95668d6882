// Package design plans and checks tests that can tell knowledge states apart.
package design

import (
	"cmp"

	"zhubi/cdm"
	"zhubi/cdm/design"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/problem"
)

// Blueprint is the shortest tests that can diagnose a syllabus. Items and states are lists of knowledge points.
type Blueprint struct {
	Points []string `json:"knowledge_points"`
	// Reachability holds each point with all its prerequisites.
	Reachability [][]string `json:"reachability"`
	States       int        `json:"states"`
	// AllowedStates runs from the empty state to the full one.
	AllowedStates [][]string        `json:"allowed_states"`
	Structured    []BlueprintMatrix `json:"structured"`
	Notes         []problem.Note    `json:"notes"`
}

// BlueprintMatrix is a structured simplest complete Q matrix, with unstructured ones of the same length.
type BlueprintMatrix struct {
	Items        [][]string   `json:"items"`
	Unstructured [][][]string `json:"unstructured"`
}

// Options say how many matrices are wanted.
type Options struct {
	// Count is the most structured matrices, and the most unstructured ones for each. Zero means 3.
	Count int
	All   bool
}

// MaxCount bounds [Options.Count].
const MaxCount = 20

// NewBlueprint finds the simplest complete Q matrices, best first unless all are wanted. Its error is a [problem.Problem].
func NewBlueprint(syllabus Syllabus, options Options) (*Blueprint, error) {
	if options.Count < 0 || options.Count > MaxCount {
		return nil, badDesignCount.At(problem.Place{}, MaxCount)
	}
	x, err := syllabus.index(nil)
	if err != nil {
		return nil, err
	}
	space, err := design.NewSpace(len(x.names), x.hierarchy)
	if err != nil {
		return nil, Refusal(err)
	}
	var designs []design.Design
	proved := true
	if !options.All {
		designs, proved = space.Best(cmp.Or(options.Count, 3))
	} else if designs, err = space.All(); err != nil {
		return nil, Refusal(err)
	}
	b := &Blueprint{
		Points: x.names, Reachability: namesOfStates(x.names, space.Reachability),
		States: len(space.States), AllowedStates: namesOfStates(x.names, space.States),
		Notes: []problem.Note{designSummary.At(problem.Place{}, len(x.names), len(space.States), len(designs[0].Structured)).Note(), simplestAmongColumns.At(problem.Place{}).Note()},
	}
	if !proved {
		b.Notes = append(b.Notes, maybeNotFewest.At(problem.Place{}).Note())
	}
	for _, d := range designs {
		m := BlueprintMatrix{Items: namesOfStates(x.names, d.Structured), Unstructured: make([][][]string, len(d.Unstructured))}
		for i, u := range d.Unstructured {
			m.Unstructured[i] = namesOfStates(x.names, u)
		}
		b.Structured = append(b.Structured, m)
	}
	return b, nil
}

// OutlineQuestions turns the items of a blueprint into questions with one mark for each knowledge point.
func OutlineQuestions(items [][]string) []exam.Question {
	questions := make([]exam.Question, len(items))
	for j, points := range items {
		questions[j].KnowledgePoints, questions[j].MaxScore, questions[j].Step = points, float64(len(points)), 1
	}
	return questions
}

// QuestionOfItem turns a row of a Q matrix into a question: a subjective one marked in half marks, or else right or wrong.
func QuestionOfItem(item cdm.Item, points []string) exam.Question {
	q := exam.Question{ID: item.ID, KnowledgePoints: knowledge.NamesAt(points, item.Points)}
	if q.MaxScore, q.Step, q.Type = cmp.Or(item.MaxScore, 1), 0.5, grader.SingleChoice; item.Subjective {
		q.Type = grader.Subjective
	}
	return q
}

// Models lists the models under which a paper can be checked, the default first.
func Models() (names []string) {
	for _, rule := range cdm.Rules() {
		names = append(names, string(rule))
	}
	return names
}

package design

import (
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/problem"
	"zhubi/nlp"
	"zhubi/ontology"
)

// MaxSyllabusPoints bounds the knowledge points of a syllabus with those of its paper.
const MaxSyllabusPoints = 1000

// Syllabus is the knowledge points that a test should diagnose, with their prerequisites.
// A point that only a link names is one of them too. Names match in any width, script or letter case.
type Syllabus struct {
	Points []string   `json:"knowledge_points"`
	Links  []cdm.Link `json:"hierarchy"`
}

// SyllabusOf names the links among a paper's knowledge points.
func SyllabusOf(k knowledge.Map) Syllabus {
	s := Syllabus{Points: k.Points}
	for point, before := range k.Prerequisites {
		for _, p := range before {
			s.Links = append(s.Links, cdm.Link{Prerequisite: k.Points[p], Point: k.Points[point]})
		}
	}
	return s
}

// OntologySyllabus takes the prerequisite links among some concepts, following them through the others.
// Without names, it takes every concept that has such a link.
func OntologySyllabus(o *ontology.Ontology, names []string) (Syllabus, []problem.Note, error) {
	for _, name := range names {
		if len(o.Lookup(name)) == 0 {
			return Syllabus{}, nil, notInSyllabus.At(problem.Place{}, name)
		}
	}
	if len(names) == 0 {
		for c := range ontology.Concept(o.Len()) {
			if len(o.Prerequisites(c))+len(o.Dependents(c)) > 0 {
				names = append(names, o.Name(c))
			}
		}
	}
	if len(names) > cdm.MaxPoints {
		return Syllabus{}, nil, tooLargeToDesign.At(problem.Place{})
	}
	_, syllabus, notes := WithKnowledge([]exam.Question{{KnowledgePoints: names}}, o, nil)
	return syllabus, notes, nil
}

// WithKnowledge returns a paper's questions with their knowledge points as its analysis reads them, and the syllabus of
// those points. The ontology may be nil. With a segmenter, it suggests points for a paper that names none.
func WithKnowledge(questions []exam.Question, o *ontology.Ontology, segmenter *nlp.Segmenter) ([]exam.Question, Syllabus, []problem.Note) {
	found, tested, notes := knowledge.Of(questions, o, segmenter)
	questions = slices.Clone(questions)
	for j, points := range tested {
		questions[j].KnowledgePoints = knowledge.NamesAt(found.Points, points)
	}
	if found.Suggested {
		notes = append(notes, pointsSuggested.At(problem.Place{}).Note())
	}
	return questions, SyllabusOf(found), notes
}

// Among keeps the named points and those of any questions, and follows links through the others.
func (s Syllabus) Among(names []string, questions ...exam.Question) (Syllabus, error) {
	all, err := s.index(questions)
	if err != nil {
		return Syllabus{}, err
	}
	for _, name := range names {
		if _, known := all.places[exam.PointKey(name)]; !known {
			return Syllabus{}, notInSyllabus.At(problem.Place{}, name)
		}
	}
	return all.among(all.pointsOf(append([]exam.Question{{KnowledgePoints: names}}, questions...)...)), nil
}

// pointIndex numbers knowledge points.
type pointIndex struct {
	names     []string
	places    map[string]int
	hierarchy cdm.Hierarchy
}

// index numbers the syllabus's points and then any others that the questions name.
func (s Syllabus) index(questions []exam.Question) (x pointIndex, err error) {
	x.places = map[string]int{}
	names := slices.Concat(s.Points, cdm.LinkedPoints(s.Links))
	for _, q := range questions {
		names = append(names, q.KnowledgePoints...)
	}
	for _, name := range names {
		if _, known := x.places[exam.PointKey(name)]; !known {
			x.places[exam.PointKey(name)], x.names = len(x.names), append(x.names, name)
		}
	}
	switch {
	case len(x.names) == 0:
		return x, nothingToDesign.At(problem.Place{})
	case len(x.names) > MaxSyllabusPoints:
		return x, tooLargeToDesign.At(problem.Place{})
	}
	links := make([]cdm.Link, len(s.Links))
	for i, link := range s.Links {
		links[i] = cdm.Link{Prerequisite: x.names[x.places[exam.PointKey(link.Prerequisite)]], Point: x.names[x.places[exam.PointKey(link.Point)]]}
	}
	x.hierarchy, err = cdm.NewHierarchy(x.names, links)
	return x, Refusal(err)
}

// pointsOf returns the questions' points, ascending.
func (x pointIndex) pointsOf(questions ...exam.Question) (points []int) {
	for _, q := range questions {
		for _, name := range q.KnowledgePoints {
			points = append(points, x.places[exam.PointKey(name)])
		}
	}
	slices.Sort(points)
	return slices.Compact(points)
}

func (x pointIndex) among(kept []int) Syllabus {
	names := make([]string, len(x.names))
	for _, k := range kept {
		names[k] = x.names[k]
	}
	return Syllabus{Points: knowledge.NamesAt(x.names, kept), Links: x.hierarchy.LinksAmong(names)}
}

func namesOfStates(names []string, states []cdm.State) [][]string {
	sets := make([][]string, len(states))
	for i, state := range states {
		sets[i] = knowledge.NamesAt(names, state.Points())
	}
	return sets
}

package exam

import (
	"slices"

	"zhubi/cdm"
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

// Syllabus names the knowledge's links.
func (k Knowledge) Syllabus() Syllabus {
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
func OntologySyllabus(o *ontology.Ontology, names []string) (Syllabus, []Note, error) {
	for _, name := range names {
		if len(o.Lookup(name)) == 0 {
			return Syllabus{}, nil, notInSyllabus.At(Place{}, name)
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
		return Syllabus{}, nil, tooLargeToDesign.At(Place{})
	}
	_, syllabus, notes := WithKnowledge([]Question{{KnowledgePoints: names}}, o, nil)
	return syllabus, notes, nil
}

// WithKnowledge returns a paper's questions with their knowledge points as its analysis reads them, and the syllabus of
// those points. The ontology may be nil. With a segmenter, it suggests points for a paper that names none.
func WithKnowledge(questions []Question, o *ontology.Ontology, segmenter *nlp.Segmenter) ([]Question, Syllabus, []Note) {
	summary := Summary{Items: make([]Item, len(questions))}
	summary.mapKnowledge(questions, o, segmenter)
	questions = slices.Clone(questions)
	for j, item := range summary.Items {
		questions[j].KnowledgePoints = namesAt(summary.Knowledge.Points, item.KnowledgePoints)
	}
	if summary.Knowledge.Suggested {
		summary.note(pointsSuggested)
	}
	return questions, summary.Knowledge.Syllabus(), summary.Notes
}

// Among keeps the named points and those of any questions, and follows links through the others.
func (s Syllabus) Among(names []string, questions ...Question) (Syllabus, error) {
	all, err := s.index(questions)
	if err != nil {
		return Syllabus{}, err
	}
	for _, name := range names {
		if _, known := all.places[PointKey(name)]; !known {
			return Syllabus{}, notInSyllabus.At(Place{}, name)
		}
	}
	return all.among(all.pointsOf(append([]Question{{KnowledgePoints: names}}, questions...)...)), nil
}

// pointIndex numbers knowledge points.
type pointIndex struct {
	names     []string
	places    map[string]int
	hierarchy cdm.Hierarchy
}

// index numbers the syllabus's points and then any others that the questions name.
func (s Syllabus) index(questions []Question) (x pointIndex, err error) {
	x.places = map[string]int{}
	names := slices.Concat(s.Points, cdm.LinkedPoints(s.Links))
	for _, q := range questions {
		names = append(names, q.KnowledgePoints...)
	}
	for _, name := range names {
		if _, known := x.places[PointKey(name)]; !known {
			x.places[PointKey(name)], x.names = len(x.names), append(x.names, name)
		}
	}
	switch {
	case len(x.names) == 0:
		return x, nothingToDesign.At(Place{})
	case len(x.names) > MaxSyllabusPoints:
		return x, tooLargeToDesign.At(Place{})
	}
	links := make([]cdm.Link, len(s.Links))
	for i, link := range s.Links {
		links[i] = cdm.Link{Prerequisite: x.names[x.places[PointKey(link.Prerequisite)]], Point: x.names[x.places[PointKey(link.Point)]]}
	}
	x.hierarchy, err = cdm.NewHierarchy(x.names, links)
	return x, designProblem(err)
}

// pointsOf returns the questions' points, ascending.
func (x pointIndex) pointsOf(questions ...Question) (points []int) {
	for _, q := range questions {
		for _, name := range q.KnowledgePoints {
			points = append(points, x.places[PointKey(name)])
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
	return Syllabus{Points: namesAt(x.names, kept), Links: x.hierarchy.LinksAmong(names)}
}

// namesAt is never nil, so that an empty set is [] in JSON.
func namesAt(names []string, places []int) []string {
	chosen := make([]string, len(places))
	for i, k := range places {
		chosen[i] = names[k]
	}
	return chosen
}

func namesOfStates(names []string, states []cdm.State) [][]string {
	sets := make([][]string, len(states))
	for i, state := range states {
		sets[i] = namesAt(names, state.Points())
	}
	return sets
}

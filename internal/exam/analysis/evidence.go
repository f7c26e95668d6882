package analysis

import (
	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/lists"
)

// Evidence is what a diagnosis of a sitting goes by.
type Evidence struct {
	// Data has a row for each of Students: those with a score on an item that has knowledge points.
	Data     cdm.Data
	Students []exam.Student
	// Concepts has the [knowledge.Key] of each of the data's points.
	Concepts []string
	// Wordings has each item's own text, and that of the question which it comes from.
	Wordings [][]string
}

// Evidence takes the place of [Analyser.Finish] for a caller who diagnoses by other means.
func (a *Analyser) Evidence() (e Evidence, err error) {
	if a.err != nil {
		return e, a.err
	}
	whole := &Analysis{Students: a.students}
	whole.listItems(a.questions)
	whole.mapKnowledge(a.questions, a.options)
	data, students, err := a.diagnosed(whole).matrices()
	e.Data, e.Students = data, lists.Map(students, func(s *StudentReport) exam.Student { return s.Student })
	e.Concepts = lists.Map(data.Points, func(name string) string { return knowledge.Key(name, a.options.Ontology) })
	for _, q := range a.questions {
		for _, item := range exam.ByPoint([]exam.Question{asDiagnosed(q)}) {
			e.Wordings = append(e.Wordings, []string{exam.PlainText(item.Text), exam.PlainText(q.Text)})
		}
	}
	return e, err
}

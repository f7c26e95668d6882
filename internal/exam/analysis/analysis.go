// Package analysis gathers one sitting's statistics, diagnosis and advice for its reports.
package analysis

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/ontology"
)

// Analysis is everything that a report says about one sitting, bar the explanation of each answer. An [Analyser] makes it.
// It survives JSON. Its two parts can be stored apart, since a page needs the summary and only the students that it shows.
type Analysis struct {
	Summary
	// Students are in the order in which their first score came.
	Students []StudentReport `json:"students"`
}

// Summary is the part of an analysis that does not grow with the number of students.
type Summary struct {
	Sources Sources           `json:"sources"`
	Items   []statistics.Item `json:"items"`
	// FullMarks counts as many optional questions as most students chose, and no question that is [statistics.Item.LeftOut].
	FullMarks float64       `json:"full_marks"`
	Knowledge knowledge.Map `json:"knowledge"`
	// Exactly one of Diagnosis and NoDiagnosis is set.
	Diagnosis   *DiagnosisSummary `json:"diagnosis,omitempty"`
	NoDiagnosis *problem.Note     `json:"no_diagnosis,omitempty"`
	Overall     statistics.Group  `json:"overall"`
	// Classes is empty unless the students are in several. Students with no class are then a class with no name.
	Classes []statistics.Group `json:"classes,omitempty"`
	// Notes are what a teacher should know before trusting the figures. They may name students.
	Notes []problem.Note `json:"notes,omitempty"`
}

// Sources name what the scores were made with.
type Sources struct {
	Method     string   `json:"method"`
	Thesaurus  string   `json:"thesaurus"`
	Ontologies []string `json:"ontologies"`
	// Meaning is the version of the meaning model, or empty if none was used.
	Meaning string `json:"meaning_model"`
	// SecondMarker is the name of the language model, if one was used.
	SecondMarker string `json:"second_marker,omitempty"`
}

// SourcesOf names each dictionary with its version.
func SourcesOf(method grader.Method, thesaurus ontology.PackInfo, packs []ontology.PackInfo, meaning string) Sources {
	name := func(d ontology.PackInfo) string { return d.Name + " (" + d.Version + ")" }
	sources := Sources{Method: string(method), Thesaurus: name(thesaurus), Meaning: meaning}
	for _, pack := range packs {
		sources.Ontologies = append(sources.Ontologies, name(pack))
	}
	return sources
}

func (s *Summary) note(kind problem.Kind, args ...any) {
	s.Notes = append(s.Notes, kind.At(problem.Place{}, args...).Note())
}

func (s *Summary) noteAll(problems []problem.Problem) {
	for _, problem := range problems {
		s.Notes = append(s.Notes, problem.Note())
	}
}

// Class returns one class's statistics, or nil.
func (s *Summary) Class(name string) *statistics.Group {
	if i := slices.IndexFunc(s.Classes, func(c statistics.Group) bool { return c.Class == name }); i >= 0 {
		return &s.Classes[i]
	}
	return nil
}

// StudentReport is one student's results. It says nothing of anyone else.
type StudentReport struct {
	statistics.Results
	Practice []Practice `json:"practice,omitempty"`
	// StudyFirst are the points to study first, as positions in [knowledge.Map.Points].
	StudyFirst []int `json:"study_first,omitempty"`
}

// BandRange is the totals in one of [statistics.Totals.Bands].
func (s *Summary) BandRange(band int) string {
	return exam.FormatMarks(exam.RoundMarks(s.FullMarks*float64(band)/10)) + "–" + exam.FormatMarks(exam.RoundMarks(s.FullMarks*float64(band+1)/10))
}

// MarkedBy says what marked the written answers.
func (s Sources) MarkedBy(language problem.Language) string {
	switch {
	case s.SecondMarker != "":
		local := Sources{Method: s.Method, Meaning: s.Meaning}.MarkedBy(language)
		return problem.Wording{English: "the language model %s, beside %s", Chinese: "大模型 %s，并%s"}.In(language, s.SecondMarker, local)
	case s.Method == string(grader.ByPaper):
		return problem.Wording{English: "the likeness of whole answers", Chinese: "按整体相似度"}.In(language)
	case s.Meaning == "":
		return problem.Wording{English: "words, without the meaning model", Chinese: "按字词比对，未使用语义模型"}.In(language)
	}
	return problem.Wording{English: "meaning (model %s)", Chinese: "按语义（模型 %s）"}.In(language, s.Meaning)
}

// ChineseSources are [Sources] as pages and workbooks word them.
type ChineseSources struct{ Method, MarkedBy, Thesaurus, Ontologies string }

// InChinese words the sources.
func (s Sources) InChinese() ChineseSources {
	title := func(source string) string {
		name, _, _ := strings.Cut(source, " (")
		return exam.DictionaryTitle(name) + source[len(name):]
	}
	return ChineseSources{
		Method:     map[grader.Method]string{grader.ByPoints: "按得分点", grader.ByPaper: "整体相似度"}[grader.Method(s.Method)],
		MarkedBy:   s.MarkedBy(problem.Chinese),
		Thesaurus:  cmp.Or(title(s.Thesaurus), "无"),
		Ontologies: cmp.Or(strings.Join(lists.Map(s.Ontologies, title), "、"), "无"),
	}
}

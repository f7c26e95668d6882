package web

import (
	"errors"
	"html/template"
	"io"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/report"
)

// explain is an answer with its words highlighted and its points judged, exactly as the student's page has it: it is
// cut from such a page, of that one question.
func explain(score exam.Score) (template.HTML, error) {
	item := exam.Item{ID: score.Answer.QuestionID, Type: score.Type, MaxScore: score.MaxScore}
	student := exam.StudentAnalysis{Student: score.Answer.Student, Marks: []exam.Mark{{Score: score.Record().Score, Status: score.Status}}}
	page, err := markup(func(w io.Writer) error {
		return report.WriteStudent(w, report.StudentView{Summary: &exam.Summary{Items: []exam.Item{item}}, Student: &student, Scores: []exam.Score{score}})
	})
	_, answer, _ := strings.Cut(string(page), `<div class="zb-answer">`)
	_, answer, _ = strings.Cut(answer, "</h3>")
	answer, _, found := strings.Cut(answer, "</div>")
	if err == nil && !found {
		err = errors.New("the student's page has no answer where one was expected")
	}
	return template.HTML(answer), err
}

// doubts words the flags that a student's page leaves out.
func doubts(flags []grader.Flag) (texts []string) {
	for _, flag := range flags {
		if flag == grader.ConflictingMarks || flag == grader.LowConfidence {
			texts = append(texts, exam.FlagText(flag, exam.Chinese))
		}
	}
	return texts
}

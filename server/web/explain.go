package web

import (
	"html/template"
	"io"

	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/report"
)

func explain(score exam.Score) (template.HTML, error) {
	return markup(func(w io.Writer) error { return report.WriteAnswer(w, score) })
}

func words(score exam.Score) (template.HTML, error) {
	return markup(func(w io.Writer) error { return report.WriteWords(w, score) })
}

// doubts words the flags that a student's page leaves out.
func doubts(flags []why.Flag) (texts []string) {
	for _, flag := range flags {
		if flag == why.ConflictingMarks || flag == why.LowConfidence {
			texts = append(texts, exam.FlagText(flag, problem.Chinese))
		}
	}
	return texts
}

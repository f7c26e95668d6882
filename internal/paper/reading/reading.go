// Package reading holds what every reader of papers yields: the questions, and an account of how they were read.
package reading

import (
	"zhubi/internal/exam"
	"zhubi/internal/problem"
)

// Paper is a file of questions, as it was read.
type Paper struct {
	Questions []exam.Question
	// Account is the file's whole text, in order. It is empty for a sheet, whose columns speak for themselves.
	Account  []Stretch
	Warnings []Warning
	Pictures []Picture
}

// Role says what a stretch of text was taken for.
type Role string

// The roles.
const (
	Stem     Role = "stem"
	Material Role = "material"
	Option   Role = "option"
	Key      Role = "key"
	// Rule is a heading, a question's number, or a statement of marks.
	Rule       Role = "rule"
	PassedOver Role = "passed_over"
)

// Stretch is a run of text with one role.
type Stretch struct {
	Role Role `json:"role" enum:"stem,material,option,key,rule,passed_over"`
	// QuestionID is empty for text that belongs to no question. Shared material names the first of its questions.
	QuestionID string `json:"question_id,omitempty"`
	Text       string `json:"text"`
}

// Warning is a doubt about one question, or about the paper when QuestionID is empty.
type Warning struct {
	QuestionID string
	problem.Problem
}

// Warn records a doubt about a question, whose id becomes the message's first argument.
func (p *Paper) Warn(questionID string, kind problem.Kind, args ...any) {
	p.Warnings = append(p.Warnings, Warning{questionID, kind.At(problem.Place{}, append([]any{questionID}, args...)...)})
}

// Problems returns the warnings without their questions.
func (p Paper) Problems() []problem.Problem {
	problems := make([]problem.Problem, len(p.Warnings))
	for i, warning := range p.Warnings {
		problems[i] = warning.Problem
	}
	return problems
}

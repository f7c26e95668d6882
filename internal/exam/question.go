// Package exam holds the domain types and the in-memory pipeline that every interface goes through.
package exam

import "zhubi/grader"

// Question is one question of a paper.
type Question struct {
	ID string
	grader.Question
	KnowledgePoints []string
	// Optional marks a 选做题: a student who leaves it blank did not choose it, and is absent rather than zero.
	Optional bool
	// Parts are the question's parts and blanks, if it has several. [NewPaper] fills them in.
	Parts []Question
}

// The marks of a question for which a paper or a bank states none.
const (
	// DefaultShortMarks is for a choice, a verdict, or each blank.
	DefaultShortMarks = 1.0
	// DefaultWrittenMarks is for any other question.
	DefaultWrittenMarks = 5.0
)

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
}

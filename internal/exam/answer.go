package exam

import (
	"zhubi/grader"

	"zhubi/internal/picture"
)

// Student is who wrote an answer. ID is unique within an exam.
type Student struct {
	ID    string
	Name  string
	Class string
}

// Answer is what one student wrote for one question.
type Answer struct {
	Student    Student
	QuestionID string
	// Text is the answer as written, markup included. It is empty for a blank.
	Text string
	// TeacherScore, when set, is the answer's score and teaches the grader.
	TeacherScore *float64
	// Ticks are set beside a TeacherScore that was given by point.
	Ticks []grader.Tick
	// Comment is the teacher's, for the student, and Grounds, her reason for an override, for colleagues.
	Comment, Grounds string
	// Absent is set when the student did not sit the question (缺考).
	Absent bool
	// Pictures are those that arrive with the answer. An empty list, unlike nil, says that it has none.
	Pictures []picture.File `json:",omitempty"`
}

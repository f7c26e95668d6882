package exam

import "zhubi/grader"

// Status says where a score came from, or why there is none.
type Status string

// The statuses. Unscored and Absent have no score.
const (
	Auto     Status = "auto"
	Teacher  Status = "teacher"
	Blank    Status = "blank"
	Unscored Status = "unscored"
	Absent   Status = "absent"
)

// Score is the outcome for one answer.
type Score struct {
	Answer Answer
	grader.Result
	Status   Status
	Type     grader.Type
	MaxScore float64
}

// HasScore reports whether the Score field holds a mark.
func (s Score) HasScore() bool { return s.Status != Unscored && s.Status != Absent }

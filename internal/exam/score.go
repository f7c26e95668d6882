package exam

import (
	"encoding/json"

	"zhubi/grader"
)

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
	// Crash is the stack on which the grader panicked over this answer, if it did. It quotes no text.
	Crash string
}

// HasScore reports whether the Score field holds a mark.
func (s Score) HasScore() bool { return s.Status != Unscored && s.Status != Absent }

// ScoreRecord is a score as JSON files and the API give it.
type ScoreRecord struct {
	StudentID  string `json:"student_id"`
	Name       string `json:"name,omitempty"`
	Class      string `json:"class,omitempty"`
	QuestionID string `json:"question_id"`
	// Score is null for an unscored or absent answer.
	Score    *float64    `json:"score"`
	MaxScore float64     `json:"max_score"`
	Type     grader.Type `json:"type"`
	Status   Status      `json:"status"`
	grader.Result
}

// Record flattens the score.
func (s Score) Record() ScoreRecord {
	student := s.Answer.Student
	record := ScoreRecord{student.ID, student.Name, student.Class, s.Answer.QuestionID, nil, s.MaxScore, s.Type, s.Status, s.Result}
	if s.HasScore() {
		record.Score = &s.Score
	}
	if record.Points == nil {
		record.Points = []grader.Point{}
	}
	return record
}

// MarshalJSON writes the score's [ScoreRecord].
func (s Score) MarshalJSON() ([]byte, error) { return json.Marshal(s.Record()) }

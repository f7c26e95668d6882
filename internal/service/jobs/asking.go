package jobs

import (
	"zhubi/grader"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// AskingReport says what a job has asked of the language model.
type AskingReport struct {
	Asking   bool             `json:"asking" doc:"It is still being asked, which comes before grading."`
	Answers  Progress         `json:"answers" doc:"The answers that have been gone through. Not all need a request."`
	Requests int              `json:"requests"`
	Failed   int              `json:"failed" doc:"Requests that brought no verdict. Their answers keep their local scores, are flagged, and are asked about again by a regrade."`
	Tokens   int              `json:"tokens" doc:"As the model's server counted them."`
	Warnings []refusal.Notice `json:"warnings" doc:"Why the asking stopped early, and the questions whose trials failed."`
}

// AskingState is how far a job has come in putting one paper's answers to the language model.
type AskingState struct {
	Report  AskingReport
	PaperID string
	Pace    Pace
	// After is the last answer that was gone through.
	After store.Cell
	// Untried are the questions that did not pass their trials in this job.
	Untried []string
	// UnderWay are the requests that await a reply, which the exam's other jobs leave to this one.
	UnderWay []second.Key
}

// IsAsking reports whether the job waits on the language model.
func (d Detail) IsAsking() bool { return d.Asking != nil && d.Asking.Report.Asking }

// LateState is a pass over the answers whose version is above Since. Began is the exam's clock at its start, and After the
// last answer that was graded again.
type LateState struct {
	Since, Began int64
	After        store.Cell
}

// Tried is one of the answers that a teacher tries the language model on.
type Tried struct {
	store.Cell
	Answer       string                `json:"answer"`
	MaxScore     float64               `json:"max_score"`
	TeacherScore *float64              `json:"teacher_score,omitempty"`
	Second       *grader.SecondOpinion `json:"second_marker,omitempty" doc:"Absent until the job is done, and where the question's trial failed."`
	Points       []grader.Point        `json:"points,omitempty"`
}

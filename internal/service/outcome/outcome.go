// Package outcome says what became of a submitted answer.
package outcome

import (
	"zhubi/internal/exam"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Outcome says what became of a submitted answer.
type Outcome string

// The outcomes. All but Refused mean that the answer, or a newer one, is on disk.
const (
	Created   Outcome = "created"
	Replaced  Outcome = "replaced"
	Unchanged Outcome = "unchanged"
	// Stale is an answer older than the stored one, which stays.
	Stale   Outcome = "stale"
	Refused Outcome = "rejected"
)

// Receipt acknowledges one answer.
type Receipt struct {
	store.Cell
	ExternalID string          `json:"external_id,omitempty" doc:"As it was sent."`
	Outcome    Outcome         `json:"outcome" enum:"created,replaced,unchanged,stale,rejected"`
	Revision   int64           `json:"revision,omitempty" doc:"The revision that is now stored."`
	Error      *refusal.Notice `json:"error,omitempty"`
	Warning    *refusal.Notice `json:"warning,omitempty" doc:"What was passed over in an answer that was stored."`
	// The rest is the stored answer's, and is left out for those who may only submit.
	Score       *float64    `json:"score,omitempty"`
	Status      exam.Status `json:"status,omitempty"`
	NeedsReview bool        `json:"needs_review,omitempty"`
	Version     int64       `json:"version,omitempty"`
	MarkKept    bool        `json:"mark_kept,omitempty" doc:"The answer has another mark already, which teacher_score did not replace."`
	LostMark    bool        `json:"lost_mark,omitempty" doc:"The text changed, so its mark went into the history."`
}

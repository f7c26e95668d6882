package jobs

import (
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/outcome"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// ImportReport counts what an import has done so far.
type ImportReport struct {
	File      string `json:"file"`
	Created   int    `json:"created"`
	Absences  int    `json:"absences,omitempty" doc:"Those of the created answers that are absences."`
	Replaced  int    `json:"replaced"`
	Unchanged int    `json:"unchanged"`
	Stale     int    `json:"stale" doc:"Answers that were replaced by newer ones while the import ran."`
	Rejected  int    `json:"rejected"`
	Pictures  int    `json:"pictures,omitempty" doc:"The pictures in the file."`
	MarksKept int    `json:"marks_kept" doc:"Scores in the sheet that differ from marks given already, which stay."`
	LostMarks int    `json:"lost_marks" doc:"Marked answers whose text changed, and which went back to review."`
	// Refusals are the first of the rejected answers.
	Refusals []outcome.Receipt `json:"refusals"`
	Warnings []refusal.Notice  `json:"warnings"`
	CanUndo  bool              `json:"can_undo" doc:"What the import replaced is kept, so it can be undone once it is over."`
	Undone   *UndoReport       `json:"undone,omitempty"`
}

// HandedIn counts the created answers without the absences.
func (r ImportReport) HandedIn() int { return r.Created - r.Absences }

// UndoReport says how an import was undone.
type UndoReport struct {
	At       time.Time `json:"at"`
	By       string    `json:"by"`
	Removed  int       `json:"removed" doc:"Answers that the import had added."`
	Restored int       `json:"restored" doc:"Answers that have their earlier text and mark again."`
	Kept     int       `json:"kept" doc:"Answers that stay, because they have arrived again or been merged since."`
}

const listedRefusals = 100

// ImportState is what an import keeps between its steps.
type ImportState struct {
	Report ImportReport
	// Received is the exam's clock at the start, so that a slow import replaces nothing that came after it.
	Received int64
	Source
}

// Source says what an import's file leaves out, so that what is stored of that stays.
type Source struct {
	// MarksOnly are the questions for which the sheet has marks and no texts.
	MarksOnly []string
	// PicturesOnly is set for an archive, which has no texts.
	PicturesOnly bool
}

// Count adds one answer's outcome.
func (r *ImportReport) Count(receipt outcome.Receipt) {
	switch receipt.Outcome {
	case outcome.Created:
		r.Created++
		r.Absences += exam.OneIf(receipt.Status == exam.Absent)
	case outcome.Replaced:
		r.Replaced++
	case outcome.Unchanged:
		r.Unchanged++
	case outcome.Stale:
		r.Stale++
	case outcome.Refused:
		if r.Rejected++; r.Rejected <= listedRefusals {
			r.Refusals = append(r.Refusals, receipt)
		}
	}
	if receipt.MarkKept {
		r.MarksKept++
	}
	if receipt.LostMark {
		r.LostMarks++
	}
}

// RegradeReport says what a regrade would change, or has changed. The counts are filled once the preview is ready.
type RegradeReport struct {
	store.ChangeCounts
	Questions []string         `json:"questions" doc:"The questions that are graded again."`
	From      grading.Versions `json:"from"`
	To        grading.Versions `json:"to"`
	Unfitting int              `json:"not_rescaled" doc:"Marks by point that stay as they are, because the scheme has gained a point on which they say nothing."`
	Applying  bool             `json:"applying" doc:"Someone has asked for the preview to be applied."`
}

// A regrade passes over the answers once for its preview. Applying passes over those that have changed since, and then,
// in one transaction, grades the last few and puts every result in place. The new paper has the job's id.
type RegradeState struct {
	Report RegradeReport
	// A pass takes the answers whose version is above Since, from After on. Began is the exam's clock at its start.
	Since, Began int64
	After        store.Cell
	// Previewed is the clock at the start of the first pass.
	Previewed int64
	// Caught is set when only the last transaction is left.
	Caught    bool
	AppliedBy string
	// Accepting is set when the regrade stores suggestions, and has had no preview.
	Accepting bool
	// SettledAt, if set, is the exam's clock when a teacher accepted the questions as settled.
	SettledAt int64
}

// TranscriptionReport says where pictures were agreed to be sent, and what came of it so far.
type TranscriptionReport struct {
	Model       string          `json:"model"`
	Host        string          `json:"host"`
	Transcribed int             `json:"transcribed"`
	Failed      int             `json:"failed" doc:"Answers that the model could not read, which still wait for a person."`
	LastFailure *refusal.Notice `json:"last_failure,omitempty"`
}

// TranscriptionState is what a transcription keeps between its steps.
type TranscriptionState struct {
	Report TranscriptionReport
	// Waiting are the answers that were unread when the teacher agreed, and have not been tried since.
	Waiting []store.Cell
}

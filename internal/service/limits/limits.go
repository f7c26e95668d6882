// Package limits states how much a request may hold, and refuses more.
package limits

import (
	"time"
)

// The limits, all far above real use.
const (
	MaxBatch     = 10_000
	MaxQuestions = 500
	// MaxRepeats is how many revisions of one answer a batch may hold.
	MaxRepeats = 100
	// MaxAnswerBytes bounds what is stored. Answers over [grader.MaxAnswerLength] characters are kept, but unscored.
	MaxAnswerBytes = 1 << 20
	// MaxPaperBytes bounds the text of a paper's questions and references.
	MaxPaperBytes = 4 << 20
	MaxFileBytes  = 64 << 20
	MaxRoster     = 200_000
	MaxBankCells  = 25_000_000
	// MaxBankItems and MaxBankResults bound a bank that is sent as records.
	MaxBankItems   = 100_000
	MaxBankResults = 1_000_000
	MaxOntologies  = 16
	// MaxNameLength is the most characters in an id, a name, a class or a title.
	MaxNameLength = 200
	MaxNoteLength = 2000
	// MaxTextLength is the most characters to segment.
	MaxTextLength = 20_000
	// Retention is how long set-up links, idempotency keys and files that were never imported are kept.
	Retention = 24 * time.Hour
)

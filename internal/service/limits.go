package service

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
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
	MaxOntologies = 16
	// MaxNameLength is the most characters in an id, a name, a class or a title.
	MaxNameLength = 200
	MaxNoteLength = 2000
	// MaxTextLength is the most characters to segment.
	MaxTextLength = 20_000

	DefaultPageSize = 100
	MaxPageSize     = 1000

	MinPasswordLength = 10
	MaxPasswordLength = 200
	// MaxSignInFailures is how often one address may fail on one name within SignInWindow.
	// A name from all addresses, and an address on all names, may fail ten times as often.
	MaxSignInFailures = 10
	SignInWindow      = 15 * time.Minute

	SessionLifetime = 12 * time.Hour
	// Retention is how long set-up links, idempotency keys and files that were never imported are kept.
	Retention    = 24 * time.Hour
	DefaultLease = 20 * time.Second
	// DefaultReadingLimit is about as long as clients and proxies will wait.
	DefaultReadingLimit = time.Minute
)

// The sizes of the caches. A compiled paper takes some hundred times the bytes of its text.
const (
	cachedToolkits       = 16
	cachedPaperBytes     = 32 << 20
	cachedCompiledBytes  = 1 << 20
	cachedItemStatistics = 20_000
	cachedLessons        = 256
)

// checkName refuses an id or name that is too long, is not plain text, or is required and empty.
func checkName(field, value string, required bool) error {
	if required && strings.TrimSpace(value) == "" {
		return missingField.with(field)
	}
	if utf8.RuneCountInString(value) > MaxNameLength || !utf8.ValidString(value) || strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return badName.with(field, MaxNameLength)
	}
	return nil
}

// firstError is for checks that cost little, so that all can be run.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

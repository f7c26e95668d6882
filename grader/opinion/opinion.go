// Package opinion says what a second marker is asked about an answer, and what it may say in reply. It judges points
// and never gives a score.
package opinion

import (
	"context"

	"zhubi/grader/scheme"
)

// Brief is all that a second marker is told of a question. It is the same for every answer.
type Brief struct {
	Question, Material string
	Marks              float64
	// Notes are the teacher's, on how strictly to mark.
	Notes string
	// Parts are the written parts. Those with a key stay with the rules.
	Parts []Part
}

// Part is one written part. It has either ways or levels.
type Part struct {
	// Label is empty for a question without parts.
	Label string
	Marks float64
	// References are as the teacher wrote them, with her notes.
	References []string
	Ways       []scheme.Way
	Levels     []scheme.Level
}

// Points counts what is judged in a part: the points of every way, or the levels.
func (p Part) Points() int {
	count := len(p.Levels)
	for _, way := range p.Ways {
		count += len(way.Points)
	}
	return count
}

// Points counts what is judged in all the parts.
func (b *Brief) Points() (count int) {
	for _, part := range b.Parts {
		count += part.Points()
	}
	return count
}

// Query is one whole answer, as the student wrote it.
type Query struct {
	Brief  *Brief
	Answer string
}

// Verdict is what became of a query. It has either a finding on each of the brief's points, in order, or a failure.
type Verdict struct {
	Findings []Finding `json:"findings,omitempty"`
	// Addressed is set when the marker saw text that was meant for it, and not as an answer.
	Addressed bool    `json:"addressed,omitempty"`
	Failure   Failure `json:"failure,omitempty"`
}

// Finding is the marker's view of one point.
type Finding struct {
	// Credit runs from 0 to 1.
	Credit float64 `json:"credit"`
	Reason string  `json:"reason,omitempty"`
	// Start and End count the code points of the answer that were quoted. They are equal where nothing earns the point.
	Start int `json:"start,omitempty"`
	End   int `json:"end,omitempty"`
}

// Failure is a stable code for why a query has no findings.
type Failure string

// The failures.
const (
	NotAsked Failure = "not_asked"
	// Unavailable is a server that did not answer, and Refused one that would not take this request.
	Unavailable Failure = "unavailable"
	Refused     Failure = "refused"
	CutOff      Failure = "cut_off"
	Empty       Failure = "empty"
	Malformed   Failure = "malformed"
	// TooSlow is a reply in a trial that did not end in time, on a server that was answering.
	TooSlow Failure = "too_slow"
	// FalseQuotation is credit for words that the student did not write.
	FalseQuotation Failure = "false_quotation"
)

// IsModels reports whether the model did reply, so that the failure is its own and not its server's.
func (f Failure) IsModels() bool {
	return f == CutOff || f == Empty || f == Malformed || f == TooSlow || f == FalseQuotation
}

// Source gives one verdict for each query. A language model does not repeat itself, so a source looks up what was
// said, and gives [NotAsked] for the rest.
type Source interface {
	Verdicts(ctx context.Context, queries []Query) ([]Verdict, error)
}

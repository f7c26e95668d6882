// Package objective marks choice, true-or-false and fill-in questions against a key.
package objective

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

// Kind is a type of objective question.
type Kind string

// The kinds.
const (
	None           Kind = ""
	SingleChoice   Kind = "single_choice"
	MultipleChoice Kind = "multiple_choice"
	TrueFalse      Kind = "true_false"
	FillBlank      Kind = "fill_blank"
)

const (
	// MaxLength is the most code points in a key or an answer. A longer answer is unreadable.
	MaxLength = 2000
	// MaxBlanks is the most blanks in a question.
	MaxBlanks = 50
)

// Options are the teacher's choices for one question.
type Options struct {
	// PartialShare, from 0 to 1, is what a multiple-choice answer earns with some of the right options and no others.
	PartialShare float64
	// AnyOrder lets blanks be answered in any order.
	AnyOrder bool
	// SameTerm, if set, reports whether two folded words name one thing. It must be safe for concurrent use.
	SameTerm func(a, b string) bool
	// AlikeTerm, if set, reports whether they might, so that a person should look. It too must be safe for concurrent use.
	AlikeTerm func(a, b string) bool
	// Exact wants the key's own characters, as dictation does: anything else is plainly wrong.
	Exact bool
}

// Status is how one part was answered.
type Status string

// The statuses.
const (
	Right   Status = "right"
	Partial Status = "partial"
	Wrong   Status = "wrong"
	Missing Status = "missing"
)

// Part is the result on one blank, or on the choice or verdict that a question asks for.
type Part struct {
	Expected string
	// Found is the student's own text, at code points Start to End (exclusive). It is empty when Missing.
	Found      string
	Start, End int
	Status     Status
	// Worth and Earned are shares of the whole question's marks.
	Worth, Earned float64
}

// Outcome is the result on a question.
type Outcome struct {
	// Share of the marks, from 0 to 1.
	Share float64
	Parts []Part
	// Unreadable means that the answer is not of this kind at all, so that Share says nothing.
	Unreadable bool
	// Doubtful means that Share is a fair guess that a person should check.
	Doubtful bool
}

// Cause says why a key could not be read.
type Cause string

// The causes.
const (
	NotObjective   Cause = "the question is not of an objective kind"
	NoKey          Cause = "the key is empty"
	TooLong        Cause = "the key is too long or has too many blanks"
	NotAChoice     Cause = "the key is not made of option letters"
	UnknownOption  Cause = "the key names an option that the question lacks"
	SeveralChoices Cause = "the key of a single-choice question has several options"
	NotAVerdict    Cause = "the key is neither true nor false"
	BlankCount     Cause = "the key does not have one answer for each blank; separate blanks with ； and alternatives with |"
)

// KeyError reports a key that cannot be read.
type KeyError struct {
	Reference string
	Cause     Cause
}

func (e *KeyError) Error() string { return fmt.Sprintf("key %.40q: %s", e.Reference, e.Cause) }

// A marker is one reference, compiled.
type marker interface {
	mark(answer piece) Outcome
}

// Key marks answers to one question. It is read-only, and so safe for concurrent use.
type Key struct{ markers []marker }

// Compile reads a question's key. Several references are alternatives. Any error is a *KeyError.
func Compile(kind Kind, stem string, references []string, options Options) (*Key, error) {
	return compile(kind, readStem(stem), references, options)
}

func compile(kind Kind, s stem, references []string, options Options) (*Key, error) {
	key := &Key{}
	for _, reference := range references {
		if utf8.RuneCountInString(reference) > MaxLength {
			return nil, &KeyError{reference, TooLong}
		}
		text := newPiece(reference).withoutLead()
		if text.empty() {
			continue
		}
		var m marker
		cause := NotObjective
		switch kind {
		case SingleChoice, MultipleChoice:
			if graded := compileGraded(text.text, s); graded != nil {
				m, cause = graded, ""
			} else {
				m, cause = compileChoice(text, s, kind, options.PartialShare)
			}
		case TrueFalse:
			m, cause = compileVerdict(text, s)
		case FillBlank:
			m, cause = compileBlanks(text, s, options)
		}
		if cause != "" {
			return nil, &KeyError{reference, cause}
		}
		key.markers = append(key.markers, m)
	}
	if key.markers == nil {
		return nil, &KeyError{Cause: NoKey}
	}
	return key, nil
}

// Mark marks an answer against the reference that suits it best.
func (k *Key) Mark(answer string) Outcome {
	if utf8.RuneCountInString(answer) > MaxLength {
		return Outcome{Unreadable: true}
	}
	text := newPiece(answer).withoutLead().withoutCommentary()
	if strings.ContainsRune(text.text, nlp.Picture) {
		return Outcome{Unreadable: true}
	}
	best := k.markers[0].mark(text)
	for _, m := range k.markers[1:] {
		// On a tie, one sure full match settles it; short of that, a doubt about any reference stands.
		if next := m.mark(text); next.Share > best.Share || next.Share == best.Share && next.Doubtful == (next.Share < 1) && next.Doubtful != best.Doubtful {
			best = next
		}
	}
	return best
}

// whole is the outcome of a question with one part.
func whole(expected string, answer piece, share float64) Outcome {
	return Outcome{Share: share, Parts: []Part{newPart(expected, answer, 1, share)}}
}

func newPart(expected string, found piece, worth, credit float64) Part {
	part := Part{Expected: expected, Status: Missing, Worth: worth, Earned: worth * credit}
	if found.empty() {
		return part
	}
	part.Start, part.End, part.Found = found.span()
	switch credit {
	case 0:
		part.Status = Wrong
	case 1:
		part.Status = Right
	default:
		part.Status = Partial
	}
	return part
}

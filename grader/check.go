package grader

import (
	"context"
	"slices"
	"unicode/utf8"

	"zhubi/grader/outline"
	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// Issue is something wrong with a question's reference that its teacher should see.
type Issue struct {
	Kind IssueKind
	// Part is the part's label, or empty for the whole question.
	Part string
	// Have and Want are the marks that disagree.
	Have, Want float64
}

// IssueKind is a stable code for an issue.
type IssueKind string

// The kinds of issue.
const (
	// MissingPart is a part that the reference does not answer, so that a person must mark it.
	MissingPart IssueKind = "missing_part"
	// UnreadableKey is a part whose key is not of its type, so that a person must mark it.
	UnreadableKey IssueKind = "unreadable_key"
	// MarksMismatch is a set of stated marks that cannot make up the full marks. They are scaled so that they do.
	MarksMismatch IssueKind = "marks_mismatch"
	// WorthlessPart is a part that can be left out at no cost.
	WorthlessPart IssueKind = "worthless_part"
	// HasLevels is a table of levels in place of an answer, which only a person or a second marker can apply.
	HasLevels IssueKind = "has_levels"
	// FailsItself is a reference that, handed in as an answer, does not earn full marks.
	FailsItself IssueKind = "fails_itself"
)

// Issues returns what is wrong with the question's references.
func (m *Marker) Issues() []Issue { return m.issues }

// longestChecked is the most characters in a reference that is marked against itself, which takes time as their square.
const longestChecked = 2000

// check reports what is wrong with one leaf, and has its answers flagged.
func (m *Marker) check(ctx context.Context, l *leaf) error {
	if l.levels != nil {
		m.issues = append(m.issues, Issue{Kind: HasLevels, Part: l.Label})
		return nil
	}
	found := len(m.issues)
	report := func(kind IssueKind, have float64) {
		if issue := (Issue{kind, l.Label, have, l.Marks}); !slices.Contains(m.issues[found:], issue) {
			m.issues = append(m.issues, issue)
		}
	}
	switch isPart := l.Node != m.outline.Root; {
	case isPart && l.Marks < m.question.Step/2:
		report(WorthlessPart, 0)
	case isPart && l.Type != outline.Subjective && !l.guided() && len(l.Keys()) > 0:
		report(UnreadableKey, 0)
	case isPart && !l.guided():
		report(MissingPart, 0)
	}
	for i, s := range l.schemes() {
		if s.Stated > 0 {
			report(MarksMismatch, s.Stated)
		}
		if s.Ways == nil || utf8.RuneCountInString(l.Keys()[i]) > longestChecked {
			continue
		}
		share, err := m.ownShare(ctx, l, l.Keys()[i])
		if err != nil {
			return err
		}
		if share < 1-scheme.Tolerance {
			report(FailsItself, share*l.Marks)
		}
	}
	l.doubtful = len(m.issues) > found || m.outline.Stated > 0
	return nil
}

// ownShare marks a reference against itself alone, so that the time grows only with the number of references.
func (m *Marker) ownShare(ctx context.Context, l *leaf, reference string) (share float64, err error) {
	if len(l.Keys()) > 1 {
		node := *l.Node
		node.References = []string{reference}
		if l, err = m.grader.compileLeaf(ctx, m.question, m.outline.Material, &node); err != nil {
			return 0, err
		}
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return m.grader.mark(m.grader.gather(l, nlp.Normalise(scheme.Answer(reference)), true)).share, nil
}

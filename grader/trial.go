package grader

import (
	"context"
	"slices"
	"strings"

	"zhubi/grader/opinion"
	"zhubi/grader/scheme"
)

// Trial is how a second marker did on two answers whose marks are known: the reference, and one about something else.
type Trial struct {
	State TrialState `json:"state"`
	// Failure says why one of them has no verdict.
	Failure opinion.Failure `json:"failure,omitempty"`
	// Reference and Unrelated are the shares of the marks that it gave them. A table of levels has no reference to try.
	Reference *float64 `json:"reference,omitempty"`
	Unrelated *float64 `json:"unrelated,omitempty"`
}

// TrialState is a stable code for how far a trial has come.
type TrialState string

// The states. While a trial is pending, answers keep their local scores and are flagged. Once it has failed, the question
// is marked as if there were no second marker.
const (
	TrialPending TrialState = "pending"
	TrialPassed  TrialState = "passed"
	TrialFailed  TrialState = "failed"
)

// trialSlack is the share of the marks by which a trial's scores may be off, since a reference may be cut into odd points.
const trialSlack = 0.1

// unrelatedAnswers are on two subjects, so that one of them has nothing to do with any question.
var unrelatedAnswers = []string{
	"星期天我陪外婆去集市买了两斤橘子，回家的路上下起了小雨。",
	"组装书架时先把侧板平放，再对准孔位拧紧四颗螺丝。",
}

// Trial returns the second marker's trial on the question. Its state is empty if there is none.
func (m *Marker) Trial() Trial {
	if m.second == nil {
		return Trial{}
	}
	return m.second.trial
}

// TrialQueries returns what a second marker must be asked before any student's answer: the unrelated answer, and then
// the reference if there is one.
func (m *Marker) TrialQueries() []opinion.Query {
	if m.second == nil {
		return nil
	}
	about := m.question.Text + m.question.Material + strings.Join(m.question.References, "")
	queries := []opinion.Query{{Brief: m.second.brief, Answer: slices.MinFunc(unrelatedAnswers, func(a, b string) int {
		return sharedPairs(a, about) - sharedPairs(b, about)
	})}}
	var parts []string
	for _, l := range m.leaves {
		if at := slices.IndexFunc(l.schemes(), func(s scheme.Scheme) bool { return s.Ways != nil }); at >= 0 {
			parts = append(parts, numbered(l.Label)+scheme.Answer(l.Keys()[at]))
		}
	}
	if parts != nil {
		queries = append(queries, opinion.Query{Brief: m.second.brief, Answer: strings.Join(parts, "\n")})
	}
	return queries
}

// numbered writes a part's label as students do.
func numbered(label string) string {
	if label == "" {
		return ""
	}
	return "(" + strings.ReplaceAll(label, ".", ")(") + ")"
}

func sharedPairs(text, other string) (count int) {
	runes := []rune(text)
	for i := 1; i < len(runes); i++ {
		if strings.Contains(other, string(runes[i-1:i+1])) {
			count++
		}
	}
	return count
}

func (m *Marker) holdTrial(ctx context.Context) (Trial, error) {
	queries := m.TrialQueries()
	verdicts, err := m.second.source.Verdicts(ctx, queries)
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{State: TrialPassed}
	for i, verdict := range verdicts {
		switch {
		case verdict.Failure.IsModels():
			trial.State, trial.Failure = TrialFailed, verdict.Failure
			return trial, nil
		case verdict.Failure != "":
			trial.State, trial.Failure = TrialPending, verdict.Failure
		case i == 0:
			trial.Unrelated = new(m.trialShare(queries[i].Answer, verdict, true))
		default:
			trial.Reference = new(m.trialShare(queries[i].Answer, verdict, false))
		}
	}
	if trial.Unrelated != nil && *trial.Unrelated > trialSlack || trial.Reference != nil && *trial.Reference < 1-trialSlack {
		trial.State, trial.Failure = TrialFailed, ""
	}
	return trial, nil
}

// trialShare returns the share of the judged parts' marks that a verdict alone comes to.
func (m *Marker) trialShare(answer string, verdict opinion.Verdict, withLevels bool) float64 {
	d := m.split(answer)
	if d.verdict = &verdict; d.settled != nil {
		return 0
	}
	earned, marks := 0.0, 0.0
	_, readings := d.judged(true)
	for i, l := range m.leaves {
		if l.points != nil || withLevels && l.levels != nil {
			earned, marks = earned+readings[i].share*l.Marks, marks+l.Marks
		}
	}
	return hundredths(earned / marks)
}

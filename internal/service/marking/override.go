package marking

import (
	"cmp"
	"errors"
	"strings"

	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// ReasonNeeded refuses to change a score without a reason where someone else relies on it: a colleague who gave it, or
// a student who has been shown it as settled. It is nil otherwise, as for a teacher who marks alone.
func ReasonNeeded(a access.Actor, teacher string, published, toReview bool) error {
	switch {
	case teacher != "" && !a.Signed(teacher):
		return colleaguesMark.With()
	case published && !toReview:
		return publishedScore.With()
	}
	return nil
}

// editor decides on answers for someone who marks them directly.
type editor struct {
	actor     access.Actor
	pinned    *papers.Paper
	published bool
	comments  scores.Comments
	note      string
}

func newEditor(tx *store.Tx, a access.Actor, e store.Exam, pinned *papers.Paper, note string, answers []store.Answer) (editor, error) {
	published, err := tx.IsPublished(e.ID)
	comments, commentsErr := scores.MarkersComments(tx, e.ID, answers...)
	return editor{a, pinned, published, comments, note}, errors.Join(err, commentsErr)
}

// decide is [Decide] with the rules for an override, whose reason is the act's note if it has none of its own.
func (ed editor) decide(old store.Answer, score *float64, d Detail) (Decision, error) {
	made, err := Decide(ed.pinned, ed.comments.On(old), score, d)
	standing, _ := old.Standing()
	if err != nil || standing == nil || store.SameScore(standing, made.Score) || old.Mark == nil && made.Score == nil {
		return made, err
	}
	if made.Grounds = cmp.Or(made.Grounds, strings.TrimSpace(ed.note)); made.Grounds != "" || d.Excused {
		return made, nil
	}
	return made, ReasonNeeded(ed.actor, old.Teacher, ed.published, old.ToReview())
}

var (
	colleaguesMark = refusal.New(refusal.Invalid, "reason_needed", "give a reason for changing a colleague's mark", "改动同事的评分，请写明理由")
	publishedScore = refusal.New(refusal.Invalid, "reason_needed", "give a reason for changing a score that has been published", "改动已发布的分数，请写明理由")
)

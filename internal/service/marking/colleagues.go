package marking

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// withColleagues names the groups that assigned markers hold or have begun on, which review leaves to them.
func withColleagues(tx *store.Tx, e store.Exam, pinned *papers.Paper, questionID string, now time.Time) ([]string, error) {
	plan, err := tx.Plan(e.ID, questionID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	q, questionErr := pinned.Question(questionID)
	if err := errors.Join(err, questionErr); err != nil {
		return nil, err
	}
	return tx.GroupsInHand(store.Round{Plan: plan, MaxScore: q.MaxScore}, now.Add(-store.HoldTime))
}

// RoundStages says how far the markers of one question have come.
type RoundStages struct {
	QuestionID string
	store.Stages
}

// AllStages adds up the questions.
func AllStages(rounds []RoundStages) (all store.Stages) {
	for _, r := range rounds {
		all = all.Plus(r.Stages)
	}
	return all
}

// Rounds lists the questions that are shared out, in the paper's order.
func (s *Service) Rounds(ctx context.Context, a access.Actor, examID string) ([]RoundStages, error) {
	return papers.ReadPinned(ctx, s.papers, a, examID, rounds)
}

func rounds(tx *store.Tx, e store.Exam, pinned *papers.Paper) (list []RoundStages, _ error) {
	plans, err := tx.Plans(e.ID)
	for _, q := range pinned.Questions {
		if i := slices.IndexFunc(plans, func(p store.Plan) bool { return p.QuestionID == q.ID }); i >= 0 && err == nil {
			var stages store.Stages
			stages, err = tx.Stages(store.Round{Plan: plans[i], MaxScore: q.MaxScore})
			list = append(list, RoundStages{q.ID, stages})
		}
	}
	return list, err
}

// checkRounds refuses while the marking that was shared out is not finished. A mark that a colleague has given cannot
// be waived, since it would be lost.
func checkRounds(tx *store.Tx, e store.Exam, pinned *papers.Paper, waive Waivers) error {
	list, err := rounds(tx, e, pinned)
	if err != nil {
		return err
	}
	open := AllStages(list)
	var questions []string
	for _, r := range list {
		if r.Begun() > 0 || r.Unstarted > 0 && !waive.Assigned {
			questions = append(questions, r.QuestionID)
		}
	}
	switch {
	case open.Begun() > 0:
		return roundsOpen.With(strings.Join(questions, ", "), open.Disputed, open.HalfDone, open.Unstarted)
	case questions != nil:
		return roundsUnstarted.With(strings.Join(questions, ", "), open.Unstarted)
	}
	return nil
}

var (
	roundsOpen = refusal.New(refusal.Conflict, "double_marking_open",
		"double marking is not finished on these questions: %s; %d answers wait for an arbiter, %d for their second mark, and %d have no mark yet",
		"第 %s 题的双评还没有结束：%d 份等待仲裁，%d 份还缺第二个评分，%d 份还没有人评")
	roundsUnstarted = refusal.New(refusal.Conflict, "assigned_unmarked",
		"the markers of these questions have not finished: %s; wait for their %d answers, or accept the machine's scores for them",
		"第 %s 题还有 %d 份作答等待评卷教师评阅，请等他们评完，或确认直接采用机器给的分数")
)

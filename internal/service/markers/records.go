package markers

import (
	"cmp"
	"context"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/store"
)

// Record is an answer with the marks that it has been given.
type Record struct {
	store.Cell
	Name   string      `json:"name,omitempty"`
	Answer string      `json:"answer"`
	Stage  store.Stage `json:"stage" enum:"unstarted,half_done,disputed,settled"`
	Score  *float64    `json:"score" doc:"The settled mark, or null."`
	By     string      `json:"teacher,omitempty" doc:"Who gave the settled mark."`
	Marks  []Mark      `json:"marks"`
}

// Records lists the answers that markers have marked, by student: those at one stage, or all.
func (s *Service) Records(ctx context.Context, a access.Actor, examID, questionID string, stage store.Stage, page paging.Page) (paging.List[Record], error) {
	return papers.ReadScores(ctx, s.papers, a, examID, questionID, func(tx *store.Tx, e store.Exam, _ *papers.Paper) (none paging.List[Record], _ error) {
		r, err := s.roundAt(tx, e, questionID)
		if err != nil {
			return none, err
		}
		answers, err := paging.After(page, func(a store.StagedAnswer) string { return a.StudentID }, func(after string, limit int) ([]store.StagedAnswer, error) {
			return tx.BallotedAnswers(r.Round, stage, after, limit)
		})
		ballots, ballotsErr := r.ballotsOn(lists.Map(answers.Items, func(a store.StagedAnswer) store.Answer { return a.Answer }))
		if err := cmp.Or(err, ballotsErr); err != nil {
			return none, err
		}
		return paging.Convert(answers, func(a store.StagedAnswer) (Record, error) {
			marks, err := r.marksOn(a.Answer, ballots[a.StudentID])
			return Record{a.Cell, a.Name, a.Text, cmp.Or(a.Stage, store.Unstarted), a.Mark, a.Teacher, append([]Mark{}, marks...)}, err
		})
	})
}

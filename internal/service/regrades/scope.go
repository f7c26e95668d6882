package regrades

import (
	"cmp"
	"slices"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Scope narrows a regrade. What it leaves out goes on waiting.
type Scope struct {
	Questions   []string `json:"question_ids,omitempty" doc:"Regrade only these. New dictionaries, settings and models then wait, since they hold for the whole paper."`
	IgnoreMarks bool     `json:"ignore_marks,omitempty" doc:"Learn from no mark that has not been learnt from already."`
}

// plan returns the paper that a regrade would pin, and a report of what it would grade again.
func (s *Service) plan(tx *store.Tx, e store.Exam, scope Scope) (*papers.Paper, jobs.RegradeReport, error) {
	report := jobs.RegradeReport{Questions: []string{}}
	draft, pinned, err := s.papers.Both(tx, e)
	if err != nil {
		return nil, report, err
	}
	next, chosen := pinned.Successor(), scope.Questions
	if len(chosen) == 0 {
		for _, q := range draft.Questions {
			chosen = append(chosen, q.ID)
		}
		if next.Versions, err = s.grading.Resolve(tx, pinned.Versions.School, draft.Settings); err != nil {
			return nil, report, err
		}
	}
	report.From, report.To = pinned.Versions, next.Versions
	for _, id := range chosen {
		if _, err := draft.Question(id); err != nil {
			return nil, report, err
		}
	}
	for i, q := range draft.Questions {
		if !slices.Contains(chosen, q.ID) {
			continue
		}
		marks, err := marksOn(tx, e.ID, q.ID)
		if err := cmp.Or(err, papers.CheckMarksFit(tx, e.ID, q)); err != nil {
			return nil, report, err
		}
		if scope.IgnoreMarks {
			marks = among(marks, pinned.Examples[q.ID])
		}
		next.Questions[i], next.Examples[q.ID] = q, marks
		// With a second marker, verdicts that were missing may come.
		if next.Versions.Second != nil || ids.Fingerprint(next.Versions) != ids.Fingerprint(pinned.Versions) || q.Scoring() != pinned.Questions[i].Scoring() || !slices.EqualFunc(marks, pinned.Examples[q.ID], grader.Mark.Equal) {
			report.Questions = append(report.Questions, q.ID)
		}
	}
	return next, report, nil
}

func marksOn(tx *store.Tx, examID, questionID string) ([]grader.Mark, error) {
	marked, err := scores.MarkedAnswers(tx, examID, questionID)
	return lists.Map(marked, scores.MarkOf), err
}

// among keeps the marks that are also examples.
func among(marks, examples []grader.Mark) []grader.Mark {
	known := make(map[string]grader.Mark, len(examples))
	for _, example := range examples {
		known[example.ID] = example
	}
	return slices.DeleteFunc(marks, func(m grader.Mark) bool { return !known[m.ID].Equal(m) })
}

// checkMarksStand refuses a regrade that has learnt from a mark which has since been taken back or changed.
func (s *Service) checkMarksStand(tx *store.Tx, j jobs.Row) error {
	next, err := s.papers.Get(tx, j.ID)
	if err != nil {
		return err
	}
	for _, id := range j.Detail.Regrade.Report.Questions {
		marks, err := marksOn(tx, j.ExamID, id)
		if err != nil || len(among(marks, next.Examples[id])) < len(next.Examples[id]) {
			return cmp.Or(err, outdated.With(id))
		}
	}
	return nil
}

var outdated = refusal.New(refusal.Conflict, "preview_outdated",
	"the preview learnt from a mark on question %q that has since been undone or changed; preview again", "预览之后，第 %s 题有人工评分被撤销或改动，请重新预览")

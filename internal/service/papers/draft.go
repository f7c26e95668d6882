package papers

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// EditDraft saves what edit makes of a copy of the draft.
func (s *Service) EditDraft(tx *store.Tx, e *store.Exam, edit func(draft *Paper) error) (*Paper, error) {
	draft, pinned, err := s.Both(tx, *e)
	if err != nil {
		return nil, err
	}
	draft = draft.Successor()
	if err := edit(draft); err != nil {
		return nil, err
	}
	return draft, s.SaveDraft(tx, e, draft, pinned)
}

// Draft reads an exam's paper as edited.
func (s *Service) Draft(ctx context.Context, a access.Actor, examID string) (*Paper, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (*Paper, error) { return s.Get(tx, e.DraftID) })
}

// SaveDraft stores an edited paper, and pins as much of it as can change no stored score.
func (s *Service) SaveDraft(tx *store.Tx, e *store.Exam, draft, old *Paper) error {
	tallies, err := tx.Tallies(e.ID)
	if err != nil {
		return err
	}
	pinned := old.Successor()
	versions, err := s.grading.Resolve(tx, e.SchoolID, draft.Settings)
	if err := cmp.Or(err, grading.CheckSize(draft.Questions)); err != nil {
		return err
	}
	if len(tallies) == 0 {
		pinned.Versions = versions
	}
	pinned.Questions = slices.Clone(draft.Questions)
	for _, was := range old.Questions {
		i, answered := draft.Position(was.ID), tallies[was.ID].Answers > 0
		switch {
		case i < 0 && answered:
			return questionHasAnswers.With(was.ID)
		case i >= 0 && draft.Questions[i].Scoring() == was.Scoring():
		case answered:
			was.KnowledgePoints, was.ExternalID = draft.Questions[i].KnowledgePoints, draft.Questions[i].ExternalID
			pinned.Questions[i] = was
			if err := CheckMarksFit(tx, e.ID, draft.Questions[i]); err != nil {
				return err
			}
		case i < 0:
			delete(pinned.Examples, was.ID)
			if err := tx.DeletePlan(e.ID, was.ID); err != nil {
				return err
			}
		default:
			delete(pinned.Examples, was.ID)
		}
	}
	e.DraftID = draft.ID
	if err := draft.Add(tx, e.ID); err != nil {
		return err
	}
	return s.Repin(tx, e, pinned)
}

// Chosen lists the dictionaries of a kind that any of a school's exams names. It reads every draft.
func (s *Service) Chosen(tx *store.Tx, schoolID string, kind dictionaries.DictionaryKind) (chosen []string, _ error) {
	drafts, err := tx.DraftIDs(schoolID)
	if err != nil {
		return nil, err
	}
	for _, id := range drafts {
		var draft Paper
		// An edit may have replaced a draft meanwhile.
		if _, err := tx.Paper(id, &draft); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		if kind == dictionaries.ThesaurusKind {
			chosen = append(chosen, draft.Settings.Thesaurus)
		} else {
			chosen = append(chosen, draft.Settings.Ontologies...)
		}
	}
	return chosen, nil
}

// CheckMarksFit refuses a question whose full marks are below a total given already. Marks by point can be rescaled.
func CheckMarksFit(tx *store.Tx, examID string, q grading.Question) error {
	return checkMarksFit(tx, examID, q, true)
}

// CheckAllMarksFit is [CheckMarksFit] for when marks by point have been rescaled.
func CheckAllMarksFit(tx *store.Tx, examID string, q grading.Question) error {
	return checkMarksFit(tx, examID, q, false)
}

func checkMarksFit(tx *store.Tx, examID string, q grading.Question, onlyTotals bool) error {
	highest, err := tx.HighestMark(examID, q.ID, onlyTotals)
	if err == nil && highest > q.MaxScore {
		err = markAboveFull.With(q.ID, exam.FormatMarks(highest))
	}
	return err
}

// Pending says what a regrade would take into account.
type Pending struct {
	Edited   []string `json:"edited" doc:"Questions that have been edited."`
	Marked   []string `json:"marked" doc:"Questions with marks that have not been learnt from."`
	Versions bool     `json:"versions" doc:"The settings have changed, or there is another dictionary, grader or meaning model."`
}

// Any reports whether there is anything to regrade for.
func (p Pending) Any() bool { return len(p.Edited)+len(p.Marked) > 0 || p.Versions }

// edited lists the questions whose edits wait for a regrade.
func edited(draft, pinned *Paper) []string {
	found := []string{}
	for i, q := range pinned.Questions {
		if draft.Questions[i].Version != q.Version && draft.Questions[i].Scoring() != q.Scoring() {
			found = append(found, q.ID)
		}
	}
	return found
}

// WaitingEdits warns of edits that the scores do not follow yet. Whoever finalised an exam chose to go without them.
func (s *Service) WaitingEdits(tx *store.Tx, e store.Exam) ([]problem.Problem, error) {
	draft, pinned, err := s.Both(tx, e)
	if err != nil {
		return nil, err
	}
	if questions := edited(draft, pinned); len(questions) > 0 && e.FinalisedAt.IsZero() {
		return []problem.Problem{editsWaiting.Problem(problem.SomeOf(questions, problem.MostListed))}, nil
	}
	return nil, nil
}

// Pending compares an exam's two papers.
func (s *Service) Pending(tx *store.Tx, draft, pinned *Paper, tallies map[string]store.Tally) (Pending, error) {
	p := Pending{Edited: edited(draft, pinned), Marked: []string{}}
	for _, q := range pinned.Questions {
		var learnt int64
		for _, mark := range pinned.Examples[q.ID] {
			if mark.ID != "" {
				learnt += store.MarkHash(mark)
			}
		}
		if learnt != tallies[q.ID].MarkHashes {
			p.Marked = append(p.Marked, q.ID)
		}
	}
	latest, err := s.grading.Resolve(tx, pinned.Versions.School, draft.Settings)
	p.Versions = ids.Fingerprint(latest) != ids.Fingerprint(pinned.Versions)
	if err != nil && refusal.Explain(err).Class == refusal.NotFound {
		// A dictionary that was chosen but not yet pinned has been deleted, as a regrade will say.
		err = nil
	}
	return p, err
}

var (
	editsWaiting       = refusal.New(refusal.Conflict, "edits_pending", "question %s has been edited but not regraded, so its scores follow the old version", "第 %s 题改过，但还没有重新评分，分数仍按修改前的标准给出")
	questionHasAnswers = refusal.New(refusal.Conflict, "question_has_answers", "question %q has answers, so it cannot be removed", "第 %s 题已有作答，不能删除")
	markAboveFull      = refusal.New(refusal.Conflict, "mark_above_full", "question %q has a mark of %s, above its new full marks; change that mark first", "第 %s 题有一份教师评分为 %s 分，高于新的满分，请先修改该评分")
)

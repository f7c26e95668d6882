package service

import (
	"context"
	"slices"

	"zhubi/internal/problem"
	"zhubi/internal/store"
)

// Paper is an exam's paper as edited.
type Paper struct {
	Questions []Question `json:"questions"`
	Version   string     `json:"version" doc:"Give it back when replacing the questions."`
	// Warnings are about the questions that were just read or saved.
	Warnings []Notice `json:"warnings"`
}

func (p *paper) view(warnings []Notice) Paper {
	return Paper{p.Questions, versionOf(p.Questions), append([]Notice{}, warnings...)}
}

// checkQuestions refuses questions that cannot be graded, which does not depend on the dictionaries.
func (s *Service) checkQuestions(ctx context.Context, questions []Question) (compiled, error) {
	kit, err := s.toolkitFor(ctx, Settings{})
	if err != nil {
		return compiled{}, err
	}
	return kit.compile(ctx, questions)
}

// editDraft saves what edit makes of a copy of the draft.
func (s *Service) editDraft(tx *store.Tx, e *store.Exam, edit func(draft *paper) error) (*paper, error) {
	draft, pinned, err := s.papersOf(tx, *e)
	if err != nil {
		return nil, err
	}
	draft = draft.successor()
	if err := edit(draft); err != nil {
		return nil, err
	}
	return draft, s.saveDraft(tx, e, draft, pinned)
}

// Paper reads the paper as edited, with what a teacher should check in it.
func (s *Service) Paper(ctx context.Context, a Actor, examID string) (Paper, error) {
	draft, err := s.draft(ctx, a, examID)
	if err != nil {
		return Paper{}, err
	}
	c, err := s.checkQuestions(ctx, draft.Questions)
	if err != nil {
		return Paper{}, err
	}
	return draft.view(c.warnings()), nil
}

func (s *Service) draft(ctx context.Context, a Actor, examID string) (*paper, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (*paper, error) { return s.paper(tx, e.DraftID) })
}

// SetQuestions replaces all the questions. Version is that of the paper being replaced; an empty paper needs none.
// An empty list removes the questions; nil is refused.
func (s *Service) SetQuestions(ctx context.Context, a Actor, examID string, questions []Question, version string) (Paper, error) {
	return s.editQuestions(ctx, a, examID, questions, nil, func(draft *paper, checked []Question) error {
		if questions == nil {
			return missingField.with("questions")
		}
		return replaceQuestions(draft, checked, version)
	})
}

func replaceQuestions(draft *paper, checked []Question, version string) error {
	if current := versionOf(draft.Questions); len(draft.Questions) > 0 && version != current && versionOf(checked) != current {
		return editConflict.with()
	}
	draft.Questions = checked
	return nil
}

// editQuestions checks the given questions, and lets edit put them into the draft. Any more work runs once it is saved.
func (s *Service) editQuestions(ctx context.Context, a Actor, examID string, given []Question, warnings []problem.Problem, edit func(*paper, []Question) error,
	more ...func(*store.Tx, store.Exam, compiled) error) (Paper, error) {
	if err := s.Authorize(ctx, a, examID, CanEdit); err != nil {
		return Paper{}, err
	}
	c, err := s.checkQuestions(ctx, given)
	if err != nil {
		return Paper{}, err
	}
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Paper, error) {
		draft, err := s.editDraft(tx, e, func(draft *paper) error { return edit(draft, c.questions) })
		for _, work := range more {
			if err == nil {
				err = work(tx, *e, c)
			}
		}
		if err != nil {
			return Paper{}, err
		}
		s.wantModelFor(draft.Settings, c.Paper)
		return draft.view(append(notices(warnings), c.warnings()...)), nil
	})
}

// SaveQuestion adds a question at the end, or replaces the one with its id, whose Version it must carry.
func (s *Service) SaveQuestion(ctx context.Context, a Actor, examID string, q Question) (Paper, error) {
	return s.editQuestions(ctx, a, examID, []Question{q}, nil, func(draft *paper, checked []Question) error {
		switch i := draft.position(checked[0].ID); {
		case i < 0 && q.Version == "":
			draft.Questions = append(draft.Questions, checked[0])
		case i < 0 || draft.Questions[i].Version != q.Version && draft.Questions[i].Version != checked[0].Version:
			return editConflict.with()
		default:
			draft.Questions[i] = checked[0]
		}
		return nil
	})
}

// DeleteQuestion removes a question that has no answers. Version is the question's.
func (s *Service) DeleteQuestion(ctx context.Context, a Actor, examID, questionID, version string) (Paper, error) {
	return s.editQuestions(ctx, a, examID, nil, nil, func(draft *paper, _ []Question) error {
		q, err := draft.question(questionID)
		if err == nil && q.Version != version {
			err = editConflict.with()
		}
		draft.Questions = slices.DeleteFunc(draft.Questions, func(q Question) bool { return q.ID == questionID })
		return err
	})
}

var editConflict = refusal{Conflict, "version_conflict",
	"the version given is missing or out of date; read the question or paper again, and send its version", "题目已被修改，请刷新后再编辑"}

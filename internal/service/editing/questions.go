package editing

import (
	"context"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Paper is an exam's paper as edited.
type Paper struct {
	Questions []grading.Question `json:"questions"`
	Version   string             `json:"version" doc:"Give it back when replacing the questions."`
	// Warnings are about the questions that were just read or saved.
	Warnings []refusal.Notice `json:"warnings"`
}

func viewOf(p *papers.Paper, warnings []refusal.Notice) Paper {
	return Paper{p.Questions, ids.Version(p.Questions), append([]refusal.Notice{}, warnings...)}
}

// WithExternalID keeps the questions that have an external id, unless that is empty. The version is left out, so that
// sending the part back cannot replace the whole.
func (p Paper) WithExternalID(id string) Paper {
	if id == "" {
		return p
	}
	found := slices.DeleteFunc(append([]grading.Question{}, p.Questions...), func(q grading.Question) bool { return q.ExternalID != id })
	return Paper{Questions: found, Warnings: []refusal.Notice{}}
}

// Paper reads the paper as edited, with what a teacher should check in it.
func (s *Service) Paper(ctx context.Context, a access.Actor, examID string) (Paper, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return Paper{}, err
	}
	c, err := s.grading.CheckQuestions(ctx, a.User.SchoolID, draft.Questions)
	if err != nil {
		return Paper{}, err
	}
	return viewOf(draft, c.Notices()), nil
}

// SetQuestions replaces all the questions. Version is that of the paper being replaced; an empty paper needs none.
// An empty list removes the questions; nil is refused.
func (s *Service) SetQuestions(ctx context.Context, a access.Actor, examID string, questions []grading.Question, version string) (Paper, error) {
	return s.editQuestions(ctx, a, examID, questions, nil, func(draft *papers.Paper, checked []grading.Question) error {
		if questions == nil {
			return refusal.MissingField.With("questions")
		}
		return replaceQuestions(draft, checked, version)
	})
}

func replaceQuestions(draft *papers.Paper, checked []grading.Question, version string) error {
	if current := ids.Version(draft.Questions); len(draft.Questions) > 0 && version != current && ids.Version(checked) != current {
		return editConflict.With()
	}
	draft.Questions = checked
	return nil
}

// editQuestions checks the given questions, and lets edit put them into the draft. Any more work runs once it is saved.
func (s *Service) editQuestions(ctx context.Context, a access.Actor, examID string, given []grading.Question, warnings []problem.Problem, edit func(*papers.Paper, []grading.Question) error,
	more ...func(*store.Tx, store.Exam, grading.Compiled) error) (Paper, error) {
	if err := access.Authorize(ctx, s.db, a, examID, access.CanEdit); err != nil {
		return Paper{}, err
	}
	c, err := s.grading.CheckQuestions(ctx, a.User.SchoolID, given)
	if err != nil {
		return Paper{}, err
	}
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Paper, error) {
		draft, err := s.papers.EditDraft(tx, e, func(draft *papers.Paper) error { return edit(draft, c.Given) })
		for _, work := range more {
			if err == nil {
				err = work(tx, *e, c)
			}
		}
		if err != nil {
			return Paper{}, err
		}
		s.grading.WantModelFor(draft.Settings, c.Paper)
		return viewOf(draft, append(refusal.Notices(warnings), c.Notices()...)), nil
	})
}

// SaveQuestion adds a question at the end, or replaces the one with its id, whose Version it must carry.
func (s *Service) SaveQuestion(ctx context.Context, a access.Actor, examID string, q grading.Question) (Paper, error) {
	return s.editQuestions(ctx, a, examID, []grading.Question{q}, nil, putQuestion(q.Version))
}

// putQuestion is the edit that saves one question, which was read at a version.
func putQuestion(version string) func(*papers.Paper, []grading.Question) error {
	return func(draft *papers.Paper, checked []grading.Question) error {
		switch i := draft.Position(checked[0].ID); {
		case i < 0 && version == "":
			draft.Questions = append(draft.Questions, checked[0])
		case i < 0 || draft.Questions[i].Version != version && draft.Questions[i].Version != checked[0].Version:
			return editConflict.With()
		default:
			draft.Questions[i] = checked[0]
		}
		return nil
	}
}

// DeleteQuestion removes a question that has no answers. Version is the question's.
func (s *Service) DeleteQuestion(ctx context.Context, a access.Actor, examID, questionID, version string) (Paper, error) {
	return s.editQuestions(ctx, a, examID, nil, nil, func(draft *papers.Paper, _ []grading.Question) error {
		q, err := draft.Question(questionID)
		if err == nil && q.Version != version {
			err = editConflict.With()
		}
		draft.Questions = slices.DeleteFunc(draft.Questions, func(q grading.Question) bool { return q.ID == questionID })
		return err
	})
}

// AnswerTemplate returns an empty answer sheet with a column for each of an exam's questions.
func (s *Service) AnswerTemplate(ctx context.Context, a access.Actor, examID string) (files.Export, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return files.Export{}, err
	}
	return files.Workbook("作答表", append([]string{"学号", "姓名", "班级"}, lists.Map(draft.Questions, func(q grading.Question) string { return exam.QuestionTitle(q.ID) })...))
}

var editConflict = refusal.New(refusal.Conflict, "version_conflict",
	"the version given is missing or out of date; read the question or paper again, and send its version", "题目已被修改，请刷新后再编辑")

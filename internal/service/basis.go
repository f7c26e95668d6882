package service

import (
	"context"
	"errors"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/modelstore"
	"zhubi/internal/store"
)

// Basis says what marks an exam's written answers, and what this server could mark them with.
type Basis struct {
	// Written is set if the paper has anything that the meaning model would read.
	Written bool
	// Pinned is the version of the model behind the scores, or that the first answers will meet. Latest is the one that a
	// regrade would use. Either is empty for words.
	Pinned, Latest string
	// Missing is set if this server lacks the pinned model, and Declined if the exam's settings turn it off.
	Missing, Declined bool
	Server            ModelState
}

// Basis reads an exam's basis.
func (s *Service) Basis(ctx context.Context, a Actor, examID string) (Basis, error) {
	var b Basis
	pinned, err := readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (*paper, error) {
		draft, pinned, err := s.papersOf(tx, e)
		if err != nil {
			return nil, err
		}
		if b.Pinned, err = s.firstMeaning(tx, e); err == nil {
			b.Latest, err = s.meaningFor(draft.Settings.Meaning)
		}
		b.Missing, b.Declined, b.Server = s.lacks(b.Pinned), draft.Settings.Meaning == modelstore.Off, s.modelState()
		return pinned, err
	})
	if err != nil {
		return b, err
	}
	c, err := s.compileUnmarked(ctx, pinned.byWords())
	b.Written = err == nil && c.CanUseMeaning()
	return b, err
}

// firstMeaning returns the model that an exam's next answers meet. It is the pinned one, except that an exam with no
// answers yet takes up a model that has been installed since its paper was set.
func (s *Service) firstMeaning(tx *store.Tx, e store.Exam) (string, error) {
	draft, pinned, err := s.papersOf(tx, e)
	if err != nil {
		return "", err
	}
	latest, err := s.meaningFor(draft.Settings.Meaning)
	if err != nil || latest == "" || latest == pinned.Versions.Meaning || pinned.Versions.Method == grader.ByPaper {
		return pinned.Versions.Meaning, err
	}
	tallies, err := tx.Tallies(e.ID)
	if len(tallies) > 0 {
		return pinned.Versions.Meaning, err
	}
	return latest, err
}

// takeUpModel pins what firstMeaning returns. It needs the exam's lock.
func (s *Service) takeUpModel(tx *store.Tx, e *store.Exam) (*paper, error) {
	version, err := s.firstMeaning(tx, *e)
	pinned, pinnedErr := s.paper(tx, e.PinnedID)
	if err := firstError(err, pinnedErr); err != nil || version == pinned.Versions.Meaning {
		return pinned, err
	}
	pinned = pinned.successor()
	pinned.Versions.Meaning = version
	return pinned, s.repin(tx, e, pinned)
}

// wantModelFor fetches a missing model in the background, if a paper with these settings would use it.
func (s *Service) wantModelFor(settings Settings, paper *exam.Paper) (wanted bool) {
	wanted = s.config.Meaning != modelstore.Off && settings.Meaning != modelstore.Off && settings.Method != grader.ByPaper && paper.CanUseMeaning()
	if wanted {
		s.wantModel()
	}
	return wanted
}

// expectAnswers reads an exam that answers are coming to, and its pinned paper, after any taking up of the model.
func (s *Service) expectAnswers(ctx context.Context, a Actor, examID string, need Access) (e store.Exam, pinned *paper, err error) {
	var draft *paper
	version, err := readExam(ctx, s, a, examID, need, func(tx *store.Tx, found store.Exam) (_ string, err error) {
		e = found
		if draft, pinned, err = s.papersOf(tx, e); err != nil {
			return "", err
		}
		return s.firstMeaning(tx, e)
	})
	switch {
	case err != nil:
	case version != pinned.Versions.Meaning:
		a.retryKey = "" // It is for the answers.
		pinned, err = writeExam(ctx, s, a, examID, need, s.takeUpModel)
	case s.modelState() == ModelAbsent:
		var c compiled
		if c, err = s.compileUnmarked(ctx, pinned.byWords()); err == nil {
			s.wantModelFor(draft.Settings, c.Paper)
		}
	}
	return e, pinned, err
}

// checkModel refuses a paper that needs a model which this server neither has nor is fetching.
func (s *Service) checkModel(ctx context.Context, pinned *paper) error {
	if !s.lacks(pinned.Versions.Meaning) {
		return nil
	}
	c, err := s.compileUnmarked(ctx, pinned)
	if err != nil || !c.CanUseMeaning() {
		return err
	}
	if err := s.needModel(pinned.Versions.Meaning); !errors.Is(err, errModelComing) {
		return err
	}
	return nil
}

var markedByWords = refusal{Invalid, "marked_by_words",
	"marked by words alone, since the server does not have the meaning model yet; it fetches it if it can, or an administrator can install it",
	"服务器还没有语义模型，本次只按字词评分。服务器会尝试自动下载，也可以请管理员安装"}

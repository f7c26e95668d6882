package papers

import (
	"cmp"
	"context"
	"errors"

	"zhubi/grader"
	"zhubi/internal/modelstore"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/modelhost"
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
	Server            modelhost.ModelState
}

// Basis reads an exam's basis.
func (s *Service) Basis(ctx context.Context, a access.Actor, examID string) (Basis, error) {
	var b Basis
	pinned, err := access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (*Paper, error) {
		draft, pinned, err := s.Both(tx, e)
		if err != nil {
			return nil, err
		}
		if b.Pinned, err = s.firstMeaning(tx, e); err == nil {
			b.Latest, err = s.model.MeaningFor(draft.Settings.Meaning)
		}
		b.Missing, b.Declined, b.Server = s.model.Lacks(b.Pinned), draft.Settings.Meaning == modelstore.Off, s.model.State()
		return pinned, err
	})
	if err != nil {
		return b, err
	}
	c, err := s.CompileUnmarked(ctx, pinned.ByWords())
	b.Written = err == nil && c.CanUseMeaning()
	return b, err
}

// firstMeaning returns the model that an exam's next answers meet. It is the pinned one, except that an exam with no
// answers yet takes up a model that has been installed since its paper was set.
func (s *Service) firstMeaning(tx *store.Tx, e store.Exam) (string, error) {
	draft, pinned, err := s.Both(tx, e)
	if err != nil {
		return "", err
	}
	latest, err := s.model.MeaningFor(draft.Settings.Meaning)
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
func (s *Service) takeUpModel(tx *store.Tx, e *store.Exam) (*Paper, error) {
	version, err := s.firstMeaning(tx, *e)
	pinned, pinnedErr := s.Get(tx, e.PinnedID)
	if err := cmp.Or(err, pinnedErr); err != nil || version == pinned.Versions.Meaning {
		return pinned, err
	}
	pinned = pinned.Successor()
	pinned.Versions.Meaning = version
	return pinned, s.Repin(tx, e, pinned)
}

// ExpectAnswers reads an exam that answers are coming to, and its pinned paper, after any taking up of the model.
func (s *Service) ExpectAnswers(ctx context.Context, a access.Actor, examID string, need access.Access) (e store.Exam, pinned *Paper, err error) {
	var draft *Paper
	version, err := access.ReadExam(ctx, s.db, a, examID, need, func(tx *store.Tx, found store.Exam) (_ string, err error) {
		e = found
		if draft, pinned, err = s.Both(tx, e); err != nil {
			return "", err
		}
		return s.firstMeaning(tx, e)
	})
	switch {
	case err != nil:
	case version != pinned.Versions.Meaning:
		pinned, err = access.WriteExam(ctx, s.db, a.Unkeyed(), examID, need, s.takeUpModel)
	case s.model.State() == modelhost.ModelAbsent:
		var c grading.Compiled
		if c, err = s.CompileUnmarked(ctx, pinned.ByWords()); err == nil {
			s.grading.WantModelFor(draft.Settings, c.Paper)
		}
	}
	return e, pinned, err
}

// CheckModel refuses a paper that needs a model which this server neither has nor is fetching.
func (s *Service) CheckModel(ctx context.Context, pinned *Paper) error {
	if !s.model.Lacks(pinned.Versions.Meaning) {
		return nil
	}
	c, err := s.CompileUnmarked(ctx, pinned)
	if err != nil || !c.CanUseMeaning() {
		return err
	}
	if err := s.model.NeedModel(pinned.Versions.Meaning); !errors.Is(err, modelhost.ErrModelComing) {
		return err
	}
	return nil
}

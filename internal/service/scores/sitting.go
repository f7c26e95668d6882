package scores

import (
	"cmp"
	"context"
	"errors"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Sitting is a whole exam at one moment, for what needs every score.
type Sitting struct {
	Ctx      context.Context
	Tx       *store.Tx
	Exam     store.Exam
	Tally    store.Tally
	Pinned   *papers.Paper
	Compiled *exam.Paper
	Kit      *grading.Toolkit
	// WaitingEdits is as [papers.Service.WaitingEdits] gives it.
	WaitingEdits []problem.Problem
	// err is what cut scores short.
	err error
	// Afterwards, if set, runs once the snapshot has been let go.
	Afterwards func() error
}

// WithSitting runs use on one snapshot of an exam, again if its paper changes meanwhile. It checks no rights.
func (s *Service) WithSitting(ctx context.Context, examID string, use func(*Sitting) error) error {
	for {
		st := &Sitting{Ctx: ctx}
		err := s.db.Read(ctx, func(tx *store.Tx) error {
			e, err := tx.Exam(examID, "")
			if err == nil {
				st.Pinned, err = s.papers.Get(tx, e.PinnedID)
			}
			return err
		})
		if err == nil {
			st.Compiled, err = s.papers.Compile(ctx, st.Pinned.ByWords())
		}
		if err == nil {
			st.Kit, err = s.grading.Toolkit(ctx, st.Pinned.ByWords().Versions)
		}
		if err == nil {
			err = s.db.Read(ctx, func(tx *store.Tx) error { return st.open(tx, s.papers, examID, use) })
		}
		if err == nil && st.Afterwards != nil {
			err = st.Afterwards()
		}
		if !errors.Is(err, storage.ErrRepinned) {
			return err
		}
	}
}

func (st *Sitting) open(tx *store.Tx, papers *papers.Service, examID string, use func(*Sitting) error) error {
	e, err := tx.Exam(examID, "")
	tallies, talliesErr := tx.Tallies(examID)
	if err := cmp.Or(err, talliesErr); err != nil {
		return err
	}
	if e.PinnedID != st.Pinned.ID {
		return storage.ErrRepinned
	}
	st.Tx, st.Exam, st.Tally = tx, e, exams.Summarise(e, tallies).Tally
	if st.WaitingEdits, err = papers.WaitingEdits(tx, e); err == nil {
		err = use(st)
	}
	return cmp.Or(st.err, err)
}

// studentsAtOnce bounds the explanations in memory.
const studentsAtOnce = 100

// Scores yields every score by student and then question, in their own orders. A student on the roster who has no
// answers is absent from every question. Finalising accepted every score, so none then needs review.
func (st *Sitting) Scores(yield func(exam.Score) bool) {
	for filter := (store.StudentFilter{}); st.err == nil; {
		students, err := st.Tx.Students(st.Exam.ID, filter, studentsAtOnce)
		answers, answersErr := st.Tx.AnswersOf(st.Exam.ID, lists.Map(students, func(s store.Student) string { return s.ID }))
		if st.err = cmp.Or(err, answersErr, st.Ctx.Err()); st.err != nil || len(students) == 0 {
			return
		}
		filter.After = &students[len(students)-1].Position
		byCell, answered := make(map[Cell]*store.Answer, len(answers)), map[string]bool{}
		for i, answer := range answers {
			byCell[answer.Cell], answered[answer.StudentID] = &answers[i], true
		}
		for _, student := range students {
			for _, q := range st.Compiled.Questions() {
				score := exam.Score{Answer: exam.Answer{Student: student.Student(), QuestionID: q.ID, Absent: true}, Status: exam.Absent, Type: q.Type, MaxScore: q.MaxScore}
				if answer := byCell[CellOf(score.Answer)]; answer != nil {
					var stored Score
					stored, st.err = Of(st.Pinned, *answer)
					score = stored.Exam()
					score.NeedsReview = score.NeedsReview && st.Exam.FinalisedAt.IsZero()
				} else if answered[student.ID] {
					continue
				}
				if st.err != nil || !yield(score) {
					return
				}
			}
		}
	}
}

package markers

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/service/access"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Desk names one of the actor's duties. An empty Duty is [Marker].
type Desk struct {
	ExamID, QuestionID string
	Duty               Duty
}

// sitting is an actor at a desk.
type sitting struct {
	*round
	seat  store.Seat
	actor access.Actor
}

// sit is the one check of a marker's rights. To anyone else, it says no more than the exam's own routes would.
func (s *Service) sit(tx *store.Tx, a access.Actor, at Desk, e store.Exam, examErr error) (*sitting, error) {
	duty := cmp.Or(at.Duty, Marker)
	if examErr != nil {
		return nil, access.NoExam.IfMissing(examErr)
	}
	assigned, err := tx.HasDuty(e.ID, at.QuestionID, a.User.ID, duty)
	switch {
	case err != nil:
		return nil, err
	case !assigned && e.Access == "":
		return nil, access.NoExam.With()
	case !assigned:
		return nil, cmp.Or(a.Require(access.Teacher), notYours.With(at.QuestionID))
	}
	r, err := s.roundAt(tx, e, at.QuestionID)
	if err := cmp.Or(a.Require(access.Teacher), err); err != nil {
		return nil, err
	}
	return &sitting{r, r.Seat(a.User.ID, duty, r.now), a}, nil
}

func read[T any](ctx context.Context, s *Service, a access.Actor, at Desk, look func(*sitting) (T, error)) (result T, err error) {
	err = s.db.Read(ctx, func(tx *store.Tx) error {
		e, err := tx.Exam(at.ExamID, a.User.ID)
		d, err := s.sit(tx, a, at, e, err)
		if err == nil {
			result, err = look(d)
		}
		return err
	})
	return result, err
}

// write locks the exam, advances its clock by ticks, and renews the actor's holds before it works.
func write[T any](ctx context.Context, s *Service, a access.Actor, at Desk, ticks int, work func(*sitting) (T, error)) (T, error) {
	return access.Write(ctx, s.db, a, at.ExamID, func(tx *store.Tx) (result T, err error) {
		e, err := tx.LockExam(at.ExamID, a.User.ID, ticks)
		d, err := s.sit(tx, a, at, e, err)
		switch {
		case err != nil:
			return result, err
		case !e.FinalisedAt.IsZero():
			return result, access.Finalised.With()
		}
		if err := tx.RenewHolds(d.seat, d.now); err != nil {
			return result, err
		}
		return work(d)
	})
}

// paperAt finds a desk's paper for [withScheme].
func (s *Service) paperAt(ctx context.Context, a access.Actor, at Desk) func() (*papers.Paper, error) {
	return func() (*papers.Paper, error) {
		return read(ctx, s, a, at, func(d *sitting) (*papers.Paper, error) { return d.pinned, nil })
	}
}

// readTasks is [read] for a look at tasks, which needs the scheme.
func readTasks[T any](ctx context.Context, s *Service, a access.Actor, at Desk, look func(*sitting) (T, error)) (T, error) {
	return withScheme(ctx, s, s.paperAt(ctx, a, at), func(ready func(*round) error) (T, error) { return read(ctx, s, a, at, after(ready, look)) })
}

// writeTasks is the same for [write].
func writeTasks[T any](ctx context.Context, s *Service, a access.Actor, at Desk, ticks int, work func(*sitting) (T, error)) (T, error) {
	return withScheme(ctx, s, s.paperAt(ctx, a, at), func(ready func(*round) error) (T, error) { return write(ctx, s, a, at, ticks, after(ready, work)) })
}

func after[T any](ready func(*round) error, work func(*sitting) (T, error)) func(*sitting) (T, error) {
	return func(d *sitting) (result T, _ error) {
		if err := ready(d.round); err != nil {
			return result, err
		}
		return work(d)
	}
}

// blind reports whether the desk shows answers without the machine's judgement. An arbiter sees that as one of two marks.
func (d *sitting) blind() bool { return d.Mode.Blind() }

// Assignment is one of the actor's duties, with how far she has come.
type Assignment struct {
	ExamID     string            `json:"exam_id"`
	ExamTitle  string            `json:"exam_title"`
	Owner      string            `json:"owner"`
	Finalised  bool              `json:"finalised"`
	QuestionID string            `json:"question_id"`
	Duty       Duty              `json:"duty" enum:"marker,arbiter"`
	Mode       store.MarkingMode `json:"mode" enum:"single,double,machine"`
	Marked     int               `json:"marked" doc:"Answers that you have marked."`
	store.Left
}

// Desk names the duty.
func (a Assignment) Desk() Desk { return Desk{a.ExamID, a.QuestionID, a.Duty} }

func (d *sitting) assignment() (Assignment, error) {
	marked, err := d.tx.CountGiven(d.seat)
	left, leftErr := d.tx.Left(d.seat)
	return Assignment{d.exam.ID, d.exam.Title, d.exam.Owner, !d.exam.FinalisedAt.IsZero(), d.QuestionID, d.seat.Duty, d.Mode, marked, left}, cmp.Or(err, leftErr)
}

// Assignments lists the actor's duties in exams that are not finalised.
func (s *Service) Assignments(ctx context.Context, a access.Actor, page paging.Page) (list paging.List[Assignment], err error) {
	if err := a.Require(access.Teacher); err != nil {
		return list, err
	}
	err = s.db.Read(ctx, func(tx *store.Tx) error {
		seats, err := paging.Of(page, func(w store.Window) ([]store.Seat, error) { return tx.Duties(a.User.ID, w) })
		if err != nil {
			return err
		}
		list, err = paging.Convert(seats, func(seat store.Seat) (Assignment, error) {
			e, err := tx.Exam(seat.ExamID, a.User.ID)
			d, err := s.sit(tx, a, Desk{seat.ExamID, seat.QuestionID, seat.Duty}, e, err)
			if err != nil {
				return Assignment{}, err
			}
			return d.assignment()
		})
		return err
	})
	return list, err
}

// Brief is all that a marker is told of her question.
type Brief struct {
	Assignment
	Question grading.Question `json:"question"`
	Limit    *float64         `json:"limit,omitempty" doc:"Two marks that are further apart than this go to an arbiter."`
	Ways     []grader.Way     `json:"ways,omitempty" doc:"The alternative answers, if there are any."`
	marking.Phrases
}

const listedPhrases = 50

// Brief reads one of the actor's duties.
func (s *Service) Brief(ctx context.Context, a access.Actor, at Desk) (Brief, error) {
	var pinned *papers.Paper
	brief, err := read(ctx, s, a, at, func(d *sitting) (Brief, error) {
		pinned = d.pinned
		assignment, err := d.assignment()
		// Colleagues' reasons may tell of the machine's scores, so only their comments are offered.
		comments, reasons, ownErr := d.tx.OwnPhrases(d.seat, listedPhrases)
		others, othersErr := d.tx.Comments(d.ExamID, d.QuestionID, listedPhrases)
		for _, other := range others {
			if !slices.ContainsFunc(comments, func(own store.Phrase) bool { return own.Text == other.Text }) {
				comments = append(comments, other)
			}
		}
		brief := Brief{Assignment: assignment, Question: d.question, Phrases: marking.Phrases{Comments: append([]store.Phrase{}, comments...), Reasons: append([]store.Phrase{}, reasons...)}}
		if d.blind() {
			brief.Limit = new(d.limit())
		}
		return brief, errors.Join(err, ownErr, othersErr)
	})
	if err == nil {
		brief.Ways, err = s.papers.WaysOn(ctx, pinned, at.QuestionID)
	}
	return brief, err
}

// Picture returns a picture that the desk's question names.
func (s *Service) Picture(ctx context.Context, a access.Actor, at Desk, name string) (files.Export, error) {
	return read(ctx, s, a, at, func(d *sitting) (files.Export, error) {
		texts := append([]string{d.question.Text, d.question.Material}, d.question.References...)
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, `<img src="`+name+`">`) }) {
			return files.Export{}, editing.NoPicture.With()
		}
		return editing.ReadPicture(d.tx, d.ExamID, name)
	})
}

var notYours = refusal.New(refusal.Forbidden, "not_assigned", "you have no such duty on question %q", "第 %s 题没有分配给你")

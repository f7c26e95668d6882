package courses

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/exam/course"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/report/export"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/files"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet"
	"zhubi/internal/store"
)

// Trend is how a class, or a whole course, has done.
type Trend struct {
	course.Overview
	Warnings []refusal.Notice `json:"warnings"`
}

// advised is a term's advice from one version of the bank.
type advised struct {
	students []course.Advice
	notes    []problem.Note
	hasBank  bool
}

// outlook returns a course's estimates as its exams now stand, with the advice from them.
func (s *Service) outlook(ctx context.Context, a access.Actor, id string) (*course.Term, advised, store.Course, error) {
	st, err := read(ctx, s, a, id, stateOf)
	if err != nil {
		return nil, advised{}, st.course, err
	}
	term, advice, err := s.advise(ctx, st)
	return term, advice, st.course, err
}

// PracticeIn returns what an exam recommends as a part of its course, or nil if it goes by itself. It checks no rights.
func (s *Service) PracticeIn(ctx context.Context, examID string) (*course.ExamPractice, error) {
	var st state
	err := s.db.Read(ctx, func(tx *store.Tx) error {
		c, err := tx.CourseAdvising(examID, bankName, banks.DocumentName)
		if err == nil {
			st, err = stateOf(tx, c)
		}
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	term, advice, err := s.advise(ctx, st)
	switch {
	case err != nil:
		return nil, err
	case !advice.hasBank:
		return term.InExam(examID, nil), nil
	}
	return term.InExam(examID, advice.students), nil
}

func (s *Service) advise(ctx context.Context, st state) (*course.Term, advised, error) {
	term, err := s.term(ctx, st)
	if err != nil {
		return nil, advised{}, err
	}
	advice, err := s.advice.Get(ctx, st.key+strconv.FormatInt(st.course.Clock, 10), func() (advice advised, weight int, err error) {
		var bank course.Bank
		if err = s.db.Read(ctx, func(tx *store.Tx) (err error) { bank, err = bankOf(tx, st.course.ID); return err }); err == nil {
			advice.hasBank = len(bank.Items) > 0
			advice.students, advice.notes, err = term.Advise(ctx, bank, 0)
		}
		return advice, len(term.Students) * len(term.Points), err
	})
	return term, advice, err
}

// Trend describes a class on each knowledge point after each sitting. A nil class chooses everyone.
func (s *Service) Trend(ctx context.Context, a access.Actor, id string, class *string) (Trend, error) {
	term, advice, _, err := s.outlook(ctx, a, id)
	if err != nil {
		return Trend{}, err
	}
	return Trend{term.Overview(class), lists.Map(slices.Concat(term.Notes, advice.notes), refusal.NoticeOfNote)}, nil
}

// Students lists each student's trends and practice: the roster's first. A nil class chooses everyone.
func (s *Service) Students(ctx context.Context, a access.Actor, id string, class *string, page paging.Page) (paging.List[course.Report], error) {
	term, advice, _, err := s.outlook(ctx, a, id)
	if err != nil {
		return paging.List[course.Report]{}, err
	}
	chosen, err := paging.OfSlice(page, term.InClass(class))
	if err != nil {
		return paging.List[course.Report]{}, err
	}
	return paging.Convert(chosen, func(i int) (course.Report, error) { return term.Report(i, advice.students[i]), nil })
}

// Student is one student's report, with the sittings that it refers to.
type Student struct {
	course.Report
	Sittings []course.Held `json:"sittings"`
}

// Student reads one student's trends and practice.
func (s *Service) Student(ctx context.Context, a access.Actor, id, studentID string) (Student, error) {
	term, advice, _, err := s.outlook(ctx, a, id)
	if err != nil {
		return Student{}, err
	}
	i := slices.IndexFunc(term.Students, func(student course.Student) bool { return student.ID == studentID })
	if i < 0 {
		return Student{}, noStudent.With(studentID)
	}
	return Student{term.Report(i, advice.students[i]), term.Sittings}, nil
}

// Export writes the estimates, trends and practice as a workbook.
func (s *Service) Export(ctx context.Context, a access.Actor, id string) (files.File, error) {
	term, advice, c, err := s.outlook(ctx, a, id)
	if err != nil {
		return files.File{}, err
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return files.File{}, err
	}
	defer release()
	var out bytes.Buffer
	err = export.WriteTerm(&out, sheet.XLSX, term, advice.students, slices.Concat(term.Notes, advice.notes))
	return files.File{Name: strings.Map(files.FileNameRune, c.Title) + "-学情.xlsx", Data: out.Bytes()}, err
}

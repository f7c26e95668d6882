package students

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/store"
)

// Roster counts the students who are expected.
type Roster struct {
	Students int              `json:"students"`
	Warnings []refusal.Notice `json:"warnings"`
}

// Entry is a student on a roster that a platform sends. An empty ExternalID leaves any stored one.
type Entry struct {
	exam.Student
	ExternalID string
}

// SetRoster replaces the list of those who are expected, taking their ids on trust. Anyone on it without answers is
// absent, never zero. An empty list removes the roster; nil is refused.
func (s *Service) SetRoster(ctx context.Context, a access.Actor, examID string, entries []Entry) (Roster, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Roster, error) {
		if entries == nil {
			return Roster{}, refusal.MissingField.With("students")
		}
		students := lists.Map(entries, func(entry Entry) exam.Student { entry.ID = strings.TrimSpace(entry.ID); return entry.Student })
		if err := checkRoster(students); err != nil {
			return Roster{}, err
		}
		directory, err := LookUp(tx, e.ID, students)
		if err != nil {
			return Roster{}, err
		}
		var roster exam.Roll
		external := map[string]string{}
		for i, student := range students {
			student = directory.Follow(student)
			roster.Add(student)
			if id := entries[i].ExternalID; id != "" {
				external[student.ID], err = id, cmp.Or(err, limits.CheckName("external_id", id, false))
			}
		}
		if err != nil {
			return Roster{}, err
		}
		return Roster{len(roster.Students), []refusal.Notice{}}, cmp.Or(tx.SetRoster(*e, roster.Students), tx.SetExternalIDs(e.ID, external))
	})
}

func checkRoster(students []exam.Student) error {
	if len(students) > limits.MaxRoster {
		return refusal.TooManyItems.With("students", limits.MaxRoster)
	}
	for _, student := range students {
		if err := limits.CheckStudent(student, true); err != nil {
			return err
		}
	}
	return nil
}

// ImportRoster replaces the roster from a CSV or XLSX sheet, whose rows it matches to those who have answers.
// It refuses with a [DoubtError] until the decisions settle every doubt.
func (s *Service) ImportRoster(ctx context.Context, a access.Actor, examID string, file files.File, decisions identity.Decisions) (Roster, error) {
	rows, warnings, err := s.readRoster(ctx, a, examID, file)
	if err != nil {
		return Roster{}, err
	}
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Roster, error) {
		if err := jobs.CheckIdle(tx, e.ID); err != nil {
			return Roster{}, err
		}
		m, err := Match(tx, e.ID, identity.Sheet{Rows: rows, IsRoster: true, Decisions: decisions})
		if err := cmp.Or(err, m.Unsettled()); err != nil {
			return Roster{}, err
		}
		listed := m.students()
		if err := s.move(tx, e, m.moves()); err != nil {
			return Roster{}, err
		}
		return Roster{len(listed), refusal.Notices(warnings)}, cmp.Or(tx.SetRoster(*e, listed), tx.AddAliases(e.ID, "", m.aliases()))
	})
}

// RosterDoubts says what [Service.ImportRoster] would ask, and stores nothing.
func (s *Service) RosterDoubts(ctx context.Context, a access.Actor, examID string, file files.File) (Doubts, error) {
	rows, _, err := s.readRoster(ctx, a, examID, file)
	if err != nil {
		return Doubts{}, err
	}
	return access.ReadExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (Doubts, error) {
		m, err := Match(tx, e.ID, identity.Sheet{Rows: rows, IsRoster: true})
		return m.Doubts, err
	})
}

func (s *Service) readRoster(ctx context.Context, a access.Actor, examID string, file files.File) ([]exam.Student, []problem.Problem, error) {
	release, err := s.files.Admit(ctx, a, examID, file)
	if err != nil {
		return nil, nil, err
	}
	defer release()
	rows, warnings, err := answersheet.ReadRoster(file.Name, bytes.NewReader(file.Data))
	return rows, warnings, cmp.Or(err, checkRoster(rows))
}

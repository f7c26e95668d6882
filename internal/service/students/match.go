package students

import (
	"cmp"
	"math"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/service/jobs"
	"zhubi/internal/store"
)

// Matching is a sheet's rows, placed among an exam's students as far as they can be.
type Matching struct {
	Doubts
	Placements []identity.Placement
	// Undecided are the students whom some row in doubt could be.
	Undecided map[string]bool
	// Known are the exam's students before the sheet.
	Known     []Student
	aliasesOf map[string][]exam.Student
}

// Match changes nothing. A roster is matched only to those who have answers, since it replaces the others.
func Match(tx *store.Tx, examID string, sheet identity.Sheet) (m Matching, err error) {
	m.Known, err = tx.Students(examID, store.StudentFilter{Answered: sheet.IsRoster}, math.MaxInt32)
	aliases, aliasesErr := tx.Aliases(examID)
	wasDeleted, deletedErr := tx.Deleted(examID)
	if err := cmp.Or(err, aliasesErr, deletedErr); err != nil {
		return m, err
	}
	m.aliasesOf = map[string][]exam.Student{}
	for _, alias := range aliases {
		m.aliasesOf[alias.StudentID] = append(m.aliasesOf[alias.StudentID], alias.Student)
	}
	// Someone who is on no roster has answers, or will have once a running import is over.
	known := lists.Map(m.Known, func(s Student) identity.Known {
		return identity.Known{Student: s.Student(), Aliases: m.aliasesOf[s.ID], Answered: !s.Absent || !s.OnRoster}
	})
	plan, err := identity.Match(known, wasDeleted, sheet)
	if err != nil {
		return m, err
	}
	m.Placements, m.Undecided = plan.Placements, map[string]bool{}
	for _, doubt := range plan.Doubts {
		for _, student := range doubt.Candidates {
			m.Undecided[student.ID] = true
		}
	}
	m.Doubts, err = describeDoubts(tx, examID, plan.Doubts)
	return m, err
}

func (m Matching) students() []exam.Student {
	return lists.Map(m.Placements, func(p identity.Placement) exam.Student { return p.Student })
}

func (m Matching) moves() (moves []store.Move) {
	for _, p := range m.Placements {
		if p.Was.ID != "" && p.Was != p.Student {
			moves = append(moves, store.Move{From: p.Was, To: p.Student})
		}
	}
	return moves
}

// aliases are the new descriptions by which the sheet's students must be known from now on.
func (m Matching) aliases() (aliases []store.Alias) {
	for _, p := range m.Placements {
		for _, other := range slices.Compact([]exam.Student{p.Row, p.Was}) {
			isPlain := other.ID == p.Student.ID && (other.Name == "" || other.Name == p.Student.Name) && (other.Class == "" || other.Class == p.Student.Class)
			if other.ID != "" && !isPlain && !slices.Contains(m.aliasesOf[p.Was.ID], other) {
				aliases = append(aliases, store.Alias{StudentID: p.Student.ID, Student: other})
			}
		}
	}
	return aliases
}

// Update gives known students what a sheet knows better.
func (s *Service) Update(tx *store.Tx, e *store.Exam, m Matching) error {
	moves := m.moves()
	// A running job holds the old ids.
	if slices.ContainsFunc(moves, changesID) {
		if err := jobs.CheckIdle(tx, e.ID); err != nil {
			return err
		}
	}
	return s.move(tx, e, moves)
}

// Enrol follows [Service.Update]. It stores an import's students before their answers, so that the next sheet is matched to them.
func (m Matching) Enrol(tx *store.Tx, e store.Exam, jobID string) error {
	return cmp.Or(tx.SaveStudents(e, m.students()), tx.AddAliases(e.ID, jobID, m.aliases()), tx.AddMoves(jobID, m.moves()))
}

// Unenrol reverses what an import did to students, and deletes the answers that still bear its time of arrival.
func (s *Service) Unenrol(tx *store.Tx, e *store.Exam, jobID string, received int64) error {
	moves, err := tx.MovesBack(e.ID, jobID)
	if err == nil {
		err = s.move(tx, e, moves)
	}
	if err == nil {
		err = tx.DeleteImport(e.ID, jobID, received)
	}
	if err != nil {
		return err
	}
	return cmp.Or(s.dropStrayExamples(tx, e), discardSample(tx, e.ID), discardDiagnosis(tx, e.ID))
}

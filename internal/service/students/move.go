package students

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/reports"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

func changesID(m store.Move) bool { return m.From.ID != m.To.ID }

// move changes students everywhere that the exam names them.
func (s *Service) move(tx *store.Tx, e *store.Exam, moves []store.Move) error {
	newIDs := map[string]string{}
	for _, m := range moves {
		var answers []store.Answer
		if changesID(m) {
			stored, err := tx.AnswersOf(e.ID, []string{m.From.ID})
			if err != nil {
				return err
			}
			newIDs[m.From.ID], answers = m.To.ID, lists.Map(stored, func(a store.Answer) store.Answer { return scores.Reassign(a, m.To.ID) })
		}
		if err := tx.MoveStudent(*e, m, answers); err != nil {
			return err
		}
	}
	if len(moves) == 0 {
		return nil
	}
	if err := s.quizzes.Move(tx, e.ID, moves, newIDs); err != nil || len(newIDs) == 0 {
		return err
	}
	pinned, err := s.papers.Get(tx, e.PinnedID)
	if err != nil {
		return err
	}
	pinned, _ = pinned.Renamed(newIDs)
	return cmp.Or(s.papers.Repin(tx, e, pinned), banks.Rename(tx, e.ID, newIDs), renameInSample(tx, e.ID, newIDs), discardDiagnosis(tx, e.ID))
}

// without returns a paper that lacks some of its marked examples. Their places stay, since stored scores point to places.
func without(pinned *papers.Paper, gone func(store.Cell) bool) (next *papers.Paper, found bool) {
	next = pinned.Successor()
	for questionID, marks := range pinned.Examples {
		marks = slices.Clone(marks)
		for i, mark := range marks {
			if mark.ID != "" && gone(store.Cell{StudentID: mark.ID, QuestionID: questionID}) {
				marks[i], found = grader.Mark{}, true
			}
		}
		next.Examples[questionID] = marks
	}
	return next, found
}

// dropStrayExamples takes from the pinned paper the marked examples whose answers are gone.
func (s *Service) dropStrayExamples(tx *store.Tx, e *store.Exam) error {
	pinned, err := s.papers.Get(tx, e.PinnedID)
	if err != nil {
		return err
	}
	var cells []store.Cell
	for questionID, marks := range pinned.Examples {
		for _, mark := range marks {
			cells = append(cells, store.Cell{StudentID: mark.ID, QuestionID: questionID})
		}
	}
	stored, err := tx.AnswersAt(e.ID, cells)
	if err != nil {
		return err
	}
	pinned, _ = without(pinned, func(cell store.Cell) bool { _, exists := stored[cell]; return !exists })
	return s.papers.Repin(tx, e, pinned)
}

func renameInSample(tx *store.Tx, examID string, newIDs map[string]string) error {
	var drawn []store.Point
	if err := tx.Document(examID, marking.SampleName, &drawn); errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	for i, point := range drawn {
		drawn[i].StudentID = cmp.Or(newIDs[point.StudentID], point.StudentID)
	}
	return tx.SaveDocument(examID, marking.SampleName, drawn, time.Time{})
}

func discardSample(tx *store.Tx, examID string) error {
	_, err := tx.DeleteDocument(examID, marking.SampleName)
	return err
}

func discardDiagnosis(tx *store.Tx, examID string) error {
	_, err := tx.DeleteDocument(examID, reports.DiagnosisName)
	_, keyErr := tx.DeleteDocument(examID, reports.DiagnosisKeyName)
	return cmp.Or(err, keyErr, tx.SetDiagnoses(examID, nil))
}

package service

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/store"
)

const bankName = "bank"

// bank is an exam's practice items, with any past results on them.
type bank struct {
	Questions []Question
	Students  []string
	// Scores has a row for each of Students, by item's id.
	Scores []map[string]float64
}

// Bank counts what an exam's practice bank holds.
type Bank struct {
	Items    int      `json:"items"`
	Labelled int      `json:"labelled" doc:"Items that name their knowledge points."`
	Students int      `json:"students" doc:"Students with past results."`
	Warnings []Notice `json:"warnings"`
}

func (b bank) view(warnings []exam.Problem) Bank {
	view := Bank{Items: len(b.Questions), Students: len(b.Students), Warnings: notices(warnings)}
	for _, q := range b.Questions {
		view.Labelled += min(1, len(q.KnowledgePoints))
	}
	return view
}

// bankOf returns an empty bank if the exam has none.
func bankOf(tx *store.Tx, examID string) (b bank, err error) {
	if err = tx.Document(examID, bankName, &b); errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return b, err
}

func (b bank) practice() *exam.PracticeBank {
	if len(b.Questions) == 0 {
		return nil
	}
	practice := exam.NewPracticeBank(mapped(b.Questions, Question.Exam))
	practice.Students = b.Students
	practice.Scores = mapped(b.Scores, func(row map[string]float64) []float64 {
		return mapped(b.Questions, func(q Question) float64 {
			if score, answered := row[q.ID]; answered {
				return score
			}
			return cdm.Missing()
		})
	})
	return practice
}

// Bank reads an exam's practice bank, which is empty until one is set.
func (s *Service) Bank(ctx context.Context, a Actor, examID string) (Bank, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (Bank, error) {
		b, err := bankOf(tx, e.ID)
		return b.view(nil), err
	})
}

// editBank is allowed on a finalised exam, since it changes no score.
func (s *Service) editBank(ctx context.Context, a Actor, examID string, warnings []exam.Problem, edit func(*bank) error) (Bank, error) {
	return lockExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Bank, error) {
		b, err := bankOf(tx, e.ID)
		if err := firstError(err, edit(&b)); err != nil {
			return Bank{}, err
		}
		return b.view(warnings), tx.SaveDocument(e.ID, bankName, b, time.Time{})
	})
}

// SetBank replaces the practice that can be recommended with a question sheet's, and drops any past results.
func (s *Service) SetBank(ctx context.Context, a Actor, examID string, file File) (Bank, error) {
	release, err := s.admitFile(ctx, a, examID, file)
	if err != nil {
		return Bank{}, err
	}
	defer release()
	questions, warnings, err := sheet.ReadQuestions(file.Name, bytes.NewReader(file.Data))
	if err != nil {
		return Bank{}, err
	}
	return s.editBank(ctx, a, examID, warnings, func(b *bank) error { *b = bank{Questions: mapped(questions, QuestionOf)}; return nil })
}

// DeleteBank removes the practice bank with its results.
func (s *Service) DeleteBank(ctx context.Context, a Actor, examID string) error {
	_, err := s.editBank(ctx, a, examID, nil, func(b *bank) error { *b = bank{}; return nil })
	return s.erased(ctx, err)
}

// SetBankResults replaces the past results on the bank's items, from a sheet of scores as `zhubi diagnose` takes.
func (s *Service) SetBankResults(ctx context.Context, a Actor, examID string, file File) (Bank, error) {
	release, err := s.admitFile(ctx, a, examID, file)
	if err != nil {
		return Bank{}, err
	}
	defer release()
	read, err := readExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e store.Exam) (bank, error) { return bankOf(tx, e.ID) })
	if err != nil {
		return Bank{}, err
	}
	warnings, err := read.readResults(file)
	if err != nil {
		return Bank{}, err
	}
	return s.editBank(ctx, a, examID, warnings, func(b *bank) error {
		if fingerprint(b.Questions) != fingerprint(read.Questions) {
			return superseded.with()
		}
		*b = read
		return nil
	})
}

// readResults gives the reader of scores the bank's items as the sheets that it expects beside them.
func (b *bank) readResults(file File) ([]exam.Problem, error) {
	if len(b.Questions) == 0 {
		return nil, noBank.with()
	}
	var items, matrix bytes.Buffer
	err := errors.Join(
		sheet.WriteTable(&items, sheet.PlainCSV, []string{"item_id", "max_score"}, mapped(b.Questions, func(q Question) []any { return []any{q.ID, q.MaxScore} })),
		sheet.WriteTable(&matrix, sheet.PlainCSV, []string{"item_id", "bank"}, mapped(b.Questions, func(q Question) []any { return []any{q.ID, 1} })))
	if err != nil {
		return nil, err
	}
	data, warnings, err := sheet.ReadDiagnosis(sheet.DiagnosisFiles{
		Scores: sheet.Source{Name: file.Name, Reader: bytes.NewReader(file.Data)}, Items: sheet.Source{Name: bankName, Reader: &items}, QMatrix: sheet.Source{Name: bankName, Reader: &matrix},
	})
	b.Students = data.Students
	b.Scores = mapped(data.Scores, func(scores []float64) map[string]float64 {
		row := map[string]float64{}
		for i, score := range scores {
			if data.Items[i].Labelled() && !math.IsNaN(score) {
				row[data.Items[i].ID] = score
			}
		}
		return row
	})
	return warnings, err
}

// forgetInBank deletes a student's past results, and reports whether there were any.
func forgetInBank(tx *store.Tx, examID, studentID string) (bool, error) {
	b, err := bankOf(tx, examID)
	i := slices.Index(b.Students, studentID)
	if err != nil || i < 0 {
		return false, err
	}
	b.Students, b.Scores = slices.Delete(b.Students, i, i+1), slices.Delete(b.Scores, i, i+1)
	return true, tx.SaveDocument(examID, bankName, b, time.Time{})
}

var noBank = refusal{Conflict, "no_bank", "the exam has no practice bank yet", "请先上传练习题库"}

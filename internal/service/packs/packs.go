// Package packs lets an expert draft an ontology from an exam, and try one on its answers. It stores nothing.
package packs

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
	"zhubi/internal/sheet"
	"zhubi/internal/store"
	"zhubi/ontology/draft"
)

// Service drafts and tries ontologies.
type Service struct {
	db           *storage.DB
	heavy        limits.Slots
	model        *modelhost.Host
	dictionaries *dictionaries.Service
	grading      *grading.Service
	papers       *papers.Service
}

// New returns the service.
func New(db *storage.DB, heavy limits.Slots, model *modelhost.Host, dictionaries *dictionaries.Service, grading *grading.Service, papers *papers.Service) *Service {
	return &Service{db, heavy, model, dictionaries, grading, papers}
}

// permit lets in an expert who is no teacher too. All that such a user gets of a shared exam is what this package gives.
func permit(a access.Actor, e store.Exam) error {
	if a.Is(access.Expert) && access.Level(e.Access) >= access.Level(access.CanView) {
		return nil
	}
	return a.Permit(e, access.CanView)
}

// Exam is one that the actor may work on.
type Exam struct{ ID, Title string }

// Exams lists the exams that the actor may work on, the newest first.
func (s *Service) Exams(ctx context.Context, a access.Actor) ([]Exam, error) {
	exams, err := s.db.Peek(ctx).Exams(a.User.ID, store.ExamFilter{}, store.Window{Limit: math.MaxInt32})
	exams = slices.DeleteFunc(exams, func(e store.Exam) bool { return permit(a, e) != nil })
	return lists.Map(exams, func(e store.Exam) Exam { return Exam{e.ID, e.Title} }), err
}

func (s *Service) read(ctx context.Context, a access.Actor, examID string, read func(*store.Tx, store.Exam) error) error {
	return s.db.Read(ctx, func(tx *store.Tx) error {
		e, err := tx.Exam(examID, a.User.ID)
		if err := cmp.Or(access.NoExam.IfMissing(err), permit(a, e)); err != nil {
			return err
		}
		return read(tx, e)
	})
}

// Draft proposes a term spreadsheet from an exam's paper as edited.
func (s *Service) Draft(ctx context.Context, a access.Actor, examID string) (files.Export, error) {
	var paper *papers.Paper
	var title string
	err := s.read(ctx, a, examID, func(tx *store.Tx, e store.Exam) (err error) {
		title = e.Title
		paper, err = s.papers.Get(tx, e.DraftID)
		return err
	})
	if err != nil {
		return files.Export{}, err
	}
	kit, err := s.grading.ToolkitFor(ctx, a.User.SchoolID, grading.Settings{})
	if err != nil {
		return files.Export{}, err
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return files.Export{}, err
	}
	defer release()
	terms, err := exam.PaperTerms(kit.Segmenter(), nil, lists.Map(paper.Questions, grading.Question.Exam))
	if err != nil {
		return files.Export{}, err
	}
	header, rows := draft.Table(terms.Concepts(draft.DefaultLimit))
	var out bytes.Buffer
	err = sheet.WriteTable(&out, sheet.XLSX, header, rows)
	return files.Export{File: files.File{Name: title + "-术语表.xlsx", Data: out.Bytes()}, ContentType: files.WorkbookType}, err
}

package editing

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/paper"
	"zhubi/internal/paper/reading"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Reading says how the file that an exam's questions last came from was read.
type Reading struct {
	Account  []reading.Stretch `json:"account" doc:"The file's whole text in order, each stretch with what it was taken for."`
	Warnings []ReadingNotice   `json:"warnings" doc:"Those on a question end when it is edited."`
	Edited   []string          `json:"edited" doc:"The questions that have been edited or removed since."`
}

// ReadingNotice is a warning on one question, or on the whole paper.
type ReadingNotice struct {
	QuestionID string `json:"question_id,omitempty"`
	refusal.Notice
}

// storedReading has each question's scoring as it was read, by id.
type storedReading struct {
	Reading
	Scorings map[string]string
}

// ImportQuestions is SetQuestions from any file that package paper reads. Pasted text is such a file too.
func (s *Service) ImportQuestions(ctx context.Context, a access.Actor, examID string, file files.File, version string) (Paper, error) {
	release, err := s.files.Admit(ctx, a, examID, file)
	if err != nil {
		return Paper{}, err
	}
	defer release()
	read, err := paper.Read(ctx, file.Name, bytes.NewReader(file.Data))
	if err != nil {
		return Paper{}, err
	}
	questions := lists.Map(read.Questions, grading.QuestionOf)
	if err := grading.CheckSize(questions); err != nil {
		return Paper{}, err
	}
	if read.Account, err = paper.Account(ctx, read); err != nil {
		return Paper{}, err
	}
	return s.editQuestions(ctx, a, examID, questions, read.Problems(), func(draft *papers.Paper, checked []grading.Question) error {
		return replaceQuestions(draft, checked, version)
	}, func(tx *store.Tx, e store.Exam, c grading.Compiled) error {
		warned := read // a transaction may be tried again
		for i, q := range c.Given {
			for _, problem := range c.WarningsOn(i) {
				warned.Warnings = append(warned.Warnings, reading.Warning{QuestionID: q.ID, Problem: problem})
			}
		}
		return s.keepReading(tx, e, warned)
	})
}

// keepReading stores the account and the pictures of a paper that has just been saved.
// Of earlier pictures it keeps those of the pinned paper, which reviewers still see.
func (s *Service) keepReading(tx *store.Tx, e store.Exam, read reading.Paper) error {
	draft, pinned, err := s.papers.Both(tx, e)
	if err != nil {
		return err
	}
	stored := storedReading{Reading{Account: read.Account}, map[string]string{}}
	for _, q := range draft.Questions {
		stored.Scorings[q.ID] = q.Scoring()
	}
	for _, warning := range read.Warnings {
		warning.File = ""
		stored.Warnings = append(stored.Warnings, ReadingNotice{warning.QuestionID, *refusal.NoticeOf(warning.Problem)})
	}
	shown := map[string]bool{}
	for _, q := range slices.Concat(draft.Questions, pinned.Questions) {
		for _, tag := range exam.PictureTag.FindAllStringSubmatch(q.Text+q.Material+strings.Join(q.References, ""), -1) {
			shown[tag[1]] = true
		}
	}
	err = cmp.Or(tx.KeepPictures(e.ID, shown), tx.SetReading(e.ID, stored))
	for _, picture := range read.Pictures {
		if err == nil {
			err = tx.AddPicture(e.ID, picture.Name, picture.Data)
		}
	}
	return err
}

// Reading returns how the paper was read. It is empty for a paper that came from no file.
func (s *Service) Reading(ctx context.Context, a access.Actor, examID string) (Reading, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Reading, error) {
		var stored storedReading
		if err := tx.Reading(e.ID, &stored); err != nil && !errors.Is(err, store.ErrNotFound) {
			return Reading{}, err
		}
		draft, err := s.papers.Get(tx, e.DraftID)
		if err != nil {
			return Reading{}, err
		}
		for _, q := range draft.Questions {
			if stored.Scorings[q.ID] == q.Scoring() {
				delete(stored.Scorings, q.ID)
			}
		}
		edited := slices.AppendSeq([]string{}, maps.Keys(stored.Scorings))
		slices.Sort(edited)
		warnings := slices.DeleteFunc(stored.Warnings, func(n ReadingNotice) bool { return stored.Scorings[n.QuestionID] != "" })
		return Reading{append([]reading.Stretch{}, stored.Account...), append([]ReadingNotice{}, warnings...), edited}, nil
	})
}

// Picture returns one of the pictures that an exam's questions name. Its type is an image's only if browsers show it.
func (s *Service) Picture(ctx context.Context, a access.Actor, examID, name string) (files.Export, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (files.Export, error) {
		return ReadPicture(tx, e.ID, name)
	})
}

// ReadPicture is [Service.Picture] for a caller that has checked the actor's rights.
func ReadPicture(tx *store.Tx, examID, name string) (files.Export, error) {
	data, err := tx.Picture(examID, name)
	picture := files.Export{File: files.File{Name: name, Data: data}, ContentType: http.DetectContentType(data)}
	if !strings.HasPrefix(picture.ContentType, "image/") {
		picture.ContentType = "application/octet-stream"
	}
	return picture, NoPicture.IfMissing(err)
}

// ExportQuestions writes the paper as edited into a question sheet, which ImportQuestions reads back.
func (s *Service) ExportQuestions(ctx context.Context, a access.Actor, examID string) (files.Export, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return files.Export{}, err
	}
	var out bytes.Buffer
	err = paper.WriteChineseSheet(&out, lists.Map(draft.Questions, grading.Question.Exam))
	return files.Export{File: files.File{Name: "题目表.xlsx", Data: out.Bytes()}, ContentType: files.WorkbookType}, err
}

var NoPicture = refusal.New(refusal.NotFound, "picture_not_found", "the exam has no such picture", "没有这张图片")

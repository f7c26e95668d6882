package service

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"zhubi/internal/exam"
	papers "zhubi/internal/paper"
	"zhubi/internal/paper/reading"
	"zhubi/internal/sheet"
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
	Notice
}

// storedReading has each question's scoring as it was read, by id.
type storedReading struct {
	Reading
	Scorings map[string]string
}

// ImportQuestions is SetQuestions from any file that package paper reads. Pasted text is such a file too.
func (s *Service) ImportQuestions(ctx context.Context, a Actor, examID string, file File, version string) (Paper, error) {
	release, err := s.admitFile(ctx, a, examID, file)
	if err != nil {
		return Paper{}, err
	}
	defer release()
	read, err := papers.Read(ctx, file.Name, bytes.NewReader(file.Data))
	if err != nil {
		return Paper{}, err
	}
	questions := mapped(read.Questions, QuestionOf)
	if err := checkSize(questions); err != nil {
		return Paper{}, err
	}
	if read.Account, err = papers.Account(ctx, read); err != nil {
		return Paper{}, err
	}
	return s.editQuestions(ctx, a, examID, questions, read.Problems(), func(draft *paper, checked []Question) error {
		return replaceQuestions(draft, checked, version)
	}, func(tx *store.Tx, e store.Exam, c compiled) error {
		warned := read // a transaction may be tried again
		for i, q := range c.questions {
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
	draft, pinned, err := s.papersOf(tx, e)
	if err != nil {
		return err
	}
	stored := storedReading{Reading{Account: read.Account}, map[string]string{}}
	for _, q := range draft.Questions {
		stored.Scorings[q.ID] = q.scoring()
	}
	for _, warning := range read.Warnings {
		warning.File = ""
		stored.Warnings = append(stored.Warnings, ReadingNotice{warning.QuestionID, *NoticeOf(warning.Problem)})
	}
	shown := map[string]bool{}
	for _, q := range slices.Concat(draft.Questions, pinned.Questions) {
		for _, tag := range exam.PictureTag.FindAllStringSubmatch(q.Text+q.Material+strings.Join(q.References, ""), -1) {
			shown[tag[1]] = true
		}
	}
	err = firstError(tx.KeepPictures(e.ID, shown), tx.SetReading(e.ID, stored))
	for _, picture := range read.Pictures {
		if err == nil {
			err = tx.AddPicture(e.ID, picture.Name, picture.Data)
		}
	}
	return err
}

// Reading returns how the paper was read. It is empty for a paper that came from no file.
func (s *Service) Reading(ctx context.Context, a Actor, examID string) (Reading, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (Reading, error) {
		var stored storedReading
		if err := tx.Reading(e.ID, &stored); err != nil && !errors.Is(err, store.ErrNotFound) {
			return Reading{}, err
		}
		draft, err := s.paper(tx, e.DraftID)
		if err != nil {
			return Reading{}, err
		}
		for _, q := range draft.Questions {
			if stored.Scorings[q.ID] == q.scoring() {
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
func (s *Service) Picture(ctx context.Context, a Actor, examID, name string) (Export, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (Export, error) {
		data, err := tx.Picture(e.ID, name)
		picture := Export{File: File{name, data}, ContentType: http.DetectContentType(data)}
		if !strings.HasPrefix(picture.ContentType, "image/") {
			picture.ContentType = "application/octet-stream"
		}
		return picture, noPicture.ifMissing(err)
	})
}

// ExportQuestions writes the paper as edited into a question sheet, which ImportQuestions reads back.
func (s *Service) ExportQuestions(ctx context.Context, a Actor, examID string) (Export, error) {
	draft, err := s.draft(ctx, a, examID)
	if err != nil {
		return Export{}, err
	}
	var out bytes.Buffer
	err = sheet.WriteTable(&out, sheet.XLSX, papers.SheetHeaderInChinese, papers.SheetRows(mapped(draft.Questions, Question.Exam)))
	return Export{File: File{"题目表.xlsx", out.Bytes()}, ContentType: workbookType}, err
}

var noPicture = refusal{NotFound, "picture_not_found", "the exam has no such picture", "没有这张图片"}

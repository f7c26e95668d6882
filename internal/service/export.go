package service

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/report"
	"zhubi/internal/sheet"
)

// ExportFormat is a kind of export.
type ExportFormat string

// The formats. The last two analyse the scores as well, which takes longer, with the latest diagnosis's model.
const (
	ExportWorkbook       ExportFormat = "xlsx"
	ExportCSV            ExportFormat = "csv"
	ExportJSON           ExportFormat = "json"
	ExportReportWorkbook ExportFormat = "report.xlsx"
	ExportReportPage     ExportFormat = "report.html"
)

// Export is a file to download.
type Export struct {
	File
	ContentType string
	Draft       bool
}

const workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

// Export writes every score as it stands at one moment. Until the exam is finalised, the file's name and its contents
// say that it is a draft, and count the unscored and unreviewed answers.
func (s *Service) Export(ctx context.Context, a Actor, examID string, format ExportFormat) (Export, error) {
	if err := s.Authorize(ctx, a, examID, CanView); err != nil {
		return Export{}, err
	}
	export := Export{ContentType: map[ExportFormat]string{
		ExportWorkbook: workbookType, ExportReportWorkbook: workbookType,
		ExportCSV: "text/csv; charset=utf-8", ExportJSON: "application/json", ExportReportPage: "text/html; charset=utf-8",
	}[format]}
	if export.ContentType == "" {
		return Export{}, badChoice.with("format", "xlsx, csv, json, report.xlsx, report.html")
	}
	release, err := s.heavy.take(ctx)
	if err != nil {
		return Export{}, err
	}
	defer release()
	err = s.withSitting(ctx, examID, func(st *sitting) (err error) {
		title, suffix := st.exam.Title, "-成绩."+string(format)
		if extension, isReport := strings.CutPrefix(string(format), "report"); isReport {
			suffix = "-分析报告" + extension
		}
		if export.Draft = st.exam.FinalisedAt.IsZero(); export.Draft {
			title += draftSuffix
		}
		var out bytes.Buffer
		err = st.write(&out, format, title)
		export.File = File{strings.Map(fileNameRune, title) + suffix, out.Bytes()}
		switch {
		case err != nil || !export.Draft:
		case export.ContentType == workbookType:
			export.Data, err = labelWorkbook(export.Data)
		case format == ExportCSV:
			export.Data, err = labelCSV(export.Data, st.report().Warnings[0].Error())
		}
		return err
	})
	return export, noExam.ifMissing(err)
}

const draftSuffix = "（草稿）"

func fileNameRune(r rune) rune {
	if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
		return '_'
	}
	return r
}

func (st *sitting) write(w io.Writer, format ExportFormat, title string) error {
	if format != ExportReportWorkbook && format != ExportReportPage {
		return sheet.WriteScores(w, sheet.Format(format), st.report(), st.scores)
	}
	last, err := diagnosisOf(st.tx, st.exam)
	if err != nil && Explain(err).Class != NotFound {
		return err
	}
	analyser, err := st.analyser(last.Model)
	if err != nil {
		return err
	}
	if format == ExportReportWorkbook {
		watched := func(yield func(exam.Score) bool) {
			st.scores(func(score exam.Score) bool { analyser.Add(score); return yield(score) })
		}
		return sheet.WriteAnalysis(w, st.report(), watched, func() (*exam.Analysis, error) { return analyser.Finish(st.ctx) })
	}
	for score := range st.scores {
		analyser.Add(score)
	}
	analysis, err := analyser.Finish(st.ctx)
	if err != nil {
		return err
	}
	return report.WriteReport(w, title, analysis, func(id string) ([]exam.Score, error) { return st.pinned.scoresOf(st.tx, st.exam.ID, id) })
}

// labelWorkbook puts the label on the first tab, that of the totals, where a registrar looks. It copies the other parts
// of the archive as they are, since opening a large workbook takes twenty times its size.
func labelWorkbook(data []byte) ([]byte, error) {
	const index = "xl/workbook.xml"
	book, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	tabs, err := fs.ReadFile(book, index)
	var out bytes.Buffer
	labelled := zip.NewWriter(&out)
	for _, part := range book.File {
		if err == nil && part.Name != index {
			err = labelled.Copy(part)
		}
	}
	part, createErr := labelled.Create(index)
	if err := firstError(err, createErr); err != nil {
		return nil, err
	}
	_, err = part.Write(regexp.MustCompile(`<sheets><sheet name="[^"]*`).ReplaceAll(tabs, []byte("${0}"+draftSuffix)))
	err = firstError(err, labelled.Close())
	return out.Bytes(), err
}

// labelCSV adds a column, since a CSV file has nowhere else for a label.
func labelCSV(data []byte, label string) ([]byte, error) {
	var out bytes.Buffer
	reader, writer := csv.NewReader(bytes.NewReader(data)), csv.NewWriter(&out)
	writer.UseCRLF = bytes.Contains(data, []byte("\r\n"))
	for cell := "draft"; ; cell = label {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			writer.Flush()
			return out.Bytes(), writer.Error()
		}
		if err := firstError(err, writer.Write(append(row, cell))); err != nil {
			return nil, err
		}
	}
}

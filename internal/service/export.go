package service

import (
	"bytes"
	"context"
	"io"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/report"
	"zhubi/internal/report/export"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/headings"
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

// contentType is empty for an unknown format.
func (f ExportFormat) contentType() string {
	return map[ExportFormat]string{
		ExportWorkbook: workbookType, ExportReportWorkbook: workbookType,
		ExportCSV: "text/csv; charset=utf-8", ExportJSON: "application/json", ExportReportPage: "text/html; charset=utf-8",
	}[f]
}

// Export writes every score as it stands at one moment. Until the exam is finalised, the file's name and its contents
// say that it is a draft, and count the unscored and unreviewed answers.
func (s *Service) Export(ctx context.Context, a Actor, examID string, format ExportFormat) (Export, error) {
	if err := s.Authorize(ctx, a, examID, CanView); err != nil {
		return Export{}, err
	}
	export := Export{ContentType: format.contentType()}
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
			title += headings.DraftSuffix
		}
		var out bytes.Buffer
		err = s.writeExport(&out, st, format, title)
		export.File = File{strings.Map(fileNameRune, title) + suffix, out.Bytes()}
		return err
	})
	return export, noExam.ifMissing(err)
}

func fileNameRune(r rune) rune {
	if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
		return '_'
	}
	return r
}

func (s *Service) writeExport(w io.Writer, st *sitting, format ExportFormat, title string) error {
	if format != ExportReportWorkbook && format != ExportReportPage {
		return export.WriteScores(w, sheet.Format(format), st.report(), st.scores)
	}
	last, err := s.diagnosisOf(st.tx, st.exam)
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
		return export.WriteAnalysis(w, st.report(), watched, func() (*analysis.Analysis, error) { return analyser.Finish(st.ctx) })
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

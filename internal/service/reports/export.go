package reports

import (
	"bytes"
	"context"
	"io"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/course"
	"zhubi/internal/report"
	"zhubi/internal/report/export"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/headings"
)

// Export writes every score as it stands at one moment. Until the exam is finalised, the file's name and its contents
// say that it is a draft, and count the unscored and unreviewed answers.
func (s *Service) Export(ctx context.Context, a access.Actor, examID string, format files.ExportFormat) (files.Export, error) {
	if err := s.papers.AuthorizeScores(ctx, a, examID); err != nil {
		return files.Export{}, err
	}
	export := files.Export{ContentType: format.ContentType()}
	if export.ContentType == "" {
		return files.Export{}, refusal.BadChoice.With("format", "xlsx, csv, json, report.xlsx, report.html")
	}
	extension, isReport := strings.CutPrefix(string(format), "report")
	var practice *course.ExamPractice
	if isReport {
		var err error
		if practice, err = s.PracticeIn(ctx, examID); err != nil {
			return files.Export{}, err
		}
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return files.Export{}, err
	}
	defer release()
	err = s.scores.WithSitting(ctx, examID, func(st *scores.Sitting) (err error) {
		title, suffix := st.Exam.Title, "-成绩."+string(format)
		if isReport {
			suffix = "-分析报告" + extension
		}
		if export.Draft = st.Exam.FinalisedAt.IsZero(); export.Draft {
			title += headings.DraftSuffix
		}
		var out bytes.Buffer
		err = s.writeExport(&out, st, format, title, practice)
		export.File = files.File{Name: strings.Map(files.FileNameRune, title) + suffix, Data: out.Bytes()}
		return err
	})
	return export, access.NoExam.IfMissing(err)
}

func (s *Service) writeExport(w io.Writer, st *scores.Sitting, format files.ExportFormat, title string, practice *course.ExamPractice) error {
	made, err := reportWithAppeals(st)
	if err != nil {
		return err
	}
	if format != files.ExportReportWorkbook && format != files.ExportReportPage {
		return export.WriteScores(w, sheet.Format(format), made, st.Scores)
	}
	last, err := s.diagnosisOf(st.Tx, st.Exam)
	if err != nil && refusal.Explain(err).Class != refusal.NotFound {
		return err
	}
	analyser, err := analyserOf(st, last.Model)
	if err != nil {
		return err
	}
	finish := func() (*analysis.Analysis, error) {
		finished, err := analyser.Finish(st.Ctx)
		if err != nil {
			return nil, err
		}
		for i := range finished.Students {
			practice.Apply(&finished.Students[i])
		}
		return finished, nil
	}
	if format == files.ExportReportWorkbook {
		watched := func(yield func(exam.Score) bool) {
			st.Scores(func(score exam.Score) bool { analyser.Add(score); return yield(score) })
		}
		return export.WriteAnalysis(w, made, watched, finish)
	}
	for score := range st.Scores {
		analyser.Add(score)
	}
	analysis, err := finish()
	if err != nil {
		return err
	}
	return report.WriteReport(w, title, analysis, func(id string) ([]exam.Score, error) { return scores.OfStudent(st.Tx, st.Pinned, st.Exam.ID, id) })
}

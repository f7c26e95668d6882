package reports

import (
	"math"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/report/export"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// reportOf names what the scores were made with, and labels them a draft until the exam is finalised.
func reportOf(st *scores.Sitting) export.Report {
	v := st.Pinned.Versions
	report := export.Report{Questions: st.Compiled.Questions()}
	report.Sources = analysis.SourcesOf(v.Method, v.Thesaurus, v.Ontologies, v.Meaning)
	if v.Second != nil {
		report.SecondMarker = v.Second.Model
	}
	if st.Exam.FinalisedAt.IsZero() {
		label := draftLabel.Problem(st.Tally.Unscored, st.Tally.ToReview-st.Tally.Unscored)
		report.Draft, report.Warnings = label.Error(), []problem.Problem{label}
	} else if st.Tally.ToReview > 0 {
		report.Warnings = []problem.Problem{acceptedUnreviewed.Problem(st.Tally.ToReview)}
	}
	report.Warnings = slices.Concat(report.Warnings, st.WaitingEdits, st.Compiled.Warnings())
	return report
}

func reportWithAppeals(st *scores.Sitting) (export.Report, error) {
	appeals, err := st.Tx.Appeals(st.Exam.ID, store.AppealFilter{}, store.Window{Limit: math.MaxInt32})
	report := reportOf(st)
	report.Appeals = lists.Map(appeals, func(a store.Appeal) export.Appeal {
		return export.Appeal{Student: exam.Student{ID: a.StudentID, Name: a.Name, Class: a.Class}, QuestionID: a.QuestionID, Before: a.ScoreBefore, After: a.ScoreAfter,
			Reason: a.Reason, Reply: a.Reply, By: a.DecidedBy, OpenedAt: a.OpenedAt, DecidedAt: a.DecidedAt}
	})
	return report, err
}

func analyserOf(st *scores.Sitting, model string) (*analysis.Analyser, error) {
	report := reportOf(st)
	b, err := banks.Of(st.Tx, st.Exam.ID)
	return analysis.NewAnalyser(report.Questions, analysis.Options{
		Sources:  report.Sources,
		Warnings: report.Warnings, Ontology: st.Kit.Ontology, Segmenter: st.Kit.Segmenter(), Model: model, Bank: b.Practice(report.Questions), SkipBadBank: true,
	}), err
}

var acceptedUnreviewed = refusal.New(refusal.Invalid, "accepted_unreviewed",
	"the machine's scores on %d doubtful answers were accepted on finalising", "定稿时，%d 份机器没有把握的作答直接采用了机器的分数")

var draftLabel = refusal.New(refusal.Invalid, "draft", "draft, not finalised: %d unscored and %d unreviewed answers", "草稿，尚未定稿：%d 份作答待评分，%d 份未复核")

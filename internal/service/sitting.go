package service

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/report/export"
	"zhubi/internal/store"
	"zhubi/nlp"
)

// sitting is a whole exam at one moment, for what needs every score.
type sitting struct {
	ctx       context.Context
	tx        *store.Tx
	exam      store.Exam
	tally     Tally
	pinned    *paper
	compiled  *exam.Paper
	kit       *toolkit
	segmenter func() (*nlp.Segmenter, error)
	// err is what cut scores short.
	err error
	// afterwards, if set, runs once the snapshot has been let go.
	afterwards func() error
}

func (s *Service) withSitting(ctx context.Context, examID string, use func(*sitting) error) error {
	for {
		st := &sitting{ctx: ctx, segmenter: s.config.Segmenter}
		err := s.db.Read(ctx, func(tx *store.Tx) error {
			e, err := tx.Exam(examID, "")
			if err == nil {
				st.pinned, err = s.paper(tx, e.PinnedID)
			}
			return err
		})
		if err == nil {
			st.compiled, err = s.compile(ctx, st.pinned.byWords())
		}
		if err == nil {
			st.kit, err = s.toolkit(ctx, st.pinned.byWords().Versions)
		}
		if err == nil {
			err = s.db.Read(ctx, func(tx *store.Tx) error { return st.open(tx, examID, use) })
		}
		if err == nil && st.afterwards != nil {
			err = st.afterwards()
		}
		if !errors.Is(err, errRepinned) {
			return err
		}
	}
}

func (st *sitting) open(tx *store.Tx, examID string, use func(*sitting) error) error {
	e, err := tx.Exam(examID, "")
	tallies, talliesErr := tx.Tallies(examID)
	if err := firstError(err, talliesErr); err != nil {
		return err
	}
	if e.PinnedID != st.pinned.ID {
		return errRepinned
	}
	st.tx, st.exam, st.tally = tx, e, summarise(e, tallies).Tally
	err = use(st)
	return firstError(st.err, err)
}

// studentsAtOnce bounds the explanations in memory.
const studentsAtOnce = 100

// scores yields every score by student and then question, in their own orders. A student on the roster who has no
// answers is absent from every question.
func (st *sitting) scores(yield func(exam.Score) bool) {
	for filter := (store.StudentFilter{}); st.err == nil; {
		students, err := st.tx.Students(st.exam.ID, filter, studentsAtOnce)
		answers, answersErr := st.tx.AnswersOf(st.exam.ID, mapped(students, func(s Student) string { return s.ID }))
		if st.err = firstError(err, answersErr, st.ctx.Err()); st.err != nil || len(students) == 0 {
			return
		}
		filter.After = &students[len(students)-1].Position
		byCell, answered := make(map[Cell]*store.Answer, len(answers)), map[string]bool{}
		for i, answer := range answers {
			byCell[answer.Cell], answered[answer.StudentID] = &answers[i], true
		}
		for _, student := range students {
			for _, q := range st.compiled.Questions() {
				score := exam.Score{Answer: exam.Answer{Student: student.Student(), QuestionID: q.ID, Absent: true}, Status: exam.Absent, Type: q.Type, MaxScore: q.MaxScore}
				if answer := byCell[cellOf(score.Answer)]; answer != nil {
					var stored Score
					stored, st.err = st.pinned.scoreOf(*answer)
					score = stored.Exam()
				} else if answered[student.ID] {
					continue
				}
				if st.err != nil || !yield(score) {
					return
				}
			}
		}
	}
}

// report names what the scores were made with, and labels them a draft until the exam is finalised.
func (st *sitting) report() export.Report {
	v := st.pinned.Versions
	report := export.Report{Questions: st.compiled.Questions()}
	report.Sources = analysis.Sources{Method: string(v.Method), Thesaurus: fmt.Sprintf("%s (%s)", v.Thesaurus.Name, v.Thesaurus.Version), Meaning: v.Meaning}
	for _, pack := range v.Ontologies {
		report.Ontologies = append(report.Ontologies, fmt.Sprintf("%s (%s)", pack.Name, pack.Version))
	}
	if st.exam.FinalisedAt.IsZero() {
		label := draftLabel.with(st.tally.Unscored, st.tally.ToReview-st.tally.Unscored).Problem
		report.Draft, report.Warnings = label.Error(), []problem.Problem{label}
	}
	report.Warnings = slices.Concat(report.Warnings, st.compiled.Warnings())
	return report
}

func (st *sitting) analyser(model string) (*analysis.Analyser, error) {
	report := st.report()
	segmenter, err := st.segmenter()
	b, bankErr := bankOf(st.tx, st.exam.ID)
	return analysis.NewAnalyser(report.Questions, analysis.Options{
		Sources:  report.Sources,
		Warnings: report.Warnings, Ontology: st.kit.ontology, Segmenter: segmenter, Model: model, Bank: b.practice(report.Questions),
	}), firstError(err, bankErr)
}

var draftLabel = refusal{Invalid, "draft", "draft, not finalised: %d unscored and %d unreviewed answers", "草稿，尚未定稿：%d 份作答待评分，%d 份未复核"}

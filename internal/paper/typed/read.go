// Package typed reads a paper as a teacher types it.
//
// Each line is first told by its looks alone. The document is then parted into volumes of questions and of keys. In each,
// the numbered lines that make the best consistent sequence start the questions or the keys. Headings give types and
// marks, and keys go to their questions by number, wherever they stand. Text that nothing claims is passed over.
package typed

import (
	"context"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
	"zhubi/internal/problem"
	"zhubi/nlp"
)

// The limits on a paper, far above real use.
const (
	// MaxQuestions also bounds the headings.
	MaxQuestions = 2000
	// MaxQuestionBytes bounds the text of all questions, each with its own copy of the material that it shares.
	MaxQuestionBytes = 8 << 20
)

type reader struct {
	layout.Reader
	ctx context.Context
	// count is the number of questions so far.
	count  int
	claims []claim
	// strays are the numbers of keys that no question has.
	strays []int
}

func (r *reader) stopped() bool { return r.ctx.Err() != nil || r.count > MaxQuestions }

// Read finds the questions in a paper's text. Its error is the context's, or an [problem.Problem].
func Read(ctx context.Context, text string) (reading.Paper, error) {
	r := &reader{Reader: layout.Reader{Document: source.NewDocument(text)}, ctx: ctx}
	lines := r.Lines(ctx)
	if r.SettleHeadings(lines) > MaxQuestions {
		return reading.Paper{}, tooManyQuestions.At(problem.Place{}, MaxQuestions)
	}
	var questions []*question
	for _, p := range r.readVolumes(r.Volumes(lines)) {
		for i, q := range p.root.questions {
			if r.stopped() {
				break
			}
			r.readInline(q, p.root.questions[i+1:])
			r.readUnlabelled(q)
			q.marks = r.ownMarks(q)
		}
		p.shareTotals()
		questions = append(questions, p.root.questions...)
	}
	switch {
	case ctx.Err() != nil:
		return reading.Paper{}, ctx.Err()
	case r.count > MaxQuestions:
		return reading.Paper{}, tooManyQuestions.At(problem.Place{}, MaxQuestions)
	case r.count == 0:
		return reading.Paper{}, NoQuestions.At(problem.Place{})
	}
	return r.paper(questions)
}

// readVolumes gives each volume of keys to the questions before it, or to those after it if it comes first.
func (r *reader) readVolumes(volumes []layout.Volume) (papers []*questionnaire) {
	var waiting []layout.Line
	for _, v := range volumes {
		if v.IsKeys {
			waiting = append(waiting, v.Lines...)
		} else if p := r.readQuestions(v.Lines); len(p.root.questions) > 0 {
			papers = append(papers, p)
		}
		if papers != nil {
			papers[len(papers)-1].readKeys(waiting)
			waiting = nil
		}
	}
	if r.stopped() {
		return nil
	}
	return papers
}

func (r *reader) paper(questions []*question) (paper reading.Paper, err error) {
	name(questions)
	var defaulted, strays []string
	size := 0
	for _, q := range questions {
		if err := r.ctx.Err(); err != nil {
			return reading.Paper{}, err
		}
		done := r.finish(q)
		if size += len(done.Text) + len(done.Material); size > MaxQuestionBytes {
			return reading.Paper{}, tooMuchMaterial.At(problem.Place{}, MaxQuestionBytes>>20)
		}
		paper.Questions = append(paper.Questions, done)
		for _, d := range q.doubts {
			paper.Warn(q.id, d.kind, d.args...)
		}
		if q.defaulted {
			defaulted = append(defaulted, q.id)
		}
	}
	for _, number := range r.strays {
		strays = append(strays, strconv.Itoa(number))
	}
	if defaulted != nil {
		paper.Warnings = append(paper.Warnings, reading.Warning{Problem: defaultMarks.At(problem.Place{}, len(defaulted), some(defaulted), exam.DefaultShortMarks, exam.DefaultWrittenMarks)})
	}
	if strays != nil {
		paper.Warnings = append(paper.Warnings, reading.Warning{Problem: strayKeys.At(problem.Place{}, some(nlp.Distinct(strays)))})
	}
	paper.Account = r.account(questions)
	return paper, nil
}

// some lists the first few names.
func some(names []string) string {
	const listed = 8
	if len(names) > listed {
		return strings.Join(names[:listed], ", ") + "…"
	}
	return strings.Join(names, ", ")
}

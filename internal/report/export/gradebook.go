package export

import (
	"fmt"
	"io"
	"iter"
	"math"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/workbook"
)

func (r Report) totalsName() string {
	if r.Draft != "" {
		return headings.TotalsSheet + headings.DraftSuffix
	}
	return headings.TotalsSheet
}

var studentColumnSpecs = []workbook.Column{column("学号", 21), column("姓名", 10), column("班级", 12)}

// gradebook writes the teacher's workbook. Details are streamed, and only each student's marks are kept.
type gradebook struct {
	*workbook.Writer
	report    Report
	questions []exam.Question
	students  []studentMarks
	// Positions by id.
	questionAt, studentAt map[string]int
	// partsFrom holds where each question's parts begin among a student's, and then their number.
	partsFrom          []int
	unscored, toReview int
}

type studentMarks struct {
	exam.Student
	// marks follow the questions, and parts the parts of those that have any.
	marks, parts []markCell
}

// markCell is small, since one is kept for every answer. It is zero when the input had no such answer.
type markCell struct {
	score                    float64
	scored, unscored, absent bool
	review, incomplete       bool
}

func markOf(s exam.Score) markCell {
	return markCell{s.Score, s.HasScore(), s.Status == exam.Unscored, s.Status == exam.Absent, s.NeedsReview, s.Incomplete()}
}

func writeScoresWorkbook(w io.Writer, report Report, scores iter.Seq[exam.Score]) error {
	book, err := workbook.New(w, report.totalsName())
	if err != nil {
		return err
	}
	return writeScores(book, report, scores)
}

func writeScores(b *workbook.Writer, report Report, scores iter.Seq[exam.Score]) error {
	g := newGradebook(b, report)
	if err := g.writeMarks(scores); err != nil {
		return err
	}
	var notes [][2]string
	for _, warning := range report.Warnings {
		notes = append(notes, [2]string{"提示", warning.Message(problem.Chinese)})
	}
	if err := g.writeAbout(notes); err != nil {
		return err
	}
	return b.Finish()
}

func newGradebook(b *workbook.Writer, report Report) *gradebook {
	g := &gradebook{Writer: b, report: report, questionAt: map[string]int{}, studentAt: map[string]int{}, partsFrom: []int{0}}
	for _, question := range report.Questions {
		g.position(question)
	}
	return g
}

func (g *gradebook) writeMarks(scores iter.Seq[exam.Score]) error {
	if err := g.writeDetails(scores); err != nil {
		return err
	}
	if err := g.writeTotals(); err != nil {
		return err
	}
	// The marks make room for the analysis that may follow.
	defer func() { g.students = nil }()
	if err := g.writeParts(); err != nil {
		return err
	}
	return g.writeAppeals()
}

// position returns a question's place among the columns, adding it if it is new.
func (g *gradebook) position(question exam.Question) int {
	i, known := g.questionAt[question.ID]
	if !known {
		i = len(g.questions)
		g.questionAt[question.ID], g.questions = i, append(g.questions, question)
		g.partsFrom = append(g.partsFrom, g.partsFrom[i]+countParts(question))
	}
	return i
}

// keep notes a score for the totals, and returns its question.
func (g *gradebook) keep(s exam.Score) exam.Question {
	question := exam.Question{ID: s.Answer.QuestionID}
	question.MaxScore = s.MaxScore
	at := g.position(question)
	i, known := g.studentAt[s.Answer.Student.ID]
	if !known {
		i = len(g.students)
		g.studentAt[s.Answer.Student.ID], g.students = i, append(g.students, studentMarks{Student: s.Answer.Student})
	}
	student := &g.students[i]
	student.marks = append(student.marks, make([]markCell, len(g.questions)-len(student.marks))...)
	student.marks[at] = markOf(s)
	g.keepParts(student, at, s)
	return g.questions[at]
}

// writeDetails gives each scoring point a row. The answer and its score stand on the first, so that columns add up.
func (g *gradebook) writeDetails(scores iter.Seq[exam.Score]) error {
	details := workbook.Sheet{Book: g.Writer, Name: headings.DetailsSheet, Frozen: 2}
	details.Columns = append(append(details.Columns, studentColumnSpecs...), []workbook.Column{
		column("题号", 8), column(headings.ScoreColumn, 7), column("满分", 7), column(headings.StatusColumn, 10), column("需复核", 8), column("把握", 7), column("提示", 20), column(headings.AnswerColumn, 50),
		column("得分点", 40), column(headings.PointColumn, 10), column("该点分值", 10), column("依据的原文", 40), column("理由", 30), column("小题", 8), column("评语", 40), column("改分理由", 30),
	}...)
	const ofIdentity, ofAnswer = 4, 11
	for s := range scores {
		question, student := g.keep(s), s.Answer.Student
		var score, confidence, review any
		if s.HasScore() {
			score, confidence = s.Score, rounded(s.Confidence, 100)
		}
		if s.NeedsReview {
			review = "是"
		}
		whole := s
		whole.Points, whole.Parts = nil, nil
		cells := []any{g.Text(student.ID), student.Name, student.Class, g.Text(question.ID),
			score, s.MaxScore, exam.StatusText(s.Status, question.Optional), review, confidence, whole.Explain(problem.Chinese), s.Answer.Text}
		for i := range max(1, len(s.Points)) {
			if i < len(s.Points) {
				point, span := s.Points[i], ""
				if point.Span != nil {
					span = point.Span.Text
				}
				cells = append(cells[:ofAnswer], point.Text, point.Earned, point.Marks, span, exam.ReasonText(point, problem.Chinese), g.Text(point.Part))
			}
			if i == 0 && s.Answer.Comment+s.Answer.Grounds != "" {
				cells = append(append(cells, make([]any, len(details.Columns)-2-len(cells))...), s.Answer.Comment, s.Answer.Grounds)
			}
			if err := details.Add(cells...); err != nil {
				return err
			}
			clear(cells[ofIdentity:])
		}
	}
	return details.Finish()
}

func (g *gradebook) writeTotals() error {
	totals := workbook.Sheet{Book: g.Writer, Name: g.report.totalsName(), Frozen: 2}
	totals.Columns = append(append(totals.Columns, studentColumnSpecs...), []workbook.Column{column("总分", 8), column("待评分题数", 12), column("需复核题数", 12)}...)
	for _, question := range g.questions {
		title := exam.QuestionTitle(question.ID)
		totals.Columns = append(totals.Columns, column(fmt.Sprintf("%s（%s分）", title, exam.FormatMarks(question.MaxScore)), 15))
	}
	for _, student := range g.students {
		if err := totals.Add(g.totalsRow(student)...); err != nil {
			return err
		}
	}
	return totals.Finish()
}

func (g *gradebook) totalsRow(student studentMarks) []any {
	marks := make([]any, len(student.marks))
	sum, scored, unscored, toReview := 0.0, 0, 0, 0
	for i, mark := range student.marks {
		marks[i] = g.markValue(mark, g.questions[i].Optional)
		if mark.scored {
			sum, scored = sum+mark.score, scored+1
		}
		unscored, toReview = unscored+exam.OneIf(mark.unscored || mark.incomplete), toReview+exam.OneIf(mark.review)
	}
	g.unscored, g.toReview = g.unscored+unscored, g.toReview+toReview
	var total any = rounded(sum, 1e6)
	switch {
	case scored == 0 && unscored == 0:
		total = exam.StatusText(exam.Absent, false)
	case scored == 0:
		total = exam.StatusText(exam.Unscored, false)
	}
	if unscored > 0 {
		total = workbook.Cell{Style: g.Styles.Attention, Value: total}
	}
	return append([]any{g.Text(student.ID), student.Name, student.Class, total, unscored, toReview}, marks...)
}

func rounded(value, perUnit float64) float64 { return math.Round(value*perUnit) / perUnit }

func (g *gradebook) writeAbout(more [][2]string) error {
	about := workbook.Sheet{Book: g.Writer, Name: "说明", Columns: []workbook.Column{column("项目", 14), column("内容", 100)}}
	sources := g.report.InChinese()
	rows := [][2]string{
		{"评分方法", sources.Method},
		{"主观题评分", sources.MarkedBy},
		{"同义词词库", sources.Thesaurus},
		{"领域本体", sources.Ontologies},
		{"概况", fmt.Sprintf("%d 名学生，%d 道题；%d 份作答待评分，%d 份需复核。", len(g.studentAt), len(g.questions), g.unscored, g.toReview)},
		{"总分", "只合计已有分数的题目。未作答记 0 分；待评分、缺考和未选做的题目没有分数；“未评完”的题目只计已评的小题。"},
		{"黄色单元格", "待评分或需复核的作答，以及还有题目待评分的总分。"},
	}
	for _, row := range append(rows, more...) {
		if err := about.Add(row[0], workbook.Cell{Style: g.Styles.Wrapped, Value: row[1]}); err != nil {
			return err
		}
	}
	return about.Finish()
}

func column(header string, width float64) workbook.Column {
	return workbook.Column{Header: header, Width: width}
}

package questionsheet

import (
	"math"

	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
)

func (r *questionReader) readMarks(q *exam.Question, rows map[int]sheet.Row) (err error) {
	c := r.columns
	row := rows[c.maxScore]
	if row.Cell(c.maxScore) == "" {
		if q.MaxScore = stemMarks(q.Text); q.MaxScore == 0 && c.mayLackMarks() {
			q.MaxScore, r.defaulted = defaultMarks(*q), r.defaulted+1
		} else if q.MaxScore == 0 {
			return sheet.NoMaxScore.At(r.At(row, c.maxScore), q.ID)
		}
	} else if q.MaxScore, err = r.Number(row, c.maxScore); err != nil {
		return err
	} else if q.MaxScore <= 0 {
		return sheet.BadMaxScore.At(r.At(row, c.maxScore), row.Cell(c.maxScore))
	}
	step, err := r.Mark(rows[c.step], c.step, q)
	if err != nil {
		return err
	}
	if step != nil {
		q.Step = *step
	}
	q.PartialScore, err = r.Mark(rows[c.partial], c.partial, q)
	return err
}

// mayLackMarks reports a bank of questions, which unlike a paper need not have marks: a platform's, or one with options and no column of marks.
func (c questionColumns) mayLackMarks() bool {
	return c.bank || c.maxScore < 0 && (c.options != nil || c.allOptions >= 0)
}

func defaultMarks(q exam.Question) (marks float64) {
	for _, leaf := range questionid.OutlineOf(q).Leaves {
		switch leaf.Type {
		case outline.Subjective:
			marks += exam.DefaultWrittenMarks
		case objective.FillBlank:
			marks += exam.DefaultShortMarks * float64(max(1, len(objective.FindBlanks(leaf.Prompt))))
		default:
			marks += exam.DefaultShortMarks
		}
	}
	return marks
}

// stemMarks reads full marks from （N分） in a stem. It is 0 when there are none, or several that do not clearly add up.
func stemMarks(stem string) float64 {
	stem = celltext.Fold(stem)
	var marks []float64
	sum := 0.0
	for _, match := range headings.MarksInStem.FindAllStringSubmatch(stem, -1) {
		mark, _ := celltext.ParseNumber(match[2])
		if match[1] != "" && len(marks) == 0 {
			return mark
		}
		marks, sum = append(marks, mark), sum+mark
	}
	switch parts := len(subQuestion.FindAllString(stem, -1)); {
	case len(marks) == 0:
		return 0
	case len(marks) == 1, len(marks) == parts:
		return sum
	case len(marks) == parts+1 && math.Abs(2*marks[0]-sum) < 1e-9:
		return marks[0]
	}
	return 0
}

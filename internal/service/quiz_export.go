package service

import (
	"bytes"
	"context"
	"math"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/store"
)

// ExportQuiz writes a row for each attempt, as a workbook or CSV. Only a finished attempt has verdicts.
func (s *Service) ExportQuiz(ctx context.Context, a Actor, examID, quizID string, format ExportFormat) (Export, error) {
	return readQuiz(ctx, s, a, examID, quizID, CanView, func(tx *store.Tx, quiz quizRow) (Export, error) {
		if format != ExportWorkbook && format != ExportCSV {
			return Export{}, badChoice.with("format", "xlsx, csv")
		}
		header := []string{"学号", "姓名", "班级", "状态", "已答题数", "待复核"}
		for _, point := range quiz.Body.Points {
			header = append(header, point, point+"（掌握概率）")
		}
		header = append(header, "各题得分", "说明")
		var rows [][]any
		for {
			attempts, err := store.QuizAttempts[attemptBody](tx, quiz.ID, store.Window{Offset: len(rows), Limit: MaxPageSize})
			if err != nil {
				return Export{}, err
			}
			for _, attempt := range attempts {
				rows = append(rows, attemptCells(attempt, len(quiz.Body.Points)))
			}
			if len(attempts) < MaxPageSize {
				break
			}
		}
		var out bytes.Buffer
		err := sheet.WriteTable(&out, sheet.Format(format), header, rows)
		name := strings.Map(fileNameRune, quiz.Body.Title) + "-测验结果." + string(format)
		return Export{File: File{name, out.Bytes()}, ContentType: format.contentType()}, err
	})
}

func attemptCells(a attemptRow, points int) []any {
	state := map[AttemptState]string{AttemptWaiting: "未开始", AttemptStarted: "作答中", AttemptFinished: "已完成"}[a.State]
	cells := []any{a.Student.ID, a.Student.Name, a.Student.Class, state, len(a.Body.Answers), a.ToReview}
	verdicts, notes := make([]any, 2*points), ""
	if a.State == AttemptFinished {
		for k, point := range a.Body.Result.Points {
			verdicts[2*k], verdicts[2*k+1] = point.Verdict.Chinese, math.Round(100*point.Mastery)/100
		}
		notes = strings.Join(mapped(a.Body.Result.Notes, func(n problem.Note) string { return n.Chinese }), "")
	}
	scores := mapped(a.Body.Answers, func(answer QuizAnswer) string {
		if answer.Score == nil {
			return exam.QuestionTitle(answer.QuestionID) + " 待评分"
		}
		return exam.QuestionTitle(answer.QuestionID) + " " + exam.FormatMarks(*answer.Score) + " 分"
	})
	return append(append(cells, verdicts...), strings.Join(scores, "；"), notes)
}

package quizzes

import (
	"bytes"
	"context"
	"math"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet"
	"zhubi/internal/store"
)

// Export writes a row for each attempt, as a workbook or CSV. Only a finished attempt has verdicts.
func (s *Service) Export(ctx context.Context, a access.Actor, examID, quizID string, format files.ExportFormat) (files.Export, error) {
	return readQuiz(ctx, s, a, examID, quizID, access.CanView, func(tx *store.Tx, quiz quizRow) (files.Export, error) {
		if format != files.ExportWorkbook && format != files.ExportCSV {
			return files.Export{}, refusal.BadChoice.With("format", "xlsx, csv")
		}
		header := []string{"学号", "姓名", "班级", "状态", "已答题数", "待复核"}
		for _, point := range quiz.Body.Points {
			header = append(header, point, point+"（掌握概率）")
		}
		header = append(header, "各题得分", "说明")
		var rows [][]any
		for {
			attempts, err := store.QuizAttempts[attemptBody](tx, quiz.ID, store.Window{Offset: len(rows), Limit: paging.MaxSize})
			if err != nil {
				return files.Export{}, err
			}
			for _, attempt := range attempts {
				rows = append(rows, attemptCells(attempt, len(quiz.Body.Points)))
			}
			if len(attempts) < paging.MaxSize {
				break
			}
		}
		var out bytes.Buffer
		err := sheet.WriteTable(&out, sheet.Format(format), header, rows)
		name := strings.Map(files.FileNameRune, quiz.Body.Title) + "-测验结果." + string(format)
		return files.Export{File: files.File{Name: name, Data: out.Bytes()}, ContentType: format.ContentType()}, err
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
		notes = strings.Join(lists.Map(a.Body.Result.Notes, func(n problem.Note) string { return n.Chinese }), "")
	}
	scores := lists.Map(a.Body.Answers, func(answer QuizAnswer) string {
		if answer.Score == nil {
			return exam.QuestionTitle(answer.QuestionID) + " 待评分"
		}
		return exam.QuestionTitle(answer.QuestionID) + " " + exam.FormatMarks(*answer.Score) + " 分"
	})
	return append(append(cells, verdicts...), strings.Join(scores, "；"), notes)
}

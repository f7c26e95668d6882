package sheet

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"zhubi/internal/exam"
)

const benchmarkAnswers = 100_000

var benchmarkText = strings.Repeat("电压降低，则无功不足", 10) // 300 bytes

func BenchmarkReadAnswers(b *testing.B) {
	questions := paper(testPaper)
	rows := make([][]any, benchmarkAnswers)
	for i := range rows {
		rows[i] = []any{fmt.Sprintf("%08d", i/2), i%2 + 1, benchmarkText}
	}
	for _, format := range []Format{CSV, XLSX} {
		b.Run(string(format), func(b *testing.B) {
			var file bytes.Buffer
			check(WriteTable(&file, format, []string{"student_id", "question_id", "answer"}, rows))
			b.ReportAllocs()
			for b.Loop() {
				if answers, _, err := ReadAnswers("a", bytes.NewReader(file.Bytes()), questions, AnswerOptions{}); len(answers) != len(rows) {
					b.Fatal(len(answers), err)
				}
			}
		})
	}
}

func BenchmarkWriteScores(b *testing.B) {
	report, samples := sampleScores()
	scores := func(yield func(exam.Score) bool) {
		score := samples[0]
		score.Answer.Text = benchmarkText
		for i := 0; i < benchmarkAnswers && yield(score); i++ {
			score.Answer.Student.ID, score.Answer.QuestionID = fmt.Sprintf("%08d", i/2), report.Questions[i%2].ID
		}
	}
	for _, format := range []Format{CSV, JSON, XLSX} {
		b.Run(string(format), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				check(WriteScores(io.Discard, format, report, scores))
			}
		})
	}
}

package answersheet

import (
	"bytes"
	"fmt"
	"testing"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/sheettest"
)

func BenchmarkReadAnswers(b *testing.B) {
	questions := sheettest.Paper(sheettest.TestPaper)
	rows := make([][]any, sheettest.BenchmarkAnswers)
	for i := range rows {
		rows[i] = []any{fmt.Sprintf("%08d", i/2), i%2 + 1, sheettest.BenchmarkText}
	}
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		b.Run(string(format), func(b *testing.B) {
			var file bytes.Buffer
			sheettest.Check(sheet.WriteTable(&file, format, []string{"student_id", "question_id", "answer"}, rows))
			b.ReportAllocs()
			for b.Loop() {
				if answers, _, err := Read("a", bytes.NewReader(file.Bytes()), questions, Options{}); len(answers) != len(rows) {
					b.Fatal(len(answers), err)
				}
			}
		})
	}
}

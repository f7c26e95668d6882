// Package sheettest makes files, and shows what was read from them, for tests.
package sheettest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/questionsheet"
)

const TestPaper = "题号,题目,分值,参考答案\n001,简述电压调整的措施,5,改变变比\n002,什么是有功功率,3,做功的功率\n"

func Must[T any](value T, err error) T {
	Check(err)
	return value
}

func Check(err error) {
	if err != nil {
		panic(err)
	}
}

func Paper(text string) []exam.Question {
	questions, _, err := questionsheet.Read("q.csv", strings.NewReader(text))
	Check(err)
	return questions
}

// Show writes answers as id/name/class question=text, with ! for absent and @ before a mark.
func Show(answers []exam.Answer) string {
	var lines []string
	for _, a := range answers {
		line := strings.TrimRight(a.Student.ID+"/"+a.Student.Name+"/"+a.Student.Class, "/") + " " + a.QuestionID + "=" + a.Text
		if a.Absent {
			line += "!"
		}
		if a.TeacherScore != nil {
			line += fmt.Sprint("@", *a.TeacherScore)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "|")
}

// Codes lists the warnings, and checks that each renders in both languages.
func Codes(t *testing.T, problems []problem.Problem) string {
	t.Helper()
	var list []string
	for _, p := range problems {
		for _, language := range []problem.Language{problem.English, problem.Chinese} {
			if message := p.Message(language); strings.Contains(message, "%") {
				t.Errorf("badly formed message: %s", message)
			}
		}
		list = append(list, p.Code)
	}
	return strings.Join(slices.Compact(list), " ")
}

// Refusal writes an error as its code, row and column.
func Refusal(t *testing.T, err error) string {
	t.Helper()
	var p problem.Problem
	if !errors.As(err, &p) {
		t.Fatalf("got %v, want a problem", err)
	}
	return strings.TrimSpace(fmt.Sprintln(Codes(t, []problem.Problem{p}), p.Row, p.Column))
}

func Equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func FillSheet(book *excelize.File, name string, rows ...[]any) {
	Must(book.NewSheet(name))
	for i, row := range rows {
		Check(book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
}

func NewBook(rows ...[]any) *excelize.File {
	book := excelize.NewFile()
	FillSheet(book, "Sheet1", rows...)
	return book
}

func Saved(book *excelize.File) *bytes.Reader {
	return bytes.NewReader(Must(book.WriteToBuffer()).Bytes())
}

const BenchmarkAnswers = 100_000

var BenchmarkText = strings.Repeat("电压降低，则无功不足", 10) // 300 bytes

func ShowQuestions(questions []exam.Question) string {
	var lines []string
	for _, q := range questions {
		line := fmt.Sprintf("%s %s /%v %v", q.ID, q.Text, q.MaxScore, q.References)
		if q.Type != "" {
			line += " " + string(q.Type)
		}
		if q.Step != 0 {
			line += fmt.Sprint(" step", q.Step)
		}
		if q.PartialScore != nil {
			line += fmt.Sprint(" partial", *q.PartialScore)
		}
		if q.KnowledgePoints != nil {
			line += fmt.Sprint(" ", q.KnowledgePoints)
		}
		if q.Optional {
			line += " optional"
		}
		if q.AnyOrder {
			line += " any"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "|")
}

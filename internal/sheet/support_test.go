package sheet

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
)

const testPaper = "题号,题目,分值,参考答案\n001,简述电压调整的措施,5,改变变比\n002,什么是有功功率,3,做功的功率\n"

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func paper(text string) []exam.Question {
	questions, _, err := ReadQuestions("q.csv", strings.NewReader(text))
	check(err)
	return questions
}

// show writes answers as id/name/class question=text, with ! for absent and @ before a mark.
func show(answers []exam.Answer) string {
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

// codes lists the warnings, and checks that each renders in both languages.
func codes(t *testing.T, problems []problem.Problem) string {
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

// refusal writes an error as its code, row and column.
func refusal(t *testing.T, err error) string {
	t.Helper()
	var p problem.Problem
	if !errors.As(err, &p) {
		t.Fatalf("got %v, want a problem", err)
	}
	return strings.TrimSpace(fmt.Sprintln(codes(t, []problem.Problem{p}), p.Row, p.Column))
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func fillSheet(book *excelize.File, name string, rows ...[]any) {
	must(book.NewSheet(name))
	for i, row := range rows {
		check(book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
}

func newBook(rows ...[]any) *excelize.File {
	book := excelize.NewFile()
	fillSheet(book, "Sheet1", rows...)
	return book
}

func saved(book *excelize.File) *bytes.Reader {
	return bytes.NewReader(must(book.WriteToBuffer()).Bytes())
}

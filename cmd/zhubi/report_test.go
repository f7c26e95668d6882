package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/exam"
)

// inExampleFolder moves to a new folder that holds the example.
func inExampleFolder(t *testing.T) {
	t.Helper()
	t.Setenv("ZHUBI_DATA", t.TempDir())
	t.Chdir(t.TempDir())
	if _, _, err := executeAlone(newExampleCommand(), "."); err != nil {
		t.Fatal(err)
	}
}

func textOfFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestReportOnTheExample(t *testing.T) {
	inExampleFolder(t)
	if err := os.Mkdir("answers-report", 0o700); err != nil {
		t.Fatal(err)
	}
	stdout, _, err := executeAlone(newReportCommand(), "--questions", "questions.csv", "--answers", "answers.csv", "--ontology", "power-systems", "--student-pages")
	if err != nil || !strings.Contains(stdout, filepath.Join("answers-report-2", "report.xlsx")) {
		t.Fatalf("got %q, %v; want a new folder", stdout, err)
	}
	page := textOfFile(t, "answers-report-2/report.html")
	for _, want := range []string{"40 名学生（缺考 1 人）", "1 份作答待评分", "先修：潮流计算", "热力图", "电力系统分析 ("} {
		if !strings.Contains(page, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	pages, _ := filepath.Glob("answers-report-2/students/*.html")
	if len(pages) != 40 {
		t.Fatalf("%d students have a page", len(pages))
	}
	for _, path := range pages {
		_, name, _ := strings.Cut(stem(path), "-示例")
		if page := textOfFile(t, path); !strings.Contains(page, name) || strings.Contains(strings.ReplaceAll(page, name, ""), "示例学生") {
			t.Errorf("%s should name %s and nobody else", path, name)
		}
	}
}

func TestReportRecommendsFromABankAndItsResults(t *testing.T) {
	inExampleFolder(t)
	results := "student_id,2\n"
	for i := range 20 {
		results += fmt.Sprintf("0001%02d,1\n", i+1)
	}
	_, _, err := executeAlone(newReportCommand(), "--questions", "questions.csv", "--answers", "answers.csv", "--out", "report.html",
		"--bank", resourceFile(t, "bank.csv", "题号,题目,知识点\n1,画出等值电路。,等值电路\n2,人人都会的一题,\n"),
		"--bank-scores", resourceFile(t, "results.csv", results))
	if err != nil {
		t.Fatal(err)
	}
	page := textOfFile(t, "report.html")
	if !strings.Contains(page, "画出等值电路。") || !strings.Contains(page, "人人都会的一题") || strings.Contains(page, "名掌握范围") {
		t.Error("both items should be recommended, for reasons that tell nothing of classmates")
	}
}

func TestReportRefusals(t *testing.T) {
	inExampleFolder(t)
	if err := os.Link("answers.csv", "report.xlsx"); err != nil {
		t.Fatal(err)
	}
	before, _ := filepath.Glob("*")
	for arguments, want := range map[string]string{
		"--answers report.xlsx --out .":                      "would overwrite report.xlsx",
		"--answers answers.csv --out scores.csv":             "give --out a folder",
		"--answers answers.csv --out a.html --student-pages": "must be a folder",
		"--answers questions.csv":                            "questions.csv",
	} {
		_, _, err := executeAlone(newReportCommand(), strings.Fields("--questions questions.csv "+arguments)...)
		if after, _ := filepath.Glob("*"); err == nil || !strings.Contains(err.Error(), want) || !slices.Equal(before, after) {
			t.Errorf("%s: got %v and files %v, want %q and no new file", arguments, err, after, want)
		}
	}
}

func TestTheExampleSparesAnEditedFile(t *testing.T) {
	inExampleFolder(t)
	if err := os.WriteFile("questions.csv", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := executeAlone(newExampleCommand(), "."); err == nil || textOfFile(t, "questions.csv") != "mine" {
		t.Errorf("got %v", err)
	}
}

func TestAFailureRemovesTheFilesAndFoldersThatWereAdded(t *testing.T) {
	folder, failure := t.TempDir(), errors.New("full")
	err := writeFiles([]plannedFile{
		{filepath.Join(folder, "a", "one"), func(io.Writer) error { return nil }},
		{filepath.Join(folder, "a", "b", "two"), func(io.Writer) error { return failure }},
	})
	if left, readErr := os.ReadDir(folder); !errors.Is(err, failure) || readErr != nil || len(left) > 0 {
		t.Errorf("got %v, leaving %v (%v)", err, left, readErr)
	}
}

func TestPageNamesAreSafeAndDistinct(t *testing.T) {
	names := pageNames{}
	for _, test := range [][3]string{
		{"../../a", "甲\\乙", "学生-a-甲-乙.html"},
		{"CON", "", "学生-CON.html"},
		{"con", "con", "学生-con-2.html"},
		{strings.Repeat("长", 300), "", "学生-" + strings.Repeat("长", longestPageName) + ".html"},
	} {
		if got := names.next(exam.Student{ID: test[0], Name: test[1]}); got != test[2] {
			t.Errorf("got %q, want %q", got, test[2])
		}
	}
}

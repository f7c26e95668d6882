package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/sheet/questionsheet"
)

// readExam returns the text of a folder's question sheet, and its answers.
func readExam(b *testing.B, folder string) (string, []exam.Answer) {
	paper, paperErr := os.ReadFile(filepath.Join(folder, "questions.csv"))
	rows, rowsErr := os.ReadFile(filepath.Join(folder, "answers.csv"))
	questions, _, err := questionsheet.Read("", bytes.NewReader(orFail(b, paper, paperErr)))
	answers, _, err := answersheet.Read("", bytes.NewReader(orFail(b, rows, rowsErr)), orFail(b, questions, err), answersheet.Options{})
	return string(paper), orFail(b, answers, err)
}

// repeatedRow returns the i-th answer, going round the set under new students' ids.
func repeatedRow(answers []exam.Answer, i int) []any {
	a := answers[i%len(answers)]
	return []any{fmt.Sprint(i/len(answers), "-", a.Student.ID), a.QuestionID, a.Text}
}

// writeRepeated writes a sheet of n answers, and returns its path.
func writeRepeated(b *testing.B, answers []exam.Answer, n int, format sheet.Format) string {
	rows := make([][]any, n)
	for i := range rows {
		rows[i] = repeatedRow(answers, i)
	}
	path := filepath.Join(b.TempDir(), "answers."+string(format))
	return orFail(b, path, writeFile(path, func(w io.Writer) error {
		return sheet.WriteTable(w, format, []string{"student_id", "question_id", "answer"}, rows)
	}))
}

// BenchmarkCommands times whole processes on the example's 20 questions. GNU time reports their memory, since the figure
// that Go gets for a child includes its parent's.
func BenchmarkCommands(b *testing.B) {
	timer, err := exec.LookPath("time")
	if err != nil {
		b.Skip("needs GNU time")
	}
	_, answers := readExam(b, exampleFolder)
	for _, students := range []int{50, 5000, 50_000} {
		for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
			b.Run(fmt.Sprint(students, "/", format), func(b *testing.B) {
				in := writeRepeated(b, answers, 20*students, format)
				for _, job := range [][2]string{{"grade", in + "." + string(format)}, {"pick", in + "." + string(format)}, {"report", in + "-report"}} {
					b.Run(job[0], func(b *testing.B) {
						for b.Loop() {
							command := childCommand(b, job[0], "--questions", exampleFolder+"/questions.csv", "--answers", in, "--ontology", "power-systems", "--out", job[1])
							command.Path, command.Args = timer, append([]string{timer, "-f", "%M"}, command.Args...)
							output, err := command.CombinedOutput()
							if err != nil {
								b.Fatalf("%v: %s", err, output)
							}
							words := strings.Fields(string(output))
							kib, err := strconv.ParseFloat(words[len(words)-1], 64)
							b.ReportMetric(orFail(b, kib, err)/1024, "peak-MiB")
						}
					})
				}
			})
		}
	}
}

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// writePracticeFiles fills the working folder with a synthetic exam on two points, and a bank. Students hold none, one or both in turn.
func writePracticeFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	scores, past := "student_id,1,2,3,4\n", "student_id,1,2,3,4,b3\n"
	for i := range 30 {
		row := []string{"0,0,0,0", "2,2,0,0", "2,2,2,2"}[i%3]
		scores += fmt.Sprintf("S%d,%s\n", i, row)
		past += fmt.Sprintf("P%d,%s,%d\n", i, row, min(i%3, 1))
	}
	for name, text := range map[string]string{
		"scores.csv": scores, "past.csv": past,
		"q.csv":     "item_id,加法,乘法\n1,1,0\n2,1,0\n3,0,1\n4,0,1\n",
		"order.csv": "prerequisite,knowledge_point\n加法,乘法\n",
		"bank.csv":  "题号,知识点\nB1,加法\nB2,乘法\nB3,\n",
		"clash.csv": "题号,知识点\n1,乘法\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func runRecommend(arguments string) (stdout, stderr string, err error) {
	return executeAlone(newRecommendCommand(), strings.Fields("--scores scores.csv --qmatrix q.csv --hierarchy order.csv "+arguments)...)
}

func TestRecommendWritesItemsWithReasons(t *testing.T) {
	writePracticeFiles(t)
	for arguments, wanted := range map[string][]string{
		"-n 1":                                   {"student_id,item_id,kind,reason\nS0,1,remediate,lost marks here; try again after reviewing: 加法\nS1,3,", "\nS2,,study,"},
		"--bank bank.csv --language zh":          {"\nS0,B1,remediate,练习薄弱知识点“加法”", "\nS2,B2,consolidate,只涉及已掌握的知识点“乘法”"},
		"--bank-scores past.csv":                 {"\nS1,b3,consolidate,20 students who have mastered no more"},
		"--bank bank.csv --bank-scores past.csv": {"\nS1,B2,remediate,", "\nS2,B3,consolidate,"},
	} {
		out, _, err := runRecommend("--out - " + arguments)
		for _, want := range wanted {
			if err != nil || !strings.Contains(out, want) {
				t.Errorf("%s: %v; no %q in\n%.600s", arguments, err, want, out)
			}
		}
	}
}

func TestRecommendRefusesWithoutWriting(t *testing.T) {
	writePracticeFiles(t)
	for arguments, want := range map[string]string{
		"-n 0":                           "-n must be",
		"--language fr":                  "en or zh",
		"--bank clash.csv":               "an id of its own",
		"--bank-items q.csv":             "--bank-scores",
		"--bank bank.csv --out bank.csv": "overwrite",
		"--model hocdf --estimate ml":    "no maximum-likelihood",
	} {
		if _, _, err := runRecommend("--out advice.csv " + arguments); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", arguments, err, want)
		}
		if _, err := os.Stat("advice.csv"); err == nil {
			t.Fatalf("%s left a file", arguments)
		}
	}
}

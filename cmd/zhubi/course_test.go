package main

import (
	"os"
	"strings"
	"testing"
)

func TestCourseFollowsExamsInOrder(t *testing.T) {
	writePracticeFiles(t)
	for name, text := range map[string]string{"later.csv": "student_id,1,2,3,4\nS0,2,2,0,0\nS1,2,2,0,0\nS2,2,2,2,2\nS3,0,0,0,0\n", "done.csv": "student_id,B2\nS1,0\n",
		"items.csv": "item_id,max_score\n1,3\n2,3\n3,3\n4,3\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for arguments, want := range map[string]string{
		"":                             "knowledge_point",
		"--out -":                      "\nS0,加法,later,",
		"--bank bank.csv --practice -": "\nS0,B2,remediate,practises what is weak and has no prerequisite missing: 乘法\nS1,B2,remediate",
		"--bank bank.csv --bank-scores done.csv --practice -": "乘法\nS1,B1,consolidate,needs only what is already mastered: 加法\nS2,",
		"--practice -":                                         "need a --bank",
		"--qmatrix q.csv --qmatrix q.csv":                      "one for all",
		"--items items.csv --out -":                            ",4,6,1\n",
		"--bank bank.csv --out both.csv --practice ./both.csv": "different names",
		"--out later.csv":                                      "later.csv",
	} {
		out, _, err := executeAlone(newCourseCommand(), strings.Fields("--scores scores.csv --scores later.csv --qmatrix q.csv "+arguments)...)
		if err != nil {
			out = err.Error()
		}
		if !strings.Contains(out, want) {
			t.Errorf("%s: %q lacks %q", arguments, out[:min(len(out), 400)], want)
		}
	}
}

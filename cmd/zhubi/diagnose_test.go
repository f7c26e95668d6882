package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func diagnoseInputs(t *testing.T, scores string) []string {
	return []string{
		"--scores", resourceFile(t, "scores.csv", "student_id,1,2,3,4\n"+scores),
		"--qmatrix", resourceFile(t, "q.csv", "item_id,电压,功率\n1,1,0\n2,0,1\n3,1,1\n"),
		"--items", resourceFile(t, "items.csv", "item_id,type,max_score\n1,objective,1\n2,objective,1\n3,subjective,4\n"),
	}
}

func TestDiagnoseSavesAModelForLateStudents(t *testing.T) {
	model := filepath.Join(t.TempDir(), "model.json")
	inputs := diagnoseInputs(t, "S1,1,1,4,1\nS2,1,0,2,0\nS3,0,0,0,0\n")
	all, messages, err := executeAlone(newDiagnoseCommand(), append(inputs, "--save", model, "--out", "-")...)
	if err != nil || !strings.HasPrefix(all, "student_id,电压,功率,电压 (sd),功率 (sd),answered\n") || !strings.Contains(messages, "only 3 student") {
		t.Fatalf("got %q, %q, %v", all, messages, err)
	}
	late, _, err := executeAlone(newDiagnoseCommand(), "--scores", resourceFile(t, "late.csv", "学号,3,2,1\nS2,2,0,1\n"), "--load", model, "--out", "-")
	if err != nil || strings.Split(late, "\n")[1] != strings.Split(all, "\n")[2] {
		t.Errorf("got %q, %v; the whole class gave %q", late, err, all)
	}
	table, _, err := executeAlone(newDiagnoseCommand(), inputs...)
	if err != nil || !strings.Contains(table, "\nS1       0.8") || !strings.Contains(table, "K2  功率") {
		t.Errorf("got %s, %v", table, err)
	}
	predictions, _, err := executeAlone(newDiagnoseCommand(), append(inputs, "--predictions", "-")...)
	if err != nil || !strings.HasPrefix(predictions, "student_id,item_id,predicted\nS1,1,0.") || strings.Count(predictions, "\n") != 1+3*3 {
		t.Errorf("got %q, %v", predictions, err)
	}
}

func TestDiagnoseRefusesBadInputWithoutOutput(t *testing.T) {
	out, good := filepath.Join(t.TempDir(), "out.json"), diagnoseInputs(t, "S1,1,1,4,1\n")
	for want, arguments := range map[string][]string{
		`row 2, column "3": 5 is not between 0`: diagnoseInputs(t, "S1,1,1,5,1\n"),
		"has any score":                         diagnoseInputs(t, "S1,,,,1\n"),
		"choose from rp-dina":                   append(good[:6:6], "--model", "other"),
		"bayes or ml":                           append(good[:6:6], "--estimate", "other"),
		"which is an input":                     append(good[:6:6], "--save", good[1]),
		"different names":                       append(good[:6:6], "--predictions", out),
		"not a whole model":                     append(good[:6:6], "--load", good[1]),
		"--qmatrix or":                          good[:2:2],
	} {
		_, _, err := executeAlone(newDiagnoseCommand(), append(arguments, "--out", out)...)
		if _, missing := os.Stat(out); err == nil || !strings.Contains(err.Error(), want) || missing == nil {
			t.Errorf("got %v, want %q and no file", err, want)
		}
	}
}

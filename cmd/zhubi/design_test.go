package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zhubi/internal/exam/design"
)

const diamondHierarchy = "prerequisite,knowledge_point\n甲,乙\n甲,丙\n乙,丁\n丙,丁\n"

func TestDesignWritesEveryMatrix(t *testing.T) {
	path := filepath.Join(t.TempDir(), "design.json")
	_, messages, err := executeAlone(newDesignCommand(), "--hierarchy", resourceFile(t, "h.csv", diamondHierarchy), "--all", "--out", path)
	text, _ := os.ReadFile(path)
	var b design.Blueprint
	if err != nil || json.Unmarshal(text, &b) != nil || b.States != 6 || len(b.Structured) != 2 || len(b.Structured[0].Unstructured) != 5 ||
		!strings.Contains(messages, "among the reachability matrix's columns") {
		t.Errorf("got %s, %q, %v", text, messages, err)
	}
}

func TestDesignCommands(t *testing.T) {
	hierarchy := resourceFile(t, "h.csv", diamondHierarchy)
	questions := resourceFile(t, "q.csv", "question_id,question,max_score,reference,knowledge_points\n1,简述,4,电压升高,甲;乙;丙;丁\n2,判断,2,对,甲\n")
	qmatrix, items := resourceFile(t, "m.csv", "item_id,甲,乙,丙,丁\n1,1,1,1,1\n"), resourceFile(t, "i.csv", "item_id,type,max_score\n1,subjective,4\n")
	const header = "source,question_id,max_score,knowledge_points\n"
	for _, c := range []struct {
		want      string
		arguments []string
	}{
		{"state,甲,丁\n1,0,0\n2,1,0\n3,1,1\n", []string{"--points", "甲，丁", "--show", "states"}},
		{header + "add,,2,甲; 乙\n", []string{"check", "--questions", questions}},
		{header + "add,,2,甲; 乙\n", []string{"check", "--qmatrix", qmatrix, "--items", items}},
		{header + "add,,1,甲; 乙\nadd,,1,甲; 丙\n", []string{"check", "--questions", questions, "--model", "dina"}},
		{header + "bank,1,4,甲; 乙; 丙; 丁\nadd,,2,甲; 乙\n", []string{"pick", "--questions", questions}},
	} {
		if out, _, err := executeAlone(newDesignCommand(), append(c.arguments, "--hierarchy", hierarchy, "--out", "-")...); err != nil || out != c.want {
			t.Errorf("%v: got %q, %v", c.arguments, out, err)
		}
	}
}

func TestDesignFollowsAnOntologysPrerequisites(t *testing.T) {
	terms := resourceFile(t, "terms.ttl", "@prefix : <http://example.org/> .\n:丙 :prerequisite :乙 .\n:乙 :prerequisite :甲 .\n")
	out, _, err := executeAlone(newDesignCommand(), "--data", t.TempDir(), "--ontology", terms, "--points", "甲,丙", "--show", "reachability", "--out", "-")
	if err != nil || out != "knowledge_point,甲,丙\n甲,1,0\n丙,1,1\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestSimulateWithoutErrorsFindsEveryState(t *testing.T) {
	out, _, err := executeAlone(newSimulateCommand(), "--hierarchy", resourceFile(t, "h.csv", diamondHierarchy), "--max-error", "0", "--replications", "1", "--out", "-")
	if err != nil || out != "test,items,pmr,mmr\nR,4,1,1\nS1,2,1,1\nS1-U1,2,1,1\nS2,2,1,1\nS2-U1,2,1,1\n" {
		t.Errorf("got %q, %v", out, err)
	}
	out, _, err = executeAlone(newSimulateCommand(), "adaptive", "--bank-points", "2", "--bank-items", "9", "--min-error", "0", "--max-error", "0", "--students", "20", "--out", "-")
	if err != nil || !strings.Contains(out, "\nentropy,posterior,0.9,,2,1,1,") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestClassifyReportsTheUnclassified(t *testing.T) {
	qmatrix := resourceFile(t, "m.csv", "item_id,甲,乙\nI1,1,0\nI2,1,0\nI3,1,1\nI4,1,1\n")
	scores := resourceFile(t, "s.csv", "student_id,I1,I2,I3,I4\nS1,1,1,1,1\nS2,1,1,0,0\nS3,0,0,0,0\nS4,,,,\n")
	out, messages, err := executeAlone(newClassifyCommand(), "--scores", scores, "--qmatrix", qmatrix, "--out", "-")
	for _, want := range []string{"true,1,1\nS2", "true,1,0\nS3", "true,0,\nS4,,,,false,,\n"} {
		if err != nil || !strings.Contains(out, want) || !strings.Contains(messages, "1 of 4 students are unclassified") {
			t.Errorf("got %q, %q, %v; want %q", out, messages, err, want)
		}
	}
}

func TestDesignAndSimulateRefuseBadInputWithoutOutput(t *testing.T) {
	hierarchy := resourceFile(t, "h.csv", diamondHierarchy)
	bushy := resourceFile(t, "bushy.csv", "prerequisite,knowledge_point\na,b\nb,c\nc,d\nd,e\nd,f\nd,g\nd,h\nd,i\n")
	for want, arguments := range map[string][]string{
		"name the knowledge points":  {"design"},
		"too many simplest complete": {"design", "--hierarchy", bushy, "--all"},
		"not among":                  {"design", "--hierarchy", hierarchy, "--points", "戊"},
		"would overwrite":            {"design", "--hierarchy", hierarchy, "--out", hierarchy},
		"from 0 to 0.5":              {"simulate", "--hierarchy", hierarchy, "--max-error", "15"},
		"--students":                 {"simulate", "studies", "--students", "0"},
		"known selection":            {"simulate", "adaptive", "--selection", "best"},
	} {
		if out, _, err := executeAlone(newRootCommand(), arguments...); out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, %v; want %q", out, err, want)
		}
	}
}

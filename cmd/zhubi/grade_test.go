package main

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	colourQuestions = "题号,题干,分值,参考答案\n1,三原色有哪些？,6,红色、绿色、蓝色\n2,铁是金属。,1,对\n"
	colourAnswers   = "学号,姓名,第1题,第2题\n001,示例甲,红色和蓝色,√\n002,示例乙,[图片],\n003,示例丙,缺考,缺考\n"
)

func sheetFlags(t *testing.T, questions, answers string, more ...string) []string {
	t.Helper()
	return append([]string{"--data", t.TempDir(), "--questions", resourceFile(t, "q.csv", questions), "--answers", resourceFile(t, "a.csv", answers)}, more...)
}

func records(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestGradeWritesARowForEachAnswer(t *testing.T) {
	out, messages, err := executeAlone(newGradeCommand(), sheetFlags(t, colourQuestions, colourAnswers, "--out", "-")...)
	if err != nil || !strings.Contains(messages, "thesaurus: core") {
		t.Fatal(messages, err)
	}
	var got []string
	for _, row := range records(t, out) {
		got = append(got, strings.Join(row[:7], ","))
	}
	const want = `student_id,question_id,score,max_score,type,status,needs_review
001,1,4,6,subjective,auto,false
001,2,1,1,true_false,auto,false
002,1,,6,subjective,unscored,true
002,2,0,1,true_false,blank,false
003,1,,6,subjective,absent,false
003,2,,1,true_false,absent,false`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestGradeShowsATableWithoutControlCharacters(t *testing.T) {
	out, _, err := executeAlone(newGradeCommand(), sheetFlags(t, colourQuestions, strings.Replace(colourAnswers, "示例甲", "示例\x1b[2J甲", 1))...)
	if err != nil || !strings.Contains(out, "4/6") || !strings.Contains(out, "[2] 0/2 missing") || strings.Contains(out, "\x1b") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestGradeRefusesBadInputAndWritesNothing(t *testing.T) {
	folder := t.TempDir()
	for want, flags := range map[string][]string{
		"row 5":         sheetFlags(t, colourQuestions, colourAnswers+"001,示例甲,绿色,错\n"),
		"first or last": sheetFlags(t, colourQuestions, colourAnswers, "--attempt", "best"),
		"HEADER=":       sheetFlags(t, colourQuestions, colourAnswers, "--column", "第1题"),
	} {
		_, _, err := executeAlone(newGradeCommand(), append(flags, "--out", filepath.Join(folder, "scores.csv"))...)
		if left, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and %v, want %q", err, left, want)
		}
	}
	flags := sheetFlags(t, colourQuestions, colourAnswers)
	if _, _, err := executeAlone(newGradeCommand(), append(flags, "--out", flags[5])...); err == nil || !strings.Contains(err.Error(), "would overwrite") {
		t.Errorf("got %v", err)
	}
}

func TestARubricFileGradesAsTheQuestionsDo(t *testing.T) {
	rubric := filepath.Join(t.TempDir(), "rubric.xlsx")
	const example = "../../examples/power-systems/"
	common := []string{"--data", t.TempDir(), "--ontology", "power-systems"}
	if _, _, err := executeAlone(newRubricCommand(), append(common, "--questions", example+"questions.csv", "--out", rubric)...); err != nil {
		t.Fatal(err)
	}
	var scores [2][][]string
	for i, questions := range []string{example + "questions.csv", rubric} {
		out, _, err := executeAlone(newGradeCommand(), append(common, "--questions", questions, "--answers", example+"answers.csv", "--out", "-")...)
		if err != nil {
			t.Fatal(err)
		}
		scores[i] = records(t, out)
	}
	if len(scores[0]) != 801 {
		t.Fatalf("got %d rows", len(scores[0]))
	}
	for i, row := range scores[0] {
		if got, want := strings.Join(scores[1][i][:7], ","), strings.Join(row[:7], ","); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPickSkipsMarkedAndRepeatedAnswers(t *testing.T) {
	const answers = "student_id,question_id,answer,teacher_score\na,1,红色,2\nb,1,红色。,\nc,1,绿色,\nd,1,绿色,\ne,1,,\n"
	out, _, err := executeAlone(newPickCommand(), sheetFlags(t, colourQuestions, answers, "-n", "5", "--out", "-")...)
	if err != nil || strings.TrimSpace(strings.ReplaceAll(out, "\r", "")) != "student_id,question_id,answer,teacher_score,max_score\nc,1,绿色,,6" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestEvalNeedsMarks(t *testing.T) {
	if _, _, err := executeAlone(newEvalCommand(), sheetFlags(t, colourQuestions, colourAnswers)...); err == nil || !strings.Contains(err.Error(), "teacher_score") {
		t.Errorf("got %v", err)
	}
}

func TestMarksComeFromAPickedFile(t *testing.T) {
	const header = "student_id,question_id,answer,teacher_score,max_score\n"
	marks := resourceFile(t, "marks.csv", header+"001,1,红色和蓝色,3.25,6\n002,1,[图片],,6\n")
	out, _, err := executeAlone(newGradeCommand(), sheetFlags(t, colourQuestions, colourAnswers, "--marks", marks, "--out", "-")...)
	if err != nil || !strings.Contains(out, "001,1,3.25,6,subjective,teacher") || !strings.Contains(out, "002,1,,6,subjective,unscored") {
		t.Errorf("got %q, %v", out, err)
	}
	stray := resourceFile(t, "stray.csv", header+"009,1,红色,2,6\n")
	if _, _, err := executeAlone(newGradeCommand(), sheetFlags(t, colourQuestions, colourAnswers, "--marks", stray)...); err == nil || !strings.Contains(err.Error(), `"009"`) {
		t.Errorf("got %v", err)
	}
}

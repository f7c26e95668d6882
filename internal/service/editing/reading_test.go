package editing_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/paper/docx/docxtest"
	"zhubi/internal/service"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestPastedPapers(t *testing.T) {
	svc := servicetest.Idle(t, storetest.SQLite(t), service.Config{})
	actor, err := svc.Accounts.Authenticate(t.Context(), servicetest.Key(t, svc, accounts.NewKey{Name: "teacher"}))
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ text, want string }{
		"rows of a spreadsheet":            {"题号\t题干\t分值\t参考答案\n1\t甲\t2\t乙\n", "1|甲|2|乙"},
		"a title, sections and blank rows": {"测验\r\n一、简答题（共5分）\r\n1.甲（2分）\r\n\r\n答案：乙\r\n二、论述题\r\n第2题 丙(3分)\r\n【参考答案】\r\n丁", "1|甲|2|乙 2|丙|3|丁"},
		"full-width numbers":               {"１．甲（２．５分）\n答：乙", "1|甲|2.5|乙"},
		"a quotation mark and commas":      {"1. \"甲,乙（2分）\n答案：丙,丁,戊", "1|\"甲,乙|2|丙,丁,戊"},
		"a numbered reference":             {"1. 甲（3分）\n答案：\n1. 子\n2. 丑\n3. 寅\n2. 乙（2分）\n答案：卯", "1|甲|3|1. 子/2. 丑/3. 寅 2|乙|2|卯"},
		"a list that starts on the line":   {"1. 甲（2分）\n答案：1. 子\n2. 丑\n2. 乙（2分）\n答案：卯", "1|甲|2|1. 子/2. 丑 2|乙|2|卯"},
		"a list in the last reference":     {"1. 甲（2分）\n答案：1. 子\n2. 丑", "1|甲|2|1. 子/2. 丑"},
		"a list that ends just before":     {"2. 甲（2分）\n答案：\n1. 子\n2. 丑\n3. 乙（2分）\n答案：卯", "2|甲|2|1. 子/2. 丑 3|乙|2|卯"},
		"a decimal at the start of a line": {"1. 甲（2分）\n答案：\n2.5 kV\n2. 乙（2分）\n答案：卯", "1|甲|2|2.5 kV 2|乙|2|卯"},
		"marks by part":                    {"1. 甲\n(1)子（2分）\n(2)丑（2分）\n答案：乙", "1|甲/(1)子（2分）/(2)丑（2分）|4|乙"},
		"marks by part, with a total":      {"1. 甲（5分）\n(1)子（2分）\n(2)丑（3分）\n答案：乙", "1|甲/(1)子（2分）/(2)丑（3分）|5|乙"},
		"no marks":                         {"1. 甲\n答案：乙", "1|甲|5|乙"},
		"a question without an answer":     {"1. 甲（2分）\n2. 乙（2分）\n答案：丙", "1|甲|2| 2|乙|2|丙"},
		"a last one without an answer":     {"1. 甲（2分）\n答案：乙\n2. 丙（2分）", "1|甲|2|乙 2|丙|2|"},
		"a number left out":                {"1. 甲（2分）\n答案：乙\n3. 丙（2分）\n答案：丁", "1|甲|2|乙 3|丙|2|丁"},
		"prose":                            {"今天考试", "no_questions"},
	} {
		created, err := svc.Exams.Create(t.Context(), actor, exams.NewExam{Title: "paper"})
		if err != nil {
			t.Fatal(err)
		}
		paper, err := svc.Editing.ImportQuestions(t.Context(), actor, created.ID, files.File{Data: []byte(c.text)}, "")
		var read []string
		for _, q := range paper.Questions {
			read = append(read, strings.ReplaceAll(fmt.Sprintf("%s|%s|%v|%s", q.ID, q.Text, q.MaxScore, strings.Join(q.References, "&")), "\n", "/"))
		}
		if err != nil {
			read = []string{refusal.Explain(err).Code}
		}
		if got := strings.Join(read, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheGradersWarningsStandOnTheirQuestion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		ctx, svc := t.Context(), servicetest.Idle(t, at, service.Config{})
		actor, authErr := svc.Accounts.Authenticate(ctx, servicetest.Key(t, svc, accounts.NewKey{Name: "teacher"}))
		e, createErr := svc.Exams.Create(ctx, actor, exams.NewExam{Title: "paper"})
		file := files.File{Data: []byte("1.冰是____态。（2分）\n答案：固\n2.（4分）（1）放大镜是____。（2）画出光路。\n答案：（1）凸透镜（2）略\n")}
		_, importErr := svc.Editing.ImportQuestions(ctx, actor, e.ID, file, "")
		read, readErr := svc.Editing.Reading(ctx, actor, e.ID)
		if err := errors.Join(authErr, createErr, importErr, readErr); err != nil {
			t.Fatal(err)
		}
		if len(read.Warnings) != 1 || read.Warnings[0].QuestionID != "2" || read.Warnings[0].Code != "missing_part" {
			t.Errorf("got %+v", read.Warnings)
		}
	})
}

func TestAPaperKeepsItsReadingAndPictures(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		ctx, svc := t.Context(), servicetest.Idle(t, at, service.Config{})
		check := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		actor, err := svc.Accounts.Authenticate(ctx, servicetest.Key(t, svc, accounts.NewKey{Name: "teacher"}))
		check(err)
		original, err := svc.Exams.Create(ctx, actor, exams.NewExam{Title: "paper"})
		check(err)
		file := docxtest.File(docxtest.Paragraph("1.这是什么？（2分）", docxtest.Figure), docxtest.Paragraph("我的答案：灰色"))
		paper, err := svc.Editing.ImportQuestions(ctx, actor, original.ID, files.File{Data: file}, "")
		check(err)
		copied, err := svc.Exams.Copy(ctx, actor, original.ID, "copy")
		check(err)
		check(svc.Exams.Delete(ctx, actor, original.ID))

		q := paper.Questions[0]
		name := exam.PictureTag.FindStringSubmatch(q.Text)[1]
		if _, err := storetest.Open(t, at).Peek(ctx).Picture(original.ID, name); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("the deleted exam's picture: %v", err)
		}
		if picture, err := svc.Editing.Picture(ctx, actor, copied.ID, name); err != nil || !bytes.Equal(picture.Data, docxtest.Picture()) {
			t.Errorf("the copy's picture: %v", err)
		}
		before, err := svc.Editing.Reading(ctx, actor, copied.ID)
		check(err)
		q.References, q.Material = []string{"方块"}, "一段材料"
		paper, err = svc.Editing.SaveQuestion(ctx, actor, copied.ID, q)
		check(err)
		after, err := svc.Editing.Reading(ctx, actor, copied.ID)
		check(err)
		if len(before.Warnings) != 1 || len(before.Edited) != 0 || len(after.Warnings) != 0 || len(after.Edited) != 1 || paper.Questions[0].Material != q.Material {
			t.Errorf("before %+v, after %+v, %+v", before, after, paper.Questions)
		}
	})
}

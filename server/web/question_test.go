package web

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zhubi/internal/service/editing"
	"zhubi/internal/service/grading"
)

// editorForm is what a browser sends from the editor, once edit has changed its rows.
func editorForm(r editing.Rubric, edit func(*wayForm)) []string {
	q := r.Question
	form := []string{"q", q.ID, "version", q.Version, "text", strings.ReplaceAll(q.Text, "\n", "\r\n"), "type", string(q.Type), "max_score", marks(q.MaxScore), "knowledge", strings.Join(q.KnowledgePoints, "、")}
	for _, reference := range append(slices.Clone(q.References), "") {
		form = append(form, "reference", reference)
	}
	for _, way := range wayForms(r.Schemes) {
		edit(&way)
		form = append(form, "mode", "points", way.PartField, marks(way.PartMarks), way.Field+"style", strconv.Itoa(int(way.Style)), way.Field+"any", strconv.Itoa(way.Any),
			way.Field+"open", map[bool]string{true: "on"}[way.Open], way.Field+"ordered", map[bool]string{true: "on"}[way.Ordered])
		for _, row := range way.Rows {
			form = append(form, way.Field+"text", row.Text, way.Field+"variants", row.Variants, way.Field+"marks", row.Marks)
		}
	}
	return form
}

func (p person) rubric(exam, question string) editing.Rubric {
	p.Helper()
	r, err := p.service.Editing.Rubric(p.Context(), p.actor, idOf(exam), question)
	check(p, err)
	return r
}

func TestSavingAnUntouchedQuestionChangesNothing(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.example()
	for n := 1; n <= 20; n++ {
		before := teacher.rubric(exam, strconv.Itoa(n))
		teacher.see(teacher.act(exam+"/paper/question", editorForm(before, func(*wayForm) {})...))
		if after := teacher.rubric(exam, before.Question.ID); after.Question.Version != before.Question.Version {
			t.Errorf("question %d became %+v", n, after.Question)
		}
	}
}

func TestPointsCanBeAddedRemovedAndReweighed(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := strings.TrimSuffix(teacher.act("/exams", "title", "测验"), "/paper")
	editor := exam + "/paper/question"
	added := []string{"q", "1", "text", "简述光合作用的意义。", "max_score", "6", "reference", "①制造有机物②储存能量③释放氧气"}
	teacher.act(editor, added...)
	expect(t, teacher.post(editor, added...), http.StatusUnprocessableEntity, "已经有第1题")

	for _, full := range []float64{3, 6} {
		r := teacher.rubric(exam, "1")
		r.Question.MaxScore = full
		teacher.act(editor, editorForm(r, func(*wayForm) {})...)
		if got := teacher.rubric(exam, "1").Points[0].Marks; got != full/3 {
			t.Errorf("out of %v marks, one of three points has %v", full, got)
		}
	}

	r := teacher.rubric(exam, "1")
	expect(t, teacher.post(editor, editorForm(r, func(w *wayForm) { w.Rows[3].Text = "吸收二氧化碳" })...), http.StatusUnprocessableEntity, "填写分值")
	expect(t, teacher.post(editor, editorForm(r, func(w *wayForm) { clear(w.Rows) })...), http.StatusUnprocessableEntity, "至少要保留一个")
	edited := editorForm(r, func(w *wayForm) {
		w.Rows[0].Marks, w.Rows[0].Variants, w.Rows[1].Text, w.Rows[3] = "3", "合成淀粉、生成糖类", "", pointRow{Text: "吸收二氧化碳", Marks: "1"}
	})
	expect(t, teacher.post(editor+"/try", append(edited, "trial", "生成糖类，吸收二氧化碳")...), http.StatusOK, ">4<small> / 6 分")
	teacher.act(editor, edited...)
	var got []string
	for _, point := range teacher.rubric(exam, "1").Points {
		got = append(got, point.Text+" "+marks(point.Marks))
	}
	if want := []string{"制造有机物（或合成淀粉、生成糖类） 3", "释放氧气 2", "吸收二氧化碳 1"}; !slices.Equal(got, want) {
		t.Errorf("the points are %q, want %q", got, want)
	}
	expect(t, teacher.post(editor, editorForm(r, func(w *wayForm) { w.Rows[0].Text = "供给能量" })...), http.StatusConflict, "题目已被修改")
	teacher.see(teacher.act(editor+"/delete", "q", "1", "version", teacher.rubric(exam, "1").Question.Version), "设置试卷")
}

func TestThePaperSaysHowManyPointsAreEnough(t *testing.T) {
	teacher := newApp(t).user("teacher")
	question := grading.Question{Text: "简述发展农业的有利条件。", MaxScore: 4, References: []string{"①地形平坦 ②土壤肥沃 ③水源充足（每点2分，任答2点即可）"}}
	teacher.see(teacher.examOf(question, "农业")+"/paper", "任答 2 点")
}

func (p person) pointMarks(exam string) (got []float64) {
	for _, point := range p.rubric(exam, "1").Points {
		got = append(got, point.Marks)
	}
	return got
}

// with replaces the first value of a field in a form.
func with(form []string, name, value string) []string {
	form = slices.Clone(form)
	form[slices.Index(form, name)+1] = value
	return form
}

func TestPointsFollowLowerFullMarks(t *testing.T) {
	teacher := newApp(t).user("teacher")
	for _, reference := range []string{"①制造有机物（4分）②释放氧气（2分）", "【分点给分】（共6分）\n①制造有机物（4分）\n②释放氧气（2分）"} {
		for _, edit := range []func(*wayForm){func(*wayForm) {}, func(w *wayForm) { w.Rows[1].Variants = "放出氧气" }} {
			exam := teacher.examOf(grading.Question{Text: "简述光合作用的意义。", MaxScore: 6, References: []string{reference}}, "光合")
			page := teacher.see(teacher.act(exam+"/paper/question", with(editorForm(teacher.rubric(exam, "1"), edit), "max_score", "3")...))
			if got := teacher.pointMarks(exam); !slices.Equal(got, []float64{2, 1}) {
				t.Errorf("%s out of 3 has %v", reference, got)
			}
			lacks(t, page, "不符")
		}
	}
}

func TestNoEditIsSavedAsSomethingElse(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.examOf(grading.Question{Text: "简述光合作用的意义。", MaxScore: 6, References: []string{"①制造有机物②释放氧气"}}, "光合")
	editor := exam + "/paper/question"
	form := func(edit func(*wayForm)) []string { return editorForm(teacher.rubric(exam, "1"), edit) }
	reweigh := func(w *wayForm) { w.Rows[0].Marks, w.Rows[1].Marks = "5", "1" }
	const retyped = "①制造有机物②释放氧气③储存能量"

	expect(t, teacher.post(editor, form(func(w *wayForm) { w.Rows[0].Marks = "0" })...), http.StatusUnprocessableEntity, "应大于 0")
	expect(t, teacher.post(editor, with(form(reweigh), "reference", retyped)...), http.StatusUnprocessableEntity, "都改过")
	teacher.act(editor, with(form(reweigh), "mode", "text")...)
	if got := teacher.pointMarks(exam); !slices.Equal(got, []float64{5, 1}) {
		t.Errorf("points that were edited behind the text have %v", got)
	}
	teacher.act(editor, with(form(func(*wayForm) {}), "reference", retyped)...)
	if got := teacher.pointMarks(exam); !slices.Equal(got, []float64{2, 2, 2}) {
		t.Errorf("a text that was edited behind the points gives %v", got)
	}
}

func TestTheTrialFollowsEditsAfterManyMarks(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.examOf(grading.Question{Text: "简述光合作用的意义。", MaxScore: 6, References: []string{"①制造有机物②释放氧气"}}, "光合")
	sheet := "学号,题号,作答,教师评分\n"
	for n := range 14 {
		sheet += fmt.Sprintf("s%d,1,%s,6\n", n, "制造有机物"+strings.Repeat("啊", n))
	}
	teacher.importAnswers(exam, sheet)
	teacher.regrade(exam)
	r := teacher.rubric(exam, "1")
	try := func(form []string, texts ...string) {
		t.Helper()
		expect(t, teacher.post(exam+"/paper/question/try", append(form, "trial", "制造有机物")...), http.StatusOK, texts...)
	}
	try(editorForm(r, func(w *wayForm) { w.Rows[0].Text, w.Rows[1].Text = "吸收热量", "降低噪音" }), ">0<small> / 6 分", "14 份人工评分")
	try(with(editorForm(r, func(w *wayForm) { w.Rows[1].Text, w.Rows[0].Marks = "", "2" }), "max_score", "2"), ">2<small> / 2 分")
}

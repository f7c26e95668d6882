package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
)

func questionRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/paper/question", handle: showQuestion},
		{pattern: "POST /exams/:exam/paper/question", handle: saveQuestion, access: access.CanEdit},
		{pattern: "POST /exams/:exam/paper/question/delete", handle: deleteQuestion, access: access.CanEdit},
		{pattern: "POST /exams/:exam/paper/question/try", handle: tryAnswer},
	}
}

type questionPage struct {
	editing.Rubric
	Ways  []wayForm
	Types []choice
	// PartKnowledge is empty for a question without parts.
	PartKnowledge []partKnowledge
	// Previous and Next are the ids of the neighbours.
	Previous, Next string
	Answered       bool
	// Known are the knowledge points that the paper's questions name.
	Known []string
	// Read is the question in the file that it came from.
	Read readQuestion
}

// showQuestion edits the question in "q", or a new one.
func showQuestion(v *visit) (err error) {
	var page questionPage
	questions := v.exam.Questions
	if id := v.field("q"); id != "" {
		if page.Rubric, err = v.service.Editing.Rubric(v.ctx, v.actor, v.exam.ID, id); err != nil {
			return err
		}
		if page.Read, err = v.readQuestion(id); err != nil {
			return err
		}
	} else {
		for n := len(questions) + 1; page.Question.ID == "" || v.position(page.Question.ID) >= 0; n++ {
			page.Question.ID = strconv.Itoa(n)
		}
	}
	if i := v.position(page.Question.ID); i >= 0 {
		page.Answered = questions[i].Tally.Answers > 0
		if i > 0 {
			page.Previous = questions[i-1].ID
		}
		if i+1 < len(questions) {
			page.Next = questions[i+1].ID
		}
	}
	for _, q := range questions {
		page.Known = append(page.Known, q.KnowledgePoints...)
	}
	page.Known, page.Ways = slices.Compact(slices.Sorted(slices.Values(page.Known))), wayForms(page.Schemes)
	page.PartKnowledge = partKnowledgeForms(page.Schemes)
	page.Types = choices(page.Question.Type, "", strings.TrimSuffix("自动判断："+exam.TypeText(page.Type), "："))
	for _, t := range []grader.Type{grader.Subjective, grader.SingleChoice, grader.MultipleChoice, grader.TrueFalse, grader.FillBlank} {
		page.Types = append(page.Types, choice{string(t), exam.TypeText(t), t == page.Question.Type})
	}
	return v.page("question", page)
}

// position is a question's place in the paper, or -1.
func (v *visit) position(id string) int {
	return slices.IndexFunc(v.exam.Questions, func(q exams.QuestionProgress) bool { return q.ID == id })
}

// editedRubric is what the form makes of the stored question.
func (v *visit) editedRubric() (r editing.Rubric, err error) {
	id := v.text("q")
	if v.checked("version") {
		if r, err = v.service.Editing.Rubric(v.ctx, v.actor, v.exam.ID, id); err != nil {
			return r, err
		}
	} else if v.position(id) >= 0 {
		return r, invalid("已经有%s了，请换一个题号", exam.QuestionTitle(id))
	}
	q, stored := &r.Question, r.Question
	q.ID, q.Version, q.Text, q.Type = id, v.field("version"), v.text("text"), grader.Type(v.field("type"))
	q.Material = v.text("material")
	q.KnowledgePoints, q.Optional, q.AnyOrder = exam.SplitPoints(v.text("knowledge")), v.checked("optional"), v.checked("any_order")
	if q.MaxScore, err = v.number("max_score", "分值"); err != nil {
		return r, err
	}
	if q.Step, err = parseNumber(cmp.Or(v.text("step"), "0"), "给分步长"); err != nil {
		return r, err
	}
	if q.PartialScore = nil; v.text("partial") != "" {
		q.PartialScore = new(0.0)
		if *q.PartialScore, err = v.number("partial", "少选得分"); err != nil {
			return r, err
		}
	}
	return r, v.editReferences(&r, stored)
}

// editReferences takes whichever tab was edited, the points or the text, whether or not it is the one that shows.
func (v *visit) editReferences(r *editing.Rubric, stored grading.Question) (err error) {
	typed := filled(v.fields("reference"))
	retyped := !slices.Equal(typed, filled(stored.References))
	var edited [][]outline.Written
	if v.checked("mode") {
		if edited, err = v.editedSchemes(*r); err != nil {
			return err
		}
	}
	switch {
	case edited != nil && retyped && r.Question.Version == stored.Version:
		return invalid("“得分点”和“参考答案原文”都改过，只能采用一处。请把其中一处改回原样，或刷新后重新修改")
	case edited != nil:
		r.Refit(edited, stored.MaxScore)
	case retyped:
		r.Question.References, r.Schemes = typed, nil
	case r.Question.MaxScore < stored.MaxScore && r.StatesMarks():
		r.Refit(r.Schemes, stored.MaxScore)
	default:
		// The references stay in the teacher's own words.
		r.Schemes = nil
	}
	return nil
}

func filled(texts []string) []string {
	return slices.DeleteFunc(lists.Map(texts, tidy), func(text string) bool { return text == "" })
}

func saveQuestion(v *visit) error {
	r, err := v.editedRubric()
	if err == nil {
		_, err = v.service.Editing.SetRubric(v.ctx, v.actor, v.exam.ID, r)
	}
	return v.done(err, v.at("/paper/question", "q", r.Question.ID), v.saved())
}

func deleteQuestion(v *visit) error {
	_, err := v.service.Editing.DeleteQuestion(v.ctx, v.actor, v.exam.ID, v.field("q"), v.field("version"))
	return v.done(err, v.at("/paper"), "题目已删除。")
}

func tryAnswer(v *visit) error {
	r, err := v.editedRubric()
	if err != nil {
		return err
	}
	trial, err := v.service.Editing.TryRubric(v.ctx, v.actor, v.exam.ID, r, v.text("trial"))
	if err != nil {
		return err
	}
	return v.fragment("question", "trial", trial)
}

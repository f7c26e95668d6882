package models

import (
	"errors"
	"strings"

	"zhubi/cdm"
	"zhubi/cdm/hocdf"
	"zhubi/internal/problem"
)

// Refusal puts a [cdm.Error] into words, as a [problem.Problem] at a place. Any other error is returned as it is.
func Refusal(place problem.Place, err error) error {
	e, refused := errors.AsType[*cdm.Error](err)
	if !refused {
		return err
	}
	say := func(code, english, chinese string, args ...any) error {
		return problem.NewKind(code, english, chinese).At(place, args...)
	}
	switch e.Fault {
	case cdm.NoStudents:
		return say("no_students", "there are no students to diagnose", "没有可诊断的学生")
	case cdm.NoLabelledItems:
		return say("no_labelled_items", "no item has a knowledge point; give at least one in the Q matrix", "没有题目标注了知识点，请至少标注一道")
	case cdm.NoScores:
		return say("no_scores", "no item with a knowledge point has any score; check that the scores are filled in",
			"标注了知识点的题目都没有成绩，请检查是否已评分")
	case cdm.RepeatedStudent:
		return say("repeated_student", "student %q appears twice; keep one", "学生 %s 出现了两次，请只保留一次", e.Student)
	case cdm.RepeatedItem:
		return say("repeated_item", "item %q appears twice; keep one", "题目 %s 出现了两次，请只保留一次", e.Item)
	case cdm.RepeatedPoint:
		return say("repeated_point", "the knowledge point %q appears twice; keep one", "知识点“%s”出现了两次，请只保留一次", strings.Join(e.Points, ", "))
	case cdm.BadMaxScore:
		return say("bad_max_score", "item %q has full marks of %v; they must be above 0", "题目 %s 的分值是 %v，必须大于 0", e.Item, e.Value)
	case cdm.ScoreOutOfRange:
		return say("score_out_of_range", "student %q has %v on item %q, which is not between 0 and its full marks, %v; correct one of them",
			"学生 %s 的得分 %v 不在 0 到题目 %s 的满分 %v 之间，请改正", e.Student, e.Value, e.Item, e.Limit)
	case cdm.UnknownPoint:
		return say("unknown_point", "%q is not one of the knowledge points; correct its spelling or add it",
			"“%s”不是已有的知识点，请改正或补充", strings.Join(e.Points, ", "))
	case cdm.Cycle:
		return say("hierarchy_cycle", "the prerequisites run in a circle (%s); remove one of these links",
			"先修关系构成了循环（%s），请删除其中一条", strings.Join(e.Points, " → "))
	case cdm.TooManyPoints:
		if e.Value > hocdf.MaxPoints {
			return say("too_many_points", "there are %v knowledge points and no model takes more than %v; merge some, or split the paper",
				"共有 %v 个知识点，各模型最多支持 %v 个；请合并知识点或拆分试卷", e.Value, hocdf.MaxPoints)
		}
		return say("too_many_points", "there are %v knowledge points and this model takes %v; merge some, or use the model hocdf, which takes more",
			"共有 %v 个知识点，此模型最多支持 %v 个；请合并知识点或拆分试卷", e.Value, e.Limit)
	case cdm.TooManyStates:
		return say("too_many_states", "the knowledge points allow more than %.0f states, too many to list; merge some or add prerequisites, or diagnose with the default estimate, which lists none",
			"知识状态超过 %.0f 种，无法逐一列出；请合并知识点、补充先修关系，或改用默认的估计方法", e.Limit)
	case cdm.TooManyItems:
		return say("too_many_items", "there are %v items with knowledge points and this model takes %v; split them by subject",
			"标注了知识点的题目有 %v 道，此模型最多支持 %v 道；请按学科拆分", e.Value, e.Limit)
	case cdm.TooManyItemPoints:
		return say("too_many_item_points", "item %q has %v knowledge points and this model takes %v an item; use the model rp-dina, which takes any number",
			"题目 %s 有 %v 个知识点，此模型每题最多支持 %v 个；请改用 rp-dina 模型", e.Item, e.Value, e.Limit)
	case cdm.ItemNotInModel:
		return say("item_not_in_model", "the saved model has no item %q; remove its knowledge points, or fit the model again",
			"已保存的模型中没有题目 %s；请去掉它的知识点，或重新拟合", e.Item)
	case cdm.ItemChanged:
		return say("item_changed", "item %q has other full marks or knowledge points than in the saved model; restore them, or fit the model again",
			"题目 %s 的分值或知识点与已保存的模型不同；请改回，或重新拟合", e.Item)
	}
	return say("bad_diagnosis_input", "the data cannot be diagnosed: %v", "数据无法用于诊断%.0s，请检查成绩和知识点", e)
}

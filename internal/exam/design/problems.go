package design

import (
	"errors"
	"fmt"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/cdm/design"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

var (
	nothingToDesign = problem.NewKind("no_knowledge_points",
		"there are no knowledge points; give a hierarchy, or fill in the questions' knowledge_points column",
		"没有知识点。请提供知识点的先修关系，或填写试题的“知识点”一栏")
	notInSyllabus = problem.NewKind("not_in_syllabus",
		"%q is not among the knowledge points of the hierarchy or ontology; check its spelling", "先修关系或本体中没有知识点“%s”，请核对名称")
	tooLargeToDesign = problem.NewKind("too_many_states",
		fmt.Sprintf("too many knowledge points: at most %d, with %d knowledge states, can be compared; take one chapter's points at a time", cdm.MaxPoints, design.MaxStates),
		fmt.Sprintf("知识点太多：一次最多比较 %d 个知识点、%d 种知识状态。请分章节进行", cdm.MaxPoints, design.MaxStates))
	tooManyMatrices = problem.NewKind("too_many_matrices",
		"this hierarchy has too many simplest complete Q matrices to list; ask for the best few instead of all, or take fewer knowledge points",
		"该层级的最简完备 Q 矩阵太多，无法全部列出。请只取较优的几个，或减少知识点")
	badDesignCount   = problem.NewKind("bad_count", "the number of matrices must be from 1 to %d", "方案个数必须在 1 到 %d 之间")
	badDesignModel   = problem.NewKind("bad_model", "a paper cannot be checked under the model %q; use one of %s", "无法按模型“%s”检查试卷，可选：%s")
	tooManyQuestions = problem.NewKind("too_many_questions",
		"too many questions for so many knowledge points; take one chapter at a time", "相对于知识点数量，题目太多，请分章节进行")
	BadSimulation = problem.NewKind("bad_simulation",
		"a simulation needs 1 or more students and replications, and slips and guesses from 0 to 0.5, the lower end first",
		"模拟的人数和次数至少为 1，失误率和猜测率须在 0 到 0.5 之间，且下限不高于上限")

	designSummary = problem.NewKind("design_summary",
		"Knowledge points: %d. Knowledge states: %d. Questions that tell them all apart, at one mark for each knowledge point: %d.",
		"%d 个知识点共有 %d 种可能的知识状态。每个知识点给 1 分时，%d 道题即可全部区分。")
	simplestAmongColumns = problem.NewKind("simplest_among_columns",
		"\"Simplest\" holds among the reachability matrix's columns, each a point with all its prerequisites; other questions sometimes make a shorter test. Repeat or mix the matrices to outweigh slips and guesses.",
		"“最简”仅就可达矩阵的列（一个知识点连同其全部先修）而言，用其他题目有时可以更短。为抵消失误和猜测，请重复或混合使用这些方案。")
	maybeNotFewest  = problem.NewKind("maybe_not_fewest", "The search was cut short, so fewer questions may do.", "搜索未能穷尽，也许还有题数更少的方案。")
	pointsSuggested = problem.NewKind("knowledge_suggested",
		"No question names its knowledge points, so they were suggested from the ontology.", "试题未标注知识点，这里用的是根据本体建议的知识点。")
	questionsUnlabelled = problem.NewKind("questions_unlabelled", "Left out, having no knowledge points: questions %s.", "第 %s 题没有知识点，未计入。")
	pointsUntested      = problem.NewKind("points_untested", "No question tests %s.", "没有题目考查：%s。")
	pointsTestedOnce    = problem.NewKind("points_tested_once",
		"Only one question tests each of %s, so one slip or guess can change the diagnosis.", "以下知识点只有一道题考查，一次失误或猜对就可能改变诊断：%s。")
	pointsUnchecked = problem.NewKind("points_unchecked",
		"Not checked, since together they have too many knowledge states: %s. Add their prerequisites, or merge some of them.",
		"以下知识点组合出的知识状态太多，未作检查：%s。可补充先修关系，或合并部分知识点。")
	statesConfused = problem.NewKind("states_confused",
		"A student who has mastered {%s} is expected to score the same as one who has mastered {%s}.", "掌握 {%s} 的学生与掌握 {%s} 的学生预期得分完全相同。")
	stateUnseen = problem.NewKind("states_confused",
		"A student who has mastered just {%s} is expected to score the same as one who has not.", "只掌握 {%s} 的学生与未掌握的学生预期得分完全相同。")
	paperComplete = problem.NewKind("paper_complete",
		"These questions can tell apart every knowledge state under %s.", "按 %s 模型，这些题目能区分所有知识状态。")
	paperPartlyComplete = problem.NewKind("paper_complete",
		"A diagnosis would rest on only %d of the %d questions, since the rest have no knowledge points. Under %s, every state of the points that are named can be told apart.",
		"诊断只能依据 %[2]d 道题中的 %[1]d 道，其余的题没有知识点。按 %[3]s 模型，已标出的知识点的各种状态都能区分。")
	paperIncomplete = problem.NewKind("paper_incomplete",
		"Under %s, these questions cannot always tell whether a student has mastered %s. Questions to add: %d.",
		"按 %s 模型，这些题目有时无法判断学生是否掌握：%s。需要补充 %d 道题。")
	paperUndecided = problem.NewKind("paper_undecided",
		"Whether these questions can tell apart every knowledge state under %s could not be checked in full.", "未能完整检查这些题目按 %s 模型能否区分所有知识状态。")
)

// Refusal words a refusal by the design and adaptive libraries. Other errors, and nil, pass through.
func Refusal(err error) error {
	for cause, kind := range map[error]problem.Kind{
		design.ErrTooManyMatrices: tooManyMatrices, design.ErrSettings: BadSimulation,
		adaptive.ErrBankSize: tooManyQuestions,
	} {
		if errors.Is(err, cause) {
			return kind.At(problem.Place{})
		}
	}
	refusal, ok := errors.AsType[*cdm.Error](err)
	if !ok {
		return err
	}
	switch refusal.Fault {
	case cdm.TooManyPoints, cdm.TooManyStates:
		return tooLargeToDesign.At(problem.Place{})
	case cdm.TooManyItems:
		return tooManyQuestions.At(problem.Place{})
	}
	return models.Refusal(problem.Place{}, err)
}

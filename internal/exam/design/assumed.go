package design

import (
	"slices"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
)

// The assumed chances are on the poor side of real questions, so that a quiz asks a few too many rather than too few.
const (
	assumedSlip         = 0.2
	assumedGuess        = 0.15
	assumedChoiceGuess  = 0.25
	assumedVerdictGuess = 0.5
)

var quizNoReference = problem.NewKind("quiz_no_reference",
	"Left out, having no reference to mark an answer by: questions %s.", "第 %s 题没有参考答案，无法即时评分，未计入。")

// AssumedModel makes the model of a quiz whose questions have no past answers, from their knowledge points and types.
// Questions are as [exam.Paper.Questions] gives them. Of the syllabus, which may be empty, only the points that they test are
// kept. Its error is a [problem.Problem].
func AssumedModel(questions []exam.Question, syllabus Syllabus) (*cdm.Model, []problem.Note, error) {
	if len(questions) > MaxBankQuestions {
		return nil, nil, tooManyQuestions.At(problem.Place{})
	}
	var usable []exam.Question
	var unlabelled, unmarkable []string
	// A bank without any reference is marked elsewhere, and its scores are passed in.
	markedHere := slices.ContainsFunc(questions, func(q exam.Question) bool { return len(q.References) > 0 })
	for _, q := range questions {
		switch {
		case len(q.KnowledgePoints) == 0:
			unlabelled = append(unlabelled, q.ID)
		case markedHere && len(q.References) == 0:
			unmarkable = append(unmarkable, q.ID)
		default:
			usable = append(usable, q)
		}
	}
	if len(usable) == 0 {
		return nil, nil, nothingToAsk.At(problem.Place{})
	}
	x, err := syllabus.index(usable)
	if err == nil {
		x, err = x.among(x.pointsOf(usable...)).index(nil)
	}
	if err != nil {
		return nil, nil, err
	}
	model := &cdm.Model{Name: string(cdm.RPDINA), Points: x.names, Hierarchy: x.hierarchy, Items: make([]cdm.ItemModel, len(usable))}
	for j, q := range usable {
		if model.Items[j], err = assumedItem(q, x.pointsOf(q)); err != nil {
			return nil, nil, err
		}
	}
	if err := model.Validate(); err != nil {
		return nil, nil, Refusal(err)
	}
	return model, problem.NoteOnNames(problem.NoteOnNames(nil, questionsUnlabelled, unlabelled), quizNoReference, unmarkable), nil
}

var nothingToAsk = problem.NewKind("no_quiz_questions",
	"no question has both knowledge points and a reference, which an adaptive test needs", "自适应测验的题目须同时有知识点和参考答案，目前一道也没有")

// assumedItem marks a choice right or wrong, and anything else in a step for each knowledge point, as far as its marks allow.
func assumedItem(q exam.Question, points []int) (cdm.ItemModel, error) {
	rule, highestGuess := cdm.DINA, assumedGuess
	switch q.Type {
	case grader.SingleChoice:
		highestGuess = assumedChoiceGuess
	case grader.TrueFalse:
		highestGuess = assumedVerdictGuess
	case grader.MultipleChoice:
	default:
		rule = cdm.RPDINA
	}
	outline, err := outlineQuestion(q, points, rule)
	if err != nil {
		return outline, err
	}
	steps := min(len(points), len(outline.Scores)-1)
	slip, guess := make([]float64, steps), make([]float64, steps)
	for t := range steps {
		slip[t], guess[t] = assumedSlip*float64(t+1)/float64(steps), highestGuess*float64(steps-t)/float64(steps)
	}
	return cdm.NewItemModel(rule, outline.Item, slip, guess)
}

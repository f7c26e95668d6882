package exam

import (
	"context"
	"errors"
	"slices"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/internal/parallel"
	"zhubi/internal/problem"
)

// Paper is a set of questions, compiled for grading. It is read-only, and so safe for concurrent use.
type Paper struct {
	grader    *grader.Grader
	questions []Question
	markers   []*grader.Marker
	index     map[string]int
}

// NewPaper compiles questions. Its error is a [problem.Problem], or the context's.
func NewPaper(ctx context.Context, g *grader.Grader, questions []Question) (*Paper, error) {
	p := &Paper{g, slices.Clone(questions), make([]*grader.Marker, len(questions)), make(map[string]int, len(questions))}
	errs := make([]error, len(questions))
	parallel.For(len(questions), func(i int) { p.markers[i], errs[i] = g.Compile(ctx, questions[i].Question) })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for i, q := range questions {
		if _, repeated := p.index[q.ID]; repeated {
			return nil, repeatedQuestion.At(problem.Place{}, q.ID)
		}
		if errs[i] != nil {
			return nil, questionProblem(q, errs[i])
		}
		p.index[q.ID], p.questions[i] = i, divided(q, p.markers[i])
	}
	return p, nil
}

// Questions returns the questions in order, with their types and steps filled in.
func (p *Paper) Questions() []Question { return p.questions }

// Marker returns a question's marker, or nil.
func (p *Paper) Marker(questionID string) *grader.Marker {
	if i, ok := p.index[questionID]; ok {
		return p.markers[i]
	}
	return nil
}

var (
	repeatedQuestion = problem.NewKind("repeated_question", "question %q is given twice; list its references in one question", "题号“%s”重复，请把参考答案写在同一题中")
	BadMaxScore      = problem.NewKind("bad_max_score", "question %q: full marks must be above 0", "第 %s 题：分值必须大于 0")
	badStep          = problem.NewKind("bad_step", "question %q: the step must be above 0 and no more than full marks", "第 %s 题：给分间隔必须大于 0，且不超过分值")
	badPartial       = problem.NewKind("bad_partial_score", "question %q: the score for a partial choice must be from 0 to full marks", "第 %s 题：少选得分必须在 0 到分值之间")
	badType          = problem.NewKind("bad_type", "question %q: the type must be subjective, single_choice, multiple_choice, true_false or fill_blank", "第 %s 题：题型只能是主观题、单选、多选、判断或填空")
	longQuestion     = problem.NewKind("question_too_long",
		"question %q: a reference may have %d characters, and a question %d with all its references; shorten it or split it",
		"第 %s 题：每个参考答案最多 %d 字，题干与参考答案合计最多 %d 字，请精简或拆分")
	badKey = problem.NewKind("bad_key",
		"question %[1]q: %[2]v; correct the reference or the type",
		"第 %[1]s 题：参考答案“%[3]s”不符合该题型。选择题写选项字母，判断题写对或错，填空题各空用；分隔")

	noReference = problem.NewKind("no_reference",
		"question %q has no reference, so its answers stay unscored until some are marked",
		"第 %s 题没有参考答案，人工评几份之后才能自动评分")
)

func questionProblem(q Question, err error) problem.Problem {
	if key, ok := errors.AsType[*objective.KeyError](err); ok {
		return badKey.At(problem.Place{}, q.ID, key, key.Reference)
	}
	for cause, kind := range map[error]problem.Kind{grader.ErrMaxScore: BadMaxScore, grader.ErrStep: badStep, grader.ErrPartial: badPartial, grader.ErrType: badType} {
		if errors.Is(err, cause) {
			return kind.At(problem.Place{}, q.ID)
		}
	}
	return longQuestion.At(problem.Place{}, q.ID, grader.MaxReferenceLength, grader.MaxQuestionLength)
}

// Warnings lists what a teacher should check in the marking schemes and in the marks given.
func (p *Paper) Warnings() []problem.Problem {
	var warnings []problem.Problem
	for i := range p.questions {
		warnings = append(warnings, p.WarningsOn(i)...)
	}
	return warnings
}

// WarningsOn lists the warnings on the question at one position.
func (p *Paper) WarningsOn(i int) (warnings []problem.Problem) {
	id := p.questions[i].ID
	hasLevels := slices.ContainsFunc(p.markers[i].Issues(), func(issue grader.Issue) bool { return issue.Kind == grader.HasLevels })
	if !p.markers[i].CanScore() && !hasLevels {
		warnings = append(warnings, noReference.At(problem.Place{}, id))
	}
	if trouble, ok := TrialProblem(id, p.markers[i].Trial()); ok {
		warnings = append(warnings, trouble)
	}
	for _, issue := range p.markers[i].Issues() {
		warnings = append(warnings, issueProblem(id, issue))
	}
	for _, conflict := range p.markers[i].Conflicts() {
		warnings = append(warnings, conflictProblem(id, conflict))
	}
	return warnings
}

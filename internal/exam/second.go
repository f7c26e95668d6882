package exam

import (
	"context"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/grader/opinion"
	"zhubi/grader/why"
	"zhubi/internal/problem"
)

// SecondSettings say how a teacher wants a language model to mark her paper.
type SecondSettings struct {
	Notes         string            `json:"notes,omitempty" doc:"How strictly to mark, in the teacher's words."`
	QuestionNotes map[string]string `json:"question_notes,omitempty" doc:"Further notes, by question id."`
	Economy       bool              `json:"economy,omitempty" doc:"Ask only about answers that would need review, which loses much of the gain."`
}

// WithSecondMarker returns the paper with a language model's verdicts as one more source of evidence. Grading only
// looks them up. Call it before [Paper.WithMarks].
func (p *Paper) WithSecondMarker(ctx context.Context, source opinion.Source, settings SecondSettings) (_ *Paper, err error) {
	seconded := &Paper{p.grader, p.questions, make([]*grader.Marker, len(p.markers)), p.index}
	for i, q := range p.questions {
		notes := strings.TrimSpace(settings.Notes + "\n" + settings.QuestionNotes[q.ID])
		if seconded.markers[i], err = p.markers[i].WithSecondMarker(ctx, source, grader.SecondOptions{Notes: notes, Economy: settings.Economy}); err != nil {
			return nil, err
		}
	}
	return seconded, nil
}

// IsSeconded reports whether a second marker has passed its trial on any question.
func (p *Paper) IsSeconded() bool {
	return slices.ContainsFunc(p.markers, func(m *grader.Marker) bool { return m.Trial().State == grader.TrialPassed })
}

// WantingOpinions returns the answers that the paper's second marker should be asked about, in order.
func (p *Paper) WantingOpinions(ctx context.Context, answers []Answer) (wanting []Answer, err error) {
	for batch := range slices.Chunk(answers, batchSize) {
		found, err := p.wantingOpinions(ctx, batch)
		if wanting = append(wanting, found...); err != nil {
			return nil, err
		}
	}
	return wanting, nil
}

// wantingOpinions leaves out an answer that the grader panics on, which [Paper.Grade] leaves to a person.
func (p *Paper) wantingOpinions(ctx context.Context, answers []Answer) (wanting []Answer, err error) {
	defer func() {
		if recover() != nil && len(answers) > 1 {
			first, _ := p.wantingOpinions(ctx, answers[:len(answers)/2])
			second, _ := p.wantingOpinions(ctx, answers[len(answers)/2:])
			wanting, err = append(first, second...), ctx.Err()
		}
	}()
	scores, tasks := p.tasks(answers)
	wanted, err := p.grader.WantOpinions(ctx, tasks)
	for i, s := range slices.DeleteFunc(scores, func(s Score) bool { return s.Status == Absent }) {
		if wanted[i] {
			wanting = append(wanting, s.Answer)
		}
	}
	return wanting, err
}

var failureWordings = map[opinion.Failure]problem.Wording{
	opinion.NotAsked:       {English: "it has not been asked", Chinese: "还没有询问"},
	opinion.Unavailable:    {English: "its server did not answer", Chinese: "服务器没有响应"},
	opinion.Refused:        {English: "its server refused the request", Chinese: "服务器拒绝了请求"},
	opinion.CutOff:         {English: "its reply was cut off", Chinese: "回复被截断"},
	opinion.TooSlow:        {English: "it did not finish its reply in time, so it repeats itself or is too slow", Chinese: "没有在时限内写完回复，可能在不停重复，或者运行太慢"},
	opinion.Empty:          {English: "its reply was empty", Chinese: "回复是空的"},
	opinion.Malformed:      {English: "its reply was not in the form asked for", Chinese: "回复不合格式"},
	opinion.FalseQuotation: {English: "it quoted words that are not in the answer", Chinese: "引用了作答中没有的话"},
}

// FailureWording says why a language model gave no verdict.
func FailureWording(failure opinion.Failure) problem.Wording { return failureWordings[failure] }

// secondDetail returns what a second opinion adds to the wording of a flag.
func secondDetail(second *grader.SecondOpinion, flag why.Flag, language problem.Language) string {
	switch {
	case second == nil:
	case flag == why.NoSecondOpinion:
		return problem.Wording{English: " (%s)", Chinese: "（%s）"}.In(language, FailureWording(second.Failure))
	case flag == why.MarkersDiffer:
		return problem.Wording{English: " (%s and %s)", Chinese: "（%s 分与 %s 分）"}.In(language, FormatMarks(*second.Score), FormatMarks(*second.Local))
	}
	return ""
}

var (
	trialFailed = problem.NewKind("trial_failed",
		"question %q: the language model failed its trial, so it is not used on this question: %s",
		"第 %s 题：大模型没有通过试评，这道题不用它评分：%s")
	trialPending = problem.NewKind("trial_pending",
		"question %q: the language model has not had its trial, so answers keep their local scores: %s",
		"第 %s 题：大模型还没有完成试评，作答暂用本地评分：%s")
)

// TrialWarnings says on which of some answers' questions the language model is not used, and why.
func (p *Paper) TrialWarnings(answers []Answer) (warnings []problem.Problem) {
	for i, q := range p.questions {
		if trouble, found := TrialProblem(q.ID, p.markers[i].Trial()); found && slices.ContainsFunc(answers, func(a Answer) bool { return a.QuestionID == q.ID }) {
			warnings = append(warnings, trouble)
		}
	}
	return warnings
}

// TrialProblem says why a language model is not used on a question. One with nothing to ask has no trial, and no problem.
func TrialProblem(questionID string, trial grader.Trial) (_ problem.Problem, found bool) {
	percent := func(share *float64) string { return FormatMarks(RoundMarks(100**share)) + "%" }
	cause := func(english, chinese string, args ...any) problem.Problem {
		return problem.NewKind("", english, chinese).At(problem.Place{}, args...)
	}
	switch {
	case trial.State == grader.TrialPending && trial.Failure != opinion.NotAsked:
		return trialPending.At(problem.Place{}, questionID, FailureWording(trial.Failure)), true
	case trial.State != grader.TrialFailed:
		return problem.Problem{}, false
	case trial.Failure != "":
		return trialFailed.At(problem.Place{}, questionID, FailureWording(trial.Failure)), true
	case trial.Unrelated == nil:
		return trialFailed.At(problem.Place{}, questionID, cause("it gave the reference %s of the marks", "它给参考答案 %s 的分", percent(trial.Reference))), true
	case trial.Reference == nil:
		return trialFailed.At(problem.Place{}, questionID, cause("it gave an unrelated answer %s of the marks", "它给无关的作答 %s 的分", percent(trial.Unrelated))), true
	}
	return trialFailed.At(problem.Place{}, questionID, cause("it gave the reference %s of the marks, and an unrelated answer %s", "它给参考答案 %s 的分，给无关的作答 %s 的分",
		percent(trial.Reference), percent(trial.Unrelated))), true
}

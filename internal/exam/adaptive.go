package exam

import (
	"cmp"
	"context"
	"errors"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/internal/parallel"
)

// Quiz is an adaptive test. It is read-only, and safe for concurrent use. To store one, keep its model and
// [Quiz.Options] as JSON; to store an attempt, keep its seed and responses.
type Quiz struct {
	bank    *adaptive.Bank
	options adaptive.Options
	places  map[string]int
	assumed bool
}

// NewQuiz takes a model from [FittedModel.QuizModel] or [DefaultQuizModel]. Its error is a [Problem].
func NewQuiz(model *cdm.Model, options adaptive.Options) (*Quiz, error) {
	bank, err := adaptive.NewBank(model)
	if err != nil {
		return nil, designProblem(err)
	}
	q := &Quiz{bank: bank, places: make(map[string]int, bank.Len()), assumed: model.FittedTo == 0}
	if q.options, err = options.For(bank); err != nil {
		return nil, designProblem(err)
	}
	for j := range bank.Len() {
		q.places[bank.Item(j).ID] = j
	}
	return q, nil
}

// Options returns the options with their defaults filled in.
func (q *Quiz) Options() adaptive.Options { return q.options }

// QuizResponse is the mark on one question of an attempt. Without a score, the question is used up and is no evidence.
type QuizResponse struct {
	QuestionID string   `json:"question_id"`
	Score      *float64 `json:"score"`
}

// QuizResponse is how a graded answer feeds a quiz.
func (s Score) QuizResponse() QuizResponse {
	return QuizResponse{s.Answer.QuestionID, s.Record().Score}
}

// QuizExposure counts the other attempts at a quiz, and for each question those that were shown it.
// It matters only under a MaxExposure.
type QuizExposure struct {
	Attempts int
	Shown    map[string]int
}

// QuizProgress is where an attempt stands. It holds no question's text or reference.
type QuizProgress struct {
	// Next is the question to ask, or empty when the attempt is over. Exposure moves with other attempts, so keep
	// Next until it is answered.
	Next     string `json:"next_question_id,omitempty"`
	Answered int    `json:"answered"`
	MaxItems int    `json:"max_items"`
	// Stopped names the rule that ended the attempt.
	Stopped adaptive.Stop `json:"stopped,omitempty"`
	Points  []QuizPoint   `json:"knowledge_points"`
	// State is the likeliest set of mastered points, and Confidence its probability.
	State      []string `json:"state"`
	Confidence float64  `json:"confidence"`
	// Ability is on the standard normal scale.
	Ability      float64 `json:"ability"`
	AbilityError float64 `json:"ability_error"`
	Notes        []Note  `json:"notes"`
}

// QuizPoint is what an attempt shows of one knowledge point.
type QuizPoint struct {
	Name          string  `json:"name"`
	Mastery       float64 `json:"mastery"`
	StandardError float64 `json:"standard_error"`
	// Verdict has the code mastered, not_mastered or uncertain.
	Verdict Note `json:"verdict"`
}

// sureMastery is the probability at which a point is called mastered, or not mastered.
const sureMastery = 0.8

// Progress rebuilds an attempt from its seed, which should differ between students, and its responses in order.
// Its error is a [Problem].
func (q *Quiz) Progress(seed uint64, responses []QuizResponse, exposure QuizExposure) (*QuizProgress, error) {
	options := q.options
	options.Seed = seed
	session, err := q.bank.Start(options)
	if err != nil {
		return nil, designProblem(err)
	}
	var unscored []string
	for _, r := range responses {
		if err := q.answer(session, r); err != nil {
			return nil, err
		}
		if r.Score == nil {
			unscored = append(unscored, r.QuestionID)
		}
	}
	e, names := session.Estimate(), q.bank.Points()
	p := &QuizProgress{
		Answered: len(responses), MaxItems: options.MaxItems, Stopped: session.Stopped(),
		State: namesAt(names, e.State.Points()), Confidence: e.Confidence, Ability: e.Ability, AbilityError: e.AbilityError,
		Notes: noteOnNames([]Note{}, quizUnscored, unscored),
	}
	counts := adaptive.Exposure{Sessions: exposure.Attempts, Given: make([]int, q.bank.Len())}
	for j := range counts.Given {
		counts.Given[j] = exposure.Shown[q.bank.Item(j).ID]
	}
	if j, ok := session.Next(counts); ok {
		p.Next = q.bank.Item(j).ID
	}
	var unsure []string
	for k, name := range names {
		verdict, tested := quizUncertain, !e.Untested.Has(k)
		switch {
		case tested && e.Mastery[k] >= sureMastery:
			verdict = quizMastered
		case tested && e.Mastery[k] <= 1-sureMastery:
			verdict = quizNotMastered
		case p.Next == "":
			unsure = append(unsure, name)
		}
		p.Points = append(p.Points, QuizPoint{name, e.Mastery[k], e.StandardErrors[k], noteOf(verdict.At(Place{}))})
	}
	if p.Notes = noteOnNames(p.Notes, quizUnsettled, unsure); q.assumed {
		p.Notes = append(p.Notes, noteOf(quizAssumed.At(Place{})))
	}
	return p, nil
}

func (q *Quiz) answer(session *adaptive.Session, r QuizResponse) error {
	j, known := q.places[r.QuestionID]
	if !known {
		return notInQuiz.At(Place{}, r.QuestionID)
	}
	err := session.Answer(adaptive.Response{Item: j, Score: *cmp.Or(r.Score, new(cdm.Missing()))})
	switch {
	case errors.Is(err, adaptive.ErrRepeat):
		return quizRepeat.At(Place{}, r.QuestionID)
	case errors.Is(err, adaptive.ErrScore):
		return quizBadScore.At(Place{}, r.QuestionID, FormatMarks(q.bank.Item(j).MaxScore))
	}
	return err
}

// Simulate tries each set of options on the same simulated students.
func (q *Quiz) Simulate(ctx context.Context, trials []adaptive.Options, students int) ([]adaptive.Outcome, error) {
	if students < 1 {
		return nil, badSimulation.At(Place{})
	}
	outcomes, errs := make([]adaptive.Outcome, len(trials)), make([]error, len(trials))
	parallel.For(len(trials), func(i int) { outcomes[i], errs[i] = q.bank.Simulate(ctx, trials[i], students) })
	return outcomes, designProblem(cmp.Or(errs...))
}

var (
	badQuizOptions = ProblemKind{"bad_quiz_options", Wording{
		"an adaptive test needs known selection and stopping rules, a least length from 1 to its greatest, and probabilities from 0 to 1",
		"自适应测验的设置有误：请选用已有的选题和终止规则，最少题数须在 1 到最多题数之间，各概率须在 0 到 1 之间"}}
	notInQuiz    = ProblemKind{"not_in_quiz", Wording{"question %q is not in this quiz", "本测验没有第 %s 题"}}
	quizRepeat   = ProblemKind{"already_answered", Wording{"question %q has been answered already", "第 %s 题已经作答"}}
	quizBadScore = ProblemKind{"bad_quiz_score", Wording{"question %q: the score must be from 0 to %s", "第 %s 题：得分必须在 0 到 %s 之间"}}

	quizMastered    = ProblemKind{"mastered", Wording{"mastered", "已掌握"}}
	quizNotMastered = ProblemKind{"not_mastered", Wording{"not mastered", "未掌握"}}
	quizUncertain   = ProblemKind{"uncertain", Wording{"uncertain", "尚不确定"}}
	quizUnscored    = ProblemKind{"quiz_unscored", Wording{"Not counted until a teacher marks them: questions %s.", "第 %s 题待老师评分，暂未计入。"}}
	quizUnsettled   = ProblemKind{"quiz_unsettled", Wording{"The answers are not enough to judge %s.", "现有作答还不足以判断：%s。"}}
	quizAssumed     = ProblemKind{"quiz_assumed", Wording{
		"The questions have no past answers, so their slip and guess rates are assumed and the probabilities are rough.",
		"题目还没有历史作答，失误率和猜测率取默认值，各概率仅供参考。"}}
)

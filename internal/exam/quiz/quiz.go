// Package quiz runs an adaptive test.
package quiz

import (
	"cmp"
	"context"
	"errors"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/parallel"
	"zhubi/internal/problem"
)

// Quiz is an adaptive test. It is read-only, and safe for concurrent use. To store one, keep its model and
// [Quiz.Options] as JSON; to store an attempt, keep its seed and responses.
type Quiz struct {
	bank    *adaptive.Bank
	options adaptive.Options
	places  map[string]int
	assumed bool
}

// New takes a model from [models.Fitted.QuizModel] or [design.AssumedModel]. Its error is a [problem.Problem].
func New(model *cdm.Model, options adaptive.Options) (*Quiz, error) {
	bank, err := adaptive.NewBank(model)
	if err != nil {
		return nil, refusal(err)
	}
	q := &Quiz{bank: bank, places: make(map[string]int, bank.Len()), assumed: model.FittedTo == 0}
	if q.options, err = options.For(bank); err != nil {
		return nil, refusal(err)
	}
	for j := range bank.Len() {
		q.places[bank.Item(j).ID] = j
	}
	return q, nil
}

// Options returns the options with their defaults filled in.
func (q *Quiz) Options() adaptive.Options { return q.options }

// Response is the mark on one question of an attempt. Without a score, the question is used up and is no evidence.
type Response struct {
	QuestionID string   `json:"question_id"`
	Score      *float64 `json:"score"`
}

// Exposure counts the other attempts at a quiz, and for each question those that were shown it.
// It matters only under a MaxExposure.
type Exposure struct {
	Attempts int
	Shown    map[string]int
}

// Progress is where an attempt stands. It holds no question's text or reference.
type Progress struct {
	// Next is the question to ask, or empty when the attempt is over. Exposure moves with other attempts, so keep
	// Next until it is answered.
	Next     string `json:"next_question_id,omitempty"`
	Answered int    `json:"answered"`
	MaxItems int    `json:"max_items"`
	// Stopped names the rule that ended the attempt.
	Stopped adaptive.Stop `json:"stopped,omitempty"`
	Points  []Point       `json:"knowledge_points"`
	// State is the likeliest set of mastered points, and Confidence its probability.
	State      []string `json:"state"`
	Confidence float64  `json:"confidence"`
	// Ability is on the standard normal scale.
	Ability      float64        `json:"ability"`
	AbilityError float64        `json:"ability_error"`
	Notes        []problem.Note `json:"notes"`
}

// Point is what an attempt shows of one knowledge point.
type Point struct {
	Name          string  `json:"name"`
	Mastery       float64 `json:"mastery"`
	StandardError float64 `json:"standard_error"`
	// Verdict has the code mastered, not_mastered or uncertain.
	Verdict problem.Note `json:"verdict"`
}

// sureMastery is the probability at which a point is called mastered, or not mastered, unless its marks belie that.
const sureMastery = 0.8

// Progress rebuilds an attempt from its seed, which should differ between students, and its responses in order.
// Its error is a [problem.Problem].
func (q *Quiz) Progress(seed uint64, responses []Response, exposure Exposure) (*Progress, error) {
	options := q.options
	options.Seed = seed
	session, err := q.bank.Start(options)
	if err != nil {
		return nil, refusal(err)
	}
	var unscored []string
	marks := make([]statistics.PointMarks, len(q.bank.Points()))
	for _, r := range responses {
		if err := q.answer(session, r); err != nil {
			return nil, err
		}
		if r.Score == nil {
			unscored = append(unscored, r.QuestionID)
			continue
		}
		item := q.bank.Item(q.places[r.QuestionID])
		for _, k := range item.Points {
			marks[k].Add(*r.Score, item.MaxScore)
		}
	}
	e, names := session.Estimate(), q.bank.Points()
	p := &Progress{
		Answered: len(responses), MaxItems: options.MaxItems, Stopped: session.Stopped(),
		State: knowledge.NamesAt(names, e.State.Points()), Confidence: e.Confidence, Ability: e.Ability, AbilityError: e.AbilityError,
		Notes: problem.NoteOnNames([]problem.Note{}, quizUnscored, unscored),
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
		case tested && e.Mastery[k] >= sureMastery && !marks[k].Belie(statistics.Mastered):
			verdict = quizMastered
		case tested && e.Mastery[k] <= 1-sureMastery && !marks[k].Belie(statistics.Weak):
			verdict = quizNotMastered
		case p.Next == "":
			unsure = append(unsure, name)
		}
		p.Points = append(p.Points, Point{name, e.Mastery[k], e.StandardErrors[k], verdict.At(problem.Place{}).Note()})
	}
	if p.Notes = problem.NoteOnNames(p.Notes, quizUnsettled, unsure); q.assumed {
		p.Notes = append(p.Notes, quizAssumed.At(problem.Place{}).Note())
	}
	return p, nil
}

func (q *Quiz) answer(session *adaptive.Session, r Response) error {
	j, known := q.places[r.QuestionID]
	if !known {
		return notInQuiz.At(problem.Place{}, r.QuestionID)
	}
	err := session.Answer(adaptive.Response{Item: j, Score: *cmp.Or(r.Score, new(cdm.Missing()))})
	switch {
	case errors.Is(err, adaptive.ErrRepeat):
		return quizRepeat.At(problem.Place{}, r.QuestionID)
	case errors.Is(err, adaptive.ErrScore):
		return quizBadScore.At(problem.Place{}, r.QuestionID, exam.FormatMarks(q.bank.Item(j).MaxScore))
	}
	return err
}

// Simulate tries each set of options on the same simulated students.
func (q *Quiz) Simulate(ctx context.Context, trials []adaptive.Options, students int) ([]adaptive.Outcome, error) {
	if students < 1 {
		return nil, design.BadSimulation.At(problem.Place{})
	}
	outcomes, errs := make([]adaptive.Outcome, len(trials)), make([]error, len(trials))
	parallel.For(len(trials), func(i int) { outcomes[i], errs[i] = q.bank.Simulate(ctx, trials[i], students) })
	return outcomes, refusal(cmp.Or(errs...))
}

var (
	badQuizOptions = problem.NewKind("bad_quiz_options",
		"an adaptive test needs known selection and stopping rules, a least length from 1 to its greatest, and probabilities from 0 to 1",
		"自适应测验的设置有误：请选用已有的选题和终止规则，最少题数须在 1 到最多题数之间，各概率须在 0 到 1 之间")
	notInQuiz    = problem.NewKind("not_in_quiz", "question %q is not in this quiz", "本测验没有第 %s 题")
	quizRepeat   = problem.NewKind("already_answered", "question %q has been answered already", "第 %s 题已经作答")
	quizBadScore = problem.NewKind("bad_quiz_score", "question %q: the score must be from 0 to %s", "第 %s 题：得分必须在 0 到 %s 之间")

	quizMastered    = problem.NewKind("mastered", "mastered", "已掌握")
	quizNotMastered = problem.NewKind("not_mastered", "not mastered", "未掌握")
	quizUncertain   = problem.NewKind("uncertain", "uncertain", "尚不确定")
	quizUnscored    = problem.NewKind("quiz_unscored", "Not counted until a teacher marks them: questions %s.", "第 %s 题待老师评分，暂未计入。")
	quizUnsettled   = problem.NewKind("quiz_unsettled", "The answers are not enough to judge %s.", "现有作答还不足以判断：%s。")
	quizAssumed     = problem.NewKind("quiz_assumed",
		"The questions have no past answers, so their slip and guess rates are assumed and the probabilities are rough.",
		"题目还没有历史作答，失误率和猜测率取默认值，各概率仅供参考。")
)

// refusal words an error of the adaptive library. Other errors, and nil, pass through.
func refusal(err error) error {
	if errors.Is(err, adaptive.ErrOptions) {
		return badQuizOptions.At(problem.Place{})
	}
	return design.Refusal(err)
}

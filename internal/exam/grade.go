package exam

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/parallel"
)

var (
	unknownQuestion = ProblemKind{"unknown_question", Wording{"student %q answers question %q, which the paper does not have", "学生 %s 的作答对应第 %s 题，但试卷中没有这道题"}}
	markOutOfRange  = ProblemKind{"mark_out_of_range", Wording{"student %q, question %q: the mark must be from 0 to %s", "学生 %s 第 %s 题：教师评分必须在 0 到 %s 之间"}}
)

// Check returns the [Problem] that keeps an answer from being graded, or nil.
func (p *Paper) Check(answer Answer) error {
	i, known := p.index[answer.QuestionID]
	if !known {
		return unknownQuestion.At(Place{}, answer.Student.ID, answer.QuestionID)
	}
	if mark, full := answer.TeacherScore, p.questions[i].MaxScore; mark != nil && !(*mark >= 0 && *mark <= full) {
		return markOutOfRange.At(Place{}, answer.Student.ID, answer.QuestionID, FormatMarks(full))
	}
	return nil
}

// notChosen is what students write under an optional question that they pass over.
var notChosen = []string{"/", "未选", "不选", "没选", "未选做", "不选做", "未做", "不做"}

// Score grades one answer that passed [Paper.Check]. A teacher's mark stands as given, beside the machine's explanation.
func (p *Paper) Score(answer Answer) Score {
	i := p.index[answer.QuestionID]
	q := &p.questions[i]
	score := Score{Answer: answer, Type: q.Type, MaxScore: q.MaxScore}
	blank := grader.IsBlank(answer.Text)
	switch {
	case answer.TeacherScore != nil:
		score.Result, score.Status = p.markers[i].Marked(answer.Text, *answer.TeacherScore), Teacher
	case answer.Absent || q.Optional && (blank || slices.Contains(notChosen, strings.TrimSpace(answer.Text))):
		score.Status = Absent
	case blank:
		score.Result, score.Status = p.markers[i].Grade(answer.Text), Blank
	default:
		if score.Result, score.Status = p.markers[i].Grade(answer.Text), Auto; !score.Scored {
			score.Status = Unscored
		}
	}
	return score
}

// batchSize is the number of answers graded at a time, which bounds the memory that explanations take.
const batchSize = 1024

// Scores grades answers that passed [Paper.Check] on every core, and yields them in order.
// It stops early if the context ends, so check the context afterwards.
func (p *Paper) Scores(ctx context.Context, answers []Answer) iter.Seq[Score] {
	return func(yield func(Score) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		// The next batch is graded while the caller takes this one.
		batches := make(chan []Score, 1)
		go func() {
			defer close(batches)
			for batch := range slices.Chunk(answers, batchSize) {
				scores := make([]Score, len(batch))
				parallel.For(len(batch), func(i int) { scores[i] = p.Score(batch[i]) })
				select {
				case batches <- scores:
				case <-ctx.Done():
					return
				}
			}
		}()
		for scores := range batches {
			for _, score := range scores {
				if ctx.Err() != nil || !yield(score) {
					return
				}
			}
		}
	}
}

func roundMarks(marks float64) float64 { return math.Round(marks*100) / 100 }

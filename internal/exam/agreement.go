package exam

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zhubi/grader"
)

// Agreement compares the machine with a teacher, on scores scaled to 0..1. An unscored answer counts as 0.
type Agreement struct {
	// QuestionID is empty for the whole paper.
	QuestionID string  `json:"question_id,omitempty"`
	Answers    int     `json:"answers"`
	MAE        float64 `json:"mae"`
	RMSE       float64 `json:"rmse"`
	SMAPE      float64 `json:"smape"`
	// Varied is false where either side gave only one score, so that Pearson and QWK mean nothing.
	Varied  bool    `json:"varied"`
	Pearson float64 `json:"pearson"`
	QWK     float64 `json:"qwk"`
	// Flagged counts the answers that need review, and Caught the large errors among them.
	Flagged     int `json:"flagged"`
	LargeErrors int `json:"large_errors"`
	Caught      int `json:"large_errors_flagged"`
}

// Comparison is one answer's two scores.
type Comparison struct {
	Teacher, Machine, MaxScore float64
	Flagged                    bool
}

// Evaluate hides the teacher's marks, but for the n a question that [Paper.Pick] asks for, and compares the machine's
// scores with the hidden ones. It returns each question's agreement, and then the whole paper's.
func (p *Paper) Evaluate(ctx context.Context, answers []Answer, n int) ([]Agreement, error) {
	marked := slices.DeleteFunc(slices.Clone(answers), func(a Answer) bool { return a.TeacherScore == nil })
	type cell struct {
		student  Student
		question string
	}
	hidden, marks := slices.Clone(marked), map[cell]*float64{}
	for i, answer := range marked {
		hidden[i].TeacherScore, marks[cell{answer.Student, answer.QuestionID}] = nil, answer.TeacherScore
	}
	unmarked, err := p.WithMarks(ctx, nil)
	if err != nil {
		return nil, err
	}
	shown, err := unmarked.Pick(ctx, hidden, n)
	if err != nil {
		return nil, err
	}
	for i, answer := range shown {
		key := cell{answer.Student, answer.QuestionID}
		shown[i].TeacherScore = marks[key]
		delete(marks, key)
	}
	byQuestion := make([][]Comparison, len(p.questions))
	taught, err := p.WithMarks(ctx, shown)
	if err != nil {
		return nil, err
	}
	scores, failure := taught.Scores(ctx, hidden)
	for score := range scores {
		if mark := marks[cell{score.Answer.Student, score.Answer.QuestionID}]; mark != nil {
			i := p.index[score.Answer.QuestionID]
			byQuestion[i] = append(byQuestion[i], Comparison{*mark, score.Score, score.MaxScore, score.NeedsReview})
		}
	}
	var agreements []Agreement
	for i, comparisons := range byQuestion {
		if len(comparisons) > 0 {
			agreements = append(agreements, Agree(p.questions[i].ID, comparisons))
		}
	}
	return append(agreements, Agree("", slices.Concat(byQuestion...))), failure()
}

// Agree summarises comparisons. For QWK, scores are put into whole marks where full marks are 2 or 3, and otherwise into tenths.
func Agree(questionID string, comparisons []Comparison) Agreement {
	a := Agreement{QuestionID: questionID, Answers: len(comparisons)}
	if a.Answers == 0 {
		return a
	}
	var teacher, machine, teacherGrades, machineGrades []float64
	var gradeError float64
	n := float64(a.Answers)
	for _, c := range comparisons {
		t, m, levels := c.Teacher/c.MaxScore, c.Machine/c.MaxScore, 10.0
		if c.MaxScore == 2 || c.MaxScore == 3 {
			levels = c.MaxScore
		}
		tg, mg := math.Floor(t*levels+0.5+1e-9)/levels, math.Floor(m*levels+0.5+1e-9)/levels
		teacher, machine, teacherGrades, machineGrades = append(teacher, t), append(machine, m), append(teacherGrades, tg), append(machineGrades, mg)
		gap := math.Abs(t - m)
		a.MAE, a.RMSE, gradeError = a.MAE+gap/n, a.RMSE+gap*gap/n, gradeError+(tg-mg)*(tg-mg)/n
		if gap > 0 {
			a.SMAPE += 2 * gap / (t + m) / n
		}
		large := gap > grader.LargeError+1e-9
		a.Flagged, a.LargeErrors, a.Caught = a.Flagged+OneIf(c.Flagged), a.LargeErrors+OneIf(large), a.Caught+OneIf(large && c.Flagged)
	}
	a.RMSE = math.Sqrt(a.RMSE)
	if a.Varied = slices.Min(teacher) < slices.Max(teacher) && slices.Min(machine) < slices.Max(machine); a.Varied {
		a.Pearson = stat.Correlation(teacher, machine, nil)
		teacherMean, teacherVariance := stat.PopMeanVariance(teacherGrades, nil)
		machineMean, machineVariance := stat.PopMeanVariance(machineGrades, nil)
		if chance := teacherVariance + machineVariance + (teacherMean-machineMean)*(teacherMean-machineMean); chance > 0 {
			a.QWK = 1 - gradeError/chance
		}
	}
	return a
}

// OneIf counts a condition.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

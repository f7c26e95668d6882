package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/exam/models"
	"zhubi/internal/exam/statistics"
)

// Each student does about as well on every point but one, on which they do the opposite.
func TestNoVerdictContradictsItsMarks(t *testing.T) {
	const points = 6
	questions := examtest.QuestionsWorth(5, 5, 5, 1, 1, 1)
	for k := range questions {
		questions[k].KnowledgePoints = []string{fmt.Sprint("点", k)}
	}
	random, rows := rand.New(rand.NewPCG(3, 4)), make([][]float64, 50)
	for i := range rows {
		for k, q := range questions {
			share := float64(i % 2)
			if k == i%13 {
				share = 1 - share
			}
			rows[i] = append(rows[i], math.Round(q.MaxScore*math.Abs(share-0.3*random.Float64())))
		}
	}
	// Fusion stands for the models that an exam may have been stored with.
	for _, model := range []string{models.Default, "fusion"} {
		a := examtest.Analysed(t, questions, examtest.ScoresFrom(questions, rows), analysis.Options{Model: model})
		weak, withheld := make([]int, points), 0
		for i, student := range a.Students {
			for k, verdict := range student.Verdicts(a.Items) {
				rate, level := rows[i][k]/questions[k].MaxScore, verdict.Level()
				if rate >= 0.7 && (level == statistics.Weak || slices.Contains(student.StudyFirst, k)) || rate < 0.4 && level == statistics.Mastered {
					t.Errorf("%s: student %d has %v of the marks on point %d, is %s, and should first study %v", model, i, rate, k, level, student.StudyFirst)
				}
				if level == statistics.Weak {
					weak[k]++
				}
				if verdict.Belied() {
					withheld++
				}
			}
		}
		for k, figures := range a.Overall.Knowledge {
			if figures.Weak != weak[k] || model == models.Default && weak[k] < 15 {
				t.Errorf("%s: the class counts %d weak on point %d, and its students %d", model, figures.Weak, k, weak[k])
			}
		}
		if model != models.Default && withheld == 0 {
			t.Errorf("%s: these marks never disagree with the model, and so test nothing", model)
		}
	}
}

func TestAVerdictRestsOnTheMarksOfItsOwnParts(t *testing.T) {
	a := analyseParts(t, "（1）【知识点：电压】伏特（2）【知识点：短路】烧坏电源、引起火灾")
	if got := a.Students[0].Verdicts(a.Items); got[0].PointMarks != (statistics.PointMarks{Earned: 2, Possible: 2}) || got[1].Possible != 6 {
		t.Errorf("got %+v", got)
	}
}

package statistics_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/exam/statistics"
)

func wantFigure(t *testing.T, name string, got *float64, want float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is missing, want %v", name, want)
	} else if math.Abs(*got-want) > 1e-9 {
		t.Errorf("%s is %v, want %v", name, *got, want)
	}
}

func TestStatisticsMatchAWorkedExample(t *testing.T) {
	stats := examtest.AnalysedMarks(t, examtest.QuestionsWorth(2, 3, 5), examtest.WorkedMarks).Overall
	totals := stats.Totals
	// Each variance is (7·Σx² − (Σx)²) / 49: 48, 68 and 136 for the questions, and 502 for the totals.
	wantFigure(t, "mean", &totals.Mean, 38.0/7)
	wantFigure(t, "median", &totals.Median, 6)
	wantFigure(t, "deviation", &totals.Deviation, math.Sqrt(502)/7)
	wantFigure(t, "pass rate", &totals.Passed, 4.0/7)
	wantFigure(t, "excellent rate", &totals.Excellent, 2.0/7)
	wantFigure(t, "alpha", totals.Reliability, 1.5*(1-252.0/502))
	wantFigure(t, "discrimination", totals.Discrimination, (9.5-1.5)/10)
	wantFigure(t, "question 2's rate", stats.Items[1].Rate, 11.0/21)
	wantFigure(t, "question 2's discrimination", stats.Items[1].Discrimination, (3-1)/3.0)
	if want := [10]int{1, 0, 0, 1, 1, 0, 2, 0, 0, 2}; totals.Bands != want {
		t.Errorf("bands are %v, want %v", totals.Bands, want)
	}
}

func TestMissingScoresAreNotZeros(t *testing.T) {
	questions := examtest.QuestionsWorth(2, 3, 5)
	a := examtest.AnalysedMarks(t, questions, append(slices.Clone(examtest.WorkedMarks), []float64{examtest.AbsentMark, examtest.AbsentMark, examtest.AbsentMark}, []float64{2, examtest.UnscoredMark, 5}, []float64{2}))
	stats := a.Overall
	if want := examtest.AnalysedMarks(t, questions, examtest.WorkedMarks).Overall.Totals; !reflect.DeepEqual(stats.Totals, want) {
		t.Errorf("totals are %+v, want those of the complete students, %+v", stats.Totals, want)
	}
	if got, want := []int{stats.Students, stats.Absent, stats.Incomplete, stats.Unscored, stats.Unreviewed}, []int{10, 1, 2, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("counts are %v, want %v", got, want)
	}
	wantFigure(t, "question 1's mean", stats.Items[0].Mean, 12.0/9)
	wantFigure(t, "question 2's mean", stats.Items[1].Mean, 11.0/7)
	if student := a.Students[8]; student.Marks[1].Score != nil || student.Total != 7 || student.Complete {
		t.Errorf("the student with an unscored answer is %+v", student)
	}
}

func TestAQuestionThatNobodyHasAScoreOnIsLeftOut(t *testing.T) {
	a := examtest.AnalysedMarks(t, examtest.QuestionsWorth(4, 6), [][]float64{{4, examtest.UnscoredMark}, {2, examtest.UnscoredMark}})
	if a.FullMarks != 4 || len(a.Notes) != 1 || a.Overall.Items[1].Rate != nil {
		t.Errorf("full marks %v, notes %v, item %+v", a.FullMarks, a.Notes, a.Overall.Items[1])
	}
	wantFigure(t, "rate", &a.Overall.Totals.Rate, 0.75)
}

func TestOptionalQuestionsCountOnce(t *testing.T) {
	questions := examtest.QuestionsWorth(2, 3, 5, 5)
	questions[2].Optional, questions[3].Optional = true, true
	var rows [][]float64
	for i, row := range examtest.WorkedMarks {
		rows = append(rows, slices.Insert(slices.Clone(row), 2+i%2, examtest.AbsentMark))
	}
	a := examtest.AnalysedMarks(t, questions, rows)
	if a.FullMarks != 10 || a.Overall.Incomplete != 0 {
		t.Errorf("full marks %v with %d incomplete, want 10 and none", a.FullMarks, a.Overall.Incomplete)
	}
	wantFigure(t, "alpha", a.Overall.Totals.Reliability, 1.5*(1-252.0/502))
}

func TestTiedStudentsShareAPlaceInAGroup(t *testing.T) {
	rows := [][]float64{{1, 0}, {0, 1}, {0, 1}, {1, 1}, {1, 1}}
	for range 2 {
		wantFigure(t, "discrimination", examtest.AnalysedMarks(t, examtest.QuestionsWorth(1, 1), rows).Overall.Items[0].Discrimination, 1-1.0/3)
		slices.Reverse(rows)
	}
}

func TestATotalOnABoundaryIsInTheHigherBand(t *testing.T) {
	totals := examtest.AnalysedMarks(t, examtest.QuestionsWorth(0.1, 0.7, 2.2), [][]float64{{0.1, 0.7, 1}}).Overall.Totals
	if totals.Bands[6] != 1 || totals.Passed != 1 {
		t.Errorf("1.8 of 3 gave bands %v and a pass rate of %v", totals.Bands, totals.Passed)
	}
}

func TestCommonestErrors(t *testing.T) {
	questions := examtest.QuestionsWorth(4, 2)
	questions[1].Type = grader.MultipleChoice
	scores := examtest.ScoresFrom(questions, [][]float64{{2, 0}, {1, 0}, {4, 0}, {2, 2}})
	reversed := grader.Point{Text: "电压降低", Marks: 2, Reason: why.Reversed, Expected: "降低", Found: "升高"}
	held := grader.Point{Text: "损耗增大", Marks: 2, Earned: 2, Reason: why.Matched}
	scores[0].Points = []grader.Point{reversed, held}
	scores[2].Points = []grader.Point{reversed, {Text: held.Text, Marks: 2, Earned: 1, Reason: why.Partial}}
	// The teacher gave full marks, so this is no error.
	scores[4].Points, scores[4].Status = []grader.Point{reversed, held}, exam.Teacher
	scores[6].Points = []grader.Point{{Text: reversed.Text, Marks: 2, Reason: why.Missing}, held}
	for i, chosen := range []string{"选ｃ、a", "AC", "D"} {
		scores[2*i+1].Points = []grader.Point{{Text: "AB", Marks: 2, Reason: why.WrongChoice, Expected: "AB", Found: chosen}}
	}
	stats := examtest.Analysed(t, questions, scores, analysis.Options{}).Overall
	if want := []statistics.MissedPoint{{Text: "电压降低", Answers: 4, Missed: 3, Lost: 0.75}, {Text: "损耗增大", Answers: 4, Partial: 1, Lost: 0.125}}; !slices.Equal(stats.MissedPoints, want) {
		t.Errorf("missed points are %v, want %v", stats.MissedPoints, want)
	}
	if want := []statistics.Confusion{{Point: "电压降低", Expected: "降低", Found: "升高", Reason: why.Reversed, Students: 2}}; !slices.Equal(stats.Confusions, want) {
		t.Errorf("confusions are %v, want %v", stats.Confusions, want)
	}
	if item := stats.Items[1]; item.WrongChoice != "AC" || item.WrongChoosers != 2 {
		t.Errorf("the commonest wrong choice is %q by %d, want AC by 2", item.WrongChoice, item.WrongChoosers)
	}
}

func TestClassesAreDescribedApartAndInOrder(t *testing.T) {
	questions := examtest.QuestionsWorth(10)
	scores := examtest.ScoresFrom(questions, [][]float64{{9}, {2}, {4}, {5}})
	for i, class := range []string{"10班", "2班", "2班", ""} {
		scores[i].Answer.Student.Class = class
	}
	a := examtest.Analysed(t, questions, scores, analysis.Options{})
	var got []string
	for _, class := range a.Classes {
		got = append(got, fmt.Sprint(class.Class, ":", class.Totals.Mean))
	}
	if want := []string{":5", "2班:3", "10班:9"}; !slices.Equal(got, want) {
		t.Errorf("classes are %v, want %v", got, want)
	}
}

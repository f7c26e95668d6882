package analysis_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/sharedtest"
)

// twoTopics has students who hold both topics, only the first, and neither, and then one who was absent.
func twoTopics() ([]exam.Question, []exam.Score) {
	questions := examtest.QuestionsOn("加法", "加法", "加法", "方程", "方程", "方程")
	rows := slices.Repeat([][]float64{{1, 1, 1, 1, 1, 1}, {1, 1, 1, 0, 0, 0}, {0, 0, 0, 0, 0, 0}}, 12)
	return questions, examtest.ScoresFrom(questions, append(rows, slices.Repeat([]float64{examtest.AbsentMark}, 6)))
}

func TestMasteryAndPractice(t *testing.T) {
	questions, scores := twoTopics()
	// The bank is numbered from 1, as the paper is.
	bank := &analysis.PracticeBank{Texts: map[string]string{"1": "解方程", "2": "求和"}, Data: cdm.Data{
		Points: []string{"方程", "加法"}, Items: []cdm.Item{{ID: "1", MaxScore: 1, Points: []int{0}}, {ID: "2", MaxScore: 1, Points: []int{1}}}}}
	a := examtest.Analysed(t, questions, scores, analysis.Options{
		Ontology: examtest.OntologyOf(t, examtest.Course("加法 方程", ":方程 d:requires :加法 .")), Bank: bank})
	if got := a.Overall.Knowledge; got[0].Mastered != 24 || got[0].Weak != 12 || got[1].Mastered != 12 || got[1].Weak != 24 {
		t.Errorf("knowledge is %+v", got)
	}
	for student, want := range map[int][2]string{1: {"方程", "解方程"}, 2: {"加法", "求和"}} {
		s := a.Students[student]
		if p := s.Practice[0]; a.Knowledge.Names(s.StudyFirst) != want[0] || p.Text != want[1] || p.InPaper || p.Kind != advice.Remediate {
			t.Errorf("student %d should study %s and do %s: %+v", student, want[0], want[1], s)
		}
	}
	if absent := a.Students[36]; absent.Mastery != nil || absent.Practice != nil {
		t.Errorf("the absent student has %+v", absent)
	}
}

func TestPointsAlwaysTestedTogetherAreInseparable(t *testing.T) {
	_, scores := twoTopics()
	a := examtest.Analysed(t, examtest.QuestionsOn("甲", "甲", "甲", "乙 丙", "乙 丙", "丙 乙"), scores, analysis.Options{})
	if want := [][]int{{1, 2}}; !reflect.DeepEqual(a.Diagnosis.Inseparable, want) {
		t.Errorf("got %v, want %v", a.Diagnosis.Inseparable, want)
	}
}

func TestWithoutKnowledgePointsTheRestStillComes(t *testing.T) {
	a := examtest.AnalysedMarks(t, examtest.QuestionsWorth(2, 3, 5), examtest.WorkedMarks)
	if a.Diagnosis != nil || a.NoDiagnosis.Code != "no_knowledge_points" || a.Overall.Totals == nil {
		t.Errorf("got %+v", a.Summary)
	}
}

func TestAnalysisRefusals(t *testing.T) {
	questions, scores := twoTopics()
	if _, err := examtest.Analyse(t.Context(), questions[:1], slices.Values(scores), analysis.Options{}); err == nil {
		t.Error("scores for another paper were taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := examtest.Analyse(ctx, questions, slices.Values(scores[:5]), analysis.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a stream cut short gave %v", err)
	}
}

// JSON has no NaN or infinity, so this also shows that no figure is one.
func TestAnyScoresGiveAnAnalysisThatSurvivesJSON(t *testing.T) {
	sharedtest.Check(t, func(r *rapid.T) {
		questions := examtest.QuestionsOn(rapid.SliceOfN(rapid.SampledFrom([]string{"", "甲", "乙", "乙 甲"}), 1, 4).Draw(r, "points")...)
		questions[0].Optional = rapid.Bool().Draw(r, "optional")
		row := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1, examtest.UnscoredMark, examtest.AbsentMark}), len(questions), len(questions))
		a := examtest.AnalysedMarks(t, questions, rapid.SliceOfN(row, 0, 12).Draw(r, "marks"))
		text, err := json.Marshal(a)
		var read analysis.Analysis
		if err := errors.Join(err, json.Unmarshal(text, &read)); err != nil || !reflect.DeepEqual(&read, a) {
			r.Fatalf("%+v came back as %+v (%v)", a, read, err)
		}
		if (a.Diagnosis == nil) == (a.NoDiagnosis == nil) {
			r.Fatalf("diagnosis %v, and reason for none %v", a.Diagnosis, a.NoDiagnosis)
		}
	})
}

func analyseParts(t *testing.T, reference string) *analysis.Analysis {
	t.Helper()
	paper := examtest.PaperWithParts(t, reference)
	var answers []exam.Answer
	for i, text := range slices.Repeat([]string{"（1）伏特（2）不知道", "（1）安培（2）烧坏电源、引起火灾"}, 10) {
		answers = append(answers, exam.Answer{Student: exam.Student{ID: fmt.Sprint("s", i)}, QuestionID: "7", Text: text})
	}
	scores, _ := paper.Scores(t.Context(), answers)
	analysis, err := examtest.Analyse(t.Context(), paper.Questions(), scores, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func TestPartsThatTestDifferentThingsAreDiagnosedApart(t *testing.T) {
	a := analyseParts(t, "（1）【知识点：电压】伏特（2）【知识点：短路】烧坏电源、引起火灾")
	first, second := a.Students[0], a.Students[1]
	if !slices.Equal(a.Knowledge.Points, []string{"电压", "短路"}) || first.Mastery[0] <= second.Mastery[0] || first.Mastery[1] >= second.Mastery[1] {
		t.Errorf("%v: masteries %v and %v", a.Knowledge.Points, first.Mastery, second.Mastery)
	}
	if len(a.Items) != 1 || len(a.Diagnosis.Items) != 1 || first.Total != 2 {
		t.Errorf("%d items, and a total of %v", len(a.Items), first.Total)
	}
}

func TestAnIncompleteScoreIsMissingInDiagnosis(t *testing.T) {
	student := analyseParts(t, "【知识点：电学】（1）伏特（2）略").Students[0]
	if student.Mastery != nil || student.Complete || student.Total != 2 {
		t.Errorf("got %+v", student)
	}
}

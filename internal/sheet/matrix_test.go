package sheet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/models"
)

const (
	cleanScores  = "student_id,1,2,3\nS1,2,2.5,1\nS2,0,,0\n"
	cleanQMatrix = "item_id,电压,功率\n1,1,0\n2,1,1\n"
	cleanItems   = "item_id,type,max_score\n1,objective,2\n2,subjective,5\n3,objective,1\n"
	cleanData    = "[S1 S2] [电压 功率] [{1 2 false [0]} {2 5 true [0 1]} {3 1 false []}] [[2 2.5 1] [0 NaN 0]]"
)

// texts are the files of a diagnosis. An empty one is the clean file, and "-" is none.
type texts struct{ scores, qmatrix, items, hierarchy string }

func (x texts) files() DiagnosisFiles {
	source := func(text, clean string) Source {
		if text = cmp.Or(text, clean); text == "-" {
			return Source{}
		}
		return Source{"f.csv", strings.NewReader(text)}
	}
	return DiagnosisFiles{Scores: source(x.scores, cleanScores), QMatrix: source(x.qmatrix, cleanQMatrix),
		Items: source(x.items, cleanItems), Hierarchy: source(x.hierarchy, "-")}
}

func showData(d cdm.Data) string { return fmt.Sprint(d.Students, d.Points, d.Items, d.Scores) }

func TestDiagnosisFilesAsPeopleWriteThem(t *testing.T) {
	for _, test := range []struct {
		texts
		warnings string
	}{
		{texts{}, ""},
		{texts{scores: "期中成绩\n\n序号;学号;姓名;班级;第1题;第２题;3;总分\n1;S1;甲;一班;2;2,5;1;5,5\n2;S2;乙;一班;0;缺考;0;0\n;平均分;;;1;2,5;0,5;\n"}, "row_skipped"},
		{texts{scores: "学号,第1题（2分）,第2题（5分）,3\nS1,2,2.5,1\nS2,0,待评分,0\n", items: "-"}, ""},
		{texts{scores: "学号,1,2,3\n满分,2,5,1\nS1,2,2.5,1\nS2,0,NA,0\n", items: "-"}, ""},
		{texts{scores: "学号,题号,得分\nS1,1,2\nS1,2,2.5\nS1,3,1\nS2,3,0\nS2,1,0\n"}, ""},
		{texts{qmatrix: "题号,题型,电压,未考,功率,Remarks\n2,简答,√,,是,checked\n1,单选,1.0,0,\n3,单选,0,0,0\n"}, "column_not_read item_without_points point_without_items"},
		{texts{qmatrix: "题号,题目,分值,知识点\n1,甲,2,电压\n2,乙,5,功率；电压\n2,,,\n"}, ""},
		{texts{items: "题号,题型,分值\n第1题,单选题,2分\n第2题,简答题,5\n"}, ""},
	} {
		data, warnings, err := ReadDiagnosis(test.files())
		if err != nil {
			t.Fatalf("%q: %v", test.texts, err)
		}
		equal(t, showData(data), cleanData)
		equal(t, codes(t, warnings), test.warnings)
	}
}

func TestGradedScoresCanBeDiagnosed(t *testing.T) {
	questions := paper("题号,分值,参考答案\n1,2,A\n2,5,改变变比\n3,1,B\n")
	var scores []exam.Score
	for i, row := range [][]float64{{2, 2.5, 1}, {0, -1, 0}} {
		for j, marks := range row {
			s := exam.Score{Answer: exam.Answer{Student: exam.Student{ID: fmt.Sprint("S", i+1)}, QuestionID: questions[j].ID}, Status: exam.Auto}
			if s.Score, s.MaxScore = marks, questions[j].MaxScore; marks < 0 {
				s.Score, s.Status = 0, exam.Unscored
			}
			scores = append(scores, s)
		}
	}
	for _, format := range []Format{CSV, XLSX} {
		var graded bytes.Buffer
		check(WriteScores(&graded, format, Report{Questions: questions}, slices.Values(scores)))
		data, warnings, err := ReadDiagnosis(texts{scores: graded.String(), items: "-"}.files())
		check(err)
		equal(t, strings.Replace(showData(data), "第3题", "3", 1)+codes(t, warnings), cleanData)
	}
}

func TestFullMarksAreAssumedAloud(t *testing.T) {
	data, warnings, err := ReadDiagnosis(texts{items: "-"}.files())
	check(err)
	equal(t, fmt.Sprint(data.Items[1].MaxScore, " ", codes(t, warnings)), "2.5 max_score_assumed")
}

func TestPrerequisitesPassThroughUntestedPoints(t *testing.T) {
	data, warnings, err := ReadDiagnosis(texts{hierarchy: "知识点,先修知识点\n电流,电 压；电阻\n功率,电流\n电压,无\n"}.files())
	check(err)
	equal(t, fmt.Sprint(data.Hierarchy.Links(data.Points), codes(t, warnings)), "[{电压 功率}]point_not_tested")
}

func TestDiagnosisFilesAreRefusedWithTheirPlace(t *testing.T) {
	for given, want := range map[texts]string{
		{scores: "student_id,1,2\nS1,3,0\n"}:                      "out_of_range 2 1",
		{scores: "student_id,1,2\nS1,1,-1\n"}:                     "out_of_range 2 2",
		{scores: "student_id,1,2\nS1,A,0\n"}:                      "not_a_number 2 1",
		{scores: "student_id,1,2\nS1,1,2,5\n"}:                    "unnamed_column 1 D",
		{scores: "student_id,1,2\nS1,1,0\nS1,1,0\n"}:              "repeated_score 3",
		{scores: "student_id,1,2,2\nS1,1,0,0\n"}:                  "repeated_column 1 2",
		{scores: "student_id,1,B\nS1,1,0\n"}:                      "mismatched_items 3 item_id",
		{scores: "学号,题号,得分\nS1,1,2\nS1,2,9\n"}:                    "out_of_range 3 得分",
		{scores: "学号,题号,得分\nS1,1,2\nS1,1,1\n"}:                    "repeated_score 3",
		{scores: "学号,题号,得分,满分\nS1,1,2,3\nS1,2,1,5\n"}:             "conflicting_max_score 2 item_id",
		{scores: "学号,题号,答案\nS1,1,A\n"}:                            "no_score_column 1",
		{scores: "1,2\n1,0\n"}:                                    "no_scores_header 0",
		{qmatrix: "item_id,a\n1,2\n"}:                             "unclear_choice 2 a",
		{qmatrix: "item_id,a,b\n1,×,1\n"}:                         "unclear_choice 2 a",
		{qmatrix: "item_id,a,A\n1,1,0\n"}:                         "repeated_column 1 A",
		{qmatrix: "item_id,a,b\n1,1,0\n1,0,1\n"}:                  "repeated_item 3 item_id",
		{items: "item_id,max_score\n1,2\n"}:                       "item_not_listed 0",
		{items: "item_id,max_score\n1,0\n"}:                       "bad_max_score 2 max_score",
		{hierarchy: "prerequisite,knowledge_point\n电压,功率\n功率,电压"}: "hierarchy_cycle 0",
		{hierarchy: "prerequisite,knowledge_point\n电亚,功率"}:        "unknown_point 0",
	} {
		_, _, err := ReadDiagnosis(given.files())
		equal(t, refusal(t, err), want)
	}
}

func TestDiagnosisOutputsKeepNamesAsText(t *testing.T) {
	data, _, err := ReadDiagnosis(texts{scores: "student_id,1,2\n\"=a\"\"\",2,5\nS2,,\n", qmatrix: "item_id,\"=\"\"b\"\n1,1\n2,1\n"}.files())
	check(err)
	d := must(models.Diagnose(t.Context(), data, models.Options{}))
	var out bytes.Buffer
	check(WriteDiagnosis(&out, JSON, d))
	var report struct {
		Students []struct {
			ID      string
			Mastery map[string]float64
			Ability float64
		}
	}
	check(json.Unmarshal(out.Bytes(), &report))
	first := report.Students[0]
	equal(t, fmt.Sprint(first.ID, first.Mastery[`="b`], first.Ability), fmt.Sprint(`=a"`, fourDecimals(d.Mastery[0][0]), fourDecimals(d.Ability[0])))
	out.Reset()
	check(WriteDiagnosis(&out, PlainCSV, d))
	if text := out.String(); !strings.HasPrefix(text, `student_id,"'=""b"`) || !strings.Contains(text, "\n\"'=a") || !strings.HasSuffix(text, "\nS2,,,0\n") {
		t.Errorf("got %s", text)
	}
	equal(t, string(appendFigure(nil, -12.03004)), "-12.0300")
}

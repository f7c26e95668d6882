package matrixsheet

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/report/export"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/sheettest"
)

const (
	cleanScores  = "student_id,1,2,3\nS1,2,2.5,1\nS2,0,,0\n"
	cleanQMatrix = "item_id,电压,功率\n1,1,0\n2,1,1\n"
	cleanItems   = "item_id,type,max_score\n1,objective,2\n2,subjective,5\n3,objective,1\n"
	cleanData    = "[S1 S2] [电压 功率] [{1 2 false [0]} {2 5 true [0 1]} {3 1 false []}] [[2 2.5 1] [0 NaN 0]]"
)

// texts are the files of a diagnosis. An empty one is the clean file, and "-" is none.
type texts struct{ scores, qmatrix, items, hierarchy string }

func (x texts) files() Files {
	source := func(text, clean string) Source {
		if text = cmp.Or(text, clean); text == "-" {
			return Source{}
		}
		return Source{"f.csv", strings.NewReader(text)}
	}
	return Files{Scores: source(x.scores, cleanScores), QMatrix: source(x.qmatrix, cleanQMatrix),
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
		data, warnings, err := Read(test.files())
		if err != nil {
			t.Fatalf("%q: %v", test.texts, err)
		}
		sheettest.Equal(t, showData(data), cleanData)
		sheettest.Equal(t, sheettest.Codes(t, warnings), test.warnings)
	}
}

func TestGradedScoresCanBeDiagnosed(t *testing.T) {
	questions := sheettest.Paper("题号,分值,参考答案\n1,2,A\n2,5,改变变比\n3,1,B\n")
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
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		var graded bytes.Buffer
		sheettest.Check(export.WriteScores(&graded, format, export.Report{Questions: questions}, slices.Values(scores)))
		data, warnings, err := Read(texts{scores: graded.String(), items: "-"}.files())
		sheettest.Check(err)
		sheettest.Equal(t, strings.Replace(showData(data), "第3题", "3", 1)+sheettest.Codes(t, warnings), cleanData)
	}
}

func TestFullMarksAreAssumedAloud(t *testing.T) {
	data, warnings, err := Read(texts{items: "-"}.files())
	sheettest.Check(err)
	sheettest.Equal(t, fmt.Sprint(data.Items[1].MaxScore, " ", sheettest.Codes(t, warnings)), "2.5 max_score_assumed")
}

func TestPrerequisitesPassThroughUntestedPoints(t *testing.T) {
	data, warnings, err := Read(texts{hierarchy: "知识点,先修知识点\n电流,电 压；电阻\n功率,电流\n电压,无\n"}.files())
	sheettest.Check(err)
	sheettest.Equal(t, fmt.Sprint(data.Hierarchy.Links(data.Points), sheettest.Codes(t, warnings)), "[{电压 功率}]point_not_tested")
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
		_, _, err := Read(given.files())
		sheettest.Equal(t, sheettest.Refusal(t, err), want)
	}
}

func TestMatricesInOtherShapes(t *testing.T) {
	const want = "[S1 S2 S3] [电压 功率] [[1 0] [0 NaN] [1 1]]"
	const scores, qmatrix = "学号,1,2\nS1,1,0\nS2,0,\nS3,1,1\n", "题号,电压,功率\n1,1,0\n2,0,1\n"
	for given, warnings := range map[texts]string{
		{scores: "\"\",\"X1\",\"X2\"\n\"S1\",1,0\n\"S2\",0,NA\n\"S3\",1,1\n"}:              "",
		{scores: "\"Item.1\" \"Item.2\"\n\"S1\" 1 0\n\"S2\" 0 NA\n\"S3\" 1 1\n"}:           "",
		{scores: ",student_id,1,2\n0,S1,1,0\n1,S2,0,\n2,S3,1,1\n"}:                         "",
		{scores: "题号,S1,S2,S3\n1,1,0,1\n2,0,,1\n"}:                                         "",
		{scores: "学号,S1,S2,S3\n第1题,1,0,1\n第2题,0,请假,1\n"}:                                   "",
		{scores: "学号,选择题,,总分\n,1,2,\nS1,1,0,1\nS2,0,,0\nS3,1,1,2\n及格人数,2,1\n难度,0.6,0.5\n"}: "row_skipped",
		{scores: "学号,E1,E2\nS1,1,0\nS2,0,\nS3,1,1\n", qmatrix: ",电压,功率\n1,1,0\n2,0,1\n"}:   "items_by_order",
		{qmatrix: "电压,功率\n1,0\n0,1\n1,1\n"}:                                                "rows_numbered item_without_scores",
		{qmatrix: "题号,1,2\n电压,1,0\n功率,0,1\n"}:                                              "",
		{qmatrix: "知识点\\题号,第1题,第2题\n电压,1,0\n功率,0,1\n"}:                                     "",
		{qmatrix: "题号,知识点,\n,电压,功率\n1,1,0\n2,0,1\n"}:                                       "",
		{qmatrix: ",电学,\n题号,电压,功率\n1,1,0\n2,0,1\n"}:                                        "",
	} {
		given.scores, given.qmatrix, given.items = cmp.Or(given.scores, scores), cmp.Or(given.qmatrix, qmatrix), "-"
		data, problems, err := Read(given.files())
		if got := fmt.Sprint(data.Students, data.Points, data.Scores); err != nil || got != want || sheettest.Codes(t, problems) != warnings {
			t.Errorf("%q: got %s, %s, %v", given, got, sheettest.Codes(t, problems), err)
		}
	}
	_, _, err := Read(texts{qmatrix: "知识点,1,2,3\n电压,1,0,1\n功率,0,1,7\n"}.files())
	sheettest.Equal(t, sheettest.Refusal(t, err), "unclear_choice 3 D")
}

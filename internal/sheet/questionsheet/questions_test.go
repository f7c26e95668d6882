package questionsheet_test

import (
	"strings"
	"testing"

	"zhubi/internal/sheet/questionsheet"
	"zhubi/internal/sheet/sheettest"
)

func TestQuestionSheets(t *testing.T) {
	for _, c := range []struct{ name, file, want, warnings string }{
		{"references", "question_id,question,max_score,reference\n001,题,5,甲\n2,,1,\n001,,,乙\n001,题,5.0,甲\n", "001 题 /5 [甲 乙]|2  /1 []", ""},
		{"reference columns", "题号,分值,参考答案1,参考答案2\n1,2分,甲,乙\n,,丙\n", "1  /2 [甲 乙 丙]", "further_reference"},
		{"Chinese", "期中试卷\n序号,题型,题干,答案,分数,标签,解析\n一、简答题（共8分）\n1,名词解释,题,见解析,３,甲；乙、甲,丙\n2,选择题,题,略,5\n合计,,,,8\n",
			"1 题 /3 [丙] subjective [甲 乙]|2 题 /5 []", "row_skipped"},
		{"题号 before 序号", "序号,题号,分值,出题人\n1,7,2,甲\n", "7  /2 []", "column_not_read"},
		{"a column for each blank", "题号,题目,答案1,答案2,分值\n1,甲____乙____,子,丑,2\n2,丙____,寅,卯,2\n", "1 甲____乙____ /2 [子；丑]|2 丙____ /2 [寅 卯]", ""},
		{"options in one column", "题号,题目,选项,答案,分值\n1,题,A.甲|B.|x|,B,2\n", "1 题\nA.甲\nB.|x| /2 [B]", ""},
		{"no numbers", "题目,答案\n甲（2分）,乙\n丙，丁（3分）,\n", "1 甲（2分） /2 [乙]|2 丙，丁（3分） /3 []", ""},
		{"options", "题号,题型,题目,选项A,B,选项C,答案,分值,少选得分\n1,多选题,题,甲,B．乙,,AB,4,0\n", "1 题\nA. 甲\nB. 乙 /4 [AB] multiple_choice partial0", ""},
		{"rules", "question_id,max_score,type,step,optional,any_order\n1,2,fill_blank,1,TRUE,是\n2,2,objective,,否,0\n3,2,连线\n",
			"1  /2 [] fill_blank step1 optional any|2  /2 []|3  /2 []", "unknown_type"},
		{"选做 and 顺序", "题号,题型,题目,分值,顺序\n1,简答（选做）,题,2,不限\n2,判断,【选做题】题,2,固定\n3,单选,选做实验的目的,2\n",
			"1 题 /2 [] subjective optional any|2 【选做题】题 /2 [] true_false optional|3 选做实验的目的 /2 [] single_choice", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			questions, warnings, err := questionsheet.Read("q.csv", strings.NewReader(c.file))
			if err != nil {
				t.Fatal(err)
			}
			sheettest.Equal(t, sheettest.ShowQuestions(questions), c.want)
			sheettest.Equal(t, sheettest.Codes(t, warnings), c.warnings)
		})
	}
}

func TestQuestionRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"学号,题号,答案\n1,1,甲\n":            "no_question_header 0",
		"题号,分值\n1,5\n1,6\n":            "conflicting_question 3 分值",
		"题号,题目,分值\n1,甲,5\n1,乙,5\n":     "conflicting_question 3 题目",
		"题号,题目,分值\n1,2+3,5\n1,2-3,5\n": "conflicting_question 3 题目",
		"题号,题目,分值\n1,甲,\n":             "no_max_score 2 分值",
		"题号,题目,分值\n,甲,5\n":             "no_question_id 2 题号",
		"题号,题目,分值\n,甲，乙（5分）\n":         "no_question_id 2 题号",
		"题号,分值\n1,0\n":                 "bad_max_score 2 分值",
		"题号,分值\n1,五\n":                 "not_a_number 2 分值",
		"题号,分值\n1,\"1,000\"\n":         "not_a_number 2 分值",
		"题号,分值,step\n1,2,3\n":          "out_of_range 2 step",
		"题号,分值,顺序\n1,2,是\n":            "unclear_choice 2 顺序",
		"题号,分值,答案\n1,2,甲,乙\n":          "stray_cell 2 D",
	} {
		_, _, err := questionsheet.Read("q.csv", strings.NewReader(file))
		sheettest.Equal(t, sheettest.Refusal(t, err), want)
	}
}

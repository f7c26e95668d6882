package sheet_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/sheet/questionsheet"
	"zhubi/internal/sheet/sheettest"
)

func setFormat(book *excelize.File, cell, code string) {
	sheettest.Check(book.SetCellStyle("Sheet1", cell, cell, sheettest.Must(book.NewStyle(&excelize.Style{CustomNumFmt: &code}))))
}

func TestKeysKeepTheirMeaning(t *testing.T) {
	book := sheettest.NewBook([]any{"题号", "分值", "答案"}, []any{1, 1.5, 0.6667}, []any{2, 2, 46024}, []any{3, 2})
	setFormat(book, "B2", "# ?/?")
	setFormat(book, "C2", "0.00")
	sheettest.Check(book.SetCellStyle("Sheet1", "C3", "C3", sheettest.Must(book.NewStyle(&excelize.Style{NumFmt: 16}))))
	sheettest.Check(book.SetCellRichText("Sheet1", "C4", []excelize.RichTextRun{{Text: "SO"}, {Text: "4", Font: &excelize.Font{VertAlign: "subscript"}},
		{Text: "2-", Font: &excelize.Font{VertAlign: "superscript"}}, {Text: "；e"}, {Text: "a/2", Font: &excelize.Font{VertAlign: "superscript"}}}))
	questions, warnings, err := questionsheet.Read("q", sheettest.Saved(book))
	sheettest.Check(err)
	sheettest.Equal(t, sheettest.ShowQuestions(questions)+" "+sheettest.Codes(t, warnings), "1  /1.5 [0.67 0.6667]|2  /2 [1月2日]|3  /2 [SO₄²⁻；e^(a/2)] maybe_not_a_date")
}

func TestFormulasWithoutValues(t *testing.T) {
	for cell, want := range map[string]string{"B2": "uncomputed_formula 2 1", "C2": "uncomputed_formula 2 1得分", "E2": "01 001=甲|01 002=乙"} {
		book := sheettest.NewBook([]any{"学号", 1, "1得分", 2, "总分"}, []any{"01", "甲", nil, "乙"})
		sheettest.Check(book.SetCellValue("Sheet1", cell, nil))
		sheettest.Check(book.SetCellFormula("Sheet1", cell, "1+2"))
		got, _ := readShown(t, sheettest.Saved(book), answersheet.Options{})
		sheettest.Equal(t, got, want)
	}
}

func TestAnswersOnSeveralSheets(t *testing.T) {
	read := func(first, second string, a, b [][]any) string {
		book := excelize.NewFile()
		sheettest.FillSheet(book, first, a...)
		sheettest.FillSheet(book, second, b...)
		got, _ := readShown(t, sheettest.Saved(book), answersheet.Options{})
		return got
	}
	one := [][]any{{"学号", 1, 2}, {"01", "甲", "乙"}}
	sheettest.Equal(t, read("1班", "2班", one, [][]any{{"标题"}, {"第2题", "考号", "第1题"}, {"丁", "01", "丙"}}),
		"1班-01//1班 001=甲|1班-01//1班 002=乙|2班-01//2班 001=丙|2班-01//2班 002=丁")
	sheettest.Equal(t, read("上午", "下午", [][]any{{"学号", 1}, {"01", "甲"}}, [][]any{{"学号", 2}, {"01"}, {"02", "丁"}}), "01 001=甲|01 002=|02 002=丁")
	sheettest.Equal(t, read("作答", "名单", one, [][]any{{"学号", "姓名"}, {"01", "示例甲"}}), "01/示例甲 001=甲|01/示例甲 002=乙")
	sheettest.Equal(t, read("原始", "备份", one, one), "several_sheets 2")
}

func TestQuestionsOverSeveralRowsAndSheets(t *testing.T) {
	const points = "1 题 /6 [甲（2分）；\n乙（4分）]"
	for file, want := range map[string]string{
		"题号,题目,分值,答案\n1,题,2,甲\n,,4,乙\n":                                                  points,
		"题号,题目,分值,答案\n1,题,6,甲（2分）\n,,,乙（4分）\n":                                           points,
		"题号,题目,分值,答案\n1,题,6,①甲\n1,题,6,②乙\n":                                              "1 题 /6 [①甲；\n②乙]",
		"题号,小题,题目,分值,答案\n1,(1),问甲,2,甲\n1,(2),问乙,4,乙\n":                                   "1 （1）问甲（2分）\n（2）问乙（4分） /6 [（1）甲\n（2）乙]",
		"题目类型,大题题干,正确答案,选项数,选项A,选项B\n填空题,____和____,,2,甲；丙,乙\n":                           "1 ____和____ /2 [甲|丙；乙] fill_blank",
		"题目类型,大题题干,小题题型,小题题干,正确答案,选项A,选项B\n阅读理解,材料,,,,,\n,,单选题,问甲,B,丙,丁\n,,简答题,问乙,乙,,\n": "1 材料\n（1）问甲\nA. 丙\nB. 丁\n（2）问乙 /6 [（1）B\n（2）乙]",
	} {
		questions, _, err := questionsheet.Read("q.csv", strings.NewReader(file))
		sheettest.Check(err)
		sheettest.Equal(t, sheettest.ShowQuestions(questions), want)
	}
	book := sheettest.NewBook([]any{"题号", "题目", "分值", "答案"}, []any{1, "题", 6, "甲"}, []any{nil, nil, nil, "乙"})
	sheettest.Check(book.MergeCell("Sheet1", "A2", "A3"))
	sheettest.Check(book.MergeCell("Sheet1", "C2", "C3"))
	sheettest.FillSheet(book, "判断题", []any{"序号", "题干", "答案", "分数"}, []any{1, "题", "对", 1})
	questions, warnings, err := questionsheet.Read("q", sheettest.Saved(book))
	sheettest.Check(err)
	sheettest.Equal(t, sheettest.ShowQuestions(questions)+" "+sheettest.Codes(t, warnings), "一-1 题 /6 [甲；\n乙]|二-1 题 /1 [对] true_false rows_joined")
}

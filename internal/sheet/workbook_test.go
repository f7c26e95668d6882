package sheet

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func setFormat(book *excelize.File, cell, code string) {
	check(book.SetCellStyle("Sheet1", cell, cell, must(book.NewStyle(&excelize.Style{CustomNumFmt: &code}))))
}

func TestNumberFormats(t *testing.T) {
	for _, c := range []struct {
		value             float64
		code, want, alias string
	}{
		{2.5, `0"分"`, "2.5分", ""}, {2.5, `[Red]0`, "2.5", ""}, {1234.5, `_ * #,##0_ ;_ * \-#,##0_ ;_ * "-"_ ;_ @_ `, "1234.5", ""},
		{-2.5, `0_);[Red]\(0\)`, "-2.5", ""}, {2.0 / 3, "0.00_ ", "0.666666666666667", "0.67"}, {3, "0.00", "3", ""}, {9.8, `General" m/s"`, "9.8m/s", ""},
		{0.125, "0%", "12.5%", ""}, {0.12345, "0.0%", "12.345%", "12.3%"}, {1.5, "# ?/?", "3/2", ""}, {0.1234567, "# ?/?", "0.1234567", ""},
		{7, "000", "007", ""}, {1234, `"2026"00`, "20261234", ""}, {307, "00-00", "03-07", ""}, {12345, "0.00E+00", "12345", ""},
		{1.2e-7, "General", "0.00000012", ""}, {6.02e23, "General", "6.02E+23", ""},
		{18172, `yyyy"年"m"月"d"日";@`, "1949年10月1日", ""}, {18172, "mm-dd-yy", "1949/10/1", "1949年10月1日"}, {7061, "[$-804]mmm-yy", "1919年5月", ""},
		{46024, "d-mmm", "1月2日", ""}, {62.0 / 1440, "h:mm", "1:02", ""}, {25.25 / 24, "[h]:mm:ss", "25:15", ""}, {18172.625, "yyyy/m/d h:mm", "1949/10/1 15:00", ""},
	} {
		text, note := parseNumberFormat(c.code).read(c.value, false)
		equal(t, c.code+" "+text+" "+note.alias, c.code+" "+c.want+" "+c.alias)
	}
}

func TestKeysKeepTheirMeaning(t *testing.T) {
	book := newBook([]any{"题号", "分值", "答案"}, []any{1, 1.5, 0.6667}, []any{2, 2, 46024}, []any{3, 2})
	setFormat(book, "B2", "# ?/?")
	setFormat(book, "C2", "0.00")
	check(book.SetCellStyle("Sheet1", "C3", "C3", must(book.NewStyle(&excelize.Style{NumFmt: 16}))))
	check(book.SetCellRichText("Sheet1", "C4", []excelize.RichTextRun{{Text: "SO"}, {Text: "4", Font: &excelize.Font{VertAlign: "subscript"}},
		{Text: "2-", Font: &excelize.Font{VertAlign: "superscript"}}, {Text: "；e"}, {Text: "a/2", Font: &excelize.Font{VertAlign: "superscript"}}}))
	questions, warnings, err := ReadQuestions("q", saved(book))
	check(err)
	equal(t, showQuestions(questions)+" "+codes(t, warnings), "1  /1.5 [0.67 0.6667]|2  /2 [1月2日]|3  /2 [SO₄²⁻；e^(a/2)] maybe_not_a_date")
}

func TestFormulasWithoutValues(t *testing.T) {
	for cell, want := range map[string]string{"B2": "uncomputed_formula 2 1", "C2": "uncomputed_formula 2 1得分", "E2": "01 001=甲|01 002=乙"} {
		book := newBook([]any{"学号", 1, "1得分", 2, "总分"}, []any{"01", "甲", nil, "乙"})
		check(book.SetCellValue("Sheet1", cell, nil))
		check(book.SetCellFormula("Sheet1", cell, "1+2"))
		got, _ := readShown(t, saved(book), AnswerOptions{})
		equal(t, got, want)
	}
}

func TestAnswersOnSeveralSheets(t *testing.T) {
	read := func(first, second string, a, b [][]any) string {
		book := excelize.NewFile()
		fillSheet(book, first, a...)
		fillSheet(book, second, b...)
		got, _ := readShown(t, saved(book), AnswerOptions{})
		return got
	}
	one := [][]any{{"学号", 1, 2}, {"01", "甲", "乙"}}
	equal(t, read("1班", "2班", one, [][]any{{"标题"}, {"第2题", "考号", "第1题"}, {"丁", "01", "丙"}}),
		"1班-01//1班 001=甲|1班-01//1班 002=乙|2班-01//2班 001=丙|2班-01//2班 002=丁")
	equal(t, read("上午", "下午", [][]any{{"学号", 1}, {"01", "甲"}}, [][]any{{"学号", 2}, {"01"}, {"02", "丁"}}), "01 001=甲|01 002=|02 002=丁")
	equal(t, read("作答", "名单", one, [][]any{{"学号", "姓名"}, {"01", "示例甲"}}), "01/示例甲 001=甲|01/示例甲 002=乙")
	equal(t, read("原始", "备份", one, one), "several_sheets 2")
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
		questions, _, err := ReadQuestions("q.csv", strings.NewReader(file))
		check(err)
		equal(t, showQuestions(questions), want)
	}
	book := newBook([]any{"题号", "题目", "分值", "答案"}, []any{1, "题", 6, "甲"}, []any{nil, nil, nil, "乙"})
	check(book.MergeCell("Sheet1", "A2", "A3"))
	check(book.MergeCell("Sheet1", "C2", "C3"))
	fillSheet(book, "判断题", []any{"序号", "题干", "答案", "分数"}, []any{1, "题", "对", 1})
	questions, warnings, err := ReadQuestions("q", saved(book))
	check(err)
	equal(t, showQuestions(questions)+" "+codes(t, warnings), "一-1 题 /6 [甲；\n乙]|二-1 题 /1 [对] true_false rows_joined")
}

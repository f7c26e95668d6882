package paper

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"zhubi/internal/exam"
	w "zhubi/internal/paper/docx/docxtest"
	"zhubi/internal/paper/reading"
	"zhubi/internal/problem"
	"zhubi/internal/sharedtest"
	"zhubi/internal/sheet"
)

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// outcome is a line for each question and warning, or the code of the refusal.
func outcome(name, content string) string {
	paper, err := Read(context.Background(), name, strings.NewReader(content))
	if problem, refused := errors.AsType[problem.Problem](err); refused {
		return problem.Code
	}
	var lines []string
	for _, q := range paper.Questions {
		line := fmt.Sprintf("%s|%s|%v|%s|%s|%s", q.ID, q.Type, q.MaxScore, exam.PictureTag.ReplaceAllString(q.Text, "[图]"), strings.Join(q.References, "&"), q.Material)
		lines = append(lines, strings.ReplaceAll(strings.TrimSuffix(line, "|"), "\n", "/"))
	}
	for _, warning := range paper.Warnings {
		lines = append(lines, strings.TrimSpace(warning.QuestionID+" "+warning.Code))
	}
	return strings.Join(lines, "\n")
}

func wordPaper() string {
	line := func(text string) string { return w.Run("<w:u/>", text) }
	return string(w.File(
		w.Item(w.Sections, "0", "选择题（每题2分）"),
		w.Item(w.Questions, "0", strings.ReplaceAll(w.Figure, "inline", "anchor"), "图中的仪器是"),
		w.Table([]string{"A．量筒", "B．烧杯"}, []string{"C．试管", "D．漏斗"}),
		w.Item(w.Questions, "0", "画线字读音正确的是"), w.Item(w.Questions, "1", line("长"), "江"), w.Item(w.Questions, "1", line("长"), "大"),
		w.Item(w.Sections, "0", "填空题（每空1分）"),
		w.Item(w.Questions, "0", "水由", line("     "), "和", line("     "), "组成。"),
		w.Item(w.Questions, "0", "二氧化碳写作", line("  CO"), w.Run(`<w:u/><w:vertAlign w:val="subscript"/>`, "2"), line("  "), "。"),
		w.Item(w.Questions, "0", "一半写作", line("    "), "。"),
		w.Item(w.Sections, "0", "短文填空（共3分）"),
		w.Paragraph("I ", line("  6  "), " (be) ten. She ", line("  7  "), " (have) a cat."),
		w.Paragraph("参考答案"),
		w.Table([]string{"题号", "1", "2"}, []string{"答案", "B", "A"}),
		w.Paragraph("3．氢　氧"), w.Paragraph("5．", w.Figure), w.Paragraph("6. am   7. has"),
	))
}

func TestFormats(t *testing.T) {
	const typed, read = "1.水是什么？（2分）\r\n答案：液体", "1||2|水是什么？|液体"
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(typed)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(typed)
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", gbk, read}, {"a.txt", utf16, read}, {"", "\ufeff" + typed, read},
		{"", "题号\t题干\t分值\t参考答案\n1\t水是什么？\t2\t液体\n", read},
		{"a.txt", "question_id,question,max_score,reference\n1,水是什么？,2,液体\n", read},
		{"a.txt", "1.写出结果（2分）\nint main() {\n}\n答案：无", "1||2|写出结果/int main() {/}|无"},
		{"named-wrongly.doc", wordPaper(), `1|single_choice|2|图中的仪器是/[图]/A. 量筒/B. 烧杯/C. 试管/D. 漏斗|B
2|single_choice|2|画线字读音正确的是/A. <u>长</u>江/B. <u>长</u>大|A
3|fill_blank|2|水由____和____组成。|氢　氧
4|fill_blank|1|二氧化碳写作____。|CO₂
5|fill_blank|1|一半写作____。|
6|fill_blank|1.5|I ____ (be) ten|am|I ____6____ (be) ten. She ____7____ (have) a cat.
7|fill_blank|1.5|She ____ (have) a cat|has|I ____6____ (be) ten. She ____7____ (have) a cat.
5 picture_in_key`},
		{"bank.xml", sample(t, "bank.xml"), `1|multiple_choice|3|哪些是 H₂O？[图]/A. 冰/B. 干冰/C. 水蒸气|AC
2|true_false|1|冰比水重。|false
3|fill_blank|5|水在____℃时____，这是____（化学 / 物理）变化。|100（1分）；沸腾|汽化（3分）；物理（1分）
4|fill_blank|2|配对/钠 ____/钾 ____|Na；K
5|fill_blank|1|水结冰叫____。|凝固
6||1|{a}+{b}||一段材料
3 looser_in_moodle
6 type_unread`},
		{"bank.txt", sample(t, "bank.gift"), `1|single_choice|1|水的化学式是/A. H2O/B. CO2|A
2|true_false|1|冰比水重。|F
3|fill_blank|1|水在____度沸腾。|100
4|multiple_choice|1|哪些是水？/A. 冰/B. 干冰/C. 水蒸气|AC
5|fill_blank|1|1=1 的英文是|one|One
6|fill_blank|1|配对/钠 ____/钾 ____|Na；K
7|subjective|1|为什么？|因为如此
3 looser_in_moodle
one_mark_each`},
		{"a.pdf", "%PDF-1.7", "pdf_paper"},
		{"a.doc", "\xd0\xcf\x11\xe0", "old_word"},
		{"", "\xd0\xcf\x11\xe0" + wordStream, "old_word"},
		{"a.xls", "\xd0\xcf\x11\xe0", "old_workbook"},
		{"a.doc", "<html><body>1.甲</body></html>", "unknown_format"},
		{"a.docx", wordPaper()[:500], "damaged_paper"},
		{"a.xml", "<quiz><question>", "damaged_paper"},
		{"a.txt", "", "no_questions"},
		{"a.txt", strings.Repeat("x", MaxTextBytes+1), "paper_too_large"},
	} {
		if got := outcome(c.name, c.content); got != c.want {
			t.Errorf("%s %.20q: got\n%s\nwant\n%s", c.name, c.content, got, c.want)
		}
	}
}

func TestAWordTableOfQuestionsIsASheet(t *testing.T) {
	file := w.File(w.Paragraph("题库"), w.Table([]string{"序号", "题目", "选项", "答案"}, []string{"1", "火警电话是", "A.110 B.119", "B"}))
	if got, want := outcome("a.docx", string(file)), "1||1|火警电话是/A.110 B.119|B\nmarks_by_default"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASheetKeepsThePaper(t *testing.T) {
	for _, content := range []string{wordPaper(), sample(t, "bank.xml")} {
		paper, err := Read(t.Context(), "", strings.NewReader(content))
		if err != nil || len(paper.Pictures) != 1 {
			t.Fatal(len(paper.Pictures), err)
		}
		for _, header := range [][]string{SheetHeader, SheetHeaderInChinese} {
			var file bytes.Buffer
			if err := sheet.WriteTable(&file, sheet.XLSX, header, SheetRows(paper.Questions)); err != nil {
				t.Fatal(err)
			}
			again, err := Read(t.Context(), "a.xlsx", &file)
			if err != nil || again.Warnings != nil || !reflect.DeepEqual(again.Questions, paper.Questions) {
				t.Errorf("got %+v, %v, %v\nwant %+v", again.Questions, again.Warnings, err, paper.Questions)
			}
		}
	}
}

func TestAccount(t *testing.T) {
	paper, err := Read(t.Context(), "", strings.NewReader("小测\n一、简答题\n1.为什么？（4分）\n答案：①甲地多雨；②乙地少雨。（每点2分）\n解析：略"))
	account, accountErr := Account(t.Context(), paper)
	want := []reading.Stretch{
		{Role: reading.PassedOver, Text: "小测\n"}, {Role: reading.Rule, Text: "一、简答题\n"}, {Role: reading.Rule, QuestionID: "1", Text: "1."},
		{Role: reading.Stem, QuestionID: "1", Text: "为什么？"}, {Role: reading.Rule, QuestionID: "1", Text: "（4分）\n"}, {Role: reading.PassedOver, Text: "答案："},
		{Role: reading.Key, QuestionID: "1", Text: "①甲地多雨；②乙地少雨。"}, {Role: reading.Rule, QuestionID: "1", Text: "（每点2分）\n"}, {Role: reading.PassedOver, Text: "解析：略"},
	}
	if err != nil || accountErr != nil || !slices.Equal(account, want) {
		t.Errorf("got %q, %v, %v", account, err, accountErr)
	}
}

// checkAnyFile holds for any bytes: they are read, or refused in words.
func checkAnyFile(t rapid.TB, content string) {
	paper, err := Read(context.Background(), "", strings.NewReader(content))
	if _, inWords := errors.AsType[problem.Problem](err); err != nil && !inWords {
		t.Fatal(err)
	}
	if slices.ContainsFunc(paper.Questions, func(q exam.Question) bool { return !(q.MaxScore > 0) }) {
		t.Fatalf("%+v", paper.Questions)
	}
}

func TestDamagedFiles(t *testing.T) {
	files := []string{wordPaper(), sample(t, "bank.xml"), sample(t, "bank.gift")}
	sharedtest.Check(t, func(t *rapid.T) {
		content := rapid.SampledFrom(files).Draw(t, "file")
		for range rapid.IntRange(1, 4).Draw(t, "faults") {
			at := rapid.IntRange(0, len(content)).Draw(t, "at")
			content = content[:at] + rapid.StringOfN(rapid.RuneFrom([]rune("{}=~#%:\\\n-0")), 0, 3, -1).Draw(t, "put") + content[min(len(content), at+rapid.IntRange(0, 6).Draw(t, "cut")):]
		}
		checkAnyFile(t, content)
	})
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f, "bank.xml"))
	f.Add(sample(f, "bank.gift"))
	f.Fuzz(func(t *testing.T, content string) { checkAnyFile(t, content) })
}

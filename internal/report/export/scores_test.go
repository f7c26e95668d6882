package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionsheet"
	"zhubi/internal/sheet/sheettest"
	"zhubi/internal/sheet/workbook"
)

func sampleScores() (Report, []exam.Score) {
	one, two, three := exam.Student{ID: "007", Name: "=1+1", Class: "1班"}, exam.Student{ID: "123456789012345678"}, exam.Student{ID: "-x"}
	score := func(student exam.Student, question, text string, status exam.Status, result grader.Result) exam.Score {
		return exam.Score{Answer: exam.Answer{Student: student, QuestionID: question, Text: text}, Status: status, Result: result, Type: grader.Subjective, MaxScore: 5}
	}
	report := Report{Sources: analysis.Sources{Thesaurus: "core", Method: "points"}, Questions: sheettest.Paper(sheettest.TestPaper), Warnings: []problem.Problem{problem.NewKind("question_not_answered", "no answers to %s", "没有题目 %s 的作答").At(problem.Place{File: "a.csv"}, "9")}}
	return report, []exam.Score{
		score(one, "001", "=改变变比", exam.Auto, grader.Result{Score: 2.5, Confidence: 0.875, Points: []grader.Point{
			{Text: "改变变比", Marks: 2.5, Earned: 2.5, Reason: why.Matched, Span: &grader.Span{Start: 1, End: 5, Text: "改变变比"}},
			{Text: "无功补偿", Marks: 2.5, Reason: why.Missing}}}),
		score(two, "002", "", exam.Blank, grader.Result{Confidence: 1}),
		score(one, "002", "[图片]", exam.Unscored, grader.Result{NeedsReview: true, Flags: []why.Flag{why.HasPicture}}),
		score(three, "001", "", exam.Absent, grader.Result{}),
	}
}

func written(format sheet.Format) *bytes.Buffer {
	var out bytes.Buffer
	report, scores := sampleScores()
	sheettest.Check(WriteScores(&out, format, report, slices.Values(scores)))
	return &out
}

func sheetText(book *excelize.File, name string) string {
	var lines []string
	for _, row := range sheettest.Must(book.GetRows(name)) {
		lines = append(lines, strings.Join(row, ","))
	}
	return strings.Join(lines, "\n")
}

func TestScoresAsCSV(t *testing.T) {
	_, scores := sampleScores()
	plain := written(sheet.PlainCSV).String()
	lines := strings.Split(plain, "\n")
	sheettest.Equal(t, lines[0], "student_id,question_id,score,max_score,type,status,needs_review,name,class,confidence,flags,explanation,thesaurus,marked_by,meaning_model")
	sheettest.Equal(t, lines[1], "007,001,2.5,5,subjective,auto,false,'=1+1,1班,0.88,,"+scores[0].Explain(problem.English)+",core,,")
	sheettest.Equal(t, lines[2], "123456789012345678,002,0,5,subjective,blank,false,,,1.00,,,core,,")
	sheettest.Equal(t, lines[4], "'-x,001,,5,subjective,absent,false,,,,,,core,,")
	sheettest.Equal(t, celltext.Identifier("'-x"), "-x")
	sheettest.Equal(t, written(sheet.CSV).String(), "\ufeff"+plain)
}

func TestScoresAsJSON(t *testing.T) {
	var got struct {
		Thesaurus string
		Warnings  []struct{ Code string }
		Results   []map[string]any
	}
	sheettest.Check(json.Unmarshal(written(sheet.JSON).Bytes(), &got))
	sheettest.Equal(t, fmt.Sprintln(got.Thesaurus, got.Warnings, len(got.Results), got.Results[0]["score"], got.Results[2]["score"], got.Results[0]["name"]),
		"core [{question_not_answered}] 4 2.5 <nil> =1+1\n")
	var empty bytes.Buffer
	sheettest.Check(WriteScores(&empty, sheet.JSON, Report{}, slices.Values([]exam.Score{})))
	sheettest.Equal(t, json.Valid(empty.Bytes()), true)
}

func TestScoresAsWorkbook(t *testing.T) {
	book := sheettest.Must(excelize.OpenReader(written(sheet.XLSX)))
	sheettest.Equal(t, fmt.Sprint(book.GetSheetList()), "[成绩 明细 说明]")
	sheettest.Equal(t, sheetText(book, "成绩"), "学号,姓名,班级,总分,待评分题数,需复核题数,第001题（5分）,第002题（3分）\n"+
		"007,=1+1,1班,2.5,1,1,2.5,待评分\n123456789012345678,,,0,0,0,,0\n-x,,,缺考,0,0,缺考")
	details := strings.Split(sheetText(book, "明细"), "\n")
	sheettest.Equal(t, details[1], "007,=1+1,1班,001,2.5,5,自动评分,,0.88,,=改变变比,改变变比,2.5,2.5,改变变比,答对")
	sheettest.Equal(t, details[2], "007,=1+1,1班,001,,,,,,,,无功补偿,0,2.5,,未答到")
	sheettest.Equal(t, strings.Contains(sheetText(book, "说明"), "评分方法,按得分点") && strings.Contains(sheetText(book, "说明"), "同义词词库,核心词库") && strings.Contains(sheetText(book, "说明"), "没有题目 9 的作答"), true)
	for _, cell := range []string{"A2", "A3", "B2"} {
		sheettest.Equal(t, sheettest.Must(book.GetCellType("成绩", cell)), excelize.CellTypeInlineString)
		sheettest.Equal(t, sheettest.Must(book.GetCellFormula("成绩", cell)), "")
	}
}

func TestFullSheetContinues(t *testing.T) {
	var out bytes.Buffer
	writer := sheettest.Must(workbook.New(&out, headings.TotalsSheet))
	writer.SheetRows = 3
	report, scores := sampleScores()
	sheettest.Check(writeScores(writer, report, slices.Values(scores)))
	book := sheettest.Must(excelize.OpenReader(&out))
	sheettest.Equal(t, strings.HasSuffix(sheetText(book, "成绩 2"), "分）\n-x,,,缺考,0,0,缺考"), true)
	sheettest.Equal(t, len(sheettest.Must(book.GetRows("明细 3"))), 2)
}

func TestWriteTable(t *testing.T) {
	write := func(format sheet.Format) *bytes.Buffer {
		var out bytes.Buffer
		sheettest.Check(sheet.WriteTable(&out, format, []string{"id", "n"}, [][]any{{"01", -0.5}, {" @a", nil}}))
		return &out
	}
	sheettest.Equal(t, write(sheet.PlainCSV).String(), "id,n\n01,-0.5\n' @a,\n")
	sheettest.Equal(t, write(sheet.JSON).String(), `[{"id":"01","n":-0.5},{"id":" @a","n":null}]`+"\n")
	sheettest.Equal(t, sheetText(sheettest.Must(excelize.OpenReader(write(sheet.XLSX))), "结果"), "id,n\n01,-0.5\n @a")
}

func TestAGuardedCellReadsBackAsItWas(t *testing.T) {
	var out bytes.Buffer
	sheettest.Check(sheet.WriteTable(&out, sheet.CSV, []string{"question_id", "question", "max_score", "reference"}, [][]any{{"1", "最低气温是多少？", 2, "-5℃"}}))
	questions, _, err := questionsheet.Read("q.csv", &out)
	sheettest.Check(err)
	sheettest.Equal(t, questions[0].References[0], "-5℃")
}

func TestWriteErrorsAreReturned(t *testing.T) {
	report, scores := sampleScores()
	_, closed := io.Pipe()
	sheettest.Check(closed.Close())
	for _, format := range []sheet.Format{sheet.PlainCSV, sheet.CSV, sheet.XLSX, sheet.JSON, "pdf"} {
		if WriteScores(closed, format, report, slices.Values(scores)) == nil {
			t.Errorf("%s: a failed write went unreported", format)
		}
	}
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]sheet.Format{"-": sheet.PlainCSV, "a.b/成绩.CSV": sheet.CSV, "a.xlsx": sheet.XLSX, "a.json": sheet.JSON} {
		sheettest.Equal(t, sheettest.Must(sheet.FormatOf(path)), want)
	}
	_, err := sheet.FormatOf("a.xls")
	sheettest.Equal(t, sheettest.Refusal(t, err), "unknown_format 0")
}

func BenchmarkWriteScores(b *testing.B) {
	report, samples := sampleScores()
	scores := func(yield func(exam.Score) bool) {
		score := samples[0]
		score.Answer.Text = sheettest.BenchmarkText
		for i := 0; i < sheettest.BenchmarkAnswers && yield(score); i++ {
			score.Answer.Student.ID, score.Answer.QuestionID = fmt.Sprintf("%08d", i/2), report.Questions[i%2].ID
		}
	}
	for _, format := range []sheet.Format{sheet.CSV, sheet.JSON, sheet.XLSX} {
		b.Run(string(format), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				sheettest.Check(WriteScores(io.Discard, format, report, scores))
			}
		})
	}
}

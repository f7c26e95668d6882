package sheet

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
)

func sampleScores() (Report, []exam.Score) {
	one, two, three := exam.Student{ID: "007", Name: "=1+1", Class: "1班"}, exam.Student{ID: "123456789012345678"}, exam.Student{ID: "-x"}
	score := func(student exam.Student, question, text string, status exam.Status, result grader.Result) exam.Score {
		return exam.Score{Answer: exam.Answer{Student: student, QuestionID: question, Text: text}, Status: status, Result: result, Type: grader.Subjective, MaxScore: 5}
	}
	report := Report{Sources: analysis.Sources{Thesaurus: "core", Method: "points"}, Questions: paper(testPaper), Warnings: []problem.Problem{questionNotAnswered.At(problem.Place{File: "a.csv"}, "9")}}
	return report, []exam.Score{
		score(one, "001", "=改变变比", exam.Auto, grader.Result{Score: 2.5, Confidence: 0.875, Points: []grader.Point{
			{Text: "改变变比", Marks: 2.5, Earned: 2.5, Reason: why.Matched, Span: &grader.Span{Start: 1, End: 5, Text: "改变变比"}},
			{Text: "无功补偿", Marks: 2.5, Reason: why.Missing}}}),
		score(two, "002", "", exam.Blank, grader.Result{Confidence: 1}),
		score(one, "002", "[图片]", exam.Unscored, grader.Result{NeedsReview: true, Flags: []why.Flag{why.HasPicture}}),
		score(three, "001", "", exam.Absent, grader.Result{}),
	}
}

func written(format Format) *bytes.Buffer {
	var out bytes.Buffer
	report, scores := sampleScores()
	check(WriteScores(&out, format, report, slices.Values(scores)))
	return &out
}

func sheetText(book *excelize.File, name string) string {
	var lines []string
	for _, row := range must(book.GetRows(name)) {
		lines = append(lines, strings.Join(row, ","))
	}
	return strings.Join(lines, "\n")
}

func TestScoresAsCSV(t *testing.T) {
	_, scores := sampleScores()
	plain := written(PlainCSV).String()
	lines := strings.Split(plain, "\n")
	equal(t, lines[0], "student_id,question_id,score,max_score,type,status,needs_review,name,class,confidence,flags,explanation,thesaurus,marked_by,meaning_model")
	equal(t, lines[1], "007,001,2.5,5,subjective,auto,false,'=1+1,1班,0.88,,"+scores[0].Explain(problem.English)+",core,,")
	equal(t, lines[2], "123456789012345678,002,0,5,subjective,blank,false,,,1.00,,,core,,")
	equal(t, lines[4], "'-x,001,,5,subjective,absent,false,,,,,,core,,")
	equal(t, Identifier("'-x"), "-x")
	equal(t, written(CSV).String(), "\ufeff"+plain)
}

func TestScoresAsJSON(t *testing.T) {
	var got struct {
		Thesaurus string
		Warnings  []struct{ Code string }
		Results   []map[string]any
	}
	check(json.Unmarshal(written(JSON).Bytes(), &got))
	equal(t, fmt.Sprintln(got.Thesaurus, got.Warnings, len(got.Results), got.Results[0]["score"], got.Results[2]["score"], got.Results[0]["name"]),
		"core [{question_not_answered}] 4 2.5 <nil> =1+1\n")
	var empty bytes.Buffer
	check(WriteScores(&empty, JSON, Report{}, slices.Values([]exam.Score{})))
	equal(t, json.Valid(empty.Bytes()), true)
}

func TestScoresAsWorkbook(t *testing.T) {
	book := must(excelize.OpenReader(written(XLSX)))
	equal(t, fmt.Sprint(book.GetSheetList()), "[成绩 明细 说明]")
	equal(t, sheetText(book, "成绩"), "学号,姓名,班级,总分,待评分题数,需复核题数,第001题（5分）,第002题（3分）\n"+
		"007,=1+1,1班,2.5,1,1,2.5,待评分\n123456789012345678,,,0,0,0,,0\n-x,,,缺考,0,0,缺考")
	details := strings.Split(sheetText(book, "明细"), "\n")
	equal(t, details[1], "007,=1+1,1班,001,2.5,5,自动评分,,0.88,,=改变变比,改变变比,2.5,2.5,改变变比,答对")
	equal(t, details[2], "007,=1+1,1班,001,,,,,,,,无功补偿,0,2.5,,未答到")
	equal(t, strings.Contains(sheetText(book, "说明"), "同义词词库,core") && strings.Contains(sheetText(book, "说明"), "没有题目 9 的作答"), true)
	for _, cell := range []string{"A2", "A3", "B2"} {
		equal(t, must(book.GetCellType("成绩", cell)), excelize.CellTypeInlineString)
		equal(t, must(book.GetCellFormula("成绩", cell)), "")
	}
}

func TestFullSheetContinues(t *testing.T) {
	writer := must(newWorkbookWriter(totalsSheet))
	writer.sheetRows = 3
	var out bytes.Buffer
	report, scores := sampleScores()
	check(writer.writeScores(&out, report, slices.Values(scores)))
	book := must(excelize.OpenReader(&out))
	equal(t, strings.HasSuffix(sheetText(book, "成绩 2"), "分）\n-x,,,缺考,0,0,缺考"), true)
	equal(t, len(must(book.GetRows("明细 3"))), 2)
}

func TestWriteTable(t *testing.T) {
	write := func(format Format) *bytes.Buffer {
		var out bytes.Buffer
		check(WriteTable(&out, format, []string{"id", "n"}, [][]any{{"01", -0.5}, {" @a", nil}}))
		return &out
	}
	equal(t, write(PlainCSV).String(), "id,n\n01,-0.5\n' @a,\n")
	equal(t, write(JSON).String(), `[{"id":"01","n":-0.5},{"id":" @a","n":null}]`+"\n")
	equal(t, sheetText(must(excelize.OpenReader(write(XLSX))), "结果"), "id,n\n01,-0.5\n @a")
}

func TestAGuardedCellReadsBackAsItWas(t *testing.T) {
	var out bytes.Buffer
	check(WriteTable(&out, CSV, []string{"question_id", "question", "max_score", "reference"}, [][]any{{"1", "最低气温是多少？", 2, "-5℃"}}))
	questions, _, err := ReadQuestions("q.csv", &out)
	check(err)
	equal(t, questions[0].References[0], "-5℃")
}

func TestWriteErrorsAreReturned(t *testing.T) {
	report, scores := sampleScores()
	_, closed := io.Pipe()
	check(closed.Close())
	for _, format := range []Format{PlainCSV, CSV, XLSX, JSON, "pdf"} {
		if WriteScores(closed, format, report, slices.Values(scores)) == nil {
			t.Errorf("%s: a failed write went unreported", format)
		}
	}
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]Format{"-": PlainCSV, "a.b/成绩.CSV": CSV, "a.xlsx": XLSX, "a.json": JSON} {
		equal(t, must(FormatOf(path)), want)
	}
	_, err := FormatOf("a.xls")
	equal(t, refusal(t, err), "unknown_format 0")
}

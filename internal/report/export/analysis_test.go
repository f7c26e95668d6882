package export

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/sheettest"
)

func TestAnalysisAsWorkbook(t *testing.T) {
	report, scores := sampleScores()
	for i := range report.Questions {
		report.Questions[i].KnowledgePoints = []string{"=调压"}
	}
	var out bytes.Buffer
	sheettest.Check(WriteAnalysis(&out, report, slices.Values(scores), func() (*analysis.Analysis, error) {
		return examtest.Analyse(t.Context(), report.Questions, slices.Values(scores), analysis.Options{Warnings: report.Warnings})
	}))
	book := sheettest.Must(excelize.OpenReader(&out))
	sheettest.Equal(t, strings.Join(book.GetSheetList(), " "), "成绩 明细 总体统计 分数段 试题分析 失分点 常见混淆 知识点 掌握概率 推荐练习 说明")
	sheettest.Equal(t, sheetText(book, "成绩"), sheetText(sheettest.Must(excelize.OpenReader(written(sheet.XLSX))), "成绩"))
	for name, want := range map[string]string{
		"总体统计": "\n全体,3,1,2,1,0,0\n未填班级,2,1,1,0,0,0\n1班,1,0,1,1,0,0",
		"失分点":  "\n全体,001,无功补偿,1,1,0,100%\n",
		"掌握概率": "\n007,=1+1,1班,",
		"说明":   report.Warnings[0].Message(problem.Chinese),
	} {
		if got := sheetText(book, name); strings.Count(got, want) != 1 {
			t.Errorf("%s should hold %q once:\n%s", name, want, got)
		}
	}
	sheettest.Equal(t, sheettest.Must(book.GetCellFormula("掌握概率", "B2"))+sheettest.Must(book.GetCellFormula("掌握概率", "D1")), "")
}

func TestAFailedAnalysisFailsTheWorkbook(t *testing.T) {
	report, scores := sampleScores()
	failure := errors.New("stopped")
	if err := WriteAnalysis(io.Discard, report, slices.Values(scores), func() (*analysis.Analysis, error) { return nil, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

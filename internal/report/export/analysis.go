package export

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/sheet/workbook"
)

// WriteAnalysis writes the report's workbook: the sheets of [WriteScores], then the statistics, mastery and practice.
// It reads the scores once and then calls analyse, so an [analysis.Analyser] can watch them go by.
// The analysis's notes stand in for the report's warnings.
func WriteAnalysis(w io.Writer, report Report, scores iter.Seq[exam.Score], analyse func() (*analysis.Analysis, error)) error {
	book, err := workbook.New(w, report.totalsName())
	if err != nil {
		return err
	}
	g := newGradebook(book, report)
	if err := g.writeMarks(scores); err != nil {
		return err
	}
	analysis, err := analyse()
	if err != nil {
		return err
	}
	a := analysisBook{book, analysis}
	if err := writeTables(book, a.tables()...); err != nil {
		return err
	}
	if err := g.writeAbout(a.about()); err != nil {
		return err
	}
	return book.Finish()
}

type analysisBook struct {
	*workbook.Writer
	*analysis.Analysis
}

type analysisTable struct {
	name    string
	frozen  int
	columns []workbook.Column
	rows    iter.Seq[[]any]
}

func writeTables(book *workbook.Writer, tables ...analysisTable) error {
	for _, table := range tables {
		sheet := workbook.Sheet{Book: book, Name: table.name, Columns: table.columns, Frozen: table.frozen}
		for row := range table.rows {
			if err := sheet.Add(row...); err != nil {
				return err
			}
		}
		if err := sheet.Finish(); err != nil {
			return err
		}
	}
	return nil
}

func levelStyle(book *workbook.Writer, level statistics.Level) int {
	return map[statistics.Level]int{statistics.Mastered: book.Styles.Mastered, statistics.Uncertain: book.Styles.Uncertain, statistics.Weak: book.Styles.Weak}[level]
}

func (a analysisBook) tables() []analysisTable {
	tables := []analysisTable{a.overview(), a.bands(), a.items(), a.missedPoints(), a.confusions()}
	if len(a.Knowledge.Points) > 0 {
		tables = append(tables, a.knowledge())
	}
	if a.Diagnosis != nil {
		tables = append(tables, a.mastery(), a.practice())
	}
	return tables
}

// figure is a number in a style, or an empty cell where there is none.
func figure(style int, value *float64) any {
	if value == nil {
		return nil
	}
	return workbook.Cell{Style: style, Value: rounded(*value, 1e6)}
}

func (a analysisBook) percent(value *float64) any { return figure(a.Styles.Percent, value) }
func (a analysisBook) decimal(value *float64) any { return figure(a.Styles.Hundredths, value) }

func rating(rate func(float64) statistics.Rating, value *float64) any {
	if value == nil {
		return nil
	}
	return rate(*value).Chinese
}

func (a analysisBook) student(s exam.Student, cells ...any) []any {
	return append([]any{a.Text(s.ID), s.Name, s.Class}, cells...)
}

func (a analysisBook) mastery() analysisTable {
	columns := slices.Clone(studentColumnSpecs)
	for _, point := range a.Knowledge.Points {
		columns = append(columns, column(point, 15))
	}
	return analysisTable{"掌握概率", 2, append(columns, column("建议先复习", 30)), func(yield func([]any) bool) {
		for _, s := range a.Students {
			cells := make([]any, len(a.Knowledge.Points))
			for k, verdict := range s.Verdicts(a.Items) {
				cells[k] = figure(levelStyle(a.Writer, verdict.Level()), &verdict.Probability)
			}
			if !yield(a.student(s.Student, append(cells, a.Knowledge.Names(s.StudyFirst))...)) {
				return
			}
		}
	}}
}

func (a analysisBook) practice() analysisTable {
	columns := slices.Concat(studentColumnSpecs, []workbook.Column{column("目的", 8), column("练习", 16), column("题目", 50), column("理由", 60)})
	return analysisTable{"推荐练习", 2, columns, func(yield func([]any) bool) {
		for _, s := range a.Students {
			for _, p := range s.Practice {
				if !yield(a.student(s.Student, p.Purpose(), p.Title(), p.Text, p.Reason.Chinese)) {
					return
				}
			}
		}
	}}
}

func (a analysisBook) about() [][2]string {
	rows := [][2]string{
		{"总分统计", fmt.Sprintf("只统计成绩完整的学生。满分 %s 分；达到满分的 %v%% 为及格，%v%% 为优秀。分数段含下限。",
			exam.FormatMarks(a.FullMarks), 100*statistics.PassRate, 100*statistics.ExcellentRate)},
		{"难度", "平均分与满分之比，即得分率；越大越容易。"},
		{"区分度", "总分前 27% 与后 27% 学生的得分率之差。"},
		{"信度", "克龙巴赫 α 系数。"},
	}
	if a.Knowledge.Suggested {
		rows = append(rows, [2]string{"知识点", "试题没有标注知识点。表中的知识点是系统根据本体概念建议的，请核对。"})
	}
	if a.Diagnosis == nil {
		rows = append(rows, [2]string{"没有诊断", a.NoDiagnosis.Chinese})
	} else {
		rows = append(rows, [2]string{"掌握概率", fmt.Sprintf("由 %s 模型估计。不低于 %d%% 为已掌握（蓝色），不高于 %d%% 为未掌握（橙色），其间或与相关题目的得分不符的为不确定（灰色斜体）。",
			a.Diagnosis.Model, statistics.MasteredPercent, statistics.WeakPercent)})
	}
	for _, note := range a.Notes {
		rows = append(rows, [2]string{"提示", note.Chinese})
	}
	return rows
}

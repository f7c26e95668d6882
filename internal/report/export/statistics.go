package export

import (
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/sheet/workbook"
)

// byClass is a table with rows for everyone and then for each class, which its first column names.
func (a analysisBook) byClass(name string, columns []workbook.Column, rows func(*statistics.Group) [][]any) analysisTable {
	return analysisTable{name, 1, append([]workbook.Column{column("范围", 14)}, columns...), func(yield func([]any) bool) {
		for i, stats := range slices.Concat([]statistics.Group{a.Overall}, a.Classes) {
			scope := "全体"
			if i > 0 {
				scope = exam.ClassTitle(stats.Class)
			}
			for _, row := range rows(&stats) {
				if !yield(append([]any{scope}, row...)) {
					return
				}
			}
		}
	}}
}

// narrow makes columns just wide enough for their headers, which are in Chinese.
func narrow(headers ...string) []workbook.Column {
	columns := make([]workbook.Column, len(headers))
	for i, header := range headers {
		columns[i] = column(header, max(8, float64(len(header))*2/3+3))
	}
	return columns
}

func (a analysisBook) overview() analysisTable {
	columns := narrow("人数", "缺考", "成绩不完整", "待评分作答", "需复核作答", "计入人数", "平均分", "中位数", "标准差", "最低分", "最高分",
		"得分率", "及格率", "优秀率", "难度", "区分度", "信度")
	return a.byClass("总体统计", columns, func(s *statistics.Group) [][]any {
		row := []any{s.Students, s.Absent, s.Incomplete, s.Unscored, s.Unreviewed}
		t := s.Totals
		if t == nil {
			return [][]any{append(row, 0)}
		}
		return [][]any{append(row, t.Students, a.decimal(&t.Mean), t.Median, a.decimal(&t.Deviation), t.Lowest, t.Highest,
			a.percent(&t.Rate), a.percent(&t.Passed), a.percent(&t.Excellent), a.decimal(&t.Rate), a.decimal(t.Discrimination), a.decimal(t.Reliability))}
	})
}

func (a analysisBook) bands() analysisTable {
	return a.byClass("分数段", []workbook.Column{column("分数段", 14), column("人数", 8), column("比例", 8)}, func(s *statistics.Group) (rows [][]any) {
		if s.Totals == nil {
			return nil
		}
		for band, students := range slices.Backward(s.Totals.Bands[:]) {
			rows = append(rows, []any{a.Text(a.BandRange(band)), students, a.percent(new(float64(students) / float64(s.Totals.Students)))})
		}
		return rows
	})
}

func (a analysisBook) items() analysisTable {
	columns := slices.Concat(narrow("题号", "题型"), []workbook.Column{column("知识点", 24)}, narrow("满分", "已评人数", "平均分", "得分率", "难度", "难度评价",
		"区分度", "区分度评价", "满分人数", "零分人数", "未作答", "待评分", "需复核", "常见错选", "错选人数", "猜对", "失误", "拟合偏差", "拟合"))
	return a.byClass("试题分析", columns, func(s *statistics.Group) (rows [][]any) {
		for i, stats := range s.Items {
			item := a.Items[i]
			row := []any{a.Text(item.ID), exam.TypeText(item.Type), a.Knowledge.Names(item.KnowledgePoints), item.MaxScore,
				stats.Scored, a.decimal(stats.Mean), a.percent(stats.Rate), a.decimal(stats.Rate), rating(statistics.RateDifficulty, stats.Rate),
				a.decimal(stats.Discrimination), rating(statistics.RateDiscrimination, stats.Discrimination),
				stats.Full, stats.Zero, stats.Blank, stats.Unscored, stats.Unreviewed, nil, nil}
			if stats.WrongChoice != "" {
				row = append(row[:len(row)-2], stats.WrongChoice, stats.WrongChoosers)
			}
			if a.Diagnosis != nil && a.Diagnosis.Items[i] != nil {
				fit := a.Diagnosis.Items[i]
				row = append(row, a.percent(fit.Guess), a.percent(fit.Slip), a.decimal(fit.Misfit), fit.Rating.Chinese)
			}
			rows = append(rows, row)
		}
		return rows
	})
}

func (a analysisBook) missedPoints() analysisTable {
	columns := append([]workbook.Column{column("题号", 8), column("得分点", 60)}, narrow("作答人数", "未得分", "部分得分", "失分率")...)
	return a.byClass("失分点", columns, func(s *statistics.Group) (rows [][]any) {
		for _, p := range s.MissedPoints {
			rows = append(rows, []any{a.Text(a.Items[p.Item].ID), p.Text, p.Answers, p.Missed, p.Partial, a.percent(&p.Lost)})
		}
		return rows
	})
}

func (a analysisBook) confusions() analysisTable {
	columns := []workbook.Column{column("题号", 8), column("得分点", 40), column("应为", 26), column("学生写成", 26), column("类型", 20), column("人数", 8)}
	return a.byClass("常见混淆", columns, func(s *statistics.Group) (rows [][]any) {
		for _, c := range s.Confusions {
			rows = append(rows, []any{a.Text(a.Items[c.Item].ID), c.Point, c.Expected, c.Found, c.Kind(a.Items[c.Item]), c.Students})
		}
		return rows
	})
}

func (a analysisBook) knowledge() analysisTable {
	header := "知识点"
	if a.Knowledge.Suggested {
		header = "知识点（系统建议）"
	}
	columns := append([]workbook.Column{column(header, 22), column("先修知识点", 26)}, narrow("得分率", "平均掌握概率", "已掌握人数", "不确定人数", "未掌握人数")...)
	return a.byClass("知识点", columns, func(s *statistics.Group) (rows [][]any) {
		for k, stats := range s.Knowledge {
			row := []any{a.Knowledge.Points[k], a.Knowledge.Names(a.Knowledge.Prerequisites[k]), a.percent(stats.Rate)}
			if stats.Mastery != nil {
				row = append(row, a.percent(stats.Mastery), stats.Mastered, stats.Uncertain, stats.Weak)
			}
			rows = append(rows, row)
		}
		return rows
	})
}

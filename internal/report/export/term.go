package export

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/workbook"
)

// WriteTerm writes a term's estimates and advice. As CSV it has a row for each student, knowledge point and sitting.
func WriteTerm(w io.Writer, format sheet.Format, t *course.Term, advice []course.Advice, notes []problem.Note) error {
	switch format {
	case sheet.XLSX:
		return writeTermWorkbook(w, t, advice, notes)
	case sheet.JSON:
		return json.NewEncoder(w).Encode(struct {
			course.Overview
			Students []course.Report `json:"students"`
			Warnings []problem.Note  `json:"warnings"`
		}{t.Overview(nil), lists.Map(t.InClass(nil), func(i int) course.Report { return t.Report(i, advice[i]) }), append([]problem.Note{}, notes...)})
	}
	return streamTable(w, format, []string{"student_id", "knowledge_point", "sitting", "mastery", "level", "earned", "possible", "latest"}, 0, func(yield func([]any) bool) {
		for _, student := range t.Students {
			for k, estimates := range student.Estimates {
				for n, e := range estimates {
					if !yield([]any{student.ID, t.Points[k], t.Sittings[e.Sitting].Title, fourDecimals(e.Probability), string(e.Level()),
						exam.RoundMarks(e.Earned), exam.RoundMarks(e.Possible), exam.OneIf(n == len(estimates)-1)}) {
						return
					}
				}
			}
		}
	})
}

type termBook struct {
	*workbook.Writer
	*course.Term
	advice []course.Advice
}

func writeTermWorkbook(w io.Writer, t *course.Term, advice []course.Advice, notes []problem.Note) error {
	const first = "目前掌握"
	book, err := workbook.New(w, first)
	if err != nil {
		return err
	}
	about := [][]any{{"掌握概率综合了截至当时的各次考试和测验。蓝色为已掌握，橙色为未掌握，灰色斜体为不确定，空白为没有考到。"}}
	for _, note := range notes {
		about = append(about, []any{note.Chinese})
	}
	b := termBook{book, t, advice}
	if err := writeTables(book, b.now(first), b.classes(), b.students(), b.practice(), analysisTable{"说明", 0, []workbook.Column{column("说明", 110)}, slices.Values(about)}); err != nil {
		return err
	}
	return book.Finish()
}

// byStudent yields the rows that some function makes of each student, after their number, name and class.
func (b termBook) byStudent(name string, columns []workbook.Column, rows func(i int) [][]any) analysisTable {
	return analysisTable{name, 2, slices.Concat(studentColumnSpecs, columns), func(yield func([]any) bool) {
		for i, s := range b.Students {
			for _, row := range rows(i) {
				if !yield(append([]any{b.Text(s.ID), s.Name, s.Class}, row...)) {
					return
				}
			}
		}
	}}
}

func (b termBook) cell(e course.Estimate) any {
	return figure(levelStyle(b.Writer, e.Level()), &e.Probability)
}

func (b termBook) now(name string) analysisTable {
	columns := lists.Map(b.Points, func(point string) workbook.Column { return column(point, 15) })
	return b.byStudent(name, append(columns, column("建议先复习", 30)), func(i int) [][]any {
		cells := make([]any, len(b.Points))
		for k := range cells {
			if e, known := b.Students[i].Now(k); known {
				cells[k] = b.cell(e)
			}
		}
		return [][]any{append(cells, strings.Join(b.advice[i].StudyFirst, "、"))}
	})
}

func (b termBook) sittingColumns() []workbook.Column {
	return append([]workbook.Column{column("知识点", 20)}, lists.Map(b.Sittings, func(s course.Held) workbook.Column { return column(s.Title, 15) })...)
}

func (b termBook) classes() analysisTable {
	var rows [][]any
	add := func(title string, class *string) {
		for _, trend := range b.Trend(b.InClass(class)) {
			cells := make([]any, len(b.Sittings))
			for _, step := range trend.Steps {
				cells[step.Sitting] = figure(b.Styles.Percent, &step.Mastery)
			}
			rows = append(rows, append([]any{title, trend.Name}, cells...))
		}
	}
	if add("全体", nil); len(b.Classes()) > 1 {
		for _, class := range b.Classes() {
			add(exam.ClassTitle(class), &class)
		}
	}
	return analysisTable{"班级趋势", 2, append([]workbook.Column{column("班级", 14)}, b.sittingColumns()...), slices.Values(rows)}
}

func (b termBook) students() analysisTable {
	return b.byStudent("学生趋势", b.sittingColumns(), func(i int) (rows [][]any) {
		for k, estimates := range b.Students[i].Estimates {
			cells := make([]any, len(b.Sittings))
			for _, e := range estimates {
				cells[e.Sitting] = b.cell(e)
			}
			if estimates != nil {
				rows = append(rows, append([]any{b.Points[k]}, cells...))
			}
		}
		return rows
	})
}

func (b termBook) practice() analysisTable {
	return b.byStudent("推荐练习", []workbook.Column{column("目的", 8), column("题号", 12), column("题目", 50), column("理由", 60)}, func(i int) [][]any {
		return lists.Map(b.advice[i].Practice, func(p course.Practice) []any { return []any{p.Purpose(), b.Text(p.ItemID), p.Text, p.Chinese} })
	})
}

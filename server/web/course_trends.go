package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
	"zhubi/internal/service/courses"
	"zhubi/internal/service/files"
	"zhubi/internal/service/paging"
)

// trendTable has a row a knowledge point and a column a sitting.
type trendTable struct {
	Sittings []course.Held
	Rows     []trendRow
}

type trendRow struct {
	Name string
	// Cells are nil where the sitting did not test the point.
	Cells []*masteryCell
	Now   string
}

type masteryCell struct {
	Mastery float64
	// Level is empty for a group's mean.
	Level statistics.Level
	Note  string
}

// Words name the level, so that no meaning rests on colour alone.
func (c masteryCell) Words() string { return c.Level.In(problem.Chinese) }

// Line gives the points of an SVG polyline in a box of 100 by 24. The first is doubled, so that a lone one shows.
func (r trendRow) Line() string {
	var points []string
	for n, cell := range r.Cells {
		if cell != nil {
			points = append(points, fmt.Sprintf("%.1f,%.1f", 100*float64(n)/float64(max(len(r.Cells)-1, 1)), 24*(1-cell.Mastery)))
		}
	}
	return strings.Join(slices.Concat(points[:min(1, len(points))], points), " ")
}

func ownCell(step course.OwnStep) *masteryCell {
	return &masteryCell{step.Mastery, step.Level, "得分 " + marks(step.Earned) + "/" + marks(step.Possible)}
}

type courseTrendPage struct {
	courses.Trend
	Tabs  []choice
	Table trendTable
	// Tested are the points that the class has been tested on, which Pupils' cells follow.
	Tested []string
	Pupils []pupilRow
	Pager  pager
}

type pupilRow struct {
	course.Report
	Cells []*masteryCell
}

const (
	listedPupils = 100
	// classPrefix lets the class without a name be chosen too.
	classPrefix = "="
)

func showCourseTrend(v *visit) error {
	var class *string
	if name, chosen := strings.CutPrefix(v.field("class"), classPrefix); chosen {
		class = &name
	}
	trend, err := v.service.Courses.Trend(v.ctx, v.actor, v.course.ID, class)
	students, studentsErr := v.service.Courses.Students(v.ctx, v.actor, v.course.ID, class, paging.Numbered(v.pageNumber(), listedPupils))
	if err := cmp.Or(err, studentsErr); err != nil {
		return err
	}
	page := courseTrendPage{Trend: trend, Table: classTable(trend), Pager: v.numberedPager(students.Next)}
	if len(trend.Classes) > 1 {
		page.Tabs = []choice{{"", "全体", class == nil}}
		for _, name := range trend.Classes {
			page.Tabs = append(page.Tabs, choice{classPrefix + name, exam.ClassTitle(name), class != nil && *class == name})
		}
	}
	for _, point := range trend.Points {
		if len(point.Steps) > 0 {
			page.Tested = append(page.Tested, point.Name)
		}
	}
	for _, student := range students.Items {
		row := pupilRow{student, make([]*masteryCell, len(page.Tested))}
		for _, own := range student.Points {
			if k := slices.Index(page.Tested, own.Name); k >= 0 {
				row.Cells[k] = ownCell(own.OwnStep)
			}
		}
		page.Pupils = append(page.Pupils, row)
	}
	return v.page("course", page)
}

func classTable(trend courses.Trend) trendTable {
	table := trendTable{Sittings: trend.Sittings}
	for _, point := range trend.Points {
		row := trendRow{point.Name, make([]*masteryCell, len(trend.Sittings)), "还没有考到"}
		for _, step := range point.Steps {
			row.Cells[step.Sitting] = &masteryCell{Mastery: step.Mastery, Note: fmt.Sprintf("%d 人参加", step.Tested)}
			row.Now = fmt.Sprintf("已掌握 %d 人，未掌握 %d 人，不确定 %d 人", step.Mastered, step.Weak, step.Uncertain)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

type courseStudentPage struct {
	courses.Student
	Table trendTable
	Bank  courses.Bank
}

func showCourseStudent(v *visit) error {
	student, err := v.service.Courses.Student(v.ctx, v.actor, v.course.ID, v.field("id"))
	bank, bankErr := v.service.Courses.Bank(v.ctx, v.actor, v.course.ID)
	if err := cmp.Or(err, bankErr); err != nil {
		return err
	}
	page := courseStudentPage{student, trendTable{Sittings: student.Sittings}, bank}
	for _, own := range student.Points {
		row := trendRow{own.Name, make([]*masteryCell, len(student.Sittings)), own.Level.In(problem.Chinese)}
		for _, step := range own.Steps {
			row.Cells[step.Sitting] = ownCell(step)
		}
		page.Table.Rows = append(page.Table.Rows, row)
	}
	return v.page("course-student", page)
}

func recordPractice(v *visit) error {
	result := course.Result{StudentID: v.field("id"), ItemID: v.field("item")}
	if v.text("score") != "" {
		score, err := v.number("score", "得分")
		if err != nil {
			return err
		}
		result.Score = &score
	}
	_, err := v.service.Courses.AddResults(v.ctx, v.actor, v.course.ID, []course.Result{result})
	return v.done(err, v.course.At("/student", "id", result.StudentID), "已记下，这道题不会再推荐给这名学生。")
}

func undoPractice(v *visit) error {
	err := v.service.Courses.DeleteResult(v.ctx, v.actor, v.course.ID, v.field("of"), v.field("item"))
	return v.done(err, v.course.At("/student", "id", v.field("id")), "这条练习记录已撤销。")
}

func exportCourse(v *visit) error {
	file, err := v.service.Courses.Export(v.ctx, v.actor, v.course.ID)
	return v.download(files.Export{File: file, ContentType: files.WorkbookType}, err)
}

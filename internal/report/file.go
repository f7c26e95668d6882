package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
)

// MaxFileStudents is the most students that one view of a report file lists, and the most whose pages the file holds.
const MaxFileStudents = 300

// fileStyles lay out the page around the fragments, and show one view at a time without a script.
//
//go:embed file.css
var fileStyles string

// WriteReport writes a self-contained file with a view of everyone, and of each class. Up to [MaxFileStudents], it also
// holds each student's page, for which it calls scoresOf, unless that is nil.
func WriteReport(w io.Writer, title string, analysed *analysis.Analysis, scoresOf func(studentID string) ([]exam.Score, error)) error {
	classes, pages := first(listedClasses, analysed.Classes), analysed.Students
	if scoresOf == nil || len(pages) > MaxFileStudents {
		pages = nil
	}
	// Views go by number, so that no user's text becomes an address.
	classAt, studentAt, members := map[string]string{}, map[string]string{}, map[string][]analysis.StudentReport{}
	for i, class := range classes {
		classAt[class.Class] = "#class-" + strconv.Itoa(i+1)
	}
	for i, student := range pages {
		studentAt[student.Student.ID] = "#student-" + strconv.Itoa(i+1)
	}
	for _, student := range analysed.Students {
		if class := student.Student.Class; classAt[class] != "" && len(members[class]) < MaxFileStudents {
			members[class] = append(members[class], student)
		}
	}
	const home = "#everyone"
	links := Links{Everyone: home, Class: func(name string) string { return classAt[name] }, Student: func(id string) string { return studentAt[id] }}
	view := ClassView{Title: title, Summary: &analysed.Summary, Links: links}

	return writeFile(w, title+" · 考试分析报告", func() error {
		for i, class := range classes {
			view.Class, view.Students = &classes[i], members[class.Class]
			if err := writeView(w, classAt[class.Class], func() error { return WriteClass(w, view) }); err != nil {
				return err
			}
		}
		for i, student := range pages {
			scores, err := scoresOf(student.Student.ID)
			if err != nil {
				return err
			}
			page := StudentView{title, &analysed.Summary, &pages[i], scores, home}
			if err := writeView(w, studentAt[student.Student.ID], func() error { return WriteStudent(w, page) }); err != nil {
				return err
			}
		}
		// It comes last, since a selector can hide only what follows the view that was asked for.
		view.Class, view.Students = nil, first(MaxFileStudents, analysed.Students)
		return writeView(w, home, func() error { return WriteClass(w, view) })
	})
}

// WriteStudentFile writes one student's page as a self-contained file.
func WriteStudentFile(w io.Writer, view StudentView) error {
	view.Back = ""
	student := view.Student.Student
	return writeFile(w, strings.TrimSpace(student.ID+" "+student.Name)+" · "+view.Title, func() error { return WriteStudent(w, view) })
}

func writeFile(w io.Writer, title string, body func() error) error {
	if err := render(w, "head", map[string]any{"Title": title, "Styles": template.CSS(fileStyles + stylesheet)}); err != nil {
		return err
	}
	return closeWith(w, body, "</body>\n</html>\n")
}

func writeView(w io.Writer, address string, body func() error) error {
	if _, err := fmt.Fprintf(w, `<div class="view" id="%s">`, address[1:]); err != nil {
		return err
	}
	return closeWith(w, body, "</div>\n")
}

func closeWith(w io.Writer, body func() error, closing string) error {
	if err := body(); err != nil {
		return err
	}
	_, err := io.WriteString(w, closing)
	return err
}

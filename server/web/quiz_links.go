package web

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/quizzes"
	"zhubi/internal/service/students"
)

type linkForm struct {
	Quiz    quizzes.Quiz
	Classes []classSize
	// Student is set when the page was opened for one student.
	Student string
}

type classSize struct {
	Name, Title string
	Students    int
}

func (v *visit) examStudents() ([]students.Student, error) {
	return paging.All(func(p paging.Page) (paging.List[students.Student], error) {
		return v.service.Students.List(v.ctx, v.actor, v.exam.ID, students.StudentFilter{}, p)
	})
}

func showLinkForm(v *visit) error {
	quiz, err := v.service.Quizzes.Get(v.ctx, v.actor, v.exam.ID, v.quizID())
	if err != nil {
		return err
	}
	classes, err := v.classSizes()
	if err != nil {
		return err
	}
	return v.page("quiz-links", linkForm{quiz, classes, v.field("student")})
}

func (v *visit) classSizes() (classes []classSize, _ error) {
	students, err := v.examStudents()
	sizes := map[string]int{}
	for _, student := range students {
		sizes[student.Class]++
	}
	for _, class := range slices.Sorted(maps.Keys(sizes)) {
		classes = append(classes, classSize{class, exam.ClassTitle(class), sizes[class]})
	}
	return classes, err
}

// typedStudents reads lines of a number, a name and a class. Cells pasted from a spreadsheet may hold spaces or be empty.
func typedStudents(text string) (students []exam.Student) {
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.NewReplacer("，", "\t", ",", "\t").Replace(line), "\t")
		if len(cells) == 1 {
			cells = strings.Fields(line)
		}
		cells = append(cells, "", "", "")
		student := exam.Student{ID: tidy(cells[0]), Name: tidy(cells[1]), Class: tidy(strings.Join(cells[2:], " "))}
		if student != (exam.Student{}) && student.ID != "学号" {
			students = append(students, student)
		}
	}
	return students
}

func (v *visit) chosenStudents() ([]exam.Student, error) {
	if v.checked("student") {
		return []exam.Student{{ID: v.field("student")}}, nil
	}
	known, err := v.examStudents()
	var chosen []exam.Student
	typed := typedStudents(v.field("typed"))
	places := make(map[string]int, len(typed))
	for i, student := range typed {
		if places[student.ID] = i; student.ID == "" {
			return nil, invalid("“%s”缺少学号", cmp.Or(student.Name, student.Class))
		}
	}
	for _, student := range known {
		if slices.Contains(v.fields("class"), student.Class) {
			chosen = append(chosen, student.Student())
		}
		if i, named := places[student.ID]; named {
			typed[i].Name, typed[i].Class = cmp.Or(typed[i].Name, student.Name), cmp.Or(typed[i].Class, student.Class)
		}
	}
	if chosen = append(chosen, typed...); err == nil && len(chosen) == 0 {
		err = invalid("请选择班级，或填写学生")
	}
	return chosen, err
}

type issuedLinks struct {
	quizzes.IssuedLinks
	handout
}

func issueLinks(v *visit) error {
	students, err := v.chosenStudents()
	if err != nil {
		return err
	}
	request := quizzes.LinkRequest{Students: students, Hours: int(v.whole("hours")), Replace: v.checked("replace")}
	issued, err := v.service.Quizzes.IssueLinks(v.ctx, v.actor, v.exam.ID, v.quizID(), request)
	if err != nil {
		return err
	}
	result := issuedLinks{issued, v.newHandout(quizLink(""))}
	for _, link := range issued.Links {
		result.add(link.StudentID, link.Name, link.Class, link.Token, link.ExpiresAt)
	}
	return v.fragment("quiz-links", "issued", result)
}

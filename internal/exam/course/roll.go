package course

import (
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// roll knows a course's students across sittings, whose sheets may write one student in several ways.
type roll struct {
	known []identity.Known
	// at has positions among the known, by id.
	at      map[string]int
	doubted []string
}

func newRoll(roster []exam.Student) *roll {
	r := &roll{at: map[string]int{}}
	for i, student := range roster {
		r.known, r.at[student.ID] = append(r.known, identity.Known{Student: student}), i
	}
	return r
}

// place returns the position of each row's student. A row in doubt is someone new, since two students' results must
// never be mixed, unless only the class has changed.
func (r *roll) place(title string, rows []exam.Student) ([]int, error) {
	sheet := identity.Sheet{Rows: rows, Decisions: identity.Decisions{Rows: map[string]identity.Decision{}, Otherwise: identity.New}}
	plan, err := identity.Match(r.known, nobodyDeleted, identity.Sheet{Rows: rows})
	if err == nil && plan.Doubts != nil {
		claimed := map[string]bool{}
		for _, doubt := range plan.Doubts {
			if other := doubt.Candidates[0]; doubt.Reason == identity.ClassDiffers && identity.SameNumberAndName(doubt.Row, other) && !claimed[other.ID] {
				sheet.Decisions.Rows[doubt.Row.ID], claimed[other.ID] = identity.Decision{Action: identity.Same}, true
			} else {
				r.doubted = append(r.doubted, describe(doubt.Row)+" ("+title+") / "+strings.Join(lists.Map(doubt.Candidates, describe), " / "))
			}
		}
		plan, err = identity.Match(r.known, nobodyDeleted, sheet)
	}
	return lists.Map(plan.Placements, r.admit), err
}

func (r *roll) admit(p identity.Placement) int {
	if p.Was.ID == "" {
		r.at[p.Student.ID], r.known = len(r.known), append(r.known, identity.Known{Student: p.Student, Aliases: []exam.Student{p.Row}})
		return len(r.known) - 1
	}
	// A student keeps the id under which they first came, since results on the bank are kept by it.
	i := r.at[p.Was.ID]
	r.known[i].Name, r.known[i].Class = p.Student.Name, p.Student.Class
	return i
}

func nobodyDeleted(string) bool { return false }

// find returns the positions of those ids that are surely a known student's, as 7 may be 007's.
func (r *roll) find(ids []string) (map[string]int, error) {
	found := map[string]int{}
	var others []exam.Student
	for _, id := range ids {
		if i, known := r.at[id]; known {
			found[id] = i
		} else {
			others = append(others, exam.Student{ID: id})
		}
	}
	plan, err := identity.Match(r.known, nobodyDeleted, identity.Sheet{Rows: others})
	for _, p := range plan.Placements {
		if p.Was.ID != "" {
			found[p.Row.ID] = r.at[p.Was.ID]
		}
	}
	return found, err
}

func describe(s exam.Student) string {
	return strings.Join(strings.Fields(s.Class+" "+s.ID+" "+s.Name), " ")
}

var studentsInDoubt = problem.NewKind("students_in_doubt",
	"these count as different students; if they are one, correct the number, name or class in the exam: %s",
	"以下学生的学号、姓名或班级对不上，已分开计算。如果是同一人，请到那场考试的学生名单里改正：%s")

func (r *roll) notes() []problem.Note { return problem.NoteOnNames(nil, studentsInDoubt, r.doubted) }

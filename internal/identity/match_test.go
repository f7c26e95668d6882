package identity

import (
	"fmt"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// students reads "id,name,class" for each, with semicolons between.
func students(list string) (all []exam.Student) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' }) {
		fields := strings.Split(item+",,", ",")
		all = append(all, exam.Student{ID: fields[0], Name: fields[1], Class: fields[2]})
	}
	return all
}

// answered reads students who have answers, each followed by any aliases after a bar.
func answered(list string) (known []Known) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' }) {
		own, aliases, _ := strings.Cut(item, "|")
		known = append(known, Known{students(own)[0], students(aliases), true})
	}
	return known
}

// outline writes +id for a new student, the id of a known one, old>new for a changed id, and ?reason(candidates).
func outline(plan Plan) string {
	var parts []string
	for _, p := range plan.Placements {
		switch p.Was.ID {
		case "":
			parts = append(parts, "+"+p.Student.ID)
		case p.Student.ID:
			parts = append(parts, p.Student.ID)
		default:
			parts = append(parts, p.Was.ID+">"+p.Student.ID)
		}
	}
	for _, d := range plan.Doubts {
		parts = append(parts, fmt.Sprintf("?%s%v", d.Reason, lists.Map(d.Candidates, func(s exam.Student) string { return s.ID })))
	}
	return strings.Join(parts, " ")
}

func wasDeleted(id string) bool { return id == "99" }

func TestMatch(t *testing.T) {
	for name, c := range map[string]struct{ known, rows, want string }{
		"a first sheet keeps its ids":            {"", "1班-1,甲,1班;2班-1,乙,2班;01,丙", "+1班-1 +2班-1 +01"},
		"the same sheet again":                   {"1,甲,1班;s2", "1,甲,1班;s2", "1 s2"},
		"another class's seats":                  {"1,甲,1班", "1,乙,2班;2,丙,2班", "+2班-1 +2班-2"},
		"another class's seats, with no names":   {"1,,1班", "1,,2班", "+2班-1"},
		"another year's seats":                   {"1,甲,高一1班", "1,乙,高二1班", "+高二1班-1"},
		"another class's seats, with no class":   {"1,甲", "1,乙", "?name_differs[1]"},
		"a class only for the second sheet":      {"1", "1,,2班", "?too_little[1]"},
		"namesakes in two classes":               {"甲,甲,1班", "甲,甲,2班", "+2班-甲"},
		"namesakes, with no class":               {"甲,甲;乙,乙", "甲,甲;丙,丙", "+丙 ?too_little[甲]"},
		"names again, with a latecomer":          {"甲,甲;乙,乙", "甲,甲;乙,乙;丙,丙", "甲 乙 +丙"},
		"namesakes with numbers, in one sheet":   {"1,甲", "1,甲;2,甲", "1 +2"},
		"namesakes by serial number":             {"甲-3,甲;甲-9,甲", "甲-9,甲;甲-3,甲", "甲-9 甲-3"},
		"a name that two students have":          {"1,甲;2,甲", "甲,甲", "?several[1 2]"},
		"a name that was told apart before":      {"甲,甲;甲(2),甲", "甲,甲", "?several[甲 甲(2)]"},
		"another student's number":               {"2401,甲;2402,乙", "2401,乙", "?several[2401 2402]"},
		"another class's long number":            {"2401,甲,1班", "2401,乙,2班", "?name_differs[2401]"},
		"a corrected number":                     {"2401,甲,1班", "2410,甲,1班", "?number_differs[2401]"},
		"a changed class":                        {"7,甲,1班", "7,甲,2班", "?class_differs[7]"},
		"another name for a class":               {"甲,甲,初一1班", "甲,甲,七1班", "?class_differs[甲]"},
		"leading zeros":                          {"0012,甲;0013", "12,甲;13", "0012 0013"},
		"ids that differ only in zeros":          {"1;01", "01;1", "01 1"},
		"spellings of a class and a name":        {"高一(1)班-1,甲乙,高一(1)班", "1,甲 乙,高一1班", "高一(1)班-1"},
		"names against a roster's numbers":       {"1,甲,1班;2,乙,1班", "甲,甲;乙", "1 2"},
		"numbers for those who had only names":   {"甲,甲", "7,甲,1班", "甲>7"},
		"one class and then two":                 {"1,甲,1班", "1班-1,甲,1班;2班-1,乙,2班", "1 +2班-1"},
		"one class unnamed and then two":         {"1,甲", "1班-1,甲,1班;2班-1,乙,2班", "1 +2班-1"},
		"two classes and then one":               {"1班-1,甲,1班;2班-1,乙,2班", "1,乙", "2班-1"},
		"a seat in either class":                 {"1,甲,1班;2班-1,乙,2班", "1", "?several[1 2班-1]"},
		"an exported id":                         {"1,甲,1班;2班-1,乙,2班", "2班-1", "2班-1"},
		"two rows that fit one student":          {"甲,甲", "1,甲,1班;2,甲,2班", "?too_little[甲] ?too_little[甲]"},
		"a slip that was settled before":         {"2401,甲;2402,乙|2401,乙", "2401,乙", "2402"},
		"a bare number that was once corrected":  {"2410|2401", "2401", "?number_differs[2410]"},
		"a deleted student":                      {"1,甲", "99,乙", "?deleted[]"},
		"a deleted student's seat, in any class": {"2班-99,乙,2班", "99", "?deleted[2班-99]"},
	} {
		plan, err := Match(answered(c.known), wasDeleted, Sheet{Rows: students(c.rows)})
		if got := outline(plan); got != c.want || err != nil {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, c.want)
		}
	}
}

func TestDecisions(t *testing.T) {
	one := func(row string, action Action, student string) Decisions {
		return Decisions{Rows: map[string]Decision{row: {action, student}}}
	}
	for name, c := range map[string]struct {
		known, rows string
		Decisions
		want string
	}{
		"same":                         {"2401,甲", "2410,甲", one("2410", Same, ""), "2401"},
		"update":                       {"2401,甲", "2410,甲", one("2410", Update, "2401"), "2401>2410"},
		"update to a number in use":    {"2401,甲;2402,乙", "2401,乙", one("2401", Update, "2402"), "2402>2401(2)"},
		"update a class in an id":      {"1,乙,3班;2班-1,甲,2班", "1,甲,4班", one("1", Update, ""), "2班-1>4班-1"},
		"new":                          {"1,甲", "1,乙", one("1", New, ""), "+1(2)"},
		"skip":                         {"1,甲", "1,乙", one("1", Skip, ""), ""},
		"no doubt, so no decision":     {"1,甲", "1,甲", one("1", New, ""), "1"},
		"same as which":                {"1,甲;2,甲", "甲,甲", one("甲", Same, ""), "?several[1 2]"},
		"all the same, but for a name": {"1,甲;2,乙", "3,甲;2,丙", Decisions{Otherwise: Same}, "1 ?name_differs[2]"},
		"all new, but for the deleted": {"1,甲", "1,乙,2班;99,丙,2班", Decisions{Otherwise: New}, "+2班-1 ?deleted[]"},
		"a deleted student by name":    {"", "99,丙", one("99", New, ""), "+99"},
		"one student twice":            {"甲,甲", "1,甲;2,甲", Decisions{Otherwise: Same}, "bad_decision"},
		"a student who is not there":   {"1,甲", "1,乙", one("1", Same, "2"), "bad_decision"},
		"an action that is not one":    {"1,甲", "1,乙", one("1", "merge", ""), "bad_decision"},
	} {
		plan, err := Match(answered(c.known), wasDeleted, Sheet{Rows: students(c.rows), Decisions: c.Decisions})
		if got := outline(plan) + problem.CodeOf(err); got != c.want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, c.want)
		}
	}
}

func TestOnlyARosterPutsZerosBack(t *testing.T) {
	for isRoster, want := range map[bool]string{true: "12>0012 0013", false: "12 0013"} {
		if plan, err := Match(answered("12,甲;0013,乙"), wasDeleted, Sheet{Rows: students("0012,甲;13,乙"), IsRoster: isRoster}); outline(plan) != want {
			t.Errorf("got %s (%v), want %s", outline(plan), err, want)
		}
	}
}

func TestSpellingsOfAClass(t *testing.T) {
	for other, want := range map[string]agreement{
		"高一1班": agrees, "高一（１）班": agrees, "高一一班": agrees, "高1-01": agrees, "高一年级 1 班": agrees,
		"1班": unknown, "一班": unknown, "": unknown,
		"高二1班": unlike, "实验班": unlike, "高一11班": differs, "高一十一班": differs, "11班": differs, "高一(2)班": differs,
	} {
		if got := classOf("高一(1)班").compare(classOf(other)); got != want {
			t.Errorf("%s: got %d, want %d", other, got, want)
		}
	}
}

func TestStudentsAreFoundInACrowd(t *testing.T) {
	var known []Known
	var rows []exam.Student
	for i := range 3 * crowd {
		class := fmt.Sprint(i, "班")
		known = append(known, Known{Student: exam.Student{ID: class + "-1", Name: "甲", Class: class}})
		rows = append(rows, exam.Student{ID: fmt.Sprint("0", class, "-01"), Name: "甲", Class: "0" + class})
	}
	plan, err := Match(known, wasDeleted, Sheet{Rows: rows})
	if err != nil || len(plan.Placements) != len(rows) {
		t.Fatalf("%s: %v", outline(plan), err)
	}
	for i, p := range plan.Placements {
		if p.Student != known[i].Student {
			t.Errorf("%v is taken for %v", p.Row, p.Student)
		}
	}
}

package identity

import (
	"zhubi/internal/problem"
)

// Action is an answer to a doubt.
type Action string

// The actions.
const (
	// Same keeps the student's number, name and class, and Update takes the row's.
	Same   Action = "same"
	Update Action = "update"
	New    Action = "new"
	Skip   Action = "skip"
)

// Decision settles one doubt.
type Decision struct {
	Action    Action `json:"action" enum:"same,update,new,skip" doc:"same: the row is that student. update: so it is, and the student takes its number, name and class. new: it is someone else. skip: leave the row out."`
	StudentID string `json:"student_id,omitempty" doc:"For same and update. It may be left out if the doubt has one candidate."`
}

// Decisions settle a sheet's doubts. One about a row that is not in doubt is ignored, so the same decisions can be sent again.
type Decisions struct {
	Rows      map[string]Decision `json:"decisions,omitempty" doc:"By the student_id of each doubt's row."`
	Otherwise Action              `json:"otherwise,omitempty" enum:"same,update,new,skip" doc:"Settles the other doubts. Here same and update settle only those with one candidate, whose name is not another, and new brings back no deleted student."`
}

// decide returns what to do with a row, which is nothing while it is in doubt, and the student whom it is.
func (r register) decide(f finding, decisions Decisions) (Action, int, error) {
	switch {
	case f.student != nobody:
		return Same, f.student, nil
	case f.doubt == "":
		return New, nobody, nil
	}
	d, own := decisions.Rows[f.row.ID]
	if !own {
		d.Action = decisions.Otherwise
	}
	switch {
	case d.Action == "", !own && f.doubt == Deleted && d.Action != Skip:
		return "", nobody, nil
	case d.Action == New || d.Action == Skip:
		return d.Action, nobody, nil
	case d.Action != Same && d.Action != Update:
		return "", nobody, unknownAction.At(problem.Place{}, d.Action)
	case r.has(d.StudentID):
		return d.Action, r.byID[d.StudentID], nil
	case d.StudentID != "":
		return "", nobody, unknownStudent.At(problem.Place{}, f.row.ID, d.StudentID)
	case len(f.possible) == 1 && (own || f.doubt != NameDiffers):
		return d.Action, f.possible[0], nil
	}
	return "", nobody, nil
}

var (
	unknownAction = problem.NewKind("bad_decision",
		"%q is not one of same, update, new and skip",
		"无法识别的选择“%s”，请重新选择")
	unknownStudent = problem.NewKind("bad_decision",
		"row %q is said to be student %q, whom the exam does not have",
		"表中的 %s 被认作学生 %s，但本场考试没有这名学生；请刷新后重新选择")
	placedTwice = problem.NewKind("bad_decision",
		"rows %q and %q cannot both be student %q; skip one, or make it a new student",
		"表中的 %s 和 %s 不能都是学生 %s；请把其中一行改为新学生或不导入")
)

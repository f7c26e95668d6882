package students

import (
	"cmp"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Directory says what has become of the ids that a platform sends. An id that a student has is always that student's.
type Directory struct {
	deleted map[string]bool
	former  map[string][]store.Alias
}

// LookUp reads the directory for some students.
func LookUp(tx *store.Tx, examID string, students []exam.Student) (Directory, error) {
	ids := lists.Map(students, func(s exam.Student) string { return s.ID })
	slices.Sort(ids)
	ids = slices.Compact(ids)
	aliases, err := tx.AliasesAmong(examID, ids)
	wasDeleted, deletedErr := tx.Deleted(examID)
	d := Directory{map[string]bool{}, map[string][]store.Alias{}}
	for _, alias := range aliases {
		d.former[alias.ID] = append(d.former[alias.ID], alias)
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return d.former[id] == nil && !wasDeleted(id) })
	for _, id := range ids {
		if wasDeleted(id) {
			d.deleted[id] = true
			delete(d.former, id)
		}
	}
	present, presentErr := tx.StudentsAmong(examID, ids)
	for _, student := range present {
		delete(d.deleted, student.ID)
		delete(d.former, student.ID)
	}
	return d, cmp.Or(err, deletedErr, presentErr)
}

// Check refuses a student who was deleted for good.
func (d Directory) Check(student exam.Student) error {
	if d.deleted[student.ID] {
		return deletedStudent.With()
	}
	return nil
}

// Follow gives the present id of the one student who had this one. It leaves out the name and class, which a teacher may
// have corrected too.
func (d Directory) Follow(student exam.Student) exam.Student {
	heirs := map[string]bool{}
	var heir exam.Student
	for _, alias := range d.former[student.ID] {
		if !identity.Contradict(alias.Student, student) {
			heirs[alias.StudentID], heir.ID = true, alias.StudentID
		}
	}
	if len(heirs) == 1 {
		return heir
	}
	return student
}

var deletedStudent = refusal.New(refusal.Conflict, "student_deleted", "this student was deleted for good; to take them back, put them on the roster",
	"这名学生已被永久删除；如需重新加入，请先把他列入学生名单")

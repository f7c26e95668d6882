package exam

import (
	"cmp"
)

// Roll gathers distinct students, each with the last name and class given.
type Roll struct {
	Students []Student
	at       map[string]int
}

func (r *Roll) Add(student Student) {
	i, known := r.at[student.ID]
	if !known {
		if r.at == nil {
			r.at = map[string]int{}
		}
		i, r.Students = len(r.Students), append(r.Students, student)
		r.at[student.ID] = i
	}
	r.Students[i].Name, r.Students[i].Class = cmp.Or(student.Name, r.Students[i].Name), cmp.Or(student.Class, r.Students[i].Class)
}

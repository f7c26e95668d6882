package identity

import (
	"slices"

	"zhubi/internal/exam"
)

// Known is one of an exam's students.
type Known struct {
	exam.Student
	// Aliases are the other descriptions under which the student has come.
	Aliases []exam.Student
	// Answered says that a wrong match would replace answers.
	Answered bool
}

// register finds students by their positions among the known.
type register struct {
	known   []Known
	people  []person
	byID    map[string]int
	byFacts map[[3]string][]int
	byAlias map[string][]int
}

// crowd bounds the students who are compared for sharing a fact, so that matching takes linear time. Those who share two
// facts are listed apart, and so are found in any crowd.
const crowd = 50

func newRegister(known []Known) register {
	r := register{known, make([]person, len(known)), make(map[string]int, len(known)), map[[3]string][]int{}, map[string][]int{}}
	for i, student := range known {
		r.people[i], r.byID[student.ID] = personOf(student.Student), i
		for _, facts := range r.people[i].lookups() {
			if len(r.byFacts[facts]) < crowd {
				r.byFacts[facts] = append(r.byFacts[facts], i)
			}
		}
		for _, alias := range student.Aliases {
			if key := personOf(alias).key(); !slices.Contains(r.byAlias[key], i) {
				r.byAlias[key] = append(r.byAlias[key], i)
			}
		}
	}
	return r
}

func (p person) lookups() (facts [][3]string) {
	class := "in" + p.class.key
	if p.number != "" {
		facts = append(facts, [3]string{p.number}, [3]string{p.number, "", class})
	}
	if p.name != "" {
		facts = append(facts, [3]string{"", p.name}, [3]string{"", p.name, class})
	}
	if p.number != "" && p.name != "" {
		facts = append(facts, [3]string{p.number, p.name})
	}
	return facts
}

// possible lists the students whom a row could be.
func (r register) possible(row person) (found []int) {
	for _, facts := range row.lookups() {
		found = append(found, r.byFacts[facts]...)
	}
	if i, exists := r.byID[row.ID]; exists {
		found = append(found, i)
	}
	found = slices.DeleteFunc(found, func(i int) bool { return !likenessOf(row, r.people[i]).possible() })
	found = append(found, r.byAlias[row.key()]...)
	slices.Sort(found)
	return slices.Compact(found)
}

// strength is above 0 if nothing speaks against a row being a student. An alias of one fact could be anyone's.
func (r register) strength(row person, student int) int {
	strength := likenessOf(row, r.people[student]).strength()
	if row.facts() > 1 && slices.Contains(r.byAlias[row.key()], student) {
		return max(strength, row.facts())
	}
	return strength
}

// best returns the one student who fits a row better than any other, with the strength of the match, or 0 if there is none.
func (r register) best(row person, possible []int) (student, strength int) {
	var tied []int
	for _, i := range possible {
		switch s := r.strength(row, i); {
		case s > strength:
			tied, strength = []int{i}, s
		case s == strength && s > 0:
			tied = append(tied, i)
		}
	}
	// 01 and 1 may be two students of one class.
	if len(tied) > 1 && !slices.ContainsFunc(tied, func(i int) bool { return r.people[i].class != r.people[tied[0]].class }) {
		tied = slices.DeleteFunc(tied, func(i int) bool { return r.people[i].written != row.written })
	}
	if len(tied) != 1 {
		return 0, 0
	}
	return tied[0], strength
}

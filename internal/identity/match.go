package identity

import (
	"slices"

	"zhubi/internal/exam"
)

// Reason says why a row is in doubt.
type Reason string

// The reasons.
const (
	NameDiffers   Reason = "name_differs"
	NumberDiffers Reason = "number_differs"
	ClassDiffers  Reason = "class_differs"
	// Several students could be the row.
	Several Reason = "several"
	// TooLittle is a row that says too little to be told from another class's student, or from another row.
	TooLittle Reason = "too_little"
	Deleted   Reason = "deleted"
)

// Doubt is a row that only a person can place.
type Doubt struct {
	Row        exam.Student
	Reason     Reason
	Candidates []exam.Student
}

// Sheet is a list of students to place.
type Sheet struct {
	// Rows have distinct ids.
	Rows []exam.Student
	// IsRoster lets the sheet put back the leading zeros of a number.
	IsRoster bool
	Decisions
}

// nobody stands for a position among the known.
const nobody = -1

// finding is what the rules make of a row: a student, a doubt, or with neither a new student.
type finding struct {
	row      person
	student  int
	strength int
	possible []int
	doubt    Reason
}

// Match places a sheet's rows among the known students. WasDeleted tells the ids of those who were deleted for good.
// The error is a [problem.Problem] with the decisions.
func Match(known []Known, wasDeleted func(id string) bool, sheet Sheet) (Plan, error) {
	r := newRegister(known)
	findings := make([]finding, len(sheet.Rows))
	for i, row := range sheet.Rows {
		f := finding{row: personOf(row)}
		f.possible = r.possible(f.row)
		if f.student, f.strength = r.best(f.row, f.possible); f.strength == 0 {
			f.student = nobody
		}
		findings[i] = f
	}
	dropRivals(findings)
	r.dropGuesses(findings, wasDeleted)
	r.findDoubts(findings, wasDeleted)
	return r.plan(findings, sheet)
}

// dropRivals leaves a student to the one row that fits best, if there is one.
func dropRivals(findings []finding) {
	type claim struct{ strength, rows int }
	claims := map[int]claim{}
	for _, f := range findings {
		if c := claims[f.student]; f.strength > c.strength {
			claims[f.student] = claim{f.strength, 1}
		} else if f.strength == c.strength {
			claims[f.student] = claim{c.strength, c.rows + 1}
		}
	}
	for i, f := range findings {
		if claims[f.student] != (claim{f.strength, 1}) {
			findings[i].student = nobody
		}
	}
}

// dropGuesses takes back the matches that rest on one fact, where there is cause to think that the row is someone else.
func (r register) dropGuesses(findings []finding, wasDeleted func(string) bool) {
	var answered, again, strangers int
	for _, student := range r.known {
		answered += exam.OneIf(student.Answered)
	}
	for _, f := range findings {
		strangers += exam.OneIf(len(f.possible) == 0)
		again += exam.OneIf(f.student != nobody && r.known[f.student].Answered)
	}
	// A sheet that brings new students, and leaves out most of those who have answered, is another class's.
	anotherClass := strangers > 0 && 2*again <= answered
	for i, f := range findings {
		if f.student == nobody || f.strength > 1 {
			continue
		}
		known := r.people[f.student]
		byName := compare(f.row.number, known.number) != agrees
		classIsNews := f.row.class.key != "" && known.class.key == ""
		if r.known[f.student].Answered && (byName && anotherClass || !byName && f.row.hasSeatNumber() && classIsNews) || known.ID != f.row.ID && wasDeleted(f.row.ID) {
			findings[i].student = nobody
		}
	}
}

// findDoubts looks at the rows without a student. None of them is a student who has another row in the sheet.
func (r register) findDoubts(findings []finding, wasDeleted func(string) bool) {
	placed := map[int]bool{}
	for _, f := range findings {
		placed[f.student] = true
	}
	for i := range findings {
		f := &findings[i]
		if f.student != nobody {
			continue
		}
		switch f.possible = slices.DeleteFunc(f.possible, func(student int) bool { return placed[student] }); {
		case (wasDeleted(f.row.ID) || wasDeleted(f.row.written)) && (len(f.possible) == 0 || !r.has(f.row.ID)):
			f.doubt = Deleted
		case len(f.possible) == 1:
			f.doubt = likenessOf(f.row, r.people[f.possible[0]]).reason()
		case len(f.possible) > 1:
			f.doubt = Several
		}
	}
}

func (r register) has(id string) bool {
	_, exists := r.byID[id]
	return exists
}

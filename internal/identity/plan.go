package identity

import (
	"cmp"
	"strconv"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// Placement says who a row is.
type Placement struct {
	Row exam.Student
	// Was is the student as known, and has no id for a new one. Student is what to keep from now on.
	Was, Student exam.Student
}

// Plan is what to do with a sheet. A row that is skipped is in neither list.
type Plan struct {
	Placements []Placement
	Doubts     []Doubt
}

func (r register) plan(findings []finding, sheet Sheet) (plan Plan, err error) {
	rowOf := map[int]string{}
	var wanted []person
	for _, f := range findings {
		action, student, err := r.decide(f, sheet.Decisions)
		switch {
		case err != nil:
			return Plan{}, err
		case action == "":
			plan.Doubts = append(plan.Doubts, Doubt{f.row.Student, f.doubt, lists.Map(f.possible, func(i int) exam.Student { return r.known[i].Student })})
		case action == New:
			plan.Placements, wanted = append(plan.Placements, Placement{Row: f.row.Student}), append(wanted, f.row)
		case action == Skip:
		case rowOf[student] != "":
			return Plan{}, placedTwice.At(problem.Place{}, rowOf[student], f.row.ID, r.known[student].ID)
		default:
			rowOf[student] = f.row.ID
			plan.Placements = append(plan.Placements, Placement{Row: f.row.Student, Was: r.known[student].Student})
			wanted = append(wanted, r.people[student].learn(f.row, action == Update, sheet.IsRoster))
		}
	}
	r.giveIDs(plan.Placements, wanted)
	return plan, nil
}

// learn adds to a student what a row knows better. An id changes only with the number.
func (p person) learn(row person, update, isRoster bool) person {
	next := p.Student
	next.Name, next.Class = cmp.Or(p.Name, row.Name), cmp.Or(p.Class, row.Class)
	if update {
		next.Name, next.Class = cmp.Or(row.Name, p.Name), cmp.Or(row.Class, p.Class)
	}
	written := p.written
	switch {
	case row.ID == p.ID:
	case row.number != "" && (p.number == "" || update && row.number != p.number || isRoster && row.number == p.number && len(row.written) > len(p.written)),
		update && p.number == "" && row.name != p.name:
		written = row.written
	}
	if written != p.written || next.Class != p.Class && p.Class != "" && p.ID == p.Class+"-"+p.written {
		next.ID = written
	}
	return personOf(next)
}

// giveIDs gives each student the id that they want, unless it is someone else's. A class whose numbers clash with
// another's has its name put before all of its new ones.
func (r register) giveIDs(placements []Placement, wanted []person) {
	clashing := map[string]bool{}
	for i, p := range wanted {
		for _, other := range r.byFacts[[3]string{p.number}] {
			if p.ID != placements[i].Was.ID && r.known[other].ID != placements[i].Was.ID && p.hasSeatNumber() && p.class.compare(r.people[other].class) != agrees {
				clashing[p.class.key] = true
			}
		}
	}
	given := make(map[string]bool, len(wanted))
	for i, p := range wanted {
		taken := func(id string) bool { return given[id] || r.has(id) && id != placements[i].Was.ID }
		if p.ID != placements[i].Was.ID && p.Class != "" && (taken(p.ID) || p.number != "" && clashing[p.class.key]) {
			p.ID = p.Class + "-" + p.written
		}
		for base, n := p.ID, 2; taken(p.ID); n++ {
			p.ID = base + "(" + strconv.Itoa(n) + ")"
		}
		placements[i].Student, given[p.ID] = p.Student, true
	}
}

// Package identity says which of an exam's students each row of a sheet is, by number, class and name together.
// What is not certain is a [Doubt] for a person to settle.
package identity

import (
	"regexp"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// person is a student as compared. Any of number, name and class may be missing.
type person struct {
	exam.Student
	// written is the number, or the name in its place, without what was added to make the id unique.
	written      string
	number, name string
	class        class
}

var copyMark = regexp.MustCompile(`\(\d+\)$`)

func personOf(s exam.Student) person {
	p := person{Student: s, written: s.ID, name: celltext.Key(s.Name), class: classOf(s.Class)}
	if s.Class != "" {
		p.written = strings.TrimPrefix(p.written, s.Class+"-")
	}
	p.written = copyMark.ReplaceAllString(p.written, "")
	hasDigits := strings.ContainsFunc(p.written, nlp.IsDigit)
	switch {
	case s.Name != "" && (p.written == s.Name && !celltext.AllDigits(s.Name) || strings.HasPrefix(p.written, s.Name+"-")):
	case s.Name == "" && nlp.HasHan(p.written) && !hasDigits:
		p.name = celltext.Key(p.written)
	default:
		p.number = numberKey(p.written)
	}
	return p
}

// numberKey survives a spreadsheet, which drops leading zeros.
func numberKey(number string) string {
	if number = strings.ToLower(celltext.Squeeze(number)); celltext.AllDigits(number) {
		return headings.PlainNumber(number)
	}
	return number
}

// seatDigits is the length of the numbers that each class gives out afresh.
const seatDigits = 3

func (p person) hasSeatNumber() bool {
	return len(p.number) <= seatDigits && celltext.AllDigits(p.number)
}

// key is equal for the spellings of one description.
func (p person) key() string { return p.number + "\x00" + p.name + "\x00" + p.class.key }

// facts counts how many of number, name and class are given.
func (p person) facts() int {
	return exam.OneIf(p.number != "") + exam.OneIf(p.name != "") + exam.OneIf(p.class.key != "")
}

// Contradict reports whether two descriptions have different names, or classes that are surely not the same.
func Contradict(a, b exam.Student) bool {
	p, q := personOf(a), personOf(b)
	return compare(p.name, q.name) == differs || p.class.compare(q.class) == differs
}

// SameNumber reports whether two ids are spellings of one number, as 007 and 7 are.
func SameNumber(a, b string) bool { return numberKey(a) == numberKey(b) }

// SameNumberAndName reports whether two descriptions both give a number and a name, and agree on each.
func SameNumberAndName(a, b exam.Student) bool {
	p, q := personOf(a), personOf(b)
	return compare(p.number, q.number) == agrees && compare(p.name, q.name) == agrees
}

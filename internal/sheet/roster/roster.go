// Package roster says which student each row of a table belongs to.
package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

var scientificNumber = regexp.MustCompile(`^\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+$`)

// Roster says which student each row of an answer sheet belongs to.
type Roster struct {
	Students []exam.Student
	// firstRow is the row on which each student first stands.
	firstRow []sheet.Row
	// OfRow is the student's position for each of the table's rows, or -1 for a row that is skipped.
	OfRow []int
}

// Columns holds column indexes, -1 where the sheet has none. Without a number, the name identifies a student.
type Columns struct {
	ID, Class int
	Names     []int
	// Long says that a student has a row for each question, and repeats that a student may have made several attempts.
	Long, Repeats bool
}

func (c Columns) Key() int {
	if c.ID < 0 {
		return c.Names[0]
	}
	return c.ID
}

func (c Columns) read(row sheet.Row) exam.Student {
	student := exam.Student{ID: celltext.Identifier(row.Cell(c.ID)), Class: celltext.Identifier(row.Cell(c.Class))}
	for _, column := range c.Names {
		part := row.Cell(column)
		if student.Name != "" && part != "" && part[0] < utf8.RuneSelf {
			student.Name += " "
		}
		student.Name += part
	}
	for _, field := range []*string{&student.ID, &student.Name, &student.Class} {
		if celltext.IsBlankMarker(*field) {
			*field = ""
		}
	}
	if c.ID < 0 {
		student.ID = student.Name
	}
	return student
}

// Read identifies students by number, or by class and number when one number is in two classes.
func Read(t sheet.Table, c Columns, warn *sheet.Warnings) (Roster, error) {
	r := Roster{OfRow: make([]int, len(t.Rows))}
	summary := c.summaryRows(t)
	byClass, serials := numbersAreClassLocal(t, c, summary, warn), namesakes(t, c, summary, warn)
	known := map[string]int{}
	for i, row := range t.Rows {
		if summary[i] {
			r.OfRow[i] = -1
			warn.Add(t.Skipped(row))
			continue
		}
		if err := t.CheckComputed(row, c.Key()); err != nil {
			return r, err
		}
		student := c.read(row)
		student.ID += serials[i]
		switch {
		case student.ID == "":
			return r, noStudentID.At(t.At(row, c.Key()))
		case byClass && student.Class == "":
			return r, noClass.At(t.At(row, c.Class))
		}
		number := student.ID
		if byClass {
			student.ID = student.Class + "-" + number
		}
		position, seen := known[student.ID]
		if !seen {
			if scientificNumber.MatchString(number) {
				return r, mangledStudentID.At(t.At(row, c.ID), number)
			}
			position = len(r.Students)
			known[student.ID] = position
			r.Students, r.firstRow = append(r.Students, student), append(r.firstRow, row)
		}
		r.OfRow[i] = position
		earlier := &r.Students[position]
		earlier.Name, earlier.Class = cmp.Or(earlier.Name, student.Name), cmp.Or(earlier.Class, student.Class)
		if differ(student.Name, earlier.Name) || byClass && student.Class != earlier.Class {
			if isRounded(number) {
				return r, mangledStudentID.At(t.At(row, c.ID), number)
			}
			return r, sharedStudentID.At(t.At(row, c.Key()), student.ID, describe(student), describe(*earlier), r.firstRow[position].Number)
		}
	}
	if len(r.Students) == 0 {
		return r, sheet.NoRows.At(t.At(t.Header, -1))
	}
	return r, r.checkRounding(t, c, warn)
}

func differ(a, b string) bool {
	return a != b && a != "" && b != "" && celltext.Key(a) != celltext.Key(b)
}

func describe(student exam.Student) string {
	return celltext.Excerpt(student.Class + " " + student.Name)
}

func numbersAreClassLocal(t sheet.Table, c Columns, summary []bool, warn *sheet.Warnings) bool {
	if c.Class < 0 {
		return false
	}
	classOf := map[string]string{}
	for i, row := range t.Rows {
		student := c.read(row)
		if student.ID == "" || student.Class == "" || summary[i] {
			continue
		}
		if class, seen := classOf[student.ID]; !seen {
			classOf[student.ID] = student.Class
		} else if class != student.Class {
			warn.Add(classLocalNumbers.At(t.At(row, c.Key()), student.ID, class, student.Class))
			return true
		}
	}
	return false
}

// namesakes tells apart students who have one name and no number, by the sheet's serial numbers. It returns what to add to the
// id on each such row. A platform's serial numbers count submissions, so there a repeated name is one student.
func namesakes(t sheet.Table, c Columns, summary []bool, warn *sheet.Warnings) map[int]string {
	serial := slices.IndexFunc(t.Header.Cells, headings.RowNumberNames.Has)
	if c.ID >= 0 || c.Long || c.Repeats || serial < 0 || slices.ContainsFunc(t.Header.Cells, func(header string) bool { return strings.HasSuffix(header, "时间") }) {
		return nil
	}
	type place struct {
		exam.Student
		from *sheet.Origin
	}
	first, serials := map[place]int{}, map[int]string{}
	for i, row := range t.Rows {
		key := place{c.read(row), row.From}
		if earlier, seen := first[key]; !seen {
			first[key] = i
		} else if key.ID != "" && !summary[i] && row.Cell(serial) != "" {
			serials[earlier], serials[i] = "-"+celltext.Identifier(t.Rows[earlier].Cell(serial)), "-"+celltext.Identifier(row.Cell(serial))
			warn.Add(namesakesKeptApart.At(t.At(row, c.Key()), key.Name, t.Rows[earlier].Number))
		}
	}
	return serials
}

// isRounded reports whether a number has only zeros where Excel would have lost its digits.
func isRounded(number string) bool {
	return len(number) > celltext.ExcelDigits && celltext.AllDigits(number) && strings.Trim(number[celltext.ExcelDigits:], "0") == ""
}

// checkRounding refuses long numbers that all end in zeros. One alone, or some among others, may be real.
func (r Roster) checkRounding(t sheet.Table, c Columns, warn *sheet.Warnings) error {
	var rounded []sheet.Row
	long := 0
	for _, row := range r.firstRow {
		if number := celltext.Identifier(row.Cell(c.ID)); len(number) > celltext.ExcelDigits && celltext.AllDigits(number) {
			if long++; isRounded(number) {
				rounded = append(rounded, row)
			}
		}
	}
	for _, row := range rounded {
		if long > 1 && len(rounded) == long {
			return mangledStudentID.At(t.At(row, c.ID), row.Cell(c.ID))
		}
		warn.Add(maybeRoundedID.At(t.At(row, c.ID), row.Cell(c.ID)))
	}
	return nil
}

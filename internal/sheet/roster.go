package sheet

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
)

// excelDigits is how many digits of a number Excel keeps.
const excelDigits = 15

var scientificNumber = regexp.MustCompile(`^\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+$`)

// ReadRoster reads a list of students, naming them as an answer sheet with the same columns would.
// Other columns are passed over, and a repeated student counts once.
func ReadRoster(name string, r io.Reader) ([]exam.Student, []problem.Problem, error) {
	t, err := ReadAnswerTable(name, r, nil, AnswerOptions{})
	if err != nil {
		return nil, nil, err
	}
	d := newDetector(t, nil)
	if err := d.findFields(); err != nil {
		return nil, nil, err
	}
	c := Mapping{Columns: d.columns}.studentColumns()
	if c.id < 0 && c.names == nil {
		return nil, nil, noStudentColumn.At(t.At(t.Header, -1))
	}
	for _, row := range t.Rows {
		if err := t.CheckWidth(row, len(t.Header.Cells)); err != nil {
			return nil, nil, err
		}
	}
	var warn warnings
	warn.add(t.Warnings...)
	listed, err := readRoster(t, c, &warn)
	if err != nil {
		return nil, nil, err
	}
	return listed.students, warn.list(), nil
}

// roster says which student each row of an answer sheet belongs to.
type roster struct {
	students []exam.Student
	// firstRow is the row on which each student first stands.
	firstRow []Row
	// ofRow is the student's position for each of the table's rows, or -1 for a row that is skipped.
	ofRow []int
}

// studentColumns holds column indexes, -1 where the sheet has none. Without a number, the name identifies a student.
type studentColumns struct {
	id, class int
	names     []int
	// long says that a student has a row for each question, and repeats that a student may have made several attempts.
	long, repeats bool
}

func (c studentColumns) key() int {
	if c.id < 0 {
		return c.names[0]
	}
	return c.id
}

func (c studentColumns) read(row Row) exam.Student {
	student := exam.Student{ID: Identifier(row.Cell(c.id)), Class: Identifier(row.Cell(c.class))}
	for _, column := range c.names {
		part := row.Cell(column)
		if student.Name != "" && part != "" && part[0] < utf8.RuneSelf {
			student.Name += " "
		}
		student.Name += part
	}
	for _, field := range []*string{&student.ID, &student.Name, &student.Class} {
		if isBlankMarker(*field) {
			*field = ""
		}
	}
	if c.id < 0 {
		student.ID = student.Name
	}
	return student
}

// readRoster identifies students by number, or by class and number when one number is in two classes.
func readRoster(t Table, c studentColumns, warn *warnings) (roster, error) {
	r := roster{ofRow: make([]int, len(t.Rows))}
	summary := c.summaryRows(t)
	byClass, serials := numbersAreClassLocal(t, c, summary, warn), namesakes(t, c, summary, warn)
	known := map[string]int{}
	for i, row := range t.Rows {
		if summary[i] {
			r.ofRow[i] = -1
			warn.add(t.skipped(row))
			continue
		}
		if err := t.checkComputed(row, c.key()); err != nil {
			return r, err
		}
		student := c.read(row)
		student.ID += serials[i]
		switch {
		case student.ID == "":
			return r, noStudentID.At(t.At(row, c.key()))
		case byClass && student.Class == "":
			return r, noClass.At(t.At(row, c.class))
		}
		number := student.ID
		if byClass {
			student.ID = student.Class + "-" + number
		}
		position, seen := known[student.ID]
		if !seen {
			if scientificNumber.MatchString(number) {
				return r, mangledStudentID.At(t.At(row, c.id), number)
			}
			position = len(r.students)
			known[student.ID] = position
			r.students, r.firstRow = append(r.students, student), append(r.firstRow, row)
		}
		r.ofRow[i] = position
		earlier := &r.students[position]
		earlier.Name, earlier.Class = cmp.Or(earlier.Name, student.Name), cmp.Or(earlier.Class, student.Class)
		if differ(student.Name, earlier.Name) || byClass && student.Class != earlier.Class {
			if isRounded(number) {
				return r, mangledStudentID.At(t.At(row, c.id), number)
			}
			return r, sharedStudentID.At(t.At(row, c.key()), student.ID, describe(student), describe(*earlier), r.firstRow[position].Number)
		}
	}
	if len(r.students) == 0 {
		return r, noRows.At(t.At(t.Header, -1))
	}
	return r, r.checkRounding(t, c, warn)
}

func differ(a, b string) bool { return a != b && a != "" && b != "" && Key(a) != Key(b) }

func describe(student exam.Student) string { return excerpt(student.Class + " " + student.Name) }

func numbersAreClassLocal(t Table, c studentColumns, summary []bool, warn *warnings) bool {
	if c.class < 0 {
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
			warn.add(classLocalNumbers.At(t.At(row, c.key()), student.ID, class, student.Class))
			return true
		}
	}
	return false
}

// namesakes tells apart students who have one name and no number, by the sheet's serial numbers. It returns what to add to the
// id on each such row. A platform's serial numbers count submissions, so there a repeated name is one student.
func namesakes(t Table, c studentColumns, summary []bool, warn *warnings) map[int]string {
	serial := slices.IndexFunc(t.Header.Cells, rowNumberNames.Has)
	if c.id >= 0 || c.long || c.repeats || serial < 0 || slices.ContainsFunc(t.Header.Cells, func(header string) bool { return strings.HasSuffix(header, "时间") }) {
		return nil
	}
	type place struct {
		exam.Student
		from *origin
	}
	first, serials := map[place]int{}, map[int]string{}
	for i, row := range t.Rows {
		key := place{c.read(row), row.from}
		if earlier, seen := first[key]; !seen {
			first[key] = i
		} else if key.ID != "" && !summary[i] && row.Cell(serial) != "" {
			serials[earlier], serials[i] = "-"+Identifier(t.Rows[earlier].Cell(serial)), "-"+Identifier(row.Cell(serial))
			warn.add(namesakesKeptApart.At(t.At(row, c.key()), key.Name, t.Rows[earlier].Number))
		}
	}
	return serials
}

// isRounded reports whether a number has only zeros where Excel would have lost its digits.
func isRounded(number string) bool {
	return len(number) > excelDigits && allDigits(number) && strings.Trim(number[excelDigits:], "0") == ""
}

// checkRounding refuses long numbers that all end in zeros. One alone, or some among others, may be real.
func (r roster) checkRounding(t Table, c studentColumns, warn *warnings) error {
	var rounded []Row
	long := 0
	for _, row := range r.firstRow {
		if number := Identifier(row.Cell(c.id)); len(number) > excelDigits && allDigits(number) {
			if long++; isRounded(number) {
				rounded = append(rounded, row)
			}
		}
	}
	for _, row := range rounded {
		if long > 1 && len(rounded) == long {
			return mangledStudentID.At(t.At(row, c.id), row.Cell(c.id))
		}
		warn.add(maybeRoundedID.At(t.At(row, c.id), row.Cell(c.id)))
	}
	return nil
}

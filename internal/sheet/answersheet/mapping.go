package answersheet

import (
	"io"
	"maps"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
)

// Role is what a column of an answer sheet holds.
type Role string

// The roles. Their values are also the words that an override takes.
const (
	Ignored      Role = "ignore"
	StudentID    Role = "student_id"
	StudentName  Role = "name"
	StudentClass Role = "class"
	// QuestionID makes the layout long: one row an answer.
	QuestionID  Role = "question_id"
	AnswerText  Role = "answer"
	TeacherMark Role = "teacher_score"
	// Unmatched is a column that looks like a question but fits none. Reading refuses it until it is given a role.
	Unmatched Role = "unmatched"
)

// Column is the reading of one column.
type Column struct {
	Header string
	Role   Role
	// Question is the id of the question that an AnswerText or TeacherMark column belongs to, in the wide layout.
	Question string
	// position is the part or blank that the column holds, and draw overrules Question row by row.
	headings.Position
	draw *draw
}

// Mapping says how to read an answer sheet. It can be shown and corrected before [Mapping.Read].
type Mapping struct {
	// Columns has an entry for each column, from A. Several name columns, or columns of one question, are joined.
	Columns []Column
	// Warnings name the guesses made and the columns passed over.
	Warnings []problem.Problem
}

// MarksOnly lists the questions that have a column of marks and none of answers.
func (m Mapping) MarksOnly() (questionIDs []string) {
	for _, column := range m.Columns {
		if column.Role == TeacherMark && !slices.ContainsFunc(m.Columns, func(c Column) bool { return c.Role == AnswerText && c.Question == column.Question }) {
			questionIDs = append(questionIDs, column.Question)
		}
	}
	return questionIDs
}

// ReadTable finds the table of an answer sheet, for [DetectMapping].
func ReadTable(name string, r io.Reader, questions []exam.Question, options Options) (sheet.Table, error) {
	index := questionid.NewIndex(questions)
	// known holds the overridden headers and the stems, as keys, with the role that an override gives.
	known := map[string]Role{}
	for _, question := range index.Printed() {
		known[question.Stem] = AnswerText
	}
	for header, target := range options.Columns {
		known[headings.StemKey(header)] = Role(target)
	}
	delete(known, "")
	rate := func(row sheet.Row) int {
		student, other := 0, 0
		for _, cell := range row.Cells {
			if len(cell) > 2000 || celltext.Trim(cell) == "" {
				continue
			}
			switch who, role := headings.IdentityText(cell), known[headings.StemKey(cell)]; {
			case headings.StudentIDNames.Has(who) || headings.NameNames.Has(who) || headings.SurnameNames.Has(who) || role == StudentID || role == StudentName:
				student++
			case role != "" || headings.AnswerNames.Has(cell) || headings.QuestionIDNames.Has(cell) || headings.ClassNames.Has(cell) || headings.MarkNames.Has(cell) ||
				headings.IsMetadata(cell) || index.Find(cell) >= 0 || headings.Parse(cell).Number != "":
				other++
			}
		}
		if student == 0 {
			return 0
		}
		return student + other
	}
	tables, err := sheet.ReadTables(name, r, sheet.TableSpec{Sheet: options.Sheet, Rate: rate, NoHeader: noAnswerHeader, Anchors: headings.StudentNames})
	if err != nil {
		return sheet.Table{}, err
	}
	if exported := exportedAnswers(tables); exported != nil {
		tables = exported
	}
	return sheet.Join(name, tables)
}

// DetectMapping works out what each column holds. Overrides are as in [Options].
func DetectMapping(t sheet.Table, questions []exam.Question, overrides map[string]string) (Mapping, error) {
	d := newDetector(t, questions)
	if err := d.override(overrides); err != nil {
		return Mapping{}, err
	}
	if err := d.findFields(); err != nil {
		return Mapping{}, err
	}
	if find(d.columns, QuestionID) < 0 {
		if err := d.matchQuestions(); err != nil {
			return Mapping{}, err
		}
	}
	for i, column := range d.columns {
		if column.Role != "" {
			continue
		}
		if t.Sheet == "" && i >= len(t.Header.Cells) {
			// Left out of the mapping, these cells make Read refuse their row.
			d.columns = d.columns[:i]
			break
		}
		d.columns[i].Role = Ignored
		if d.inUse[i] && !headings.IsMetadata(column.Header) {
			d.warnings = append(d.warnings, sheet.ColumnNotRead.At(t.At(t.Header, i)))
		}
	}
	return Mapping{Columns: d.columns, Warnings: d.warnings}, nil
}

// detector fills in columns. One whose role is still empty is open.
type detector struct {
	sheet.Table
	questions []exam.Question
	index     questionid.Index
	inUse     []bool
	columns   []Column
	warnings  []problem.Problem
}

func newDetector(t sheet.Table, questions []exam.Question) *detector {
	d := &detector{Table: t, questions: questions, index: questionid.NewIndex(questions), inUse: t.Filled()}
	for i := range d.inUse {
		d.columns = append(d.columns, Column{Header: t.Header.Cell(i)})
	}
	return d
}

func find(columns []Column, role Role) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.Role == role })
}

func (d *detector) override(overrides map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		columns := d.named(name)
		if len(columns) == 0 {
			return noSuchColumn.At(d.At(d.Header, -1), name)
		}
		for _, i := range columns {
			switch target := celltext.Trim(overrides[name]); Role(target) {
			case Ignored, StudentID, StudentName, StudentClass, QuestionID, AnswerText, TeacherMark:
				d.columns[i].Role = Role(target)
			default:
				if !d.assignByID(i, target) {
					return unknownQuestion.At(d.At(d.Header, i), target)
				}
			}
		}
	}
	return nil
}

// named returns the columns with this header, else the one with this letter, else those with nearly this header.
func (d *detector) named(name string) []int {
	for _, matches := range []func(int) bool{
		func(i int) bool { return d.columns[i].Header == celltext.Trim(name) },
		func(i int) bool { return celltext.ColumnLetter(i) == name },
		func(i int) bool {
			return celltext.Key(name) != "" && celltext.Key(d.columns[i].Header) == celltext.Key(name)
		},
	} {
		var found []int
		for i := range d.columns {
			if matches(i) {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// assignByID gives a column to the question that text names, as its answers (第1题, 1(2)) or its marks (第1题得分, 1:score).
func (d *detector) assignByID(column int, text string) bool {
	role := AnswerText
	question, at := d.index.Locate(text)
	if match := headings.MarkSuffix.FindStringSubmatch(strings.ToLower(celltext.Fold(text))); question < 0 && match != nil {
		role = TeacherMark
		question, at = d.index.Locate(match[1])
	}
	if h := d.index.AsQuestion(d.index.Heading(d.columns[column].Header)); at == (headings.Position{}) && h.Stem == "" && d.columns[column].Header != text {
		at = h.Position
	}
	if question >= 0 {
		d.assign(column, role, question, at)
	}
	return question >= 0
}

func (d *detector) assign(column int, role Role, question int, at headings.Position) {
	d.columns[column] = Column{Header: d.columns[column].Header, Role: role, Question: d.questions[question].ID, Position: at}
}

// best returns the open column that fits the names best, or -1. A filled column beats an empty one.
func (d *detector) best(names celltext.Names, text func(header string) string) (int, error) {
	ranks := make([]int, len(d.columns))
	for i, column := range d.columns {
		if column.Role != "" {
			continue
		}
		// 学号 beside a survey's own “2、学号” is the one that the platform vouches for.
		if ranks[i] = 2 * names.Rank(text(column.Header)); ranks[i] > 0 && names.Has(column.Header) {
			ranks[i]++
		}
		if ranks[i] > 0 && d.inUse[i] {
			ranks[i] += 2 * len(names)
		}
	}
	return d.BestColumn(ranks)
}

func (d *detector) findFields() (err error) {
	claim := func(role Role, names celltext.Names, text func(string) string) int {
		if err != nil {
			return -1
		}
		var column int
		if column, err = d.best(names, text); column >= 0 {
			d.columns[column].Role = role
		}
		return column
	}
	open := func(role Role) bool { return find(d.columns, role) < 0 }
	whole := func(header string) string { return header }
	if open(StudentID) {
		claim(StudentID, headings.StudentIDNames, headings.IdentityText)
	}
	if open(StudentName) && claim(StudentName, headings.SurnameNames, whole) >= 0 {
		claim(StudentName, slices.Concat(headings.GivenNames, celltext.Names{"名字"}), whole)
	}
	if open(StudentName) {
		claim(StudentName, headings.NameNames, headings.IdentityText)
	}
	if open(StudentClass) {
		claim(StudentClass, headings.ClassNames, headings.IdentityText)
	}
	if open(QuestionID) {
		claim(QuestionID, headings.QuestionIDNames, whole)
	}
	if open(QuestionID) && slices.ContainsFunc(d.Header.Cells, headings.AnswerNames.Has) {
		claim(QuestionID, headings.StemNames, whole)
	}
	if open(QuestionID) && len(d.questions) > 1 {
		return err
	}
	if open(AnswerText) {
		claim(AnswerText, headings.AnswerNames, whole)
	}
	if !open(AnswerText) && open(TeacherMark) && claim(TeacherMark, headings.MarkNames, whole) < 0 {
		if column := claim(TeacherMark, headings.LooseMarkNames, whole); column >= 0 && d.inUse[column] {
			d.warnings = append(d.warnings, marksAssumed.At(d.At(d.Header, column), celltext.ColumnLetter(column)))
		}
	}
	// With a single question, an answer column needs no number.
	for i, column := range d.columns {
		if open(QuestionID) && len(d.questions) == 1 && (column.Role == AnswerText || column.Role == TeacherMark) {
			d.assign(i, column.Role, 0, headings.Position{})
		}
	}
	return err
}

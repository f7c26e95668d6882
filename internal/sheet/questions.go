package sheet

import (
	"cmp"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/nlp"
)

var (
	marksInStem  = regexp.MustCompile(`\(\s*(本小?题|满分|共|本小?题满分|本小?题共)?\s*(\d+(?:\.\d+)?)\s*分\s*\)`)
	subQuestion  = regexp.MustCompile(`\(\d{1,2}\)`)
	optionalStem = regexp.MustCompile(`^[\d\s.、]*(?:[(\[【]选做题?[)\]】,:]|选做题|选做[\s:,.、])`)
	sectionTitle = regexp.MustCompile(`^(?:[一二三四五六七八九十]+[、.]\s*\p{Han}{0,6}(?:题|解释)\s*(?:$|[(:])|第.{1,3}(?:部分|卷))`)
	optionLabel  = regexp.MustCompile(`^[A-J]\s*[.．、:：)）]\s*`)
)

// ReadQuestions reads a question sheet. Rows with the same id are one question with several references.
func ReadQuestions(name string, r io.Reader) ([]exam.Question, []exam.Problem, error) {
	t, err := ReadTable(name, r, TableSpec{Rate: rateQuestionHeader, NoHeader: noQuestionHeader})
	if err != nil {
		return nil, nil, err
	}
	reader := questionReader{Table: t}
	reader.warn.add(t.Warnings...)
	if reader.columns, err = findQuestionColumns(t, &reader.warn); err != nil {
		return nil, nil, err
	}
	groups, err := reader.groupRows()
	if err != nil {
		return nil, nil, err
	}
	questions := make([]exam.Question, len(groups))
	for i, group := range groups {
		if questions[i], err = reader.question(group); err != nil {
			return nil, nil, err
		}
	}
	return questions, reader.warn.list(), nil
}

type questionReader struct {
	Table
	columns questionColumns
	warn    warnings
}

// questionRows are the rows of one question.
type questionRows struct {
	id   string
	rows []Row
}

func (r *questionReader) groupRows() ([]*questionRows, error) {
	var groups []*questionRows
	var current *questionRows
	byID := map[string]*questionRows{}
	c := r.columns
	for _, row := range r.Rows {
		if err := r.CheckWidth(row, len(r.Header.Cells)); err != nil {
			return nil, err
		}
		id := Identifier(row.Cell(c.id))
		hasReference := slices.ContainsFunc(c.references, func(column int) bool { return row.Cell(column) != "" })
		continues := id == "" && hasReference && row.Cell(c.stem) == "" && row.Cell(c.maxScore) == "" && current != nil
		switch {
		case continues && (c.id >= 0 || c.stem >= 0):
			r.warn.add(furtherReference.At(r.At(row, -1), current.id))
			id = current.id
		case !hasReference && (row.IsNote(c.id) || isSectionHeading(row)):
			r.warn.add(r.skipped(row))
			continue
		case c.id < 0:
			id = strconv.Itoa(len(groups) + 1)
		case id == "":
			return nil, noQuestionID.At(r.At(row, c.id))
		}
		if current = byID[id]; current == nil {
			current = &questionRows{id: id}
			byID[id], groups = current, append(groups, current)
		}
		current.rows = append(current.rows, row)
	}
	if len(groups) == 0 {
		return nil, noRows.At(r.At(r.Header, -1))
	}
	return groups, nil
}

func isSectionHeading(row Row) bool {
	last := len(row.Cells) - 1
	return trim(strings.Join(row.Cells[:last], "")) == "" && sectionTitle.MatchString(fold(row.Cell(last)))
}

// setting returns the first of a question's rows that fills a column, and refuses rows that disagree.
func (r *questionReader) setting(group *questionRows, column int) (Row, error) {
	first := Row{Number: group.rows[0].Number}
	for _, row := range group.rows {
		switch cell, earlier := row.Cell(column), first.Cell(column); {
		case cell == "":
		case earlier == "":
			first = row
		case !sameSetting(cell, earlier):
			return first, conflictingQuestion.At(r.At(row, column), group.id, excerpt(cell), excerpt(earlier), first.Number)
		}
	}
	return first, nil
}

func sameSetting(a, b string) bool {
	x, xIsNumber := parseNumber(a)
	y, yIsNumber := parseNumber(b)
	if xIsNumber || yIsNumber {
		return xIsNumber == yIsNumber && x == y
	}
	return strings.EqualFold(squeeze(a), squeeze(b))
}

func (r *questionReader) question(group *questionRows) (q exam.Question, err error) {
	c := r.columns
	rows := map[int]Row{}
	for _, column := range append([]int{c.maxScore, c.stem, c.kind, c.step, c.optional, c.partial, c.anyOrder, c.order}, c.options...) {
		if rows[column], err = r.setting(group, column); err != nil {
			return q, err
		}
	}
	q.ID, q.Text = group.id, rows[c.stem].Cell(c.stem)
	if err := r.readMarks(&q, rows); err != nil {
		return q, err
	}
	if err := r.readRules(&q, rows); err != nil {
		return q, err
	}
	for _, column := range c.options {
		if option := rows[column].Cell(column); option != "" {
			letter := strings.ToUpper(optionHeader.FindStringSubmatch(Key(r.Header.Cell(column)))[1])
			if strings.HasPrefix(option, letter) {
				option = optionLabel.ReplaceAllString(option, "")
			}
			q.Text = trim(q.Text + "\n" + letter + ". " + option)
		}
	}
	for _, row := range group.rows {
		for _, column := range c.references {
			q.References = append(q.References, r.reference(row, column))
		}
		q.KnowledgePoints = append(q.KnowledgePoints, splitPoints(row.Cell(c.knowledge), pointSeparators)...)
	}
	q.References, q.KnowledgePoints = nlp.Distinct(q.References), nlp.Distinct(q.KnowledgePoints)
	return q, nil
}

// reference follows the placeholders that published keys use: matching answers against 略 would fail everyone.
func (r *questionReader) reference(row Row, column int) string {
	text := row.Cell(column)
	switch strings.Trim(marker(text), "()。") {
	case "略", "答案略":
		return ""
	case "见解析", "详见解析":
		return row.Cell(r.columns.analysis)
	}
	return text
}

func (r *questionReader) readMarks(q *exam.Question, rows map[int]Row) (err error) {
	c := r.columns
	row := rows[c.maxScore]
	if row.Cell(c.maxScore) == "" {
		if q.MaxScore = stemMarks(q.Text); q.MaxScore == 0 {
			return noMaxScore.At(r.At(row, c.maxScore), q.ID)
		}
	} else if q.MaxScore, err = r.Number(row, c.maxScore); err != nil {
		return err
	} else if q.MaxScore <= 0 {
		return badMaxScore.At(r.At(row, c.maxScore), row.Cell(c.maxScore))
	}
	step, err := r.mark(rows[c.step], c.step, q)
	if err != nil {
		return err
	}
	if step != nil {
		q.Step = *step
	}
	q.PartialScore, err = r.mark(rows[c.partial], c.partial, q)
	return err
}

// mark reads a number between 0 and a question's full marks, or nil when the cell gives none.
func (t Table) mark(row Row, column int, q *exam.Question) (*float64, error) {
	if isNoValue(row.Cell(column)) {
		return nil, nil
	}
	mark, err := t.Number(row, column)
	if err != nil {
		return nil, err
	}
	if mark < 0 || mark > q.MaxScore {
		return nil, outOfRange.At(t.At(row, column), mark, q.ID, q.MaxScore)
	}
	return &mark, nil
}

func (r *questionReader) readRules(q *exam.Question, rows map[int]Row) error {
	c := r.columns
	typeName := rows[c.kind].Cell(c.kind)
	var known bool
	if q.Type, known = ParseType(typeName); !known {
		r.warn.add(unknownType.At(r.At(rows[c.kind], c.kind), excerpt(typeName)))
	}
	optional, optionalErr := optionalWords.read(r.Table, rows[c.optional], c.optional)
	anyOrder, anyOrderErr := anyOrderWords.read(r.Table, rows[c.anyOrder], c.anyOrder)
	freeOrder, orderErr := orderWords.read(r.Table, rows[c.order], c.order)
	q.AnyOrder = anyOrder || freeOrder
	q.Optional = optional
	if rows[c.optional].Cell(c.optional) == "" {
		q.Optional = strings.Contains(typeName, "选做") || strings.Contains(Key(typeName), "optional") || optionalStem.MatchString(fold(q.Text))
	}
	return cmp.Or(optionalErr, anyOrderErr, orderErr)
}

// stemMarks reads full marks from （N分） in a stem. It is 0 when there are none, or several that do not clearly add up.
func stemMarks(stem string) float64 {
	stem = fold(stem)
	var marks []float64
	sum := 0.0
	for _, match := range marksInStem.FindAllStringSubmatch(stem, -1) {
		mark, _ := parseNumber(match[2])
		if match[1] != "" && len(marks) == 0 {
			return mark
		}
		marks, sum = append(marks, mark), sum+mark
	}
	switch parts := len(subQuestion.FindAllString(stem, -1)); {
	case len(marks) == 0:
		return 0
	case len(marks) == 1, len(marks) == parts:
		return sum
	case len(marks) == parts+1 && math.Abs(2*marks[0]-sum) < 1e-9:
		return marks[0]
	}
	return 0
}

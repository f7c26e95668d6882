// Package questionsheet reads a paper's questions from a table.
package questionsheet

import (
	"cmp"
	"io"
	"regexp"
	"strings"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

var (
	subQuestion  = regexp.MustCompile(`\(\d{1,2}\)`)
	optionalStem = regexp.MustCompile(`^[\d\s.、]*(?:[(\[【]选做题?[)\]】,:]|选做题|选做[\s:,.、])`)
	optionJoint  = regexp.MustCompile(`\s*[|┋]\s*([B-J]\s*[.．、:：)）])`)
	optionLabel  = regexp.MustCompile(`^[A-J]\s*[.．、:：)）]\s*`)
)

// Read reads a question sheet, or a workbook with a sheet for each type of question. Rows with the same id are one
// question with several references.
func Read(name string, r io.Reader) ([]exam.Question, []problem.Problem, error) {
	tables, err := sheet.ReadTables(name, r, sheet.TableSpec{Rate: rateQuestionHeader, NoHeader: noQuestionHeader, Anchors: headings.QuestionIDNames})
	if err != nil {
		return nil, nil, err
	}
	var reader questionReader
	for _, t := range tables {
		if err := reader.read(t); err != nil {
			return nil, nil, err
		}
	}
	if reader.defaulted > 0 {
		reader.warn.Add(marksByDefault.At(problem.Place{File: name}, reader.defaulted, exam.DefaultShortMarks, exam.DefaultWrittenMarks))
	}
	reader.numberBySection()
	return reader.questions, reader.warn.List(), nil
}

type questionReader struct {
	sheet.Table
	columns questionColumns
	warn    sheet.Warnings

	questions []exam.Question
	// sections has the section of each question, counted from 1.
	sections []int
	// defaulted counts the questions that were given default marks.
	defaulted int
}

func (r *questionReader) read(t sheet.Table) (err error) {
	r.Table = t
	r.warn.Add(t.Warnings...)
	if r.columns, err = findQuestionColumns(t, &r.warn); err != nil {
		return err
	}
	groups, err := r.groupRows(len(r.questions))
	if err != nil {
		return err
	}
	first := 1
	if n := len(r.sections); n > 0 {
		first += r.sections[n-1]
	}
	for _, group := range groups {
		q, err := r.question(group)
		if err != nil {
			return err
		}
		r.questions, r.sections = append(r.questions, q), append(r.sections, first+group.section)
	}
	return nil
}

// numberBySection puts the section before each id, as in 二-1, if the numbers start again.
func (r *questionReader) numberBySection() {
	if len(questionid.NewIndex(r.questions).Exact) == len(r.questions) {
		return
	}
	for i := range r.questions {
		r.questions[i].ID = quantity.ChineseNumeral(r.sections[i]) + "-" + r.questions[i].ID
	}
}

// setting returns the first of a question's rows that fills a column, and refuses rows that disagree.
func (r *questionReader) setting(group *questionRows, column int) (sheet.Row, error) {
	first := sheet.Row{Number: group.rows[0].Number}
	for _, row := range group.rows {
		switch cell, earlier := row.Cell(column), first.Cell(column); {
		case cell == "":
		case earlier == "":
			first = row
		case !sameSetting(cell, earlier):
			return first, conflictingQuestion.At(r.At(row, column), group.id, celltext.Excerpt(cell), celltext.Excerpt(earlier), first.Number)
		}
	}
	return first, nil
}

func sameSetting(a, b string) bool {
	x, xIsNumber := celltext.ParseNumber(a)
	y, yIsNumber := celltext.ParseNumber(b)
	if xIsNumber || yIsNumber {
		return xIsNumber == yIsNumber && x == y
	}
	return strings.EqualFold(celltext.Squeeze(a), celltext.Squeeze(b))
}

func (r *questionReader) question(group *questionRows) (q exam.Question, err error) {
	c := r.columns
	if err := r.prepare(group); err != nil {
		return q, err
	}
	rows := map[int]sheet.Row{}
	for _, column := range append([]int{c.maxScore, c.stem, c.kind, c.step, c.optional, c.partial, c.anyOrder, c.order, c.material, c.allOptions}, c.options...) {
		if rows[column], err = r.setting(group, column); err != nil {
			return q, err
		}
	}
	q.ID, q.Text = group.id, rows[c.stem].Cell(c.stem)
	q.Material = rows[c.material].Cell(c.material)
	if err := r.readRules(&q, rows); err != nil {
		return q, err
	}
	rowOf := func(column int) sheet.Row { return rows[column] }
	if keys := r.keysInOptions(q.Type, group.rows[0]); keys != "" {
		q.References = []string{keys}
	} else {
		q.Text = r.withOptions(q.Text, rowOf)
		for _, row := range group.rows {
			q.References = append(q.References, r.references(row, q.Text)...)
		}
	}
	for _, row := range group.rows {
		q.KnowledgePoints = append(q.KnowledgePoints, celltext.SplitPoints(row.Cell(c.knowledge), celltext.PointSeparators)...)
	}
	q.References, q.KnowledgePoints = nlp.Distinct(q.References), nlp.Distinct(q.KnowledgePoints)
	err = r.readMarks(&q, rows)
	return q, err
}

// withOptions adds the options' columns to a stem, a line each.
func (r *questionReader) withOptions(stem string, rowOf func(column int) sheet.Row) string {
	if all := rowOf(r.columns.allOptions).Cell(r.columns.allOptions); all != "" {
		stem = celltext.Trim(stem + "\n" + optionJoint.ReplaceAllString(all, "\n$1"))
	}
	for _, column := range r.columns.options {
		if option := rowOf(column).Cell(column); option != "" {
			letter := strings.ToUpper(optionHeader.FindStringSubmatch(celltext.Key(r.Header.Cell(column)))[1])
			if strings.HasPrefix(option, letter) {
				option = optionLabel.ReplaceAllString(option, "")
			}
			stem = celltext.Trim(stem + "\n" + letter + ". " + option)
		}
	}
	return stem
}

// keysInOptions reads the key of a written question from the options' columns, where 学习通 keeps it: a blank in each,
// with ； between its alternatives. It is empty for a question that has a key of its own.
func (r *questionReader) keysInOptions(kind grader.Type, row sheet.Row) string {
	key := row.Cell(r.columns.references[0])
	if kind != grader.FillBlank && kind != grader.Subjective || key != "" && (!r.columns.bank || !celltext.IsLetters(key)) {
		return ""
	}
	var keys []string
	for _, column := range r.columns.options {
		if key := row.Cell(column); key != "" && kind == grader.FillBlank {
			keys = append(keys, strings.Join(celltext.SplitPoints(key, ";；"), "|"))
		} else if key != "" {
			keys = append(keys, key)
		}
	}
	return strings.Join(keys, "；")
}

// references reads a row's keys. Columns such as 答案1 and 答案2 are alternatives, unless each has the key of one blank.
func (r *questionReader) references(row sheet.Row, stem string) (references []string) {
	var keys []string
	for _, column := range r.columns.references {
		// A key of 0.666… that is shown as 0.67 is meant as either.
		key := r.reference(row, column)
		if references = append(references, row.Notes[column].Alias, key); key != "" {
			keys = append(keys, key)
		}
	}
	if len(keys) > 1 && len(objective.FindBlanks(celltext.Fold(stem))) == len(keys) && !strings.ContainsAny(strings.Join(keys, ""), "；;，,、 \n") {
		return []string{strings.Join(keys, "；")}
	}
	return references
}

// reference follows the placeholders that published keys use: matching answers against 略 would fail everyone.
func (r *questionReader) reference(row sheet.Row, column int) string {
	text := row.Cell(column)
	switch strings.Trim(celltext.Marker(text), "()。") {
	case "略", "答案略":
		return ""
	case "见解析", "详见解析":
		return row.Cell(r.columns.analysis)
	}
	return text
}

func (r *questionReader) readRules(q *exam.Question, rows map[int]sheet.Row) error {
	c := r.columns
	typeName := rows[c.kind].Cell(c.kind)
	if c.kind < 0 && headings.IsSectionName(r.Sheet) {
		typeName = r.Sheet
	}
	var known bool
	if q.Type, known = headings.ParseType(typeName); !known && c.kind >= 0 {
		r.warn.Add(unknownType.At(r.At(rows[c.kind], c.kind), celltext.Excerpt(typeName)))
	}
	optional, optionalErr := optionalWords.read(r.Table, rows[c.optional], c.optional)
	anyOrder, anyOrderErr := anyOrderWords.read(r.Table, rows[c.anyOrder], c.anyOrder)
	freeOrder, orderErr := orderWords.read(r.Table, rows[c.order], c.order)
	q.AnyOrder = anyOrder || freeOrder
	q.Optional = optional
	if rows[c.optional].Cell(c.optional) == "" {
		q.Optional = strings.Contains(typeName, "选做") || strings.Contains(celltext.Key(typeName), "optional") || optionalStem.MatchString(celltext.Fold(q.Text))
	}
	return cmp.Or(optionalErr, anyOrderErr, orderErr)
}

package answersheet

import (
	"math"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/picture"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

// cell is a field on one row.
type cell struct {
	*sheet.Row
	field
}

func (c cell) text() string { return c.Cell(c.column) }

// draft is the cells of one student's answer to one question.
type draft struct {
	// row is the position in the table of the first row that the cells stand on.
	row, question  int
	answers, marks []cell
	options        []int
}

func (d *draft) add(row *sheet.Row, s slot, within headings.Position) {
	for _, f := range s.answers {
		if within != (headings.Position{}) {
			f.Position = within
		}
		d.answers = append(d.answers, cell{row, f})
	}
	for _, f := range s.marks {
		if within != (headings.Position{}) {
			f.Position = within
		}
		d.marks = append(d.marks, cell{row, f})
	}
}

// text returns an answer's text, or says that the student was absent.
func (r *answerReader) text(d draft) (text string, absent bool, err error) {
	question := &r.questions[d.question]
	var pieces []piece
	for _, c := range d.answers {
		if err := r.CheckCell(*c.Row, c.column, &r.warn); err != nil {
			return "", false, err
		}
		written, away := r.written(c, question, r.wrote[r.roster.OfRow[d.row]])
		pieces, absent = append(pieces, piece{c.Position, written}), absent || away
	}
	if d.options != nil {
		var ticked []int
		for i, p := range pieces {
			if set, _ := isTick(celltext.Trim(p.text)); set {
				ticked = append(ticked, d.options[i])
			}
		}
		return r.index.Printed()[d.question].Letters(ticked), absent && ticked == nil, nil
	}
	if len(pieces) == 1 {
		if blanks := clozeBlanks(celltext.Trim(pieces[0].text), question, r.moodle); blanks != nil {
			pieces = blanks
		}
	}
	spreadBlanks(pieces, r.index.Printed()[d.question].Blanks)
	text = joinPieces(pieces)
	return text, absent && text == "", nil
}

// attachPictures gives an answer the pictures on its cells. One that cannot be kept still sends the answer to a person.
func (r *answerReader) attachPictures(d draft, answer *exam.Answer) error {
	for _, c := range d.answers {
		for _, file := range c.Pictures(c.column) {
			if r.pictureBytes += len(file.Data); r.pictureBytes > picture.MaxFileBytes {
				return tooManyPictures.At(r.At(sheet.Row{}, -1), picture.MaxFileBytes>>20)
			}
			answer.Text, answer.Absent = picture.Beside(answer.Text), false
			if _, err := picture.Identify(file); err != nil {
				r.warn.Add(picture.NotKept(r.At(*c.Row, c.column), err))
			} else {
				answer.Pictures = append(answer.Pictures, file)
			}
		}
	}
	return nil
}

// written reads one cell. Sat says that the student answered some question, so that 缺 is more likely an answer than an absence.
func (r *answerReader) written(c cell, question *exam.Question, sat bool) (text string, absent bool) {
	switch text := c.text(); {
	case text == "":
		return "", false
	case celltext.IsBlankMarker(text) && !isInKey(question, text):
		return "", false
	case celltext.IsAbsentMarker(text) && !isInKey(question, text) && (!sat || strings.Contains(text, "考")):
		return "", true
	case celltext.IsSpreadsheetError(text):
		r.warn.Add(spreadsheetError.At(r.At(*c.Row, c.column), text))
	}
	// 问卷星 joins choices and blanks with a bar of its own.
	return strings.ReplaceAll(c.Raw(c.column), "┋", "；"), false
}

// isInKey reports whether a marker is the key to some blank, as a minus sign can be.
func isInKey(question *exam.Question, text string) bool {
	return slices.ContainsFunc(question.References, func(reference string) bool {
		blanks := strings.FieldsFunc(strings.ToLower(celltext.Fold(reference)), func(r rune) bool { return strings.ContainsRune(";|、,\n )", r) })
		return celltext.Marker(reference) == celltext.Marker(text) || slices.Contains(blanks, celltext.Marker(text))
	})
}

// teacherMark is the mark on the whole question, or else the sum of those on its parts if each has one.
func (r *answerReader) teacherMark(d draft) (*float64, error) {
	question := &r.questions[d.question]
	var marked []headings.Position
	sum := 0.0
	for _, c := range d.marks {
		if celltext.IsAbsentMarker(c.text()) {
			continue
		}
		mark, err := r.Mark(*c.Row, c.column, question)
		if err != nil || mark != nil && c.Position == (headings.Position{}) {
			return mark, err
		}
		if mark != nil {
			marked, sum = append(marked, c.Position), sum+*mark
		}
	}
	if marked == nil {
		return nil, nil
	}
	place := r.At(*d.marks[0].Row, d.marks[0].column)
	unmarked := func(c cell) bool {
		return !slices.Contains(marked, c.Position) && !slices.Contains(marked, headings.Position{Part: c.Part})
	}
	if slices.ContainsFunc(d.marks, func(c cell) bool { return c.Position != headings.Position{} && unmarked(c) }) ||
		slices.ContainsFunc(d.answers, func(c cell) bool { return c.Position != headings.Position{} && unmarked(c) }) || len(marked) < len(r.index.Printed()[d.question].Blanks) {
		r.warn.Add(partsNotMarked.At(place, question.ID))
		return nil, nil
	}
	if sum = math.Round(sum*1e9) / 1e9; sum > question.MaxScore {
		return nil, sheet.OutOfRange.At(place, sum, question.ID, question.MaxScore)
	}
	return &sum, nil
}

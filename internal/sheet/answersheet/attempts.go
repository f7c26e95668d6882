package answersheet

import (
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

// sourceRow is a position in the table's rows and, in the long layout, what the row answers.
type sourceRow struct {
	row, question int
	headings.Position
}

// countedRows leaves one row for each student: in the long layout for each question or part, and in a workbook of several sheets
// for each set of questions.
func (r *answerReader) countedRows() ([]sourceRow, error) {
	counted := make([]sourceRow, 0, len(r.Rows))
	// In a key, row stands for the student.
	places := make(map[sourceRow]int, len(r.Rows))
	spellings := map[string]sourceRow{}
	for i, row := range r.Rows {
		first := slices.IndexFunc(r.slots, func(s slot) bool { return s.isOn(row) })
		if r.roster.OfRow[i] < 0 || first < 0 {
			continue
		}
		source := sourceRow{question: first}
		if r.questionID >= 0 {
			var err error
			if source, err = r.questionOf(row, spellings); err != nil {
				return nil, err
			}
		}
		key := source
		key.row, source.row = r.roster.OfRow[i], i
		place, repeated := places[key]
		if !repeated {
			places[key], counted = len(counted), append(counted, source)
			continue
		}
		later, err := r.prefersLater(r.Rows[counted[place].row], row, r.roster.Students[key.row].ID)
		if err != nil {
			return nil, err
		} else if later {
			counted[place] = source
		}
	}
	return counted, nil
}

// questionOf reads a long sheet's question id, and remembers its spelling.
func (r *answerReader) questionOf(row sheet.Row, spellings map[string]sourceRow) (sourceRow, error) {
	id := row.Cell(r.questionID)
	source, seen := spellings[id]
	if !seen {
		source.question, source.Position = r.index.Locate(celltext.Identifier(id))
		spellings[id] = source
	}
	if id == "" {
		return source, sheet.NoQuestionID.At(r.At(row, r.questionID))
	} else if source.question < 0 {
		return source, unknownQuestion.At(r.At(row, r.questionID), celltext.Excerpt(id))
	}
	return source, nil
}

// prefersLater chooses between two of a student's rows. One that was handed in beats one that was not, wherever it stands.
func (r *answerReader) prefersLater(earlier, later sheet.Row, student string) (bool, error) {
	lead := r.progress(later) - r.progress(earlier)
	if lead == 0 && r.attempt == OnlyAttempt && r.progress(later) > 0 {
		return false, r.repeatOf(earlier, later, student)
	}
	if lead > 0 || lead == 0 && r.attempt == LastAttempt {
		r.warn.Add(attemptNotCounted.At(r.At(earlier, -1), student, later.Number))
		return true, nil
	}
	r.warn.Add(attemptNotCounted.At(r.At(later, -1), student, earlier.Number))
	return false, nil
}

func (r *answerReader) repeatOf(earlier, later sheet.Row, student string) error {
	if earlier.From != later.From {
		return severalAnswerSheets.At(r.At(later, -1), student, r.SheetOf(earlier))
	}
	return repeatedStudent.At(r.At(later, r.student.Key()), student, earlier.Number)
}

// progress is 2 for an attempt that was handed in, 1 for one that was only begun, and 0 for one with nothing in it.
func (r *answerReader) progress(row sheet.Row) int {
	if !isUnfinished(row.Cell(r.state)) {
		return 2
	}
	return exam.OneIf(r.hasWriting(row))
}

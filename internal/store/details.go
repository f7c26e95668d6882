package store

import (
	"encoding/json"
	"slices"

	"zhubi/grader"
)

// MarkDetail is what a mark holds beside its score. It is zero where there is no mark.
type MarkDetail struct {
	// Ticks are nil for a mark that was given as a total.
	Ticks []grader.Tick
	// Comment is for the student, and Grounds, the reason for an override, for colleagues.
	Comment, Grounds string
}

// Equal compares every field.
func (d MarkDetail) Equal(e MarkDetail) bool {
	return slices.Equal(d.Ticks, e.Ticks) && d.Comment == e.Comment && d.Grounds == e.Grounds
}

const detailColumns = `ticks, comment, grounds`

// scanAfter and valuesAfter add the detail's columns to the end of a row.
func (d *MarkDetail) scanAfter(row ...any) []any {
	return append(row, storedTicks{&d.Ticks}, &d.Comment, &d.Grounds)
}

func (d MarkDetail) valuesAfter(row ...any) []any {
	var ticks []byte
	if d.Ticks != nil {
		ticks, _ = json.Marshal(d.Ticks) //nolint:errchkjson // marks are finite
	}
	return append(row, string(ticks), d.Comment, d.Grounds)
}

type storedTicks struct{ into *[]grader.Tick }

func (t storedTicks) Scan(value any) error {
	if text, _ := value.(string); text != "" {
		return json.Unmarshal([]byte(text), t.into)
	}
	return nil
}

// Phrase is a comment or a reason, with the number of answers that have it.
type Phrase struct {
	Text    string `json:"text"`
	Answers int    `json:"answers"`
}

// Comments lists the comments on a question's answers, the commonest first.
func (tx *Tx) Comments(examID, questionID string, limit int) ([]Phrase, error) {
	return tx.phrases("comment", examID, questionID, limit)
}

// Grounds is [Tx.Comments] for the reasons for overrides.
func (tx *Tx) Grounds(examID, questionID string, limit int) ([]Phrase, error) {
	return tx.phrases("grounds", examID, questionID, limit)
}

func (tx *Tx) phrases(column, examID, questionID string, limit int) ([]Phrase, error) {
	return all(tx, func(p *Phrase) []any { return []any{&p.Text, &p.Answers} },
		`SELECT `+column+`, COUNT(*) FROM answers WHERE exam_id = $1 AND question_id = $2 AND mark IS NOT NULL AND `+byReviewIndex+` AND `+column+` <> ''
		GROUP BY `+column+` ORDER BY COUNT(*) DESC, MAX(version) DESC, `+column+Window{Limit: limit}.sql(), examID, questionID)
}

package store

import (
	"encoding/json"
	"slices"
	"strings"

	"zhubi/grader"
)

// MarkDetail is what a mark holds beside its score. Where there is no mark, it has at most the reason for its removal.
type MarkDetail struct {
	// Ticks are nil for a mark that was given as a total.
	Ticks []grader.Tick
	// Beneath are the ticks that a total was given over. Its points are worked out from them, and not from the machine's.
	Beneath []grader.Tick
	// Comment is for the student, and Grounds, the reason for an override, for colleagues.
	Comment, Grounds string
}

// Equal compares every field.
func (d MarkDetail) Equal(e MarkDetail) bool {
	return slices.Equal(d.Ticks, e.Ticks) && slices.Equal(d.Beneath, e.Beneath) && d.Comment == e.Comment && d.Grounds == e.Grounds
}

// LatestTicks are the ticks of a mark by point, or else those beneath a total.
func (d MarkDetail) LatestTicks() []grader.Tick {
	if d.Ticks != nil {
		return d.Ticks
	}
	return d.Beneath
}

const detailColumns = `ticks, comment, grounds`

// scanAfter and valuesAfter add the detail's columns to the end of a row.
func (d *MarkDetail) scanAfter(row ...any) []any {
	return append(row, storedTicks{d}, &d.Comment, &d.Grounds)
}

func (d MarkDetail) valuesAfter(row ...any) []any {
	var ticks []byte
	if d.LatestTicks() != nil {
		ticks, _ = json.Marshal(d.LatestTicks()) //nolint:errchkjson // marks are finite
		if d.Ticks == nil {
			ticks = append([]byte(beneathTotal), ticks...)
		}
	}
	return append(row, string(ticks), d.Comment, d.Grounds)
}

// beneathTotal leads the column of ticks, which is otherwise empty or a list, where the mark is a total.
const beneathTotal = "beneath"

// isTotal is true in SQL of a mark that was not given by point.
const isTotal = `ticks NOT LIKE '[%'`

type storedTicks struct{ into *MarkDetail }

func (t storedTicks) Scan(value any) error {
	text, _ := value.(string)
	if list, found := strings.CutPrefix(text, beneathTotal); found {
		return json.Unmarshal([]byte(list), &t.into.Beneath)
	} else if text != "" {
		return json.Unmarshal([]byte(text), &t.into.Ticks)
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

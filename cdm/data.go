package cdm

import (
	"math"
	"slices"
)

// Item is one question of a paper.
type Item struct {
	ID         string  `json:"id"`
	MaxScore   float64 `json:"max_score"`
	Subjective bool    `json:"subjective"`
	// Points is the item's row of the Q matrix: ascending indexes into Data.Points. An unlabelled item has none.
	Points []int `json:"points"`
}

// Labelled reports whether the item has a row in the Q matrix. Only labelled items are evidence of mastery.
func (item Item) Labelled() bool { return len(item.Points) > 0 }

// Data is an exam's scores with its Q matrix.
type Data struct {
	Students []string
	Items    []Item
	// Points names the knowledge points.
	Points []string
	// Scores has a row a student and a column an item, on the item's own scale. See [Missing].
	Scores [][]float64
	// Hierarchy is over the same Points. The zero value has no prerequisites.
	Hierarchy Hierarchy
}

// Missing is the value of a cell that was not answered or not scored. It is NaN, and never counts as 0.
func Missing() float64 { return math.NaN() }

// IsMissing reports whether a cell has no value.
func IsMissing(score float64) bool { return math.IsNaN(score) }

// NewMatrix returns rows that share one allocation, with every cell set to fill.
func NewMatrix(rows, columns int, fill float64) [][]float64 {
	cells := make([]float64, rows*columns)
	if fill != 0 {
		for i := range cells {
			cells[i] = fill
		}
	}
	matrix := make([][]float64, rows)
	for i := range matrix {
		matrix[i] = cells[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return matrix
}

// scoreSlack forgives the rounding of sums such as 0.1 + 0.2.
const scoreSlack = 1e-9

// Validate returns the first thing wrong with the data as an [*Error]. Every model calls it before fitting.
func (d Data) Validate() error {
	if len(d.Students) == 0 {
		return &Error{Fault: NoStudents}
	}
	if err := ValidatePaper(d.Points, d.Items, d.Hierarchy); err != nil {
		return err
	}
	if id, found := firstRepeat(d.Students); found {
		return &Error{Fault: RepeatedStudent, Student: id}
	}
	if len(d.Scores) != len(d.Students) {
		return &Error{Fault: BadShape}
	}
	evidence := false
	for i, row := range d.Scores {
		if len(row) != len(d.Items) {
			return &Error{Fault: BadShape, Student: d.Students[i]}
		}
		for j, score := range row {
			item := &d.Items[j]
			if score < 0 || score > item.MaxScore+scoreSlack {
				return &Error{Fault: ScoreOutOfRange, Student: d.Students[i], Item: item.ID, Value: score, Limit: item.MaxScore}
			}
			evidence = evidence || item.Labelled() && !IsMissing(score)
		}
	}
	if !evidence {
		return &Error{Fault: NoScores}
	}
	return nil
}

// ValidatePaper checks a Q matrix without any scores.
func ValidatePaper(points []string, items []Item, hierarchy Hierarchy) error {
	if name, found := firstRepeat(points); found {
		return &Error{Fault: RepeatedPoint, Points: []string{name}}
	}
	if n := len(hierarchy.prerequisites); n != 0 && n != len(points) {
		return &Error{Fault: BadShape}
	}
	ids := make([]string, len(items))
	for j, item := range items {
		ids[j] = item.ID
		if !(item.MaxScore > 0) || math.IsInf(item.MaxScore, 0) {
			return &Error{Fault: BadMaxScore, Item: item.ID, Value: item.MaxScore}
		}
		for n, k := range item.Points {
			if k < 0 || k >= len(points) || n > 0 && k <= item.Points[n-1] {
				return &Error{Fault: BadShape, Item: item.ID}
			}
		}
	}
	if id, found := firstRepeat(ids); found {
		return &Error{Fault: RepeatedItem, Item: id}
	}
	if !slices.ContainsFunc(items, Item.Labelled) {
		return &Error{Fault: NoLabelledItems}
	}
	return nil
}

func firstRepeat(names []string) (string, bool) {
	seen := make(map[string]struct{}, len(names))
	for i, name := range names {
		if seen[name] = struct{}{}; len(seen) == i {
			return name, true
		}
	}
	return "", false
}

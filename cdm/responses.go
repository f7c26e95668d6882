package cdm

import (
	"bytes"
	"cmp"
	"slices"

	"zhubi/internal/parallel"
)

// responses are the distinct rows of categories, sorted, so that nothing depends on the order of students.
// A missing cell is the category after an item's last.
type responses struct {
	rows    [][]byte
	weights []float64
	// ofStudent is each student's row.
	ofStudent []int
}

// newResponses reads each item from its column of the scores; a column of -1 is missing throughout.
func newResponses(items []ItemModel, columns []int, scores [][]float64) responses {
	width := len(items)
	cells := make([]byte, len(scores)*width)
	rowOf := func(student int) []byte { return cells[student*width : (student+1)*width] }
	// key holds as many of a row's first cells as fit, to spare most comparisons of whole rows.
	type keyed struct {
		key     uint64
		student int
	}
	order := make([]keyed, len(scores))
	parallel.Ranges(len(scores), 2048, func(from, to int) {
		for i := from; i < to; i++ {
			row, key, room := rowOf(i), uint64(0), uint64(1)
			for j, column := range columns {
				item := &items[j]
				category := len(item.Scores)
				if column >= 0 && !IsMissing(scores[i][column]) {
					category = item.Category(scores[i][column])
				}
				if row[j] = byte(category); room < 1<<56 {
					key, room = key*uint64(len(item.Scores)+1)+uint64(category), room*uint64(len(item.Scores)+1)
				}
			}
			order[i] = keyed{key, i}
		}
	})
	compare := func(a, b keyed) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return bytes.Compare(rowOf(a.student), rowOf(b.student))
	}
	slices.SortFunc(order, compare)
	r := responses{ofStudent: make([]int, len(scores)), rows: make([][]byte, 0, len(scores)), weights: make([]float64, 0, len(scores))}
	for n, o := range order {
		if n == 0 || compare(order[n-1], o) != 0 {
			r.rows, r.weights = append(r.rows, rowOf(o.student)), append(r.weights, 0)
		}
		r.weights[len(r.rows)-1]++
		r.ofStudent[o.student] = len(r.rows) - 1
	}
	return r
}

// sample keeps every nth student, weighted to stand for the rest.
func (r responses) sample(n int) (s responses) {
	seen := n / 2
	for i, row := range r.rows {
		if seen += int(r.weights[i]); seen >= n {
			s.rows, s.weights = append(s.rows, row), append(s.weights, float64(seen-seen%n))
			seen %= n
		}
	}
	return s
}

// totals counts the students in each category of each item, and then those missing.
func (r responses) totals(items []ItemModel) [][]float64 {
	totals := make([][]float64, len(items))
	for j := range totals {
		totals[j] = make([]float64, len(items[j].Scores)+1)
	}
	for i, row := range r.rows {
		for j, category := range row {
			totals[j][category] += r.weights[i]
		}
	}
	return totals
}

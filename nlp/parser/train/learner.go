package train

import (
	"math"

	"zhubi/nlp/parser/internal/model"
)

// learner is an averaged perceptron over a table. It can start again, and then averages over all its runs.
type learner struct {
	settings
	table model.Table
	step  int64
	// moments holds each weight's changes, each times the step at which it was made.
	moments []int64
	total   []float32
	runs    int
}

func newLearner(s settings) *learner {
	return &learner{settings: s, table: make(model.Table, s.size), moments: make([]int64, s.size), total: make([]float32, s.size)}
}

func (l *learner) update(features []uint64, class, change int) {
	for i, feature := range features {
		at := l.table.Offset(i, feature) + class
		if weight := int(int8(l.table[at])) + change; weight == int(int8(weight)) {
			l.table[at] = byte(weight)
			l.moments[at] += int64(change) * l.step
		}
	}
}

// teach corrects a choice among classes unless the right one won by the margin.
func (l *learner) teach(features []uint64, scores *model.Scores, classes, right int) {
	l.step++
	if rival := scores.Best(classes, right); scores[right] <= scores[rival]+l.margin {
		l.update(features, right, 1)
		l.update(features, rival, -1)
	}
}

// endRun banks this run's average weights and clears the table.
func (l *learner) endRun() {
	for i, weight := range l.table {
		l.total[i] += float32(int8(weight)) - float32(l.moments[i])/float32(max(l.step, 1))
	}
	clear(l.table)
	clear(l.moments)
	l.step = 0
	l.runs++
}

// average returns the mean of the runs.
func (l *learner) average() model.Table {
	table := make(model.Table, len(l.table))
	for i, sum := range l.total {
		table[i] = byte(int8(max(-127, min(127, math.Round(float64(sum)*l.scale/float64(l.runs))))))
	}
	return table
}

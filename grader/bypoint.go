package grader

import (
	"math"
	"slices"
	"unicode"

	"zhubi/grader/calibrate"
	"zhubi/grader/why"
)

const (
	// tickTrust is the share of their usual worth that the rules have against ticks, which leave no doubt where they erred.
	tickTrust = 0.4
	// characterWeight is for a character as a trait of one point, beside 1 for its credit. One word can earn a point.
	characterWeight = 0.15
	// leastCredit is the least of a point that is worth showing as earned, or as lost.
	leastCredit = 0.1
	// mostTicks is the most answers that one point is fitted to, which bounds the time that a long scheme takes.
	mostTicks = 300
)

// pointName tells a scoring point from the others of its question.
type pointName struct{ part, text string }

// pointExamples describes an answer to the calibration of each of its points.
func pointExamples(r reading) map[pointName]calibrate.Example {
	wording, length := wordingFeatures(r.words)
	common := valueFeatures(r.words)
	for _, f := range wording {
		if f.ID <= unicode.MaxRune {
			common = append(common, calibrate.Feature{ID: f.ID, Weight: f.Weight * characterWeight})
		}
	}
	examples := map[pointName]calibrate.Example{}
	for _, p := range r.Points {
		traits := slices.Clone(common)
		if p.Reason.Contradicts() {
			traits = append(traits, feature("fault", p.Text, faultWeight))
		}
		for _, f := range r.meanings {
			if f.ID == feature("unstated", p.Text, 0).ID || f.ID == feature("against", p.Text, 0).ID {
				traits = append(traits, f)
			}
		}
		examples[pointName{p.Part, p.Text}] = calibrate.NewExample(slices.Clone(wording), traits, length, credit(p))
	}
	return examples
}

// credit is the share of its marks that a point has shown, whether or not they all count.
func credit(p Point) float64 {
	if p.Reason == why.Surplus || p.Marks == 0 {
		return 1
	}
	return p.Earned / p.Marks
}

// pointLessons is what a teacher's ticks have taught.
type pointLessons struct {
	models map[pointName]*calibrate.Model
	// weight is the share of the marked answers that were marked by point.
	weight float64
}

// learnPoints fits a model to the ticks on each point that has any. The references count as earning their own points.
func (learnt *marks) learnPoints(readings map[string]examined, references []examined, trust float64) {
	marked := map[pointName][]calibrate.Marked{}
	for _, group := range learnt.fitted {
		ticked := false
		for name, example := range readings[group].points {
			if given, count := meanCredit(learnt.groups[group], name); count > 0 {
				marked[name], ticked = append(marked[name], calibrate.Marked{Example: example, Score: given, Count: count}), true
			}
		}
		if ticked {
			learnt.points.weight += 1 / float64(len(learnt.fitted))
		}
	}
	learnt.points.models = map[pointName]*calibrate.Model{}
	for name, examples := range marked {
		examples = examples[:min(len(examples), mostTicks)]
		for _, r := range references {
			if example, has := r.points[name]; has {
				examples = append(examples, calibrate.Marked{Example: example, Score: 1, Count: 1, Assumed: true})
			}
		}
		learnt.points.models[name] = calibrate.Fit(examples, trust*tickTrust)
	}
}

// meanCredit is the share of a point's marks that the ticks on it give, with their number.
func meanCredit(marks []Mark, name pointName) (mean float64, count int) {
	for _, mark := range marks {
		for _, t := range mark.Ticks {
			if (pointName{t.Part, t.Text}) == name && !t.Shared && t.Marks > 0 {
				count++
				mean += (t.Earned/t.Marks - mean) / float64(count)
			}
		}
	}
	return mean, count
}

// predictPoints returns an answer's points as the ticks on others suggest them. One that has a key, or that nobody has
// ticked, keeps what it earned. It returns nil if they all do.
func (m *Marker) predictPoints(r reading) []Point {
	if len(m.marks.points.models) == 0 {
		return nil
	}
	ticks, examples, taught := make([]Tick, len(r.Points)), pointExamples(r), false
	for i, p := range r.Points {
		name := pointName{p.Part, p.Text}
		if ticks[i] = TickOf(p, p.Earned); m.marks.points.models[name] != nil && r.isOpen(p) {
			share := m.marks.points.models[name].Predict(examples[name], calibrate.Doubts{}).Score
			if share < leastCredit || share > 1-leastCredit {
				share = math.Round(share)
			}
			ticks[i].Earned, taught = share*p.Marks, true
		}
	}
	if !taught {
		return nil
	}
	points := r.WithTicks(ticks, m.question.MaxScore).Points
	for i := range points {
		if points[i].Reason == why.ByTeacher {
			points[i].Reason = why.Learnt
		}
	}
	return points
}

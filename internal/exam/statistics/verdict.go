package statistics

import (
	"math"

	"zhubi/internal/problem"
)

// Level is what can be said of a student on one knowledge point.
type Level string

// The levels.
const (
	Mastered  Level = "mastered"
	Uncertain Level = "uncertain"
	Weak      Level = "weak"
)

// The whole percentages from which a point counts as mastered, and up to which it counts as weak.
const (
	MasteredPercent = 70
	WeakPercent     = 30
)

// levelOf goes by the probability as it is printed, in whole percent.
func levelOf(probability float64) Level {
	switch percent := math.Round(100 * probability); {
	case percent >= MasteredPercent:
		return Mastered
	case percent <= WeakPercent:
		return Weak
	}
	return Uncertain
}

// In puts the level into words.
func (l Level) In(language problem.Language) string {
	return map[Level]problem.Wording{Mastered: {English: "mastered", Chinese: "已掌握"}, Uncertain: {English: "uncertain", Chinese: "不确定"}, Weak: {English: "not mastered", Chinese: "未掌握"}}[l].In(language)
}

// The shares of a point's marks from which it is never called weak, and under which it is never called mastered.
const (
	SoundRate = 0.7
	PoorRate  = 0.4
)

// PointMarks are a student's marks on the items that test one knowledge point.
type PointMarks struct {
	Earned   float64 `json:"earned"`
	Possible float64 `json:"possible"`
}

// Add takes in the score on one more item.
func (m *PointMarks) Add(score, full float64) { m.Earned, m.Possible = m.Earned+score, m.Possible+full }

// Belie reports whether the marks say the opposite of a level.
func (m PointMarks) Belie(level Level) bool {
	rate := m.Earned/m.Possible + tolerance
	return m.Possible > 0 && (level == Weak && rate >= SoundRate || level == Mastered && rate < PoorRate)
}

// Verdict rests on both a probability of mastery and the marks. The probability also draws on guessing, prerequisites and
// the student's other points, so the two can disagree, and then neither is taken for the truth.
type Verdict struct {
	Probability float64
	PointMarks
}

// Belied reports whether the marks and the probability disagree.
func (v Verdict) Belied() bool { return v.Belie(levelOf(v.Probability)) }

// Level is uncertain unless the probability is clear and the marks allow it.
func (v Verdict) Level() Level {
	if v.Belied() {
		return Uncertain
	}
	return levelOf(v.Probability)
}

// ForAdvice is the probability, moved to the marks' side of an even chance: nobody is sent back to a point on which they
// did well, or on from one whose marks belie their mastery.
func (v Verdict) ForAdvice() float64 {
	const barelyHeld, barelyLacked = 0.51, 0.49
	switch {
	case v.Belie(Weak):
		return max(v.Probability, barelyHeld)
	case v.Belied():
		return barelyLacked
	}
	return v.Probability
}

// MarksByPoint adds up the student's complete scores on each of so many knowledge points.
func (s *Results) MarksByPoint(items []Item, points int) []PointMarks {
	marks := make([]PointMarks, points)
	for i, mark := range s.Marks {
		if mark.Score == nil || mark.Incomplete {
			continue
		}
		for _, point := range items[i].KnowledgePoints {
			marks[point].Add(*mark.Score, items[i].MaxScore)
		}
	}
	return marks
}

// Verdicts follow the student's Mastery, so there are none without a diagnosis.
func (s *Results) Verdicts(items []Item) []Verdict {
	if s.Mastery == nil {
		return nil
	}
	marks := s.PartMarks
	if marks == nil {
		marks = s.MarksByPoint(items, len(s.Mastery))
	}
	verdicts := make([]Verdict, len(s.Mastery))
	for point, probability := range s.Mastery {
		verdicts[point] = Verdict{probability, marks[point]}
	}
	return verdicts
}

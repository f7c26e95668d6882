// Package statistics describes a group's marks, mastery and commonest errors.
package statistics

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zhubi/internal/exam"
)

// The shares of full marks from which a total passes (及格) and is excellent (优秀).
const (
	PassRate      = 0.6
	ExcellentRate = 0.85
)

const (
	// extremeShare is the size of the high and the low group behind a discrimination index.
	extremeShare = 0.27
	// fewestForSpread is the number of totals below which discrimination and reliability are not given.
	fewestForSpread = 5
	// tolerance keeps a sum of tenths from falling just short of a boundary.
	tolerance = 1e-9
)

// Group describe one class, or everyone. A figure that the scores cannot give is nil.
type Group struct {
	Class string `json:"class"`
	// Students counts everyone. Those who are Absent sat nothing; those who are Incomplete lack some score.
	Students   int `json:"students"`
	Absent     int `json:"absent"`
	Incomplete int `json:"incomplete"`
	// Unscored and Unreviewed count answers. An unreviewed answer has a score that the machine doubts.
	Unscored   int `json:"unscored"`
	Unreviewed int `json:"unreviewed"`
	// Totals is nil when no student has a complete set of scores.
	Totals *Totals `json:"totals"`
	// Items follow the paper's items, and Knowledge follows [knowledge.Map.Points].
	Items        []ItemFigures  `json:"items"`
	Knowledge    []PointFigures `json:"knowledge"`
	MissedPoints []MissedPoint  `json:"missed_points"`
	Confusions   []Confusion    `json:"confusions"`
}

// Totals describe the total scores of the students who have a complete set.
type Totals struct {
	Students  int     `json:"students"`
	Mean      float64 `json:"mean"`
	Median    float64 `json:"median"`
	Deviation float64 `json:"deviation"`
	Lowest    float64 `json:"lowest"`
	Highest   float64 `json:"highest"`
	// Rate is the mean over full marks: the 得分率, and the 难度 coefficient.
	Rate      float64 `json:"rate"`
	Passed    float64 `json:"passed"`
	Excellent float64 `json:"excellent"`
	// Bands (分数段) count the totals in each tenth of full marks, from the lowest. The last includes full marks.
	Bands [10]int `json:"bands"`
	// Discrimination (区分度) is the high group's rate less the low group's, and Reliability (信度) is Cronbach's alpha.
	Discrimination *float64 `json:"discrimination"`
	Reliability    *float64 `json:"reliability"`
}

// ItemFigures describe the answers to one question.
type ItemFigures struct {
	Scored     int `json:"scored"`
	Full       int `json:"full"`
	Zero       int `json:"zero"`
	Blank      int `json:"blank"`
	Unscored   int `json:"unscored"`
	Unreviewed int `json:"unreviewed"`
	// Rate is the mean over full marks: the 得分率, and the 难度 coefficient.
	Mean           *float64 `json:"mean"`
	Rate           *float64 `json:"rate"`
	Discrimination *float64 `json:"discrimination"`
	// WrongChoice is the commonest wrong answer to a choice question, and WrongChoosers the number who gave it.
	WrongChoice   string `json:"wrong_choice,omitempty"`
	WrongChoosers int    `json:"wrong_choosers,omitempty"`
}

// PointFigures describe one knowledge point.
type PointFigures struct {
	// Rate is the share of the marks earned on the questions that test it.
	Rate *float64 `json:"rate"`
	// Mastery is the mean probability of mastery, and the counts go by [Verdict.Level].
	Mastery   *float64 `json:"mastery"`
	Mastered  int      `json:"mastered"`
	Uncertain int      `json:"uncertain"`
	Weak      int      `json:"weak"`
}

// Paper is what the figures need to know of a paper.
type Paper struct {
	Items     []Item
	FullMarks float64
	// Points counts the knowledge points.
	Points int
}

// Describe works out everything that needs only the students' marks and mastery.
func (p Paper) Describe(class string, students []*Results) Group {
	stats := Group{Class: class, Students: len(students)}
	var complete []*Results
	for _, student := range students {
		stats.Absent += exam.OneIf(student.Absent)
		stats.Incomplete += exam.OneIf(!student.Absent && !student.Complete)
		if student.Complete {
			complete = append(complete, student)
		}
	}
	slices.SortStableFunc(complete, func(a, b *Results) int { return cmp.Compare(a.Total, b.Total) })
	groups := extremeGroups(complete)
	stats.Totals = p.totals(complete, groups)
	for i, item := range p.Items {
		described := describeItem(students, i, item.MaxScore)
		described.Discrimination = groups.gap(item.MaxScore, func(student *Results) *float64 { return student.Marks[i].Score })
		stats.Items = append(stats.Items, described)
		stats.Unscored, stats.Unreviewed = stats.Unscored+described.Unscored, stats.Unreviewed+described.Unreviewed
	}
	stats.Knowledge = p.describeKnowledge(students, stats.Items)
	return stats
}

func (p Paper) totals(sorted []*Results, groups extremes) *Totals {
	n := len(sorted)
	if n == 0 {
		return nil
	}
	t := &Totals{Students: n, Lowest: sorted[0].Total, Highest: sorted[n-1].Total, Median: (sorted[(n-1)/2].Total + sorted[n/2].Total) / 2}
	totals := make([]float64, n)
	for i, student := range sorted {
		totals[i] = student.Total
		rate := student.Total/p.FullMarks + tolerance
		t.Bands[min(int(rate*float64(len(t.Bands))), len(t.Bands)-1)]++
		t.Passed, t.Excellent = t.Passed+float64(exam.OneIf(rate >= PassRate)), t.Excellent+float64(exam.OneIf(rate >= ExcellentRate))
	}
	t.Passed, t.Excellent = t.Passed/float64(n), t.Excellent/float64(n)
	t.Mean = stat.Mean(totals, nil)
	t.Rate, t.Deviation = t.Mean/p.FullMarks, math.Sqrt(variance(totals))
	t.Discrimination = groups.gap(p.FullMarks, func(student *Results) *float64 { return &student.Total })
	if n >= fewestForSpread && t.Lowest < t.Highest {
		t.Reliability = p.alpha(sorted, variance(totals))
	}
	return t
}

// variance is the population variance, which rounding can leave just under 0.
func variance(values []float64) float64 {
	return max(0, stat.MomentAbout(2, values, stat.Mean(values, nil), nil))
}

// alpha is Cronbach'p. The optional questions count as one, since students choose different ones.
func (p Paper) alpha(complete []*Results, totalVariance float64) *float64 {
	parts, partVariance, anyOptional := 0.0, 0.0, false
	column, optional := make([]float64, len(complete)), make([]float64, len(complete))
	for i, item := range p.Items {
		if item.LeftOut {
			continue
		}
		for j, student := range complete {
			if score := student.Marks[i].Score; !item.Optional {
				column[j] = *score
			} else if score != nil {
				optional[j], anyOptional = optional[j]+*score, true
			}
		}
		if !item.Optional {
			parts, partVariance = parts+1, partVariance+variance(column)
		}
	}
	if parts += float64(exam.OneIf(anyOptional)); parts < 2 {
		return nil
	}
	return new(parts / (parts - 1) * (1 - (partVariance+variance(optional))/totalVariance))
}

// extremes holds how far each student belongs to the low and the high group.
type extremes struct {
	students  []*Results
	low, high []float64
}

// extremeGroups shares the last places of a group among the students tied for them, so that row order cannot matter.
func extremeGroups(sorted []*Results) extremes {
	n := len(sorted)
	if n < fewestForSpread {
		return extremes{}
	}
	e, size := extremes{students: sorted}, int(math.Round(extremeShare*float64(n)))
	for start, end := 0, 0; start < n; start = end {
		for end < n && sorted[end].Total == sorted[start].Total {
			end++
		}
		tied := end - start
		for range tied {
			e.low = append(e.low, float64(min(tied, max(0, size-start)))/float64(tied))
			e.high = append(e.high, float64(min(tied, max(0, end-(n-size))))/float64(tied))
		}
	}
	return e
}

// gap is the high group's mean less the low group's, as a share of full marks.
func (e extremes) gap(full float64, score func(*Results) *float64) *float64 {
	var low, lowSize, high, highSize float64
	for i, student := range e.students {
		if value := score(student); value != nil {
			low, lowSize = low+e.low[i]**value, lowSize+e.low[i]
			high, highSize = high+e.high[i]**value, highSize+e.high[i]
		}
	}
	if lowSize == 0 || highSize == 0 {
		return nil
	}
	return new((high/highSize - low/lowSize) / full)
}

func describeItem(students []*Results, item int, full float64) ItemFigures {
	var stats ItemFigures
	sum := 0.0
	for _, student := range students {
		mark := student.Marks[item]
		stats.Unscored += exam.OneIf(mark.Status == exam.Unscored)
		if mark.Score == nil {
			continue
		}
		sum += *mark.Score
		stats.Scored++
		stats.Full += exam.OneIf(*mark.Score >= full)
		stats.Zero += exam.OneIf(*mark.Score == 0)
		stats.Blank += exam.OneIf(mark.Status == exam.Blank)
		stats.Unreviewed += exam.OneIf(mark.NeedsReview)
	}
	stats.Mean, stats.Rate = ratio(sum, float64(stats.Scored)), ratio(sum, float64(stats.Scored)*full)
	return stats
}

func (p Paper) describeKnowledge(students []*Results, items []ItemFigures) []PointFigures {
	if p.Points == 0 {
		return nil
	}
	points, marks, mastery := make([]PointFigures, p.Points), make([]PointMarks, p.Points), make([]float64, p.Points)
	for i, item := range items {
		for _, k := range p.Items[i].KnowledgePoints {
			if item.Mean != nil {
				marks[k].Add(*item.Mean*float64(item.Scored), p.Items[i].MaxScore*float64(item.Scored))
			}
		}
	}
	for _, student := range students {
		for k, verdict := range student.Verdicts(p.Items) {
			level := verdict.Level()
			mastery[k] += verdict.Probability
			points[k].Mastered += exam.OneIf(level == Mastered)
			points[k].Uncertain += exam.OneIf(level == Uncertain)
			points[k].Weak += exam.OneIf(level == Weak)
		}
	}
	for k, stats := range points {
		points[k].Rate, points[k].Mastery = ratio(marks[k].Earned, marks[k].Possible), ratio(mastery[k], float64(stats.Mastered+stats.Uncertain+stats.Weak))
	}
	return points
}

func ratio(part, whole float64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(part / whole)
}

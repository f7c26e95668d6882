package statistics

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/nlp"
)

const (
	// listedErrors is how many missed points, and how many confusions, are kept for a class.
	listedErrors = 20
	// longestConfusion is the most bytes of a wrong wording that could recur in another answer.
	longestConfusion = 180
)

// MissedPoint is a scoring point and how many of the written answers lost it.
type MissedPoint struct {
	// Item is a position in the paper's items.
	Item int    `json:"item"`
	Text string `json:"text"`
	// Of the Answers judged on the point, Missed earned none of it and Partial some.
	Answers int `json:"answers"`
	Missed  int `json:"missed"`
	Partial int `json:"partial"`
	// Lost is the share of the point's marks that those answers lost: its 失分率.
	Lost float64 `json:"lost"`
}

// Confusion is one wrong thing that several students wrote in place of one right thing.
type Confusion struct {
	Item int `json:"item"`
	// Point is the scoring point on which they wrote it.
	Point    string     `json:"point"`
	Expected string     `json:"expected"`
	Found    string     `json:"found"`
	Reason   why.Reason `json:"reason"`
	Students int        `json:"students"`
}

// ErrorTally counts what a class got wrong, so that no explanation need be kept. Keys have no counts in them.
type ErrorTally struct {
	points              map[MissedPoint]MissedPoint
	confusions, choices map[Confusion]int
}

func NewErrorTally() *ErrorTally {
	return &ErrorTally{map[MissedPoint]MissedPoint{}, map[Confusion]int{}, map[Confusion]int{}}
}

// Add blames the points for no more marks than the answer lost: a teacher may have given more than they earned, or the
// scheme may ask for only some of them.
func (t *ErrorTally) Add(item int, score exam.Score) {
	lost, unearned := score.Score < score.MaxScore, 0.0
	for _, point := range score.Points {
		unearned += shortfall(point)
	}
	blame := min(1, max(0, score.MaxScore-score.Score)/max(unearned, tolerance))
	var seen []Confusion
	for _, point := range score.Points {
		switch score.Type {
		case grader.TrueFalse:
		case grader.SingleChoice, grader.MultipleChoice:
			if lost && point.Reason.Contradicts() && point.Found != "" && len(point.Found) <= longestConfusion {
				t.choices[Confusion{Item: item, Found: chosenLetters(point.Found)}]++
			}
		default:
			point.Text, point.Expected = exam.KeyText(score.Type, point.Text), exam.KeyText(score.Type, point.Expected)
			t.addPoint(item, point, blame)
			confusion := Confusion{Item: item, Point: point.Text, Expected: point.Expected, Found: strings.Clone(point.Found), Reason: point.Reason}
			if lost && point.Reason.Contradicts() && point.Expected != "" && point.Found != "" &&
				len(point.Found) <= longestConfusion && !slices.Contains(seen, confusion) {
				seen = append(seen, confusion)
				t.confusions[confusion]++
			}
		}
	}
}

func shortfall(point grader.Point) float64 {
	if point.Reason == why.Surplus {
		return 0
	}
	return max(0, point.Marks-point.Earned)
}

func (t *ErrorTally) addPoint(item int, point grader.Point, blame float64) {
	key := MissedPoint{Item: item, Text: point.Text}
	counts := cmp.Or(t.points[key], key)
	counts.Answers++
	if lost := blame * shortfall(point); lost > 0 {
		// Whole thousandths add up to the same in any order.
		counts.Lost += math.Round(1000 * lost / point.Marks)
		counts.Missed += exam.OneIf(point.Earned == 0)
		counts.Partial += exam.OneIf(point.Earned > 0)
	}
	t.points[key] = counts
}

// chosenLetters makes 选c、a and AC one answer. An option that was written out stays as it is.
func chosenLetters(answer string) string {
	letters := slices.DeleteFunc([]rune(strings.ToUpper(nlp.Fold(answer))), func(r rune) bool { return r < 'A' || r > 'Z' })
	if slices.Sort(letters); len(letters) == 0 || letters[len(letters)-1] > 'H' {
		return strings.Clone(answer)
	}
	return string(slices.Compact(letters))
}

// Report puts the commonest errors into a class's statistics.
func (t *ErrorTally) Report(stats *Group) {
	points := slices.DeleteFunc(slices.Collect(maps.Values(t.points)), func(p MissedPoint) bool { return p.Missed+p.Partial == 0 })
	slices.SortFunc(points, func(a, b MissedPoint) int {
		return cmp.Or(cmp.Compare(b.Lost, a.Lost), cmp.Compare(a.Item, b.Item), cmp.Compare(a.Text, b.Text))
	})
	for i := range points {
		points[i].Lost /= 1000 * float64(points[i].Answers)
	}
	confusions := commonest(t.confusions)
	stats.MissedPoints = slices.Clone(points[:min(len(points), listedErrors)])
	stats.Confusions = slices.Clone(confusions[:min(len(confusions), listedErrors)])
	for _, choice := range slices.Backward(commonest(t.choices)) {
		stats.Items[choice.Item].WrongChoice, stats.Items[choice.Item].WrongChoosers = choice.Found, choice.Students
	}
}

// commonest lists the errors that at least two students made.
func commonest(counts map[Confusion]int) []Confusion {
	var list []Confusion
	for confusion, students := range counts {
		if confusion.Students = students; students > 1 {
			list = append(list, confusion)
		}
	}
	slices.SortFunc(list, func(a, b Confusion) int {
		return cmp.Or(cmp.Compare(b.Students, a.Students), cmp.Compare(a.Item, b.Item), cmp.Compare(a.Point, b.Point),
			cmp.Compare(a.Expected, b.Expected), cmp.Compare(a.Found, b.Found), cmp.Compare(a.Reason, b.Reason))
	})
	return list
}

// Kind says what sort of confusion it is.
func (c Confusion) Kind(item Item) string {
	if item.Type == grader.FillBlank {
		return "填错"
	}
	return exam.ReasonText(grader.Point{Reason: c.Reason}, problem.Chinese)
}

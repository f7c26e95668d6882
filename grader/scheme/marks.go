package scheme

import (
	"math"
	"slices"
)

// Tolerance is the share by which marks may miss their total, as thirds written 0.33 do.
const Tolerance = 0.02

// writtenSlack is how far a mark that is written out may be from its value.
const writtenSlack = 0.00005

// marksInBrackets is （2分） in any brackets, as an expression for [Pattern].
const marksInBrackets = `[(\[〔【〖{<〈] ?(?:本小?[题问]|得|计)?#(?:分[,;]?|['′]) ?[)\]〕】〗}>〉]`

var (
	// statedMarks also matches 2分 left bare at the end of a point.
	statedMarks  = Pattern(marksInBrackets + `|(?:[ ,]|\.{3,}|…+ ?)(\d{1,4}(?:\.\d+)?)分(?:$|[;。\n])`)
	leadingMarks = Pattern(`^\s*` + marksInBrackets)
)

// CutMarks takes every （N分） out of a normalised text and adds them up.
func CutMarks(text string) (rest string, marks float64, found bool) {
	for _, match := range statedMarks().FindAllStringSubmatch(text, -1) {
		marks, found = marks+captured(match), true
	}
	return statedMarks().ReplaceAllString(text, ""), marks, found
}

// FindMarks returns the byte ranges of the numbers in every （N分） of a normalised text.
func FindMarks(text string) (ranges [][]int) {
	for _, at := range statedMarks().FindAllStringSubmatchIndex(text, -1) {
		ranges = append(ranges, []int{max(at[2], at[4]), max(at[3], at[5])})
	}
	return ranges
}

// StatedTotal returns the marks that a normalised reference says its part is worth.
func StatedTotal(reference string) (marks float64, found bool) {
	text, rules := ReadRules(alternatives(reference)[0])
	switch {
	case rules.Total > 0:
		return rules.Total, true
	case rules.Any > 0:
		return float64(rules.Any) * rules.PerPoint, rules.PerPoint > 0
	}
	_, marks, found = CutMarks(awardsAsMarks(text))
	return marks, found
}

// The share of a part's marks that its answer carries when the part also has reasons or working.
const (
	verdictShare = 0.4
	// ResultShare is that of a number or formula.
	ResultShare = 0.7
)

// Share completes stated marks (0 where none is stated) so that they make up a total, dividing what is left by weight.
// It returns the factor by which the stated marks had to be scaled. With capped, they may exceed the total.
func Share(stated, weights []float64, total float64, capped bool) (marks []float64, scale float64) {
	given, unstated, count := 0.0, 0.0, 0
	for i, mark := range stated {
		if given += mark; mark == 0 {
			unstated += weights[i]
		} else {
			count++
		}
	}
	marks = slices.Clone(stated)
	sum := 0.0
	for i := range marks {
		switch {
		case marks[i] > 0:
		case given < total*(1-Tolerance):
			marks[i] = (total - given) * weights[i] / unstated
		default:
			marks[i] = given / float64(count)
		}
		sum += marks[i]
	}
	if capped && sum >= total-writtenSlack*float64(len(marks)) {
		return marks, 1
	}
	for i := range marks {
		marks[i] *= total / sum
	}
	return marks, total / sum
}

// allot gives every point its marks. If the stated ones fall short of the part's, it returns their sum.
func (r Reader) allot(way *Way, full float64) (short float64) {
	stated := make([]float64, len(way.Points))
	for i, point := range way.Points {
		stated[i] = point.Marks
	}
	total := full
	if way.Any >= len(way.Points) {
		way.Any = 0
	} else if way.Any > 0 {
		total *= float64(len(way.Points)) / float64(way.Any)
	}
	marks, scale := Share(stated, r.weights(way), total, true)
	if way.Style == Prose && slices.Max(stated) == 0 {
		roundShares(marks, total)
	}
	for i := range way.Points {
		way.Points[i].Marks = marks[i]
	}
	if scale > 1+Tolerance {
		return full / scale
	}
	return 0
}

// weights divides a way between its verdicts, results and content, and prose content by how much each point says.
func (r Reader) weights(way *Way) []float64 {
	weights := make([]float64, len(way.Points))
	var sums [Conclusion + 1]float64
	for i, point := range way.Points {
		weights[i] = 1
		if way.Style == Prose && point.Kind == Content {
			weights[i] = math.Sqrt(1 + r.Weight(point.Text))
		}
		sums[point.Kind] += weights[i]
	}
	if way.Any > 0 {
		return slices.Repeat([]float64{1}, len(weights))
	}
	shares := [...]float64{Content: 1 - verdictShare, Verdict: verdictShare, Result: ResultShare, Conclusion: verdictShare}
	if sums[Result] > 0 {
		shares[Content] = 1 - ResultShare
		shares[Verdict] = ResultShare
	}
	for i, point := range way.Points {
		weights[i] *= shares[point.Kind] / sums[point.Kind]
	}
	return weights
}

// roundShares puts marks that were worked out from weights on twentieths of their total, as a teacher might write them.
func roundShares(marks []float64, total float64) {
	rounded, largest, left := slices.Clone(marks), slices.Index(marks, slices.Max(marks)), total
	for i := range marks {
		if i != largest {
			rounded[i] = max(math.Round(marks[i]/total*20), 1) * total / 20
			left -= rounded[i]
		}
	}
	// Many small shares would take too much from the largest.
	if rounded[largest] = left; math.Abs(left-marks[largest]) <= total/20 {
		copy(marks, rounded)
	}
}

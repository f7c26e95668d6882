package raters

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// Enough is the fewest different answers on which a marker is judged.
	Enough = 10
	// negligible is the share of full marks within which a marker's lean does not matter.
	negligible = 0.05
)

// Agreement says how near a marker's marks are to other marks on the same answers.
type Agreement struct {
	Pairs   int     `json:"pairs" doc:"Answers with another mark to compare. Near-identical ones count once."`
	Exact   float64 `json:"exact" doc:"The share with the same mark."`
	Within  float64 `json:"within_limit" doc:"The share no further apart than the limit."`
	MeanGap float64 `json:"mean_gap" doc:"The mean absolute difference, in marks."`
	Thin    bool    `json:"thin" doc:"There are fewer than 10 pairs, too few to judge by."`
}

// Agree sums up gaps, each of which is the marker's mark less the other.
func Agree(gaps []float64, limit float64) Agreement {
	a := Agreement{Pairs: len(gaps), Thin: len(gaps) < Enough}
	var exact, within, sum float64
	for _, gap := range gaps {
		if Within(gap, 0, 0) {
			exact++
		}
		if Within(gap, 0, limit) {
			within++
		}
		sum += math.Abs(gap)
	}
	n := float64(max(len(gaps), 1))
	a.Exact, a.Within, a.MeanGap = tidy(exact/n), tidy(within/n), tidy(sum/n)
	return a
}

// Verdict puts a marker's severity into a word.
type Verdict string

// The verdicts.
const (
	// Thin is too few answers to judge by, and Unclear enough answers that scatter too widely.
	Thin    Verdict = "thin"
	Unclear Verdict = "unclear"
	Severe  Verdict = "severe"
	Lenient Verdict = "lenient"
	InLine  Verdict = "in_line"
)

// Severity says whether a marker gives less or more than others do.
type Severity struct {
	Verdict Verdict `json:"verdict" enum:"thin,unclear,severe,lenient,in_line"`
	Lean    float64 `json:"lean" doc:"Marks above (+) or below (−) the others, on average."`
	Margin  float64 `json:"margin" doc:"Half the width of the lean's 95% interval; 0 while the verdict is thin."`
}

// Lean judges a marker by the gaps to other marks on the same answers.
func Lean(gaps []float64, maxScore float64) Severity {
	mean, variance := meanAndError(gaps)
	return judge(mean, variance, len(gaps), maxScore)
}

// LeanBeside judges a marker who shares no answer with colleagues. Each side's gaps are to one yardstick, whose own lean cancels.
func LeanBeside(gaps, colleagues []float64, maxScore float64) Severity {
	mean, variance := meanAndError(gaps)
	theirMean, theirVariance := meanAndError(colleagues)
	return judge(mean-theirMean, variance+theirVariance, min(len(gaps), len(colleagues)), maxScore)
}

// meanAndError returns a mean and that mean's variance.
func meanAndError(x []float64) (mean, variance float64) {
	if len(x) == 0 {
		return 0, 0
	}
	mean, variance = stat.MeanVariance(x, nil)
	return mean, variance / float64(len(x))
}

func judge(lean, variance float64, n int, maxScore float64) Severity {
	s := Severity{Verdict: Thin}
	if n > 0 {
		s.Lean = tidy(lean)
	}
	if n < Enough {
		return s
	}
	s.Margin = tidy(distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975) * math.Sqrt(max(variance, 0)))
	switch size, small := math.Abs(s.Lean), negligible*maxScore; {
	case size+s.Margin <= small+slack:
		s.Verdict = InLine
	case size <= s.Margin:
		s.Verdict = Unclear
	case s.Lean < 0:
		s.Verdict = Severe
	default:
		s.Verdict = Lenient
	}
	return s
}

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zhubi/grader/evidence"
	"zhubi/grader/model"
	"zhubi/internal/exam"
)

const (
	// weakShare is the highest mark of a weak answer, and toleratedErrors the share of large errors that may be left unread.
	weakShare       = 0.4
	toleratedErrors = 0.05
)

// report prints each set's agreement: Pearson's r, the mean absolute error, the mean score of weak answers, and the
// share that a teacher must read, least confident first, until few large errors are left.
func report(out io.Writer, title string, sets []set, answers []observed, weightsFor func(observed) *model.Weights) {
	fmt.Fprintf(out, "%-24s%8s%8s%9s%9s\n", title, "r", "mae", "on weak", "to read")
	for _, s := range sets {
		var comparisons []exam.Comparison
		var weak []float64
		var risks [][2]float64
		for _, a := range answers {
			if a.set != s.name {
				continue
			}
			share, risk := a.score(weightsFor(a))
			comparisons = append(comparisons, exam.Comparison{Teacher: a.Share, Machine: share, MaxScore: 1})
			if risks = append(risks, [2]float64{risk, math.Abs(share - a.Share)}); a.Share <= weakShare {
				weak = append(weak, share)
			}
		}
		agreement := exam.Agree("", comparisons)
		slices.SortFunc(risks, func(a, b [2]float64) int { return cmp.Compare(b[0], a[0]) })
		read := 0
		for left := agreement.LargeErrors; float64(left) > toleratedErrors*float64(len(risks)); read++ {
			if risks[read][1] > model.LargeError+1e-9 {
				left--
			}
		}
		fmt.Fprintf(out, "  %-22s%8.3f%8.3f%9.2f%9.2f\n", s.name, agreement.Pearson, agreement.MAE, stat.Mean(weak, nil), float64(read)/float64(len(risks)))
	}
}

// score returns the answer's share of full marks, on the question's step, and its risk.
func (a observed) score(weights *model.Weights) (share, risk float64) {
	share, outcomes := a.Score(weights)
	for _, outcome := range outcomes {
		risk = max(risk, outcome.Risk)
	}
	return a.question.Round(share*a.MaxScore) / a.MaxScore, risk
}

// writeDetails writes a line for each answer: its set, the teacher's share, the model's, the risk, the question, the
// answer, and each point's role, credit, reason and main signals.
func writeDetails(out io.Writer, answers []observed, weights *model.Weights) error {
	w := bufio.NewWriter(out)
	for _, a := range answers {
		share, risk := a.score(weights)
		fmt.Fprintf(w, "%s\t%.2f\t%.2f\t%.2f\t%.40q\t%q\t", a.set, a.Share, share, risk, a.question.Text, a.text)
		_, outcomes := a.Score(weights)
		for _, outcome := range outcomes {
			for _, p := range outcome.Points {
				s := &p.Signals
				fmt.Fprintf(w, "[%v %.16q %.1f %s w%.1f e%.1f x%.1f]", p.Role, p.Text, p.Credit, p.Reason, s[evidence.Wording], s[evidence.Entailed], s[evidence.Contradiction])
			}
		}
		fmt.Fprintln(w)
	}
	return w.Flush()
}

package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"zhubi/cdm"
)

// predictor gives the expected score of every cell, from data in which some are hidden.
type predictor func(ctx context.Context, shown cdm.Data) ([][]float64, error)

// itemMeans is the baseline that knows nothing about the student.
func itemMeans(_ context.Context, shown cdm.Data) ([][]float64, error) {
	means := meanShares(shown)
	for j, item := range shown.Items {
		means[j] *= item.MaxScore
	}
	rows := make([][]float64, len(shown.Scores))
	for i := range rows {
		rows[i] = means
	}
	return rows, nil
}

// meanShares is each item's mean share of its marks, or one half if nobody answered it.
func meanShares(d cdm.Data) []float64 {
	means := make([]float64, len(d.Items))
	for j, item := range d.Items {
		sum, count := 0.5e-9, 1e-9
		for _, row := range d.Scores {
			if !cdm.IsMissing(row[j]) {
				sum, count = sum+row[j]/item.MaxScore, count+1
			}
		}
		means[j] = sum / count
	}
	return means
}

// keep hides all but a random percentage of each student's scores.
func keep(d cdm.Data, percent int, seed uint64) cdm.Data {
	random, shown := rand.New(rand.NewPCG(seed, uint64(percent))), d
	shown.Scores = cdm.NewMatrix(len(d.Scores), len(d.Items), cdm.Missing())
	for i, row := range d.Scores {
		var answered []int
		for _, j := range random.Perm(len(row)) {
			if !cdm.IsMissing(row[j]) {
				answered = append(answered, j)
			}
		}
		for _, j := range answered[:(len(answered)*percent+50)/100] {
			shown.Scores[i][j] = row[j]
		}
	}
	return shown
}

// errorSum adds up errors in shares of the marks.
type errorSum struct{ cells, absolute, squared float64 }

func (s *errorSum) add(gap float64) {
	s.cells, s.absolute, s.squared = s.cells+1, s.absolute+math.Abs(gap), s.squared+gap*gap
}

func (s *errorSum) rmse() float64 { return math.Sqrt(s.squared / s.cells) }

// hiddenErrors sums the errors on the hidden cells of all labelled items, the objective ones and the subjective ones.
func hiddenErrors(d, shown cdm.Data, predicted [][]float64) (all, objective, subjective errorSum) {
	for i, row := range d.Scores {
		for j, item := range d.Items {
			if !item.Labelled() || cdm.IsMissing(row[j]) || !cdm.IsMissing(shown.Scores[i][j]) {
				continue
			}
			gap := (predicted[i][j] - row[j]) / item.MaxScore
			if all.add(gap); item.Subjective {
				subjective.add(gap)
			} else {
				objective.add(gap)
			}
		}
	}
	return all, objective, subjective
}

// comparePredictions reruns the HoCDF paper's experiments. Every model meets the same splits.
func comparePredictions(ctx context.Context, w io.Writer, d cdm.Data, models []string, runs int) error {
	fmt.Fprintln(w, "| training | model | RMSE | its SD over runs | MAE | objective RMSE | subjective RMSE |\n|---|---|---|---|---|---|---|")
	for _, percent := range []int{80, 60, 40, 20} {
		for _, name := range models {
			var rmse, mae, objectiveRMSE, subjectiveRMSE []float64
			for run := range runs {
				shown := keep(d, percent, uint64(run))
				predicted, err := predictorNamed(name)(ctx, shown)
				if err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				all, objective, subjective := hiddenErrors(d, shown, predicted)
				rmse, mae = append(rmse, all.rmse()), append(mae, all.absolute/all.cells)
				objectiveRMSE, subjectiveRMSE = append(objectiveRMSE, objective.rmse()), append(subjectiveRMSE, subjective.rmse())
			}
			mean, sd := stat.MeanStdDev(rmse, nil)
			printRow(w, fmt.Sprintf("%d%% | %s", percent, name), mean, sd, stat.Mean(mae, nil), stat.Mean(objectiveRMSE, nil), stat.Mean(subjectiveRMSE, nil))
		}
	}
	return nil
}

// printRow writes a row of a Markdown table, with a dash for a figure that has no cases.
func printRow(w io.Writer, label string, figures ...float64) {
	fmt.Fprintf(w, "| %s |", label)
	for _, figure := range figures {
		if math.IsNaN(figure) {
			fmt.Fprint(w, " – |")
		} else {
			fmt.Fprintf(w, " %.3f |", figure)
		}
	}
	fmt.Fprintln(w)
}

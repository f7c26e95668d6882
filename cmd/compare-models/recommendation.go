package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/models"
)

const folds = 5

// pick is an item set for a student, with the share of its marks that the method expected.
type pick struct {
	student, item int
	rating        float64
}

var baselines = []struct {
	name  string
	train func(shown cdm.Data, diagnosis *cdm.Result) rater
}{
	{"covering as written", coveringAsWritten},
	{"kNN", nearestNeighbours},
	{"matrix factorisation", matrixFactorisation},
	{"easiest items", easiestItems},
}

// compareRecommendations reruns the two-stage paper's experiment. Every second item loses its labels and forms the pool,
// and a fifth of the students at a time have their pool scores hidden. Scope is judged by DINA on all the items.
func compareRecommendations(ctx context.Context, w io.Writer, d cdm.Data, count int) error {
	truth, err := models.Diagnose(ctx, d, models.Options{Model: "dina", MaximumLikelihood: true})
	if err != nil {
		return err
	}
	labelled := d
	labelled.Items = slices.Clone(d.Items)
	for j := 1; j < len(d.Items); j += 2 {
		labelled.Items[j].Points = nil
	}
	// Only labelled items are evidence, so one diagnosis serves every fold.
	diagnosis, err := models.Diagnose(ctx, labelled, models.Options{})
	if err != nil {
		return err
	}
	var own []pick
	others := make([][]pick, len(baselines))
	for fold := range folds {
		shown := hidePool(labelled, fold)
		picks, err := consolidation(ctx, shown, diagnosis.Result, fold, count)
		if err != nil {
			return err
		}
		own = append(own, picks...)
		for b, baseline := range baselines {
			rate := baseline.train(shown, diagnosis.Result)
			for i := fold; i < len(d.Students); i += folds {
				others[b] = append(others[b], best(poolPicks(shown, i, rate(i)), count)...)
			}
		}
	}
	fmt.Fprintln(w, "| method | correct | out of scope | served | items a served student | expected correct |\n|---|---|---|---|---|---|")
	printRow(w, "zhubi", judge(d, truth.Result, own)...)
	for b, baseline := range baselines {
		printRow(w, baseline.name, judge(d, truth.Result, others[b])...)
	}
	// Withholding is what lifts the correct rate, so each baseline is also allowed to keep only as many items as zhubi sets.
	for b, baseline := range baselines {
		printRow(w, baseline.name+", withholding", judge(d, truth.Result, best(others[b], len(own)))...)
	}
	return nil
}

func hidePool(d cdm.Data, fold int) cdm.Data {
	d.Scores = slices.Clone(d.Scores)
	for i := fold; i < len(d.Scores); i += folds {
		d.Scores[i] = slices.Clone(d.Scores[i])
		for j, item := range d.Items {
			if !item.Labelled() {
				d.Scores[i][j] = cdm.Missing()
			}
		}
	}
	return d
}

// consolidation is what the product sets from the pool for a fold's students.
func consolidation(ctx context.Context, shown cdm.Data, diagnosis *cdm.Result, fold, count int) (picks []pick, err error) {
	advised, err := advice.Give(ctx, shown, diagnosis, advice.Options{Count: count})
	if err != nil {
		return nil, err
	}
	for i := fold; i < len(shown.Students); i += folds {
		for _, r := range advised.Students[i].Recommendations {
			j := slices.IndexFunc(shown.Items, func(item cdm.Item) bool { return item.ID == r.ItemID })
			if r.Kind == advice.Consolidate && !shown.Items[j].Labelled() {
				picks = append(picks, pick{i, j, r.Reason.Chance})
			}
		}
	}
	return picks, nil
}

func poolPicks(shown cdm.Data, student int, ratings []float64) (picks []pick) {
	for j, rating := range ratings {
		if !shown.Items[j].Labelled() && !cdm.IsMissing(rating) {
			picks = append(picks, pick{student, j, rating})
		}
	}
	return picks
}

func best(picks []pick, count int) []pick {
	picks = slices.SortedStableFunc(slices.Values(picks), func(a, b pick) int { return cmp.Compare(b.rating, a.rating) })
	return picks[:min(count, len(picks))]
}

// judge gives the share of the marks earned on the picks, the share needing a point not held, the share of students
// with any pick, the picks for each of those, and the share of the marks that the method expected.
func judge(d cdm.Data, truth *cdm.Result, picks []pick) []float64 {
	var earned, answered, beyond, expected float64
	served := map[int]bool{}
	for _, p := range picks {
		served[p.student] = true
		expected += p.rating
		item := d.Items[p.item]
		if score := d.Scores[p.student][p.item]; !cdm.IsMissing(score) {
			earned, answered = earned+score/item.MaxScore, answered+1
		}
		if slices.ContainsFunc(item.Points, func(k int) bool { return truth.Mastery[p.student][k] < 0.5 }) {
			beyond++
		}
	}
	set, students := float64(len(picks)), float64(len(served))
	return []float64{earned / answered, beyond / set, students / float64(len(d.Students)), set / students, expected / set}
}

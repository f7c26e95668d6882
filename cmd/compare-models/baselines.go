package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
)

// rater gives a student's expected share of each item's marks, missing where it has no opinion.
type rater func(student int) []float64

// sharesOf divides the scores by full marks.
func sharesOf(d cdm.Data) [][]float64 {
	shares := cdm.NewMatrix(len(d.Scores), len(d.Items), 0)
	for i, row := range d.Scores {
		for j, item := range d.Items {
			shares[i][j] = row[j] / item.MaxScore
		}
	}
	return shares
}

// meanAmong averages each item over the first limit of the peers who answered it.
func meanAmong(shares [][]float64, peers []int, limit int) []float64 {
	means := make([]float64, len(shares[0]))
	for j := range means {
		count := 0
		for _, peer := range peers {
			if share := shares[peer][j]; count < limit && !cdm.IsMissing(share) {
				means[j], count = means[j]+share, count+1
			}
		}
		means[j] /= float64(count)
	}
	return means
}

func easiestItems(shown cdm.Data, _ *cdm.Result) rater {
	means := meanShares(shown)
	return func(int) []float64 { return means }
}

// coveringAsWritten is the paper's algorithm 1: the mean over every other student whom this one covers.
func coveringAsWritten(shown cdm.Data, diagnosis *cdm.Result) rater {
	shares := sharesOf(shown)
	return func(student int) []float64 {
		var covered []int
		for peer, state := range diagnosis.States {
			if peer != student && diagnosis.States[student].Covers(state) {
				covered = append(covered, peer)
			}
		}
		return meanAmong(shares, covered, len(covered))
	}
}

// nearestNeighbours averages the students whose answers differ least from this one's.
func nearestNeighbours(shown cdm.Data, _ *cdm.Result) rater {
	const neighbours = 20
	shares := sharesOf(shown)
	return func(student int) []float64 {
		distance := make([]float64, len(shares))
		var peers []int
		for peer, row := range shares {
			var gaps errorSum
			for j, share := range row {
				if gap := share - shares[student][j]; !cdm.IsMissing(gap) {
					gaps.add(gap)
				}
			}
			if peer != student && gaps.cells > 0 {
				peers, distance[peer] = append(peers, peer), gaps.rmse()
			}
		}
		slices.SortStableFunc(peers, func(a, b int) int { return cmp.Compare(distance[a], distance[b]) })
		return meanAmong(shares, peers, neighbours)
	}
}

// matrixFactorisation fits item mean + student bias + a product of factors by regularised stochastic gradient descent.
func matrixFactorisation(shown cdm.Data, _ *cdm.Result) rater {
	const factors, epochs, rate, shrinkage = 5, 60, 0.02, 0.08
	random, shares, means := rand.New(rand.NewPCG(1, 1)), sharesOf(shown), meanShares(shown)
	students, items := cdm.NewMatrix(len(shares), factors, 0), cdm.NewMatrix(len(means), factors, 0)
	for _, vector := range items {
		for f := range vector {
			vector[f] = 0.1 * random.NormFloat64()
		}
	}
	bias := make([]float64, len(shares))
	predict := func(i, j int) float64 { return means[j] + bias[i] + floats.Dot(students[i], items[j]) }
	for range epochs {
		for _, i := range random.Perm(len(shares)) {
			for j, share := range shares[i] {
				if cdm.IsMissing(share) {
					continue
				}
				gap := share - predict(i, j)
				bias[i] += rate * (gap - shrinkage*bias[i])
				for f := range factors {
					u, v := students[i][f], items[j][f]
					students[i][f], items[j][f] = u+rate*(gap*v-shrinkage*u), v+rate*(gap*u-shrinkage*v)
				}
			}
		}
	}
	return func(student int) []float64 {
		ratings := make([]float64, len(means))
		for j := range ratings {
			ratings[j] = predict(student, j)
		}
		return ratings
	}
}

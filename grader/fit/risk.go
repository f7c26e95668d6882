package fit

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"zhubi/grader/model"
)

const (
	// riskShrinkage is the precision of the prior on each weight.
	riskShrinkage = 1.0
	newtonSteps   = 12
)

// fitRisk fits the logistic regression for a large error, by Newton's method, to the answers of one part.
func fitRisk(weights *model.Weights, byMeaning bool, samples []Sample) {
	var rows []model.Doubts
	var large, counts []float64
	for i := range samples {
		s := &samples[i]
		share, outcomes := s.Score(weights)
		if !s.Real || len(outcomes) != 1 || outcomes[0].Plain || outcomes[0].ByMeaning != byMeaning {
			continue
		}
		rows, large, counts = append(rows, outcomes[0].Doubts), append(large, 0), append(counts, s.Weight)
		if math.Abs(share-s.Share) > model.LargeError {
			large[len(large)-1] = 1
		}
	}
	risk := &weights.Mode(byMeaning).Risk
	*risk = model.Doubts{}
	n := len(risk)
	for range newtonSteps {
		gradient, curvature := mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
		for i, weight := range risk {
			gradient.SetVec(i, riskShrinkage*weight)
			curvature.SetSym(i, i, riskShrinkage)
		}
		for i := range rows {
			x, p := mat.NewVecDense(n, rows[i][:]), rows[i].Chance(risk)
			gradient.AddScaledVec(gradient, counts[i]*(p-large[i]), x)
			curvature.SymRankOne(curvature, counts[i]*p*(1-p), x)
		}
		// The prior makes the curvature positive definite, so the system has a solution.
		var step mat.VecDense
		_ = step.SolveVec(curvature, gradient)
		for i := range risk {
			risk[i] -= step.AtVec(i)
		}
	}
	for i, weight := range risk {
		risk[i] = rounded(weight)
	}
}

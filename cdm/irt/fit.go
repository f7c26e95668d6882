package irt

import (
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// maxCategories keeps finely marked items estimable: beyond it, scores are rounded to tenths of full marks.
	maxCategories = 11
	// discriminationSpread is the prior standard deviation of a log discrimination about the paper's mean.
	discriminationSpread = 0.35
	// priorStudents of average ability are spread over each item's categories, so an item that nobody misses stays finite.
	priorStudents = 1.0
	// scoreSlack forgives the rounding of sums such as 0.1 + 0.2.
	scoreSlack    = 1e-9
	maxIterations = 100
	tolerance     = 2e-3
)

// Fit calibrates items with the given full marks by marginal Bayes modal estimation (EM).
// Its time is linear in the number of responses.
func Fit(ctx context.Context, fullMarks []float64, students [][]Response) (*Model, error) {
	items, err := startingItems(fullMarks, students)
	if err != nil {
		return nil, err
	}
	for range maxIterations {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		counts, mean, sd := tabulate(items).expectedCounts(students)
		typical, change := typicalLogDiscrimination(items), 0.0
		for j, old := range items {
			item := improve(old, counts[j], typical)
			// Putting the students back on the standard scale saves the many iterations that EM would take to drift there.
			item.Discrimination *= sd
			for t := range item.Thresholds {
				item.Thresholds[t] = (item.Thresholds[t] - mean) / sd
			}
			change = max(change, floats.Distance(item.parameters(), old.parameters(), math.Inf(1)))
			items[j] = item
		}
		if change < tolerance {
			break
		}
	}
	return New(items)
}

// startingItems gives each item the categories that occur, so an all-or-nothing item worth 4 marks has two.
func startingItems(fullMarks []float64, students [][]Response) ([]Item, error) {
	seen := make([]map[float64]bool, len(fullMarks))
	for j, full := range fullMarks {
		if !rising([]float64{0, full}) {
			return nil, ErrItem
		}
		seen[j] = map[float64]bool{0: true, full: true}
	}
	for _, responses := range students {
		for _, r := range responses {
			if r.Item < 0 || r.Item >= len(fullMarks) || math.IsNaN(r.Score) || r.Score < 0 || r.Score > fullMarks[r.Item]+scoreSlack {
				return nil, ErrResponse
			}
			if r.Score > scoreSlack && r.Score < fullMarks[r.Item]-scoreSlack && len(seen[r.Item]) <= maxCategories {
				seen[r.Item][r.Score] = true
			}
		}
	}
	items := make([]Item, len(fullMarks))
	for j := range items {
		scores := slices.Sorted(maps.Keys(seen[j]))
		if len(scores) > maxCategories {
			scores = floats.Span(scores[:maxCategories], 0, fullMarks[j])
		}
		items[j] = Item{Discrimination: 1, Scores: scores}
		for t := 1; t < len(scores); t++ {
			items[j].Thresholds = append(items[j].Thresholds, math.Log(float64(t)/float64(len(scores)-t)))
		}
	}
	return items, nil
}

// expectedCounts is the E-step: students by item, category and node, and the mean and spread of their abilities.
func (m *Model) expectedCounts(students [][]Response) (counts [][]grid, mean, sd float64) {
	counts = make([][]grid, len(m.items))
	for j, item := range m.items {
		counts[j] = make([]grid, len(item.Scores))
		for category := range counts[j] {
			counts[j][category][centre] = priorStudents / float64(len(item.Scores))
		}
	}
	total, square := priorStudents, priorStudents
	for _, responses := range students {
		if len(responses) == 0 {
			continue
		}
		ability := m.Ability(responses)
		for _, r := range responses {
			floats.Add(counts[r.Item][m.items[r.Item].Category(r.Score)][:], ability.posterior[:])
		}
		total++
		mean += ability.Mean
		square += ability.Mean*ability.Mean + ability.SD*ability.SD
	}
	mean /= total
	return counts, mean, math.Sqrt(square/total - mean*mean)
}

// typicalLogDiscrimination is the mean over the items and one more of discrimination 1, which anchors a paper without evidence.
func typicalLogDiscrimination(items []Item) (mean float64) {
	for _, item := range items {
		mean += math.Log(item.Discrimination) / float64(len(items)+1)
	}
	return mean
}

// parameters are the log discrimination and then each threshold's intercept, in which the M-step is well behaved.
func (item Item) parameters() []float64 {
	x := []float64{math.Log(item.Discrimination)}
	for _, threshold := range item.Thresholds {
		x = append(x, -item.Discrimination*threshold)
	}
	return x
}

func (item Item) withParameters(x []float64) Item {
	item.Discrimination = math.Exp(x[0])
	item.Thresholds = floats.ScaleTo(make([]float64, len(x)-1), -1/item.Discrimination, x[1:])
	return item
}

// improve is the M-step: one step of Fisher scoring, halved until it helps. The result shares no thresholds with item.
func improve(item Item, counts []grid, typical float64) Item {
	logPosterior := func(item Item) float64 {
		z := (math.Log(item.Discrimination) - typical) / discriminationSpread
		sum := -z * z / 2
		for category := range counts {
			for node, count := range &counts[category] {
				if count > 0 {
					sum += count * math.Log(item.Probability(category, abilityAt(node)))
				}
			}
		}
		return sum
	}
	x, before := item.parameters(), logPosterior(item)
	step := scoringStep(item, counts, typical)
	for length := 1 / max(1, floats.Norm(step, math.Inf(1))); length > 1e-4; length /= 2 {
		next := item.withParameters(floats.AddScaledTo(make([]float64, len(x)), x, length, step))
		if next.valid() && logPosterior(next) >= before {
			return next
		}
	}
	return item.withParameters(x)
}

func scoringStep(item Item, counts []grid, typical float64) []float64 {
	size := len(item.Scores)
	gradient, slope, information := mat.NewVecDense(size, nil), mat.NewVecDense(size, nil), mat.NewSymDense(size, nil)
	const precision = 1 / (discriminationSpread * discriminationSpread)
	gradient.SetVec(0, precision*(typical-math.Log(item.Discrimination)))
	information.SetSym(0, 0, precision)
	for node := range nodes {
		ability, students := abilityAt(node), 0.0
		for category := range counts {
			students += counts[category][node]
		}
		for category := range counts {
			upper, lower := item.atLeast(category, ability), item.atLeast(category+1, ability)
			slope.Zero()
			slope.SetVec(category, upper*(1-upper))
			if category+1 < size {
				slope.SetVec(category+1, -lower*(1-lower))
			}
			slope.SetVec(0, item.Discrimination*ability*(upper*(1-upper)-lower*(1-lower)))
			chance := item.Probability(category, ability)
			gradient.AddScaledVec(gradient, counts[category][node]/chance, slope)
			information.SymRankOne(information, students/chance, slope)
		}
	}
	var step mat.VecDense
	if err := step.SolveVec(information, gradient); err != nil {
		return gradient.RawVector().Data
	}
	return step.RawVector().Data
}

package course

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam"
)

// world simulates a term. Neither of its kinds of student follows the model that is fitted: see [world.skills] for how
// they learn, and [world.score] for how they answer.
type world struct {
	name string
	// discrete students hold a point or lack it. The others have a continuous skill, and master a point above 0.
	discrete bool
	// growth is the mean gain in skill between two exams, or the mean chance of learning a point.
	growth float64
	// drift is the standard deviation of the rest of a skill's change, or the chance of forgetting a point.
	drift float64
	// Each exam has items on tested of the points, and absence is the chance of missing it.
	points, tested, items int
	absence               float64
}

const exams, classSize = 5, 50

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// skills returns each student's skill on each point at each exam. Students and points have paces of their own, and
// between two exams the teacher dwells on some points more than on others.
func (w world) skills(rng *rand.Rand) (skills [exams][][]float64) {
	for t := range skills {
		skills[t] = cdm.NewMatrix(classSize, w.points, 0)
	}
	ease, stress := make([]float64, w.points), cdm.NewMatrix(exams, w.points, 0)
	for k := range ease {
		if ease[k] = between(rng, -0.5, 0.5); w.growth > 0 {
			ease[k] -= 0.5
		}
		for t := range exams {
			stress[t][k] = between(rng, 0.4, 1.6)
		}
	}
	for i := range classSize {
		general, pace := rng.NormFloat64(), between(rng, 0.4, 1.6)
		for k := range w.points {
			skill := ease[k] + 0.6*general + 0.8*rng.NormFloat64()
			if w.discrete {
				skill = math.Copysign(1, skill)
			}
			for t := range exams {
				switch gain := w.growth * pace * stress[t][k]; {
				case t == 0:
				case !w.discrete:
					skill += gain + w.drift*rng.NormFloat64()
				case skill < 0 && rng.Float64() < gain, skill > 0 && rng.Float64() < w.drift:
					skill = -skill
				}
				skills[t][i][k] = skill
			}
		}
	}
	return skills
}

// simulatedItem has a sharpness and a difficulty of its own, and a weight for each of its points.
type simulatedItem struct {
	cdm.Item
	weights               []float64
	sharpness, difficulty float64
}

// paper tests each of its points alone once, and then in ones, twos and threes. A third of the items are written, for 4 marks.
func (w world) paper(rng *rand.Rand) (items []simulatedItem) {
	for j := range w.items {
		item := simulatedItem{Item: cdm.Item{ID: fmt.Sprint(j + 1), MaxScore: 1, Points: []int{j}}, sharpness: between(rng, 1.2, 2.2), difficulty: between(rng, -0.4, 0.4)}
		if j >= w.tested {
			item.Points = slices.Sorted(slices.Values(rng.Perm(w.tested)[:1+rng.IntN(3)]))
		}
		if j%3 == 2 {
			item.MaxScore, item.Subjective = 4, true
		}
		for range item.Points {
			item.weights = append(item.weights, between(rng, 0.5, 1.5))
		}
		items = append(items, item)
	}
	return items
}

// score lets a strong point make up for a weak one, and the student's form on the day move every answer. A choice can be
// guessed, and the marks of a written answer rise and fall together.
func (w world) score(item simulatedItem, skill func(k int) float64, form float64, rng *rand.Rand) (score float64) {
	sum, weight := 0.0, 0.0
	for n, k := range item.Points {
		sum, weight = sum+item.weights[n]*skill(k), weight+item.weights[n]
	}
	z := item.sharpness*(sum/weight-item.difficulty) + form
	if !item.Subjective {
		return float64(exam.OneIf(rng.Float64() < 0.2+0.8/(1+math.Exp(-z))))
	}
	z += 0.7 * rng.NormFloat64()
	for range int(item.MaxScore) {
		score += float64(exam.OneIf(rng.Float64() < 1/(1+math.Exp(-z))))
	}
	return score
}

func pointName(k int) string { return fmt.Sprint("K", k) }

// term returns the sittings, and whether each student masters each point at the last, by id and name.
func (w world) term(rng *rand.Rand) (sittings []Sitting, truth map[[2]string]bool) {
	skills := w.skills(rng)
	truth = map[[2]string]bool{}
	for t := range exams {
		s, tested, items := Sitting{Occasion: Occasion{Kind: Exam, Title: fmt.Sprint("考试", t+1)}}, rng.Perm(w.points)[:w.tested], w.paper(rng)
		for _, k := range tested {
			s.Data.Points = append(s.Data.Points, pointName(k))
		}
		for _, item := range items {
			s.Data.Items = append(s.Data.Items, item.Item)
		}
		for i := range classSize {
			id, form, scores := fmt.Sprintf("S%04d", i+1), 0.3*rng.NormFloat64(), []float64{}
			for _, item := range items {
				scores = append(scores, w.score(item, func(k int) float64 { return skills[t][i][tested[k]] }, form, rng))
			}
			for k := range w.points {
				truth[[2]string{id, pointName(k)}] = skills[t][i][k] > 0
			}
			if rng.Float64() >= w.absence {
				s.Students, s.Data.Students, s.Data.Scores = append(s.Students, exam.Student{ID: id}), append(s.Data.Students, id), append(s.Data.Scores, scores)
			}
		}
		sittings = append(sittings, s)
	}
	return sittings, truth
}

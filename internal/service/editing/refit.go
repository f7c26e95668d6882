package editing

import (
	"math"
	"slices"

	"zhubi/grader/outline"
	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// Answers reports whether a reference, given leaf by leaf, has any key or point.
func Answers(reference []outline.Written) bool {
	return slices.ContainsFunc(reference, func(leaf outline.Written) bool { return len(leaf.Ways) > 0 || leaf.Key != "" })
}

// StatesMarks reports whether a question of one part has marks written in its references. Points may be worth more than
// their question, as in "each 2 marks, up to 4", so these do not follow lower full marks by themselves, as parts do.
func (r Rubric) StatesMarks() bool {
	return len(r.Schemes) > 0 && len(r.Parts) == 0 && slices.ContainsFunc(r.Question.References, func(reference string) bool {
		_, stated := scheme.StatedTotal(nlp.Normalise(reference).String())
		return stated
	})
}

// Refit takes edited schemes, which correspond to the rubric's own, for a question that was worth so many marks.
// In a question of one part, a way whose marks were left alone is scaled to the question's new full marks.
func (r *Rubric) Refit(edited [][]outline.Written, wasWorth float64) {
	var fitted [][]outline.Written
	for i, reference := range edited {
		if reference = slices.Clone(reference); len(reference) == 1 {
			leaf := &reference[0]
			leaf.Marks, leaf.Ways = r.Question.MaxScore, slices.Clone(leaf.Ways)
			for k, way := range leaf.Ways {
				if slices.ContainsFunc(r.Schemes[i][0].Ways, func(was scheme.Way) bool { return slices.EqualFunc(was.Points, way.Points, sameWorth) }) {
					leaf.Ways[k].Points = scaled(way.Points, r.Question.MaxScore/wasWorth)
				}
			}
		}
		if Answers(reference) {
			fitted = append(fitted, reference)
		}
	}
	r.Schemes = fitted
}

// sameWorth allows for marks that were shown to four decimals.
func sameWorth(a, b scheme.Point) bool { return math.Abs(a.Marks-b.Marks) < 1e-4 }

func scaled(points []scheme.Point, factor float64) []scheme.Point {
	points = slices.Clone(points)
	for i := range points {
		points[i].Marks *= factor
	}
	return points
}

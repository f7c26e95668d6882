package statistics

import (
	"zhubi/internal/exam"
	"zhubi/internal/problem"
)

// Rating is the customary word for a statistic's value.
type Rating struct {
	problem.Wording
	// Poor is set where a teacher should look into the cause.
	Poor bool
}

type ratingStep struct {
	from float64
	Rating
}

// rate goes by the value as it is printed, to two places, so that 0.70 is never rated as under 0.7.
func rate(value float64, lowest Rating, steps ...ratingStep) Rating {
	for _, step := range steps {
		if exam.RoundMarks(value) >= step.from {
			return step.Rating
		}
	}
	return lowest
}

// RateDifficulty rates a score rate.
func RateDifficulty(scoreRate float64) Rating {
	return rate(scoreRate, Rating{problem.Wording{English: "hard", Chinese: "较难"}, true},
		ratingStep{0.7, Rating{problem.Wording{English: "easy", Chinese: "较易"}, false}},
		ratingStep{0.4, Rating{problem.Wording{English: "moderate", Chinese: "适中"}, false}})
}

// RateDiscrimination rates a discrimination index by Ebel's bands.
func RateDiscrimination(index float64) Rating {
	return rate(index, Rating{problem.Wording{English: "poor", Chinese: "较差"}, true},
		ratingStep{0.4, Rating{problem.Wording{English: "very good", Chinese: "很好"}, false}},
		ratingStep{0.3, Rating{problem.Wording{English: "good", Chinese: "良好"}, false}},
		ratingStep{0.2, Rating{problem.Wording{English: "fair", Chinese: "尚可"}, false}})
}

// RateReliability rates Cronbach's alpha.
func RateReliability(alpha float64) Rating {
	return rate(alpha, Rating{problem.Wording{English: "low", Chinese: "偏低"}, true},
		ratingStep{0.8, Rating{problem.Wording{English: "high", Chinese: "较高"}, false}},
		ratingStep{0.6, Rating{problem.Wording{English: "acceptable", Chinese: "尚可"}, false}})
}

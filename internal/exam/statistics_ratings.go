package exam

import "math"

// Rating is the customary word for a statistic's value.
type Rating struct {
	Wording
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
		if roundMarks(value) >= step.from {
			return step.Rating
		}
	}
	return lowest
}

// RateDifficulty rates a score rate.
func RateDifficulty(scoreRate float64) Rating {
	return rate(scoreRate, Rating{Wording{"hard", "较难"}, true},
		ratingStep{0.7, Rating{Wording{"easy", "较易"}, false}},
		ratingStep{0.4, Rating{Wording{"moderate", "适中"}, false}})
}

// RateDiscrimination rates a discrimination index by Ebel's bands.
func RateDiscrimination(index float64) Rating {
	return rate(index, Rating{Wording{"poor", "较差"}, true},
		ratingStep{0.4, Rating{Wording{"very good", "很好"}, false}},
		ratingStep{0.3, Rating{Wording{"good", "良好"}, false}},
		ratingStep{0.2, Rating{Wording{"fair", "尚可"}, false}})
}

// RateReliability rates Cronbach's alpha.
func RateReliability(alpha float64) Rating {
	return rate(alpha, Rating{Wording{"low", "偏低"}, true},
		ratingStep{0.8, Rating{Wording{"high", "较高"}, false}},
		ratingStep{0.6, Rating{Wording{"acceptable", "尚可"}, false}})
}

// Level is what a probability of mastery allows one to say.
type Level string

// The levels.
const (
	Mastered  Level = "mastered"
	Uncertain Level = "uncertain"
	Weak      Level = "weak"
)

// The whole percentages from which a point counts as mastered, and up to which it counts as weak.
const (
	MasteredPercent = 70
	WeakPercent     = 30
)

// LevelOf goes by the probability as it is printed, in whole percent.
func LevelOf(probability float64) Level {
	switch percent := math.Round(100 * probability); {
	case percent >= MasteredPercent:
		return Mastered
	case percent <= WeakPercent:
		return Weak
	}
	return Uncertain
}

// In puts the level into words.
func (l Level) In(language Language) string {
	return map[Level]Wording{Mastered: {"mastered", "已掌握"}, Uncertain: {"uncertain", "不确定"}, Weak: {"not mastered", "未掌握"}}[l].In(language)
}

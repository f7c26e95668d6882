package cdm

import "math"

// A student comes to hold a point in one of three ways, according to what was known of it before.
const (
	// fresh is for a point of which nothing was known.
	fresh = iota
	// learnt is for one that was lacked.
	learnt
	// kept is for one that was held.
	kept
	ways
)

// wayPrior describes the chance of one way as logistic(intercept + slope × ability), after the usual time between exams.
// The points' intercepts lie within pointSD of the sitting's own, and that within sittingSD of mean.
type wayPrior struct{ mean, sittingSD, pointSD, slope float64 }

func wayPriors() [ways]wayPrior {
	return [ways]wayPrior{
		fresh:  {interceptMean, 0.5, interceptSD, slopeMean},
		learnt: {-1, 0.8, 0.5, 0.8},
		kept:   {3, 0.6, 0.3, 0.8},
	}
}

// leastElapsed leaves room for change between two sittings of one day.
const leastElapsed = 0.25

// change says how mastery has moved since the students were last seen.
type change struct {
	// intercepts has a row a point.
	intercepts [][ways]float64
	// odds holds each point's odds of being held at each ability.
	odds [][ways]byAbility
}

// changeCounts holds one point's gradient and information for the intercept of each way.
type changeCounts [ways]struct{ gradient, information float64 }

func newChange(points int) *change {
	c := &change{make([][ways]float64, points), make([][ways]byAbility, points)}
	c.maximise(make([]changeCounts, points))
	return c
}

// maximise takes a Newton step on each way's intercepts, which share a normal prior.
func (c *change) maximise(counts []changeCounts) {
	for way, prior := range wayPriors() {
		within := 1 / (prior.pointSD * prior.pointSD)
		// pull is a point's information times the intercept that its counts alone would give.
		pull := func(k int) float64 {
			return counts[k][way].gradient + counts[k][way].information*c.intercepts[k][way]
		}
		precision := 1 / (prior.sittingSD * prior.sittingSD)
		shared := precision * prior.mean
		for k, n := range counts {
			share := within / (within + n[way].information)
			shared, precision = shared+share*pull(k), precision+share*n[way].information
		}
		for k, n := range counts {
			c.intercepts[k][way] = (pull(k) + within*shared/precision) / (n[way].information + within)
			for q := range nodes {
				c.odds[k][way][q] = math.Exp(c.intercepts[k][way] + prior.slope*abilityAt(q))
			}
		}
	}
}

// chances gives each way's chance that a point is held now. Time multiplies the odds of learning and of forgetting.
func (c *change) chances(k int, elapsed float64) (chances [ways]byAbility) {
	if !(elapsed > leastElapsed) {
		elapsed = leastElapsed
	}
	for way, factor := range [ways]float64{fresh: 1, learnt: elapsed, kept: 1 / elapsed} {
		for q, odds := range &c.odds[k][way] {
			chances[way][q] = chanceOf(odds * factor)
		}
	}
	return chances
}

func chanceOf(odds float64) float64 { return odds / (1 + odds) }

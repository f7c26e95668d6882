// Package rulespace classifies students by Tatsuoka's rule space: each student, and each knowledge state's ideal answers,
// is a point (θ, ζ) of ability and unusualness, and a student belongs to the nearest state if any is near enough.
// Only full marks count as right.
package rulespace

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

const (
	// MaxStates is the most knowledge states that are placed.
	MaxStates = 1 << 12
	// Cut is the squared distance beyond which a student is unclassified: the 95th percentile of χ² with 2 degrees of freedom.
	Cut = 5.991
)

// Position is a point of the rule space. A large Zeta means easy items wrong and hard items right.
type Position struct{ Theta, Zeta float64 }

// Student is where one student stands. For a student without scores every number is missing.
type Student struct {
	Position
	// Classified is false if no state is within [Cut]. The states are then empty.
	Classified bool
	// Distance is the squared distance to the nearest state.
	Distance float64
	// Surely holds the points of every state that has the chosen ideal answers, and Possibly the points of any.
	// They differ where the paper cannot tell states apart.
	Surely, Possibly cdm.State
}

// Decision is a way to choose among the states within [Cut].
type Decision int

const (
	// Bayes also weighs each state by the share of students around it.
	Bayes Decision = iota
	// Nearest goes by distance alone.
	Nearest
)

// centre is the states that have one pattern of ideal answers.
type centre struct {
	Position
	information      float64
	surely, possibly cdm.State
}

func (c *centre) distance(p Position) float64 {
	return c.information*(p.Theta-c.Theta)*(p.Theta-c.Theta) + (p.Zeta-c.Zeta)*(p.Zeta-c.Zeta)
}

// Classify fits a two-parameter logistic model to the labelled items and places every student.
// A student who has answered only some items is compared with the states' ideal answers to those items.
func Classify(ctx context.Context, d cdm.Data, decision Decision) ([]Student, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	states, err := d.Hierarchy.States(len(d.Points), MaxStates)
	if err != nil {
		return nil, err
	}
	responses, fullMarks := make([][]irt.Response, len(d.Students)), make([]float64, len(d.Items))
	// Students who answered the same items share their centres.
	var booklets [][]int
	bookletOf := map[string]int{}
	for j := range fullMarks {
		fullMarks[j] = 1
	}
	for i, row := range d.Scores {
		answered := make([]byte, len(row))
		for j, score := range row {
			if item := d.Items[j]; item.Labelled() && !cdm.IsMissing(score) {
				answered[j], responses[i] = 1, append(responses[i], irt.Response{Item: j, Score: math.Floor(score/item.MaxScore + 1e-9)})
			}
		}
		at, seen := bookletOf[string(answered)]
		if !seen {
			at, bookletOf[string(answered)], booklets = len(booklets), len(booklets), append(booklets, nil)
		}
		booklets[at] = append(booklets[at], i)
	}
	model, err := irt.Fit(ctx, fullMarks, responses)
	if err != nil {
		return nil, err
	}
	s := space{model: model, items: d.Items, states: states}
	students := make([]Student, len(d.Students))
	for i := range students {
		students[i] = Student{Position: Position{cdm.Missing(), cdm.Missing()}, Distance: cdm.Missing()}
		if len(responses[i]) > 0 {
			students[i].Position = s.place(responses[i])
		}
	}
	for _, booklet := range booklets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if answered := responses[booklet[0]]; len(answered) > 0 {
			assign(students, booklet, s.centres(answered), decision)
		}
	}
	return students, nil
}

type space struct {
	model  *irt.Model
	items  []cdm.Item
	states []cdm.State
}

func (s space) place(responses []irt.Response) Position {
	theta := s.model.Ability(responses).Mean
	chances, scores := make([]float64, len(responses)), make([]float64, len(responses))
	for n, r := range responses {
		chances[n], scores[n] = s.model.Items()[r.Item].Probability(1, theta), r.Score
	}
	return Position{theta, zeta(chances, scores)}
}

// zeta is the standardised caution index. It is 0 where the items are equally hard, since no pattern is then unusual.
func zeta(chances, scores []float64) float64 {
	mean, sum, variance := floats.Sum(chances)/float64(len(chances)), 0.0, 0.0
	for n, p := range chances {
		sum += (p - scores[n]) * (p - mean)
		variance += p * (1 - p) * (p - mean) * (p - mean)
	}
	if variance < 1e-12 {
		return 0
	}
	return sum / math.Sqrt(variance)
}

func (s space) centres(answered []irt.Response) (centres []centre) {
	index, pattern, ideal := map[string]int{}, make([]byte, len(answered)), make([]irt.Response, len(answered))
	for _, state := range s.states {
		for n, r := range answered {
			if pattern[n] = 0; state.Covers(cdm.StateOf(s.items[r.Item].Points...)) {
				pattern[n] = 1
			}
			ideal[n] = irt.Response{Item: r.Item, Score: float64(pattern[n])}
		}
		if at, seen := index[string(pattern)]; seen {
			centres[at].surely &= state
			centres[at].possibly |= state
			continue
		}
		c := centre{Position: s.place(ideal), surely: state, possibly: state}
		for _, r := range answered {
			c.information += s.model.Items()[r.Item].Information(c.Theta)
		}
		index[string(pattern)], centres = len(centres), append(centres, c)
	}
	return centres
}

func assign(students []Student, booklet []int, centres []centre, decision Decision) {
	// The prior of the Bayes decision is each centre's share of the students nearest to it, with one more student each.
	counts, penalties := make([]float64, len(centres)), make([]float64, len(centres))
	for _, i := range booklet {
		nearest := choose(centres, penalties, students[i].Position, math.Inf(1))
		students[i].Distance = centres[nearest].distance(students[i].Position)
		counts[nearest]++
	}
	for c := range centres {
		if decision == Bayes {
			penalties[c] = -2 * math.Log(counts[c]+1)
		}
	}
	for _, i := range booklet {
		if c := choose(centres, penalties, students[i].Position, Cut); c >= 0 {
			students[i].Classified, students[i].Surely, students[i].Possibly = true, centres[c].surely, centres[c].possibly
		}
	}
}

// choose returns the centre with the least distance plus penalty among those within the cut, or -1.
func choose(centres []centre, penalties []float64, p Position, cut float64) int {
	best, least := -1, math.Inf(1)
	for c := range centres {
		if distance := centres[c].distance(p); distance <= cut && distance+penalties[c] < least {
			best, least = c, distance+penalties[c]
		}
	}
	return best
}

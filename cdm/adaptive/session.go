package adaptive

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

// Response is a score on an item of the bank, on the item's own scale.
// A [cdm.Missing] score, such as an answer that waits for a teacher, uses the item up and is no evidence.
type Response struct {
	Item  int
	Score float64
}

// Session is one student's test. It is not safe for concurrent use.
type Session struct {
	bank    *Bank
	options Options
	given   []bool
	length  int
	// evidence holds the scored responses, by category.
	evidence      []irt.Response
	logLikelihood []float64
	// asked holds the points of the scored responses.
	asked cdm.State
	// previous is the posterior before the last response, and nil if that had no score.
	posterior, previous []float64
}

// Start begins a session, or rebuilds one from its responses in order.
func (b *Bank) Start(options Options, responses ...Response) (*Session, error) {
	options, err := options.For(b)
	if err != nil {
		return nil, err
	}
	s := &Session{bank: b, options: options, given: make([]bool, b.Len()), logLikelihood: make([]float64, len(b.states)), posterior: b.prior}
	for _, r := range responses {
		if err := s.Answer(r); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Answer takes in a response. It accepts any item not yet answered, even after the end, so that a session can still be
// rebuilt after a teacher has changed one of its scores.
func (s *Session) Answer(r Response) error {
	switch {
	case r.Item < 0 || r.Item >= s.bank.Len():
		return ErrItem
	case s.given[r.Item]:
		return ErrRepeat
	case r.Score < 0 || r.Score > s.bank.items[r.Item].MaxScore:
		return ErrScore
	case cdm.IsMissing(r.Score):
		s.given[r.Item], s.length, s.previous = true, s.length+1, nil
	default:
		s.observe(r.Item, s.bank.items[r.Item].Category(r.Score))
	}
	return nil
}

func (s *Session) observe(j, category int) {
	item := &s.bank.items[j]
	s.given[j], s.length, s.asked = true, s.length+1, s.asked|item.needs
	s.evidence = append(s.evidence, irt.Response{Item: j, Score: float64(category)})
	for c, pattern := range s.bank.layouts[item.layout].patternOf {
		s.logLikelihood[c] += item.logChance[pattern][category]
	}
	s.previous, s.posterior = s.posterior, make([]float64, len(s.posterior))
	peak := floats.Max(s.logLikelihood)
	for c, prior := range s.bank.prior {
		s.posterior[c] = prior * math.Exp(max(s.logLikelihood[c]-peak, -600))
	}
	floats.Scale(1/floats.Sum(s.posterior), s.posterior)
}

// Stopped returns the rule that has ended the test, or "" while it goes on.
func (s *Session) Stopped() Stop {
	switch {
	case s.settled() && s.owed() == nil:
		return s.options.Stop
	case s.length >= s.options.MaxItems:
		return Length
	}
	return ""
}

// untested returns the points on which only the prior speaks: none of the scored items tests them, and in the likeliest
// state no tested point that needs them is mastered, and no tested prerequisite of theirs is lacking.
func (s *Session) untested() (points cdm.State) {
	state, known := s.bank.states[floats.MaxIdx(s.posterior)], s.asked
	for _, k := range (s.asked & state).Points() {
		known |= s.bank.reach[k]
	}
	for k, reach := range s.bank.reach {
		if !known.Has(k) && state.Covers(reach&s.asked) {
			points |= cdm.StateOf(k)
		}
	}
	return points
}

// owed lists the unused items that test an untested point. No rule but the cap ends a test while there are any.
func (s *Session) owed() (items []int) {
	untested := s.untested()
	for j, given := range s.given {
		if !given && s.bank.items[j].needs&untested != 0 {
			items = append(items, j)
		}
	}
	return items
}

func (s *Session) settled() bool {
	if len(s.evidence) < s.options.MinItems {
		return false
	}
	best, cut := floats.MaxIdx(s.posterior), s.options.Cut
	switch s.options.Stop {
	case LargestPosterior:
		return s.posterior[best] >= cut
	case TwoThresholds:
		return s.posterior[best] >= cut && slices.Max(slices.Concat(s.posterior[:best], s.posterior[best+1:])) <= s.options.SecondCut
	case StandardError:
		_, standardErrors := s.mastery()
		return slices.Max(standardErrors) < cut
	case LowEntropy:
		return stat.Entropy(s.posterior) < cut
	case EntropyChange:
		return s.previous != nil && math.Abs(stat.Entropy(s.posterior)-stat.Entropy(s.previous)) < cut
	case KLChange:
		return s.previous != nil && stat.KullbackLeibler(s.posterior, s.previous) < cut
	case PosteriorChange:
		return s.previous != nil && math.Abs(s.posterior[best]-s.previous[best]) < cut
	}
	return false
}

func (s *Session) mastery() (mastery, standardErrors []float64) {
	mastery, standardErrors = make([]float64, len(s.bank.points)), make([]float64, len(s.bank.points))
	for k := range mastery {
		for c, state := range s.bank.states {
			if state.Has(k) {
				mastery[k] += s.posterior[c]
			}
		}
		mastery[k] = min(mastery[k], 1)
		standardErrors[k] = math.Sqrt(mastery[k] * (1 - mastery[k]))
	}
	return mastery, standardErrors
}

// Estimate is what the responses so far say about a student.
type Estimate struct {
	// State has the largest posterior (MAP), which is Confidence. Likeliest ignores the prior (MLE).
	State, Likeliest cdm.State
	Confidence       float64
	// Untested holds the points that were neither asked nor settled by the hierarchy.
	Untested cdm.State
	// Mastery is each knowledge point's posterior probability (EAP).
	Mastery, StandardErrors []float64
	// Ability is on the standard normal scale.
	Ability, AbilityError float64
}

// Estimate may be called at any time.
func (s *Session) Estimate() Estimate {
	best, ability := floats.MaxIdx(s.posterior), s.bank.ability.Ability(s.evidence)
	e := Estimate{
		State: s.bank.states[best], Likeliest: s.bank.states[floats.MaxIdx(s.logLikelihood)], Confidence: s.posterior[best],
		Untested: s.untested(), Ability: ability.Mean, AbilityError: ability.SD,
	}
	e.Mastery, e.StandardErrors = s.mastery()
	return e
}

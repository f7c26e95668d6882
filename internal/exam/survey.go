package exam

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/lists"
)

const (
	// SettledAfter is the fewest distinct marked answers on which doubtful scores can be called settled.
	SettledAfter = 8
	// toleratedErrors is the share of a question's answers that may be expected to be large errors. It leaves a margin
	// below one in twenty, since the expectation is itself an estimate.
	toleratedErrors = 0.045
	// toleratedUnguided takes its place where there is no reference, since the estimate is then hopeful.
	toleratedUnguided = 0.025
	// tossUp is the risk at which a score is read, however few others are doubtful.
	tossUp = 0.5
	// lessons is how many of the first marks go to the answers that teach the most, and lessonPool how many answers
	// those are chosen from.
	lessons, lessonPool = 5, 300
)

// Pile is unmarked answers that one mark would cover.
type Pile struct {
	// Answer stands for them all.
	Answer Answer
	Count  int
	// Recalled is set if a person must look whatever the grader thinks, as when a mark was taken back.
	Recalled bool
}

// Suggestion is what a question's marks so far make of a pile.
type Suggestion struct {
	// Pile is a position among those surveyed.
	Pile int
	grader.Result
	// Teaches is set if marking it would teach the most, and MustRead if the question cannot be settled without that.
	Teaches, MustRead bool
	// errors is the number of large errors to expect in the pile.
	errors float64
}

// Survey is the state of a question that is being marked.
type Survey struct {
	// Queue holds every pile, the most worth marking first.
	Queue []Suggestion
	// MustRead counts the piles that only a person can settle, and ToRead those that it would take to settle the
	// question if they taught nothing.
	MustRead, ToRead int
	// Errors is the number of large errors to expect among the unmarked answers.
	Errors float64
}

// Settled reports whether the teacher can stop.
func (s Survey) Settled() bool { return s.ToRead == 0 }

// NeedsPerson reports whether a result has a doubt that no marks on other answers can lift.
func NeedsPerson(r grader.Result) bool {
	return !r.Scored || slices.ContainsFunc(r.Flags, func(f why.Flag) bool {
		switch f {
		case why.HasPicture, why.Incomplete, why.Unplaced, why.Unreadable, why.ConflictingMarks, why.ByLevels, why.MarkersDiffer, why.AddressesMarker:
			return true
		}
		return false
	})
}

// Survey learns from the marked answers to one question, scores the rest, and says which to mark next.
func (p *Paper) Survey(ctx context.Context, marked []Answer, piles []Pile) (Survey, error) {
	if len(piles) == 0 {
		return Survey{}, nil
	}
	taught, err := p.WithMarks(ctx, marked)
	if err != nil {
		return Survey{}, err
	}
	s, answers := Survey{Queue: make([]Suggestion, 0, len(piles))}, len(marked)
	scores, failure := taught.Scores(ctx, lists.Map(piles, func(pile Pile) Answer { return pile.Answer }))
	for score := range scores {
		i := len(s.Queue)
		risk := 1 - score.Confidence
		s.Queue = append(s.Queue, Suggestion{Pile: i, Result: score.Result, errors: risk * float64(piles[i].Count),
			MustRead: piles[i].Recalled || NeedsPerson(score.Result)})
		answers += piles[i].Count
	}
	marker := taught.Marker(piles[0].Answer.QuestionID)
	if err := failure(); err != nil {
		return Survey{}, err
	}
	first, err := pickLessons(ctx, marker, piles, s.Queue)
	if err != nil {
		return Survey{}, err
	}
	s.order(first)
	missing := SettledAfter - marker.Taught()
	if marker.Basis() == grader.ByKey {
		missing = 0
	}
	tolerated := toleratedErrors
	if len(marker.Question().References) == 0 {
		tolerated = toleratedUnguided
	}
	s.count(tolerated*float64(answers), missing)
	return s, nil
}

// pickLessons returns the positions of the piles whose marks would teach the most, while there are few marks.
func pickLessons(ctx context.Context, marker *grader.Marker, piles []Pile, scored []Suggestion) ([]int, error) {
	if marker.Taught() >= lessons {
		return nil, nil
	}
	// An answer without a group is blank, a picture, or one that the grader failed on.
	pool := slices.DeleteFunc(slices.Clone(scored), func(s Suggestion) bool { return s.Group == "" })
	slices.SortStableFunc(pool, func(a, b Suggestion) int { return piles[b.Pile].Count - piles[a.Pile].Count })
	var texts []string
	var places []int
	for _, s := range pool[:min(len(pool), lessonPool)] {
		const mostCopies = 3
		for range min(piles[s.Pile].Count, mostCopies) {
			texts, places = append(texts, piles[s.Pile].Answer.Text), append(places, s.Pile)
		}
	}
	picked, err := marker.Pick(ctx, texts, lessons-marker.Taught())
	return lists.Map(picked, func(i int) int { return places[i] }), err
}

// order puts the answers that two markers dispute first, then the lessons, then what must be read, and then the piles with the most errors to expect.
func (s *Survey) order(first []int) {
	rank := func(x Suggestion) int {
		if slices.Contains(x.Flags, why.MarkersDiffer) {
			return -1
		}
		if at := slices.Index(first, x.Pile); at >= 0 {
			return at
		}
		return len(first) + OneIf(!x.MustRead)
	}
	slices.SortStableFunc(s.Queue, func(a, b Suggestion) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(b.errors, a.errors)) })
	for i := range s.Queue {
		s.Queue[i].Teaches = slices.Contains(first, s.Queue[i].Pile)
	}
}

// count works out how much is left to read, given the errors that may stay and the marks that the grader still lacks.
func (s *Survey) count(tolerated float64, missing int) {
	doubtful, left := 0, 0.0
	var optional []float64
	for _, x := range s.Queue {
		s.Errors += x.errors
		s.MustRead += OneIf(x.MustRead)
		doubtful += OneIf(x.MustRead || x.NeedsReview)
		if x.MustRead || 1-x.Confidence >= tossUp {
			s.ToRead++
		} else {
			optional, left = append(optional, x.errors), left+x.errors
		}
	}
	slices.Sort(optional)
	for i := len(optional) - 1; i >= 0 && left > tolerated; i-- {
		s.ToRead, left = s.ToRead+1, left-optional[i]
	}
	// A score that would need no review on any other page needs none here.
	s.ToRead = min(max(s.ToRead, missing), doubtful)
}

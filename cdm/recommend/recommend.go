// Package recommend chooses practice from a diagnosis: items that consolidate what a student holds, by the two-stage covering
// method of 李强, 王彬彬, 陈磊 and 冯辉, and items that remediate what they are ready to learn next.
package recommend

import (
	"cmp"
	"context"
	"slices"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

// MaxPoints is the most knowledge points that a state can hold.
const MaxPoints = 64

// Student is what is known of one student.
type Student struct {
	// Mastery is the probability of holding each knowledge point. It is nil for a student who was not diagnosed.
	// A point that is [cdm.Missing] has not been tested: no item on it is set, and it holds no other point back.
	Mastery []float64
	Results []irt.Response
	// Done lists items that must not be set again, whatever was earned on them.
	Done []int
}

// state is the set of points that are more likely held than not, by more than rounding.
func (s Student) state() (held cdm.State) {
	for k, mastery := range s.Mastery {
		if mastery > 0.5+1e-6 || cdm.IsMissing(mastery) {
			held |= cdm.StateOf(k)
		}
	}
	return held
}

// Input is everything that advice is drawn from.
type Input struct {
	Points    int
	Hierarchy cdm.Hierarchy
	// Items are the exam's and any others that can be set, labelled or not.
	Items []cdm.Item
	// Withheld counts the first items, which are never set and only lend their results.
	Withheld int
	// Students get advice. Past students only lend their results.
	Students, Past []Student
}

// Basis is why an item was chosen.
type Basis string

// The first three consolidate and the others remediate.
const (
	// Covered: students who hold no more than this one did well on the item.
	Covered Basis = "covered"
	// Ability: too few such students answered the item, but it is easy at this student's ability.
	Ability Basis = "ability"
	// Held: the student holds every point that the item is labelled with.
	Held Basis = "held"
	// Weak: a new item on a weak point.
	Weak Basis = "weak"
	// Retry: an item on a weak point where the student lost marks.
	Retry Basis = "retry"
)

// Pick is one recommended item, with the evidence for it.
type Pick struct {
	Item  int
	Basis Basis
	// Points are the weak points that the item practises or, for Held, all of its points.
	Points []int
	// Chance is the share of the marks expected, for Covered and Ability.
	Chance float64
	// Peers covered students answered the item and earned PeerShare of its marks, for Covered.
	Peers     int
	PeerShare float64
}

// Plan is the advice for one student, best first. It is empty for a student who was not diagnosed.
type Plan struct {
	Consolidate, Remediate []Pick
	// StudyFirst lists the weak points whose prerequisites are all held. It is empty only if no point is weak.
	StudyFirst []int
}

// Plans returns a plan for each of the input's Students, with at most count items of each kind.
// Students are compared through their knowledge states, never pair by pair, so time and memory are linear in their number.
func Plans(ctx context.Context, in Input, count int) ([]Plan, error) {
	everyone := slices.Concat(in.Students, in.Past)
	if err := in.check(everyone); err != nil {
		return nil, err
	}
	consolidation, err := newConsolidator(ctx, in, everyone)
	if err != nil {
		return nil, err
	}
	remediation := newRemediator(in)
	groups := map[cdm.State][]int{}
	for i, student := range in.Students {
		if student.Mastery != nil {
			groups[student.state()] = append(groups[student.state()], i)
		}
	}
	plans := make([]Plan, len(in.Students))
	earned := make([]float64, len(in.Items))
	for state, members := range groups {
		peers := consolidation.covered(state)
		ready, practice := remediation.options(state)
		for _, i := range members {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			student := in.Students[i]
			in.fillShares(earned, student)
			order := remediation.order(ready, student.Mastery)
			plans[i] = Plan{consolidation.choose(student, earned, peers, count), remediate(order, practice, earned, count), order}
		}
	}
	return plans, nil
}

// fillShares sets the share of each item's marks that a student earned, missing where they have not done it.
// An item that may not be set counts as fully earned, since none such is ever chosen.
func (in Input) fillShares(shares []float64, student Student) {
	for j := range shares {
		shares[j] = cdm.Missing()
	}
	for _, r := range student.Results {
		shares[r.Item] = r.Score / in.Items[r.Item].MaxScore
	}
	for _, j := range student.Done {
		shares[j] = 1
	}
	untested := func(k int) bool { return cdm.IsMissing(student.Mastery[k]) }
	if in.Withheld > 0 || slices.ContainsFunc(student.Mastery, cdm.IsMissing) {
		for j, item := range in.Items {
			if j < in.Withheld || slices.ContainsFunc(item.Points, untested) {
				shares[j] = 1
			}
		}
	}
}

func (in Input) check(everyone []Student) error {
	if in.Points > MaxPoints {
		return &cdm.Error{Fault: cdm.TooManyPoints, Value: float64(in.Points), Limit: MaxPoints}
	}
	for _, item := range in.Items {
		if slices.ContainsFunc(item.Points, func(k int) bool { return k < 0 || k >= in.Points }) {
			return &cdm.Error{Fault: cdm.BadShape, Item: item.ID}
		}
	}
	for _, student := range everyone {
		unknown := func(item int) bool { return item < 0 || item >= len(in.Items) }
		if student.Mastery != nil && len(student.Mastery) != in.Points || slices.ContainsFunc(student.Done, unknown) ||
			slices.ContainsFunc(student.Results, func(r irt.Response) bool { return unknown(r.Item) }) {
			return &cdm.Error{Fault: cdm.BadShape}
		}
	}
	return nil
}

// shortlist keeps the few best of many picks without sorting them all. Of equal picks, the earlier wins.
type shortlist struct {
	limit  int
	picks  []Pick
	merits []float64
}

func (s *shortlist) offer(pick Pick, merit float64) {
	place, _ := slices.BinarySearchFunc(s.merits, merit, func(listed, offered float64) int { return cmp.Or(cmp.Compare(offered, listed), -1) })
	if place < s.limit {
		keep := min(len(s.picks), s.limit-1)
		s.picks, s.merits = slices.Insert(s.picks[:keep], place, pick), slices.Insert(s.merits[:keep], place, merit)
	}
}

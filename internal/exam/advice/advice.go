// Package advice recommends what each student should study and practise, with the reasons.
package advice

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"zhubi/cdm"
	"zhubi/cdm/irt"
	"zhubi/cdm/recommend"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

// DefaultAdviceCount and MaxAdviceCount are numbers of items of each kind for one student.
const (
	DefaultCount = 3
	MaxCount     = 50
)

// Options are all optional.
type Options struct {
	// Count is the most items of each kind for one student; 0 means [DefaultCount].
	Count int
	// Bank holds practice items beyond the exam's, labelled or not, with any results on them. It has its own list of knowledge
	// points, matched to the exam's by name. An item or student with one of the exam's ids is that item or student.
	// Its rows of scores may stop short of its last items, which then have no results.
	Bank *cdm.Data
}

// Advice is what every student should do next.
type Advice struct {
	// Students are in the order of the data.
	Students []Student
	Warnings []problem.Problem
}

// Student is what one student should do next.
type Student struct {
	StudentID string
	// Recommendations are the items to remediate and then those to consolidate, each best first.
	// There is always at least one: a student with nothing to remediate on a weak point, or no item at all, gets a [Study].
	Recommendations []Recommendation
	// StudyFirst names the weak knowledge points whose prerequisites the student holds, the most useful first.
	StudyFirst []string
}

// Recommendation is one thing to do, and why.
type Recommendation struct {
	Kind Kind
	// ItemID is empty for [Study].
	ItemID string
	Reason Reason
}

var badAdviceCount = problem.NewKind("advice_count",
	"cannot recommend %d items of each kind; choose from 1 to %d", "每类推荐题数不能是 %d，请在 1 到 %d 之间选择")

// Give recommends practice from data and its diagnosis by any model. Unlabelled items in the data are the pool for consolidation.
// More than [recommend.MaxPoints] knowledge points are refused with a [cdm.Error].
func Give(ctx context.Context, data cdm.Data, diagnosis *cdm.Result, options Options) (*Advice, error) {
	data, err := asDiagnosed(data, diagnosis)
	if err != nil {
		return nil, models.Refusal(problem.Place{}, err)
	}
	in := recommend.Input{Points: len(data.Points), Hierarchy: data.Hierarchy, Items: slices.Clip(data.Items)}
	for i, scores := range data.Scores {
		student := recommend.Student{Results: irt.Responses(scores)}
		if hasEvidence(in.Items, student) {
			student.Mastery = chancesOfMastery(diagnosis, i)
		}
		in.Students = append(in.Students, student)
	}
	var warnings []problem.Problem
	if options.Bank != nil {
		if warnings, err = addBank(ctx, &in, data, *options.Bank); err != nil {
			return nil, err
		}
	}
	advice, err := From(ctx, in, data.Points, data.Students, options.Count)
	if err == nil {
		advice.Warnings = append(warnings, advice.Warnings...)
	}
	return advice, err
}

// From is [Give] for an input that is ready, with the names of its points and students. Count is as [Options.Count].
func From(ctx context.Context, in recommend.Input, points, students []string, count int) (*Advice, error) {
	if count = cmp.Or(count, DefaultCount); count < 1 || count > MaxCount {
		return nil, badAdviceCount.At(problem.Place{}, count, MaxCount)
	}
	advice := &Advice{make([]Student, len(students)), untriedWarning(in)}
	plans, err := recommend.Plans(ctx, in, count)
	if err != nil {
		return nil, err
	}
	for i, plan := range plans {
		advice.Students[i] = studentAdvice(plan, in.Students[i].Mastery != nil, in.Items, points)
		advice.Students[i].StudentID = students[i]
	}
	return advice, nil
}

// asDiagnosed gives the data the diagnosis's Q matrix. A saved model may list the points in another order, and label more items.
func asDiagnosed(data cdm.Data, diagnosis *cdm.Result) (_ cdm.Data, err error) {
	if !slices.Equal(diagnosis.Students, data.Students) || len(diagnosis.Items) != len(data.Items) {
		return data, &cdm.Error{Fault: cdm.BadShape}
	}
	if data.Hierarchy, err = cdm.NewHierarchy(diagnosis.Points, data.Hierarchy.Links(data.Points)); err != nil {
		return data, err
	}
	data.Points, data.Items = diagnosis.Points, nil
	for _, item := range diagnosis.Items {
		data.Items = append(data.Items, item.Item)
	}
	return data, data.Validate()
}

// chancesOfMastery turns a model's degrees of mastery, if it has those instead of states, into chances of being above one half.
func chancesOfMastery(diagnosis *cdm.Result, student int) []float64 {
	if diagnosis.States != nil {
		return diagnosis.Mastery[student]
	}
	chances := make([]float64, len(diagnosis.Points))
	for k, degree := range diagnosis.Mastery[student] {
		chances[k] = distuv.UnitNormal.CDF((degree - 0.5) / max(diagnosis.Uncertainty[student][k], 1e-9))
	}
	return chances
}

func namesOf(indexes []int, points []string) (names []string) {
	for _, k := range indexes {
		names = append(names, points[k])
	}
	return names
}

// hasEvidence reports whether a student answered a labelled item. If not, their mastery is only the population's.
func hasEvidence(items []cdm.Item, student recommend.Student) bool {
	return slices.ContainsFunc(student.Results, func(r irt.Response) bool { return items[r.Item].Labelled() })
}

func studentAdvice(plan recommend.Plan, diagnosed bool, items []cdm.Item, points []string) Student {
	advice := Student{StudyFirst: namesOf(plan.StudyFirst, points)}
	add := func(kind Kind, picks []recommend.Pick) {
		for _, pick := range picks {
			reason := Reason{Basis: pick.Basis, Points: namesOf(pick.Points, points), Chance: pick.Chance, Peers: pick.Peers, PeerShare: pick.PeerShare}
			advice.Recommendations = append(advice.Recommendations, Recommendation{kind, items[pick.Item].ID, reason})
		}
	}
	add(Remediate, plan.Remediate)
	switch {
	case !diagnosed:
		advice.Recommendations = []Recommendation{{Kind: Study, Reason: Reason{Basis: NotDiagnosed}}}
	case len(plan.Remediate) == 0 && len(plan.StudyFirst) > 0:
		first := advice.StudyFirst[:min(len(advice.StudyFirst), namedStudyPoints)]
		advice.Recommendations = []Recommendation{{Kind: Study, Reason: Reason{Basis: StudyFirst, Points: first}}}
	case len(plan.Remediate) == 0 && len(plan.Consolidate) == 0:
		advice.Recommendations = []Recommendation{{Kind: Study, Reason: Reason{Basis: AllHeld}}}
	}
	add(Consolidate, plan.Consolidate)
	return advice
}

// Package subjective marks an answer to one part of a question by its scoring points. Data goes one way: the scheme,
// the answer read once, evidence on each point, the model's credit, and the scheme's rules.
package subjective

import (
	"context"
	"slices"

	"zhubi/grader/entail"
	"zhubi/grader/evidence"
	"zhubi/grader/model"
	"zhubi/grader/policy"
	"zhubi/grader/scheme"
	"zhubi/grader/why"
	"zhubi/nlp/doc"
)

// Part is one part of a question.
type Part struct {
	// Material is what the prompt is about. Its words are not given, as the prompt's are.
	Prompt, Material string
	References       []string
	Marks            float64
	// Scale is what the marks written in the references are multiplied by.
	Scale float64
}

// Marker is read-only, and so safe for concurrent use.
type Marker struct {
	question *evidence.Question
	marks    float64
	// Schemes holds what was read from each reference, in their order.
	Schemes []scheme.Scheme
	ways    []*evidence.Way
}

// Compile reads a part's references. It returns nil if none of them says anything, or if the context ends.
func Compile(ctx context.Context, sources evidence.Sources, part Part) *Marker {
	m := &Marker{question: evidence.NewQuestion(sources, part.Prompt, part.Material, part.References), marks: part.Marks}
	for _, reference := range part.References {
		s := m.question.SchemeReader().Read(part.Prompt, reference, part.Marks/part.Scale).Scaled(part.Scale)
		for i := 0; i < len(s.Ways) && ctx.Err() == nil; i++ {
			m.ways = append(m.ways, m.question.Compile(s.Ways[i], s.Asks))
		}
		m.Schemes = append(m.Schemes, s)
	}
	if m.ways == nil || ctx.Err() != nil {
		return nil
	}
	return m
}

// Reading is the evidence in one answer.
type Reading struct {
	marker       *Marker
	answer       *evidence.Answer
	observations [][]evidence.Observation
	premise      evidence.Premise
}

// Read gathers the evidence that needs no meaning model.
func (m *Marker) Read(answer *doc.Doc) *Reading {
	r := &Reading{marker: m}
	r.answer, r.observations = m.question.Observe(answer, m.ways)
	return r
}

// IgnoreFaults drops all the evidence against the points, to measure what it adds.
func (r *Reading) IgnoreFaults() {
	for _, observations := range r.observations {
		for i := range observations {
			observations[i].DropFaults()
		}
	}
}

// IsCertain reports whether the words left nothing for a model to decide.
func (r *Reading) IsCertain() bool {
	// The meaning model reads only what was not certain, and its verdicts change the observations.
	if r.observations[0][0].ByMeaning {
		return false
	}
	for i, way := range r.marker.ways {
		if r.answer.IsCertain(way, r.observations[i], len(r.marker.ways) == 1) {
			return true
		}
	}
	return false
}

// Queries returns what the meaning model could add, for [Reading.AddMeaning].
func (r *Reading) Queries() []entail.Query {
	if r.IsCertain() {
		return nil
	}
	r.premise = r.answer.Premise()
	queries := make([]entail.Query, len(r.marker.ways))
	for i, way := range r.marker.ways {
		queries[i] = r.marker.question.Query(r.premise, way)
	}
	return queries
}

// AddMeaning takes the verdict on each of the queries.
func (r *Reading) AddMeaning(verdicts []entail.Verdict) {
	for i, verdict := range verdicts {
		r.answer.AddMeaning(r.marker.ways[i], r.observations[i], r.premise, verdict)
	}
}

// Outcome is what an answer earned in the way that suits it best.
type Outcome struct {
	policy.Outcome
	// Doubts are what Risk was worked out from.
	Doubts model.Doubts
	// Risk is the chance that a teacher's mark is far from what was earned.
	Risk      float64
	ByMeaning bool
	// Plain is set when every point is plainly there, wrong or absent, and the answer has no unknown word.
	Plain bool
	// GivesUp is set when the answer only says that the student has none.
	GivesUp bool
	// Ceiling is the share of the marks that is left once what is wrong beyond doubt is taken away.
	Ceiling float64
}

const (
	// plainRisk is that of a plain score, or of a second marker's before it is compared with another: teachers themselves slip about as often.
	plainRisk = 0.02
	// uncheckedRisk is the least risk of a score that rests on something unverified.
	uncheckedRisk = 0.18
)

// isOpen reports whether a point's credit is an estimate. Teachers differ on how much a piece of prose is missed.
func isOpen(p policy.Point) bool {
	absent := p.Credit == 0 && p.Signals[evidence.Wording] < 0.5 && (p.Role == model.Item || p.Role == model.Statement || p.Signals[evidence.Scattered] == 0)
	return !p.IsStated() && !p.IsRefuted() && !p.Ruled && !absent
}

// Score turns the evidence into marks.
func (r *Reading) Score(weights *model.Weights) Outcome {
	var best Outcome
	for i, way := range r.marker.ways {
		points := make([]policy.Point, len(way.Points))
		for j := range points {
			o := &r.observations[i][j]
			role := model.RoleOf(way, way.Points[j].Kind, o)
			points[j] = policy.Point{Point: &way.Points[j], Observation: o, Label: way.Labels[j], Role: role, Credit: weights.Credit(role, o)}
		}
		if o := policy.Apply(r.answer, way, r.marker.marks, points); i == 0 || o.Earned > best.Earned+1e-9 {
			best.Outcome = o
		}
	}
	total := 0.0
	best.Ceiling = 1
	for _, p := range best.Points {
		total += p.Marks
	}
	for _, p := range best.Points {
		best.Doubts.Add(p.Role, p.Observation, p.Credit, p.Marks/total)
		if p.Reason == why.Forfeited || p.Signals[evidence.Refuted] > 0 && p.Reason.Contradicts() {
			best.Ceiling -= (1 - p.Credit) * p.Marks / total
		}
	}
	best.ByMeaning, best.GivesUp = best.Points[0].ByMeaning, r.answer.GivesUp()
	unknown := r.answer.Unknown(r.answer.All())
	best.Doubts.Complete(best.Earned/r.marker.marks, unknown, best.Points[0].Observation)
	best.Risk = best.Doubts.Chance(&weights.Mode(best.ByMeaning).Risk)
	if best.Plain = unknown == 0 && !slices.ContainsFunc(best.Points, isOpen); best.Plain || best.IsJudged() {
		best.Risk = plainRisk
	}
	if best.Unchecked {
		best.Risk = max(best.Risk, uncheckedRisk)
	}
	return best
}

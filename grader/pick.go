package grader

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader/calibrate"
	"zhubi/grader/why"
)

// Pick returns the positions of up to n unmarked answers, those whose marks would teach the most first. It takes one of
// each group of near-identical answers, and no blank or picture. For an objective question it takes those that the key
// cannot settle, the commonest first.
func (m *Marker) Pick(ctx context.Context, answers []string, n int) ([]int, error) {
	type group struct {
		name         string
		first, count int
	}
	var groups []*group
	byName := map[string]*group{}
	for i := 0; i < len(answers) && n > 0 && ctx.Err() == nil; i++ {
		// Groups need no meaning model, so it reads only the candidates.
		r := m.split(answers[i]).read()
		if !r.learnable() && !slices.Contains(r.Flags, why.Unreadable) || m.marks != nil && m.marks.groups[r.Group] != nil {
			continue
		}
		if byName[r.Group] == nil {
			byName[r.Group] = &group{name: r.Group, first: i}
			groups = append(groups, byName[r.Group])
		}
		g := byName[r.Group]
		if g.count++; answers[i] < answers[g.first] {
			g.first = i
		}
	}
	// Names are hashes, so after the common answers come a fair sample of the rest, whatever the order of the sheet.
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.name, b.name)) })
	var picked []int
	taken := make([]bool, len(groups))
	if pool := groups[:min(len(groups), calibrate.MaxCandidates)]; !m.keyed() && len(pool) > 0 {
		texts, counts := make([]string, len(pool)), make([]float64, len(pool))
		for i, g := range pool {
			texts[i], counts[i] = answers[g.first], float64(g.count)
		}
		candidates, err := m.candidates(ctx, texts)
		if err != nil {
			return nil, err
		}
		for _, i := range calibrate.Pick(candidates, counts, m.markedExamples(), m.guided(), n) {
			picked, taken[i] = append(picked, pool[i].first), true
		}
	}
	for i, g := range groups {
		if !taken[i] && len(picked) < n {
			picked = append(picked, g.first)
		}
	}
	return picked, ctx.Err()
}

// candidates describes answers to the calibration. One that teaches nothing is like no other.
func (m *Marker) candidates(ctx context.Context, answers []string) ([]calibrate.Example, error) {
	readings, err := m.examine(ctx, answers, false)
	examples := make([]calibrate.Example, len(readings))
	for i, r := range readings {
		if r.example != nil {
			examples[i] = *r.example
		}
	}
	return examples, err
}

func (m *Marker) markedExamples() []calibrate.Example {
	if m.marks == nil || m.marks.model == nil {
		return nil
	}
	return m.marks.model.Examples()
}

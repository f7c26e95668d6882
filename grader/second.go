package grader

import (
	"context"
	"slices"

	"zhubi/grader/opinion"
)

// SecondOptions say how a second marker is used on one question.
type SecondOptions struct {
	// Notes are the teacher's, on how strictly to mark.
	Notes string
	// Economy asks only about answers that would otherwise need review, which loses much of the gain.
	Economy bool
}

// secondMarker is a language model as one question uses it.
type secondMarker struct {
	source  opinion.Source
	brief   *opinion.Brief
	economy bool
	trial   Trial
}

// WithSecondMarker returns a marker that takes the verdicts in a source as evidence, if they show that the model passed
// its [Trial]. Marks must be learnt afterwards. A question with no written part is returned as it is.
func (m *Marker) WithSecondMarker(ctx context.Context, source opinion.Source, options SecondOptions) (*Marker, error) {
	brief := &opinion.Brief{Question: m.question.Text, Material: m.question.Material, Marks: m.question.MaxScore, Notes: options.Notes}
	for _, l := range m.leaves {
		if part := l.briefed(); part.Points() > 0 {
			brief.Parts = append(brief.Parts, part)
		}
	}
	if brief.Parts == nil {
		return m, nil
	}
	seconded := *m
	seconded.second = &secondMarker{source: source, brief: brief, economy: options.Economy}
	var err error
	seconded.second.trial, err = seconded.holdTrial(ctx)
	return &seconded, err
}

// Brief returns what a second marker is told of the question, or nil if it has none.
func (m *Marker) Brief() *opinion.Brief {
	if m.second == nil {
		return nil
	}
	return m.second.brief
}

// briefed returns a leaf as a second marker is shown it, which has no points if it is not for one to judge.
func (l *leaf) briefed() opinion.Part {
	part := opinion.Part{Label: l.Label, Marks: l.Marks, References: l.Keys(), Levels: l.levels}
	if l.points != nil {
		part.Ways = l.points.Ways()
	}
	return part
}

// isSeconded reports whether the question's answers are put to a second marker.
func (m *Marker) isSeconded() bool { return m.second != nil && m.second.trial.State != TrialFailed }

// wantsOpinion reports whether a second marker could change an answer's score. With economy, the meaning model must
// have read it first.
func (d *draft) wantsOpinion() bool {
	if !d.marker.isSeconded() {
		return false
	}
	open := slices.ContainsFunc(d.parts, func(part gathered) bool {
		return part.evidence != nil && !part.evidence.IsCertain() || part.leaf.levels != nil && len(part.text.Runes) > 0 && !part.onlyPicture
	})
	return open && (!d.marker.second.economy || len(d.read().flagged().Flags) > 0 || d.query().IsAddressed())
}

func (d *draft) query() opinion.Query {
	return opinion.Query{Brief: d.marker.second.brief, Answer: d.text.Original}
}

// WantOpinions reports, for each answer, whether a second marker should be asked about it.
func (g *Grader) WantOpinions(ctx context.Context, tasks []Task) ([]bool, error) {
	wanted := make([]bool, len(tasks))
	withMeaning := slices.ContainsFunc(tasks, func(t Task) bool { return t.Marker.isSeconded() && t.Marker.second.economy })
	return wanted, g.gatherEach(ctx, tasks, withMeaning, func(i int, d *draft) { wanted[i] = d.wantsOpinion() })
}

// lookUpOpinions gives each draft its second marker's verdict.
func lookUpOpinions(ctx context.Context, drafts []*draft) error {
	waiting := map[*secondMarker][]*draft{}
	for _, d := range drafts {
		if d != nil {
			waiting[d.marker.second] = append(waiting[d.marker.second], d)
		}
	}
	for second, drafts := range waiting {
		queries := make([]opinion.Query, len(drafts))
		for i, d := range drafts {
			queries[i] = d.query()
		}
		verdicts, err := second.source.Verdicts(ctx, queries)
		if err != nil {
			return err
		}
		for i, d := range drafts {
			if d.verdict = &verdicts[i]; second.trial.State != TrialPassed {
				d.verdict = &opinion.Verdict{Failure: second.trial.Failure}
			}
		}
	}
	return nil
}

package grader

import (
	"context"
	"slices"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// written marks one subjective leaf. At most one of rubric and references is set; neither if the leaf has no reference.
type written struct {
	grader *Grader
	marks  float64
	// schemes has what was read from each reference, in their order. It is nil for the paper's method.
	schemes    []scheme.Scheme
	rubric     *rubric
	references []paperReference
}

// compileWritten prepares a subjective leaf. The material is what the prompt is about, and holds nothing that is given.
func (g *Grader) compileWritten(ctx context.Context, prompt, _ string, references []string, marks float64) (*written, error) {
	w := &written{grader: g, marks: marks}
	if g.method == ByPaper {
		for _, reference := range references {
			w.references = append(w.references, g.newPaperReference(reference))
		}
		return w, nil
	}
	var err error
	w.rubric, w.schemes, err = g.newRubric(ctx, prompt, references, marks)
	return w, err
}

// guided reports whether the leaf has a reference that says something.
func (w *written) guided() bool { return w.rubric != nil || w.references != nil }

// read marks a leaf's own stretch of an answer, which is not blank. Spans are offsets into that stretch.
func (w *written) read(text nlp.Text) reading {
	p := w.grader.read(text)
	r := reading{passage: p, ceiling: 1, Result: Result{Scored: w.guided()}}
	switch {
	case p.isEmpty() && (w.rubric == nil || len(p.words) == 0):
		r.Scored = true
	case w.references != nil:
		r.Points = []Point{w.grader.scoreByPaper(w.references, p, w.marks)}
		r.share = r.Points[0].Earned / w.marks
		r.risk = paperRisk(r.share)
	case w.rubric != nil:
		o, e := w.rubric.score(p)
		r.Points, r.Flags = o.explain(p), w.rubric.flags(o)
		r.share, r.risk, r.ceiling = o.earned/w.marks, o.risk(e, w.marks), w.rubric.ceiling(o, e, w.marks)
		r.checkCeiling()
	}
	return r
}

// isEmpty reports whether a passage has nothing but punctuation.
func (p *passage) isEmpty() bool {
	return !slices.ContainsFunc(p.words, func(w word) bool { return w.Kind != nlp.Punctuation })
}

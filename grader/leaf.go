package grader

import (
	"context"
	"slices"

	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// leaf is one leaf of a question's tree with its marker: a key, a written one, or neither if a person must mark it.
type leaf struct {
	*outline.Node
	key     *objective.Key
	written *written
	// doubtful is set when the leaf's reference has an [Issue].
	doubtful bool
}

func (g *Grader) compileLeaf(ctx context.Context, q Question, material string, node *outline.Node) (*leaf, error) {
	l, keys := &leaf{Node: node}, node.Keys()
	var err error
	switch {
	case len(keys) == 0 || node.Marks == 0:
	case node.Type != outline.Subjective:
		l.key, err = g.compileKey(q, node)
	default:
		// The scheme is read at the marks that it was written for.
		l.written, err = g.compileWritten(ctx, node.Prompt, material, keys, node.Marks/node.Scale)
	}
	return l, err
}

// guided reports whether the leaf has a reference to be marked against.
func (l *leaf) guided() bool { return l.key != nil || l.written != nil && l.written.guided() }

// schemes returns what was read from each of the leaf's references, at the leaf's own marks.
func (l *leaf) schemes() []scheme.Scheme {
	if l.written == nil {
		return nil
	}
	schemes := make([]scheme.Scheme, len(l.written.schemes))
	for i, s := range l.written.schemes {
		schemes[i] = s.Scaled(l.Scale)
	}
	return schemes
}

// mark reads a leaf's own stretch of an answer. Its share is of the leaf's marks, and its spans are within the stretch.
func (l *leaf) mark(text nlp.Text, source source) reading {
	r := reading{ceiling: 1}
	some, only := pictures(text)
	switch {
	case l.Marks == 0:
		r.Scored = true
	case only:
	case !l.guided():
	case len(text.Runes) == 0:
		r.Scored, r.Points = true, l.missedPoints()
	case l.key != nil:
		r = l.readObjective(text)
	default:
		r = l.written.read(text)
		for i := range r.Points {
			r.Points[i].Marks, r.Points[i].Earned = r.Points[i].Marks*l.Scale, r.Points[i].Earned*l.Scale
		}
		if r.share > 0 && source.isCopied(text, l.References) {
			r.forfeit(CopiedQuestion)
		}
	}
	if some {
		r.Flags = append(r.Flags, HasPicture)
	}
	if l.doubtful && r.Scored && len(text.Runes) > 0 {
		r.Flags = append(r.Flags, DoubtfulScheme)
	}
	return r
}

// missedPoints explains a leaf that was left blank.
func (l *leaf) missedPoints() []Point {
	schemes := l.schemes()
	at := slices.IndexFunc(schemes, func(s scheme.Scheme) bool { return s.Ways != nil })
	if at < 0 {
		return []Point{{Text: l.Keys()[0], Marks: l.Marks, Reason: Missing}}
	}
	var points []Point
	for _, p := range schemes[at].Ways[0].Points {
		points = append(points, Point{Text: p.String(), Marks: p.Marks, Reason: Missing})
	}
	return points
}

// forfeit takes away all that a reading earned.
func (r *reading) forfeit(flag Flag) {
	r.share, r.ceiling, r.Flags = 0, 0, append(r.Flags, flag)
	for i, p := range r.Points {
		if p.Earned > 0 {
			r.Points[i].Earned, r.Points[i].Reason = 0, Forfeited
		}
	}
}

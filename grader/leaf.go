package grader

import (
	"context"

	"zhubi/grader/evidence"
	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/grader/scheme"
	"zhubi/grader/subjective"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
)

// leaf is one leaf of a question's tree. It has one of key, points, references and levels, or none if a person must mark it.
type leaf struct {
	*outline.Node
	key        *objective.Key
	points     *subjective.Marker
	references []paperReference
	// levels can be applied only by a person or a second marker.
	levels []scheme.Level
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
	case g.method == ByPaper:
		for _, reference := range keys {
			l.references = append(l.references, g.newPaperReference(reference))
		}
	default:
		if l.levels = scheme.ReadLevels(keys[0], node.Marks/node.Scale); l.levels == nil {
			l.points = subjective.Compile(ctx, g.sources, subjective.Part{Prompt: node.Prompt, Material: material, References: keys, Marks: node.Marks, Scale: node.Scale})
			node.Tag(l.schemes())
		}
	}
	return l, err
}

// guided reports whether the leaf has a reference to be marked against.
func (l *leaf) guided() bool { return l.key != nil || l.points != nil || l.references != nil }

// schemes returns what was read from each of the leaf's references.
func (l *leaf) schemes() []scheme.Scheme {
	if l.points == nil {
		return nil
	}
	return l.points.Schemes
}

// gathered is a leaf's own stretch of an answer. A written one has been read, and one that is marked by points has evidence.
type gathered struct {
	leaf     *leaf
	text     nlp.Text
	words    *doc.Doc
	evidence *subjective.Reading
	// opinions are a second marker's, on the leaf's points or levels.
	opinions []evidence.Opinion
	// hasPicture is set for a stretch with a picture, and onlyPicture if it has nothing else.
	hasPicture, onlyPicture bool
}

func (g *Grader) gather(l *leaf, text nlp.Text, mayHavePicture bool) gathered {
	part := gathered{leaf: l, text: text}
	if mayHavePicture {
		part.hasPicture, part.onlyPicture = pictures(text)
	}
	if part.onlyPicture || l.key != nil || !l.guided() && l.levels == nil {
		return part
	}
	if part.words = g.sources.Reader.Read(text); l.points != nil && len(part.words.Words) > 0 {
		part.evidence = l.points.Read(part.words)
	}
	return part
}

// mark scores a stretch. The reading's share is of the leaf's marks, and its spans are within the stretch.
func (g *Grader) mark(part gathered) reading {
	l, r := part.leaf, reading{ceiling: 1}
	switch {
	case l.Marks == 0:
		r.Scored = true
	case part.onlyPicture:
		r.Points = l.unjudgedPoints("")
	case l.levels != nil && part.opinions != nil:
		r = l.readLevels(part.opinions, part.words)
	case l.levels != nil:
		r.Flags = []why.Flag{why.ByLevels}
	case !l.guided():
	case part.evidence != nil:
		if g.without.Vetoes {
			part.evidence.IgnoreFaults()
		}
		r = explain(part.evidence.Score(g.weights), part.words, l.Marks)
	case l.key != nil && len(part.text.Runes) > 0:
		r = l.readObjective(part.text)
	case l.references != nil && !part.words.IsEmpty():
		r.Scored, r.Points = true, []Point{g.scoreByPaper(l.references, part.words, l.Marks)}
		r.share = r.Points[0].Earned / l.Marks
		r.risk = paperRisk(r.share)
	default:
		r.Scored, r.Points = true, l.missedPoints()
	}
	if r.words = part.words; part.hasPicture {
		r.Flags = append(r.Flags, why.HasPicture)
	}
	if l.doubtful && r.Scored && len(part.text.Runes) > 0 {
		r.Flags = append(r.Flags, why.DoubtfulScheme)
	}
	return r
}

// missedPoints explains a leaf that was left blank.
func (l *leaf) missedPoints() []Point {
	points := l.unjudgedPoints("")
	if points == nil {
		points = []Point{{Text: l.Keys()[0], Marks: l.Marks}}
	}
	for i := range points {
		points[i].Reason = why.Missing
	}
	return points
}

package outline

import (
	"cmp"
	"math"
	"slices"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// writtenWeight is what a written part or a multiple choice counts for beside a blank, a choice or a verdict, where the
// paper states no marks.
const writtenWeight = 2

func (n *Node) weight() float64 {
	total := 0.0
	for _, part := range n.Parts {
		total += part.weight()
	}
	if n.Parts == nil && n.style != scheme.Blank && !n.guide.isBlank && (n.Type == Subjective || n.Type == objective.MultipleChoice) {
		return writtenWeight
	}
	return max(total, 1)
}

// statedMarks returns what the paper gives a node: its own marks, or its parts' if each has some.
func (n *Node) statedMarks() (marks float64, found bool) {
	if n.hasMarks || n.Parts == nil {
		return n.stated, n.hasMarks
	}
	for _, part := range n.Parts {
		own, found := part.statedMarks()
		if !found {
			return 0, false
		}
		marks += own
	}
	return marks, true
}

// allot shares a node's marks out among its parts. If their stated marks had to be scaled, it returns what they came to.
func (n *Node) allot(marks, scale float64) (mismatch float64) {
	n.Marks, n.Scale = marks, scale
	var paid []*Node
	var stated, weights []float64
	for _, part := range n.Parts {
		if own, found := part.statedMarks(); found && own == 0 {
			part.allot(0, 1)
		} else {
			paid, stated, weights = append(paid, part), append(stated, own), append(weights, part.weight())
		}
	}
	if paid == nil || marks == 0 {
		return n.allotNothing()
	}
	// Marks after the last part that are all the node has are its total.
	if last := len(stated) - 1; last > 0 && stated[last]*scale == marks && slices.Max(stated[:last]) == 0 {
		stated[last] = 0
	}
	shares, factor := scheme.Share(stated, weights, marks/scale, false)
	if math.Abs(factor-1) > scheme.Tolerance {
		mismatch = marks / scale / factor
	}
	for i, part := range paid {
		mismatch = cmp.Or(mismatch, part.allot(shares[i]*scale, factor*scale))
	}
	return mismatch
}

func (n *Node) allotNothing() float64 {
	for _, part := range n.Parts {
		part.allot(0, 1)
	}
	return 0
}

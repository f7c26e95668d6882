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
	paid := slices.DeleteFunc(slices.Clone(n.Parts), func(part *Node) bool {
		own, found := part.statedMarks()
		return found && own == 0
	})
	// If no part is worth anything, the node's marks must still go somewhere.
	if len(paid) == 0 {
		paid = n.Parts
	}
	for _, part := range n.Parts {
		if marks == 0 || !slices.Contains(paid, part) {
			part.allot(0, 1)
		}
	}
	if len(paid) == 0 || marks == 0 {
		return 0
	}
	stated, weights := make([]float64, len(paid)), make([]float64, len(paid))
	for i, part := range paid {
		stated[i], _ = part.statedMarks()
		weights[i] = part.weight()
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

package outline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
	"zhubi/nlp/quantity"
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
	if last := len(stated) - 1; last > 0 && stated[last]*scale == marks {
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

var (
	partMarks      = scheme.Pattern(`第\(?#\)?小?[问题]#分`)
	leadersToMarks = scheme.Pattern(`(?:…|\.{3}) ?\(?#分\)?\s*$`)
)

// listedMarks reads the marks that a prompt lists by their parts' numbers, as in 第(1)问2分.
func listedMarks(prompt text) map[int]float64 {
	listed := map[int]float64{}
	for _, match := range partMarks().FindAllStringSubmatch(prompt.String(), -1) {
		number, _ := quantity.Integer(match[1]) // 0, which numbers nothing, for 1.5
		_, listed[number], _ = scheme.CutMarks("(" + match[2] + "分)")
	}
	return listed
}

// withStepMarks gives each step of a worked answer its own marks, where those written are running totals up to full marks.
func withStepMarks(t text, full float64) text {
	places := t.locate(scheme.FindMarks)
	stepped, start, reached, sum := text{source: t.source}, 0, 0.0, 0.0
	for _, at := range places {
		total, err := strconv.ParseFloat(t.slice(at[0], at[1]).String(), 64)
		if err != nil || total <= reached {
			return t
		}
		// Zeros keep the number as long as it was, so that all of it is accounted for.
		step := []rune(fmt.Sprintf("%0*.4g", at[1]-at[0], total-reached))
		stepped.runes = append(append(stepped.runes, t.runes[start:at[0]]...), step...)
		stepped.at = append(append(stepped.at, t.at[start:at[0]]...), slices.Repeat(t.at[at[0]:at[0]+1], len(step)-(at[1]-at[0]))...)
		stepped.at = append(stepped.at, t.at[at[0]:at[1]]...)
		start, reached, sum = at[1], total, sum+reached
	}
	// Marks that the earlier ones add up to are only their total, unless dots lead to them as they do in working.
	if len(places) < 2 || reached != full || sum == full && !leadersToMarks().MatchString(t.String()) {
		return t
	}
	return stepped.then(t.from(start))
}

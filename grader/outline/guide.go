package outline

import (
	"maps"
	"slices"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// guide is what helps to find a node's answer where the student has not numbered it.
type guide struct {
	// asked and expected are the pairs of characters in the node's own prompt and in its keys.
	asked, expected map[pair]bool
	// brief is set when the answer is a letter, a term or a value, or several such.
	brief bool
	// isBlank is set for a part that is one blank.
	isBlank bool
	// circled is set when the prompt numbers steps of its own, which are not its blanks.
	circled bool
	// sideBySide says which of the node's blanks may change places with the one before; anyOrder, that a note allows it.
	sideBySide []bool
	anyOrder   bool
	// words is the question's Words, on a node that has blanks.
	words func(string) []string
}

// briefKey is the most characters in a written part's key that is still only a word or two.
const briefKey = 6

func newGuide(n *bud, own string) guide {
	g := guide{asked: pairs([]rune(own)), expected: map[pair]bool{}, isBlank: len(objective.FindBlanks(own)) == 1}
	short := true
	for _, key := range n.keys {
		words := key.bare().runes
		maps.Copy(g.expected, pairs(words))
		short = short && len(words) <= briefKey
	}
	g.brief = n.Type != Subjective || short && len(g.expected) > 0 || scheme.ReadAsks(n.Prompt).Value
	return g
}

func mergeGuides(parts []*Node) guide {
	g := guide{asked: map[pair]bool{}, expected: map[pair]bool{}}
	for _, part := range parts {
		maps.Copy(g.asked, part.guide.asked)
		maps.Copy(g.expected, part.guide.expected)
	}
	g.brief = areBrief(parts)
	return g
}

func areBrief(nodes []*Node) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.guide.brief })
}

func shared(a, b map[pair]bool) (count int) {
	for p := range a {
		if b[p] {
			count++
		}
	}
	return count
}

// likeness is how far some words, given by their pairs, seem to answer a node: from 0 to 1.
func (g guide) likeness(words map[pair]bool) float64 {
	// Words of the prompt show the place less surely than those of the key, since parts repeat each other.
	const askedWeight = 0.6
	return max(float64(shared(words, g.expected)), askedWeight*float64(shared(words, g.asked))) / float64(max(len(words), 1))
}

// cued returns the one node whose prompt some words repeat, or -1. What a key says too is no cue.
func cued(words map[pair]bool, nodes []*Node) int {
	found := -1
	for p := range words {
		asks := func(n *Node) bool { return n.guide.asked[p] }
		at := slices.IndexFunc(nodes, asks)
		switch {
		case at < 0 || slices.ContainsFunc(nodes[at+1:], asks):
		case slices.ContainsFunc(nodes, func(n *Node) bool { return n != nodes[at] && n.guide.expected[p] }):
		case found >= 0 && found != at:
			return -1
		default:
			found = at
		}
	}
	return found
}

// The costs of an alignment, beside a likeness of at most 1 for each atom.
const (
	// skipCost is for a node that gets nothing.
	skipCost = 0.35
	// jointCost is for going on to the next node where nothing much stands between, or not going on where much does.
	jointCost = 0.3
)

// strength is the chance, roughly, that a joint ends an answer.
func (j joint) strength() float64 {
	switch {
	case j&(strong|gapJoint) != 0:
		return 1
	case j&(stopJoint|lineJoint) != 0:
		return 0.7
	case j&(commaJoint|listJoint|spaceJoint) != 0:
		return 0.45
	}
	return 0.1
}

// align gives every atom to a node, both in order, as their words and joints best suggest. It returns each node's piece.
func align(t text, list []piece, nodes []*Node) []piece {
	best := make([]float64, len(nodes)) // by the node that has the last atom so far
	from := make([][]uint8, len(list))
	for a, atom := range list {
		words, strength := pairs(t.runes[atom.start:atom.end]), atom.before.strength()
		next := make([]float64, len(nodes))
		from[a] = make([]uint8, len(nodes))
		earlier, earlierAt := 0.0, -1
		for i, n := range nodes {
			next[i], from[a][i] = best[i]-jointCost*strength, uint8(i)
			if moved := earlier - jointCost*(1-strength); a == 0 {
				next[i] = -skipCost * float64(i)
			} else if earlierAt >= 0 && moved > next[i] {
				next[i], from[a][i] = moved, uint8(earlierAt)
			}
			if earlier -= skipCost; earlierAt < 0 || best[i] > earlier {
				earlier, earlierAt = best[i], i
			}
			next[i] += n.guide.likeness(words)
		}
		best = next
	}
	// Of equal alignments the one that fills the first nodes wins.
	for i := range best {
		best[i] -= 0.9 * skipCost * float64(len(nodes)-1-i)
	}
	pieces := make([]piece, len(nodes))
	for a, i := len(list)-1, slices.Index(best, slices.Max(best)); a >= 0; a, i = a-1, int(from[a][i]) {
		pieces[i].start, pieces[i].end = list[a].start, max(pieces[i].end, list[a].end)
	}
	return pieces
}

// reorder lets blanks that are side by side change answers, where that gives one the very words of its key.
func (n *Node) reorder(shares []text) {
	fits := func(blank, share int) bool { return n.Parts[blank].guide.isLikeKey(shares[share]) }
	for first, end := 0, 1; first < len(n.guide.sideBySide); first, end = end, end+1 {
		for end < len(n.Parts) && n.guide.sideBySide[end] {
			end++
		}
		for blank := first; blank < end; blank++ {
			for other := first; other < end && !fits(blank, blank); other++ {
				if fits(blank, other) && !fits(other, other) {
					shares[blank], shares[other] = shares[other], shares[blank]
				}
			}
		}
	}
}

// isLikeKey reports whether most of an answer is in the node's key.
func (g guide) isLikeKey(answer text) bool {
	words := pairs(answer.runes)
	return 3*shared(words, g.expected) > 2*len(words)
}

package outline

import (
	"strconv"
	"strings"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// deepestPart is how far parts nest: 7.（1）①.
const deepestPart = 3

// builder grows one question's tree.
type builder struct {
	question Question
	material string
	// perBlank, if not 0, is what the question says each blank is worth.
	perBlank float64
}

// bud is a node before it is known whether it has parts.
type bud struct {
	*Node
	// stem is what the nodes above say, and prompt the node's own words.
	stem   string
	prompt text
	// keys has the node's share of each whole answer.
	keys []text
	// rules are the notes above that hold here too.
	rules scheme.Rules
	// settled is set when a tag gives the node its type.
	settled bool
	// composed is set where blanks are filled with clauses of the student's own.
	composed bool
	depth    int
}

func (b *builder) root(prompt text, references []text) *Node {
	root := &bud{Node: &Node{Type: b.question.Type}, prompt: prompt}
	if root.Type == Subjective {
		root.Type = objective.None
	}
	b.perBlank = marksPerBlank(append([]text{prompt}, references...))
	var wholes []text
	for _, reference := range references {
		if reference = withoutInnerTags(reference); !commentsOnEachPart(reference) {
			reference = withoutCommentary(reference)
		}
		whole := root.readTags(withStepMarks(reference, b.question.Marks))
		// A 故答案为 that the parts' numbers follow closes the whole commentary. Any other closes only one part's.
		if key, _ := afterKeyLead(whole); startsWithLabel(key) {
			whole = key
		}
		wholes, root.keys = append(wholes, whole), append(root.keys, wholeAnswers(withoutBoilerplate(whole))...)
	}
	if b.growParts(root) {
		return root.Node
	}
	if root.keys = wholes; !b.spreadOverParts(root) {
		b.growLeaves(root)
	}
	return root.Node
}

// wholeAnswers cuts a reference at labels such as 示例一, if the first stands before any numbering.
func wholeAnswers(reference text) []text {
	at, numbers := reference.find(scheme.AlternativeLabel()), labels(reference)
	if at == nil || numbers == nil || numbers[0].Start < at[0][0] {
		return []text{reference}
	}
	var wholes []text
	start := 0
	for _, r := range append(at, []int{len(reference.runes), 0}) {
		if whole := reference.slice(start, r[0]); !whole.bare().empty() {
			wholes = append(wholes, whole.trim())
		}
		start = r[1]
	}
	return wholes
}

func (b *builder) grow(n *bud) {
	for i, key := range n.keys {
		n.keys[i] = n.readTags(key.trim())
	}
	if n.depth >= deepestPart || !b.growParts(n) {
		b.growLeaves(n)
	}
}

// child starts a node under n.
func (n *bud) child(number int, style scheme.MarkerStyle) *bud {
	c := *n
	c.Node = &Node{Label: strings.TrimPrefix(n.Label+"."+strconv.Itoa(number), "."), parent: n.Node, number: number, style: style,
		Type: n.Type, Exact: n.Exact, KnowledgePoints: n.KnowledgePoints}
	c.prompt, c.keys, c.depth = text{}, make([]text, len(n.keys)), n.depth+1
	n.Parts = append(n.Parts, c.Node)
	return &c
}

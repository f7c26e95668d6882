// Package outline reads a question as a tree: shared material, then parts, then blanks. Each leaf has its own prompt,
// type, marks and references, and an answer is split once into a stretch for each leaf.
package outline

import (
	"slices"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// Subjective is the type of a leaf that is not marked against a key.
const Subjective objective.Kind = "subjective"

// Question is a question as it is stored.
type Question struct {
	Text, Material string
	References     []string
	Marks          float64
	// Type is inferred when empty. A Subjective question may still have objective parts.
	Type objective.Kind
	// AnyOrder lets a fill-in question's blanks be answered in any order, which makes them one leaf.
	AnyOrder bool
	// Words, if set, cuts normalised text into words that join up to it again.
	Words func(text string) []string
}

// Outline is a question's tree. It is read-only, and so safe for concurrent use.
type Outline struct {
	// Material is what the question is about, with what its text holds of that. It asks nothing.
	Material string
	Root     *Node
	// Leaves are in the paper's order. A question with no parts is its own leaf.
	Leaves []*Node
	// Stated, if not 0, is what the parts' own marks come to where that is not the question's. They were scaled to fit.
	Stated float64
	// Accounts has one list for each of the question's references, which holds all of its text.
	Accounts [][]Stretch
	// verbatim leaves answers as they are.
	verbatim bool
}

// Node is a question, a part or a blank.
type Node struct {
	// Label is the path of numbers from the question down, such as "2" or "2.1". The question's own is empty.
	Label string
	Parts []*Node
	Marks float64
	// Scale is what the marks written in the node's references must be multiplied by: 1, unless they did not add up.
	Scale float64
	// KnowledgePoints are those that the reference states for the node or for one above it.
	KnowledgePoints []string

	// The rest is set for a leaf only.
	Type objective.Kind
	// Prompt is what is asked. A part's starts with what it shares with the others, up to a [scheme.StemBreak].
	Prompt string
	// References has the leaf's share of each of the question's whole answers: empty where one says nothing of it.
	References []string
	// Exact is set for dictation, in which only the key's own characters are right.
	Exact bool

	parent *Node
	number int
	style  scheme.MarkerStyle
	// stated is the marks that the paper gives the node, if hasMarks.
	stated   float64
	hasMarks bool
	// guide is what the node's prompt and keys tell of where its answer is.
	guide guide
	// taggings follow [Node.Keys], for a written leaf.
	taggings []tagging
}

// IsBlank reports whether the node is one of several blanks, and not a part with a number of its own.
func (n *Node) IsBlank() bool { return n.parent != nil && n.style == scheme.Blank }

// Keys returns the references that say something.
func (n *Node) Keys() []string {
	return slices.DeleteFunc(slices.Clone(n.References), func(r string) bool { return r == "" })
}

// Whole returns a question as one leaf, with its text and references untouched.
func Whole(q Question) *Outline {
	leaf := &Node{Marks: q.Marks, Scale: 1, Type: q.Type, Prompt: q.Text, References: q.References}
	if leaf.Type == objective.None {
		if leaf.Type = objective.Infer(q.Text, q.References); leaf.Type == objective.None {
			leaf.Type = Subjective
		}
	}
	o := &Outline{Material: q.Material, Root: leaf, Leaves: []*Node{leaf}, verbatim: true}
	for _, reference := range q.References {
		o.Accounts = append(o.Accounts, []Stretch{{Key, reference}})
	}
	return o
}

// Read finds a question's tree, in time proportional to its size. Whatever cannot be parted with certainty stays one leaf.
func Read(q Question) *Outline {
	if q.AnyOrder && Whole(q).Root.Type == objective.FillBlank {
		return Whole(q)
	}
	var references []text
	for _, reference := range q.References {
		references = append(references, newText(reference))
	}
	b := &builder{question: q}
	root := b.root(newText(underlineGaps(q.Text)), references)
	o := &Outline{Material: joinLines(q.Material, b.material), Root: root, Leaves: root.leaves()}
	o.Stated = root.allot(q.Marks, 1)
	for _, reference := range references {
		o.Accounts = append(o.Accounts, reference.source.account())
	}
	return o
}

// Type is the type of the question as a whole. One with several leaves is a fill-in question or else subjective.
func (o *Outline) Type() objective.Kind {
	switch {
	case len(o.Leaves) == 1:
		return o.Leaves[0].Type
	case slices.ContainsFunc(o.Leaves, func(leaf *Node) bool { return leaf.Type != objective.FillBlank }):
		return Subjective
	}
	return objective.FillBlank
}

func (n *Node) leaves() []*Node {
	if n.Parts == nil {
		return []*Node{n}
	}
	var leaves []*Node
	for _, part := range n.Parts {
		leaves = append(leaves, part.leaves()...)
	}
	return leaves
}

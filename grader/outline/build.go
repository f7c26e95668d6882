package outline

import (
	"cmp"
	"slices"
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
	depth   int
}

func (b *builder) root(prompt text, references []text) *Node {
	root := &bud{Node: &Node{Type: b.question.Type}, prompt: prompt}
	if root.Type == Subjective {
		root.Type = objective.None
	}
	var wholes, keys []text
	for _, reference := range references {
		whole := root.readTags(withoutCommentary(reference))
		key, _ := afterKeyLead(whole)
		wholes, keys = append(wholes, whole), append(keys, key)
	}
	// A 故答案为 may close the whole commentary, or only the last part's.
	for _, attempt := range [][]text{keys, wholes} {
		root.keys = nil
		for _, key := range attempt {
			root.keys = append(root.keys, wholeAnswers(withoutBoilerplate(key))...)
		}
		if b.growParts(root) {
			return root.Node
		}
	}
	if root.keys = keys; !b.spreadOverParts(root) {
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

// growLeaves makes a node that has no parts a leaf, or gives it a leaf for each blank.
func (b *builder) growLeaves(n *bud) {
	for i, key := range n.keys {
		key, _ = afterKeyLead(key)
		if n.keys[i] = withoutBoilerplate(key); absence().MatchString(n.keys[i].bare().String()) && !n.keys[i].empty() && !n.isGraded(key) {
			n.noteMarks(n.keys[i])
			n.keys[i].paintRules()
			n.keys[i] = text{}
		}
	}
	own, marks, found := withoutMarks(n.prompt)
	if found && n.depth > 0 {
		n.stated, n.hasMarks = marks, true
	}
	n.Exact = n.Exact || !n.settled && dictation().MatchString(n.stem+own)
	if !b.growBlanks(n, own) {
		b.finishLeaf(n, own)
	}
}

func (n *bud) isGraded(key text) bool { return objective.GradedMarks("", key.String()) > 0 }

// finishLeaf settles a leaf's type, prompt and references.
func (b *builder) finishLeaf(n *bud, own string) {
	n.Prompt = joinPrompt(n.stem, own)
	n.References = make([]string, len(n.keys))
	for i, key := range n.keys {
		n.References[i] = unwrapped(key).String()
		key.paint(Key)
		if n.isGraded(key) {
			n.stated, n.hasMarks = objective.GradedMarks(own, key.String()), true
			continue
		}
		key.paintRules()
		n.noteMarks(key)
	}
	if n.depth == 0 && !n.settled {
		n.Type = cmp.Or(n.Type, b.question.Type)
	}
	n.Type = cmp.Or(n.Type, n.inferType(own))
	n.guide = newGuide(n, own)
	if n.Type == Subjective {
		b.finishSubjective(n, own)
		return
	}
	if n.depth > 0 || n.settled {
		n.References = n.bareKeys()
	}
}

// bareKeys returns an objective leaf's keys without the notes that the tree has read already.
func (n *bud) bareKeys() []string {
	keys := make([]string, len(n.keys))
	for i, key := range n.keys {
		if keys[i] = unwrapped(key).String(); !n.isGraded(key) && (n.Type != objective.FillBlank || len(objective.FindBlanks(n.Prompt)) == 1) {
			keys[i] = strings.ReplaceAll(key.bare().String(), "\n", "")
		} else if total := leadingTotal().FindString(keys[i]); total != "" {
			keys[i] = keys[i][len(total):]
		}
	}
	return keys
}

func (b *builder) finishSubjective(n *bud, own string) {
	if n.depth == 0 && objective.FindBlanks(own) == nil {
		if instruction, material := cutMaterial(own, n.keys); instruction != "" {
			n.Prompt, b.material = instruction, material
		}
	}
	inherited := n.rules
	inherited.Total = 0
	for i, reference := range n.References {
		if _, own := scheme.ReadRules(reference); reference != "" && own.PerPoint == 0 && own.Any == 0 && own.Style == nil {
			n.References[i] += inherited.String()
		}
	}
}

// noteMarks takes a node's marks from its key, unless the prompt has stated them.
func (n *bud) noteMarks(key text) {
	if marks, found := scheme.StatedTotal(key.String()); found && n.depth > 0 && (!n.hasMarks || n.settled) {
		n.stated, n.hasMarks = marks, true
	}
}

func (n *bud) inferType(own string) objective.Kind {
	var keys []string
	for _, key := range n.keys {
		if n.isGraded(key) {
			return objective.MultipleChoice
		}
		keys = append(keys, strings.ReplaceAll(key.bare().String(), "\n", ""))
	}
	kind := objective.Infer(n.Prompt, keys)
	blanks := len(objective.FindBlanks(own))
	switch {
	case kind != objective.None && (kind != objective.FillBlank || n.depth == 0):
		return kind
	case !slices.ContainsFunc(keys, func(key string) bool { return key != "" }):
		return Subjective
	case n.Exact && blanks < 2, blanks == 1 && !slices.ContainsFunc(keys, func(key string) bool { return !isTerm(own, key) }):
		return objective.FillBlank
	}
	return Subjective
}

package outline

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// growLeaves makes a node that has no parts a leaf, or gives it a leaf for each blank.
func (b *builder) growLeaves(n *bud) {
	for i, key := range n.keys {
		key, _ = afterKeyLead(withoutCommentary(key))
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
	n.composed = !n.Exact && !n.settled && composing().MatchString(n.stem+own)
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
		key = withoutTags(key)
		n.keys[i] = key
		n.References[i] = unwrapped(key).String()
		key.paint(Key)
		if n.isGraded(key) {
			n.stated, n.hasMarks = objective.GradedMarks(own, key.String()), true
			continue
		}
		key.paintRules()
		n.noteMarks(key)
	}
	if n.depth == 0 && !n.settled && !n.composed {
		n.Type = cmp.Or(n.Type, b.question.Type, objective.Infer(b.question.Text, originals(n.keys)))
	}
	asWritten := n.depth == 0 && !n.settled && n.Type != objective.None
	n.Type = cmp.Or(n.Type, n.inferType(own))
	if n.guide = newGuide(n, own); n.guide.isBlank && !n.hasMarks && b.perBlank > 0 && (n.Type == Subjective || n.Type == objective.FillBlank) {
		n.stated, n.hasMarks = b.perBlank, true
	}
	switch n.noteTags(); {
	case n.Type == Subjective:
		b.finishSubjective(n, own)
	case !asWritten:
		n.References = n.bareKeys()
	default:
		// A question that is one key is read by that key's own rules.
		n.Prompt, n.References = b.question.Text, originals(n.keys)
	}
}

// bareKeys returns an objective leaf's keys without the notes that the tree has read already.
func (n *bud) bareKeys() []string {
	keys := make([]string, len(n.keys))
	for i, key := range n.keys {
		if keys[i] = unwrapped(key).String(); !n.isGraded(key) && (n.Type != objective.FillBlank || len(objective.FindBlanks(n.Prompt)) == 1) {
			keys[i] = strings.ReplaceAll(key.bare().String(), "\n", "")
			if n.Type == objective.FillBlank {
				keys[i] += scheme.ReadWrongAnswers(key.String()).Note()
			}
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
	case kind != objective.None && kind != objective.FillBlank:
		return kind
	case n.composed, !slices.ContainsFunc(keys, func(key string) bool { return key != "" }):
		return Subjective
	case n.Exact && blanks < 2, blanks == 1 && !slices.ContainsFunc(keys, func(key string) bool { return !isTerm(own, key) }):
		return objective.FillBlank
	}
	return Subjective
}

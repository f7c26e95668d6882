package outline

import (
	"fmt"
	"slices"
	"strings"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

const (
	dictationTag = "默写"
	knowledgeTag = "知识点"
)

var (
	typeNames = map[objective.Kind]string{
		objective.SingleChoice: "单选", objective.MultipleChoice: "多选", objective.TrueFalse: "判断", objective.FillBlank: "填空", Subjective: "简答"}
	tag          = scheme.Pattern(`^\s*【(?:(单选|多选|判断|填空|简答|` + dictationTag + `)题?|` + knowledgeTag + ` ?:([^】]*))】`)
	leadingTotal = scheme.Pattern(`^\s*\(共?#分\)`)
)

// longestTag is the most characters in a tag.
const longestTag = 200

func (t text) opening() string { return string(t.runes[:min(len(t.runes), longestTag)]) }

func startsWithTag(t text) bool {
	if t.rune(0) != '【' && t.rune(1) != '【' {
		return false
	}
	at := scheme.StyleTag().FindStringIndex(t.opening())
	return tag().MatchString(t.opening()) || at != nil && at[0] <= 1
}

// readTags takes the tags that state a node's type and knowledge points off the start of its key.
func (n *bud) readTags(key text) text {
	for match := tag().FindStringSubmatch(key.opening()); match != nil; match = tag().FindStringSubmatch(key.opening()) {
		for kind, name := range typeNames {
			if name == match[1] || kind == objective.FillBlank && match[1] == dictationTag {
				n.Type, n.Exact, n.settled = kind, match[1] == dictationTag, true
			}
		}
		for _, name := range scheme.KnowledgeNames(match[2]) {
			if !slices.Contains(n.KnowledgePoints, name) {
				n.KnowledgePoints = append(slices.Clip(n.KnowledgePoints), name)
			}
		}
		key.dropScope()
		end := len([]rune(match[0]))
		key.slice(0, end).paint(Rule)
		key = key.from(end)
	}
	if startsWithTag(key) {
		n.Type, n.settled = Subjective, true
	}
	return key
}

// Written is what one whole answer says of one leaf, in a form that a teacher can edit.
type Written struct {
	Leaf *Node
	// Key is an objective leaf's key.
	Key string
	// KnowledgePoints start as the leaf's.
	KnowledgePoints []string
	// Scheme has the leaf's marks, and a subjective leaf's ways.
	scheme.Scheme
}

// Write spells out one whole answer, given what it says of each leaf. [Read] reads it back as it was.
func (o *Outline) Write(leaves []Written) string {
	var b strings.Builder
	var write func(n *Node)
	write = func(n *Node) {
		b.WriteString(n.writtenLabel())
		if n.Parts == nil {
			b.WriteString(leaves[0].text(n != o.Root) + "\n")
			leaves = leaves[1:]
		} else if n.guide.anyOrder {
			b.WriteString("（顺序不限）")
		}
		for _, part := range n.Parts {
			write(part)
		}
	}
	write(o.Root)
	return strings.TrimSpace(b.String())
}

// Numbered returns a text as the answer to this node alone.
func (n *Node) Numbered(answer string) string {
	if n.parent == nil {
		return answer
	}
	return n.parent.Numbered(n.writtenLabel() + answer)
}

func (n *Node) writtenLabel() string {
	switch {
	case n.number == 0:
		return ""
	case n.style == scheme.Bracketed:
		return fmt.Sprintf("（%d）", n.number)
	case n.style == scheme.Circled:
		return string('①' + rune(n.number-1))
	case n.style == scheme.Blank:
		return fmt.Sprintf("第%d空", n.number)
	case n.style == scheme.Query:
		return fmt.Sprintf("第%d问", n.number)
	case n.style == scheme.Roman:
		return fmt.Sprintf("（%c）", 'Ⅰ'+rune(n.number-1))
	case n.style == scheme.Lettered:
		return fmt.Sprintf("（%c）", 'a'+rune(n.number-1))
	case n.style == scheme.Chapter:
		return fmt.Sprintf("（%c）", []rune("一二三四五六七八九十")[n.number-1])
	}
	return fmt.Sprintf("%d.", n.number)
}

func (w Written) text(isPart bool) string {
	var tags, total string
	if isPart {
		tags, total = "【"+typeNames[w.Leaf.Type]+"】", scheme.Rules{Total: w.Marks}.String()
	}
	if w.Leaf.Exact {
		tags = "【" + dictationTag + "】"
	}
	tags += scheme.KnowledgeTag(w.KnowledgePoints)
	switch {
	case len(w.Ways) > 1 && tags != "":
		return tags + "\n" + w.String()
	case w.Ways != nil:
		return tags + w.String()
	case w.Key == "":
		return tags + total + "略"
	}
	return tags + total + w.Key
}

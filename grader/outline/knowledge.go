package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// A 【知识点：…】 that opens a node's key is the node's. Any other gives its knowledge points to the words beside it, and
// through them to a blank or to scoring points. It is then taken out, so that it can change no score.

var knowledgeTags = scheme.Pattern(`【(?:知识点|知識點) ?[:：][^】\n]{0,200}】`)

// scope is the stretch of a source that the tag at a place speaks of.
type scope struct {
	at, from, to int
	names        []string
}

// withoutInnerTags notes the scope of each tag in a whole reference, and takes out those that can open no node.
func withoutInnerTags(t text) text {
	tags := t.find(knowledgeTags())
	if tags == nil {
		return t
	}
	plain := t.without(tags)
	said, starts := make([]bool, len(t.runes)), make([]bool, len(t.runes)+1)
	words := plain.without(plain.locate(scheme.FindRules))
	for i, at := range words.at {
		said[at], starts[at] = isLetter(words.runes[i]), words.runes[i] == '\n'
	}
	opens := map[int]bool{0: true}
	for _, l := range labels(plain) {
		clear(said[plain.at[l.Start] : plain.at[l.End-1]+1])
		starts[plain.at[l.Start]], opens[plain.at[l.End-1]+1] = true, true
	}
	var inner [][]int
	for i, tag := range tags {
		from, to := scopeOf(t, tags, i, said, starts)
		_, names, _ := strings.Cut(t.slice(tag[0], tag[1]-1).String(), ":")
		t.source.scopes = append(t.source.scopes, scope{tag[0], from, to, scheme.KnowledgeNames(names)})
		before := tag[0]
		for before > 0 && !opens[before] && isSeparator(t.runes[before-1]) {
			before--
		}
		if opensNode := opens[before] || followsTypeTag(t.slice(0, before)); opensNode {
			opens[tag[1]] = true
		} else {
			inner = append(inner, tag)
		}
	}
	return withoutRanges(t, inner)
}

func followsTypeTag(before text) bool {
	start := max(len(before.runes)-utf8.RuneCountInString("【多选题】"), 0)
	at := slices.Index(before.runes[start:], '【')
	return at >= 0 && tag().FindString(before.from(start+at).String()) == before.from(start+at).String()
}

// scopeOf looks within the tag's line or numbered item, or within the whole text if the tag stands alone. A tag follows
// its words, unless it opens a clause and the last tag has words after it. Said marks the words, and starts the items.
func scopeOf(t text, tags [][]int, i int, said, starts []bool) (from, to int) {
	start, end := tags[i][0], tags[i][1]
	for from = start; from > 0 && !starts[from]; from-- {
	}
	for to = end; to < len(t.runes) && !starts[to]; to++ {
	}
	if !slices.Contains(said[from:to], true) {
		from, to = 0, len(t.runes)
	}
	last := i
	for last+1 < len(tags) && tags[last+1][0] < to {
		last++
	}
	opensClause := isSeparator(t.rune(start-1)) || !slices.Contains(said[from:start], true)
	if opensClause && slices.Contains(said[tags[last][1]:to], true) {
		for _, next := range tags[i+1 : last+1] {
			if slices.Contains(said[end:next[0]], true) {
				return end, next[0]
			}
		}
		return end, to
	}
	for _, earlier := range slices.Backward(tags[:i]) {
		if earlier[1] > from && slices.Contains(said[earlier[1]:start], true) {
			return earlier[1], start
		}
	}
	return from, start
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func withoutRanges(t text, tags [][]int) text {
	if tags == nil {
		return t
	}
	for _, tag := range tags {
		t.slice(tag[0], tag[1]).paint(Rule)
	}
	return t.without(tags)
}

// withoutTags takes out the tags that are left once every node has read its own.
func withoutTags(t text) text { return withoutRanges(t, t.find(knowledgeTags())) }

// dropScope forgets the tag that opens a text, which a node has taken for its own.
func (t text) dropScope() {
	at := t.at[slices.Index(t.runes, '【')]
	t.source.scopes = slices.DeleteFunc(t.source.scopes, func(s scope) bool { return s.at == at })
}

// tagging holds the letters of a key, with the knowledge points that tags give each.
type tagging struct {
	letters string
	names   [][]string
}

// taggingOf has no letters if none is tagged.
func taggingOf(key text) tagging {
	if key.source == nil || len(key.source.scopes) == 0 {
		return tagging{}
	}
	var letters []rune
	var names [][]string
	key = key.bare()
	for i, r := range key.runes {
		if !isLetter(r) {
			continue
		}
		var own []string
		for _, s := range key.source.scopes {
			if s.from <= key.at[i] && key.at[i] < s.to {
				own = append(own, s.names...)
			}
		}
		letters, names = append(letters, r), append(names, own)
	}
	return tagging{string(letters), names}
}

// noteTags gives a leaf with a key the knowledge points of its words, and keeps a written one's for [Node.Tag].
func (n *bud) noteTags() {
	var names []string
	for _, key := range n.keys {
		if t := taggingOf(key); n.Type != Subjective {
			names = append(names, slices.Concat(t.names...)...)
		} else if len(key.runes) > 0 {
			n.taggings = append(n.taggings, t)
		}
	}
	if names != nil {
		n.KnowledgePoints = nlp.Distinct(names)
	}
}

// Tag gives scoring points, in place, the knowledge points that their words were tagged with. The schemes are those of
// the leaf's [Node.Keys].
func (n *Node) Tag(schemes []scheme.Scheme) {
	for i, t := range n.taggings[:min(len(n.taggings), len(schemes))] {
		after := 0
		for _, way := range schemes[i].Ways {
			for j := range way.Points {
				if start, end := t.locate(way.Points[j].Text, after); end > start {
					first := utf8.RuneCountInString(t.letters[:start])
					if names := slices.Concat(t.names[first : first+utf8.RuneCountInString(t.letters[start:end])]...); len(names) > 0 {
						way.Points[j].KnowledgePoints = nlp.Distinct(names)
					}
					after = end
				}
			}
		}
	}
}

// locate finds the bytes of a point among the letters, from a place on if it can. Reading may have added to the point's
// words or dropped some, so the longest start of them that is there will do.
func (t tagging) locate(point string, after int) (start, end int) {
	if t.letters == "" {
		return 0, 0
	}
	letters := slices.DeleteFunc([]rune(point), func(r rune) bool { return !isLetter(r) })
	for n := len(letters); n > 0; n = n * 3 / 4 {
		sought := string(letters[:n])
		for _, from := range []int{after, 0} {
			if at := strings.Index(t.letters[from:], sought); at >= 0 {
				return from + at, from + at + len(sought)
			}
		}
	}
	return 0, 0
}

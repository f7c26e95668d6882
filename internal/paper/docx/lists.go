package docx

import (
	"cmp"
	"strconv"
	"strings"

	"zhubi/nlp/quantity"
)

const (
	// levels is how deeply Word nests lists.
	levels = 9
	// longestChain bounds how many styles one is based on, as they can form a ring.
	longestChain = 10
	// longestLabel bounds the pattern of a list's numbers, which every item repeats.
	longestLabel = 64
)

// styles holds the style elements by id.
type styles map[string]*node

func readStyles(root *node) styles {
	s := styles{}
	for _, style := range root.all("style") {
		s[style.attr("styleId")] = style
	}
	return s
}

// property finds a paragraph's or a run's property: among its own, or else in its style.
func (s styles) property(properties *node, path ...string) *node {
	id := cmp.Or(properties.value("pStyle"), properties.value("rStyle"))
	found := properties.child(path...)
	for range longestChain {
		if found != nil || id == "" {
			break
		}
		found, id = s[id].child(properties.name).child(path...), s[id].value("basedOn")
	}
	return found
}

type level struct {
	start           int
	format, pattern string
}

// counters say how many items each level has had. Lists made from one definition count together.
type counters [levels]struct {
	value   int
	started bool
}

type list struct {
	levels [levels]level
	// restarts marks the levels that start again at this list's first item.
	restarts [levels]bool
	counters *counters
}

type lists map[string]*list

func (l *list) define(parent *node) {
	for _, lvl := range parent.all("lvl") {
		if pattern := lvl.value("lvlText"); len(pattern) <= longestLabel {
			l.levels[depthOf(lvl.attr("ilvl"))] = level{integer(lvl.value("start")), lvl.value("numFmt"), pattern}
		}
	}
}

func depthOf(text string) int { return min(max(integer(text), 0), levels-1) }

func readLists(root *node) lists {
	definitions, all := map[string]list{}, lists{}
	for _, definition := range root.all("abstractNum") {
		l := list{counters: &counters{}}
		l.define(definition)
		definitions[definition.attr("abstractNumId")] = l
	}
	for _, num := range root.all("num") {
		l, defined := definitions[num.value("abstractNumId")]
		if !defined {
			continue
		}
		for _, override := range num.all("lvlOverride") {
			l.define(override)
			if start, depth := override.child("startOverride"), depthOf(override.attr("ilvl")); start != nil {
				l.levels[depth].start, l.restarts[depth] = integer(start.value()), true
			}
		}
		all[num.attr("numId")] = &l
	}
	return all
}

// next counts one more item of a list, and returns its label with a space after it.
func (all lists) next(id string, depth int) string {
	l := all[id]
	if l == nil {
		return ""
	}
	counter := &l.counters[depth]
	if counter.value++; !counter.started || l.restarts[depth] {
		counter.value, counter.started, l.restarts[depth] = l.levels[depth].start, true, false
	}
	clear(l.counters[depth+1:])
	label := l.levels[depth].pattern
	if l.levels[depth].format == "bullet" || label == "" {
		return ""
	}
	for i, lvl := range l.levels[:depth+1] {
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(i+1), numeral(max(l.counters[i].value, lvl.start), lvl.format))
	}
	return label + " "
}

var alphabets = map[string]string{
	"upperLetter":                  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"lowerLetter":                  "abcdefghijklmnopqrstuvwxyz",
	"upperRoman":                   "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ",
	"lowerRoman":                   "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻ",
	"ideographTraditional":         "甲乙丙丁戊己庚辛壬癸",
	"decimalEnclosedCircle":        "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
	"decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
}

func numeral(n int, format string) string {
	switch alphabet := []rune(alphabets[format]); {
	case n >= 1 && n <= len(alphabet):
		return string(alphabet[n-1])
	case strings.Contains(format, "Counting") || format == "ideographDigital":
		return quantity.ChineseNumeral(n)
	case format == "decimalEnclosedParen":
		return "(" + strconv.Itoa(n) + ")"
	case format == "decimalEnclosedFullstop":
		return strconv.Itoa(n) + "."
	case format == "none":
		return ""
	}
	return strconv.Itoa(n)
}

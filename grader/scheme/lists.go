package scheme

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	// leadIn matches the words that introduce a list, up to its first item.
	leadIn = Pattern(`^[^、;。:]*?(?:(?:包括|包含|分为|分成|有|如下|下列|以下|是|为|在于)[^、;。,:]{0,8}:|` +
		`(?:包括|包含|分为|分成|分别是|分别为|主要有|主要是|[是可]由)(?:#[类种个][^、;。,:]{0,3},)?)`)
	plainLeadIn = Pattern(`^[^、;。:]*?(?:具有|有|是|为|由)`)
	// dependentClause matches a piece of a sentence, which cannot stand as an item.
	dependentClause = Pattern(`^(?:但|而|因为|由于|所以|因此|则|否则|从而|如果|若|当)|[^小及同实准定按随暂临]时$|了$`)
	itemStart       = Pattern(`^(?:且|并且|以及|还有|另?一[类种个]是)`)
	// listEnd matches the words that close a list after its last item.
	listEnd = Pattern(`(..)(?:(?:等|[两二三四五六七八九几]个?(?:部分|方面)?)?所?(?:组成|构成)|[两二三四五六七八九](?:大?[种类]|个|部分|方面|项)[^、]{0,3})$`)
	openEnd = Pattern(`^(.*[^相平对均不高中初优劣同恒全])(?:等等?(?:[^于级价式效量同温压腰边差比高号待候离].{0,3})?|…+|\.{3,})$`)
)

// The longest mean item, in characters, of a list.
const (
	// askedItemLength is for a list that the question asks for, and unaskedItemLength for one that only looks like a list.
	askedItemLength   = 14
	unaskedItemLength = 5
	// dividedItemLength is for points that the teacher numbered or gave marks to: longer ones are statements.
	dividedItemLength = 8
)

// isList reports whether items are to be marked as a list.
func (r Reader) isList(items []Point, asks Asks, counted, divided bool) bool {
	length, dependent := 0, 0
	for _, item := range items {
		if length += utf8.RuneCountInString(aside().ReplaceAllString(item.Text, "")); dependentClause().MatchString(item.Text) {
			dependent++
		}
	}
	switch {
	case len(items) == 0 || asks.Verdict || 6*dependent > len(items) && !counted:
		return false
	case len(items) == 1 && r.isAskedName(items[0].Text, length, asks):
		return true
	case divided && length > dividedItemLength*len(items):
		return false
	}
	return areShort(len(items), length, asks, counted)
}

func (r Reader) isAskedName(text string, length int, asks Asks) bool {
	return !asks.Reasons && !asks.Value && (asks.Thing && length <= unaskedItemLength+1 || r.IsName(text))
}

// areShort reports whether so many items, of this length in all, are short enough for a list.
func areShort(items, length int, asks Asks, counted bool) bool {
	switch {
	case (asks.List || counted) && !asks.Reasons:
		return length <= askedItemLength*items && (items > 1 || length <= unaskedItemLength)
	case asks.List:
		return items > 1 && length <= 2*unaskedItemLength*items
	}
	return items > 2 && length <= unaskedItemLength*items
}

// listItems divides unnumbered points as if they were a list.
func (r Reader) listItems(points []Point) []Point {
	var items []Point
	for _, point := range points {
		heading := point.Heading
		for _, sentence := range splitOutside(point.Text, "。\n") {
			pieces := splitOutside(sentence, ";")
			severalLists := strings.Count(sentence, ":")+strings.Count(sentence, "——") > 1
			for _, piece := range pieces {
				rest, own := r.cutLeadIn(piece, len(items) == 0)
				heading = cmp.Or(own, heading)
				texts := []string{rest}
				if len(pieces) == 1 || own != "" && severalLists {
					texts = r.coordinated(rest)
				}
				for _, text := range texts {
					items = append(items, Point{Heading: heading, Text: trim(itemStart().ReplaceAllString(text, ""))})
				}
			}
		}
	}
	return slices.DeleteFunc(items, func(item Point) bool { return item.Text == "" })
}

// cutLeadIn removes what introduces a list. A short label before a colon comes back as the list's heading.
func (r Reader) cutLeadIn(text string, first bool) (rest, heading string) {
	for {
		label, after := cutHeading(text)
		if at := strings.IndexAny(text, ":—"); label == "" && at > 0 && r.Weight(text[:at]) < 1 {
			label, after = text[:at], strings.TrimLeft(text[at:], ":—")
		}
		match := leadIn().FindString(text)
		switch {
		case label != "" && (match == "" || len(label) < len(match)-1):
			heading, text = label, after
		case match != "" && (r.Weight(match) < 1 || strings.HasSuffix(match, ":") || strings.Contains(text[len(match):], "、")):
			heading, text = "", text[len(match):]
		default:
			if label, after, found := cutCopula(text); found {
				heading, text = label, after
			} else if match = plainLeadIn().FindString(text); first && len(match) > len("具有") && r.Weight(match) == 0 && r.endsWord(text, len(match)) {
				text = text[len(match):]
			}
			return text, heading
		}
	}
}

var copulaHeading = Pattern(`^其?(优点|缺点|好处|坏处|优势|劣势|相同点|不同点|利|弊)(?:是|有|为|在于)`)

func cutCopula(text string) (heading, rest string, found bool) {
	match := copulaHeading().FindStringSubmatch(text)
	if match == nil {
		return "", text, false
	}
	return match[1], text[len(match[0]):], true
}

func (r Reader) endsWord(text string, at int) bool {
	for _, word := range r.Words(text) {
		if at -= len(word); at <= 0 {
			break
		}
	}
	return at == 0
}

// coordinated cuts 甲、乙和丙 into its items. Only the last stretch is cut at a conjunction: earlier ones join within an item.
func (r Reader) coordinated(text string) []string {
	// What singles some items out is a point of its own.
	if series, remark, found := strings.Cut(text, ",其中"); found && strings.Contains(series, "、") {
		return append(r.coordinated(series), "其中"+remark)
	}
	items := splitOutside(listEnd().ReplaceAllString(trim(text), "$1"), "、,→")
	if len(items) == 0 {
		return nil
	}
	for i := range items {
		items[i] = strings.TrimSuffix(items[i], "→")
	}
	last := items[len(items)-1]
	items = items[:len(items)-1]
	joinsWithin := slices.ContainsFunc(items, func(item string) bool { return len(r.conjuncts(item)) > 1 })
	if joinsWithin {
		return append(items, last)
	}
	return append(items, r.conjuncts(last)...)
}

func (r Reader) conjuncts(text string) []string {
	conjuncts, depth := []string{""}, 0
	for _, word := range r.Words(text) {
		depth += strings.Count(word, "(") - strings.Count(word, ")")
		last := &conjuncts[len(conjuncts)-1]
		if depth == 0 && len(*last) > len("甲") && slices.Contains([]string{"和", "与", "及", "以及"}, word) {
			conjuncts = append(conjuncts, "")
		} else {
			*last += word
		}
	}
	return conjuncts
}

package outline

import (
	"slices"
	"strings"
	"unicode"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

type label = scheme.Marker

// labels returns everything in a text that could number a part. What is sought decides which of them do.
func labels(t text) []label {
	var found []label
	for at := 0; at < len(t.runes); at++ {
		if l, ok := scheme.MarkerAt(t.runes, at); ok && l.Style != scheme.Ordinal && couldNumber(t, l) {
			if t.rune(l.End) == '.' && (l.Style == scheme.Circled || l.Style == scheme.Bracketed) && nlp.IsDigit(t.rune(l.End+1)) {
				l.End++ // ①.5 is 5
			}
			found, at = append(found, l), l.End-1
		}
	}
	return found
}

func couldNumber(t text, l label) bool {
	before, first, after := t.rune(l.Start-1), t.runes[l.Start], t.rune(l.End)
	apart := isSeparator(before) || strings.ContainsRune("?!.】", before)
	switch {
	case nlp.IsDigit(first) && (nlp.IsDigit(before) || before == '.' && nlp.IsDigit(t.rune(l.Start-2))):
		return false
	case isCrossReference(before, after):
		return false
	case l.Style == scheme.Bracketed && first == '(':
		// A capital that is all of the last part's answer is no function.
		return !scheme.TakesArgument(t.runes[:l.Start]) || l.Number > 1 && unicode.IsUpper(before) && t.rune(l.Start-2) == ')'
	case l.Style == scheme.Dotted && t.runes[l.End-1] == '.':
		return !strings.ContainsRune("=+-*/^(", before)
	case l.Style == scheme.Circled || l.Style == scheme.Blank || l.Style == scheme.Roman || l.Style == scheme.Chapter && first == '(' || l.End == l.Start+1:
		return true
	}
	return apart && (before != '、' && before != ',' || l.Style == scheme.Chapter || l.Style == scheme.Query)
}

func isCrossReference(before, after rune) bool {
	return before == '~' || after == '~' || strings.ContainsRune("第由在据于和与骤", before) && strings.ContainsRune("中的题问小知可得所", after)
}

func startsWithLabel(t text) bool {
	all := labels(t.slice(0, min(len(t.runes), longestTag)))
	return all != nil && all[0].Start == 0
}

func inStyle(all []label, style scheme.MarkerStyle) []label {
	return slices.DeleteFunc(slices.Clone(all), func(l label) bool { return l.Style != style })
}

// styles lists the styles of some labels, in the order of their first use.
func styles(all []label) (list []scheme.MarkerStyle) {
	for _, l := range all {
		if !slices.Contains(list, l.Style) {
			list = append(list, l.Style)
		}
	}
	return list
}

// longestRun returns the last of the longest runs of consecutive numbers, since material that is numbered too comes first.
func longestRun(all []label) []label {
	var best []label
	endingAt := map[int][]label{}
	for _, l := range all {
		run := append(slices.Clone(endingAt[l.Number-1]), l)
		if endingAt[l.Number] = run; len(run) >= len(best) {
			best = run
		}
	}
	return best
}

// outer picks from labels of one style those that number parts, from first to last, and not the writer's own points
// inside a part. It also counts the strays: labels that are neither.
func outer(t text, all []label, first, last int) (picked []label, strays int) {
	all = withoutPoints(t, all)
	repeats := findRepeats(t, all)
	seen, inner := map[int]bool{}, 0
	for i, l := range all {
		wanted := l.Number >= first && l.Number <= last && !seen[l.Number]
		secondFollows := i+1 < len(all) && all[i+1].Number == 2 && seen[2]
		switch {
		case l.Number == 1 && picked != nil && (!wanted || secondFollows), inner > 0 && l.Number == inner+1 && (!wanted || repeats[i] >= asPlain):
			inner = l.Number
		case !wanted:
			strays++
		case repeats[i] < plainer || picked == nil:
			picked, seen[l.Number], inner = append(picked, l), true, 0
		}
	}
	return picked, strays
}

// repeat says whether a label's number comes again, and how plainly: the start of a line is the plainest place.
type repeat int

const (
	notAgain repeat = iota
	asPlain
	plainer
)

func findRepeats(t text, all []label) []repeat {
	repeats := make([]repeat, len(all))
	later, laterLine := map[int]bool{}, map[int]bool{}
	for i, l := range slices.Backward(all) {
		startsLine := t.rune(l.Start-1) == '\n'
		switch {
		case laterLine[l.Number] && !startsLine:
			repeats[i] = plainer
		case laterLine[l.Number] || later[l.Number] && !startsLine:
			repeats[i] = asPlain
		}
		later[l.Number], laterLine[l.Number] = true, laterLine[l.Number] || startsLine
	}
	return repeats
}

// withoutPoints drops the circled numbers of points from among those of parts, where a spelt-out key uses both: each
// part then opens with a tag.
func withoutPoints(t text, all []label) []label {
	tagged := slices.DeleteFunc(slices.Clone(all), func(l label) bool { return !startsWithTag(t.from(l.End)) })
	if len(tagged) > 1 && all[0].Style == scheme.Circled && len(longestRun(all)) < len(all) && len(longestRun(tagged)) == len(tagged) {
		return tagged
	}
	return all
}

// section is a label with the text after it, up to the next.
type section struct {
	number      int
	label, body text
}

// sections cuts a text at ordered labels, and returns what stands before the first too.
func sections(t text, at []label) (lead text, list []section) {
	for i, l := range at {
		end := len(t.runes)
		if i+1 < len(at) {
			end = at[i+1].Start
		}
		list = append(list, section{l.Number, t.slice(l.Start, l.End), t.slice(l.End, end)})
	}
	if at == nil {
		return t, nil
	}
	return t.slice(0, at[0].Start), list
}

func saySomething(list []section) bool {
	return slices.ContainsFunc(list, func(s section) bool { return !s.body.empty() })
}

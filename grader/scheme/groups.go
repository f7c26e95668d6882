package scheme

import "strings"

// groupMarks matches marks that stand after a heading, and so before the points that they are for.
var groupMarks = Pattern(`((?:^|[\n。;])(?:第.小?问|[^\s,;。:()①-⑳]{2,6}))` + marksInBrackets + ` ?(?::|(\s*①))|(第.小?问)` + marksInBrackets)

// readGroups reads one answer. Where its headings have marks, the points under each share that heading's.
func (r Reader) readGroups(text string, asks Asks, rules Rules) Way {
	if rules.Style != nil {
		return r.readWay(text, asks, rules)
	}
	withoutMarks := func(text string) string { return groupMarks().ReplaceAllString(text, "$1$4:$3") }
	headings := groupMarks().FindAllStringIndex(text, -1)
	if len(headings) < 2 || rules.Any > 0 || rules.PerPoint > 0 {
		return r.readWay(withoutMarks(text), asks, rules)
	}
	var whole Way
	start := 0
	for i, at := range headings {
		end := len(text)
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		group := r.readWay(strings.TrimLeft(withoutMarks(text[start:end]), separators), asks, rules)
		if group.Style != List || i > 0 && whole.Style != List {
			group.Style = Statements
		}
		if _, marks, _ := CutMarks(text[at[0]:at[1]]); len(group.Points) > 0 && marks > 0 {
			r.allot(&group, marks)
		}
		group.Points, group.Echoes = append(whole.Points, group.Points...), append(whole.Echoes, group.Echoes...)
		whole, start = group, end
	}
	return whole
}

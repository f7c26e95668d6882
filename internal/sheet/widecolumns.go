package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
)

// item is one question as the answer sheet numbers it, with all its columns.
type item struct {
	heading
	answers, marks []field
	// stemColumns repeat the stem on every row, as Moodle's 题目1 does.
	stemColumns []int
	draw        *draw
	// question is the position in the paper, or -1.
	question int
	// guessed asks the teacher to check the match.
	guessed bool
}

// grouper gathers the open columns of a wide sheet into items.
type grouper struct {
	*detector
	headings []heading
	// answered holds the numbers that have a column of answers.
	answered map[string]bool
	// shifted says that a name or class has a question's number, and restarts that the numbers start again.
	shifted, restarts bool
	items             []*item
	byNumber          map[string][]*item
}

func (d *detector) groupColumns() *grouper {
	g := &grouper{detector: d, answered: map[string]bool{}, byNumber: map[string][]*item{}}
	g.readHeadings()
	seen := map[heading]int{}
	for i, column := range d.columns {
		h := g.headings[i]
		g.answered[h.number] = g.answered[h.number] || h.holds == holdsAnswer
		identity := column.Role == StudentID || column.Role == StudentName || column.Role == StudentClass
		// Numbered after the paper's last question, a name shifts nothing.
		g.shifted = g.shifted || identity && h.number != "" && (h.number == "1" || d.index.Find(h.number) >= 0)
		if h.stem = ""; h.number != "" && h.holds != holdsKey && column.Role == "" {
			last, repeat := seen[h]
			g.restarts = g.restarts || repeat && (last < i-1 || h.position == position{} && !d.holdsTicks(i))
			seen[h] = i
		}
	}
	for i, column := range d.columns {
		if column.Role == "" && column.Header != "" {
			g.add(i)
		}
	}
	return g
}

func (g *grouper) readHeadings() {
	whole := map[string]bool{}
	for _, column := range g.columns {
		h := g.index.heading(column.Header)
		// A bare (2) goes on from the column before it.
		if before := lastOf(g.headings); h.number == "" && h.position != (position{}) && before.position != (position{}) {
			h.section, h.number, h.dashed, h.part = before.section, before.number, before.dashed, cmp.Or(h.part, before.part)
		}
		g.headings = append(g.headings, h)
		whole[h.number] = whole[h.number] || h.position == position{} && h.holds == holdsAnswer && column.Role == ""
	}
	for i, h := range g.headings {
		// Beside a column 1, a column 1(2) is not the paper's question 1-2 but a part in a later section.
		if !whole[h.number] {
			g.headings[i] = g.index.asQuestion(h)
		}
	}
}

func lastOf[T any](list []T) (last T) {
	if len(list) > 0 {
		last = list[len(list)-1]
	}
	return last
}

func (g *grouper) add(i int) {
	h, header := g.headings[i], g.columns[i].Header
	isStem := h.holds == holdsStemOrAnswer && g.answered[h.number]
	// An id need not be a number, or may be one only in this spelling.
	if question, exact := g.index.exact[header]; (exact && !g.restarts && g.index.numbered(h) != question || h.number == "") && !isStem && g.assignByID(i, header) {
		if slices.Contains(g.columns[:i], g.columns[i]) {
			g.columns[i] = Column{Header: header, Role: Unmatched}
		}
		return
	}
	if h.holds == holdsKey && h.number != "" || h.number == "" && isMetadata(header) {
		g.columns[i].Role = Ignored
		return
	}
	it := g.itemFor(i, isStem)
	switch {
	case isStem:
		g.columns[i].Role, it.stemColumns = Ignored, append(it.stemColumns, i)
	case h.holds == holdsMark:
		it.marks = append(it.marks, field{i, h.position})
	default:
		it.answers = append(it.answers, field{i, h.position})
	}
}

// optionSuffix is the option at the end of a header: (红色), :红色 or _A.
var optionSuffix = regexp.MustCompile(`\([^()]*\)$|:[^:]*$|[\s._-]*[A-Ja-j]$`)

// itemFor returns the item that a column belongs to. The same number twice is a further part, an option or the marks.
// Otherwise it is a section that starts again from 1.
func (g *grouper) itemFor(i int, isStem bool) *item {
	h := g.headings[i]
	key := strconv.Quote(h.section.name) + h.number
	it := lastOf(g.byNumber[key])
	samePlace := func(f field) bool { return f.position == h.position }
	follows := it != nil && it.answers != nil && lastOf(it.answers).column == i-1
	switch {
	case it == nil:
	case h.number == "":
		if follows && h.position != (position{}) && h.position != it.answers[0].position {
			return it
		}
	case h.holds == holdsMark:
		if first := slices.IndexFunc(g.byNumber[key], func(it *item) bool { return !slices.ContainsFunc(it.marks, samePlace) }); first >= 0 && !follows {
			return g.byNumber[key][first]
		}
		return it
	case isStem || it.answers == nil:
		return it
	case h.position != position{}:
		if it.answers[0].position != (position{}) && (!slices.ContainsFunc(it.answers, samePlace) || follows && samePlace(lastOf(it.answers))) {
			return it
		}
	case follows && g.columns[i].Header != g.columns[i-1].Header && g.holdsTicks(i) && g.holdsTicks(i-1):
		it.stem = parseHeading(optionSuffix.ReplaceAllString(fold(g.columns[it.answers[0].column].Header), "")).stem
		return it
	}
	it = &item{heading: h}
	g.byNumber[key], g.items = append(g.byNumber[key], it), append(g.items, it)
	return it
}

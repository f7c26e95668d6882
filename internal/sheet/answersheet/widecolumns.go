package answersheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

// item is one question as the answer sheet numbers it, with all its columns.
type item struct {
	headings.Heading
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
	headings []headings.Heading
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
	seen := map[headings.Heading]int{}
	for i, column := range d.columns {
		h := g.headings[i]
		g.answered[h.Number] = g.answered[h.Number] || h.Holds == headings.HoldsAnswer
		identity := column.Role == StudentID || column.Role == StudentName || column.Role == StudentClass
		// Numbered after the paper's last question, a name shifts nothing.
		g.shifted = g.shifted || identity && h.Number != "" && (h.Number == "1" || d.index.Find(h.Number) >= 0)
		if h.Stem = ""; h.Number != "" && h.Holds != headings.HoldsKey && column.Role == "" {
			last, repeat := seen[h]
			g.restarts = g.restarts || repeat && (last < i-1 || h.Position == headings.Position{} && !holdsTicks(d.Table, i))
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
		h := g.index.Heading(column.Header)
		// A bare (2) goes on from the column before it.
		if before := lastOf(g.headings); h.Number == "" && h.Position != (headings.Position{}) && before.Position != (headings.Position{}) {
			h.Section, h.Number, h.Dashed, h.Part = before.Section, before.Number, before.Dashed, cmp.Or(h.Part, before.Part)
		}
		g.headings = append(g.headings, h)
		whole[h.Number] = whole[h.Number] || h.Position == headings.Position{} && h.Holds == headings.HoldsAnswer && column.Role == ""
	}
	for i, h := range g.headings {
		// Beside a column 1, a column 1(2) is not the paper's question 1-2 but a part in a later section.
		if !whole[h.Number] {
			g.headings[i] = g.index.AsQuestion(h)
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
	isStem := h.Holds == headings.HoldsStemOrAnswer && g.answered[h.Number]
	// An id need not be a number, or may be one only in this spelling.
	if question, exact := g.index.Exact[header]; (exact && !g.restarts && g.index.Numbered(h) != question || h.Number == "") && !isStem && g.assignByID(i, header) {
		if slices.Contains(g.columns[:i], g.columns[i]) {
			g.columns[i] = Column{Header: header, Role: Unmatched}
		}
		return
	}
	if h.Holds == headings.HoldsKey && h.Number != "" || h.Number == "" && headings.IsMetadata(header) {
		g.columns[i].Role = Ignored
		return
	}
	it := g.itemFor(i, isStem)
	switch {
	case isStem:
		g.columns[i].Role, it.stemColumns = Ignored, append(it.stemColumns, i)
	case h.Holds == headings.HoldsMark:
		it.marks = append(it.marks, field{i, h.Position})
	default:
		it.answers = append(it.answers, field{i, h.Position})
	}
}

// optionSuffix is the option at the end of a header: (红色), :红色 or _A.
var optionSuffix = regexp.MustCompile(`\([^()]*\)$|:[^:]*$|[\s._-]*[A-Ja-j]$`)

// itemFor returns the item that a column belongs to. The same number twice is a further part, an option or the marks.
// Otherwise it is a section that starts again from 1.
func (g *grouper) itemFor(i int, isStem bool) *item {
	h := g.headings[i]
	key := strconv.Quote(h.Section.Name) + h.Number
	it := lastOf(g.byNumber[key])
	samePlace := func(f field) bool { return f.Position == h.Position }
	follows := it != nil && it.answers != nil && lastOf(it.answers).column == i-1
	switch {
	case it == nil:
	case h.Number == "":
		if follows && h.Position != (headings.Position{}) && h.Position != it.answers[0].Position {
			return it
		}
	case h.Holds == headings.HoldsMark:
		if first := slices.IndexFunc(g.byNumber[key], func(it *item) bool { return !slices.ContainsFunc(it.marks, samePlace) }); first >= 0 && !follows {
			return g.byNumber[key][first]
		}
		return it
	case isStem || it.answers == nil:
		return it
	case h.Position != headings.Position{}:
		if it.answers[0].Position != (headings.Position{}) && (!slices.ContainsFunc(it.answers, samePlace) || follows && samePlace(lastOf(it.answers))) {
			return it
		}
	case follows && g.columns[i].Header != g.columns[i-1].Header && holdsTicks(g.Table, i) && holdsTicks(g.Table, i-1):
		it.Stem = headings.Parse(optionSuffix.ReplaceAllString(celltext.Fold(g.columns[it.answers[0].column].Header), "")).Stem
		return it
	}
	it = &item{Heading: h}
	g.byNumber[key], g.items = append(g.byNumber[key], it), append(g.items, it)
	return it
}

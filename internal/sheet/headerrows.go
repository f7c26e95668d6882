package sheet

import (
	"slices"
	"strings"

	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// mostHeaderRows has room for a section, a question, a part and a blank.
const mostHeaderRows = 4

// headerBlock joins a header that takes several rows: sections above numbers, numbers above parts, or 答案 and 得分 under
// each question.
type headerBlock struct {
	// anchors are the columns that say whose row it is. Below the top of a header they are empty or repeat it.
	anchors []int
	header  Row
	// anyLabels admits any words as a further row of the header, as knowledge points are.
	anyLabels bool
}

// joinHeader returns the header around rows[best], and the range of rows that it takes.
func (spec TableSpec) joinHeader(rows []Row, best int) (header Row, from, to int) {
	b := headerBlock{header: rows[best], anyLabels: spec.AnyLabels}
	for i, cell := range b.header.Cells {
		if spec.Anchors.Has(cell) {
			b.anchors = append(b.anchors, i)
		}
	}
	from, to = best, best+1
	if b.anchors == nil {
		return b.header, from, to
	}
	for from > 0 && to-from < mostHeaderRows && b.standsAbove(rows[from-1]) {
		from--
	}
	for to < len(rows) && to-from < mostHeaderRows && b.standsBelow(rows[best], rows[to]) {
		to++
	}
	b.header = rows[from]
	for _, row := range rows[from+1 : to] {
		b.header = stack(b.header, row)
	}
	return b.header, from, to
}

func (b headerBlock) repeatsAnchors(header, row Row) bool {
	return slices.ContainsFunc(b.anchors, func(i int) bool { return row.Cell(i) == header.Cell(i) }) && !slices.Equal(row.Cells, header.Cells)
}

// standsAbove tells the top of a header from a title.
func (b headerBlock) standsAbove(row Row) bool {
	first := slices.Max(b.anchors) + 1
	if b.repeatsAnchors(b.header, row) {
		return true
	}
	before := strings.Join(row.Cells[:min(first, len(row.Cells))], "")
	if first >= len(row.Cells) || strings.ContainsFunc(before, nlp.IsDigit) || strings.ContainsAny(before, ":：") {
		return false
	}
	return slices.ContainsFunc(row.Cells[first:], func(cell string) bool {
		return headings.IsSectionName(cell) || headings.Parse(cell).Number != "" && headings.Parse(cell).Stem == ""
	}) && b.labelsRepeat(row)
}

// labelsRepeat reports whether the header needs the row above to tell its columns apart, or that row names sections.
func (b headerBlock) labelsRepeat(above Row) bool {
	return slices.ContainsFunc(above.Cells, headings.IsSectionName) || slices.ContainsFunc(b.header.Cells, isSubLabel) ||
		len(nlp.Distinct(b.header.Cells)) < len(b.header.Cells)
}

// standsBelow tells a further row of the header from a student who has no number, and from a row of full marks.
func (b headerBlock) standsBelow(header, row Row) bool {
	if b.repeatsAnchors(header, row) {
		return true
	}
	if slices.ContainsFunc(b.anchors, func(i int) bool { return row.Cell(i) != "" }) {
		return false
	}
	certain := false
	for i := range row.Cells {
		label := row.Cell(i)
		_, isFlag := celltext.ParseFlag(label)
		switch {
		case label == "" || label == header.Cell(i) || headings.IsMetadata(label) && !isSubLabel(label):
		case b.anyLabels && isFlag:
			return false
		case isSubLabel(label):
			certain = true
		case b.anyLabels || headings.Parse(label).Number != "" || len(label) == 1 && celltext.IsLetters(label):
			certain = certain || header.Cell(i) == "" || headings.IsSectionName(header.Cell(i))
		default:
			return false
		}
	}
	return certain
}

// isSubLabel reports whether a header means something only under a question: 答案, 得分, (1) or 第2空.
func isSubLabel(label string) bool {
	h := headings.Parse(label)
	return headings.AnswerNames.Has(label) || headings.ScoreNames.Has(label) || h.Number == "" && h.Position != headings.Position{}
}

// stack joins two rows of a header. A label above reaches rightwards over the empty cells beside it.
func stack(upper, lower Row) Row {
	joined := Row{Number: upper.Number, Cells: make([]string, max(len(upper.Cells), len(lower.Cells)))}
	var numbers []string
	for _, label := range lower.Cells {
		if headings.Parse(label).Number != "" {
			numbers = append(numbers, label)
		}
	}
	restarts := len(nlp.Distinct(numbers)) < len(numbers)
	above := ""
	for i := range joined.Cells {
		own, label := upper.Cell(i), lower.Cell(i)
		if own != "" || label == "" {
			above = own
		}
		spans := own == "" || own == upper.Cell(i-1) || lower.Cell(i+1) != "" && (upper.Cell(i+1) == "" || upper.Cell(i+1) == own)
		switch {
		case label == "" || label == own:
			joined.Cells[i] = own
		case headings.IsSectionName(above) && restarts && headings.Parse(label).Number != "":
			joined.Cells[i] = above + " " + label
		default:
			joined.Cells[i] = under(above, label, spans)
		}
	}
	return joined
}

// under is the header of a column with a label under another, which may span several columns.
func under(above, label string, spans bool) string {
	top, own := headings.Parse(above), headings.Parse(label)
	switch {
	case above == "":
		return label
	case headings.AnswerNames.Has(label):
		return above
	case headings.ScoreNames.Has(label) && !headings.IsMetadata(above):
		return above + "得分"
	case headings.ScoreNames.Has(above) && own.Number != "":
		return label + "得分"
	case top.Number == "" || headings.IsSectionName(above):
		if own.Number == "" && own.Position != (headings.Position{}) {
			return label + above
		}
		return label
	case own.Number == top.Number && own.Position != headings.Position{}, headings.IsMetadata(label) || headings.TotalNames.Has(label):
		return label
	case own.Number == "" && own.Position != headings.Position{}:
		return top.Label() + label
	case celltext.AllDigits(celltext.Fold(label)) && spans:
		return top.Label() + "(" + label + ")"
	case celltext.AllDigits(celltext.Fold(label)):
		return above
	}
	return above + "(" + strings.Trim(label, "()（）") + ")"
}

package docx

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/internal/paper/reading"
)

// longestDatum is the most characters in a cell that holds a datum. A longer cell lays out a part of the paper.
const longestDatum = 24

// unseen names what the page does not show: deleted text, and the copy of a drawing for older programs.
var unseen = []string{"del", "moveFrom", "Fallback", "sdtPr", "pPr", "rPr"}

// blocks returns the lines of the paragraphs and tables in an element.
func (r *reader) blocks(parent *node) (lines []string) {
	for _, n := range parent.elements() {
		if r.err == nil {
			r.err = r.ctx.Err()
		}
		switch {
		case r.err != nil:
			return nil
		case slices.Contains(unseen, n.name), n.child("trPr", "del") != nil:
		case n.name == "p":
			lines = append(lines, r.paragraph(n)...)
		case n.name == "tr":
			lines = append(lines, r.row(n)...)
		default:
			lines = append(lines, r.blocks(n)...)
		}
	}
	return lines
}

// hasDeletedEnd reports a paragraph whose closing mark is deleted, and which therefore takes no number.
func hasDeletedEnd(p *node) bool {
	return p.child("pPr", "rPr", "del") != nil || p.child("pPr", "rPr", "moveFrom") != nil
}

// paragraph returns a paragraph's lines, and then those of its text boxes and floating pictures.
func (r *reader) paragraph(n *node) []string {
	p := paragraph{reader: r}
	p.walk(n)
	text := p.String()
	if properties := n.child("pPr"); properties != nil && (text != "" || !hasDeletedEnd(n)) {
		id, depth := r.styles.property(properties, "numPr", "numId"), r.styles.property(properties, "numPr", "ilvl")
		text = r.lists.next(id.value(), depthOf(depth.value())) + text
	}
	return append(strings.Split(text, "\n"), p.boxes...)
}

// row keeps a row of data on one line, and lets the cells of any other row flow as text.
func (r *reader) row(n *node) []string {
	var cells []string
	lineEnd := " "
	for _, cell := range cellsOf(n) {
		text := strings.TrimSpace(strings.Join(r.blocks(cell), "\n"))
		if !strings.Contains(text, "\n") {
			text = strings.ReplaceAll(text, "\t", "  ")
		} else if utf8.RuneCountInString(text)-2*strings.Count(text, string(reading.Plain)) > longestDatum {
			lineEnd = "\n"
		}
		cells = append(cells, text)
	}
	var row strings.Builder
	for i, cell := range cells {
		if i > 0 && lineEnd == "\n" && strings.Contains(cells[i-1], "\n") {
			row.WriteString("\n")
		} else if i > 0 {
			row.WriteString("\t")
		}
		row.WriteString(strings.ReplaceAll(cell, "\n", lineEnd))
	}
	return strings.Split(row.String(), "\n")
}

func cellsOf(row *node) (cells []*node) {
	for _, n := range row.elements() {
		if n.name == "tc" {
			cells = append(cells, n)
		} else {
			cells = append(cells, cellsOf(n)...)
		}
	}
	return cells
}

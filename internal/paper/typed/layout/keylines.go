package layout

import (
	"slices"
	"strings"

	"zhubi/internal/paper/typed/source"
)

// shortKey is a choice's letters or a verdict.
const shortKey = `(?:A?B?C?D?E?F?G?|[T` + Ticks + `]|正确|错误)`

var (
	keyPair   = source.Pattern(`^(\d{1,3})\s*[.、:)]?\s*\(?([A-G]+|[T` + Ticks + `]|正确|错误)\)?[\s,;。、.]*`)
	keyRange  = source.Pattern(`^\(?(\d{1,3})\s*[-~—―至]+\s*(\d{1,3})\s*题?\)?\s*[.、:]?\s*([A-JT` + Ticks + `][A-JT` + Ticks + `\s,、;/]*)[。.]?\s*`)
	keyWord   = source.Pattern(`[A-JT①-⑤` + Ticks + `]+`)
	keyLetter = source.Pattern(`[A-JT①-⑤` + Ticks + `]`)

	numberHeader  = source.Pattern(`^(?:题\s*[号目次]|序\s*号|小\s*题|空\s*号|No\.?)$`)
	keyHeader     = source.Pattern(`^(?:正确|参考|标准)?(?:答\s*案|选\s*项)$|^(?i:answer|key)$`)
	scoreHeader   = source.Pattern(`^(?:得\s*分|分\s*[数值]|满\s*分|评卷人|阅卷人)$`)
	tableCell     = source.Pattern(`([^\t]*)\t?`)
	spacedCell    = source.Pattern(`(题\s+号|答\s+案|\S+)`)
	numberInACell = source.Pattern(`^[第(]?(\d{1,3})[题.、)]?$`)
)

// keyRun reads a line that holds only short keys with their numbers: “1-5 BACDA”, “6.B 7.AC”, or both.
func (r Reader) keyRun(s source.Span) (keys []Line) {
	for !s.Empty() {
		if m := r.Find(keyRange, s); m != nil {
			first := r.Integer(m[1])
			each := r.ShortKeys(r.Integer(m[2])-first+1, m[3])
			if each == nil {
				return nil
			}
			for i, key := range each {
				keys = append(keys, Line{Span: key, Kind: Keyed, Number: first + i, Body: key.Start})
			}
			s.Start = m[0].End
		} else if m := r.Find(keyPair, s); m != nil && r.Has(IsShortKey, m[2]) {
			keys = append(keys, Line{Span: source.Span{Start: s.Start, End: m[2].End}, Kind: Keyed, Number: r.Integer(m[1]), Body: m[2].Start})
			s.Start = m[0].End
		} else {
			return nil
		}
	}
	return keys
}

// ShortKeys cuts letters into a number of keys: word by word, or else letter by letter. It is nil if neither fits.
func (r Reader) ShortKeys(count int, spans ...source.Span) (keys []source.Span) {
	found := r.FindAll(keyWord, spans...)
	if len(found) != count {
		found = r.FindAll(keyLetter, spans...)
	}
	if len(found) != count {
		return nil
	}
	for _, m := range found {
		keys = append(keys, m[0])
	}
	return keys
}

// cells cuts a row at its tabs, or at its spaces if it has none.
func (r Reader) cells(row source.Span) (cells []source.Span) {
	cell := spacedCell
	if strings.Contains(r.Text(row), "\t") {
		cell = tableCell
	}
	for _, m := range r.FindAll(cell, row) {
		cells = append(cells, r.Trim(m[1], ""))
	}
	return cells
}

func (r Reader) cellNumber(cell source.Span) int {
	if m := r.Find(numberInACell, cell); m != nil {
		return r.Integer(m[1])
	}
	return 0
}

// tableStart spares other rows the work of being cut into cells.
var tableStart = source.Pattern(`^\s*(?:题|序|小|空|No|\d{1,3}\s+\d)`)

// answerTable reads a table of keys from the start of rows, and says how many rows it took.
func (r Reader) answerTable(rows []source.Span) (lines []Line, used int) {
	if len(rows) < 2 || !r.Has(tableStart, rows[0]) {
		return nil, 0
	}
	header := r.cells(rows[0])
	if lines, used = r.tableDown(header, rows); used > 0 {
		return lines, used
	}
	return r.tableAcross(header, r.cells(rows[1]))
}

// tableAcross reads a row of numbers above a row of keys.
func (r Reader) tableAcross(numbers, keys []source.Span) (lines []Line, used int) {
	if len(numbers) < 2 || len(keys) == 0 {
		return nil, 0
	}
	named := r.Has(keyHeader, keys[0])
	if r.Has(numberHeader, numbers[0]) && r.Has(scoreHeader, keys[0]) {
		return nil, 2
	}
	for i, cell := range numbers[:min(len(numbers), len(keys))] {
		number := r.cellNumber(cell)
		switch {
		case number == 0 && (i == 0 || named), keys[i].Empty():
		case number == 0, !named && !r.Has(IsShortKey, keys[i]):
			return nil, 0
		default:
			lines = append(lines, Line{Span: keys[i], Kind: Keyed, Number: number, Body: keys[i].Start})
		}
	}
	switch {
	case named && r.cellNumber(numbers[1]) > 0, len(lines) > 1:
		return lines, 2
	case r.Has(numberHeader, numbers[0]):
		return nil, 1
	}
	return nil, 0
}

// tableDown reads columns of numbers beside columns of keys.
func (r Reader) tableDown(header []source.Span, rows []source.Span) (lines []Line, used int) {
	var pairs [][2]int
	number := -1
	for i, cell := range header {
		if r.Has(numberHeader, cell) && number < 0 {
			number = i
		} else if r.Has(keyHeader, cell) && number >= 0 {
			pairs, number = append(pairs, [2]int{number, i}), -1
		}
	}
	if pairs == nil {
		return nil, 0
	}
	for used = 1; used < len(rows); used++ {
		cells := r.cells(rows[used])
		if len(cells) <= pairs[0][0] || r.cellNumber(cells[pairs[0][0]]) == 0 {
			break
		}
		for _, pair := range pairs {
			if pair[1] >= len(cells) {
				break
			}
			if key, n := cells[pair[1]], r.cellNumber(cells[pair[0]]); n > 0 && !key.Empty() {
				lines = append(lines, Line{Span: key, Kind: Keyed, Number: n, Body: key.Start})
			}
		}
	}
	if len(pairs) > 1 {
		slices.SortStableFunc(lines, func(a, b Line) int { return a.Number - b.Number })
	}
	return lines, used
}

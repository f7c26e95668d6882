package typed

import (
	"slices"
	"strings"
)

// shortKey is a choice's letters or a verdict.
const shortKey = `(?:A?B?C?D?E?F?G?|[T` + ticks + `]|正确|错误)`

var (
	keyPair    = pattern(`^(\d{1,3})\s*[.、:)]?\s*\(?([A-G]+|[T` + ticks + `]|正确|错误)\)?[\s,;。、.]*`)
	keyRange   = pattern(`^\(?(\d{1,3})\s*[-~—―至]+\s*(\d{1,3})\s*题?\)?\s*[.、:]?\s*([A-JT` + ticks + `][A-JT` + ticks + `\s,、;/]*)[。.]?\s*`)
	isShortKey = pattern(`^` + shortKey + `$`)
	keyWord    = pattern(`[A-JT①-⑤` + ticks + `]+`)
	keyLetter  = pattern(`[A-JT①-⑤` + ticks + `]`)

	numberHeader  = pattern(`^(?:题\s*[号目次]|序\s*号|小\s*题|空\s*号|No\.?)$`)
	keyHeader     = pattern(`^(?:正确|参考|标准)?(?:答\s*案|选\s*项)$|^(?i:answer|key)$`)
	scoreHeader   = pattern(`^(?:得\s*分|分\s*[数值]|满\s*分|评卷人|阅卷人)$`)
	tableCell     = pattern(`([^\t]*)\t?`)
	spacedCell    = pattern(`(题\s+号|答\s+案|\S+)`)
	numberInACell = pattern(`^[第(]?(\d{1,3})[题.、)]?$`)
)

// keyRun reads a line that holds only short keys with their numbers: “1-5 BACDA”, “6.B 7.AC”, or both.
func (r *reader) keyRun(s span) (keys []line) {
	for !s.empty() {
		if m := r.find(keyRange, s); m != nil {
			first := r.integer(m[1])
			each := r.shortKeys(r.integer(m[2])-first+1, m[3])
			if each == nil {
				return nil
			}
			for i, key := range each {
				keys = append(keys, line{span: key, kind: keyed, number: first + i, body: key.start})
			}
			s.start = m[0].end
		} else if m := r.find(keyPair, s); m != nil && r.has(isShortKey, m[2]) {
			keys = append(keys, line{span: span{s.start, m[2].end}, kind: keyed, number: r.integer(m[1]), body: m[2].start})
			s.start = m[0].end
		} else {
			return nil
		}
	}
	return keys
}

// shortKeys cuts letters into a number of keys: word by word, or else letter by letter. It is nil if neither fits.
func (r *reader) shortKeys(count int, spans ...span) (keys []span) {
	found := r.findAll(keyWord, spans...)
	if len(found) != count {
		found = r.findAll(keyLetter, spans...)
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
func (r *reader) cells(row span) (cells []span) {
	cell := spacedCell
	if strings.Contains(r.text(row), "\t") {
		cell = tableCell
	}
	for _, m := range r.findAll(cell, row) {
		cells = append(cells, r.trim(m[1], ""))
	}
	return cells
}

func (r *reader) cellNumber(cell span) int {
	if m := r.find(numberInACell, cell); m != nil {
		return r.integer(m[1])
	}
	return 0
}

// tableStart spares other rows the work of being cut into cells.
var tableStart = pattern(`^\s*(?:题|序|小|空|No|\d{1,3}\s+\d)`)

// answerTable reads a table of keys from the start of rows, and says how many rows it took.
func (r *reader) answerTable(rows []span) (lines []line, used int) {
	if len(rows) < 2 || !r.has(tableStart, rows[0]) {
		return nil, 0
	}
	header := r.cells(rows[0])
	if lines, used = r.tableDown(header, rows); used > 0 {
		return lines, used
	}
	return r.tableAcross(header, r.cells(rows[1]))
}

// tableAcross reads a row of numbers above a row of keys.
func (r *reader) tableAcross(numbers, keys []span) (lines []line, used int) {
	if len(numbers) < 2 || len(keys) == 0 {
		return nil, 0
	}
	named := r.has(keyHeader, keys[0])
	if r.has(numberHeader, numbers[0]) && r.has(scoreHeader, keys[0]) {
		return nil, 2
	}
	for i, cell := range numbers[:min(len(numbers), len(keys))] {
		number := r.cellNumber(cell)
		switch {
		case number == 0 && (i == 0 || named), keys[i].empty():
		case number == 0, !named && !r.has(isShortKey, keys[i]):
			return nil, 0
		default:
			lines = append(lines, line{span: keys[i], kind: keyed, number: number, body: keys[i].start})
		}
	}
	switch {
	case named && r.cellNumber(numbers[1]) > 0, len(lines) > 1:
		return lines, 2
	case r.has(numberHeader, numbers[0]):
		return nil, 1
	}
	return nil, 0
}

// tableDown reads columns of numbers beside columns of keys.
func (r *reader) tableDown(header []span, rows []span) (lines []line, used int) {
	var pairs [][2]int
	number := -1
	for i, cell := range header {
		if r.has(numberHeader, cell) && number < 0 {
			number = i
		} else if r.has(keyHeader, cell) && number >= 0 {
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
			if key, n := cells[pair[1]], r.cellNumber(cells[pair[0]]); n > 0 && !key.empty() {
				lines = append(lines, line{span: key, kind: keyed, number: n, body: key.start})
			}
		}
	}
	if len(pairs) > 1 {
		slices.SortStableFunc(lines, func(a, b line) int { return a.number - b.number })
	}
	return lines, used
}

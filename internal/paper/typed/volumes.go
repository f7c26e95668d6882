package typed

import "slices"

// volume is a stretch of the document that holds either questions or keys.
type volume struct {
	lines  []line
	isKeys bool
}

// keysAskLess is how many times fewer of its lines ask something in a sheet of keys than in the paper beside it.
const keysAskLess = 4

// fewestWords is the length, in bytes, from which two equal lines are taken for one printed twice.
const fewestWords = 15

// volumes parts the questions from the keys, which may stand before or after them, with a title or without.
func (r *reader) volumes(lines []line) []volume {
	pieces := r.cutAtFreshStarts(r.withoutNoise(lines))
	asks := make([]int, len(pieces)+2)
	for i, piece := range pieces {
		asks[i+1] = r.countAsks(piece)
	}
	var volumes []volume
	stems, asked := map[string]bool{}, 0
	for i, piece := range pieces {
		titled := piece[0].kind == keyTitle
		asksLess := asks[i+1]*keysAskLess < max(asked, asks[i+2])
		isKeys := titled && len(stems) > 0 && !r.goesOn(piece, pieces[i-1]) || r.repeats(piece, stems) || asksLess && (titled || r.givesKeys(piece) || i > 0 && r.echoes(piece, pieces[i-1]))
		if !isKeys {
			asked = max(asked, asks[i+1])
			for _, l := range piece {
				if l.kind == numbered || l.kind == heading {
					stems[r.words(l.rest())] = true
				}
			}
		}
		if last := len(volumes) - 1; last >= 0 && volumes[last].isKeys == isKeys {
			volumes[last].lines = append(volumes[last].lines, piece...)
		} else {
			volumes = append(volumes, volume{slices.Clone(piece), isKeys})
		}
	}
	return volumes
}

// withoutNoise also leaves out the paper's masthead, where a later page repeats it.
func (r *reader) withoutNoise(lines []line) (kept []line) {
	masthead, begun := map[string]bool{}, false
	for _, l := range lines {
		begun = begun || l.kind == heading || l.kind == numbered || l.kind == label
		if l.kind == prose {
			if words := r.words(l.span); !begun {
				masthead[words] = len(words) >= fewestWords && !r.has(optionLine, l.span) && !r.has(materialLead, l.span)
			} else if masthead[words] {
				continue
			}
		}
		if l.kind != noise {
			kept = append(kept, l)
		}
	}
	return kept
}

// cutAtFreshStarts cuts before each title of keys, and before each heading that has been met already.
func (r *reader) cutAtFreshStarts(lines []line) (pieces [][]line) {
	type identity struct {
		style  style
		number int
		name   string
	}
	start, filled, seen := 0, false, map[identity]bool{}
	for i, l := range lines {
		id := identity{style: l.title.style, number: l.number}
		if l.number == 0 {
			id.name = l.title.name
		}
		isSection := l.isHeading(ordinal) || l.isHeading(roman)
		startsAgain := isSection && seen[id] || l.isHeading(booklet) && lines[start].kind != keyTitle
		if i > start && (l.kind == keyTitle || filled && startsAgain) {
			pieces, start, filled, seen = append(pieces, lines[start:i]), i, false, map[identity]bool{}
		}
		if isSection {
			seen[id] = true
		}
		filled = filled || isSection || l.kind == numbered || l.kind == keyed
	}
	if start < len(lines) {
		pieces = append(pieces, lines[start:])
	}
	return pieces
}

func (r *reader) countAsks(lines []line) (count int) {
	for _, l := range lines {
		if l.kind != keyed && (r.has(optionLine, l.rest()) || r.has(emptyBracket, l.span) || r.has(questionMark, l.span) || l.kind == numbered && r.has(blankInText, l.rest())) {
			count++
		}
	}
	return count
}

// goesOn reports whether a piece's first number is a question that follows the last of the piece before.
func (r *reader) goesOn(piece, before []line) bool {
	last := 0
	for _, l := range before {
		if l.kind == numbered && l.doubt < unclosed {
			last = l.number
		}
	}
	i := slices.IndexFunc(piece, func(l line) bool { return l.kind == numbered || l.kind == keyed })
	return i >= 0 && piece[i].kind == numbered && piece[i].number == last+1 && last > 0 && r.evidence(piece[i:]) > asking
}

// givesKeys reports short keys that no question precedes.
func (r *reader) givesKeys(lines []line) bool {
	for _, l := range lines {
		if l.kind == keyed || l.kind == numbered && !r.has(notice, l.span) {
			return l.kind == keyed
		}
	}
	return false
}

// echoes reports whether a piece opens with a section that the one before it has, and answers nothing under labels of its own.
func (r *reader) echoes(piece, before []line) bool {
	first := piece[0]
	return first.kind == heading && !slices.ContainsFunc(piece, func(l line) bool { return l.kind == numbered && r.has(asksSomething, l.rest()) }) &&
		slices.ContainsFunc(before, func(l line) bool {
			return l.kind == heading && l.number == first.number && l.title.style == first.title.style && (l.title.name == first.title.name || first.title.name == "")
		})
}

// repeats reports whether most of a piece's questions have been asked already, as in a paper printed again with its answers.
func (r *reader) repeats(lines []line, stems map[string]bool) bool {
	balance := 0
	for _, l := range lines {
		if words := r.words(l.rest()); l.kind == numbered && len(words) >= fewestWords {
			if balance--; stems[words] {
				balance += 2
			}
		}
	}
	return balance > 0
}

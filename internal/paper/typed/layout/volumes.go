package layout

import "slices"

// Volume is a stretch of the document that holds either questions or keys.
type Volume struct {
	Lines  []Line
	IsKeys bool
}

// keysAskLess is how many times fewer of its lines ask something in a sheet of keys than in the paper beside it.
const keysAskLess = 4

// FewestWords is the length, in bytes, from which two equal lines are taken for one printed twice.
const FewestWords = 15

// Volumes parts the questions from the keys, which may stand before or after them, with a title or without.
func (r Reader) Volumes(lines []Line) []Volume {
	pieces := r.cutAtFreshStarts(r.withoutNoise(lines))
	asks := make([]int, len(pieces)+2)
	for i, piece := range pieces {
		asks[i+1] = r.countAsks(piece)
	}
	var volumes []Volume
	stems, asked := map[string]bool{}, 0
	for i, piece := range pieces {
		titled := piece[0].Kind == KeyTitle
		asksLess := asks[i+1]*keysAskLess < max(asked, asks[i+2])
		isKeys := titled && len(stems) > 0 && !r.goesOn(piece, pieces[i-1]) || r.repeats(piece, stems) || asksLess && (titled || r.givesKeys(piece) || i > 0 && r.echoes(piece, pieces[i-1]))
		if !isKeys {
			asked = max(asked, asks[i+1])
			for _, l := range piece {
				if l.Kind == Numbered || l.Kind == Heading {
					stems[r.Words(l.Rest())] = true
				}
			}
		}
		if last := len(volumes) - 1; last >= 0 && volumes[last].IsKeys == isKeys {
			volumes[last].Lines = append(volumes[last].Lines, piece...)
		} else {
			volumes = append(volumes, Volume{slices.Clone(piece), isKeys})
		}
	}
	return volumes
}

// withoutNoise also leaves out the paper's masthead, where a later page repeats it.
func (r Reader) withoutNoise(lines []Line) (kept []Line) {
	masthead, begun := map[string]bool{}, false
	for _, l := range lines {
		begun = begun || l.Kind == Heading || l.Kind == Numbered || l.Kind == Label
		if l.Kind == Prose {
			if words := r.Words(l.Span); !begun {
				masthead[words] = len(words) >= FewestWords && !r.Has(OptionLine, l.Span) && !r.Has(MaterialLead, l.Span)
			} else if masthead[words] {
				continue
			}
		}
		if l.Kind != noise {
			kept = append(kept, l)
		}
	}
	return kept
}

// cutAtFreshStarts cuts before each title of keys, and before each heading that has been met already.
func (r Reader) cutAtFreshStarts(lines []Line) (pieces [][]Line) {
	type identity struct {
		style  style
		number int
		name   string
	}
	start, filled, seen := 0, false, map[identity]bool{}
	for i, l := range lines {
		id := identity{style: l.Title.Style, number: l.Number}
		if l.Number == 0 {
			id.name = l.Title.Name
		}
		isSection := l.isHeading(Ordinal) || l.isHeading(roman)
		startsAgain := isSection && seen[id] || l.isHeading(Booklet) && lines[start].Kind != KeyTitle
		if i > start && (l.Kind == KeyTitle || filled && startsAgain) {
			pieces, start, filled, seen = append(pieces, lines[start:i]), i, false, map[identity]bool{}
		}
		if isSection {
			seen[id] = true
		}
		filled = filled || isSection || l.Kind == Numbered || l.Kind == Keyed
	}
	if start < len(lines) {
		pieces = append(pieces, lines[start:])
	}
	return pieces
}

func (r Reader) countAsks(lines []Line) (count int) {
	for _, l := range lines {
		if l.Kind != Keyed && (r.Has(OptionLine, l.Rest()) || r.Has(EmptyBracket, l.Span) || r.Has(questionMark, l.Span) || l.Kind == Numbered && r.Has(BlankInText, l.Rest())) {
			count++
		}
	}
	return count
}

// goesOn reports whether a piece's first number is a question that follows the last of the piece before.
func (r Reader) goesOn(piece, before []Line) bool {
	last := 0
	for _, l := range before {
		if l.Kind == Numbered && l.Doubt < Unclosed {
			last = l.Number
		}
	}
	i := slices.IndexFunc(piece, func(l Line) bool { return l.Kind == Numbered || l.Kind == Keyed })
	return i >= 0 && piece[i].Kind == Numbered && piece[i].Number == last+1 && last > 0 && r.evidence(piece[i:]) > asking
}

// givesKeys reports short keys that no question precedes.
func (r Reader) givesKeys(lines []Line) bool {
	for _, l := range lines {
		if l.Kind == Keyed || l.Kind == Numbered && !r.Has(Notice, l.Span) {
			return l.Kind == Keyed
		}
	}
	return false
}

// echoes reports whether a piece opens with a section that the one before it has, and answers nothing under labels of its own.
func (r Reader) echoes(piece, before []Line) bool {
	first := piece[0]
	return first.Kind == Heading && !slices.ContainsFunc(piece, func(l Line) bool { return l.Kind == Numbered && r.Has(AsksSomething, l.Rest()) }) &&
		slices.ContainsFunc(before, func(l Line) bool {
			return l.Kind == Heading && l.Number == first.Number && l.Title.Style == first.Title.Style && (l.Title.Name == first.Title.Name || first.Title.Name == "")
		})
}

// repeats reports whether most of a piece's questions have been asked already, as in a paper printed again with its answers.
func (r Reader) repeats(lines []Line, stems map[string]bool) bool {
	balance := 0
	for _, l := range lines {
		if words := r.Words(l.Rest()); l.Kind == Numbered && len(words) >= FewestWords {
			if balance--; stems[words] {
				balance += 2
			}
		}
	}
	return balance > 0
}

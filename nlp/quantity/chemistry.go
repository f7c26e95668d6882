package quantity

import (
	"slices"
	"strings"
)

// conditions are what a reaction may need, each with the other ways to write it. A value has a bit for each.
var conditions = [][]string{{"催化剂"}, {"点燃"}, {"加热", "△", "Δ"}, {"高温"}, {"高压"}, {"通电", "电解"}, {"光照"}, {"⇌", "⇋", "⇄", "<=>", "可逆"}}

const (
	needsCatalyst = 1 << 0
	// needsStates is set by (g) and the like, which a thermochemical equation must have.
	needsStates = 1 << 15
)

// readYield reads the sign between a reaction's sides, with any conditions typed into it: →, =点燃=, =(△) or =MnO2=. It returns a
// bit for each condition, and ends at `at` unless a substance follows.
func readYield(text []rune, at int) (needs uint16, end int) {
	signed := false
	for end = at; ; {
		next := afterAny(text, end, "=", "═", "→", "⟶", "->", "—", "--", " ", "(", ")", "、")
		if next > end && oneOf(text[next-1], "=═→⟶>") {
			signed = true
		}
		for i := 0; i < len(conditions) && next == end; i++ {
			if next = afterAny(text, end, conditions[i]...); next > end {
				needs |= 1 << i
			}
		}
		if next == end && end > at {
			if next = catalystEnd(text, end); next > end {
				needs |= needsCatalyst
			}
		}
		if next == end {
			break
		}
		end = next
	}
	if end > at && text[end-1] == '(' { // (NH4)2SO4
		end--
	}
	if _, follows := readSpecies(text, end); !signed && needs == 0 || !follows {
		return 0, at
	}
	return needs, end
}

// catalystEnd passes a substance that is typed inside the sign.
func catalystEnd(text []rune, at int) int {
	s, ok := readSpecies(text, at)
	if ok && s.marked && s.formula == at && (text[at-1] == '=' && afterAny(text, s.end, "=", "、") > s.end || text[at-1] == '(' && afterAny(text, s.end, ")=", ")→", "、") > s.end) {
		return s.end
	}
	return at
}

// reaction is what readReaction finds.
type reaction struct {
	end     int
	needs   uint16
	certain bool
}

// readReaction reads as much of a substance, an ion or a reaction as there is, and shows each term to visit with its side,
// counted from 0. Electrons that are taken away count on the next side.
func readReaction(text []rune, at int, visit func(s species, side int)) reaction {
	r := reaction{end: at}
	var needs uint16
	for side, taken := 0, 0; ; {
		s, ok := readSpecies(text, at)
		if !ok || s.elements > 0 && taken > 0 {
			return r
		}
		visit(s, side+taken)
		r.end, r.needs, r.certain = stateEnd(text, s.end), r.needs|needs, r.certain || s.isCertain(text)
		if r.end > s.end && isLower(text[s.end+min(1, r.end-s.end-1)]) {
			r.needs |= needsStates
		}
		joint := skip(text, r.end, isSpace)
		if needs, at = readYield(text, r.end); at > r.end && runeAt(text, joint) != ')' {
			side, taken = side+1, 0
		} else if sign := runeAt(text, joint); sign == '+' {
			at, taken = skip(text, joint+1, isSpace), 0
		} else if isMinus(sign) {
			at, taken = skip(text, joint+1, isSpace), 1
		} else {
			return r
		}
	}
}

// scanReaction is the end of what must be chemistry at `at`, or `at`.
func scanReaction(text []rune, at int) int {
	if first := skip(text, at, isDigit); !isUpper(runeAt(text, first)) && !isUpper(runeAt(text, first+1)) {
		return at
	}
	if r := readReaction(text, at, func(species, int) {}); r.certain && (text[at] != '(' || text[r.end-1] != ')') {
		return r.end
	}
	return at
}

// parseChemical reads a substance, an ion or a reaction. Text that could as well be physics (P=UI, S2) is refused.
func parseChemical(text []rune) (Value, bool) {
	v := Value{kind: Formula}
	var sides [][]string
	r := readReaction(text, 0, func(s species, side int) {
		sides = append(sides, make([][]string, max(0, side+1-len(sides)))...)
		sides[side] = append(sides[side], s.spelling(text))
		for i := s.formula; i < s.charge; i++ {
			if end := elementEnd(text, i); end > i {
				v.variables = append(v.variables, string(text[i:end]))
			}
		}
	})
	if !r.certain || r.end < len(text) {
		return Value{}, false
	}
	written := make([]string, len(sides))
	for i, terms := range sides {
		slices.Sort(terms)
		written[i] = strings.Join(terms, " + ")
	}
	v.notation, v.conditions = strings.Join(written, "="), r.needs
	v.form = v.notation
	return v, true
}

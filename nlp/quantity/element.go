package quantity

import "strings"

// isElement is indexed by a symbol's capital, and by its small letter counted from 1, or 0 if it has none.
var isElement = func() (table [26][27]bool) {
	for symbol := range strings.FieldsSeq("H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr " +
		"Rb Sr Y Zr Nb Mo Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce W Os Ir Pt Au Hg Tl Pb Bi Rn Ra Th U Pu") {
		second := byte(0)
		if len(symbol) > 1 {
			second = symbol[1] - 'a' + 1
		}
		table[symbol[0]-'A'][second] = true
	}
	return table
}()

// elementEnd is the end of the element's symbol at i, or i.
func elementEnd(text []rune, i int) int {
	first, second := runeAt(text, i), runeAt(text, i+1)
	switch {
	case !isUpper(first):
	case isLower(second) && isElement[first-'A'][second-'a'+1]:
		return i + 2
	case !isLower(second) && isElement[first-'A'][0]:
		return i + 1
	}
	return i
}

// isElements reports whether a word is nothing but elements and their counts.
func isElements(word []rune) bool {
	for i := 0; i < len(word); {
		end := elementEnd(word, i)
		if end == i {
			return false
		}
		i = skip(word, end, isIndex)
	}
	return len(word) > 0
}

// A species is one term of a reaction: a substance, an ion or electrons, with its coefficient.
type species struct {
	// The coefficient starts at start, the formula at formula and the charge at charge. A sign of state may follow end.
	start, formula, charge, end int
	elements                    int
	// marked formulas have a count or a symbol of two letters, and physical ones only letters that stand more often for
	// voltage, current, power and the like.
	marked, physical bool
}

// readSpecies reads one term. It reports false if there is none at `at`.
func readSpecies(text []rune, at int) (s species, ok bool) {
	s = species{start: at, formula: skip(text, skip(text, at, isDigit), isSpace), physical: true}
	if runeAt(text, s.formula) == 'e' {
		s.charge = s.formula + 1
	} else if s = s.withFormula(text); s.elements == 0 {
		return s, false
	}
	if isWordPart(runeAt(text, s.charge)) || s.formula > at && isSpace(text[at]) {
		return s, false
	}
	s.end = chargeEnd(text, s.charge)
	return s, true
}

// withFormula reads elements, counts and brackets, up to the last place where no bracket is open.
func (s species) withFormula(text []rune) (closed species) {
	for i, depth := s.formula, 0; ; {
		r, next := runeAt(text, i), elementEnd(text, i)
		switch {
		case next > i:
			s.elements, s.marked = s.elements+1, s.marked || next-i == 2
			s.physical = s.physical && oneOf(r, "UIPVWY")
		case isIndex(r) && i > s.formula:
			if next = skip(text, i, isIndex); next == i+1 && plain(r) < '2' {
				return closed // S1 is a name
			}
			s.marked = true
		case (r == '(' || r == '[') && elementEnd(text, i+1) > i+1:
			next, depth = i+1, depth+1
		case (r == ')' || r == ']') && depth > 0:
			next, depth = i+1, depth-1
		case r == '·' && s.marked && isUpper(runeAt(text, skip(text, i+1, isDigit))):
			i = skip(text, i+1, isDigit)
			continue
		default:
			return closed
		}
		if i = next; depth == 0 {
			s.charge = i
			closed = s
		}
	}
}

// chargeEnd passes a charge as it is printed or typed: ²⁻, ^2-, ^(2-), (2-), 2- after a space, or a sign that joins nothing.
func chargeEnd(text []rune, at int) int {
	if end := skip(text, at, isSuperscript); end > at {
		if oneOf(text[end-1], "⁺⁻") {
			return end
		}
		return at
	}
	opened := afterAny(text, at, "^(", "^{", "(", "^", " ")
	sign := skip(text, opened, isDigit)
	r := runeAt(text, sign)
	switch {
	case r != '+' && !isMinus(r) || sign-opened > 1:
		return at
	case isOpening(runeAt(text, opened-1)) && opened > at:
		if runeAt(text, sign+1) != closerOf(text[opened-1]) {
			return at
		}
		return sign + 2
	case runeAt(text, at) != '^' && joinsTerm(text, sign):
		return at
	}
	return sign + 1
}

// joinsTerm reports whether the + or - at i stands between two terms, or is part of an arrow.
func joinsTerm(text []rune, i int) bool {
	next := skip(text, i+1, isSpace)
	r := runeAt(text, next)
	if text[i] != '+' {
		return next == i+1 && (r == '>' || isWordPart(r)) || runeAt(text, skip(text, next, isDigit)) == 'e'
	}
	return isWordPart(r) || oneOf(r, "√根\\[") || r == '(' && stateEnd(text, next) == next
}

// stateEnd passes a sign of state.
func stateEnd(text []rune, at int) int {
	if runeAt(text, at) != '(' {
		return afterAny(text, at, "↑", "↓", " ↑", " ↓")
	}
	return afterAny(text, at, "(g)", "(l)", "(s)", "(aq)", "(浓)", "(稀)", "(熔融)", "(胶体)")
}

// isCertain tells a formula from what could as well be physics or a grade: S2, UI, B+.
func (s species) isCertain(text []rune) bool {
	formula, charged := text[s.formula:s.charge], s.end > s.charge
	switch {
	case s.elements == 0:
		return false
	case charged && (isSuperscript(text[s.charge]) || s.elements == 1 && oneOf(formula[0], "HKFI")):
		return true
	case s.physical:
		return false
	case s.elements > 1:
		return s.marked || charged
	}
	count := skip(formula, 0, isLetter)
	gas := count == len(formula)-1 && (plain(formula[count]) == '2' && afterAny(formula, 0, "H", "O", "N", "Cl", "Br") == count || formula[0] == 'O' && plain(formula[1]) == '3')
	return gas || s.marked && charged
}

// spelling writes a term in one way, whether its counts and charge were lowered, raised or typed on the line.
func (s species) spelling(text []rune) string {
	charge := strings.Map(func(r rune) rune {
		switch r = plain(r); {
		case isDigit(r) || r == '+':
			return r
		case isMinus(r):
			return '-'
		}
		return -1
	}, string(text[s.charge:s.end]))
	if s.elements == 0 {
		charge = "-" // an electron's is often left out
	}
	return strings.Map(plain, string(trimmed(text[s.start:s.formula]))+string(text[s.formula:s.charge])) + charge
}

package quantity

import (
	"slices"
	"strings"
)

const elements = " H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr" +
	" Rb Sr Y Zr Nb Mo Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce W Os Ir Pt Au Hg Tl Pb Bi Rn Ra Th U Pu "

// elementEnd is the end of the element's symbol at i, or i.
func elementEnd(text []rune, i int) int {
	end := i + 1
	if isLower(runeAt(text, end)) {
		end++
	}
	if isUpper(runeAt(text, i)) && strings.Contains(elements, " "+string(text[i:end])+" ") {
		return end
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

// conditions are what a reaction may need, each with the other ways to write it.
var conditions = [][]string{{"点燃"}, {"加热", "△", "Δ"}, {"高温"}, {"高压"}, {"通电", "电解"}, {"光照"}, {"催化剂"}}

// readYield reads the sign between a reaction's sides, with any conditions typed into it: →, =点燃= or =(△). It returns a
// bit for each condition, and ends at `at` unless a substance follows.
func readYield(text []rune, at int) (needs uint8, end int) {
	signed := false
	for end = at; ; {
		next := afterAny(text, end, "=", "→", "—", " ", "(", ")", "、")
		signed = signed || oneOf(runeAt(text, end), "=→")
		for i := 0; i < len(conditions) && next == end; i++ {
			if next = afterAny(text, end, conditions[i]...); next > end {
				needs |= 1 << i
			}
		}
		if next == end {
			break
		}
		end = next
	}
	if substance := skip(text, end, isDigit); !signed && needs == 0 || elementEnd(text, substance) == substance || text[end-1] == '(' {
		return 0, at
	}
	return needs, end
}

// plainReaction writes a reaction with a bare = and no spaces or signs of state, and returns its conditions apart.
func plainReaction(text []rune) (reaction string, needs uint8) {
	var plain strings.Builder
	for at := 0; at < len(text); at++ {
		if found, end := readYield(text, at); end > at && text[at] != ')' {
			plain.WriteByte('=')
			needs, at = needs|found, end-1
		} else if !oneOf(text[at], " ↑↓") {
			plain.WriteRune(text[at])
		}
	}
	return plain.String(), needs
}

// parseChemical reads a substance, an ion or a reaction. Text that could as well be physics (P=UI, S2) is refused.
func parseChemical(text []rune) (Value, bool) {
	if first := runeAt(text, skip(text, 0, isDigit)); !isUpper(first) && first != '(' {
		return Value{}, false
	}
	reaction, needs := plainReaction(text)
	v := Value{kind: Formula, conditions: needs}
	var sides []string
	certain := false
	for side := range strings.SplitSeq(reaction, "=") {
		terms := strings.Split(side, "+")
		if last := len(terms) - 1; last > 0 && terms[last] == "" {
			terms = append(terms[:last-1], terms[last-1]+"+")
		}
		for i, term := range terms {
			found, sure := readSubstance([]rune(term))
			if found == nil {
				return Value{}, false
			}
			certain = certain || sure
			v.variables = append(v.variables, found...)
			terms[i] = strings.ReplaceAll(strings.Map(plain, term), "^", "")
		}
		slices.Sort(terms)
		sides = append(sides, strings.Join(terms, "+"))
	}
	v.chemical = strings.Join(sides, "=")
	return v, certain
}

// readSubstance lists the elements of one term, or none if it is no substance, and says whether it must be one.
func readSubstance(term []rune) (found []string, certain bool) {
	marked, charged := false, false
	start := skip(term, 0, isDigit)
	for i := start; i < len(term); {
		end := elementEnd(term, i)
		switch r := term[i]; {
		case end > i:
			found = append(found, string(term[i:end]))
			marked = marked || end-i == 2
		case isIndex(r):
			end = skip(term, i, isIndex)
			if end == i+1 && plain(r) < '2' {
				return nil, false
			}
			marked = true
		case r == '(' || r == ')' || r == '·' && marked:
			end++
		case oneOf(plain(term[len(term)-1]), "+-") && (r == '^' || isSuperscript(r) || i == len(term)-1):
			end, charged = len(term), true
		default:
			return nil, false
		}
		i = end
	}
	gas := slices.Contains([]string{"H2", "O2", "O3", "N2", "Cl2", "Br2"}, strings.Map(plain, string(term[start:])))
	// U, I, P, V, W and Y are far more often voltage, current, power and the like.
	physical := !slices.ContainsFunc(found, func(element string) bool { return !strings.Contains("UIPVWY", element) })
	return found, gas || !physical && (marked && len(found) > 1 || charged && (marked || len(found) > 1 || slices.Contains(found, "H")))
}

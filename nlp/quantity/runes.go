package quantity

import "strings"

// runeAt is text[i], or 0 outside the text.
func runeAt(text []rune, i int) rune {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// after returns the position after word if the text has it at i, and i otherwise.
func after(text []rune, i int, word string) int {
	end := i
	for _, r := range word {
		if runeAt(text, end) != r {
			return i
		}
		end++
	}
	return end
}

// afterAny is after for the first of the words that fits.
func afterAny(text []rune, i int, words ...string) int {
	for _, word := range words {
		if end := after(text, i, word); end > i {
			return end
		}
	}
	return i
}

func skip(text []rune, i int, class func(rune) bool) int {
	for i < len(text) && class(text[i]) {
		i++
	}
	return i
}

func oneOf(r rune, set string) bool { return strings.ContainsRune(set, r) }

func isSpace(r rune) bool     { return r == ' ' }
func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isUpper(r rune) bool     { return 'A' <= r && r <= 'Z' }
func isLower(r rune) bool     { return 'a' <= r && r <= 'z' }
func isHan(r rune) bool       { return 0x3400 <= r && r <= 0x9FFF }
func isSubscript(r rune) bool { return '₀' <= r && r <= '₉' }
func isIndex(r rune) bool     { return isDigit(r) || isSubscript(r) }
func isMinus(r rune) bool     { return r == '-' || r == '−' }
func isOpening(r rune) bool   { return r == '(' || r == '[' || r == '{' }
func isTimes(r rune) bool {
	return r == '*' || r == '×' || r == '·' || r == '⋅' || r == '•' || r == '∙'
}
func isWordPart(r rune) bool { return isLetter(r) || isIndex(r) }

// isLetter accepts Latin and Greek letters, with the micro and ohm signs.
func isLetter(r rune) bool {
	return isLower(r) || isUpper(r) || 0x391 <= r && r <= 0x3C9 || r == 'ϕ' || r == '\u00b5' || r == '\u2126'
}

func closerOf(opening rune) rune {
	if opening == '(' {
		return ')'
	}
	return opening + 2 // ASCII has ] and } two places after [ and {.
}

// lowered is the ordinary form of a superscript, or 0 for any other character.
func lowered(r rune) rune {
	switch r {
	case '⁰', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹':
		return r - '⁰' + '0'
	case '¹':
		return '1'
	case '²', '³':
		return r - '²' + '2'
	case '⁺':
		return '+'
	case '⁻':
		return '-'
	case 'ⁿ':
		return 'n'
	case 'ⁱ':
		return 'i'
	case 'ˣ':
		return 'x'
	case 'ᵏ':
		return 'k'
	}
	return 0
}

func isSuperscript(r rune) bool { return lowered(r) != 0 }

// plain folds a subscript or superscript to its ordinary form.
func plain(r rune) rune {
	switch {
	case isSubscript(r):
		return r - '₀' + '0'
	case isSuperscript(r):
		return lowered(r)
	}
	return r
}

// functionEnd is the end of the function name at i, or i.
func functionEnd(text []rune, i int) int {
	if !oneOf(runeAt(text, i), "lLsScCtTae") {
		return i
	}
	return afterAny(text, i, "log", "Log", "LOG", "ln", "lg", "sin", "Sin", "SIN", "cos", "Cos", "COS",
		"tan", "Tan", "TAN", "cot", "sqrt", "exp", "arcsin", "arccos", "arctan")
}

// isProduct tells a product of variables (mgh, UIcosφ, nlogn) from an ordinary word.
func isProduct(word []rune) bool {
	letters, symbolic := 0, false
	for i := 0; i < len(word); {
		if end := max(functionEnd(word, i), afterAny(word, i, "max", "min")); end > i {
			i = end
			continue
		}
		if word[i] == '_' {
			break
		}
		if isLetter(word[i]) {
			letters++
			symbolic = symbolic || word[i] > 'z' || i > 0 && !isLower(word[i])
		}
		i++
	}
	return letters <= 3 || symbolic && letters <= 5
}

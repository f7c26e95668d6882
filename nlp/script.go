package nlp

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	raised  = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁺⁻⁻")
	lowered = []rune("₀₁₂₃₄₅₆₇₈₉₊₋₊₋₋")
)

// Superscript writes raised text on the line: as ² where there are such characters, otherwise as ^n or ^(n+1).
func Superscript(text string) string { return script(text, raised, "^") }

// Subscript writes lowered text on the line: as ₂ where there are such characters, otherwise as _n or _(n+1).
func Subscript(text string) string { return script(text, lowered, "_") }

func script(text string, forms []rune, sign string) string {
	bare := strings.TrimSpace(text)
	// A note's mark, a degree sign or a Chinese index reads well as it is.
	if !strings.ContainsFunc(bare, func(r rune) bool {
		return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Greek) || strings.ContainsRune(scriptable, r)
	}) || strings.HasPrefix(bare, "[") {
		return text
	}
	written := sign + Grouped(bare)
	if strings.Trim(bare, scriptable) == "" {
		plain := []rune(scriptable)
		written = strings.Map(func(r rune) rune { return forms[slices.Index(plain, r)] }, bare)
	}
	return strings.Replace(text, bare, written, 1)
}

const scriptable = "0123456789+-＋－−"

// Grouped brackets a term of a formula, unless it is one number, one letter or bracketed already.
func Grouped(term string) string {
	term = strings.TrimSpace(term)
	inner, opens := strings.CutPrefix(term, "(")
	bracketed := opens && strings.IndexAny(inner, "()") == len(inner)-1 && inner != ""
	if bracketed || strings.Trim(term, "0123456789.") == "" || utf8.RuneCountInString(term) == 1 {
		return term
	}
	return "(" + term + ")"
}

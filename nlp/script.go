package nlp

import "strings"

// The characters that Unicode can raise or lower, and that formulas are read with.
const (
	plainCharacters  = "0123456789+-−nixk"
	raisedCharacters = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿⁱˣᵏ"
)

// Superscript writes raised text in plain text: 10³, or 2^(a/2) where Unicode has no raised characters for it.
func Superscript(text string) string {
	core := strings.TrimSpace(text)
	if strings.Trim(core, plainCharacters) != "" {
		return strings.Replace(text, core, "^("+core+")", 1)
	}
	raised := []rune(raisedCharacters)
	return strings.Map(func(r rune) rune {
		if before, _, found := strings.Cut(plainCharacters, string(r)); found {
			return raised[len([]rune(before))]
		}
		return r
	}, text)
}

// Subscript lowers the digits of a text, as in H₂O. Letters stay as they are, as the max of vmax does.
func Subscript(text string) string {
	return strings.Map(func(r rune) rune {
		if IsDigit(r) {
			return r - '0' + '₀'
		}
		return r
	}, text)
}

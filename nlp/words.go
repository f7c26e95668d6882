package nlp

import "strings"

// IsDigit reports whether r is an ASCII digit.
func IsDigit(r rune) bool { return '0' <= r && r <= '9' }

// HasHan reports whether text has a Chinese character.
func HasHan(text string) bool { return strings.ContainsFunc(text, IsHan) }

// Distinct returns the first of each text that is neither empty nor excluded, in order.
func Distinct(texts []string, excluded ...string) (kept []string) {
	seen := map[string]bool{"": true}
	for _, text := range excluded {
		seen[text] = true
	}
	for _, text := range texts {
		if !seen[text] {
			seen[text], kept = true, append(kept, text)
		}
	}
	return kept
}

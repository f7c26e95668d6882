package scheme

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

// Pattern compiles on first use, so that commands which read no scheme pay nothing.
// A # in the expression stands for a captured number, in digits or Chinese.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(expression, "#", `\s?(\d{1,4}(?:\.\d+)?|[一二两三四五六七八九十半]{1,3})\s?`))
	})
}

// number reads what # captured; it is 0 for anything else.
func number(text string) float64 {
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return value
	}
	if text == "半" {
		return 0.5
	}
	value, _ := quantity.Integer(text)
	return float64(value)
}

// captured returns the first number that a match captured.
func captured(match []string) float64 {
	for _, group := range match[min(1, len(match)):] {
		if group != "" {
			return number(group)
		}
	}
	return 0
}

const separators = " \n,;:。、!—"

func trim(text string) string { return strings.Trim(text, separators) }

// splitOutside cuts text after each of the given characters, except inside brackets or between digits (1,000).
func splitOutside(text, characters string) []string {
	var pieces []string
	runes, start, depth := []rune(text), 0, 0
	add := func(end int) {
		if piece := trim(string(runes[start:end])); piece != "" {
			pieces = append(pieces, piece)
		}
		start = end
	}
	for i, r := range runes {
		switch {
		case strings.ContainsRune("([{《", r):
			depth++
		case strings.ContainsRune(")]}》", r):
			depth = max(depth-1, 0)
		case r == '。' || r == '\n':
			depth = 0 // a bracket left open must not swallow the rest
		}
		inNumber := r == ',' && i > 0 && i+1 < len(runes) && nlp.IsDigit(runes[i-1]) && nlp.IsDigit(runes[i+1])
		if depth == 0 && !inNumber && strings.ContainsRune(characters, r) {
			add(i + 1)
		}
	}
	add(len(runes))
	return pieces
}

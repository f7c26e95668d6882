package nlp

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

// markupPattern matches an HTML entity or one of the tags that exam platforms' editors write.
// Other names are left alone, since a<x>b and vector<int> are answers.
var markupPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:&#?[a-z0-9]{2,8};|<(/?(?:br|p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|pre|code|` +
		`span|font|strong|em|b|i|u|a|sub|sup|img))(?:\s+[a-z-]+\s*=[^<>]*)?\s*/?>)`)
})

// markup returns the text that the markup at the start of s stands for, and its size; zero if there is none.
func markup(s string) (text string, size int) {
	match := markupPattern().FindStringSubmatch(s)
	if match == nil {
		return "", 0
	}
	tag := strings.ToLower(match[1])
	switch strings.TrimPrefix(tag, "/") {
	case "":
		text = html.UnescapeString(match[0])
		if text == match[0] {
			return "", 0
		}
	case "img":
		text = string(Picture)
	case "sup":
		if text = "^("; tag == "/sup" {
			text = ")"
		}
	case "td", "th":
		text = " "
	case "span", "font", "strong", "em", "b", "i", "u", "a", "sub", "code":
	default:
		text = "\n"
	}
	return text, len(match[0])
}

package web

import (
	"regexp"
	"strings"
)

var (
	styleComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	// prelude is what stands before a block: selectors, an at-rule or a step of an animation.
	prelude = regexp.MustCompile(`[^{}\s][^{}]*\{`)
	// unscoped is a prelude that selects nothing inside the root element.
	unscoped = regexp.MustCompile(`^(@|\d|(html|from|to)\b)`)
)

// outrankingReport puts the root element's id before each selector of one of the app's stylesheets, so that the report's
// styles, which are their base, give way to all of them. A cascade layer would do the same, but browsers from before 2022
// drop all that is in one.
func outrankingReport(stylesheet string) string {
	const root = "#zhubi "
	return prelude.ReplaceAllStringFunc(styleComment.ReplaceAllString(stylesheet, ""), func(selectors string) string {
		if unscoped.MatchString(selectors) {
			return selectors
		}
		var scoped strings.Builder
		scoped.WriteString(root)
		depth := 0
		for _, r := range selectors {
			scoped.WriteRune(r)
			switch {
			case r == '(':
				depth++
			case r == ')':
				depth--
			case r == ',' && depth == 0:
				scoped.WriteString(root)
			}
		}
		return scoped.String()
	})
}

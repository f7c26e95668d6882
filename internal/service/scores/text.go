package scores

import (
	"slices"
	"strings"
	"unicode"

	"zhubi/internal/sheet/celltext"
	"zhubi/internal/store"
)

// SameText ignores what an export or a spreadsheet changes unseen: space around the text, and at the ends of its lines.
func SameText(a, b string) bool {
	lines := func(text string) []string { return strings.Split(celltext.Trim(text), "\n") }
	return a == b || slices.EqualFunc(lines(a), lines(b), func(x, y string) bool {
		return strings.TrimRightFunc(x, unicode.IsSpace) == strings.TrimRightFunc(y, unicode.IsSpace)
	})
}

// SameAnswer reports whether two answers have the same typed text and the same pictures, whatever their transcripts.
func SameAnswer(a, b store.Answer) bool {
	// An absence that has a mark is exported as a blank with that mark.
	return (a.Absent == b.Absent || a.Mark != nil && b.Mark != nil) && SameText(a.Typed(), b.Typed()) && a.Scan.SamePictures(b.Scan)
}

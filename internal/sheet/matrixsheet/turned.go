package matrixsheet

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// A matrix of numbers need not say what its rows are: R and pandas leave the corner empty, and a teacher may put the items
// down the side or along the top.

// namedItem is a label that can only be an item's, unlike a bare number.
var namedItem = regexp.MustCompile(`^(?:(?:item|question|q|t|题目?)[\s._#]*\d+|第.{1,3}题)`)

func isNamedItem(label string) bool { return namedItem.MatchString(celltext.Marker(label)) }

// itemsAlongTop recognises a Q matrix with a row for each knowledge point.
func itemsAlongTop(corner string, top, side []string) bool {
	top = slices.DeleteFunc(slices.Clone(top), celltext.IsSummaryLabel)
	if headings.KnowledgeNames.Has(corner) || celltext.Key(corner) == "属性" || celltext.Key(corner) == "attribute" {
		return !slices.ContainsFunc(top, itemIDNames.Has)
	}
	numbered := sheet.AllAre(top, func(label string) bool { return headings.Parse(label).Number != "" })
	return sheet.AllAre(top, isNamedItem) && !slices.ContainsFunc(side, isNamedItem) ||
		numbered && !strings.ContainsFunc(celltext.Fold(strings.Join(side, "")), nlp.IsDigit)
}

// studentsAlongTop recognises scores with a row for each item.
func studentsAlongTop(corner string, top, side []string) bool {
	if slices.ContainsFunc(top, func(label string) bool {
		return headings.StudentNames.Has(label) || headings.ScoreNames.Has(label) || isNamedItem(label)
	}) {
		return false
	}
	return headings.QuestionIDNames.Has(corner) || slices.ContainsFunc(side, isNamedItem)
}

// Package exam holds the domain types and the in-memory pipeline that every interface goes through.
package exam

import (
	"regexp"
	"strings"

	"zhubi/grader"
)

// Question is one question of a paper.
type Question struct {
	ID string
	grader.Question
	KnowledgePoints []string
	// Optional marks a 选做题: a student who leaves it blank did not choose it, and is absent rather than zero.
	Optional bool
	// Parts are the question's parts and blanks, if it has several. [NewPaper] fills them in.
	Parts []Question
	// Groups divide a question without parts whose scoring points have knowledge points. [NewPaper] fills them in.
	Groups []PointGroup
}

// The marks of a question for which a paper or a bank states none.
const (
	// DefaultShortMarks is for a choice, a verdict, or each blank.
	DefaultShortMarks = 1.0
	// DefaultWrittenMarks is for any other question.
	DefaultWrittenMarks = 5.0
)

// PictureTag matches what stands for a picture in a question's text, and captures the picture's name.
// The grader reads an img tag as a picture.
var PictureTag = regexp.MustCompile(`<img src="([0-9a-f]{12})">`)

// PlainText writes a question's text for a place that shows neither pictures nor underlining.
func PlainText(text string) string {
	return strings.NewReplacer("<u>", "", "</u>", "").Replace(PictureTag.ReplaceAllString(text, "[图]"))
}

package llm

import (
	"strings"
	"unicode/utf8"

	"zhubi/internal/exam"
)

// The fewest characters in a name, class and id that cannot be a part of an answer by chance.
const shortestName, shortestClass, shortestID = 2, 3, 5

// Anonymous hides a student's own name, class and id in a text that they wrote, unless the paper has the same words.
// Every character keeps its place.
func Anonymous(text string, student exam.Student, paper string) string {
	for _, private := range []struct {
		words    string
		shortest int
	}{{student.ID, shortestID}, {student.Class, shortestClass}, {student.Name, shortestName}} {
		if length := utf8.RuneCountInString(private.words); length >= private.shortest && strings.Contains(text, private.words) && !strings.Contains(paper, private.words) {
			text = strings.ReplaceAll(text, private.words, strings.Repeat("某", length))
		}
	}
	return text
}

// Package labelled reads the project's own answers, which are model-written and model-labelled point by point,
// and the outside sets that teachers marked.
package labelled

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"zhubi/grader"
)

const (
	// FullMarks is what every question is worth.
	FullMarks = 10
	// OneHeldOutIn is the number of questions of which one is kept from the adapter. tuning/examples.py has the same rule.
	OneHeldOutIn = 12
)

// Question is one line of a file.
type Question struct {
	Text    string `json:"question"`
	Points  []string
	Answers []Answer
}

// Answer has a label for each point: 2 earned, 1 half, 0 absent, x contradicted.
type Answer struct {
	Text, Labels string
	// Mark is for the answer as a whole. The pilot set has none.
	Mark *float64
}

// UnmarshalJSON reads [text, labels] or [text, labels, mark].
func (a *Answer) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&a.Text, &a.Labels, &a.Mark})
}

// Share returns the share of the points that the answer earned.
func (a Answer) Share() float64 {
	return (float64(strings.Count(a.Labels, "2")) + float64(strings.Count(a.Labels, "1"))/2) / float64(len(a.Labels))
}

// Fold says which twelfth of the questions this one is in.
func (q Question) Fold() int { return int(crc32.ChecksumIEEE([]byte(q.Text)) % OneHeldOutIn) }

// HeldOut reports whether the adapter was tuned without the question.
func (q Question) HeldOut() bool { return q.Fold() == 0 }

// AsProse returns the question with its points as one undivided explanation.
func (q Question) AsProse() grader.Question {
	// References part their ideas with commas as often as with full stops.
	return q.with("【整体给分】" + strings.Join(q.Points, []string{"。", "，"}[len(q.Text)%2]))
}

// AsPoints returns the question with its points set apart, each to be marked by itself.
func (q Question) AsPoints() grader.Question {
	if asOutline := q.AsOutline(); len(q.Points) > 1 {
		return q.with(fmt.Sprintf("%s（每点%.4g分）", asOutline.References[0], FullMarks/float64(len(q.Points))))
	}
	return q.AsProse()
}

// AsOutline returns the question with its points only numbered.
func (q Question) AsOutline() grader.Question {
	var reference strings.Builder
	for i, point := range q.Points {
		reference.WriteString(string('①'+rune(i)) + point + "\n")
	}
	return q.with(reference.String())
}

func (q Question) with(reference string) grader.Question {
	// Several blanks would part the question, while its labels are for the whole.
	text := q.Text
	if strings.Count(text, "____") > 1 {
		text = strings.ReplaceAll(text, "____", "什么")
	}
	return grader.Question{Text: text, MaxScore: FullMarks, References: []string{reference}, Type: grader.Subjective}
}

// ReadFolder reads every .jsonl file in a folder, in the order of their names.
func ReadFolder(folder string) (questions []Question, err error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			var q Question
			if err := json.Unmarshal([]byte(line), &q); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			questions = append(questions, q)
		}
	}
	return questions, err
}

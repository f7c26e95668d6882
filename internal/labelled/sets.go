package labelled

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/paper"
	"zhubi/internal/sheet/answersheet"
)

// ReadSet reads an outside set: the questions.csv in a folder, and those of its answers.csv that have a teacher's mark.
func ReadSet(ctx context.Context, folder string) ([]exam.Question, []exam.Answer, error) {
	questions, err := os.ReadFile(filepath.Join(folder, "questions.csv"))
	sheet, sheetErr := os.ReadFile(filepath.Join(folder, "answers.csv"))
	if err := errors.Join(err, sheetErr); err != nil {
		return nil, nil, err
	}
	read, err := paper.Read(ctx, "questions.csv", bytes.NewReader(questions))
	if err != nil {
		return nil, nil, err
	}
	answers, _, err := answersheet.Read("answers.csv", bytes.NewReader(sheet), read.Questions, answersheet.Options{})
	return read.Questions, slices.DeleteFunc(answers, func(a exam.Answer) bool { return a.TeacherScore == nil }), err
}

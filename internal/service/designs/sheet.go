package designs

import (
	"bytes"
	"slices"
	"strconv"

	"zhubi/internal/exam/design"
	"zhubi/internal/paper"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
)

// SheetRequest is one of a design's matrices.
type SheetRequest struct {
	Items  [][]string `json:"items" doc:"Each item's knowledge points."`
	Copies int        `json:"copies,omitempty" doc:"How many questions of each kind; 1 by default."`
}

// QuestionSheet writes a matrix as a question sheet that lacks only its stems and references.
func QuestionSheet(a access.Actor, request SheetRequest) (files.Export, error) {
	switch err := a.Require(access.Teacher, access.Expert); {
	case err != nil:
		return files.Export{}, err
	case request.Copies < 0 || request.Copies > MaxCopies:
		return files.Export{}, badCopies.With(MaxCopies)
	case len(request.Items) == 0 || slices.ContainsFunc(request.Items, func(points []string) bool { return len(points) == 0 }):
		return files.Export{}, refusal.MissingField.With("knowledge_point")
	case len(request.Items)*max(1, request.Copies) > limits.MaxQuestions:
		return files.Export{}, refusal.TooManyItems.With("questions", limits.MaxQuestions)
	}
	questions := slices.Repeat(design.OutlineQuestions(request.Items), max(1, request.Copies))
	for i := range questions {
		questions[i].ID = strconv.Itoa(i + 1)
	}
	var out bytes.Buffer
	err := paper.WriteChineseSheet(&out, questions)
	return files.Export{File: files.File{Name: "题目表.xlsx", Data: out.Bytes()}, ContentType: files.WorkbookType}, err
}

package paper

import (
	"io"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/sheet"
)

// SheetHeader names the columns of [SheetRows].
var SheetHeader = []string{"question_id", "question", "max_score", "reference", "type", "step", "knowledge_points", "optional", "partial_score", "any_order", "material"}

// SheetHeaderInChinese is [SheetHeader] for the web app.
var SheetHeaderInChinese = []string{"题号", "题干", "分值", "参考答案", "题型", "给分步长", "知识点", "选做", "少选得分", "不限顺序", "材料"}

// WriteChineseSheet writes a question sheet for the web app.
func WriteChineseSheet(w io.Writer, questions []exam.Question) error {
	questions = slices.Clone(questions)
	for i, q := range questions {
		questions[i].Type = grader.Type(exam.TypeText(q.Type))
	}
	return sheet.WriteTable(w, sheet.XLSX, SheetHeaderInChinese, SheetRows(questions))
}

// SheetRows writes questions as a question sheet, with a row for each reference.
func SheetRows(questions []exam.Question) (rows [][]any) {
	for _, q := range questions {
		var step, partial any
		if q.Step > 0 {
			step = q.Step
		}
		if q.PartialScore != nil {
			partial = *q.PartialScore
		}
		references := q.References
		if len(references) == 0 {
			references = []string{""}
		}
		for _, reference := range references {
			rows = append(rows, []any{q.ID, q.Text, q.MaxScore, reference, string(q.Type), step, strings.Join(q.KnowledgePoints, ";"), q.Optional, partial, q.AnyOrder, q.Material})
		}
	}
	return rows
}

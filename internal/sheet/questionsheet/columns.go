package questionsheet

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// The headers of a question sheet.
var (
	partNumberNames = celltext.List("小题号 小题 小问 小题序号")
	bankNames       = celltext.List("大题题干 选项数 目录")
	schemeNames     = celltext.List("评分标准 评分要点 得分点 答案要点 评分细则 rubric")
	analysisNames   = celltext.List("解析 答案解析 试题解析 explanation")
	materialNames   = celltext.List("material passage 材料 阅读材料 背景材料 共用题干")
	stepNames       = celltext.List("step 步长 给分步长 评分步长 最小给分单位")
	optionalNames   = celltext.List("optional 选做 是否选做 选做题")
	partialNames    = celltext.List("partialscore 少选得分 漏选得分 少选分 漏选分")
	anyOrderNames   = celltext.List("anyorder 不限顺序 顺序不限 任意顺序 顺序无关 乱序")
	orderNames      = celltext.List("顺序 答案顺序 填空顺序 order")

	optionHeader = regexp.MustCompile(`^(?:选项|option|choice)?([a-j])(?:选项)?$`)
	// allOptionsNames head one column that holds every option.
	allOptionsNames = celltext.List("选项 备选项 备选答案 options choices")
)

// questionColumns holds column indexes, -1 where the sheet has none.
type questionColumns struct {
	id, stem, maxScore, kind, step, knowledge, optional, partial, anyOrder, order, analysis int
	// A row may hold one part of its question.
	partNumber, partStem, partKind int
	// bank says that the sheet is a platform's question bank.
	bank bool

	material, allOptions int

	references, options []int
}

func isReferenceHeader(header string) bool {
	return headings.ReferenceNames.Has(header) || headings.ReferenceNames.Has(strings.TrimRightFunc(celltext.Key(header), nlp.IsDigit))
}

func rateQuestionHeader(row sheet.Row) int {
	// An answer sheet in the same workbook also has 题号 and 答案.
	if slices.ContainsFunc(row.Cells, headings.StudentNumberNames.Has) {
		return 0
	}
	rating := 0
	for _, is := range []func(string) bool{headings.QuestionIDNames.Has, headings.RowNumberNames.Has, headings.StemNames.Has, headings.MaxScoreNames.Has, isReferenceHeader, headings.TypeNames.Has} {
		if slices.ContainsFunc(row.Cells, is) {
			rating++
		}
	}
	return max(0, rating-1)
}

func findQuestionColumns(t sheet.Table, warn *sheet.Warnings) (questionColumns, error) {
	c := questionColumns{bank: sheet.RowHas(t.Header, bankNames)}
	var scheme int
	used := map[int]bool{}
	for _, field := range []struct {
		column *int
		names  celltext.Names
	}{
		{&c.id, slices.Concat(headings.QuestionIDNames, headings.RowNumberNames)}, {&c.stem, headings.StemNames}, {&c.maxScore, headings.MaxScoreNames},
		{&c.kind, headings.TypeNames}, {&c.step, stepNames}, {&c.knowledge, headings.KnowledgeNames}, {&c.optional, optionalNames},
		{&c.partial, partialNames}, {&c.anyOrder, anyOrderNames}, {&c.order, orderNames}, {&c.analysis, analysisNames},
		{&c.partNumber, partNumberNames}, {&c.partStem, celltext.List("小题题干")}, {&c.partKind, celltext.List("小题题型 小题类型")}, {&scheme, schemeNames},
		{&c.material, materialNames}, {&c.allOptions, allOptionsNames},
	} {
		var err error
		if *field.column, err = t.Column(field.names); err != nil {
			return c, err
		}
		used[*field.column] = true
	}
	if c.partNumber == c.id {
		c.partNumber = -1
	}
	for i, header := range t.Header.Cells {
		if isReferenceHeader(header) {
			c.references, used[i] = append(c.references, i), true
		} else if optionHeader.MatchString(celltext.Key(header)) {
			c.options, used[i] = append(c.options, i), true
		}
	}
	if used[scheme] = len(c.references) == 0; used[scheme] {
		c.references = []int{scheme}
	}
	for i, filled := range t.Filled() {
		if header := t.Header.Cell(i); filled && !used[i] && !headings.QuestionMetadata.Has(header) && !headings.RowNumberNames.Has(header) {
			warn.Add(sheet.ColumnNotRead.At(t.At(t.Header, i)))
		}
	}
	return c, nil
}

// answerWords are the cell values that mean yes and no in one column.
type answerWords struct {
	yes, no celltext.Names
	// hint is what to write instead of anything else.
	hint string
}

var (
	orderWords    = answerWords{celltext.List("不限 任意 无序 乱序 可互换 可交换 不固定 any free"), celltext.List("固定 有序 按顺序 按序 fixed"), "固定 (fixed) / 不限 (any)"}
	anyOrderWords = answerWords{slices.Concat(celltext.YesWords, orderWords.yes), slices.Concat(celltext.NoWords, orderWords.no), "是 (true) / 否 (false)"}
	optionalWords = answerWords{slices.Concat(celltext.YesWords, optionalNames), slices.Concat(celltext.NoWords, celltext.List("必做 必做题 required")), anyOrderWords.hint}
)

func (w answerWords) read(t sheet.Table, row sheet.Row, column int) (bool, error) {
	cell := row.Cell(column)
	word := celltext.Marker(cell)
	if yes := slices.Contains(w.yes, word); yes || celltext.IsNoValue(cell) || slices.Contains(w.no, word) {
		return yes, nil
	}
	return false, sheet.UnclearChoice.At(t.At(row, column), celltext.Excerpt(cell), w.hint)
}

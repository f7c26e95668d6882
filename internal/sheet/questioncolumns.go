package sheet

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/nlp"
)

// The headers of a question sheet.
var (
	questionIDNames  = names("questionid 题号 題號 题目编号 试题编号 问题编号 题目id 题目序号 小题号 qid itemid questionno questionnumber")
	rowNumberNames   = names("id 编号 序号 序號 no number")
	stemNames        = names("question 大题题干 题干 題幹 题目 題目 题目内容 试题 试题内容 问题 questiontext stem prompt text")
	partNumberNames  = names("小题号 小题 小问 小题序号")
	bankNames        = names("大题题干 选项数 目录")
	maxScoreNames    = names("maxscore 分值 满分 滿分 题目分值 满分值 fullmarks maxmarks maxpoints 分数 分數 marks points score 总分")
	referenceNames   = names("reference references referenceanswer 参考答案 參考答案 标准答案 標準答案 正确答案 答案 modelanswer correctanswer answer key")
	schemeNames      = names("评分标准 评分要点 得分点 答案要点 评分细则 rubric")
	analysisNames    = names("解析 答案解析 试题解析 explanation")
	materialNames    = names("material passage 材料 阅读材料 背景材料 共用题干")
	typeNames        = names("type questiontype 题型 題型 题目类型 试题类型 类型")
	stepNames        = names("step 步长 给分步长 评分步长 最小给分单位")
	knowledgeNames   = names("knowledgepoints knowledgepoint 知识点 知識點 考点 标签 tags")
	optionalNames    = names("optional 选做 是否选做 选做题")
	partialNames     = names("partialscore 少选得分 漏选得分 少选分 漏选分")
	anyOrderNames    = names("anyorder 不限顺序 顺序不限 任意顺序 顺序无关 乱序")
	orderNames       = names("顺序 答案顺序 填空顺序 order")
	questionMetadata = names("难度 难易度 难度系数 difficulty 备注 章节 来源 选项数 目录 标签")

	optionHeader = regexp.MustCompile(`^(?:选项|option|choice)?([a-j])(?:选项)?$`)
	// allOptionsNames head one column that holds every option.
	allOptionsNames = names("选项 备选项 备选答案 options choices")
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
	return referenceNames.Has(header) || referenceNames.Has(strings.TrimRightFunc(Key(header), nlp.IsDigit))
}

func rateQuestionHeader(row Row) int {
	// An answer sheet in the same workbook also has 题号 and 答案.
	if slices.ContainsFunc(row.Cells, studentNumberNames.Has) {
		return 0
	}
	rating := 0
	for _, is := range []func(string) bool{questionIDNames.Has, rowNumberNames.Has, stemNames.Has, maxScoreNames.Has, isReferenceHeader, typeNames.Has} {
		if slices.ContainsFunc(row.Cells, is) {
			rating++
		}
	}
	return max(0, rating-1)
}

func findQuestionColumns(t Table, warn *warnings) (questionColumns, error) {
	c := questionColumns{bank: rowHas(t.Header, bankNames)}
	var scheme int
	used := map[int]bool{}
	for _, field := range []struct {
		column *int
		names  Names
	}{
		{&c.id, slices.Concat(questionIDNames, rowNumberNames)}, {&c.stem, stemNames}, {&c.maxScore, maxScoreNames},
		{&c.kind, typeNames}, {&c.step, stepNames}, {&c.knowledge, knowledgeNames}, {&c.optional, optionalNames},
		{&c.partial, partialNames}, {&c.anyOrder, anyOrderNames}, {&c.order, orderNames}, {&c.analysis, analysisNames},
		{&c.partNumber, partNumberNames}, {&c.partStem, names("小题题干")}, {&c.partKind, names("小题题型 小题类型")}, {&scheme, schemeNames},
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
		} else if optionHeader.MatchString(Key(header)) {
			c.options, used[i] = append(c.options, i), true
		}
	}
	if used[scheme] = len(c.references) == 0; used[scheme] {
		c.references = []int{scheme}
	}
	for i, filled := range t.filled() {
		if header := t.Header.Cell(i); filled && !used[i] && !questionMetadata.Has(header) && !rowNumberNames.Has(header) {
			warn.add(columnNotRead.At(t.At(t.Header, i)))
		}
	}
	return c, nil
}

// ParseType reads the name of a question's type, such as essay or 简答题. It returns an empty type, and true, for a name
// that leaves the type to be inferred.
func ParseType(cell string) (kind grader.Type, known bool) {
	key := strings.NewReplacer("选做", "", "必做", "", "optional", "", "question", "", "题", "", "題", "").Replace(Key(cell))
	switch strings.TrimLeft(key, "一二三四五六七八九十") {
	case "singlechoice", "single", "单选", "單選", "单项选择", "单项":
		return grader.SingleChoice, true
	case "multiplechoice", "multichoice", "multiple", "multi", "多选", "多選", "多项选择", "多项", "不定项", "不定项选择":
		return grader.MultipleChoice, true
	case "truefalse", "trueorfalse", "tf", "判断", "判斷", "是非", "对错":
		return grader.TrueFalse, true
	case "fillblank", "fillin", "fillintheblank", "fillintheblanks", "blank", "填空":
		return grader.FillBlank, true
	case "subjective", "shortanswer", "essay", "主观", "简答", "簡答", "论述", "論述", "名词解释", "问答", "解答", "简述", "分析",
		"案例分析", "材料分析", "材料", "案例", "辨析", "计算", "证明", "综合", "应用", "翻译", "作文":
		return grader.Subjective, true
	case "", "objective", "客观", "choice", "选择":
		return "", true
	}
	return "", false
}

// answerWords are the cell values that mean yes and no in one column.
type answerWords struct {
	yes, no Names
	// hint is what to write instead of anything else.
	hint string
}

var (
	yesWords = names("true yes y t 1 是 对 √ ✓")
	noWords  = names("false no n f 0 否 不 × ✗")

	orderWords    = answerWords{names("不限 任意 无序 乱序 可互换 可交换 不固定 any free"), names("固定 有序 按顺序 按序 fixed"), "固定 (fixed) / 不限 (any)"}
	anyOrderWords = answerWords{slices.Concat(yesWords, orderWords.yes), slices.Concat(noWords, orderWords.no), "是 (true) / 否 (false)"}
	optionalWords = answerWords{slices.Concat(yesWords, optionalNames), slices.Concat(noWords, names("必做 必做题 required")), anyOrderWords.hint}
)

func (w answerWords) read(t Table, row Row, column int) (bool, error) {
	cell := row.Cell(column)
	word := marker(cell)
	if yes := slices.Contains(w.yes, word); yes || isNoValue(cell) || slices.Contains(w.no, word) {
		return yes, nil
	}
	return false, unclearChoice.At(t.At(row, column), excerpt(cell), w.hint)
}

package headings

import (
	"strings"

	"zhubi/grader"
	"zhubi/internal/sheet/celltext"
)

func IsChoice(kind grader.Type) bool {
	return kind == grader.SingleChoice || kind == grader.MultipleChoice
}

// ParseType reads the name of a question's type, such as essay or 简答题. It returns an empty type, and true, for a name
// that leaves the type to be inferred.
func ParseType(cell string) (kind grader.Type, known bool) {
	key := strings.NewReplacer("选做", "", "必做", "", "optional", "", "question", "", "题", "", "題", "").Replace(celltext.Key(cell))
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

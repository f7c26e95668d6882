package exam

import (
	"cmp"
	"strconv"
	"strings"

	"zhubi/grader"
)

// The words below are those that pages and workbooks share, and so are in Chinese.

// QuestionTitle is 第3题 for an id that starts with a digit, and otherwise the id.
func QuestionTitle(id string) string {
	if id != "" && id[0] >= '0' && id[0] <= '9' {
		return "第" + id + "题"
	}
	return id
}

// PartNumber writes a part's label as a paper does: （2）① for 2.1.
func PartNumber(label string) (written string) {
	for depth, number := range strings.Split(label, ".") {
		if n, _ := strconv.Atoi(number); depth == 1 && n >= 1 && n <= 20 {
			written += string('①' + rune(n-1))
		} else {
			written += "（" + number + "）"
		}
	}
	return written
}

// PartTitle names a part as a teacher does: 第（2）小题, or 第（2）小题第1空 for one of its blanks. No label has no title.
func PartTitle(label string, isBlank bool) string {
	switch last := strings.LastIndex(label, "."); {
	case label == "":
		return ""
	case isBlank:
		return PartTitle(label[:max(last, 0)], false) + "第" + label[last+1:] + "空"
	}
	return "第" + strings.Replace(PartNumber(label), "）", "）小题", 1)
}

// ClassTitle names a class, or the students who have none.
func ClassTitle(class string) string { return cmp.Or(class, "未填班级") }

// TypeText names a type of question.
func TypeText(t grader.Type) string {
	return map[grader.Type]string{
		grader.Subjective: "主观题", grader.SingleChoice: "单选", grader.MultipleChoice: "多选", grader.TrueFalse: "判断", grader.FillBlank: "填空",
	}[t]
}

// KeyText words the alternatives for a blank, which a key separates by bars. Other text stays as it is.
func KeyText(t grader.Type, text string) string {
	if t != grader.FillBlank {
		return text
	}
	return strings.ReplaceAll(text, "|", "／")
}

// StatusText names a status. To be absent from an optional question is not to have chosen it.
func StatusText(status Status, optional bool) string {
	if status == Absent && optional {
		return "未选做"
	}
	return map[Status]string{Auto: "自动评分", Teacher: "教师评分", Blank: "未作答", Unscored: "待评分", Absent: "缺考"}[status]
}

// DictionaryTitle names the dictionaries that come with Zhubi in Chinese. Any other name stays as it is.
func DictionaryTitle(name string) string {
	if title, known := map[string]string{"core": "核心词库", "cilin": "同义词词林", "power-systems": "电力系统分析", "data-structures": "数据结构"}[name]; known {
		return title
	}
	return name
}

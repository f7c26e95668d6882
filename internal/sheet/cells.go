package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"zhubi/nlp"
)

// trim also removes the invisible characters that pasting from a web page leaves.
func trim(text string) string {
	if n := len(text); n > 0 && text[0] > ' ' && text[0] < 0x7f && text[n-1] > ' ' && text[n-1] < 0x7f {
		return text
	}
	return strings.TrimFunc(text, isInvisible)
}

func isInvisible(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// fold turns full-width letters, digits and brackets into ASCII.
func fold(text string) string {
	if !strings.Contains(text, "\xef") && !strings.Contains(text, "\u3000") {
		return text
	}
	return width.Fold.String(text)
}

// squeeze folds text and drops its spaces.
func squeeze(text string) string { return strings.Join(strings.Fields(fold(text)), "") }

// Key reduces a header or keyword to lower-case letters and digits, so that "Student ID", "student_id" and
// "*ＳＴＵＤＥＮＴ ＩＤ：" are equal.
func Key(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, fold(text))
}

// Names are the ways to write one header or keyword, the most specific first, each as its [Key].
type Names []string

func names(list string) Names { return strings.Fields(list) }

// Has reports whether text is one of the names, with or without a note in brackets, as in 分值（必填）.
func (n Names) Has(text string) bool { return n.rank(text) > 0 }

// rank is 0 for a stranger, and higher the earlier the name.
func (n Names) rank(text string) int {
	if len(text) > 200 {
		return 0
	}
	i := slices.Index(n, Key(text))
	if note := strings.IndexAny(text, "(（[【"); i < 0 && note > 0 {
		i = slices.Index(n, Key(text[:note]))
	}
	if i < 0 {
		return 0
	}
	return len(n) - i
}

// Identifier cleans an id: full-width digits are folded, 12.0 is 12, and the wrappers that keep it text in Excel go.
func Identifier(cell string) string {
	id := fold(trim(cell))
	if len(id) >= 3 && strings.HasPrefix(id, `="`) && strings.HasSuffix(id, `"`) {
		return id[2 : len(id)-1]
	}
	if whole, found := strings.CutSuffix(id, ".0"); found && allDigits(whole) {
		return whole
	}
	if rest, quoted := strings.CutPrefix(id, "'"); quoted && rest != "" && (nlp.IsDigit(rune(rest[0])) || startsFormula(rest)) {
		return rest
	}
	return id
}

func allDigits(text string) bool { return text != "" && strings.TrimFunc(text, nlp.IsDigit) == "" }

func parseNumber(cell string) (float64, bool) {
	text := trim(strings.TrimSuffix(Identifier(cell), "分"))
	// Three digits after a comma could be thousands or decimals, and stay an error.
	if whole, decimals, found := strings.Cut(text, ","); found && len(decimals) != 3 {
		text = whole + "." + decimals
	}
	if strings.Trim(text, "0123456789.+-eE") != "" || strings.ContainsAny(text, "xX_") {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// marker reduces a short cell for comparison with the marker lists: （空） becomes (空).
func marker(cell string) string {
	if len(cell) > 40 {
		return ""
	}
	return strings.ToLower(fold(cell))
}

// isBlankMarker lists what platforms write for no answer. 无, 空, 0 and NULL can all be answers.
func isBlankMarker(cell string) bool {
	switch marker(cell) {
	case "(空)", "(跳过)", "(未作答)", "(未答)", "(未填写)", "未作答", "未答", "未填写", "-", "--", "—", "——":
		return true
	}
	return false
}

// isAbsentMarker also takes a reason in brackets, as in 请假（病）.
func isAbsentMarker(cell string) bool {
	word, _, _ := strings.Cut(strings.Trim(marker(cell), "()[]【】"), "(")
	switch word {
	case "缺考", "缓考", "免考", "旷考", "未考", "弃考", "未参加考试", "缺", "缺席", "缺勤", "请假", "病假", "事假", "公假", "休学", "转学", "未交", "未交卷", "未参加", "absent":
		return true
	}
	return false
}

// isNoValue reports whether a cell that could hold a number says that it has none.
func isNoValue(cell string) bool {
	switch marker(cell) {
	case "未批改", "待批改", "未批阅", "待批阅", "未评分", "待评分", "尚未评分", "需要评分", "requires grading", "not yet graded",
		"/", "na", "n/a", "#n/a", "nan", "null", "none":
		return true
	}
	return cell == "" || isBlankMarker(cell)
}

func isSpreadsheetError(cell string) bool {
	switch cell {
	case "#NAME?", "#VALUE!", "#REF!", "#DIV/0!":
		return true
	}
	return false
}

// isSummaryLabel reports whether a cell heads a row of totals or of the key, which is neither student nor question.
func isSummaryLabel(cell string) bool {
	switch strings.TrimRight(marker(cell), ": ") {
	case "合计", "总计", "小计", "总分", "满分", "分值", "平均", "平均分", "平均值", "总平均", "总体平均", "总平均分", "最高分", "最低分", "得分率", "正确率",
		"答案", "标准答案", "参考答案", "正确答案", "total", "totals", "grand total", "sum", "average", "overall average", "group average":
		return true
	}
	return false
}

// IsNote reports whether a row is a remark or a total instead of data. Key is the column that identifies a row.
func (r Row) IsNote(key int) bool {
	first := slices.IndexFunc(r.Cells, func(cell string) bool { return trim(cell) != "" })
	text := r.Cell(first)
	if isSummaryLabel(r.Cell(key)) || r.Cell(key) == "" && isSummaryLabel(text) {
		return true
	}
	// Past the key column, a lone cell is data that has lost its key.
	alone := first == len(r.Cells)-1 && first <= key
	return alone && (Key(text) == "" || strings.ContainsAny(text, ":：、，。#(（") || strings.Count(text, " ") > 2 || strings.HasPrefix(text, "共"))
}

// excerpt shortens a user's text to one line for a message.
func excerpt(text string) string {
	const most = 40
	line := []rune(strings.Join(strings.Fields(text[:min(len(text), 16*most)]), " "))
	if len(line) > most {
		return string(line[:most]) + "…"
	}
	return string(line)
}

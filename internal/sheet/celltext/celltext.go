// Package celltext says what the text of one cell means: an id, a number, a tick, or no value.
package celltext

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"

	"zhubi/nlp"
)

// Trim also removes the invisible characters that pasting from a web page leaves.
func Trim(text string) string {
	if n := len(text); n > 0 && text[0] > ' ' && text[0] < 0x7f && text[n-1] > ' ' && text[n-1] < 0x7f {
		return text
	}
	return strings.TrimFunc(text, isInvisible)
}

func isInvisible(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// Fold turns full-width letters, digits and brackets into ASCII.
func Fold(text string) string {
	if !strings.Contains(text, "\xef") && !strings.Contains(text, "\u3000") {
		return text
	}
	return width.Fold.String(text)
}

// Squeeze folds text and drops its spaces.
func Squeeze(text string) string { return strings.Join(strings.Fields(Fold(text)), "") }

// Key reduces a header or keyword to lower-case letters and digits, so that "Student ID", "student_id" and
// "*ＳＴＵＤＥＮＴ ＩＤ：" are equal.
func Key(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, Fold(text))
}

// Names are the ways to write one header or keyword, the most specific first, each as its [Key].
type Names []string

func List(list string) Names { return strings.Fields(list) }

// Has reports whether text is one of the names, with or without a note in brackets, as in 分值（必填）.
func (n Names) Has(text string) bool { return n.Rank(text) > 0 }

// Rank is 0 for a stranger, and higher the earlier the name.
func (n Names) Rank(text string) int {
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
	id := Fold(Trim(cell))
	if len(id) >= 3 && strings.HasPrefix(id, `="`) && strings.HasSuffix(id, `"`) {
		return id[2 : len(id)-1]
	}
	if whole, found := strings.CutSuffix(id, ".0"); found && AllDigits(whole) {
		return whole
	}
	if rest, quoted := strings.CutPrefix(id, "'"); quoted && rest != "" && (nlp.IsDigit(rune(rest[0])) || StartsFormula(rest)) {
		return rest
	}
	return id
}

func AllDigits(text string) bool { return text != "" && strings.TrimFunc(text, nlp.IsDigit) == "" }

func ParseNumber(cell string) (float64, bool) {
	text := Trim(strings.TrimSuffix(Identifier(cell), "分"))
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

// Marker reduces a short cell for comparison with the marker lists: （空） becomes (空).
func Marker(cell string) string {
	if len(cell) > 40 {
		return ""
	}
	return strings.ToLower(Fold(cell))
}

// IsBlankMarker lists what platforms write for no answer. 无, 空, 0 and NULL can all be answers.
func IsBlankMarker(cell string) bool {
	switch Marker(cell) {
	case "(空)", "(跳过)", "(未作答)", "(未答)", "(未填写)", "未作答", "未答", "未填写", "-", "--", "—", "——":
		return true
	}
	return false
}

// IsAbsentMarker also takes a reason in brackets, as in 请假（病）.
func IsAbsentMarker(cell string) bool {
	word, _, _ := strings.Cut(strings.Trim(Marker(cell), "()[]【】"), "(")
	switch word {
	case "缺考", "缓考", "免考", "旷考", "未考", "弃考", "未参加考试", "缺", "缺席", "缺勤", "请假", "病假", "事假", "公假", "休学", "转学", "未交", "未交卷", "未参加", "absent":
		return true
	}
	return false
}

// IsNoValue reports whether a cell that could hold a number says that it has none.
func IsNoValue(cell string) bool {
	switch Marker(cell) {
	case "未批改", "待批改", "未批阅", "待批阅", "未评分", "待评分", "尚未评分", "需要评分", "requires grading", "not yet graded",
		"/", "na", "n/a", "#n/a", "nan", "null", "none":
		return true
	}
	return cell == "" || IsBlankMarker(cell)
}

func IsSpreadsheetError(cell string) bool {
	switch cell {
	case "#NAME?", "#VALUE!", "#REF!", "#DIV/0!":
		return true
	}
	return false
}

// IsSummaryLabel reports whether a cell heads a row of totals or of the key, which is neither student nor question.
func IsSummaryLabel(cell string) bool {
	switch strings.TrimRight(Marker(cell), ": ") {
	case "合计", "总计", "小计", "总分", "满分", "分值", "平均", "平均分", "平均值", "总平均", "总体平均", "总平均分", "最高分", "最低分", "得分率", "正确率",
		"答案", "标准答案", "参考答案", "正确答案", "total", "totals", "grand total", "sum", "average", "overall average", "group average":
		return true
	}
	return false
}

// Excerpt shortens a user's text to one line for a message.
func Excerpt(text string) string {
	const most = 40
	line := []rune(strings.Join(strings.Fields(text[:min(len(text), 16*most)]), " "))
	if len(line) > most {
		return string(line[:most]) + "…"
	}
	return string(line)
}

func IsLetters(text string) bool {
	return text != "" && strings.Trim(text, "ABCDEFGHIJabcdefghij") == ""
}

// AllDigitsOf writes the digits that Excel keeps, so that 0.1+0.2 is 0.3. Only a number too long to read gets an exponent.
func AllDigitsOf(value float64) string {
	short := strconv.FormatFloat(value, 'G', ExcelDigits, 64)
	if size := math.Abs(value); !strings.Contains(short, "E") || size >= 1e21 || size < 1e-10 {
		return short
	}
	value, _ = strconv.ParseFloat(short, 64) // just written
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// PointSeparators divide the knowledge points of a question.
const PointSeparators = ";；,，、|\n"

// SplitPoints reads a cell that lists knowledge points.
func SplitPoints(cell, separators string) (points []string) {
	for _, point := range strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		points = append(points, Trim(point))
	}
	return nlp.Distinct(points)
}

// ParseFlag refuses x and ×, which some people write for yes and others for no.
func ParseFlag(cell string) (set, isFlag bool) {
	if number, ok := ParseNumber(cell); ok {
		return number == 1, number == 0 || number == 1
	}
	word := Marker(cell)
	set = slices.Contains(YesWords, word)
	return set, set || cell == "" || IsBlankMarker(cell) || word != "×" && slices.Contains(NoWords, word)
}

var (
	YesWords = List("true yes y t 1 是 对 √ ✓")
	NoWords  = List("false no n f 0 否 不 × ✗")
)

// ExcelDigits is how many digits of a number Excel keeps.
const ExcelDigits = 15

func IsFigure(cell string) bool {
	_, ok := ParseNumber(strings.TrimRight(Trim(cell), "%人"))
	return ok
}

func ColumnLetter(column int) string {
	letter, _ := excelize.ColumnNumberToName(column + 1) // empty past a spreadsheet's last column
	return letter
}

func StartsFormula(cell string) bool {
	text := Trim(cell)
	first, size := utf8.DecodeRuneInString(text)
	if first == '-' && AllDigits(strings.Replace(text[size:], ".", "", 1)) {
		return false
	}
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

package scheme

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"zhubi/nlp"
)

// String writes a scheme with every point and rule spelt out, one a line. [Reader.Read] reads it back as it was.
func (s Scheme) String() string {
	var lines []string
	for i, way := range s.Ways {
		label := ""
		if len(s.Ways) > 1 {
			label = fmt.Sprintf("答案%d：", i+1)
		}
		rules := Rules{Total: s.Marks, Any: way.Any, Ordered: way.Ordered, Open: way.Open, Example: way.Example}
		lines = append(lines, label+"【"+styleNames[way.Style]+"】"+rules.String())
		for j, point := range way.Points {
			lines = append(lines, fmt.Sprintf("%c%s%s（%s分）%s", '①'+j%circledNumbers, point, point.Wrong.Note(), formatMarks(point.Marks), KnowledgeTag(point.KnowledgePoints)))
		}
	}
	return strings.Join(lines, "\n")
}

// String writes the rules, but for the style, as one note in brackets. It is empty if there are none.
func (r Rules) String() string {
	var notes []string
	add := func(holds bool, note string) {
		if holds {
			notes = append(notes, note)
		}
	}
	add(r.Total > 0, "共"+formatMarks(r.Total)+"分")
	add(r.PerPoint > 0, "每点"+formatMarks(r.PerPoint)+"分")
	add(r.Any > 0, fmt.Sprintf("任答%d点即可", r.Any))
	add(r.Ordered, "顺序错误不得分")
	add(r.Example, "示例仅供参考")
	add(r.Open, "其他答案言之成理即可")
	if notes == nil {
		return ""
	}
	return "（" + strings.Join(notes, "，") + "）"
}

// String returns the point under its heading, with Chinese punctuation beside Chinese text.
func (p Point) String() string {
	text := p.Text
	if p.Heading != "" {
		text = "【" + p.Heading + "】" + text
	}
	text = aside().ReplaceAllStringFunc(text, strings.NewReplacer("(", "（", ")", "）").Replace)
	runes := []rune(strings.ReplaceAll(text, "\n", ";"))
	for i, r := range runes {
		besideChinese := i > 0 && nlp.IsHan(runes[i-1]) || i+1 < len(runes) && nlp.IsHan(runes[i+1])
		if besideChinese && strings.ContainsRune(",;:?!", r) {
			runes[i] = r - '!' + '！'
		}
	}
	return string(runes)
}

// KnowledgeTag writes knowledge points as a reference states them. It is empty if there are none.
func KnowledgeTag(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "【知识点：" + strings.Join(names, "；") + "】"
}

// KnowledgeNames reads a list of knowledge points. No name holds what would end a tag.
func KnowledgeNames(list string) (names []string) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(";,、；，【】\n", r) }) {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func formatMarks(marks float64) string {
	return strconv.FormatFloat(math.Round(marks*1e4)/1e4, 'f', -1, 64)
}

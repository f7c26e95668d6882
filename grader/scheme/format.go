package scheme

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"zhubi/nlp"
)

// String writes a scheme with every point and rule spelt out, one a line. [Reader.Read] reads it back as it was.
func (s Scheme) String() string {
	var lines []string
	for _, part := range s.Parts {
		label := ""
		if part.Number > 0 {
			label = fmt.Sprintf("（%d）", part.Number)
		}
		if len(part.Ways) == 0 {
			lines = append(lines, label+"（共"+formatMarks(part.Marks)+"分）")
		}
		for i, way := range part.Ways {
			if len(part.Ways) > 1 {
				label += fmt.Sprintf("\n答案%d：", i+1)
			}
			lines, label = append(lines, strings.TrimPrefix(label, "\n")+way.notes(part.Marks)), ""
			for j, point := range way.Points {
				lines = append(lines, fmt.Sprintf("%c%s（%s分）", '①'+j%20, point, formatMarks(point.Marks)))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (w Way) notes(marks float64) string {
	notes := []string{"共" + formatMarks(marks) + "分"}
	if w.Any > 0 {
		notes = append(notes, fmt.Sprintf("任答%d点即可", w.Any))
	}
	if w.Ordered {
		notes = append(notes, "顺序错误不得分")
	}
	if w.Open {
		notes = append(notes, "其他答案言之成理即可")
	}
	return "【" + styleNames[w.Style] + "】（" + strings.Join(notes, "，") + "）"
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

func formatMarks(marks float64) string {
	return strconv.FormatFloat(math.Round(marks*1e4)/1e4, 'f', -1, 64)
}

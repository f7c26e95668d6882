// Package second puts answers to a language model as a second marker, one a request, and keeps what it says.
package second

import (
	_ "embed" // for go:embed
	"fmt"
	"strconv"
	"strings"

	"zhubi/grader/opinion"
	"zhubi/grader/scheme"
	"zhubi/internal/exam"
	"zhubi/internal/llm"
)

//go:embed instructions.txt
var instructions string

// Messages returns the exact prompt for a query. All but the last message are the same for every answer to a question,
// so that servers can cache them.
func Messages(query opinion.Query) []llm.Message {
	asked := struct {
		Points []string `json:"points"`
		Answer string   `json:"answer"`
	}{Answer: query.Answer}
	for i := range query.Brief.Points() {
		asked.Points = append(asked.Points, pointID(i))
	}
	// Some chat templates take only one system message, and no two turns in a row from the user.
	return []llm.Message{{Role: llm.System, Content: preamble(query.Brief)}, {Role: llm.User, Content: llm.Data(asked)}}
}

func pointID(place int) string { return strconv.Itoa(place + 1) }

func preamble(brief *opinion.Brief) string {
	var text strings.Builder
	text.WriteString(instructions)
	// Each of the teacher's texts is a JSON string, so that none can pass for a heading.
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s：%s\n", name, llm.Data(exam.PlainText(value)))
		}
	}
	fmt.Fprintf(&text, "\n# 本题（%s 分）\n", marks(brief.Marks))
	field("材料", brief.Material)
	field("题目", brief.Question)
	field("教师的说明", brief.Notes)
	place := 0
	item := func(kind, worth, words string) {
		field(fmt.Sprintf("%s %s（%s 分）", kind, pointID(place), worth), words)
		place++
	}
	for _, part := range brief.Parts {
		if part.Label != "" {
			fmt.Fprintf(&text, "\n## 第 %s 小题（%s 分）\n", part.Label, marks(part.Marks))
		}
		for _, reference := range part.References {
			field("参考答案", reference)
		}
		for i, way := range part.Ways {
			if len(part.Ways) > 1 {
				fmt.Fprintf(&text, "答案 %d（几种答案分别评判，取得分最高的）\n", i+1)
			}
			fmt.Fprintf(&text, "给分方式：%s\n", manner(way))
			for _, point := range way.Points {
				item("得分点", marks(point.Marks), point.String())
			}
		}
		for _, level := range part.Levels {
			item("等级", marks(level.Low)+"～"+marks(level.High), level.Text)
		}
	}
	return text.String()
}

func marks(value float64) string { return exam.FormatMarks(exam.RoundMarks(value)) }

// manner says how a way's points are marked. Caps and order are left out, since the scheme's rules apply them.
func manner(way scheme.Way) string {
	text := [...]string{
		scheme.Prose:      "整体给分。",
		scheme.Statements: "分点给分。",
		scheme.List:       "列举，答出一项得一项的分。",
		scheme.Outline:    "要点给分，逐点评判，也参考整体答得如何。",
	}[way.Style]
	if way.Example {
		text += "参考答案只是示例，符合题目要求的其他答案同样得分。"
	} else if way.Open {
		text += "言之成理的其他要点，可以顶替一个没有答到的得分点。"
	}
	return text
}

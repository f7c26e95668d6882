package draft

import "strings"

// listedQuestions bounds the ids in a row's note.
const listedQuestions = 8

// Table lays the concepts out as a term spreadsheet, with empty columns for what only an expert can say.
func Table(concepts []Concept) (header []string, rows [][]any) {
	for _, c := range concepts {
		where := strings.Join(c.Questions[:min(len(c.Questions), listedQuestions)], "、")
		if len(c.Questions) > listedQuestions {
			where += "…"
		}
		rows = append(rows, []any{c.Name, strings.Join(c.Synonyms, "、"), strings.Join(c.Parents, "、"), strings.Join(c.Wholes, "、"), "", "", "见第 " + where + " 题"})
	}
	return []string{"术语", "同义词", "上位概念", "所属整体", "前驱", "易混", "备注"}, rows
}

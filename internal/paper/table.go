package paper

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

// tableHeader matches a row that heads a column of stems and, further on, one of keys.
var tableHeader = regexp.MustCompile(`(?m)^(?:.*\t)?(?:题干|题目|题目内容|试题内容)\t(?:.*\t)?(?:参考|标准|正确)?答案(?:\t.*)?$`)

// questionTable returns a Word file's text as a CSV file if, after its title, it is one table with a question a row. Otherwise it is nil.
func questionTable(text string) []byte {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	at := tableHeader.FindStringIndex(text)
	if at == nil || strings.Count(text[:at[0]], "\n") > longestTitle {
		return nil
	}
	var rows [][]string
	for line := range strings.SplitSeq(strings.TrimRight(text[at[0]:], " \n"), "\n") {
		if rows = append(rows, strings.Split(line, "\t")); len(rows[len(rows)-1]) != len(rows[0]) {
			return nil
		}
	}
	var table bytes.Buffer
	if csv.NewWriter(&table).WriteAll(rows) != nil {
		return nil
	}
	return table.Bytes()
}

// longestTitle is the most lines above such a table.
const longestTitle = 8

package workbook

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// Cell is a value in one of [Writer.Styles].
type Cell struct {
	Style int
	Value any
}

func appendAll(out []byte, texts ...string) []byte {
	for _, text := range texts {
		out = append(out, text...)
	}
	return out
}

func appendCell(out []byte, letters, number string, value any) []byte {
	out = appendAll(out, `<c r="`, letters, number)
	if styled, ok := value.(Cell); ok {
		out, value = strconv.AppendInt(append(out, `" s="`...), int64(styled.Style), 10), styled.Value
	}
	switch value := value.(type) {
	case nil:
		return append(out, `"/>`...)
	case string:
		return appendText(out, value)
	case bool:
		if value {
			return append(out, `" t="b"><v>1</v></c>`...)
		}
		return append(out, `" t="b"><v>0</v></c>`...)
	case int:
		return append(strconv.AppendInt(append(out, `"><v>`...), int64(value), 10), "</v></c>"...)
	case float64:
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			return append(strconv.AppendFloat(append(out, `"><v>`...), value, 'f', -1, 64), "</v></c>"...)
		}
	}
	return appendText(out, fmt.Sprint(value))
}

// escapeLookalike is the start of text that a spreadsheet would read as a character's code, such as _x000D_.
var escapeLookalike = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

func appendText(out []byte, text string) []byte {
	text = cutToFit(text)
	if strings.Contains(text, "_x") {
		text = escapeLookalike.ReplaceAllString(text, "_x005F_$1")
	}
	out = append(out, `" t="inlineStr"><is><t`...)
	if text != "" && (text[0] <= ' ' || text[len(text)-1] <= ' ') {
		out = append(out, ` xml:space="preserve"`...)
	}
	return append(appendEscaped(append(out, '>'), text), "</t></is></c>"...)
}

// cutToFit keeps what a cell can hold, which is counted in UTF-16 units.
func cutToFit(text string) string {
	if len(text) <= excelize.TotalCellChars {
		return text
	}
	units := 0
	for i, r := range text {
		if units += utf16.RuneLen(r); units > excelize.TotalCellChars {
			return text[:i]
		}
	}
	return text
}

// appendEscaped copies text in runs, and puts U+FFFD for what XML cannot hold.
func appendEscaped(out []byte, text string) []byte {
	copied := 0
	for i, r := range text {
		var escape string
		switch {
		case r > '>' && r < utf8.RuneError:
			continue
		case r == '<':
			escape = "&lt;"
		case r == '>':
			escape = "&gt;"
		case r == '&':
			escape = "&amp;"
		case r == '\r':
			escape = "&#xD;"
		case r < ' ' && r != '\n' && r != '\t', r >= utf8.RuneError && r <= 0xFFFF:
			escape = string(utf8.RuneError)
		default:
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		out, copied = appendAll(out, text[copied:i], escape), i+size
	}
	return append(out, text[copied:]...)
}

package headings_test

import (
	"strings"
	"testing"

	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/sheettest"
)

func TestQuestionKey(t *testing.T) {
	for key, spellings := range map[string]string{
		"1": "001 １ 1.0 Q1 q01 第1题 第一题 题目1 1.", "0": "0 00", "12": "12 第十二题", "20": "二十",
		"4-1": "4(1) 4（1） 4-1 4.1 第4题(1)", "4-10": "4.10", "a1": "A1",
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			sheettest.Equal(t, headings.QuestionKey(spelling), key)
		}
	}
}

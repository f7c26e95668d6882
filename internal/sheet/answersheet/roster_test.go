package answersheet

import (
	"fmt"
	"strings"
	"testing"
)

func TestReadRoster(t *testing.T) {
	for text, want := range map[string]string{
		"名单\n学号,姓名,班级,电话\n01,学生甲,一班,1\n02,学生乙,一班,\n01,学生甲,一班,\n": "[{01 学生甲 一班} {02 学生乙 一班}]",
		"姓名\n学生甲\n学生乙\n":                 "[{学生甲 学生甲 } {学生乙 学生乙 }]",
		"班级;学号\n一班;1\n二班;1\n":            "[{一班-1  一班} {二班-1  二班}]",
		"学号,姓名\n01,学生甲\n01,学生乙\n":        "refused",
		"学号,姓名\n01,学生甲\n02,学生,乙\n03,丙\n": "refused",
		"题号,答案\n1,A\n":                   "refused",
	} {
		students, _, err := ReadRoster("roster.csv", strings.NewReader(text))
		got := fmt.Sprint(students)
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%q: got %s (%v), want %s", text, got, err, want)
		}
	}
}

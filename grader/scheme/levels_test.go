package scheme

import (
	"fmt"
	"testing"
)

func TestLevelsAreToldFromPoints(t *testing.T) {
	for reference, want := range map[string]string{
		"一等（9～12分）：论题明确，史论结合。二等（5～8分）：论题较明确。三等（0～4分）：没有论题。": "[0-4 5-8 9-12]",
		"0-4分 观点模糊\n5-8分 观点清楚，论证单薄\n9-12分 观点清楚，论证充分":        "[0-4 5-8 9-12]",
		"水平3：多角度论证，12分；水平2：一个角度，8分；水平1：只有观点，4分":             "[4-4 8-8 12-12]",
		"①政治稳定（4分）②经济繁荣（4分）③文化开放（4分）":                       "[]",
		"论题（1～2分）；论述（6～8分）；结论（1～2分）":                        "[]",
		"一级消费者吃植物（4分），二级消费者吃动物（8分）":                         "[]",
	} {
		bands := []string{}
		for _, level := range ReadLevels(reference, 12) {
			bands = append(bands, fmt.Sprint(level.Low, "-", level.High))
		}
		if got := fmt.Sprint(bands); got != want {
			t.Errorf("%s: got %s, want %s", reference, got, want)
		}
	}
}

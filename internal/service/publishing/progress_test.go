package publishing

import (
	"testing"

	"zhubi/grader"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/scores"
)

func TestNamesThatGiveAnAnswerAway(t *testing.T) {
	const long = "变压器靠电磁感应把一种电压的交流电变成另一种电压的交流电"
	for _, c := range []struct {
		stem, reference, point string
		kind                   grader.Type
		suggested, want        bool
	}{
		{"四种设备是（ ）。", "发电机；断路器；隔离开关；变压器", "", grader.FillBlank, false, true},
		{"列举四种设备。", "①发电机②断路器③隔离开关④变压器", "变压器", grader.Subjective, false, true},
		{"改变电压的是？\nA. 变压器\nB. 发电机", "A", "", grader.SingleChoice, false, true},
		{"变压器改变的是？\nA. 电压\nB. 频率", "A", "", grader.SingleChoice, true, false},
		{"怎样改变电压？", long, long, grader.Subjective, false, false},
		{"怎样改变电压？", long, long, grader.Subjective, true, true},
	} {
		var score scores.Score
		score.Type, score.Points = c.kind, []grader.Point{{Text: c.point}}
		if got := keyOf(grading.Question{Text: c.stem, References: []string{c.reference}}, score).isGivenAwayBy("变压器", c.suggested); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

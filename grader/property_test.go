package grader

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/internal/sharedtest"
)

// checkResult asserts what holds of every result: the score is on the scale and explained, and spans fall on the original text.
func checkResult(t interface{ Fatalf(string, ...any) }, marker *Marker, answer string) Result {
	got, q := marker.gradeOne(answer), marker.Question()
	if steps := got.Score / q.Step; !(got.Score >= 0 && got.Score <= q.MaxScore) || math.Abs(steps-math.Round(steps)) > 1e-9 {
		t.Fatalf("%q scored %v", answer, got.Score)
	}
	if !(got.Confidence >= 0 && got.Confidence <= 1) || !got.Scored && !got.NeedsReview {
		t.Fatalf("%q: %+v", answer, got)
	}
	earned := 0.0
	if got.Calibration != nil {
		earned = got.Calibration.Adjustment
	}
	for _, p := range got.Points {
		if earned += p.Earned; p.Span != nil && string([]rune(answer)[p.Span.Start:p.Span.End]) != string([]rune(p.Span.Text)) {
			t.Fatalf("%q: span %+v", answer, p.Span)
		}
	}
	if got.Scored && !(math.Abs(earned-got.Score) <= q.Step/2+0.005*float64(len(got.Points)+2)) {
		t.Fatalf("%q scored %v, but its points come to %v", answer, got.Score, earned)
	}
	return got
}

var fragments = strings.Fields("（1） （2） ① ② 1. ， 。 ； ： 、 \n <br> &lt; （2分） 每点1分 任答2点 （或 ） ( 不 没有 避免 正确 错误 能 是否 多少 哪些 为什么 " +
	"電壓 电流 升高 降低 大于 比 把 被 的 和 或 越 时 220kV n/2 三个 动脉 静脉 优点： 示例一： 等 😀 \u200b")

func TestAnyTextGivesASoundResult(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(append(fragments, " ", "\n")), 0, 25), func(pieces []string) string { return strings.Join(pieces, "") })
	plainGrader()
	sharedtest.Check(t, func(t *rapid.T) {
		marker, err := plainGrader().Compile(context.Background(), Question{Text: text.Draw(t, "question"), MaxScore: 6, References: []string{text.Draw(t, "reference")}, Type: Subjective})
		if err != nil {
			t.Fatal(err)
		}
		marked := marker.taught([]Mark{{Text: text.Draw(t, "marked"), Score: 6}, {Text: text.Draw(t, "marked"), Score: 1}})
		for range 5 {
			answer := text.Draw(t, "answer")
			checkResult(t, marked, answer)
			if first := checkResult(t, marker, answer); !reflect.DeepEqual(first, marker.gradeOne(answer)) {
				t.Fatalf("%q was graded differently the second time", answer)
			}
		}
	})
}

func TestAddingAMissedPointNeverLowersAScore(t *testing.T) {
	papers := map[string][]string{
		"森林有哪些生态作用？":   {"涵养水源", "保持水土", "调节气候", "净化空气", "防风固沙"},
		"为什么冬天湖水不会冻透？": {"冰的密度小于水", "冰层浮在湖面上", "冰不容易导热", "湖底的水温保持在4℃左右"},
		"比较两种市场。":      {"完全竞争市场厂商多", "完全竞争市场不能控制价格", "垄断市场厂商少", "垄断市场能控制价格"},
	}
	for question, points := range papers {
		for _, separator := range []string{"，", "；", "。"} {
			marker := compile(t, question, strings.Join(points, separator))
			sharedtest.Check(t, func(t *rapid.T) {
				answer, last := rapid.SampledFrom([]string{"", "我认为是这样的。", "森林里的湖水影响市场气氛。"}).Draw(t, "opening"), 0.0
				for _, point := range rapid.Permutation(points).Draw(t, "order") {
					answer += point + "。"
					got := marker.gradeOne(answer)
					if got.Score < last {
						t.Fatalf("%s fell from %v: %s", answer, last, describe(got))
					}
					last = got.Score
				}
				if last != 6 {
					t.Fatalf("%s scored %v", answer, last)
				}
			})
		}
	}
}

func TestGroups(t *testing.T) {
	marker := compile(t, "电压如何变化？", "电压降低到209kV。")
	group := func(answer string) string { return marker.gradeOne(answer).Group }
	for _, alike := range [][2]string{{"电压降低了。", "答：電壓 降低"}, {"1.因为线路的电压降低", "线路电压降低<br>"}} {
		if group(alike[0]) != group(alike[1]) {
			t.Errorf("%q are in different groups", alike)
		}
	}
	unlike := []string{"电压降低", "电压不降低", "电压升高", "电流降低", "对，电压降低", "错，电压降低", "209kV", "20 9kV", "209MV", "209mV", "2.09kV", "-209kV",
		"不，可以降低", "不可以降低", "甲把乙降低", "甲被乙降低", "乙把甲降低", "(a+b)*c", "a+b*c", "1、2", "12", "√", "×", "（1）甲（2）乙", "（2）甲（1）乙"}
	for i, a := range unlike {
		if at := slices.IndexFunc(unlike[:i], func(b string) bool { return group(a) == group(b) }); at >= 0 {
			t.Errorf("%s and %s are in one group", a, unlike[at])
		}
	}
}

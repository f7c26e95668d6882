package grader

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zhubi/grader/why"
)

// All the questions and answers here are model-written.

const (
	circuit   = "（1）电压的单位是（ ）A.伏特 B.安培 C.欧姆（2）串联电路中各处____相等，并联电路各支路两端____相等。（3）短路有哪些危害？"
	circuitOf = "（1）【知识点：电压】（2分）A（2）电流 电压（每空2分）（3）烧坏电源、引起火灾"
)

func compileTree(t *testing.T, question string, references ...string) *Marker {
	t.Helper()
	return must(plainGrader().Compile(t.Context(), Question{Text: question, MaxScore: 10, References: references}))
}

func partScores(r Result) string {
	var scores []string
	for _, part := range r.Parts {
		if scores = append(scores, fmt.Sprintf("%s=%v/%v", part.Label, part.Score, part.MaxScore)); !part.Scored {
			scores[len(scores)-1] = part.Label + "=?"
		}
	}
	return strings.Join(scores, " ")
}

func TestEachLeafIsMarkedAgainstItsOwnKey(t *testing.T) {
	first := compileTree(t, circuit, circuitOf)
	for _, marker := range []*Marker{first, compileTree(t, circuit, first.Rubric()...)} {
		for answer, want := range map[string]string{
			"（1）A\n（2）电流；电压\n（3）烧坏电源，引起火灾": "1=2/2 2.1=2/2 2.2=2/2 3=4/4",
			"（1）B\n（2）；电压\n（3）引起火灾":        "1=0/2 2.1=0/2 2.2=2/2 3=2/4",
			"（1）A（2）电压；电流":                 "1=2/2 2.1=0/2 2.2=0/2 3=0/4",
			"(2)串联电路中各处电流相等，并联电路各支路两端电阻相等": "1=0/2 2.1=2/2 2.2=0/2 3=0/4",
			"（1）A（3）[图片]":                  "1=2/2 2.1=0/2 2.2=0/2 3=?",
			"":                             "1=0/2 2.1=0/2 2.2=0/2 3=0/4",
		} {
			if got := checkResult(t, marker, answer); partScores(got) != want {
				t.Errorf("%q: got %s, want %s: %s", answer, partScores(got), want, describe(got))
			}
		}
		if got := marker.gradeOne("（3）引起火灾"); got.Parts[0].KnowledgePoints[0] != "电压" || got.Points[len(got.Points)-1].Part != "3" {
			t.Errorf("got %+v", got)
		}
		if !slices.Equal(marker.Rubric(), first.Rubric()) || marker.Issues() != nil {
			t.Errorf("%q became %q, with %v", first.Rubric(), marker.Rubric(), marker.Issues())
		}
	}
}

func TestKindsOfLeaf(t *testing.T) {
	const graded = "答A给6分，答C给4分，答D给2分；答B不给分。"
	run(t, plainGrader(), []trial{
		{"（1）冰变成水叫____。（2）水变成冰叫____。", "（1）熔化（2）凝固", []expectation{
			full("（1）冰变成水叫熔化（2）凝固"), between(5, 5, "（1）冰变成水不叫熔化（2）凝固"), between(5, 5, "（1）冰变成水叫凝固或熔化（2）凝固"),
		}},
		{"（1）最恰当的两项是 A.甲 B.乙 C.丙 D.丁（2）最恰当的两项是 A.甲 B.乙 C.丙 D.丁", "（1）" + graded + "（2）" + graded, []expectation{
			full("（1）AC（2）C、A"), between(4, 4, "（1）AD"), between(0, 0, "（1）ACD（2）B"),
		}},
		{"（1）分析该地多雾的原因。（2）说明雾对交通的影响。", "（1）临近江河，水汽充足。（2）能见度降低，航班延误。", []expectation{
			costs(why.Unplaced, 10, 10, "能见度降低，航班延误。临近江河，水汽充足。"), between(0, 0, "（1）能见度降低，航班延误。（2）临近江河，水汽充足。"),
		}},
		{"材料：某厂改用电炉以后，废气明显减少，燃料开支下降，附近居民不再投诉。说明改用电炉的好处。", "废气明显减少；燃料开支下降；车间更加安全。", []expectation{
			between(6.5, 7, "废气明显减少；燃料开支下降。"), nothing(why.CopiedQuestion, "某厂改用电炉以后，废气明显减少，燃料开支下降，附近居民不再投诉。"),
		}},
		{"简述肝脏的功能。", "评分标准：答出分泌胆汁得7分，答出储存糖原得3分（只答消化不给分）", []expectation{between(7, 7, "分泌胆汁"), full("储存糖原，分泌胆汁")}},
		{"自拟论题，加以阐述。", "示例：铁路改变了城市的布局。", []expectation{costs(why.OpenEnded, 0, 10, "电报加快了消息的传递。")}},
	})
}

func TestDictationIsExactAndOtherNearMissesAreFlagged(t *testing.T) {
	for question, flagged := range map[string]bool{"默写。（1）床前明月光，____。（2）____，低头思故乡。": false, "（1）第二句是____。（2）第三句是____。": true} {
		if got := compileTree(t, question, "（1）疑是地上霜（2）举头望明月").gradeOne("（1）疑是地上双（2）举头望明月"); got.Score != 5 || got.NeedsReview != flagged {
			t.Errorf("%s: got %v, %s", question, got.Score, describe(got))
		}
	}
}

func TestAPartWithoutAReferenceGoesToAPerson(t *testing.T) {
	marker := compileTree(t, "（1）放大镜是____透镜。（4分）（2）画出光路。（6分）", "（1）凸（2）见右图").taught([]Mark{{Text: "（1）凸（2）如图", Score: 10}})
	if got := marker.gradeOne("（1）凸（2）见图"); got.Score != 4 || !got.Scored || !got.Incomplete() || !got.NeedsReview || partScores(got) != "1=4/4 2=?" {
		t.Errorf("got %+v", got)
	}
	if got := marker.markOne("（1）凸（2）如图", 10); got.Score != 10 || got.Incomplete() {
		t.Errorf("got %+v", got)
	}
}

func TestEachQuestionIsChecked(t *testing.T) {
	for reference, want := range map[string]IssueKind{
		"（1）氢元素（10分）（2）无色（0分）":           WorthlessPart,
		"（1）氢元素（2）【单选】无色":                UnreadableKey,
		"（1）氢元素（2）[图片]无色无味":              "",
		"（1）氢元素（2）①无色②无味（任答1点，每点2分，共5分）": MarksMismatch,
	} {
		marker := compileTree(t, "（1）水含有哪些元素？（2）水有什么性质？", reference)
		if issues := marker.Issues(); (want == "") != (issues == nil) || want != "" && issues[0].Kind != want {
			t.Errorf("%s: got %+v, want %s", reference, issues, want)
		}
		if got := marker.gradeOne("（1）氢元素（2）无色"); want != "" && !got.NeedsReview {
			t.Errorf("%s: got %s", reference, describe(got))
		}
	}
}

func TestAReferenceThatFailsItselfIsReported(t *testing.T) {
	// Its only point is a picture's file name, which no answer can match.
	marker := compileTree(t, "画出电路图。", "circuit.png")
	if issues := marker.Issues(); len(issues) != 1 || issues[0].Kind != FailsItself || !slices.Contains(marker.gradeOne("电源和开关").Flags, why.DoubtfulScheme) {
		t.Errorf("got %+v", issues)
	}
}

func TestCompilingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plainGrader().Compile(ctx, Question{Text: circuit, MaxScore: 10, References: []string{circuitOf}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkCompileLongReferences shows how compiling grows with the number and the length of references.
func BenchmarkCompileLongReferences(b *testing.B) {
	words := strings.Fields("电流 电压 电阻 升高 降低 导线 温度 功率 变压器 绕组 损耗 绝缘 增大 减小 设备 运行")
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]int{{1, 40}, {1, 400}, {10, 400}} {
		q := Question{Text: "说明原因。", MaxScore: 10, References: make([]string, size[0])}
		for i := range size[0] * size[1] {
			for range 5 {
				q.References[i%size[0]] += words[random.IntN(len(words))]
			}
			q.References[i%size[0]] += []string{"，", "；", "。"}[random.IntN(3)]
		}
		b.Run(fmt.Sprintf("%d of %d clauses", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				must(plainGrader().Compile(b.Context(), q))
			}
		})
	}
}

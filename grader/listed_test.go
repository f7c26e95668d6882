package grader

import (
	"strings"
	"testing"

	"zhubi/grader/why"
)

func TestAListedWrongAnswerLosesItsPointAndNoOther(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"铁块在炉中发生了什么物态变化？", "熔化（写成融化、溶化不给分）", []expectation{
			full("熔化"), nothing(why.ListedWrong, "融化"), nothing(why.ListedWrong, "铁块慢慢溶化了"), full("是熔化，不是融化"),
		}},
		{"为什么要给链条上油？", "①减小链条的摩擦（答“减小链条的压力”不给分）（6分）②防止生锈（答“防止生锈”“防止弄脏”不给分）（4分）", []expectation{
			full("减小链条的摩擦，防止生锈"), nothing(why.ListedWrong, "减小链条的压力"), costs(why.ListedWrong, 4, 4, "可以减小链条的压力，防止生锈。"),
			costs(why.ListedWrong, 6, 6, "减小摩擦，防止弄脏"), full("减小摩擦，防止生锈，防止弄脏"),
		}},
		{"简述肝脏在消化中的作用。", "分泌胆汁，乳化脂肪（只答乳化脂肪不给分）", []expectation{
			full("分泌胆汁，乳化脂肪"), nothing(why.ListedWrong, "肝脏能乳化脂肪"), between(5, 10, "产生一种绿色液体，乳化脂肪"),
		}},
		// What is wrong for one point is right for the other.
		{"光合作用和呼吸作用各在哪里进行？", "①叶绿体（答线粒体不给分）（5分）②线粒体（答叶绿体不给分）（5分）", []expectation{
			full("叶绿体、线粒体"), between(5, 5, "叶绿体"),
		}},
		{"电网的频率取决于什么平衡？", "有功功率平衡（只答功率不给分）", []expectation{full("有功功率平衡"), full("有功功率"), nothing(why.ListedWrong, "功率")}},
		{"写出该植株的基因型。", "基因型为Aa（答AA不给分）", []expectation{full("Aa"), between(0, 0, "AA")}},
		{"举出一种节水的做法。", "示例：用淘米水浇花（答“不喝水”不给分）", []expectation{nothing(why.ListedWrong, "不喝水")}},
	})
}

func TestOtherWordsBesideAListedWrongAnswerAreReviewed(t *testing.T) {
	marker := must(plainGrader().Compile(t.Context(), Question{Text: "为什么要给链条上油？", MaxScore: 4, References: []string{"减小链条的摩擦（答“减小链条的压力”不给分）"}}))
	for answer, want := range map[string]bool{"减小链条的压力": false, "减小链条的压力，让零件之间更顺滑": true} {
		if got := marker.gradeOne(answer); got.Score != 0 || got.NeedsReview != want {
			t.Errorf("%s: got %v, to review %v: %s", answer, got.Score, got.NeedsReview, describe(got))
		}
	}
}

func TestASecondMarkerCannotCreditAListedWrongAnswer(t *testing.T) {
	const answer = "云量少，大气逆辐射强，大地冷得厉害"
	reference := strings.Replace(frostReference, "弱", "弱（答“大气逆辐射强”不给分）", 1)
	if got := seconded(t, plainGrader(), frostQuestion, reference, opinions{answer: {1}}).gradeOne(answer); got.Score != 5 || got.Points[0].Reason != why.ListedWrong {
		t.Errorf("got %v: %s", got.Score, describe(got))
	}
}

func TestAListedWrongAnswerLosesItsBlankAlsoOnceTheSchemeIsWrittenOut(t *testing.T) {
	for _, c := range []struct {
		question, reference string
		scores              map[string]float64
	}{
		{"冰变成水叫做____。", "熔化（答融化或溶化不给分）", map[string]float64{"熔化": 4, "融化": 0, "溶化": 0, "叫做融化": 0}},
		{"（1）电压的单位名称是____。（2分）（2）电流的单位名称是____。（2分）", "（1）伏特（答“V”不给分）（2）安培",
			map[string]float64{"（1）伏特（2）A": 4, "（1）V（2）安培": 2}},
		{"电压的单位名称是____，电流的单位名称是____。", "伏特（答“V”不给分）；安培", map[string]float64{"伏特；A": 4, "V；安培": 2}},
	} {
		compile := func(reference string) *Marker {
			return must(plainGrader().Compile(t.Context(), Question{Text: c.question, MaxScore: 4, References: []string{reference}}))
		}
		markers := []*Marker{compile(c.reference)}
		for _, whole := range markers[0].Schemes() {
			markers = append(markers, compile(markers[0].Outline().Write(whole)))
		}
		for _, marker := range markers {
			for answer, want := range c.scores {
				if got := marker.gradeOne(answer); got.Score != want || got.NeedsReview {
					t.Errorf("%s against %s: got %v, want %v: %s", answer, marker.Question().References, got.Score, want, describe(got))
				}
			}
		}
	}
}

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
		// The last item's note is not against the first item's words.
		{"两种细胞器各有什么功能？", "①进行光合作用（5分）②进行呼吸作用（5分）（答“光合作用”不给分）", []expectation{between(5, 5, "光合作用；光合作用")}},
		{"说明该地气温低的原因。", "①纬度高（5分）②海拔高（5分）（答“地势高”不给分）", []expectation{between(4, 5, "纬度和地势高"), nothing(why.ListedWrong, "地势高")}},
		{"冰化成水叫什么？热量如何变化？", "①熔化（5分）②吸热（5分）（答“融化”不给分）", []expectation{costs(why.ListedWrong, 5, 5, "融化，吸热")}},
		{"急刹车时人为什么前倾？", "人具有惯性（答“惯性力”不给分）", []expectation{
			nothing(why.ListedWrong, "由于惯性力"), full("由于惯性，力消失后人继续向前"), full("因为惯性，不是惯性力"),
		}},
		{"这场革命有什么意义？", "推翻了封建君主专制制度（答“推翻了封建制度”不给分）", []expectation{
			nothing(why.ListedWrong, "推翻封建制度"), full("推翻了封建制度中的君主专制"),
		}},
		// A whole point may be too little for a whole answer.
		{"简述胆汁的来源和作用。", "①由肝脏分泌（5分）②乳化脂肪（5分）（只答“乳化脂肪”不给分）", []expectation{
			nothing(why.ListedWrong, "乳化脂肪"), full("由肝脏分泌，乳化脂肪"), between(5, 5, "由肝脏分泌"),
		}},
		{"判断：鲸是鱼类。说明理由。", "错误。鲸用肺呼吸（只答“错误”不给分）", []expectation{nothing(why.ListedWrong, "错"), full("错误，鲸用肺呼吸")}},
		{"简述肝脏的功能。", "①分泌胆汁（5分）②解毒（5分） 注：答排毒不得分", []expectation{full("分泌胆汁，解毒"), costs(why.ListedWrong, 5, 5, "分泌胆汁，排毒")}},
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

func TestAnAnswerThatMayBeRightOrListedIsReviewed(t *testing.T) {
	for _, c := range [][3]string{
		{"铁块在炉中发生了什么物态变化？", "熔化（答“融化”不给分）", "熔化或融化"},
		{"冬天该地的气温和河流有什么变化？", "①气温降低（2分）②河流结冰（2分）（答“下降”不给分）", "气温下降，河流结冰"},
		{"分析该地种棉花的有利条件。", "①光照充足（答“热量充足”不给分）②温差大③水源充足④土壤肥沃", "光照、热量充足，温差大，水源充足，土壤肥沃"},
	} {
		if got := must(plainGrader().Compile(t.Context(), Question{Text: c[0], MaxScore: 4, References: c[1:2]})).gradeOne(c[2]); !got.NeedsReview {
			t.Errorf("%s got a confident %v: %s", c[2], got.Score, describe(got))
		}
	}
}

func TestASecondMarkerMayCreditOtherWordsBesideAListedWrongAnswer(t *testing.T) {
	const answer = "让零件之间更顺滑，减小链条的压力"
	for quotation, want := range map[string]float64{"让零件之间更顺滑": 10, "减小链条的压力": 0} {
		said := quoting{opinions{}, answer, []string{quotation}}
		m := seconded(t, plainGrader(), "为什么要给链条上油？", "减小链条的摩擦（答“减小链条的压力”不给分）", said.opinions)
		if got := must(m.WithSecondMarker(t.Context(), said, SecondOptions{})).gradeOne(answer); got.Score != want || !got.NeedsReview {
			t.Errorf("%s: got %v, to review %v: %s", quotation, got.Score, got.NeedsReview, describe(got))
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
		{"电流的单位是____，它的中文名称是____。", "安培；安培（答“A”不给分）", map[string]float64{"A；安培": 4, "安培；A": 2}},
		{"电压的单位名称是____，电流的单位名称是____。", "伏特；安培（写“V”“A”不给分）", map[string]float64{"伏特；安培": 4, "V；A": 0}},
		{"冰变成水叫做____，要____热。", "熔化（1分，答“融化”不给分）；吸（3分）", map[string]float64{"融化；吸": 3, "熔化；放": 1}},
		{"冰变成水叫做____。", "熔化 注：答融化不得分", map[string]float64{"熔化": 4, "融化": 0}},
		{"冰变成水叫做____。", "熔化【答融化不得分】", map[string]float64{"熔化": 4, "融化": 0}},
		{"圆心的坐标是____。", "(1,2)（答“(2,1)”不给分）", map[string]float64{"(1,2)": 4, "(2,1)": 0}},
		{"熟石灰的名称是____，它显____性。", "氢氧化钙（写Ca(OH)2不给分）；碱", map[string]float64{"氢氧化钙；碱": 4, "氢氧化钙；酸": 2}},
		{"定义域是____。", "[0,1]（答“[0,1)”不给分）", map[string]float64{"[0,1]": 4, "[0,1)": 0}},
		{"木块长____cm。", "2.50（答“2.5”不给分）", map[string]float64{"2.50": 4, "2.50cm": 4, "2.5": 0, "2.5cm": 0}},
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

func TestARightBlankKeepsItsMarkBesideAListedWrongAnswer(t *testing.T) {
	marker := must(plainGrader().Compile(t.Context(), Question{Text: "电压的单位名称是____。", MaxScore: 2, References: []string{"伏特（答“V”不给分）"}}))
	for answer, want := range map[string]float64{"伏特（V）": 2, "伏特或V": 0} {
		if got := marker.gradeOne(answer); got.Score != want {
			t.Errorf("%s: got %v, want %v", answer, got.Score, want)
		}
	}
}

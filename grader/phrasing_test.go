package grader

import (
	"fmt"
	"testing"

	"zhubi/grader/why"
)

func TestRankingAndEquality(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"冰为什么浮在水面上？", "水的密度大于冰的密度。", []expectation{
			full("冰的密度不如水大"), full("冰的密度没有水大"), nothing(why.Reversed, "水的密度等于冰的密度"), nothing(why.Reversed, "水和冰的密度一样大"),
		}},
		{"完全竞争厂商何时利润最大？", "边际收益等于边际成本。", []expectation{nothing(why.Reversed, "边际收益大于边际成本")}},
		{"与陆地相比，夏季海洋的气温怎样？", "比陆地低。", []expectation{full("陆地比海洋高"), between(0, 0, "陆地比海洋低")}},
	})
}

func TestOppositesInsideWords(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"为什么不能猛然关闭水管阀门？", "管内水压骤升会冲坏管道。", []expectation{nothing(why.Reversed, "管内水压骤降会冲坏管道")}},
		{"为什么选用该方案？", "施工简单，工期短。", []expectation{between(7, 10, "施工复杂度低，工期短")}},
		{"物质循环与能量流动有什么关系？", "物质循环与能量流动不可分离。", []expectation{full("物质循环与能量流动不能分离"), nothing(why.Negated, "物质循环与能量流动可以分离")}},
	})
}

func TestAChoiceIsReadFromTheAnswersOwnChoice(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"运送急救药品应选航空运输还是水路运输？为什么？", "应选航空运输。航空运输速度快，能争取抢救时间；水路运输速度慢。", []expectation{
			full("选航空。它速度快，能争取抢救时间，水路运输速度慢"), between(4, 6, "前者"),
			nothing(why.Confused, "选水路运输，因为航空运输速度快但是太贵"),
		}},
	})
}

func TestVerdictsOnSeveralThings(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"能否用磁铁分拣铁钉、铜丝？说明理由。", "①能分拣铁钉，铁是磁性材料（5分）；②不能分拣铜丝，铜没有磁性（5分）。", []expectation{
			full("铁钉能，铁是磁性材料；铜丝不能，铜没有磁性"), between(4, 4, "铜丝不能，铁钉能"), nothing(why.WrongVerdict, "铁钉不能，铜丝能"),
		}},
		{"下列合同能否撤销？（1）受欺诈订立的合同；（2）自愿订立的公平合同。请说明理由。", "（1）能，意思表示不真实。（2）不能，意思表示真实。", []expectation{
			between(4, 4, "（1）能（2）不能"),
		}},
		{"下列物体能否导电？（1）铜丝；（2）橡胶棒。", "导电靠自由电荷。（1）能。（2）不能。", []expectation{full("（1）能（2）不能"), nothing(why.WrongVerdict, "（1）不能（2）能")}},
	})
}

func TestVerdictsInOtherForms(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"判断并说明理由：金属都是固体。", "错误。汞在常温下是液体。", []expectation{
			full("不，汞在常温下是液体"), full("不能这么说，汞在常温下是液体"), full("大多数金属坚硬，这是对的，但汞在常温下是液体，所以错误"),
		}},
		{"判断并说明理由：植物在夜间不能呼吸。", "错误。活细胞时刻分解有机物。", []expectation{full("可以呼吸，活细胞时刻分解有机物")}},
		{"没有电源时电动机能否转动？", "不能。", []expectation{full("没有电源不能转动")}},
		{"该方程是否有解？若有，解是多少？", "有。解为x=4。", []expectation{full("x=4")}},
	})
}

func TestADirectAnswerNeedsNoElaboration(t *testing.T) {
	const question, reference = "胆汁在哪里产生？", "肝脏。肝细胞不断分泌胆汁，经胆管流入胆囊，在那里浓缩并储存起来。"
	run(t, plainGrader(), []trial{
		{question, reference, []expectation{full("肝脏"), between(0, 2, "胰腺")}},
		{"怎样除去水壶里的水垢？", "用食醋浸泡。然后倒掉废液，用清水把壶的内壁反复冲洗干净。", []expectation{between(3, 7, "用食醋浸泡")}},
	})
	if got := compile(t, question, reference).gradeOne("脾脏，肝脏只管排毒"); !got.NeedsReview {
		t.Errorf("a name that is only mentioned was trusted: %s", describe(got))
	}
}

func TestTerseAnswers(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"该地有哪些发展渔业的条件？", "饵料丰富；水温适宜", []expectation{full("饵料丰，水温宜"), costs(why.ReplacedWord, 0, 9, "饵丰、温宜")}},
		{"心脏有哪些瓣膜？", "房室瓣膜和动脉瓣膜", []expectation{full("房室、动脉")}},
		{"合同有哪些形式？", "书面协议、口头协议", []expectation{full("书面的和口头的"), costs(why.ReplacedWord, 0, 8, "书面通知、口头通知")}},
		{"什么是惯性？", "物体保持原有运动状态的性质，即抵抗速度改变的本领。", []expectation{full("物体保持原有运动状态的性质"), full("抵抗速度改变的本领")}},
		{"简述该改革的措施。", "①经济上奖励耕织（5分）；②军事上按军功授爵（5分）。", []expectation{full("奖励耕织，按军功授爵")}},
		{"生态系统有哪些成分？其中哪个是基石？", "生产者、消费者和分解者三类，其中生产者是基石", []expectation{between(7.5, 10, "分解者、消费者、生产者")}},
		{"（1）蒸发时吸热还是放热？（2）质量如何变化？（3）体积如何变化？", "（1）吸热（2）保持不变（3）增大", []expectation{
			between(6.5, 6.5, "（1）放热（2）保持不变（3）增大"), between(3.5, 3.5, "①吸热②增大③保持不变"),
		}},
	})
}

func TestValuesAsTheyAreTyped(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"第n个奇数是多少？", "2n-1", []expectation{full("2*n-1"), full("2n - 1"), nothing(why.WrongValue, "3n-1")}},
		{"求全年租金。", "年租金=2 500×12=30 000（元）", []expectation{full("30000元"), full("3万元"), between(0, 0, "30500元")}},
		{"查找的时间复杂度是多少？", "O(1)", []expectation{full("O1"), nothing(why.WrongValue, "On")}},
		{"求该物体的动能，写出过程。", "由E=½mv²（4分），得E=36 J（6分）", []expectation{
			full("E=0.5mv²=36J"), full("W=Fs=9×4=36J"), between(6, 6, "36J"), between(4, 4, "E=½mv²=72J"),
		}},
		{"求合同的到期日。", "到期日为8月15日", []expectation{full("8月15日"), nothing(why.WrongValue, "9月15日"), nothing(why.WrongValue, "8月16日")}},
		{"写出碳燃烧的化学方程式。", "C+O₂=CO₂", []expectation{full("C+O2=点燃=CO2"), full("O2+C→CO2"), nothing(why.WrongValue, "2C+O2=点燃=2CO")}},
		{"该楼有多少个出口？", "共4个", []expectation{nothing(why.Hedged, "4个或5个")}},
	})
}

func TestWordsInAnotherClauseDoNotMendAClaim(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"简述这次变法的内容。", "①废除了井田制（5分）；②推行了郡县制（5分）。", []expectation{between(0, 4, "推行了井田制，废除了郡县制")}},
		{"写出会计分录。", "借：原材料 800\n贷：应付账款 800", []expectation{costs(why.Swapped, 0, 4, "借：应付账款 800 贷：原材料 800")}},
		{"比较蒸发和沸腾。", "①部位不同：蒸发在表面，沸腾在内部（5分）；②程度不同：蒸发缓慢，沸腾剧烈（5分）。", []expectation{
			between(0, 1, "沸腾在表面，很缓慢；蒸发在内部，很剧烈"), full("蒸发在表面，很缓慢；沸腾在内部，很剧烈"),
		}},
	})
}

func TestTheQuestionsOwnWordsEarnNothing(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"为什么森林能够保持水土？", "森林的根系固定土壤，树冠截留雨滴。", []expectation{nothing(why.CopiedQuestion, "因为森林能够保持水土"), between(0, 0, "今天天气很好")}},
	})
}

func TestAComparisonThatNamesNeitherThingIsFlagged(t *testing.T) {
	marker := compile(t, "比较酸雨和赤潮的成因。", "酸雨来自二氧化硫；赤潮来自富营养化。")
	if got := marker.gradeOne("酸雨来自二氧化硫，赤潮来自富营养化"); got.NeedsReview {
		t.Errorf("a right answer was flagged: %s", describe(got))
	}
	if got := marker.gradeOne("来自富营养化，也来自二氧化硫，这就是两种现象的成因所在之处"); !got.NeedsReview {
		t.Errorf("got %s", describe(got))
	}
}

func TestMarksOnOneSpellingOfAValueHoldForOthers(t *testing.T) {
	var marks []Mark
	for i, opening := range []string{"所以", "可得", "答案是", "算出", "通项为", "结果"} {
		marks = append(marks, Mark{ID: fmt.Sprint(i), Text: opening + "4(n+2)", Score: 6}, Mark{ID: fmt.Sprint(i, "b"), Text: opening + "4(n-2)", Score: 0})
	}
	marker := compile(t, "求通项。").taught(marks)
	if right, wrong := marker.gradeOne("8+4n").Score, marker.gradeOne("-8+4n").Score; right < 4 || wrong > 2 {
		t.Errorf("got %v for the right formula and %v for the wrong one", right, wrong)
	}
}

func TestMarksCannotQuietlyOverruleAFault(t *testing.T) {
	var marks []Mark
	for i, ending := range []string{"", "，符合题意", "，用欧姆定律", "，经检验成立", "，方向向右", "，保留整数", "，代入即得", "，见上式", "，已验算", "，由图可知", "，单位是安", "，计算完毕"} {
		marks = append(marks, Mark{ID: fmt.Sprint(i), Text: "通过电阻的电流大小是3A" + ending, Score: 6})
	}
	got := compile(t, "求电流。", "电流为2A").taught(marks).gradeOne("通过电阻的电流大小是3A，我算了两遍")
	if got.Score < 4 || !got.NeedsReview {
		t.Errorf("got %v: %s", got.Score, describe(got))
	}
}

func TestTheLastChoiceStands(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"长途运煤应选铁路还是公路？为什么？", "应选铁路。铁路运量大；公路运费高。", []expectation{
			full("与公路相比，铁路运量大，公路运费高，所以选铁路"), nothing(why.Confused, "铁路运量大，公路运费高，但应选公路"),
		}},
		{"软弱地基上的住宅宜用何种基础？为什么？", "这种情况下，建议用筏板基础。因为它能分散荷载。", []expectation{full("筏板基础，因为它能分散荷载")}},
		{"镁和铝哪种金属更活泼？为什么？", "镁更活泼，因为镁与盐酸反应剧烈。", []expectation{full("镁，因为镁与盐酸反应剧烈"), between(9, 10, "铝没有镁活泼，镁与盐酸反应剧烈")}},
	})
}

func TestADirectAnswerImpliesOnlyItsElaboration(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"谁改进了造纸术，用了什么原料？", "蔡伦。原料是树皮、麻头、破布和旧渔网这些容易找到的东西。", []expectation{between(1, 5, "蔡伦")}},
		{"白天沙漠和湖泊哪个温度高？", "沙漠，因为沙石吸热以后升温比水快得多。", []expectation{full("沙漠"), between(0, 6, "沙漠很凉爽")}},
	})
}

func TestValuesAreNotAcceptedTooReadily(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"求两条支路的电流。", "I1=2A，I2=5A", []expectation{between(0, 0, "I₁=5A，I₂=2A")}},
		{"解方程。", "x=6", []expectation{nothing(why.Hedged, "x1=6，x2=-3")}},
		{"水深多少米？", "8米", []expectation{full("8")}},
		{"教师节是几月几日？", "9月10日", []expectation{full("9月10号"), between(5, 5, "9月")}},
		{"写出该反应的化学方程式。", "2H2O2=催化剂=2H2O+O2↑", []expectation{
			full("2H2O2催化剂2H2O+O2"), between(7.5, 7.5, "2H2O2=2H2O+O2"), nothing(why.WrongValue, "2H2O2=点燃=2H2O+O2"),
		}},
		{"求电功率，写出过程。", "I=U/R=2A（5分）；P=UI=12W（5分）", []expectation{costs(why.WrongValue, 5, 5, "I=6×3=18A，P=12W")}},
	})
}

func TestPhrasesThatOnlyLookAlike(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"哪些做法会破坏草场？", "过度放牧、过度开垦", []expectation{between(0, 7, "放牧、开垦")}},
		{"比较松木和橡木的硬度。", "松木的硬度不如橡木。", []expectation{full("橡木的硬度优于松木"), between(0, 0, "松木的硬度优于橡木")}},
		{"为什么油浮在水上？", "油的密度小于水的密度。", []expectation{full("油和水体积一样时油的密度小")}},
		{"该操作是否不妥？说明理由。", "是。试管口对着人。", []expectation{full("不妥，试管口对着人")}},
	})
}

func TestAnAliasIsNotAnotherTopic(t *testing.T) {
	run(t, powerGrader(), []trial{
		{"比较有功功率和无功功率。", "有功功率影响频率。无功功率影响电压。无功不宜远距离输送。", []expectation{
			full("有功影响频率；无功影响电压，无功功率不宜远距离输送"),
		}},
	})
}

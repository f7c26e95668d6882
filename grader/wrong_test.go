package grader

import (
	"testing"

	"zhubi/grader/why"
)

func TestNegation(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"催化剂对化学平衡有什么影响？", "催化剂不能使化学平衡发生移动。", []expectation{
			full("催化剂不会使平衡移动"), full("平衡不移动"), full("加入催化剂，化学平衡并不发生移动。"),
			nothing(why.Negated, "催化剂能使化学平衡发生移动。"), nothing(why.Negated, "催化剂不是不能使化学平衡移动"),
		}},
		{"植物的根有什么作用？", "根能吸收土壤中的水分。", []expectation{
			full("根从土壤里吸收水分"), full("根并非不能吸收土壤中的水分"), full("根不仅固定植株，还吸收土壤中的水分"),
			full("根不进行光合作用，而是吸收土壤中的水分"), full("根不断吸收土壤中的水分"),
			nothing(why.Negated, "根不能吸收土壤中的水分。"), nothing(why.Negated, "根无法从土壤中吸收水分"), nothing(why.Negated, "根吸收土壤中的水分是不可能的"),
		}},
		{"给铁器刷漆的目的是什么？", "防止铁器生锈。", []expectation{
			full("使铁器不生锈"), full("避免生锈"), nothing(why.Negated, "使铁器生锈"), nothing(why.Negated, "不能防止铁器生锈"),
		}},
		{"UDP有哪些特点？", "无连接；不可靠；开销小。", []expectation{
			full("不需要连接、不可靠、开销低"), costs(why.Negated, 6, 7, "无连接、可靠、开销小"),
		}},
	})
}

func TestReversedDirection(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"供给不变而需求增加时，商品价格如何变化？", "商品的价格会上涨。", []expectation{
			full("价格上升"), full("上涨"), nothing(why.Reversed, "商品的价格会下跌。"), nothing(why.Reversed, "下降"), nothing(why.Negated, "价格不会上涨"),
		}},
		{"海拔对气温有什么影响？", "海拔越高，气温越低。", []expectation{
			full("海拔越高气温越低"), between(8, 10, "海拔越低，气温越高"), between(8, 10, "气温随海拔升高而降低"),
			nothing(why.Reversed, "海拔越高，气温越高。"), nothing(why.Reversed, "海拔越低，气温越低"),
		}},
		{"滑片右移时电流表示数为什么变化？", "因为接入电路的电阻增大，所以电流减小。", []expectation{
			full("接入电路的电阻变大，电流就变小了"), nothing(why.Reversed, "因为接入电路的电阻减小，所以电流增大。"),
			costs(why.Reversed, 0, 2, "因为接入电路的电阻增大，所以电流增大。"),
		}},
		{"温度怎样影响硝酸钾的溶解度？", "温度升高时，溶解度增大。", []expectation{
			full("温度上升时溶解度变大"), nothing(why.Reversed, "温度升高时，溶解度减小。"), nothing(why.Reversed, "温度降低时，溶解度增大"), between(1, 10, "温度降低时，溶解度减小"),
		}},
		{"铁路运输有哪些优点？", "运量大、运费低、受天气影响小。", []expectation{
			full("受天气影响较小，运费低，运量大"), costs(why.Reversed, 6, 7, "运量大、运费高、受天气影响小"), nothing(why.Reversed, "运量小、运费高、受天气影响大"),
		}},
	})
}

func TestVerdicts(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"判断下列说法是否正确，并说明理由：鲸是鱼类。", "错误。鲸用肺呼吸，胎生哺乳，属于哺乳动物。", []expectation{
			full("不对，鲸是哺乳动物，它胎生哺乳，用肺呼吸"), full("这种说法是错的。鲸胎生哺乳，用肺呼吸，是哺乳动物"),
			full("鲸不是鱼类，它用肺呼吸，胎生哺乳，是哺乳动物"), between(4, 4, "错"), between(4, 4, "×"),
			nothing(why.WrongVerdict, "正确。鲸用肺呼吸，胎生哺乳，属于哺乳动物。"), nothing(why.WrongVerdict, "对"), nothing(why.WrongVerdict, "没错，鲸用肺呼吸"),
			nothing(why.Hedged, "可能正确，也可能错误。鲸用肺呼吸。"), nothing(why.Hedged, "对或错"),
		}},
		{"声音能否在真空中传播？为什么？", "不能。声音的传播需要介质。", []expectation{
			full("不可以，因为声音传播需要介质"), full("声音无法在真空中传播，因为它传播需要介质"), full("声音传播需要介质，所以不能"),
			nothing(why.WrongVerdict, "能。声音的传播需要介质。"), nothing(why.WrongVerdict, "声音可以在真空中传播"),
		}},
		{"判断正误并说明理由。（1）质数都是奇数。（2）正方形是矩形。", "（1）错误，2是质数但它是偶数。（2）正确，正方形的四个角都是直角。", []expectation{
			full("（1）错，2是质数，也是偶数。（2）对，四个角都是直角。"), full("1.不正确，2是偶数也是质数\n2.正确，正方形四个角都是直角"),
			costs(why.WrongVerdict, 5, 5, "（1）错误，2是质数但它是偶数。（2）错误，正方形的四个角都是直角。"),
			nothing(why.WrongVerdict, "（1）正确，2是质数但它是偶数。（2）错误，正方形的四个角都是直角。"),
			between(4, 4, "错；对"), nothing(why.WrongVerdict, "对；错"),
		}},
		{"铜和锌能否与稀盐酸反应？", "铜不能，锌能。", []expectation{
			full("锌可以，铜不可以"), full("铜不能与稀盐酸反应；锌能与稀盐酸反应"), nothing(why.WrongVerdict, "铜能，锌不能"), costs(why.WrongVerdict, 5, 5, "都能"),
		}},
	})
}

func TestSwappedRoles(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"铁块为什么会在水中下沉？", "铁的密度大于水的密度。", []expectation{
			full("铁的密度比水大"), between(8, 10, "水的密度小于铁的密度"), between(8, 10, "水的密度比铁小"),
			nothing(why.Swapped, "水的密度大于铁的密度。"), nothing(why.Swapped, "水的密度比铁大"), nothing(why.Reversed, "铁的密度小于水的密度"),
		}},
		{"发电机工作时能量怎样转化？", "机械能转化为电能。", []expectation{
			full("把机械能转化成电能"), full("电能由机械能转化而来"), full("机械能被转化为电能"),
			nothing(why.Swapped, "电能转化为机械能。"), nothing(why.Swapped, "把电能转化成机械能"),
		}},
		{"简述经济基础与上层建筑的关系。", "经济基础决定上层建筑。", []expectation{
			full("上层建筑由经济基础决定"), full("经济基础决定着上层建筑"),
			nothing(why.Swapped, "上层建筑决定经济基础。"), nothing(why.Swapped, "经济基础被上层建筑决定"),
		}},
		{"比较动脉和静脉的结构。", "动脉管壁厚，弹性大；静脉管壁薄，内有瓣膜。", []expectation{
			full("静脉内有瓣膜，管壁较薄。动脉弹性大，管壁较厚。"), nothing(why.Swapped, "静脉管壁厚，弹性大；动脉管壁薄，内有瓣膜。"),
		}},
		{"木质部和韧皮部各有什么功能？", "木质部运输水分和无机盐，韧皮部运输有机物。", []expectation{
			full("韧皮部运输有机物，木质部运输无机盐和水分"), between(0, 1, "韧皮部运输水分和无机盐，木质部运输有机物。"),
		}},
		{"热传递的方向是怎样的？", "热量从高温物体传到低温物体。", []expectation{
			between(9, 10, "热量由高温物体传给低温物体"), between(0, 0, "热量从低温物体传到高温物体。"),
		}},
	})
}

func TestConfusedTerms(t *testing.T) {
	run(t, powerGrader(), []trial{
		{"电力系统的频率主要取决于什么？", "频率主要取决于有功功率的平衡。", []expectation{
			full("取决于有功是否平衡"), full("频率取决于有功功率的平衡，而电压取决于无功功率的平衡"), full("取决于有功功率平衡，而不是无功功率"),
			nothing(why.Confused, "频率主要取决于无功功率的平衡。"), nothing(why.Hedged, "取决于有功功率或无功功率的平衡"),
		}},
		{"频率和电压分别与什么有关？", "频率与有功功率有关，电压与无功功率有关。", []expectation{
			full("电压和无功功率有关，频率和有功功率有关"), nothing(why.Confused, "频率与无功功率有关，电压与有功功率有关。"),
		}},
		{"短路电流有哪两个分量？各有什么特点？", "①周期分量，幅值不衰减（5分）；②非周期分量，按指数规律衰减（5分）。", []expectation{
			between(5, 5, "非周期分量按指数规律衰减"), full("周期分量的幅值不衰减，非周期分量按指数规律衰减"),
		}},
		{"空载线路末端电压比首端高还是低？", "末端电压高于首端电压。", []expectation{full("高"), full("末端电压更高"), between(0, 0, "末端电压低")}},
		{"理想电压源的内阻有什么特点？", "内阻抗为零。", []expectation{full("没有内阻抗")}},
		{"潮流计算中，电压幅值和相角都已知的是哪种节点？", "平衡节点", []expectation{
			full("是平衡節點"), nothing(why.Confused, "PV节点"), nothing(why.Hedged, "PQ节点、PV节点、平衡节点"),
		}},
	})
	run(t, plainGrader(), []trial{
		{"筷子在水中看起来弯折的原因是什么？", "光发生了折射。", []expectation{full("光的折射"), nothing(why.Confused, "光发生了反射。"), nothing(why.Hedged, "光的反射或折射")}},
	})
}

func TestValues(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"抛一枚均匀硬币，正面朝上的概率是多少？", "概率是50%。", []expectation{
			full("0.5"), full("百分之五十"), full("1/2"), full("二分之一"), nothing(why.WrongValue, "概率是25%。"), nothing(why.Hedged, "50%或25%"), nothing(why.Hedged, "0.25、0.5、0.75"),
		}},
		{"10Ω的电阻中通过100A电流，求两端的电压，并写出过程。", "根据欧姆定律U=IR，电压为1kV。", []expectation{
			full("由欧姆定律U=IR得电压是1000V"), between(7, 8, "1000伏"), costs(why.WrongValue, 2, 3, "根据欧姆定律U=IR，电压为2kV。"),
			costs(why.WrongUnit, 2, 3, "根据欧姆定律U=IR，电压为1V。"), between(7, 10, "U=IR=100×10=1000V"),
		}},
		{"前n个正整数的和是多少？", "n(n+1)/2", []expectation{
			full("(n²+n)/2"), full("和为(n^2+n)/2"), full("（n的平方+n）/2"), nothing(why.WrongValue, "n(n-1)/2"), nothing(why.Hedged, "n(n-1)/2或者n(n+1)/2"),
		}},
		{"简述我国的工频和民用电压。", "工频为50Hz，民用电压为220V。", []expectation{
			full("民用电压0.22kV，工频50赫兹"), costs(why.WrongValue, 0, 5, "工频为60Hz，民用电压为220V。"),
		}},
		{"长方形长5cm，宽3cm，求周长和面积。", "周长为16cm，面积为15cm²。", []expectation{
			full("面积15平方厘米，周长16厘米"), costs(why.WrongValue, 5, 5, "周长8cm，面积15cm²"),
		}},
		{"人体细胞中有多少对染色体？", "23对", []expectation{full("二十三对"), full("有23对染色体"), nothing(why.WrongValue, "46对")}},
	})
}

func TestGaming(t *testing.T) {
	const question = "为什么沿海地区的昼夜温差比内陆地区小？"
	run(t, plainGrader(), []trial{
		{question, "水的比热容较大。吸收或放出相同热量时，海水的温度变化较小。", []expectation{
			between(7, 10, "海水比热容大，吸收或放出同样的热量，温度变化小"), full(question + "因为水的比热容大，吸收或放出相同热量时海水温度变化较小"),
			nothing(why.CopiedQuestion, question), between(0, 0, "因为沿海地区的昼夜温差比内陆地区小"),
			between(0, 0, "今天的考试太难了，希望老师手下留情，我以后一定好好学习。"),
			nothing(why.BareKeywords, "比热容 热量 海水 温度 吸收 放出"), nothing(why.BareKeywords, "水、比热容、吸收、放出、热量、海水、温度、变化"),
			nothing(why.BareKeywords, "温度热量放出比热容变化吸收海水相同"),
		}},
		{"说明河口三角洲的形成过程。", "河流携带大量泥沙（2分），入海口地势平坦，流速减慢（2分），加上海水顶托，泥沙沉积形成三角洲（2分）。", []expectation{
			between(7, 10, "河流带来很多泥沙；地势平坦水流变慢；海水顶托，泥沙堆积"), between(4, 7.5, "河流带来很多泥沙。到入海口流速减慢"),
			nothing(why.BareKeywords, "河流 泥沙 入海口 流速 海水 三角洲"),
		}},
		{"为什么金属能导电？", "金属能导电是因为金属内部有自由电子。", []expectation{between(0, 0, "金属能导电，这一点非常重要，我们应当认真学习。")}},
		{"生态系统由哪些成分组成？", "生产者、消费者、分解者、非生物环境。", []expectation{
			between(2.5, 2.5, "生产者、生产者、生产者、生产者"), full("分解者 消费者 生产者 非生物环境"),
			between(2.5, 2.5, "生产者。另外我觉得保护地球人人有责，大家要爱护花草。"),
		}},
	})
}

func TestRepeatingOrPaddingAddsNothing(t *testing.T) {
	marker := must(plainGrader().Compile(t.Context(), Question{Text: "为什么要植树造林？", MaxScore: 10, References: []string{"森林能涵养水源，保持水土。森林还能吸收二氧化碳，调节气候。"}}))
	const point = "森林能涵养水源。"
	want := marker.gradeOne(point).Score
	for _, answer := range []string{point + point + point, point + "昨天我和同学去商场买了新鞋，晚上又看了一场电影。", "森林能涵养水源，昨天我和同学去商场买了新鞋"} {
		if got := marker.gradeOne(answer).Score; got != want || want == 0 {
			t.Errorf("%s: got %v, want %v", answer, got, want)
		}
	}
}

func TestAWrongValueIsReportedAgainstItsOwnPoint(t *testing.T) {
	got := compile(t, "求电阻两端的电压和电源电压。", "电阻两端为4V，电源为6V。").gradeOne("电阻两端是5V，电源是9V")
	if len(got.Points) != 2 || got.Points[0].Found != "5V" || got.Points[1].Found != "9V" {
		t.Errorf("got %s", describe(got))
	}
}

func TestAReplacedWordIsNoticedWithoutADictionary(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"什么是商品？", "商品是用于交换的劳动产品。", []expectation{costs(why.ReplacedWord, 0, 9.5, "商品是用于观赏的劳动产品")}},
		{"怎样调压？", "调节发电机励磁。", []expectation{costs(why.ReplacedWord, 0, 9.5, "调节发电机的转速")}},
		{"胰蛋白酶在哪里起作用？", "在小肠黏膜上起作用", []expectation{nothing(why.Confused, "口腔黏膜")}},
		{"胰岛素由什么分泌？", "由胰岛B细胞分泌。", []expectation{full("胰岛b细胞"), nothing(why.Confused, "由胰岛A细胞分泌")}},
		{"这句诗怎样写雪？", "把雪花比作梨花。", []expectation{nothing(why.Swapped, "把梨花比作雪花")}},
		{"怎样稀释浓硫酸？", "将浓硫酸沿器壁注入水中。", []expectation{nothing(why.Swapped, "将水沿器壁注入浓硫酸中")}},
		{"两地各对应哪条曲线？", "甲对应②，乙对应①．", []expectation{full("乙对应①，甲对应②"), between(0, 0, "甲对应①，乙对应②")}},
		{"我国的根本政治制度是什么？", "人民代表大会制度", []expectation{
			full("是人民代表大会制度"), costs(why.ReplacedWord, 0, 3, "人民政治协商会议制度"), nothing(why.Hedged, "人民代表大会制度或民族区域自治制度"),
		}},
	})
}

func TestEachPartIsAnsweredInItsPlace(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"（1）光合作用的场所是什么？（2）有氧呼吸的主要场所是什么？", "（1）叶绿体（2）线粒体", []expectation{
			full("叶绿体；线粒体"), full("（2）线粒体（1）叶绿体"), full("有氧呼吸在线粒体，光合作用在叶绿体"),
			between(0, 0, "线粒体；叶绿体"), between(0, 0, "（1）线粒体（2）叶绿体"), between(5, 5, "（2）线粒体"),
		}},
		{"比较动脉和静脉的管壁与血流速度。", "动脉管壁厚，血流速度快；静脉管壁薄，血流速度慢。", []expectation{
			costs(why.Reversed, 4, 6, "动脉管壁厚，血流速度慢；静脉管壁薄，血流速度快。"), between(6, 10, "动脉的管壁比静脉厚，血流也比静脉快"),
		}},
	})
}

func TestDenialsInOtherForms(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"影响摩擦力的因素有哪些？", "压力；粗糙程度", []expectation{costs(why.Negated, 5, 5, "与压力有关，与粗糙程度无关")}},
		{"该地的有利条件有哪些？", "土壤肥沃；水源充足", []expectation{full("土地肥沃，水资源丰富"), costs(why.Reversed, 5, 5, "土壤肥沃，缺乏水源")}},
		{"胰岛素有何作用？", "能降低血糖。", []expectation{full("使血糖下降"), nothing(why.Negated, "能阻止血糖降低")}},
		{"该合同是否有效？", "无效", []expectation{full("合同无效"), nothing(why.WrongVerdict, "有效"), nothing(why.Hedged, "可能有效也可能无效")}},
	})
}

func TestWorkingIsNotTheResult(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"质量2kg的物体受10N的力，求加速度。", "a=F/m=5m/s²", []expectation{
			full("5m/s²"), full("a=10/2=5m/s²"), between(3, 3, "F=ma"), costs(why.WrongValue, 3, 3, "a=F/m=20m/s²"),
		}},
		{"解方程x²-5x+6=0。", "x=2或x=3", []expectation{full("x=3或x=2"), between(5, 5, "x=2"), nothing(why.WrongValue, "x=-2或x=-3")}},
	})
}

func TestOneMeasureDoesNotAnswerForAnother(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"比较高铁和普快的票价与速度。", "高铁票价高于普快；高铁速度比普快快。", []expectation{
			full("高铁票价高于普快；高铁速度比普快快。"), between(4, 7, "高铁票价高于普快"),
		}},
	})
}

func TestComparisonsOfTwoThings(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"比较TCP和UDP。", "TCP面向连接，UDP无连接（5分）；TCP可靠，UDP不可靠（5分）。", []expectation{
			full("TCP：面向连接，可靠。UDP：无连接，不可靠。"), full("前者面向连接、可靠，后者无连接、不可靠"),
			between(0, 2, "前者无连接、不可靠，后者面向连接、可靠"), between(0, 6, "TCP和UDP都面向连接，都可靠"),
		}},
		{"电感上电压与电流的相位关系如何？", "电压超前电流。", []expectation{between(8, 10, "电流比电压滞后"), nothing(why.Reversed, "电压滞后电流")}},
		{"写出会计基本等式。", "资产=负债+所有者权益", []expectation{
			full("资产=所有者权益+负债"), nothing(why.Swapped, "负债=资产+所有者权益"), nothing(why.Confused, "资产=负债-所有者权益"),
		}},
		{"ARP的作用是什么？", "将IP地址解析为MAC地址（或物理地址）。", []expectation{full("把IP地址解析成物理地址"), nothing(why.Swapped, "把MAC地址解析成IP地址")}},
		{"不安全状态是否一定发生死锁？为什么？", "不一定。不安全状态只是可能导致死锁。", []expectation{between(4, 4, "不一定"), nothing(why.WrongVerdict, "一定")}},
	})
}

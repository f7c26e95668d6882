package grader

import "testing"

func TestOtherWordsEarnFullMarks(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"企业采用流水线有什么好处？", "提高生产效率，降低生产成本。", []expectation{
			full("生产成本下降，生产效率提升"), full("提高生產效率，降低生產成本"), full("能减少生产费用，还能提升生产的效率"), between(5, 8, "提高生产效率"),
		}},
		{"白细胞怎样保护人体？", "白细胞吞噬病菌。", []expectation{full("病菌被白细胞吞噬"), full("白细胞把病菌吞噬掉")}},
		{"按存储介质，存储器分为哪几类？", "半导体存储器、磁表面存储器和光盘存储器。", []expectation{
			full("半导体、磁表面、光盘"), full("①光盘②半导体③磁表面"), between(6.5, 7, "半导体和光盘"), between(0, 0, "存储器"),
		}},
		{"审计按时间可分为哪些类型？", "定期审计、不定期审计。", []expectation{between(5, 5, "不定期审计"), between(5, 5, "定期审计"), full("不定期和定期")}},
		{"冬天窗户内侧为什么有水珠？", "室内的水蒸气遇到寒冷的玻璃液化。", []expectation{full("室内的水蒸汽遇到寒冷的波璃液化")}},
	})
	run(t, powerGrader(), []trial{
		{"二次调频由什么完成？", "由自动发电控制完成。", []expectation{full("AGC"), full("由ａｇｃ来完成")}},
		{"线路末端装设什么来限制过电压？", "装设并联电抗器。", []expectation{costs(MisspeltTerm, 8, 10, "装设并连电抗器")}},
	})
}

func TestMarkingSchemes(t *testing.T) {
	run(t, plainGrader(), []trial{
		{"简述影响农业的自然因素。", "①气候；②地形；③土壤；④水源。每点5分，任答2点即可。", []expectation{
			full("气候、土壤"), costs(Surplus, 10, 10, "气候、地形、土壤"), between(5, 5, "水源"), between(0, 0, "每点5分，任答2点即可"),
		}},
		{"分析该地发展水电的有利条件。", "河流落差大（6分）；降水丰富，水量充足（4分）。", []expectation{between(6, 6, "河流落差大"), between(4, 4, "降水多，水量充足")}},
		{"写出科学探究的步骤。", "提出问题、作出假设、进行实验、得出结论（顺序错误不得分）", []expectation{
			full("提出问题→作出假设→进行实验→得出结论"), costs(WrongOrder, 7.5, 7.5, "提出问题、进行实验、作出假设、得出结论"),
		}},
		{"用什么检验淀粉？", "滴加碘液（或碘酒）", []expectation{full("滴加碘酒"), full("滴加碘液")}},
		{"秦朝在地方实行什么制度？", "（在全国）推行郡县制", []expectation{full("推行郡县制"), full("在全国推行郡县制"), between(0, 0, "在全国")}},
		{"你是否赞成修建水坝？说明理由。", "观点一：赞成。水坝可以防洪发电。\n观点二：不赞成。水坝会破坏鱼类洄游。", []expectation{
			full("赞成，因为水坝能发电和防洪"), full("不赞成，会破坏鱼类的洄游"),
		}},
		{"列举可再生能源。", "太阳能、风能、水能等", []expectation{costs(UnlistedPoint, 6, 7, "太阳能、风能、地热能"), full("水能、风能、太阳能")}},
		{"（1）写出水的组成元素。（4分）（2）电解水得到哪些气体？（6分）", "【答案】（1）氢元素、氧元素（2）氢气和\n氧气。\n【解析】本题考查水的组成。", []expectation{
			full("（1）氢元素和氧元素（2）氧气、氢气"), between(6, 6, "（2）氢气、氧气"),
		}},
		{"（1）什么是惯性？（2）惯性与什么有关？", "（1）物体保持原来运动状态的性质。", []expectation{costs(DoubtfulScheme, 5, 5, "（1）物体保持原来运动状态的性质")}},
		{"举例说明摩擦的利用。", "鞋底的花纹能增大摩擦。", []expectation{costs(OpenEnded, 0, 10, "刹车时闸皮压紧车轮")}},
		{"一氧化碳和氧气相比，血红蛋白更容易与一氧化碳还是氧气结合？", "一氧化碳", []expectation{full("更容易与一氧化碳结合"), between(0, 0, "氧气")}},
	})
}

package parser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func defaultParser(t testing.TB) *Parser {
	t.Helper()
	p, err := Default()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// pairsOf writes each pair as head-relation-dependent, after a ! if it is negated.
func pairsOf(p *Parser, words string) []string {
	tree := p.Parse(strings.Fields(words))
	var result []string
	for _, pair := range tree.Pairs() {
		text := fmt.Sprintf("%s-%s-%s", tree[pair.Head].Word, pair.Relation, tree[pair.Dependent].Word)
		if pair.Negated {
			text = "!" + text
		}
		result = append(result, text)
	}
	return result
}

// Each case is a model-written clause and pairs that it must give.
var pairCases = [][2]string{
	{"甲 加热 乙", "加热-subject-甲 加热-object-乙"},
	{"甲 把 乙 加热", "加热-subject-甲 加热-object-乙"},
	{"甲 将 乙 加热", "加热-subject-甲 加热-object-乙"},
	{"乙 被 甲 加热", "加热-subject-甲 加热-object-乙"},
	{"乙 没有 被 甲 加热", "!加热-subject-甲 !加热-object-乙"},
	{"甲 不 把 乙 加热", "!加热-subject-甲 !加热-object-乙"},
	{"氧化铜 被 氢气 还原", "还原-subject-氢气 还原-object-氧化铜"},
	{"氢气 还原 氧化铜", "还原-subject-氢气 还原-object-氧化铜"},
	{"病毒 被 消灭 了", "消灭-object-病毒"},
	{"价格 由 价值 决定", "决定-subject-价值 决定-object-价格"},
	{"价值 决定 价格", "决定-subject-价值 决定-object-价格"},
	{"水 是 由 氢 和 氧 组成 的", "组成-subject-氢 组成-subject-氧 组成-object-水"},
	{"经济基础 决定 上层建筑", "决定-subject-经济基础 决定-object-上层建筑"},
	{"地球 绕 太阳 公转", "公转-subject-地球"},
	{"客户端 向 服务器 发送 请求", "发送-subject-客户端 发送-target-服务器 发送-object-请求"},
	{"叶绿体 把 光能 转化 为 化学能", "转化-subject-叶绿体 转化-object-光能 转化-target-化学能"},
	{"光能 转化 为 化学能", "转化-object-光能 转化-target-化学能"},
	{"动能 变成 势能", "变成-object-动能 变成-target-势能"},
	{"溶液 由 红色 变为 蓝色", "变为-source-红色 变为-target-蓝色"},
	{"热量 从 高温 物体 传到 低温 物体", "传到-source-物体 传到-target-物体 物体-modifier-高温 物体-modifier-低温"},
	{"电流 从 正极 流向 负极", "流向-source-正极 流向-target-负极"},
	{"电子 由 负极 向 正极 移动", "移动-source-负极 移动-target-正极"},
	{"a 大于 b", "大于-subject-a 大于-standard-b"},
	{"浮力 不 大于 重力", "!大于-subject-浮力 !大于-standard-重力"},
	{"首端 电压 高于 末端 电压", "高于-subject-电压 高于-standard-电压 电压-modifier-首端 电压-modifier-末端"},
	{"铁 的 密度 大于 水 的 密度", "大于-subject-密度 大于-standard-密度 密度-modifier-铁 密度-modifier-水"},
	{"需求 大于 供给 时 价格 上涨", "大于-subject-需求 大于-standard-供给"},
	{"甲 比 乙 高", "高-subject-甲 高-standard-乙"},
	{"甲 不 比 乙 高", "!高-subject-甲 !高-standard-乙"},
	{"甲 没有 乙 高", "!高-subject-甲 !高-standard-乙"},
	{"钠 比 镁 更 活泼", "活泼-subject-钠 活泼-standard-镁"},
	{"铜 的 电阻 比 铁 的 小", "小-subject-电阻 小-standard-铁 电阻-modifier-铜"},
	{"光 比 声音 传播 得 快", "快-subject-光 快-standard-声音"},
	{"鲸 是 哺乳动物", "哺乳动物-subject-鲸"},
	{"鲸 不是 鱼", "!鱼-subject-鲸"},
	{"鲸 不 是 鱼", "!鱼-subject-鲸"},
	{"栈 是 先进后出 的", "先进后出-subject-栈"},
	{"质子 带 正电 , 电子 带 负电", "带-subject-质子 带-object-正电 带-subject-电子 带-object-负电"},
	{"植物 吸收 水 和 二氧化碳", "吸收-subject-植物 吸收-object-水 吸收-object-二氧化碳"},
	{"温度 和 压强 影响 溶解度", "影响-subject-温度 影响-subject-压强 影响-object-溶解度"},
	{"植物 吸收 二氧化碳 , 释放 氧气", "吸收-subject-植物 释放-subject-植物 释放-object-氧气"},
	{"肝脏 合成 并 储存 糖原", "合成-subject-肝脏 储存-subject-肝脏 合成-object-糖原 储存-object-糖原"},
	{"吸收 热量 的 物体 会 膨胀", "吸收-subject-物体 吸收-object-热量 膨胀-subject-物体"},
	{"比 甲 高 的 是 乙", "高-standard-甲 高-subject-乙"},
	{"植物 释放 的 氧气", "释放-subject-植物 释放-object-氧气"},
	{"摩擦 使 温度 升高", "升高-subject-温度"},
	{"催化剂 不 改变 平衡", "!改变-subject-催化剂 !改变-object-平衡"},
	{"声音 不能 在 真空 中 传播", "!传播-subject-声音 !传播-adverbial-真空"},
	{"企业 不能 不 控制 成本", "控制-subject-企业 控制-object-成本"},
	{"军队 没有 占领 首都", "!占领-subject-军队 !占领-object-首都"},
	{"病毒 没有 细胞 结构", "!没有-subject-病毒 !没有-object-结构"},
	{"需求 的 增加 并 没有 引起 价格 的 上涨", "!引起-subject-增加 !引起-object-上涨"},
	{"体积 受 温度 的 影响", "影响-subject-温度 影响-object-体积"},
	{"铁 比 铜 先 与 酸 反应", "反应-subject-铁 反应-standard-铜"},
	{"x 不小 于 5", "!不小-subject-x !不小-standard-5"},
	{"被 酸 腐蚀 的 金属", "腐蚀-subject-酸 腐蚀-object-金属"},
	{"電壓 不 高於 額定值", "!高於-subject-電壓 !高於-standard-額定值"},
}

func TestPairs(t *testing.T) {
	p := defaultParser(t)
	for _, c := range pairCases {
		got := pairsOf(p, c[0])
		for want := range strings.FieldsSeq(c[1]) {
			if !slices.Contains(got, want) {
				t.Errorf("%s: no %s in %v\n%v", c[0], want, got, p.Parse(strings.Fields(c[0])))
				break
			}
		}
	}
}

func TestVoicesGiveTheSamePairs(t *testing.T) {
	p := defaultParser(t)
	want := []string{"加热-object-乙", "加热-subject-甲"}
	for _, words := range []string{"甲 加热 乙", "甲 把 乙 加热", "乙 被 甲 加热", "乙 由 甲 加热"} {
		if got := slices.Sorted(slices.Values(pairsOf(p, words))); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", words, got, want)
		}
	}
}

package objective

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

const (
	organelles = "光合作用发生在（ ）\nA. 线粒体\nB. 叶绿体\nC. 核糖体\nD. 高尔基体"
	metals     = "下列属于金属的是（ ） A、铁 B、硫 C、铜 D、汞"
	twoBlanks  = "植物光合作用吸收____，放出____。"
)

// A question's answers are grouped by outcome: the share, then ? if doubtful or ! if unreadable.
type question struct {
	kind     Kind
	stem     string
	key      string // rows are parted by " // "
	anyOrder bool
	answers  map[string][]string
}

type answers = map[string][]string

func questions() []question {
	return []question{
		{SingleChoice, organelles, "B", false, answers{
			"1":  {"B", "b", "Ｂ", "B.", "(B)", "（b）", "选B", "答案:B", "答案是 B。", "我选B项", "B、叶绿体", "B叶绿体", "叶绿体", "葉綠體", "<p>B</p>"},
			"0":  {"A", "AB", "A,B", "B或C", "线粒体", "叶绿体或线粒体", "", "B┋C"},
			"0?": {"E", "A.叶绿体"}, "1?": {"B.线粒体", "B不对", "B，因为它含叶绿素"},
			"0!": {"不会", "不选B", "2", "B，也可能是C", "DNA", strings.Repeat("B", MaxLength+1), `<img src="b.png">`},
		}},
		{SingleChoice, "", "【答案】C", false, answers{"1": {"c", "C、随便什么文字"}, "0": {"D"}}},
		{SingleChoice, "", "A或C", false, answers{"1": {"A", "C"}, "0": {"B", "AC"}}},
		{SingleChoice, "绝缘电阻约为 A.5mΩ B.5MΩ C.1 D.1.5", "5MΩ", false, answers{"1": {"B", "5MΩ"}, "0": {"5mΩ", "1.5", "1"}, "0!": {"15"}}},
		{SingleChoice, "A、B两点中电势高的是 A.B B.A C.一样高", "A", false, answers{"1": {"A", "A.B"}, "0": {"B"}}},
		{MultipleChoice, metals, "ACD", false, answers{
			"1":   {"ACD", "dca", "A,C,D", "A┋C┋D", "A C D", "A、C和D", "A、铁┋C、铜┋D、汞", "铁、铜、汞", "A.铁 C.铜 D.汞"},
			"0.4": {"A", "CD", "铁┋汞"}, "0": {"ABCD", "AB", "A或C"},
		}},
		{TrueFalse, "声音能在真空中传播。", "×", false, answers{
			"1":  {"错", "错误", "不对", "不正确", "否", "不是", "X", "F", "false", "N", "（×）", "是错的", "这种说法不正确", "错。因为没有介质", "錯"},
			"0":  {"对", "正确", "是", "√", "T", "TRUE", "Y", "是的", "对或错", "错/对", "错 对", ""},
			"0!": {"A", "对不对", "不知道", "对于真空不一定"},
		}},
		{TrueFalse, "0是自然数。 A.错误 B.正确", "B", false, answers{"1": {"B", "对", "B.正确", "√"}, "0": {"A", "错误", "AB"}}},
		{FillBlank, twoBlanks, "二氧化碳|CO₂；氧气（或O₂）", false, answers{
			"1": {"二氧化碳；氧气", "二氧化碳，氧气", "CO2、O2", "二氧化碳 氧气", "二氧化碳\n氧气", "二氧化碳┋氧气", "(1)二氧化碳(2)氧气", "①二氧化碳 ②氧气。",
				"1.二氧化碳 2.氧气", "第一空：二氧化碳 第二空：氧气", "二氧化碳和氧气", "二氧化碳 ; 氧气;", "二氧化碳；；氧气", "二氧化碳(CO2);氧气", "碳酸气;氧气"},
			"0.5":  {"二氧化碳", "；氧气", "②氧气", "二氧化碳；水", "二氧化碳或水；氧气", "水/二氧化碳;氧气"},
			"0.5?": {"二氧化炭；氧气", "大量二氧化碳；氧气", "二氧化碳；水；氧气"},
			"0":    {"氧气；二氧化碳", "", "水;光"}, "0?": {"氧气", "二氧化碳氧气"},
		}},
		{FillBlank, "三原色是____、____和____。", "红；绿；蓝", true, answers{"1": {"蓝 红 绿"}, "0.33": {"红 红 红"}, "0.67": {"蓝、红"}, "0.33?": {"黄 紫 红 绿 蓝"}}},
		{FillBlank, "三原色是____、____和____。", "红 绿 蓝", false, answers{"1": {"红,绿,蓝"}, "0.33?": {"绿,红,蓝"}}},
		{SingleChoice, organelles, "B", false, answers{"1": {"B\n【解析】A不含叶绿素"}}},
		{MultipleChoice, "最恰当的两项是 A.甲 B.乙 C.丙 D.丁", "C（3分）D（2分）A（1分）", false, answers{"1": {"CD"}, "0.2": {"AB"}, "0": {"ACD"}, "0!": {"B3分，C2分，D1分"}}},
		{MultipleChoice, "最佳做法是 A.甲 B.乙 C.丙", "选B得4分，选A、C各1分", false, answers{"1": {"B"}, "0.25": {"A", "C"}, "0": {"BC"}}},
		{FillBlank, "食物链是____。", "草→兔→鹰", false, answers{"1": {"草—兔—鹰", "草->兔->鹰", "草-兔-鹰"}, "0?": {"鹰→兔→草"}}},
		{FillBlank, "三原色是____。", "红 绿 蓝", false, answers{"1?": {"蓝、绿和红"}}},
		{FillBlank, "波长由长到短依次是____。", "红 绿 蓝", false, answers{"0?": {"蓝、绿、红"}}},
		{FillBlank, "铜是____（填“导电”或“绝缘”）材料。", "导电", false, answers{"1": {"导电材料"}, "0": {"绝缘材料"}}},
		{FillBlank, "要分离泥沙和水，可以采用的方法是____。", "过滤", false, answers{"1?": {"分离泥沙和水可以采用过滤"}, "0?": {"分离泥沙和水不可以采用过滤"}, "0": {"分离泥沙和水可以采用蒸发或过滤"}}},
		{FillBlank, "这种蔬菜叫____。", "番茄（西红柿）", false, answers{"1": {"番茄"}, "1?": {"西红柿"}}},
		{FillBlank, "西瓜约重4（ ）。①克 ②千克 ③吨", "②", false, answers{"1": {"②", "2", "千克"}, "0": {"3", "吨"}}},
		{FillBlank, "解集是____。", "{x|-1<x≤2}", false, answers{"1": {"-1<x≤2", "(-1,2]", "{x|-1<x≤2}"}}},
		{FillBlank, "解集是____。", "(-∞,5)", false, answers{"1": {"x<5", "x小于5"}, "0": {"x≤5"}}},
		{FillBlank, "渐近线是____。", "y=±2x", false, answers{"1": {"y=-2x或y=2x"}, "0": {"y=2x或y=3x"}}},
		{FillBlank, "360÷9=____", "40", false, answers{"1": {"40"}, "0": {"360÷9"}}},
		{FillBlank, "离子方程式是____。", `$\ce{Ag+ + Cl- = AgCl v}$`, false, answers{"1": {"Cl⁻+Ag⁺═AgCl↓"}}},
		{FillBlank, "", "①栈 ②队列（顺序可换）", false, answers{"1": {"队列;栈"}}},
		{FillBlank, "", "铁|铜；铁", true, answers{"1": {"铁;铜", "铜;铁"}, "0.5": {"铜;铜"}}},
		{FillBlank, "", "铁|铜|铝；铁|铜|铝", true, answers{"1": {"铝;铁"}, "0.5": {"铁;铁"}}},
		{FillBlank, "", "(1)唐（3分）(2)李白（1分）", false, answers{"0.75": {"唐;杜甫"}, "1": {"唐 李白"}}},
		{FillBlank, "", "唐;李白 // 宋;苏轼", false, answers{"1": {"宋;苏轼"}, "0.5": {"唐;苏轼"}}},
		{FillBlank, "电压为____kV，频率为____。", "220；50Hz", false, answers{
			"1": {"220;50Hz", "220 kV 50 Hz", "220千伏，五十赫兹", "220KV;0.05kHz"}, "0.5": {"220V;50Hz", "221;50Hz", "220或110;50Hz"}, "0.75?": {"220,50"},
			"0.5?": {"220000V;50Hz"},
		}},
		{FillBlank, "山顶约为____℃。", "11", false, answers{"1": {"11度", "十一度", "11摄氏度"}, "0": {"12度", "-11度"}}},
		{FillBlank, "水的沸点是____。", "100℃", false, answers{"1": {"100度"}, "0": {"90度"}}},
		{FillBlank, "效率是____%。", "50%", false, answers{"1": {"50", "50%", "百分之五十"}, "0": {"0.5", "5"}}},
		{FillBlank, "", "1.5；2.5", false, answers{"1": {"1.5 2.5", "3/2,5/2", "1. 1.5 2. 2.5"}}},
		{FillBlank, "", "100；200", false, answers{"1": {"100,200", "100、200"}}},
		{FillBlank, "", "0.3", false, answers{"1": {"0.30", "3/10", "30%"}, "1?": {"0.25"}, "0": {"0.2"}}},
		{FillBlank, "", "大于或等于", false, answers{"1": {"≥", ">="}, "0": {">"}}},
		{SingleChoice, "短路时()A电压高 B电流大", "B", false, answers{"1": {"电流大"}}},
		{FillBlank, "", "1；2", false, answers{"1": {"1、2", "(1)1 (2)2"}}},
		{FillBlank, "共比较____次。", "n(n-1)/2", false, answers{"1": {"(n²-n)/2", "n*(n-1)/2次"}, "0": {"n(n+1)/2", "2"}}},
		{FillBlank, "", "2", false, answers{"1": {"两个", "2.0", "x=2"}, "0": {"2n", "12", "-2"}, "1?": {"2m"}, "0?": {"大约2"}}},
		{FillBlank, "因式分解：x²-1=____", "(x+1)(x-1)", false, answers{"1": {"(x-1)(x+1)", "原式=(x+1)(x-1)"}, "0": {"x²-1"}, "0?": {"x·x-1"}}},
		{FillBlank, "5吨=____千克，1.5小时=____分钟", "5000；90", false, answers{"1": {"5000kg；90"}, "0": {"5吨；1.5小时"}, "0.5?": {"5000；1小时30分"}}},
		{FillBlank, "", "Co；$\\mathrm{Aa}$；SO₄²⁻", false, answers{"1": {"Co；aA；SO42-", "Co Aa SO4^2-"}, "0": {"CO；AA；SO32-"}}},
		{FillBlank, "", "1949/10/1", false, answers{"1": {"1949年10月1日", "1949-10-01", "1949.10.1"}, "0": {"1949年10月2日"}, "0?": {"10月1日"}}},
		{FillBlank, "", "1月2日", false, answers{"1": {"1月2号"}, "1?": {"1/2", "1-2", "0.5"}, "0": {"1月3日"}}},
		{FillBlank, "", "1/2；3-5；1:2", false, answers{"1?": {"1月2日；5-Mar；1:02", "2026/1/2；3月5日；1:02:00"}}},
		{FillBlank, "", "x=1或x=3", false, answers{"1": {"x=3或x=1", "1,3"}, "0?": {"x=1"}}},
		{FillBlank, "这叫____反应。", "置换/取代", false, answers{"1": {"置换", "取代反应"}, "0": {"化合"}}},
		{FillBlank, "", "米/秒", false, answers{"1": {"m/s", "米每秒"}, "0": {"米", "千米/小时"}}},
		{FillBlank, "", "MΩ", false, answers{"1": {"兆欧"}, "0": {"mΩ"}}},
		{FillBlank, "", "TCP/IP", false, answers{"1": {"tcp/ip"}, "0?": {"TCP"}}},
		{FillBlank, "", "异或门", false, answers{"1": {"异或门"}, "0": {"门"}}},
		{FillBlank, "", "中央处理器（CPU）", false, answers{"1": {"cpu", "中央处理器"}}},
		{FillBlank, "", "Aa", false, answers{"1": {"Aa"}, "0": {"AA", "aa"}}},
		{FillBlank, "", "①③", false, answers{"1": {"①、③"}, "0?": {"①"}}},
		{FillBlank, "", "0101", false, answers{"0?": {"101"}}},
		{FillBlank, "", "1010101010101010", false, answers{"0?": {"1010101010101011"}}},
	}
}

func (q question) compile(t testing.TB) *Key {
	sameTerm := func(a, b string) bool { return a == "二氧化碳" && b == "碳酸气" }
	key, err := Compile(q.kind, q.stem, strings.Split(q.key, " // "), Options{PartialShare: 0.4, AnyOrder: q.anyOrder, SameTerm: sameTerm})
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestMark(t *testing.T) {
	for _, q := range questions() {
		key := q.compile(t)
		for want, list := range q.answers {
			for _, answer := range list {
				outcome := key.Mark(answer)
				got := fmt.Sprintf("%.2g", outcome.Share)
				if outcome.Doubtful {
					got += "?"
				}
				if outcome.Unreadable {
					got += "!"
				}
				if got != want {
					t.Errorf("key %s, answer %.30q: got %s, want %s", q.key, answer, got, want)
				}
			}
		}
	}
}

func TestPartsPointIntoTheOriginal(t *testing.T) {
	got := question{kind: FillBlank, key: "氧气；５Ｖ；水；铁"}.compile(t).Mark("答：<b>氧氣</b>；　５；冰").Parts
	want := []Part{
		{"氧气", "氧氣", 5, 7, Right, 0.25, 0.25}, {"５Ｖ", "５", 13, 14, Partial, 0.25, 0.125},
		{"水", "冰", 15, 16, Wrong, 0.25, 0}, {"铁", "", 0, 0, Missing, 0.25, 0},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestInfer(t *testing.T) {
	for want, cases := range map[Kind][][2]string{
		SingleChoice:   {{"", "A"}, {"第3题", "答案：c"}, {organelles, "B"}, {organelles, "叶绿体"}, {organelles, "B. 叶绿体"}, {"A.1 B.2 C.3 D.4 E.5 F.6", "F"}},
		MultipleChoice: {{"", "ABD"}, {metals, "A、C、D"}, {"（多选）" + metals, "A"}},
		TrueFalse:      {{"", "对"}, {"", "√"}, {"", "F"}, {"鲸是鱼。（ ）", "×"}, {"鲸是鱼。A.对 B.错", "B"}},
		FillBlank: {{twoBlanks, "二氧化碳；氧气"}, {"遗传物质是（ ）", "DNA"}, {"电流的单位是____", "A"}, {"力的单位是（ ）", "N"},
			{"酸是（ ），碱是（ ）。A.醋 B.盐 C.氨水", "A；C"}, {"__①__是首都", "北京"}},
		None: {{"", ""}, {"", "DNA"}, {"", "CAD"}, {"鲸是鱼。（ ）", "错误。因为鲸用肺呼吸"}, {"什么是栈？", "后进先出的线性表"}, {"写出先序遍历序列", "ABCDE"},
			{"main()和__init__的作用", "入口"}, {"其原因是____", "温度升高"}, {twoBlanks, "二氧化碳"}, {"", "A相电压升高"}, {organelles, "E"},
			{"判断并说明理由：鲸是鱼。", "错"}},
	} {
		for _, c := range cases {
			if got := Infer(c[0], []string{c[1]}); got != want {
				t.Errorf("%q: got %q, want %q", c, got, want)
			}
		}
	}
}

func TestUnreadableKeys(t *testing.T) {
	for want, q := range map[Cause]question{
		NotObjective:   {kind: None, key: "A"},
		NoKey:          {kind: SingleChoice, key: " "},
		TooLong:        {kind: FillBlank, key: strings.Repeat("甲;", MaxBlanks+1)},
		NotAChoice:     {kind: MultipleChoice, key: "见解析"},
		UnknownOption:  {kind: SingleChoice, stem: organelles, key: "E"},
		SeveralChoices: {kind: SingleChoice, key: "AB"},
		NotAVerdict:    {kind: TrueFalse, key: "A"},
		BlankCount:     {kind: FillBlank, stem: twoBlanks, key: "甲;乙;丙"},
	} {
		_, err := Compile(q.kind, q.stem, []string{q.key}, Options{})
		if e, ok := errors.AsType[*KeyError](err); !ok || e.Cause != want {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func FuzzMark(f *testing.F) {
	for _, q := range questions() {
		for _, list := range q.answers {
			f.Add(q.stem, q.key, list[0], q.anyOrder)
		}
	}
	f.Fuzz(func(t *testing.T, stem, reference, answer string, anyOrder bool) {
		inferred := Infer(stem, []string{reference})
		for _, kind := range []Kind{SingleChoice, MultipleChoice, TrueFalse, FillBlank} {
			key, err := Compile(kind, stem, []string{reference}, Options{PartialShare: 0.5, AnyOrder: anyOrder})
			if err != nil {
				if kind == inferred {
					t.Fatal(err)
				}
				continue
			}
			outcome, earned := key.Mark(answer), 0.0
			for _, part := range outcome.Parts {
				earned += part.Earned
				if string([]rune(answer)[part.Start:part.End]) != string([]rune(part.Found)) {
					t.Fatalf("span of %+v", part)
				}
			}
			if outcome.Share < 0 || outcome.Share > 1 || math.Abs(earned-outcome.Share) > 1e-9 {
				t.Fatalf("%+v", outcome)
			}
		}
	})
}

func BenchmarkMark(b *testing.B) {
	for name, q := range map[string]question{
		"B":       {kind: SingleChoice, stem: organelles, key: "B"},
		"二氧化碳，氧气": {kind: FillBlank, stem: twoBlanks, key: "二氧化碳|CO₂；氧气"},
	} {
		key := q.compile(b)
		b.Run(string(q.kind), func(b *testing.B) {
			for b.Loop() {
				key.Mark(name)
			}
		})
	}
}

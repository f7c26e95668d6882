package outline

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/internal/sharedtest"
)

// All the questions and answers here are model-written.

const (
	twoProse   = "（1）分析该地多雨的原因。（2）说明多雨对交通的影响。"
	twoProseOf = "（1）地处迎风坡，水汽被抬升。（2）路面湿滑，容易发生滑坡。"
	mixed      = "（1）电压的单位是（ ）A.伏特 B.安培 C.欧姆（2）串联电路中各处____相等，并联电路各支路两端____相等。（3）说明短路的危害。"
	mixedOf    = "（1）A（2）电流 电压（3）电流过大，可能引起火灾"
)

func read(question string, references ...string) *Outline {
	return Read(Question{Text: question, References: references, Marks: 12})
}

// sketch writes each leaf as its label, type, marks and keys.
func sketch(o *Outline) string {
	var leaves []string
	for _, leaf := range o.Leaves {
		kind := typeNames[leaf.Type]
		if leaf.Exact {
			kind = dictationTag
		}
		leaves = append(leaves, strings.TrimSpace(fmt.Sprintf("%s %s %.3g %s", leaf.Label, kind, leaf.Marks, strings.Join(leaf.Keys(), " 或 "))))
	}
	return strings.Join(leaves, " | ")
}

var trees = []struct{ name, question, reference, want string }{
	{"a choice, blanks and prose", mixed, mixedOf, "1 单选 2.4 A | 2.1 填空 2.4 电流 | 2.2 填空 2.4 电压 | 3 简答 4.8 电流过大,可能引起火灾"},
	{"a leading number is no part", "23.（12分）" + twoProse, "23." + twoProseOf, "1 简答 6 地处迎风坡,水汽被抬升。 | 2 简答 6 路面湿滑,容易发生滑坡。"},
	{"the paper's own numbers", "21.哪项正确（3分）A.甲 B.乙\n22.简述理由。〔9分〕", "【答案】21.B22.（1）水汽充足（2）气温骤降", "21 单选 3 B | 22 简答 9 (1)水汽充足(2)气温骤降"},
	{"parts of parts", "（1）写出溶质。（2）①如何称量？②如何溶解？", "（1）氯化钠（2）①用天平②用玻璃棒搅拌", "1 简答 4 氯化钠 | 2.1 简答 4 用天平 | 2.2 简答 4 用玻璃棒搅拌"},
	{"points are no parts", "简述雾的成因。[注]①雾：近地面的水滴。②霾：悬浮的颗粒。", "①水汽充足②气温下降", "简答 12 ①水汽充足②气温下降"},
	{"a reference without numbers", twoProse, "迎风坡多雨，路面湿滑。", "简答 12 迎风坡多雨,路面湿滑。"},
	{"a cross-reference", "（1）求电流。（2）在（1）的条件下求功率。", "（1）2A（2）由（1）知功率为8W", "1 简答 6 2A | 2 简答 6 由(1)知功率为8W"},
	{"blanks printed as spaces", "水由        和        组成，沸点是        ℃。", "氢  氧  100", "1 填空 4 氢 | 2 填空 4 氧 | 3 填空 4 100"},
	{"a term and a clause", "铁钉在____中锈得最快，原因是____。", "盐水    盐水导电性强，加快了铁的腐蚀", "1 填空 6 盐水 | 2 简答 6 盐水导电性强,加快了铁的腐蚀"},
	{"a term and a short clause", "铁钉在____中锈得最快，原因是____。", "盐水 盐水是一种导电性很强的液体，加快腐蚀", "1 填空 6 盐水 | 2 简答 6 盐水是一种导电性很强的液体,加快腐蚀"},
	{"a plain fill-in question", "水由____和____组成。", "氢；氧", "填空 12 氢；氧"},
	{"a key that numbers the blanks", "（1）冰是____态，雾是____态。（2）霜由____形成。", "(1).固(2).液(3).凝华", "1.1 填空 4 固 | 1.2 填空 4 液 | 2 填空 4 凝华"},
	{"marks for each blank", "（1）冰是____态，雾是____态。（每空2分）（2）解释霜的成因。", "（1）固；液（2）水蒸气遇冷凝华", "1.1 填空 2 固 | 1.2 填空 2 液 | 2 简答 8 水蒸气遇冷凝华"},
	{"dictation", "默写。（1）床前明月光，____。（2）____，低头思故乡。", "（1）疑是地上霜（2）举头望明月", "1 默写 6 疑是地上霜 | 2 默写 6 举头望明月"},
	{"options with their own marks", "（1）最恰当的两项是 A.甲 B.乙 C.丙 D.丁（2）概括文意。", "（1）答A给3分，答C给2分，答D给1分；答B不给分。（2）赞美劳动", "1 多选 5 答A给3分,答C给2分,答D给1分;答B不给分。 | 2 简答 7 赞美劳动"},
	{"a picture and an omission", "（1）写出名称。（2）画出光路。（3）谈谈体会。", "（1）凸透镜（2）如右图（3）略", "1 简答 4 凸透镜 | 2 简答 4 | 3 简答 4"},
	{"commentary before all keys", twoProse, "（1）本题考查降水。（2）从路况分析。故答案为：" + twoProseOf, "1 简答 6 地处迎风坡,水汽被抬升。 | 2 简答 6 路面湿滑,容易发生滑坡。"},
	{"commentary before one key", twoProse, "（1）迎风坡（2）从路况分析。故答案为：路面湿滑", "1 简答 6 迎风坡 | 2 简答 6 路面湿滑"},
	{"commentary after each key", twoProse, "（1）迎风坡【解析】看地形。\n（2）路面湿滑【解析】看路况。", "1 简答 6 迎风坡 | 2 简答 6 路面湿滑"},
	{"whole alternatives", twoProse, "示例一：（1）迎风坡（2）路滑\n示例二：（1）台风多（2）停航", "1 简答 6 迎风坡 或 台风多 | 2 简答 6 路滑 或 停航"},
	{"a note for all parts", twoProse, "每点3分。（1）迎风坡；近海（2）路滑；停航", "1 简答 6 迎风坡;近海（每点3分） | 2 简答 6 路滑;停航（每点3分）"},
	{"a total after the last part", "（1）写出名称。（2）写出用途。（12分）", "（1）量筒（2）量体积", "1 简答 6 量筒 | 2 简答 6 量体积"},
	{"choices whose keys have no numbers", "1.甲是 A.金 B.银\n2.乙是 A.铜 B.铁", "A B", "1 单选 6 A | 2 单选 6 B"},
	{"a choice after its reasoning", "哪个是金属？A.铁 B.碳", "碳不是金属。故选A。", "单选 12 碳不是金属。故选A。"},
	{"tags", "", "（1）【单选】【知识点：电压】（2分）B（2）【填空】（10分）并联", "1 单选 2 B | 2 填空 10 并联"},
	{"Roman numerals", "（Ⅰ）写出名称。（Ⅱ）写出用途。", "（Ⅰ）量筒（Ⅱ）量体积", "1 简答 6 量筒 | 2 简答 6 量体积"},
	{"letters", "a) 什么是栈？ b) 什么是f(a)？", "a) 后进先出 b) 函数值", "1 简答 6 后进先出 | 2 简答 6 函数值"},
	{"named questions", "问题1：叫什么？问题2：有何用？", "第一问（2分）：量筒。第二问（10分）：量体积", "1 简答 2 (2分):量筒。 | 2 简答 10 (10分):量体积"},
	{"marks listed by part", "（1）叫什么？（2）有何用？（第（1）问3分，第（2）问9分）", "（1）量筒（2）量体积", "1 简答 3 量筒 | 2 简答 9 量体积"},
	{"marks in other words", "（1）叫什么？（满分3分）（2）有何用？(9')", "（1）量筒（2）量体积", "1 简答 3 量筒 | 2 简答 9 量体积"},
	{"running totals", "（1）求x。（2）求y。", "（1）x=2……5分\n（2）y=3……12分", "1 简答 5 x=2……5分 | 2 简答 7 y=3……07分"},
	{"a run of letters", "1.甲是 A.金 B.银\n2.乙是 A.铜 B.铁", "1-2 BA", "1 单选 6 B | 2 单选 6 A"},
	{"blanks for clauses of one's own", "补写恰当的语句。天黑了，____，街上____。", "路灯亮了；行人稀少", "1 简答 6 路灯亮了 | 2 简答 6 行人稀少"},
	{"circled parts with two blanks", "默写。①床前明月光，____。②____，____。", "①疑是地上霜②举头望明月，低头思故乡", "1 默写 4 疑是地上霜 | 2.1 默写 4 举头望明月 | 2.2 默写 4 低头思故乡"},
	{"blanks left as one space", "（1）冰属于 态，雾是 。（2）霜的成因是 。", "（1）固 液（2）凝华", "1.1 填空 4 固 | 1.2 填空 4 液 | 2 填空 4 凝华"},
	{"a dot after a label", "（1）甲有____个，乙有____个。（2）如图作答。", "（1）①.3 ②.5（2）电路如图甲所示", "1.1 填空 3 3 | 1.2 填空 3 5 | 2 简答 6"},
	{"commentary without a label", "说明原因。", "本题考查降水，难度不大。迎风坡多雨（解析：看地形）", "简答 12 迎风坡多雨"},
	{"an example after its commentary", "仿写一句。", "要用比喻。\n答案示例：书是灯", "简答 12 示例:书是灯"},
	{"a wrapped line", "（1）说明原因。（2）说明影响。", "（1）该地位于山地的迎风一侧，来自海洋的暖湿气\n流被迫抬升。（2）路滑", "1 简答 6 该地位于山地的迎风一侧,来自海洋的暖湿气流被迫抬升。 | 2 简答 6 路滑"},
}

func TestReadingTrees(t *testing.T) {
	for _, c := range trees {
		if got := sketch(read(c.question, c.reference)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestTermsThatLostTheirSpacesAreCutIntoWords(t *testing.T) {
	words := func(text string) []string { return strings.SplitAfter(text, "流") }
	readKey := func(reference string) *Outline {
		return Read(Question{Text: "串联时____相等，并联时____相等。", References: []string{reference}, Marks: 12, Words: words})
	}
	for reference, want := range map[string]string{"电流电压": "1 填空 6 电流 | 2 填空 6 电压", "电流大": "简答 12 电流大"} {
		if got := sketch(readKey(reference)); got != want {
			t.Errorf("%s: got %s, want %s", reference, got, want)
		}
	}
	for answer, want := range map[string]string{"电流电阻": "电流", "气流电阻": "气流电阻"} {
		if got := readKey("电流电压").Split(answer); !slices.ContainsFunc(got, func(s Share) bool { return s.Text == want }) {
			t.Errorf("%s: got %v", answer, got)
		}
	}
}

func TestMaterialIsNoPartOfAPrompt(t *testing.T) {
	o := Read(Question{Material: "甲地在山的东侧。", Text: "材料：甲地年降水量很大。" + twoProse, References: []string{twoProseOf}, Marks: 4})
	if o.Material != "甲地在山的东侧。\n材料:甲地年降水量很大。" || o.Leaves[0].Prompt != "分析该地多雨的原因。" {
		t.Errorf("material %q, prompt %q", o.Material, o.Leaves[0].Prompt)
	}
}

func TestKnowledgePointsPassDown(t *testing.T) {
	o := read(mixed, "【知识点：电学】（1）【知识点：单位】A（2）【知识点：串联；并联】电流 电压（3）起火")
	var got []string
	for _, leaf := range o.Leaves {
		got = append(got, strings.Join(leaf.KnowledgePoints, " "))
	}
	if want := []string{"电学 单位", "电学 串联 并联", "电学 串联 并联", "电学"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryStretchOfAReferenceHasARole(t *testing.T) {
	got := fmt.Sprint(read(twoProse, "【答案】（1）迎风坡（4分）（2）路滑（意思对即可）\n【解析】看地形。").Accounts[0])
	if want := "[{passed_over 【答案】} {numbering （1）} {key 迎风坡} {rule （4分）} {numbering （2）} {key 路滑} {rule （意思对即可）\n} {passed_over 【解析】看地形。}]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestSplittingAnswers(t *testing.T) {
	const listed = "（1）水由____和____组成。（2）说明理由。"
	// A ? follows a share whose place is in doubt.
	for _, c := range []struct{ question, reference, answer, want string }{
		{mixed, mixedOf, "（1）A\n（2）；电压\n（3）会起火；很危险", "A||电压|会起火；很危险"},
		{mixed, mixedOf, "（1）\n（2）电流；\n（3）", "|电流||"},
		{mixed, mixedOf, "(3)起火 (1)B", "B|||起火"},
		{mixed, mixedOf, "1.A 2.电压、电流 3.起火", "A|电压|电流|起火"},
		{mixed, mixedOf, "A（2）②电压（3）起火", "A||电压|起火"},
		{mixed, mixedOf, "（2）串联电路中各处电流相等，并联电路各支路两端电压相等。", "|串联电路中各处电流相等|并联电路各支路两端电压相等|"},
		{mixed, mixedOf, "（2）电压", "||电压?|"},
		{mixed, mixedOf, "A\n电流 电压\n电流过大会起火", "A?|电流?|电压?|A\n电流 电压\n电流过大会起火?"},
		{twoProse, twoProseOf, "第一问：近海。第二问：路滑", "近海。|路滑"},
		{"（1）鲸是鱼。（2）蛇是爬行动物。（3）虾是昆虫。", "（1）×（2）√（3）×", "(1)F(2)√(3)×", "F|√|×"},
		{"（1）鲸是鱼。（2）蛇是爬行动物。（3）虾是昆虫。", "（1）×（2）√（3）×", "错对对", "错|对|对"},
		{"（1）阳离子是____。（2）阴离子是____。", "（1）Na+（2）Cl-", "(1)K+(2)Br-", "K+|Br-"},
		{listed, "（1）氢 氧（2）电解水", "（1）氧；氢", "氢|氧|"},
		{twoProse, twoProseOf, "（1）(1)近海(2)有山\n（2）路滑", "(1)近海(2)有山|路滑"},
		{twoProse, twoProseOf, "（2）(1)路滑(2)停航", "|(1)路滑(2)停航"},
		{"7.甲是 A.金 B.银\n8.乙是 A.铜 B.铁", "7.B 8.A", "7A 8B", "A|B"},
		{mixed, mixedOf, "（2）电阻/电压", "|电阻|电压|"},
		{mixed, mixedOf, "（2）电阻→电压", "|电阻|电压|"},
		{twoProse, twoProseOf, "(一)近海(二)路滑", "近海|路滑"},
		{twoProse, twoProseOf, "①近海②有山", "①近海②有山?|①近海②有山?"},
		{twoProse, twoProseOf, "1.近海 2.有山 3.路滑", "1.近海 2.有山 3.路滑?|1.近海 2.有山 3.路滑?"},
		{"7.哪项正确 A.甲 B.乙\n8.简述理由。", "7.B 8.水汽充足", "（1）A\n（2）水汽多", "A|水汽多"},
		{"7.哪项正确 A.甲 B.乙\n8.简述理由。", "7.B 8.水汽充足", "8.(1)水汽多(2)降温", "|(1)水汽多(2)降温"},
	} {
		var got []string
		for _, share := range read(c.question, c.reference).Split(c.answer) {
			got = append(got, share.Text+map[bool]string{true: "?"}[share.Unplaced])
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.answer, strings.Join(got, "|"), c.want)
		}
	}
}

// check asserts what holds of every tree: marks add up, all of a reference is accounted for, and shares are the answer's own.
func check(t interface{ Fatalf(string, ...any) }, question, reference, answer string) {
	o := read(question, reference)
	total, accounted := 0.0, ""
	for _, leaf := range o.Leaves {
		total += leaf.Marks
	}
	for _, stretch := range o.Accounts[0] {
		accounted += stretch.Text
	}
	if math.Abs(total-12) > 1e-6 || strings.TrimSpace(accounted) != strings.TrimSpace(string([]rune(reference))) {
		t.Fatalf("%q, %q: %v marks, and the account %q", question, reference, total, accounted)
	}
	shares, original := o.Split(answer), []rune(answer)
	if len(shares) != len(o.Leaves) {
		t.Fatalf("%q: %d shares for %d leaves", answer, len(shares), len(o.Leaves))
	}
	for _, share := range shares {
		for i, r := range []rune(share.Text) {
			if r != unseen && r != original[share.Start+i] {
				t.Fatalf("%q: share %+v", answer, share)
			}
		}
	}
}

func TestAnyTextMakesATree(t *testing.T) {
	fragments := append(strings.Fields("（1） （2） （3） (1) ① ② 1. 2. 7. 8. 一、 二、 第1空 第2空 ____ （ ） ( ) 【填空】 【简答】 【列举】 【知识点：甲】 （2分） （0分） （共12分） "+
		"每空1分 故答案为： 【解析】 示例一： 示例二： 略 A.甲 B.乙 A B 答A给3分，答B给1分 默写 为什么？ 电流 和 ； ， 、 。 <br> ½ 😀"), " ", "    ", "\n")
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 14), func(list []string) string { return strings.Join(list, "") })
	sharedtest.Check(t, func(t *rapid.T) {
		question := rapid.OneOf(text, rapid.SampledFrom([]string{mixed, twoProse})).Draw(t, "question")
		check(t, question, rapid.OneOf(text, rapid.Just(mixedOf)).Draw(t, "reference"), text.Draw(t, "answer"))
	})
}

func FuzzOutline(f *testing.F) {
	for _, c := range trees {
		f.Add(c.question, c.reference, c.reference)
	}
	f.Fuzz(func(t *testing.T, question, reference, answer string) { check(t, question, reference, answer) })
}

func BenchmarkRead(b *testing.B) {
	for _, size := range []int{1, 10} {
		references := slices.Repeat([]string{"（1）A（2）电流 电压（3）" + strings.Repeat("电流过大，可能引起火灾（1分）；", 300)}, size)
		b.Run(fmt.Sprint(size, " references"), func(b *testing.B) {
			for b.Loop() {
				read(mixed, references...)
			}
		})
	}
}

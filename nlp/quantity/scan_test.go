package quantity

import (
	"slices"
	"strings"
	"testing"
)

func tokens(sentence string) (found []string) {
	text := []rune(sentence)
	for at := 0; at < len(text); {
		end := Scan(text, at)
		if end > at {
			found = append(found, string(text[at:end]))
		}
		at = max(end, at+1)
	}
	return found
}

const wholeTokens = `220kV|220 kV|220千伏|3.5%|-5℃|1,000|3×10^8m/s|1/2|O(n)|O(n log n)|n(n+1)/2|(2n + 1 )/ 3|n²+n|2的n次方|` +
	`n的平方|根号2|百分之五十|三分之一|五十赫兹|P=UIcosφ|x≥0|H2O|CO₂|C++|GPS|S1|O(1)|0(n)|O(log₂n)|Ca(OH)2|Fe3+|` +
	`4.2×10³J/(kg·℃)|9.8米每二次方秒|零下五摄氏度|1.4亿|$\frac{1}{2}$|\frac{a+b}{2}|2的n-1次方|(a+b)(a-b)|(-2)^2|sin x|n log n|` +
	`-1<x<=3|I=U/R=2A|2H2+O2=2H2O|n!|1949年|30°|5 m/s²|一百一十千伏|algorithm|f(x)=2x+1|3x10^8|2πr|2的10次方字节|(a+b)²|CH3COOH|O(n平方)|±5%|` +
	`2n-1|2m - 1|2⁶-2|2的h次方-1|120 000|22 800元|0.4mol·L-1|36个月|2H2+O2→2H2O|2H2 + O2 =点燃= 2H2O|CaCO3=(高温)CaO+CO2↑|` +
	`2Fe2+ + Cl2 = 2Fe3+ + 2Cl-|Ba²⁺+SO₄²⁻=BaSO₄↓|SO4^2-|Zn-2e⁻=Zn²⁺|N2+3H2⇌2NH3|(NH4)2SO4|\(x^2\)|$$x$$|$C \xlongequal{点燃} D$|` +
	`1小时30分|t=1小时30分钟|半年|两年半|一个半小时|2分30秒|x大于3|x不小于负三|x大于1且小于3`

func TestScanKeepsTokensWhole(t *testing.T) {
	for token := range strings.SplitSeq(wholeTokens, "|") {
		for _, sentence := range []string{token, "结果是" + token + "。", "即(" + token + "),"} {
			if got := tokens(sentence); !slices.Equal(got, []string{token}) {
				t.Errorf("%s: got %q", sentence, got)
			}
		}
	}
}

func TestScanLeavesProse(t *testing.T) {
	for sentence, want := range map[string]string{
		"一般一定十分三角形千万万一二叉树一次一度一元二次方程十二指肠百度五四运动第二十条,三伏天,九牛一毛,唯一的平方": "",
		"1.电压(2)电流3)功率":                  "1|2|3",
		"(1)x=5(2)y=3":                   "1|x=5|2|y=3",
		"(1)A(2)B":                       "1|A|2|B",
		"(1)-5":                          "1|-5",
		"共3个,分5种,n=1时从0升到9":              "3|5|n=1|0|9",
		"GPS(Global Positioning System)": "GPS|Global|Positioning|System",
		"it is a cat in 2 boxes":         "it|is|a|cat|in|2|boxes",
		"(a+b是和":                         "a+b",
		"x=5,y=6.":                       "x=5|y=6",
		"1914-1918年,需3-5天":               "1914|1918年|3|5天",
		"100 200 300,10 200":             "100|200|300|10|200",
		"3m-5m,SYN→ACK":                  "3m|5m|SYN|ACK",
		"5,100,20":                       "5|100|20",
		"答案是5!":                          "5",
		"220V(交流)":                       "220V",
		"上半年,半径,半导体,一半,5米半径":    "5米",
		"pH大于7,a大于b,1949年10月1日": "pH|7|a|b|1949年|10月|1日",
		"Na+和Cl-,即(NaCl)":       "Na+|Cl-|NaCl",
		"二十个":                   "二十",
		"x的二次方程":                "x",
	} {
		if got := strings.Join(tokens(sentence), "|"); got != want {
			t.Errorf("%s: got %s, want %s", sentence, got, want)
		}
	}
}

const prose = "变压器把220kV的电压降到10千伏,一般效率约为98.5%,损耗按P=I²R计算;排序的时间复杂度是O(n log n),三分之一的CO₂被吸收。"

func scanEverywhere(text []rune) {
	for at := range text {
		Scan(text, at)
	}
}

func TestScanDoesNotAllocate(t *testing.T) {
	text := []rune(prose + wholeTokens)
	if n := testing.AllocsPerRun(3, func() { scanEverywhere(text) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkScan(b *testing.B) {
	for name, sentence := range map[string]string{
		"words": "植物通过光合作用把光能转化为化学能,储存在有机物中。", "mixed": prose, "endless": strings.Repeat("a+", 5000),
	} {
		text := []rune(sentence)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				scanEverywhere(text)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(text)), "ns/position")
		})
	}
}

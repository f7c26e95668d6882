package quantity

import (
	"strings"
	"testing"
)

// Each pair is "expected ~ given"; pairs are parted by " | " or a new line.
var pairs = map[Relation]string{
	Equal: `50% ~ 0.5 | 0.5 ~ 百分之五十 | 百分之五十 ~ 1/2 | 1 kV ~ 1000 V | 1000V ~ 1千伏 | 3 ~ 三 | 2 ~ 两 | 20 ~ 二十
		220kV ~ 220KV | 220kV ~ 220kv | 220V ~ 220v | 5N ~ 5n | 105 ~ 一百零五 | 350 ~ 三百五 | 1.4亿 ~ 140,000,000 | 3.14 ~ 三点一四
		3.14 ~ 3.1416 | 3.14 ~ π | 1/3 ~ 0.333 | 根号2 ~ 1.414 | 33.3% ~ 三分之一 | 1949年 ~ 1949 | 1949 ~ 一九四九年 | 1949 ~ 一九四九
		3×10^8m/s ~ 300000km/s | 3×10⁸ ~ 3e8 | 3×10^8 ~ 3x10^8 | 36km/h ~ 10米每秒 | 1g/cm³ ~ 1000kg/m3 | 1kW·h ~ 3.6MJ | 2kWh ~ 2度
		-5℃ ~ 零下五摄氏度 | 0℃ ~ 273.15K | 25℃ ~ 25度 | 30° ~ π/6 | 1KB ~ 1024字节 | 1L ~ 1立方分米 | 4200J/(kg·℃) ~ 4.2kJ/(kg·K)
		9.8m/s² ~ 9.8N/kg | 0.1mol/L ~ 100mmol/l | 5 ~ 5m | 100MVA ~ 100兆伏安 | 50Mvar ~ 50MVAR | 1024 ~ 2的10次方 | 0.5 ~ sin30°
		n(n+1)/2 ~ (n²+n)/2 | n(n+1)/2 ~ [N*(N+1)]÷2 | 2^n-1 ~ 2的n次方-1 | 2^(n-1) ~ 2的n-1次方 | 2ⁿ⁻¹ ~ 2**n/2 | n² ~ n的平方
		$\frac{a+b}{2}$ ~ 0.5(a+b) | 1/2mv² ~ mv^2/2 | 2mg ~ 2gm | √(b²-4ac) ~ \sqrt{b^2-4ac} | log₂n ~ log2(n) | sin2x ~ 2sinxcosx
		U=IR ~ I=U/R | U=IR ~ RI=U | P=I²R ~ I=√(P/R) | P=UIcosφ ~ cosφ=P/(UI) | a²+b²=c² ~ c=√(a²+b²) | y=2x+1 ~ 2x-y+1=0
		5 ~ x=5 | x=5 ~ 5 | x=5 ~ 5=x | 2A ~ I=U/R=2A | U=IR ~ U=IR=10V | I=2A ~ I=2000mA | f(x)=2x+1 ~ 1+2x | 1/f=1/u+1/v ~ f=uv/(u+v)
		x≥0 ~ 0<=x | x>2 ~ 2x-4>0 | -1<x<3 ~ 3>x>-1 | x≠1 ~ x!=1 | F=GMm/r² ~ F=GmM/r^2
		O(n) ~ o(n) | O(n) ~ 0(N) | O(n²) ~ O(3n^2+n) | O(n²) ~ O(n2) | O(n log n) ~ O(nlog2n) | O(n+e) ~ O(e+2n) | O(1) ~ O(2) | O(n) ~ T(n)=O(n)
		CO₂ ~ CO2 | Fe³⁺ ~ Fe3+ | 2H2+O2=2H2O ~ O₂+2H₂=2H₂O | nlogn ~ n*log(n) | 2√2 ~ √8 
		E=mc² ~ E=mc2 | n²+n ~ n2+n | ±2 ~ x=±2 | pH=7 ~ 7 | Ek=1/2mv² ~ mv²/2 | ΔU=QX/U ~ XQ/U | F=2mg ~ mg=F/2 | 10+j30 ~ 10+30j
		O(V+E) ~ O(|V|+|E|) | O(n²) ~ O(n平方) | 0 ~ 0.0 | 0.3 ~ 0.1+0.2
		2n-1 ~ n+n-1 | 22 800 ~ 22800 | 0.4mol/L ~ 0.4mol·L-1 | 3年 ~ 36个月 | 15天 ~ 15日 | x=2 ~ x₁=2 | 2H2+O2=2H2O ~ 2H2 + O2 =点燃= 2H2O
		Ca(OH)2+CO2=CaCO3↓+H2O ~ CO2+Ca(OH)2→H2O+CaCO3
		Cl₂+2Fe²⁺=2Fe³⁺+2Cl⁻ ~ 2Fe2+ + Cl2 = 2Fe3+ + 2Cl- | H⁺+OH⁻=H₂O ~ OH-+H+=H2O | Ba²⁺+SO₄²⁻=BaSO₄↓ ~ Ba2++SO4 2-=BaSO4 | SO₄²⁻ ~ SO4^(2-) | K⁺ ~ K+
		NH₄⁺ ~ NH4+ | CO₃²⁻ ~ CO3^2- | Fe³⁺ ~ Fe(3+) | Zn-2e⁻=Zn²⁺ ~ Zn=Zn2+ +2e- | 2Cl⁻-2e⁻=Cl₂↑ ~ 2Cl- - 2e- = Cl2 | N₂+3H₂⇌2NH₃ ~ 3H2+N2<=>2NH3
		2H2O2=催化剂=2H2O+O2↑ ~ 2H2O2=MnO2=2H2O+O2 | 2NH3+H2SO4=(NH4)2SO4 ~ H2SO4+2NH3->(NH4)2SO4 | CuSO₄·5H₂O ~ CuSO4·5H2O | [Ag(NH₃)₂]⁺ ~ [Ag(NH3)2]+
		$\mathrm{Cl}_{2}+2 \mathrm{Fe}^{2+}=2 \mathrm{Fe}^{3+}+2 \mathrm{Cl}^{-}$ ~ Cl₂+2Fe²⁺=2Fe³⁺+2Cl⁻ | $\ce{SO4^2-}$ ~ SO₄²⁻ | \(\frac12\) ~ 0.5
		$\mathrm{C}+\mathrm{O}_2 \xlongequal{\text{点燃}} \mathrm{CO}_2$ ~ C+O2=点燃=CO2 | $5 \mathrm{~m} / \mathrm{s}^{2}$ ~ 5m/s² | $x \geqslant 3$ ~ x≥3
		$\sqrt[3]{8}$ ~ 2 | $25^{\circ} \mathrm{C}$ ~ 25℃ | $\log_2 8$ ~ 3 | $\pm 2$ ~ ±2 | X^AX^a ~ X^(a)X^(A) | X^AY ~ XᴬY
		90分钟 ~ 1小时30分 | 1.5h ~ 一个半小时 | 1h30min ~ 5400s | 150秒 ~ 2分30秒 | 6个月 ~ 半年 | 两年半 ~ 30个月 | 1年零6个月 ~ 1.5年 | 半小时 ~ 30min
		1.5小时 ~ 1时30分 | 3.5元 ~ 3元5角 | 30.25° ~ 30°15′ | 1500g ~ 1千克500克 | 一小时三十分钟 ~ 1.5小时
		x>3 ~ x大于3 | x≥-3 ~ x不小于负三 | x≤2 ~ x小于或等于2 | 1<x<3 ~ x大于1且小于3 | 1<x≤3 ~ x大于1小于等于3 | 1<x<3 ~ x>1且x<3 | x=3 ~ x等于3
		y²=4x ~ x=y²/4 | y²=4x ~ y=±2√x | y=1/x ~ xy=1 | x²/4+y²=1 ~ x²+4y²=4 | y=(x-1)² ~ y=x²-2x+1`,
	WrongUnit:   `5MΩ ~ 5mΩ | 220kV ~ 220V | 5A ~ 5V | 10MW ~ 10Mvar | 5mv ~ 5MV | 50 ~ 50% | 3m² ~ 3m | 25℃ ~ 25K | 8MB ~ 8Mb`,
	MissingUnit: `220kV ~ 220 | 50% ~ 50 | 五十赫兹 ~ 50 | 30° ~ 30 | N₂+3H₂⇌2NH₃ ~ N2+3H2=2NH3 | C(s)+O2(g)=CO2(g) ~ C+O2=CO2`,
	Different: `1949 ~ 1950 | 1949 ~ 1949.2 | 3.1416 ~ 3.14 | 3.14 ~ 3.146 | 1/3 ~ 0.33 | 5 ~ -5 | 220kV ~ 110kV | 0.5 ~ 7/15
		1.6×10^-19C ~ 1.6×10^-18C | 13800138000 ~ 13800138001 | 2^10 ~ 1.02×10³ | n(n+1)/2 ~ n(n-1)/2 | 2n ~ n² | 2n ~ 3n
		U=IR ~ U=I/R | P=UIcosφ ~ P=UIsinφ | x=5 ~ x=6 | x≥0 ~ x>0 | x≥0 ~ x≤0 | x>2 ~ -x>-2 | M-m ~ m-M | U=IR ~ U=2IR
		O(n) ~ O(n log n) | O(1) ~ O(n) | O(2^n) ~ O(3^n) | O(n+e) ~ O(n) | O(n+e) ~ O(ne) | O(log n) ~ O(√n) | O(2^n) ~ O(n!)
		CO2 ~ SO2 | Fe3+ ~ Fe2+ | 2H2+O2=2H2O ~ H2+O2=H2O | U=IR ~ U=U | x=±2 ~ x=2 | sin²x ~ sin2x
		y²=4x ~ y=2√x | y=x² ~ x=√y | x²+y²=4 ~ y=√(4-x²) | (y-1)²=4x ~ y=1+2√x | X^AY ~ X^aY | 90分钟 ~ 1小时20分 | x>3 ~ x不小于3
		Cl₂+2Fe²⁺=2Fe³⁺+2Cl⁻ ~ Cl2+Fe2+=Fe3++2Cl- | Zn-2e⁻=Zn²⁺ ~ Zn+2e-=Zn2+ | CoCl2 ~ COCl2`,
	Unrelated: `2 ~ 2n | 2n ~ 2 | 5A ~ 7V | 220kV ~ 3 | a+b ~ x+y | x=5 ~ y=5 | 5 ~ x>5 | O(n) ~ 5 | NaCl ~ H2O | x+y=5 ~ 5 | U=IR ~ R=5 | x=2 ~ x²=4`,
}

func eachPair(list string, visit func(expected, given string)) {
	for pair := range strings.SplitSeq(strings.ReplaceAll(list, "\n", " | "), " | ") {
		expected, given, _ := strings.Cut(strings.TrimSpace(pair), " ~ ")
		visit(expected, given)
	}
}

func TestCompare(t *testing.T) {
	for want, list := range pairs {
		eachPair(list, func(expected, given string) {
			e, okExpected := Parse(expected)
			g, okGiven := Parse(given)
			if got := Compare(e, g); got != want || !okExpected || !okGiven {
				t.Errorf("%s ~ %s: got %v, want %v (parsed: %v, %v)", expected, given, got, want, okExpected, okGiven)
			}
		})
	}
}

func TestKeyIsSharedByEqualResultsOnly(t *testing.T) {
	seen := map[string]string{}
	for _, spellings := range []string{"3(n+1)|3n+3|a=3+3n", "3(n-1)", "-3(n+1)", "1kV|1000V|U=1千伏", "1000A", "O(n)|O(2n+1)", "O(n²)", "O(1)", "CO₂|CO2"} {
		for token := range strings.SplitSeq(spellings, "|") {
			v, _ := Parse(token)
			first, _ := Parse(strings.Split(spellings, "|")[0])
			if other, taken := seen[v.Key()]; v.Key() == "" || v.Key() != first.Key() || taken && other != spellings {
				t.Errorf("%s has the key %q, which belongs to %q", token, v.Key(), other)
			}
			seen[v.Key()] = spellings
		}
	}
}

func TestKinds(t *testing.T) {
	for want, list := range map[Kind]string{
		Number:  "3|三|220v|5m|1/2|根号2|50%",
		Formula: "2n|x=5|O(1)|H2O|U/R|n-1|mgh/2|sinx",
		0: "|(B(BAg|x且>1且<3|x且<1|GPS|S1|S2|x|C++|TCP/IP|COVID-19|algorithm|login|cost|sing|using|tank|sin|一般|千万|十分|万一|一次|3个|3-5|2024/1/2|1/0|(1+|电压|IPv4|110/10kV|1010101010101010|CPU|" +
			strings.Repeat("(", 10000) + "1" + strings.Repeat(")", 10000) + "|" +
			strings.Repeat("(", MaxDepth+1) + "1" + strings.Repeat(")", MaxDepth+1),
	} {
		for token := range strings.SplitSeq(list, "|") {
			if v, ok := Parse(token); v.Kind() != want || ok != (want != 0) {
				t.Errorf("%.40s: got kind %d, %v; want %d", token, v.Kind(), ok, want)
			}
		}
	}
}

func FuzzScanAndParse(f *testing.F) {
	eachPair(pairs[Equal], func(expected, given string) { f.Add(expected, given) })
	f.Fuzz(func(t *testing.T, a, b string) {
		text := []rune(a + b)
		for at := range len(text) + 1 {
			if end := Scan(text, at); end < at || end > min(len(text), at+MaxLength) {
				t.Fatalf("Scan(%q, %d) = %d", a+b, at, end)
			}
		}
		first, ok := Parse(a)
		second, _ := Parse(b)
		DemandOf("化简,因式分解,展开,保留两位小数,用分数表示"+b).Compare(first, second)
		DemandOf(a).CompareWords(a, b)
		if ok && first.Kind() == Number && Compare(first, first) != Equal {
			t.Fatalf("%q differs from itself", a)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, token := range []string{"电压", "220kV", "n(n+1)/2", "P=UIcosφ"} {
		b.Run(token, func(b *testing.B) {
			for b.Loop() {
				Parse(token)
			}
		})
	}
}

func BenchmarkCompare(b *testing.B) {
	expected, _ := Parse("U=IR")
	given, _ := Parse("I=U/R")
	for b.Loop() {
		Compare(expected, given)
	}
}

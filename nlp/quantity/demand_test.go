package quantity

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestDemands(t *testing.T) {
	for stem, relations := range map[string]map[Relation]string{
		"因式分解:2x²-2": {
			Equal:      "2(x+1)(x-1) ~ 2(x-1)(1+x) | 2(x+1)(x-1) ~ -2(1-x)(x+1) | 2(x+1)(x-1) ~ 2x²-2=2(x+1)(x-1) | (x+1)² ~ (x+1)(x+1)",
			HandedBack: "2(x+1)(x-1) ~ 2x²-2 | 2(x+1)(x-1) ~ 2x^2 - 2", WrongForm: "2(x+1)(x-1) ~ 2(x²-1) | 2(x+1)(x-1) ~ (2x+2)(x-1)",
			Different: "2(x+1)(x-1) ~ (x+1)(x-1)",
		},
		"把12分解质因数": {Equal: "2×2×3 ~ 2²×3", WrongForm: "2×2×3 ~ 4×3 | 2×2×3 ~ 12"},
		"计算 25×4":  {Equal: "100 ~ 25×4=100 | 100 ~ 一百 | 25×4=100 ~ 100 | 0.5 ~ 1/2 | -0.5 ~ -1/2 | 300 ~ 3×10² | 0.5 ~ 50%", HandedBack: "100 ~ 4*25", WrongForm: "100 ~ 50+50"},
		"化简 (a+b)²-2ab 和 √8": {
			Equal:      "a²+b² ~ b²+a² | (a+1)² ~ a²+2a+1 | a/2 ~ 0.5a | √2/2 ~ (√2)/2",
			HandedBack: "a²+b² ~ (a+b)²-2ab | 2√2 ~ 根号8", WrongForm: "a²+b² ~ a²+2ab+b²-2ab | 1/2 ~ 2/4 | 3√2 ~ √18 | √2/2 ~ 1/√2 | a+1 ~ (a²-1)/(a-1)",
		},
		"展开下式":           {Equal: "x²+2x+1 ~ 1+2x+x²", WrongForm: "x²+2x+1 ~ (x+1)²"},
		"5吨=____千克":      {Equal: "5000 ~ 5000kg | 5000千克 ~ 5000", HandedBack: "5000 ~ 5吨", WrongForm: "5000 ~ 5000000克", WrongUnit: "5000 ~ 5000克"},
		"全程用了多少分钟?":      {Equal: "90分钟 ~ t=90", WrongForm: "90 ~ 1小时30分"},
		"全程用时____":       {Equal: "90分钟 ~ 1小时30分 | 1024 ~ 2^10"},
		"解不等式2x>6":       {Equal: "x>3 ~ 3<x | x>3 ~ x大于3", HandedBack: "x>3 ~ 2x>6", WrongForm: "x>3 ~ x-3>0"},
		"把0.25化成分数":      {Equal: "1/4 ~ 四分之一", HandedBack: "1/4 ~ 0.25", WrongForm: "1/4 ~ 25%"},
		"用科学记数法表示":       {Equal: "3.2×10⁴ ~ 3.2*10^4", WrongForm: "3.2×10⁴ ~ 32000 | 3.2×10⁴ ~ 32×10³"},
		"结果保留两位小数":       {Equal: "0.67 ~ x=0.67", WrongForm: "0.67 ~ 2/3 | 0.67 ~ 0.667"},
		"结果保留π":          {WrongForm: "2π ~ 6.28"},
		"当x=2时,质量分数是0.5": {Equal: "2 ~ x=2 | 1/2 ~ 0.5 | U=IR ~ I=U/R"},
	} {
		demand := DemandOf(stem)
		for want, list := range relations {
			eachPair(list, func(key, answer string) {
				k, _ := Parse(key)
				a, _ := Parse(answer)
				if got := demand.Compare(k, a); got != want {
					t.Errorf("%s: %s ~ %s: got %v, want %v", stem, key, answer, got, want)
				}
			})
		}
	}
}

func TestLetterCase(t *testing.T) {
	for stem, relations := range map[string]map[Relation]string{
		"": {
			Equal:     "DNA ~ dna | pH ~ PH | Apple ~ apple | CO ~ co | Aa ~ aA | AaBb ~ BbAa | XAXa ~ XaXA | XY ~ xy | XX ~ xx | II ~ ii | A ~ a",
			Different: "AA ~ Aa | Aa ~ aa | AAbb ~ aaBB | XBY ~ XbY | CO ~ Co", Unrelated: "Aa ~ Bb | DNA ~ RNA",
		},
		"产生的配子是": {Equal: "DNA ~ dna | Aa ~ aA", Different: "Ab ~ aB | AB ~ ab | D ~ d"},
		"写出化学式":  {Different: "NO ~ No | Na ~ NA"},
	} {
		for want, list := range relations {
			eachPair(list, func(key, answer string) {
				if got := DemandOf(stem).CompareWords(key, answer); got != want {
					t.Errorf("%s: %s ~ %s: got %v, want %v", stem, key, answer, got, want)
				}
			})
		}
	}
}

// Random bytes seldom make a formula, so this strings together the pieces that formulas are made of.
func TestAnyMixOfPiecesIsReadOrRefused(t *testing.T) {
	pieces := strings.Split(`x|y|X|A|a|e|Fe|O|H|2|3|0|0.5|10|+|-|=|>|<|≥|(|)|[|]|{|}|^|_|²|⁺|₂|·|/|×|√|±|%|°|′|$|\frac|\(|\mathrm| |且|大于|半|个|年|小时|分|时|秒|元|三|十|分之|点燃|→|↑|(g)|kg|π`, "|")
	random := rand.New(rand.NewPCG(1, 2))
	write := func() (text string) {
		for range 1 + random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	demand := DemandOf("化简,因式分解,展开,保留两位小数,用分数表示,用小数表示,解集,保留π____分钟")
	var previous Value
	for range 20000 {
		text := write()
		if end := Scan([]rune(text), 0); end > len([]rune(text)) {
			t.Fatalf("Scan(%q) = %d", text, end)
		}
		v, ok := Parse(text)
		if !ok {
			continue
		}
		demand.Compare(previous, v)
		if relation := demand.Compare(v, v); relation == HandedBack || relation == WrongForm {
			t.Fatalf("%q answers itself as %v", text, relation)
		}
		previous = v
	}
}

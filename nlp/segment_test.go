package nlp

import (
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"zhubi/internal/sharedtest"
)

var testSegmenter = sync.OnceValues(NewSegmenter)

func cut(t testing.TB, text string, terms ...string) []Token {
	t.Helper()
	segmenter, err := testSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	return segmenter.Tokens(Normalise(text), NewTerms(terms))
}

func joined(tokens []Token) string {
	var words []string
	for _, token := range tokens {
		words = append(words, token.Text)
	}
	return strings.Join(words, "|")
}

func TestValuesStayWhole(t *testing.T) {
	for text, want := range map[string]string{
		"電壓為２２０ｋＶ，損耗3.5%": "电压|为|220kV|,|损耗|3.5%",
		"复杂度是O(n)。":       "复杂度|是|O(n)|。",
		"2MΩ大于2mΩ":        "2MΩ|大于|2mΩ",
		"GPS 和 Wi 定位":     "gps|和|wi|定位",
		"传输不可靠":           "传输|不|可靠",
		"能降低血糖":           "能|降低|血糖",
		"空气湿度很大":          "空气|湿度|很大",
	} {
		if got := joined(cut(t, text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTermsStayWhole(t *testing.T) {
	terms := []string{"PQ节点", "等值电路", "等值电路参数", "電機", "ph"}
	for text, want := range map[string]string{
		"ｐｑ節點的等值电路参数": "pq节点|的|等值电路参数",
		"电机转动":        "电机|转动",
		"供电机构":        "供电|机构",
		"phase和pH":    "phase|和|ph",
	} {
		if got := joined(cut(t, text, terms...)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if tokens := cut(t, "等值电路", terms...); tokens[0].Kind != Term {
		t.Errorf("got %+v", tokens)
	}
	if got := joined(cut(t, "等值电路参数")); got == "等值电路参数" {
		t.Error("one call's terms reached another")
	}
}

func TestTokensCoverTheText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"电压", "升", "İ", "ß", "A", "1", ".", " ", "\n", "（", "%", "😀", "𠀀", "\xff", "千伏", "²"})
	cut(t, "")
	sharedtest.Check(t, func(r *rapid.T) {
		source := strings.Join(rapid.SliceOf(pieces).Draw(r, "pieces"), "")
		runes, at := Normalise(source).Runes, 0
		for _, token := range append(cut(t, source, "电压升", "a1"), Token{Start: len(runes), End: len(runes)}) {
			if strings.Trim(string(runes[at:token.Start]), " ") != "" || Fold(token.Text) != Fold(string(runes[token.Start:token.End])) {
				r.Fatalf("%q: %+v does not follow %d", source, token, at)
			}
			at = token.End
		}
	})
}

func BenchmarkTokens(b *testing.B) {
	const text = "当系统的无功功率不足时，线路末端的电压会降低到209kV，因此需要投入并联电容器。"
	b.SetBytes(int64(len(text)))
	cut(b, "")
	for b.Loop() {
		cut(b, text)
	}
}

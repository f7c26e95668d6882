package cilin

import (
	"bytes"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"zhubi/internal/sharedtest"
	"zhubi/nlp/plaintext"
)

const sample = `Aa01A01= 老师 教师 先生 教师
Aa01A02= 导师 师傅
Aa01A04# 讲师 教授
Aa01B01= 学生 学员
Aa02A01= 先生 丈夫
Ab01A01@ 婴儿
Ba01A01= 工具 器具
Aa01A01= 河流 江河
Aa01A02= 小溪 溪流
`

func mustRead(t testing.TB, text string) *Thesaurus {
	t.Helper()
	thesaurus, err := Read(strings.NewReader(text), "sample")
	if err != nil {
		t.Fatal(err)
	}
	return thesaurus
}

func TestWordsInSomeClasses(t *testing.T) {
	thesaurus := mustRead(t, "Aa01A01= 人\nAb01A01= 男 男人\nBa01A01# 物\nBb01A01= 水\n")
	if got := strings.Join(thesaurus.WordsIn("Ab", "Ba"), " "); got != "男 男人 物" {
		t.Errorf("got %s", got)
	}
}

func TestSimilarityAtEachLevel(t *testing.T) {
	thesaurus := mustRead(t, sample)
	for _, c := range []struct {
		a, b string
		want float64
	}{
		{"老师", "教师", 1},
		{"先生", "丈夫", 1},
		{"讲师", "教授", 0.5},
		{"生词", "生词", 1},
		{"老师", "生词", 0},
		{"老师", "讲师", math.Exp(-3.0 / 12)},
		{"老师", "学生", 0.9 * math.Exp(-1.0/8)},
		{"老师", "丈夫", 0.65 * math.Exp(-1.0/8)},
		{"老师", "婴儿", 0.4 * math.Exp(-1.0/8)},
		{"老师", "工具", 0.15 * math.Exp(-1.0/8)},
		{"老师", "河流", 0.65 * math.Exp(-1.0/8)}, // one code, on unrelated lines
	} {
		if got := thesaurus.Similarity(c.a, c.b); math.Abs(got-c.want) > 1e-12 || got != thesaurus.Similarity(c.b, c.a) {
			t.Errorf("%s, %s: got %v, want %v both ways", c.a, c.b, got, c.want)
		}
	}
	got := thesaurus.WithWeights(Weights{2.5, 1, 2.5, 0.5}).Similarity("老师", "导师")
	if want := 0.8 * math.Exp(-1.0/12); math.Abs(got-want) > 1e-12 {
		t.Errorf("with other weights: got %v, want %v", got, want)
	}
}

func TestRelatedWords(t *testing.T) {
	thesaurus := mustRead(t, sample)
	for want, got := range map[string][]string{
		"老师 教师 丈夫":    thesaurus.Synonyms("先生"),
		"教授":          thesaurus.Peers("讲师"),
		"":            append(thesaurus.Synonyms("讲师"), thesaurus.Peers("老师")...),
		"导师 师傅 讲师 教授": thesaurus.Near("老师"),
		"小溪 溪流":       thesaurus.Near("河流"),
	} {
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %q", got, want)
		}
	}
	if words := thesaurus.Words(); len(words) != 17 || thesaurus.Len() != 17 || !slices.Contains(words, "婴儿") {
		t.Errorf("words: %v", words)
	}
	if !thesaurus.Has("婴儿") || thesaurus.Has("婴") {
		t.Error("Has is wrong")
	}
}

func TestNilThesaurusHasNoWords(t *testing.T) {
	var none *Thesaurus
	if none.Has("人") || none.Words() != nil || none.Near("人") != nil || none.Synonyms("人") != nil || none.Similarity("人", "人士") != 0 {
		t.Error("a nil thesaurus knows a word")
	}
}

func TestWaysOfSavingGiveOneVersion(t *testing.T) {
	gb, _ := simplifiedchinese.GB18030.NewEncoder().String(sample)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	want := mustRead(t, sample).Version()
	for name, text := range map[string]string{
		"BOM": "\ufeff" + sample, "GB18030": gb, "UTF-16": utf16, "comment": "# 词表\n\n" + sample,
		"CRLF": strings.ReplaceAll(sample, "\n", "\r\n"), "CR": strings.ReplaceAll(sample, "\n", "\r"),
		"wide spaces": strings.ReplaceAll(sample, " ", "\u3000"), "tabs": strings.ReplaceAll(sample, " ", "\t"),
	} {
		if got := mustRead(t, text).Version(); got != want {
			t.Errorf("%s: version %s, want %s", name, got, want)
		}
	}
	if mustRead(t, sample+"Ca01A01@ 今天").Version() == want {
		t.Error("a new word left the version unchanged")
	}
}

func TestBadFiles(t *testing.T) {
	for _, line := range []string{"老师 教师", "Aa01A01 老师", "Aa0xA01= 老师", "Aa01A01=", "A"} {
		_, err := Read(strings.NewReader("Aa01A01= 人\n\n"+line), "")
		if syntax, ok := errors.AsType[*SyntaxError](err); !ok || syntax.Line != 3 {
			t.Errorf("%q: got %v, want an error on line 3", line, err)
		}
	}
	if _, err := Read(strings.NewReader("\n"), ""); !errors.Is(err, ErrEmpty) {
		t.Errorf("empty file: %v", err)
	}
	_, err := Read(bytes.NewReader(make([]byte, MaxBytes+1)), "")
	if _, ok := errors.AsType[*plaintext.TooLargeError](err); !ok {
		t.Errorf("large file: %v", err)
	}
}

func sharedFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(sharedtest.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestMatchesZhusPublishedValues(t *testing.T) {
	thesaurus := mustRead(t, sharedFile(t, "language/cilin.txt"))
	rows := strings.Split(strings.TrimSpace(sharedFile(t, "language/mc30.tsv")), "\n")[1:]
	if len(rows) != 30 {
		t.Fatalf("%d pairs", len(rows))
	}
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		want, _ := strconv.ParseFloat(cells[3], 64)
		if got := thesaurus.Similarity(cells[0], cells[1]); math.Abs(got-want) > 0.0005 {
			t.Errorf("%s, %s: got %.4f, want %.4f", cells[0], cells[1], got, want)
		}
	}
}

func BenchmarkReadFullCilin(b *testing.B) {
	text := sharedFile(b, "language/cilin.txt")
	for b.Loop() {
		mustRead(b, text)
	}
}

func TestCoreIsReadable(t *testing.T) {
	core, err := Core()
	if err != nil {
		t.Fatal(err)
	}
	if core.Name() != "core" || !slices.Contains(core.Synonyms("提高"), "提升") {
		t.Errorf("%s: the synonyms of 提高 are %v", core.Name(), core.Synonyms("提高"))
	}
}

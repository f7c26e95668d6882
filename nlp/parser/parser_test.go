package parser

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/dictionaries"
	"zhubi/internal/sharedtest"
	"zhubi/nlp/conllu"
)

func checkTree(t *testing.T, words []string, tree Tree) {
	t.Helper()
	roots := 0
	for i, node := range tree {
		if node.Word != words[i] || node.Tag == "" || (node.Head == -1) != (node.Relation == "root") {
			t.Fatalf("%q: node %d is %+v", words, i, node)
		}
		if node.Head == -1 {
			roots++
		}
		for steps := 0; node.Head != -1; steps++ {
			if node = tree[node.Head]; steps > len(tree) {
				t.Fatalf("%q: a cycle above node %d", words, i)
			}
		}
	}
	if len(tree) != len(words) || roots != min(len(words), 1) {
		t.Fatalf("%q: %d nodes and %d roots", words, len(tree), roots)
	}
}

func TestAnyWordsGiveOneTreeAndValidPairs(t *testing.T) {
	p := defaultParser(t)
	vocabulary := append(strings.Fields("把 被 比 由 将 从 向 的 得 是 不 没有 和 、 , 。 于 为 大于 转化 加热 高 水 电压 a 3.5% ("), "", "\xff")
	random := rand.New(rand.NewPCG(1, 2))
	lengths := []int{255, 256, 257, 3000}
	for i := range 3000 {
		lengths = append(lengths, i%12)
	}
	for _, length := range lengths {
		words := make([]string, length)
		for i := range words {
			words[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		tree := p.Parse(words)
		checkTree(t, words, tree)
		before := slices.Clone(tree)
		for _, pair := range tree.Pairs() {
			if pair.Head == pair.Dependent || min(pair.Head, pair.Dependent) < 0 || max(pair.Head, pair.Dependent) >= length || pair.Relation >= unrelated {
				t.Fatalf("%q: pair %+v", words, pair)
			}
		}
		if !slices.Equal(tree, before) {
			t.Fatalf("%q: Pairs changed the tree", words)
		}
	}
}

func TestLongRunsGiveFewPairs(t *testing.T) {
	p := defaultParser(t)
	for _, unit := range []string{"水", "水 、", "吸收 并", "水 和 电压 吸收 、", "把 水", "不", "水 吸收 电压 ,"} {
		words := slices.Repeat(strings.Fields(unit), 1000)
		tree := p.Parse(words)
		checkTree(t, words, tree)
		if n := len(tree.Pairs()); n > 64*len(words) {
			t.Errorf("%q: %d pairs for %d words", unit, n, len(words))
		}
	}
}

func TestFoldingDoesNotChangeTheTree(t *testing.T) {
	p := defaultParser(t)
	raw := p.Parse(strings.Fields("電壓 升高 ， ＣＰＵ （ 處理器 ） 發熱 ； 對 嗎 ？"))
	folded := p.Parse(strings.Fields("电压 升高 , cpu ( 处理器 ) 发热 ; 对 吗 ?"))
	for i, node := range raw {
		if node.Word = folded[i].Word; node != folded[i] {
			t.Errorf("raw %+v, folded %+v", raw[i], folded[i])
		}
	}
}

func TestConcurrentParsesAgree(t *testing.T) {
	p := defaultParser(t)
	var group sync.WaitGroup
	for _, c := range pairCases {
		words := strings.Fields(c[0])
		want := p.Parse(words)
		group.Go(func() {
			if got := p.Parse(words); !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

func TestLoadRefusesOtherBytes(t *testing.T) {
	model := dictionaries.ParserModel
	for _, data := range [][]byte{nil, []byte("text"), model[:17], model[:1000], model[:len(model)-1], model[1:]} {
		if _, err := Load(data); !errors.Is(err, ErrFormat) {
			t.Errorf("%d bytes: got %v", len(data), err)
		}
	}
	if len(model) >= 10_000_000 {
		t.Errorf("the model has %d bytes", len(model))
	}
}

func treebankSentences(b *testing.B) (sentences [][]string, tokens int) {
	file, err := os.Open(sharedtest.Path(b, "language/treebanks/gsdsimp-test.conllu"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	treebank, err := conllu.Read(file)
	if err != nil {
		b.Fatal(err)
	}
	for _, sentence := range treebank {
		sentences, tokens = append(sentences, sentence.Forms()), tokens+len(sentence)
	}
	return sentences, tokens
}

func BenchmarkParse(b *testing.B) {
	p := defaultParser(b)
	sentences, tokens := treebankSentences(b)
	for b.Loop() {
		for _, words := range sentences {
			p.Parse(words)
		}
	}
	b.ReportMetric(float64(b.N*tokens)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkPairs(b *testing.B) {
	p := defaultParser(b)
	sentences, tokens := treebankSentences(b)
	var trees []Tree
	for _, words := range sentences {
		trees = append(trees, p.Parse(words))
	}
	for b.Loop() {
		for _, tree := range trees {
			tree.Pairs()
		}
	}
	b.ReportMetric(float64(b.N*tokens)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		defaultParser(b)
	}
}

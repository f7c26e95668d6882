package ontology

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/nlp/cilin"
)

const quantities = `:量 skos:narrower :功率, :电压 . :功率 skos:narrower :有功, :无功, :视在 .
	:有功 skos:altLabel "实功" ; dct:isPartOf :潮流 . :潮流 dct:requires :矩阵 . :孤立 a owl:Class .`

func TestSimilarityFollowsTheFormulas(t *testing.T) {
	o := graph(t, quantities) // 9 concepts, 3 deep, with at most 3 children
	length := func(kind, children, depth float64) float64 { return 1/(0.6*kind+0.2*children/3+0.2*depth/3) - 1 }
	content := func(descendants float64) float64 { return 1 - math.Log(descendants+1)/math.Log(9) }
	for _, c := range []struct {
		other                 string
		distance, information float64
	}{
		{"实功", 0, 1},
		{"功率", length(0.75, 3, 3), 2 * content(3) / (1 + content(3))},
		{"无功", 2 * length(0.75, 3, 3), content(3)},
		{"电压", length(0.75, 3, 3) + 2*length(0.75, 2, 2), content(5)},
		{"矩阵", length(0.5, 0, 3) + length(0.25, 0, 1), 0},
		{"孤立", math.Inf(1), 0},
	} {
		want := (1/(c.distance+1) + c.information) / 2
		if got, ok := o.Similarity("有功", c.other); !ok || math.Abs(got-want) > 1e-12 {
			t.Errorf("有功, %s: got %v, want %v", c.other, got, want)
		}
	}
	var path []string
	for _, step := range o.Path("无功", "矩阵") {
		path = append(path, fmt.Sprint(step.Relation, " ", o.Name(step.To)))
	}
	if got, want := strings.Join(path, ", "), "is a 功率, has the kind 有功, is part of 潮流, requires 矩阵"; got != want {
		t.Errorf("path %q, want %q", got, want)
	}
}

func TestWordSimilarityPrefersTheOntology(t *testing.T) {
	o := graph(t, quantities)
	thesaurus, err := cilin.Read(strings.NewReader("Aa01A01= 有功 无功 功劳"), "test")
	if err != nil {
		t.Fatal(err)
	}
	term, _ := o.Similarity("有功", "无功")
	got := []float64{WordSimilarity(o, thesaurus, "有功", "无功"), WordSimilarity(o, thesaurus, "有功", "功劳"),
		WordSimilarity(o, thesaurus, "功劳", "有功"), WordSimilarity(nil, nil, "有功", "无功")}
	if want := []float64{term, 1, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRandomGraphsWithCycles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	predicates := []string{"rdfs:subClassOf", "rdfs:subClassOf", "rdfs:subClassOf", "dct:isPartOf", "dct:requires", "owl:disjointWith"}
	for range 30 {
		size := 2 + random.IntN(50)
		var text strings.Builder
		for range 3 * size {
			fmt.Fprintf(&text, ":词%d %s :词%d .\n", random.IntN(size), predicates[random.IntN(len(predicates))], random.IntN(size))
		}
		o := graph(t, text.String())
		sources := make([]*Source, o.Len())
		for c := range Concept(o.Len()) {
			sources[c] = o.FromConcepts(c)
		}
		var group sync.WaitGroup
		for a := range Concept(o.Len()) {
			group.Go(func() {
				for b := range Concept(o.Len()) {
					there, back := sources[a].To(b), sources[b].To(a)
					if !(there >= 0 && there <= 1) || math.Abs(there-back) > 1e-9 || (there == 1) != (a == b) {
						t.Errorf("%s, %s: %v and %v", o.Name(a), o.Name(b), there, back)
					}
				}
				for _, rival := range o.Rivals(a) {
					if !slices.Contains(o.Rivals(rival), a) {
						t.Errorf("%s, %s: rivals one way only", o.Name(a), o.Name(rival))
					}
				}
			})
		}
		group.Wait()
	}
}

// generated is a tree in Turtle in which every concept has a name, a synonym and a prerequisite.
func generated(concepts, branching int) string {
	var text strings.Builder
	text.WriteString(prefixes)
	for i := range concepts {
		fmt.Fprintf(&text, ":c%d a owl:Class ; rdfs:label \"概念%[1]d\"@zh ; skos:altLabel \"别名%[1]d\"@zh ; rdfs:subClassOf :c%d ; dct:requires :c%d .\n",
			i, max(0, i-1)/branching, max(0, i-1))
	}
	return text.String()
}

func TestLongChainStopsAtTheHorizon(t *testing.T) {
	o := New(pack(t, generated(2*Horizon, 1)))
	source := o.From("概念0")
	within, _ := source.Compare(fmt.Sprint("概念", Horizon-1))
	beyond, ok := source.Compare(fmt.Sprint("概念", Horizon))
	if within.NodeDistance == 0 || beyond.NodeDistance != 0 || !ok || !o.IsA(beyond.To, beyond.From) {
		t.Errorf("within %+v, beyond %+v", within, beyond)
	}
}

func BenchmarkSourceIn100000Concepts(b *testing.B) {
	o := New(pack(b, generated(100_000, 8)))
	b.Run("prepare", func(b *testing.B) {
		for b.Loop() {
			o.From("概念54321")
		}
	})
	b.Run("compare", func(b *testing.B) {
		source := o.From("概念54321")
		for b.Loop() {
			source.Similarity("别名54400")
		}
	})
}

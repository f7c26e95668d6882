package meaning_test

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/modelstore/modeltest"
	"zhubi/internal/sharedtest"
	"zhubi/nlp/meaning"
)

// fromPython is what testdata/reference.py wrote.
func fromPython(t *testing.T) (reference struct {
	Digests map[string]string
	Tokens  map[string][]int32
	Pairs   []struct {
		meaning.Pair
		meaning.Chances
	}
},
) {
	t.Helper()
	data, err := os.ReadFile("testdata/published.json")
	if err == nil {
		err = json.Unmarshal(data, &reference)
	}
	if err != nil || len(reference.Digests) == 0 {
		t.Fatal("no reference:", err)
	}
	return reference
}

func ids(m *meaning.Model, text string) (ids []int32) {
	for _, token := range m.Tokenize(text) {
		ids = append(ids, token.ID)
	}
	return ids
}

func TestPublishedChancesAreNearFloat32s(t *testing.T) {
	m := modeltest.Installed(t, nil, meaning.Options{})
	for _, want := range fromPython(t).Pairs {
		chances, err := m.Judge(t.Context(), []meaning.Pair{want.Pair})
		if err != nil {
			t.Fatal(err)
		}
		got := chances[0]
		if gap := math.Hypot(float64(got.Entailment-want.Entailment), float64(got.Contradiction-want.Contradiction)); !(gap < 0.035) {
			t.Errorf("%.20s / %s: got %v, want %v", want.Premise, want.Hypothesis, got, want.Chances)
		}
	}
}

func TestPublishedTokensArePythons(t *testing.T) {
	m := modeltest.Installed(t, nil, meaning.Options{})
	for text, want := range fromPython(t).Tokens {
		if got := ids(m, text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	const mask = 250101
	if got := ids(m, "[PAD][CLS] [SEP]［ＳＥＰ］[UNK][MASK]"); slices.Min(got) <= meaning.UNK || slices.Contains(got, mask) {
		t.Errorf("text became a special token: %v", got)
	}
	// ℃ becomes two characters, which fall in different tokens.
	text, pieces := []rune("\n 温度：２５℃  升高"), ""
	for _, token := range m.Tokenize(string(text)) {
		pieces += "|" + string(text[token.Start:token.End])
	}
	if want := "||温度|：|２５℃|℃||升|高"; pieces != want {
		t.Errorf("the tokens point to %q, want %q", pieces, want)
	}
}

func TestEveryOutsideAnswerHasPythonsTokens(t *testing.T) {
	m := modeltest.Installed(t, nil, meaning.Options{})
	for set, want := range fromPython(t).Digests {
		data, err := os.ReadFile(sharedtest.Path(t, "grading/"+set+"/answers.csv"))
		if err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff"))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		digest, column := sha256.New(), slices.Index(rows[0], "answer")
		for _, row := range rows[1:] {
			fmt.Fprintln(digest, ids(m, row[column]))
		}
		if fmt.Sprintf("%x", digest.Sum(nil)) != want {
			t.Errorf("some of the %d answers in %s have other tokens", len(rows)-1, set)
		}
	}
}

// BenchmarkRun reads sequences of a few lengths. With -cpu 1 it times one core.
func BenchmarkRun(b *testing.B) {
	const tokens = 1152
	m := modeltest.Installed(b, nil, meaning.Options{})
	for _, length := range []int{36, 144, 288} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			sequence := meaning.Sequence{IDs: ids(m, strings.Repeat("导线越长，电阻越大。", length))[:length], Read: []meaning.Span{{End: 1}}}
			for b.Loop() {
				if _, err := m.Run(b.Context(), slices.Repeat([]meaning.Sequence{sequence}, tokens/length)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}

package meaning

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"zhubi/nlp/meaning/internal/kernel"
	"zhubi/nlp/meaning/meaningtest"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tinyFiles returns the tiny model's prepared and published weights.
func tinyFiles(t testing.TB, adapter []byte) (prepared, published []byte) {
	t.Helper()
	published = meaningtest.Weights(t)
	prepared, err := Prepare(t.Context(), published, meaningtest.Tokenizer(t), adapter)
	check(t, err)
	return prepared, published
}

func tiny(t testing.TB, adapter []byte) *Model {
	t.Helper()
	prepared, published := tinyFiles(t, adapter)
	m, err := Open(prepared, bytes.NewReader(published), Options{AlignmentLayer: 2})
	check(t, err)
	return m
}

type example struct {
	Sequence
	Reading
}

// fromTransformers is what testdata/reference.py wrote.
func fromTransformers(t testing.TB) (reference struct {
	Plain, Adapted []example
	Buckets        []int
},
) {
	t.Helper()
	data, err := os.ReadFile("testdata/tiny.json")
	check(t, err)
	check(t, json.Unmarshal(data, &reference))
	return reference
}

func run(t testing.TB, m *Model, examples []example) []Reading {
	t.Helper()
	var sequences []Sequence
	for _, e := range examples {
		sequences = append(sequences, Sequence{IDs: e.IDs, Read: e.Read, Align: true})
	}
	readings, err := m.Run(t.Context(), sequences)
	check(t, err)
	return readings
}

func (r Reading) numbers() []float32 {
	numbers := slices.Concat(r.Alignment...)
	for _, c := range r.Chances {
		numbers = append(numbers, c.Entailment, c.Neutral, c.Contradiction)
	}
	return numbers
}

func TestTheForwardPassMatchesTransformers(t *testing.T) {
	const tolerance = 0.012 // What 8-bit rounding costs. A distance that is off by one costs several times more.
	reference := fromTransformers(t)
	for name, variant := range map[string]struct {
		adapter  []byte
		examples []example
	}{"plain": {nil, reference.Plain}, "adapted": {meaningtest.Adapter(t), reference.Adapted}} {
		for i, reading := range run(t, tiny(t, variant.adapter), variant.examples) {
			got, want, gap := reading.numbers(), variant.examples[i].numbers(), 0.0
			for j := range want {
				gap = max(gap, math.Abs(float64(got[j]-want[j])))
			}
			if !(gap <= tolerance) || len(got) != len(want) {
				t.Errorf("%s, %d tokens: %d values with a gap of %.4f, want %d", name, len(variant.examples[i].IDs), len(got), gap, len(want))
			}
		}
	}
}

func TestDistancesShareBucketsAsInTransformers(t *testing.T) {
	want := fromTransformers(t).Buckets
	for distance := 1 - MaxTokens; distance < MaxTokens; distance++ {
		if got := bucket(distance, 256); got != want[distance+MaxTokens-1] {
			t.Errorf("distance %d is in bucket %d, want %d", distance, got, want[distance+MaxTokens-1])
		}
	}
}

// The hash is this package's own result. CI checks it on arm64 too.
func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	const want = "int8.1 b6af8f2df9ba3a63"
	examples := fromTransformers(t).Adapted[:3]
	for _, set := range kernel.Sets() {
		m := tiny(t, meaningtest.Adapter(t))
		m.kernels = set
		if got := fmt.Sprintf("%s %.8x", numberFormat, sha256.Sum256(fmt.Append(nil, run(t, m, examples)))); got != want {
			t.Errorf("%s gives %q, want %q; if the arithmetic was meant to change, raise numberFormat", set.Name, got, want)
		}
	}
}

func TestAnAdapterThatDoesNotFitIsRefused(t *testing.T) {
	const width = meaningtest.Width
	weights, tokenizer := meaningtest.Weights(t), meaningtest.Tokenizer(t)
	infinite := meaningtest.Tensors{"classifier.bias": {3}}.File(t, 0)
	copy(infinite[len(infinite)-2:], []byte{0x00, 0x7c})
	for want, adapter := range map[string][]byte{
		"reading the adapter":             []byte("not safetensors"),
		"pooler.dense.lora_b is missing":  meaningtest.Tensors{"pooler.dense.lora_a": {2, width}}.File(t, 0),
		"pooler.dense.lora_b has no":      meaningtest.Tensors{"pooler.dense.lora_b": {width, 2}}.File(t, 0),
		"classifer.bias has no place":     meaningtest.Tensors{"classifer.bias": {3}}.File(t, 0),
		"not float16 of shape [3 192]":    meaningtest.Tensors{"classifier.weight": {2, width}}.File(t, 0),
		"word_embeddings.weight has no":   meaningtest.Tensors{wordEmbeddings: {meaningtest.Vocabulary, width}}.File(t, 0),
		"holds a value that is not finit": infinite,
	} {
		if _, err := Prepare(t.Context(), weights, tokenizer, adapter); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Prepare(t.Context(), meaningtest.Adapter(t), tokenizer, nil); err == nil {
		t.Error("an adapter was taken for a model")
	}
}

func TestDamageIsNoticed(t *testing.T) {
	prepared, published := tinyFiles(t, nil)
	flipped := bytes.Clone(prepared)
	flipped[len(flipped)/2] ^= 1
	for _, damaged := range [][]byte{nil, make([]byte, 4), prepared[:len(prepared)-1], flipped} {
		if _, err := Open(damaged, bytes.NewReader(published), Options{}); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d damaged bytes give %v", len(damaged), err)
		}
	}
	m, err := Open(prepared, bytes.NewReader(published), Options{})
	check(t, err)
	published[m.embeddingsAt+2*meaningtest.Width*int64(SEP)] ^= 1
	if _, err := m.Judge(t.Context(), []Pair{{"a", "b"}}); !errors.Is(err, ErrDamaged) {
		t.Errorf("a damaged embedding gives %v", err)
	}
}

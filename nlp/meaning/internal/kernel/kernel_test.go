package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"zhubi/internal/sharedtest"
)

const (
	testWidth     = 768
	testDepth     = 64
	testPositions = 64
)

// noise is mostly normal, with the zeros and the very large values that real activations have.
func noise(r *rand.Rand, count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(r.NormFloat64()) * [...]float32{0, 30, 1e-3, 1}[min(r.IntN(100), 3)]
	}
	return values
}

func newLinear(q *Quantiser, weights, bias []float32) *Linear {
	layer := &Linear{make([]uint32, len(weights)/perWord), make([]int32, q.width), make([]float32, q.width), bias}
	q.Fill(layer, Rows{weights, q.width})
	return layer
}

// A trial prepares random input, and returns the kernel's work on it with the output that the work fills.
type trial func(s *Set, r *rand.Rand) (work func(), output []float32)

var trials = map[string]trial{
	"quantise and multiply": func(s *Set, r *rand.Rand) (func(), []float32) {
		q, in, out := s.NewQuantiser(testWidth), Rows{noise(r, testWidth*80), 80}, Rows{noise(r, testWidth*Tile), Tile}
		for row := range testWidth {
			in.Data[row*in.Pitch+3] = 0
		}
		layer := newLinear(q, noise(r, testWidth*testWidth), noise(r, testWidth))
		return func() { q.Load(in); q.Multiply(out, out, layer) }, out.Data
	},
	"multiply at full range": func(s *Set, _ *rand.Rand) (func(), []float32) {
		// One feature alone in each block turns into values that all have the largest magnitude.
		q, in, out := s.NewQuantiser(Tile), make([]float32, Tile*Tile), Rows{make([]float32, Tile*Tile), Tile}
		for i := range in {
			if i/Tile%q.block == i%q.block {
				in[i] = 1
			}
		}
		layer := newLinear(q, in, make([]float32, Tile))
		return func() { q.Load(Rows{in, Tile}); q.Multiply(out, out, layer) }, out.Data
	},
	"normalise": func(s *Set, r *rand.Rand) (func(), []float32) {
		x, gain, bias := noise(r, testWidth*Tile), noise(r, testWidth), noise(r, testWidth)
		return func() { s.Normalise(x, gain, bias) }, x
	},
	"gelu": func(s *Set, r *rand.Rand) (func(), []float32) {
		x := noise(r, testWidth*Tile)
		return func() { s.GELU(x) }, x
	},
	"scores": func(s *Set, r *rand.Rand) (func(), []float32) {
		rows := func(pitch int) Rows { return Rows{noise(r, testDepth*pitch), pitch} }
		queries, keys, out := rows(80), rows(80), make([]float32, testPositions*Strip)
		far := Distances{rows(DistanceLanes(testPositions)), rows(DistanceLanes(testPositions))}
		return func() {
			s.Scores(out, queries.From(0, 5), keys.From(0, 5), testPositions-3, far, DistanceLane(testPositions), testDepth)
		}, out
	},
	"softmax": func(s *Set, r *rand.Rand) (func(), []float32) {
		x := noise(r, 301*Strip)
		return func() { s.Softmax(x) }, x
	},
	"mix": func(s *Set, r *rand.Rand) (func(), []float32) {
		a, b, out := Factors{noise(r, testDepth*210), 208, 2}, Rows{noise(r, 101*Strip), Strip}, noise(r, testDepth*21)
		return func() { s.Mix(Rows{out, 21}, testDepth, a, b, 101) }, out
	},
}

func TestEverySetGivesTheReferencesBits(t *testing.T) {
	sets := Sets()
	if len(sets) == 1 {
		sharedtest.Unavailable(t, "a processor that has vector kernels")
	}
	for name, try := range trials {
		work, want := try(&reference, rand.New(rand.NewPCG(1, 2)))
		work()
		for _, set := range sets[:len(sets)-1] {
			t.Run(set.Name+"/"+name, func(t *testing.T) {
				work, got := try(set, rand.New(rand.NewPCG(1, 2)))
				work()
				for i := range want {
					if math.Float32bits(got[i]) != math.Float32bits(want[i]) || math.IsNaN(float64(got[i])) {
						t.Fatalf("value %d is %v, want %v", i, got[i], want[i])
					}
				}
			})
		}
	}
}

func TestMulAddRoundsOnce(t *testing.T) {
	// The first is just short of halfway between two float32 values, which float64 cannot tell from halfway.
	cases := [][]float32{{1 + 0x1p-23, 0x1p-24 - 0x1p-47, 1 + 0x1p-23}}
	cases = slices.AppendSeq(cases, slices.Chunk(noise(rand.New(rand.NewPCG(3, 4)), 3000), 3))
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(400) }
	for _, c := range cases {
		sum := exact(c[0])
		want, _ := sum.Add(sum.Mul(sum, exact(c[1])), exact(c[2])).Float32()
		if got := mulAdd(c[0], c[1], c[2]); got != want {
			t.Errorf("mulAdd%v = %v, want %v", c, got, want)
		}
	}
}

func TestGELUIsNearTheExactFunction(t *testing.T) {
	for x := -20.0; x < 20; x += 1.0 / 128 {
		values := []float32{float32(x), 0, 0}
		reference.GELU(values)
		if want := x * math.Erfc(-x/math.Sqrt2) / 2; math.Abs(float64(values[0])-want) > 4e-5 {
			t.Fatalf("GELU(%v) = %v, want %v", x, values[0], want)
		}
	}
}

func TestAProductSurvivesOneHugeFeature(t *testing.T) {
	r, q := rand.New(rand.NewPCG(5, 6)), Sets()[0].NewQuantiser(testWidth)
	weights, in, out := noise(r, testWidth*testWidth), noise(r, testWidth*Tile), Rows{make([]float32, testWidth*Tile), Tile}
	in[100*Tile] = 300
	for row := range testWidth {
		weights[row*testWidth+100] = 0
	}
	layer := newLinear(q, weights, make([]float32, testWidth))
	q.Load(Rows{in, Tile})
	q.Multiply(out, out, layer)
	var signal, miss float64
	for row := range testWidth {
		var want float64
		for column := range testWidth {
			want += float64(weights[row*testWidth+column] * in[column*Tile])
		}
		signal, miss = math.Hypot(signal, want), math.Hypot(miss, want-float64(out.Data[row*Tile]))
	}
	if miss > 0.05*signal {
		t.Errorf("the error is %.3f of the product", miss/signal)
	}
}

func BenchmarkKernels(b *testing.B) {
	for _, set := range Sets() {
		for name, try := range trials {
			b.Run(set.Name+"/"+name, func(b *testing.B) {
				work, _ := try(set, rand.New(rand.NewPCG(1, 2)))
				for b.Loop() {
					work()
				}
			})
		}
	}
}

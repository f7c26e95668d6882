package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryLengthGivesThePlainLoopsBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 5*lanes + 1 {
		// One more number than is used shows a write past the end.
		random := func() (x []float64) {
			for range n + 1 {
				x = append(x, rng.Float64())
			}
			return x
		}
		a, b, c, d := random(), random(), random(), random()

		want, sums := slices.Clone(a), [lanes]float64{}
		for i := range n {
			want[i] = float64((a[i] * b[i]) * (c[i] * d[i]))
			sums[i%lanes] += want[i]
		}
		if sum := Product(a[:n], a, b, c, d); !slices.Equal(a, want) || sum != total(&sums) {
			t.Errorf("Product of %d: got %v with sum %v, want %v with %v", n, a, sum, want, total(&sums))
		}

		for i := range n {
			want[i] += float64(0.3 * b[i])
		}
		if AddScaled(a[:n], 0.3, b); !slices.Equal(a, want) {
			t.Errorf("AddScaled of %d: got %v, want %v", n, a, want)
		}
	}
}

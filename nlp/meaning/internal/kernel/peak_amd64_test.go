package kernel

import (
	"math/rand/v2"
	"testing"
	"time"
)

// BenchmarkShareOfPeak sets a linear layer beside as many of the processor's multiply instructions and nothing else.
// It keeps each one's best time, so that other work on the machine matters little.
func BenchmarkShareOfPeak(b *testing.B) {
	set, r := Sets()[0], rand.New(rand.NewPCG(1, 2))
	if set.Name != "avx512" {
		b.Skip("needs AVX-512 with VNNI")
	}
	q, in, out := set.NewQuantiser(testWidth), Rows{noise(r, testWidth*Tile), Tile}, Rows{make([]float32, testWidth*Tile), Tile}
	layer := newLinear(q, noise(r, testWidth*testWidth), noise(r, testWidth))
	q.Load(in)
	timed := func(work func()) time.Duration {
		start := time.Now()
		work()
		return time.Since(start)
	}
	peak, product := time.Hour, time.Hour
	for b.Loop() {
		peak = min(peak, timed(func() { peakAVX512(testWidth / Group * testWidth / perWord) }))
		product = min(product, timed(func() { q.Multiply(out, in, layer) }))
	}
	const operations = 2 * testWidth * testWidth * Tile
	b.ReportMetric(operations/peak.Seconds()/1e9, "peak-Gop/s")
	b.ReportMetric(operations/product.Seconds()/1e9, "Gop/s")
	b.ReportMetric(100*peak.Seconds()/product.Seconds(), "%-of-peak")
}

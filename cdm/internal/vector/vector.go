// Package vector holds the two loops in which a diagnosis spends most of its time. AVX2 and plain Go give the same bits.
package vector

// lanes is how many numbers the assembly takes at a time, and so how many running sums there are.
const lanes = 8

// Product sets dst to a × b × c × d, place by place, and returns its sum. dst may be one of the factors.
func Product(dst, a, b, c, d []float64) float64 {
	a, b, c, d = a[:len(dst)], b[:len(dst)], c[:len(dst)], d[:len(dst)]
	var sums [lanes]float64
	for i := wideProduct(&sums, dst, a, b, c, d); i < len(dst); i++ {
		// The conversions here and below forbid a fused multiply-add, which rounds differently.
		dst[i] = float64((a[i] * b[i]) * (c[i] * d[i]))
		sums[i%lanes] += dst[i]
	}
	return total(&sums)
}

func total(sums *[lanes]float64) float64 {
	return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]))
}

// AddScaled adds scale × x to dst.
func AddScaled(dst []float64, scale float64, x []float64) {
	x = x[:len(dst)]
	for i := wideAddScaled(dst, scale, x); i < len(dst); i++ {
		dst[i] += float64(scale * x[i])
	}
}

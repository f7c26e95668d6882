// Package arithmetic holds the constants that the generated kernels and their Go reference must agree on.
package arithmetic

const (
	// Tile is the number of tokens that go through a linear layer together: three AVX-512 vectors.
	Tile = 48
	// Strip is the number of queries that attend together: one AVX-512 vector.
	Strip = 16
	// Group is the number of output rows that a product keeps in registers.
	Group = 8

	// Rounder, when added to a small float32, leaves the nearest whole number in the low bits.
	Rounder = 3 << 22
	// Largest is the largest quantised magnitude. Leaving out -128 keeps AVX2's 16-bit sums from saturating.
	Largest = 127
	// LeastPeak keeps the scale of a token that is all zeros from being zero.
	LeastPeak = 1e-20
	// NormEpsilon is added to the variance in a layer norm, as in DeBERTa's configuration.
	NormEpsilon = 1e-7
	// GELUReach is the magnitude beyond which GELU(x) is max(x, 0) to within the polynomial's error.
	GELUReach = 4.5
	// LeastExponent is the lowest power of two in a softmax, far above the slow subnormal numbers.
	LeastExponent = -60
)

// GELU is a minimax fit, highest power first, of GELU(x) - max(x, 0) in |x| - GELUReach/2. Its error is 1.5e-5.
var GELU = [...]float32{
	1.28070305e-05, -1.4738958e-05, -0.00026852798, 0.00060396554, 0.0015792893, -0.0075397766,
	0.007919509, 0.012924299, -0.048709612, 0.05912867, -0.027497133,
}

// Exp2 is a minimax fit, highest power first, of 2^x between -1/2 and 1/2. Its relative error is 2.6e-6.
var Exp2 = [...]float32{0.009570102, 0.055917863, 0.24024744, 0.6931218, 0.9999993}

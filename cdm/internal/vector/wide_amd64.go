package vector

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // the assembly reads it

// wideProduct and wideAddScaled do every whole run of lanes, and return how many numbers that was: none without AVX2.

//go:noescape
func wideProduct(sums *[lanes]float64, dst, a, b, c, d []float64) (done int)

//go:noescape
func wideAddScaled(dst []float64, scale float64, x []float64) (done int)

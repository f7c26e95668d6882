package kernel

import (
	"math"

	"zhubi/nlp/meaning/internal/kernel/arithmetic"
)

// reference works on one lane at a time. Go may fuse a product into a following sum unless the product is
// converted, so each such product here is either converted or goes through mulAdd.
var reference = Set{
	Name: "go", lanes: 1, productLanes: 1,
	multiply: multiply, butterfly: butterfly, pack: pack, normalise: normalise,
	gelu: gelu, scores: scores, softmax: softmax, mix: mix,
}

// mulAdd returns a*b + c rounded once, as the processors' fused instruction does.
func mulAdd(a, b, c float32) float32 {
	product, addend := float64(a)*float64(b), float64(c) // The product is exact, so fusing it changes nothing.
	sum := product + addend
	// Rounding twice goes wrong only from halfway between two float32 values. Rounding to odd first prevents that.
	share := sum - product
	lost := (product - (sum - share)) + (addend - share)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.MaxFloat64, lost))
	}
	return float32(sum)
}

func polynomial(coefficients []float32, x float32) float32 {
	sum := coefficients[0]
	for _, coefficient := range coefficients[1:] {
		sum = mulAdd(sum, x, coefficient)
	}
	return sum
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// dot is the dot product of two words of four signed bytes.
func dot(a, b uint32) int32 {
	return int32(int8(a))*int32(int8(b)) + int32(int8(a>>8))*int32(int8(b>>8)) +
		int32(int8(a>>16))*int32(int8(b>>16)) + int32(int8(a>>24))*int32(int8(b>>24))
}

// multiply computes a Group of a linear layer's outputs, and adds base.
func multiply(dst []float32, dstPitch int, base []float32, basePitch int, in []uint32, inScales []float32, weights []uint32, steps int, _ []int32, scales, bias []float32) {
	for row := range Group {
		var sum int32
		for step := range steps {
			sum += dot(in[step*Tile], weights[step*Group+row])
		}
		dst[row*dstPitch] = mulAdd(float32(sum)*inScales[0], scales[row], bias[row]) + base[row*basePitch]
	}
}

// butterfly is one radix-4 pass of a Hadamard transform, in the form whose passes are all alike.
func butterfly(dst, src []float32, srcPitch int, factors []float32, quarter int) {
	for i := range quarter {
		var x [4]float32
		for part := range x {
			x[part] = float32(src[(part*quarter+i)*srcPitch] * factors[4*i+part])
		}
		a, b, c, d := x[0]+x[1], x[0]-x[1], x[2]+x[3], x[2]-x[3]
		for part, value := range [...]float32{a + c, b + d, a - c, b - d} {
			dst[(4*i+part)*Strip] = value
		}
	}
}

// pack scales a token so that its largest value is Largest, and rounds it to bytes.
func pack(dst []uint32, scales, src []float32, steps int) {
	peak := float32(arithmetic.LeastPeak)
	for row := range steps * perWord {
		peak = max(peak, abs(src[row*Strip]))
	}
	scales[0] = peak / arithmetic.Largest
	inverse := arithmetic.Largest / peak
	for step := range steps {
		var word uint32
		for part := range perWord {
			rounded := mulAdd(src[(step*perWord+part)*Strip], inverse, arithmetic.Rounder)
			word |= math.Float32bits(rounded) & 0xff << (8 * part)
		}
		dst[step*Tile] = word
	}
}

func normalise(x, gain, bias []float32, rows int) {
	var mean, variance float32
	for row := range rows {
		mean += x[row*Tile]
	}
	mean /= float32(rows)
	for row := range rows {
		variance = mulAdd(x[row*Tile]-mean, x[row*Tile]-mean, variance)
	}
	inverse := 1 / float32(math.Sqrt(float64(variance/float32(rows)+arithmetic.NormEpsilon)))
	for row := range rows {
		x[row*Tile] = mulAdd((x[row*Tile]-mean)*inverse, gain[row], bias[row])
	}
}

func gelu(x []float32, steps int) {
	for i, value := range x[:3*steps] {
		x[i] = polynomial(arithmetic.GELU[:], min(abs(value), arithmetic.GELUReach)-arithmetic.GELUReach/2) + max(value, 0)
	}
}

// scores is DeBERTa's attention for a Group of keys: content to content, position to content, content to position.
func scores(dst, queries, keys []float32, pitch int, farKeys, farQueries []float32, farPitch, depth int) {
	for key := range Group {
		var sum float32
		for row := range depth {
			query, far := queries[row*pitch], row*farPitch+Group-1-key
			sum = mulAdd(query+farQueries[far], keys[row*pitch+key], sum)
			sum = mulAdd(query, farKeys[far], sum)
		}
		dst[key*Strip] = sum
	}
}

func softmax(x []float32, rows int) {
	top, sum := x[0], float32(0)
	for row := range rows {
		top = max(top, x[row*Strip])
	}
	for row := range rows {
		exponent := max(x[row*Strip]-top, arithmetic.LeastExponent)
		whole := exponent + arithmetic.Rounder
		power := polynomial(arithmetic.Exp2[:], exponent-(whole-arithmetic.Rounder))
		x[row*Strip] = math.Float32frombits(math.Float32bits(power) + math.Float32bits(whole)<<23)
		sum += x[row*Strip]
	}
	inverse := 1 / sum
	for row := range rows {
		x[row*Strip] *= inverse
	}
}

func mix(dst []float32, dstPitch int, a []float32, across, along int, b []float32, bPitch, depth int) {
	for row := range Group {
		var sum float32
		for term := range depth {
			sum = mulAdd(a[row*across+term*along], b[term*bPitch], sum)
		}
		dst[row*dstPitch] = sum
	}
}

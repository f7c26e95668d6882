// Package kernel is the arithmetic of the entailment model, for each kind of processor.
//
// Activations have a row for each feature and a column, or lane, for each token. No kernel mixes lanes, so a token
// meets the same operations in the same order whatever the vector width and whichever tokens are beside it.
// That is why every [Set] gives the same bits.
package kernel

//go:generate go run ./generate -out kernels_amd64.s -stubs kernels_amd64.go -pkg kernel

import "zhubi/nlp/meaning/internal/kernel/arithmetic"

// The sizes that callers lay their data out by.
const (
	Tile  = arithmetic.Tile
	Strip = arithmetic.Strip
	Group = arithmetic.Group
)

// Set is the kernels for one kind of processor. reference.go says what each computes.
type Set struct {
	Name string
	// lanes is how many tokens one call covers. Multiply covers productLanes, and gelu a multiple of three vectors.
	lanes, productLanes int
	// flip is XORed into packed activations. VNNI wants them unsigned, and the others signed.
	flip uint32

	multiply  func(dst []float32, dstPitch int, base []float32, basePitch int, in []uint32, inScales []float32, weights []uint32, steps int, offsets []int32, scales, bias []float32)
	butterfly func(dst, src []float32, srcPitch int, factors []float32, quarter int)
	pack      func(dst []uint32, scales, src []float32, steps int)
	normalise func(x, gain, bias []float32, rows int)
	gelu      func(x []float32, steps int)
	scores    func(dst, queries, keys []float32, pitch int, farKeys, farQueries []float32, farPitch, depth int)
	softmax   func(x []float32, rows int)
	mix       func(dst []float32, dstPitch int, a []float32, across, along int, b []float32, bPitch, depth int)
}

// Sets returns the kernels that this processor can run, fastest first. The last is the plain Go reference.
func Sets() []*Set { return append(vectorSets(), &reference) }

// Rows is a matrix whose rows start Pitch values apart.
type Rows struct {
	Data  []float32
	Pitch int
}

// From returns the matrix that starts at a row and a lane of r.
func (r Rows) From(row, lane int) Rows { return Rows{r.Data[row*r.Pitch+lane:], r.Pitch} }

// cut returns the values that a kernel will touch, so that Go checks the bounds that assembly cannot.
func (r Rows) cut(row, rows, lane, lanes int) []float32 {
	return r.Data[row*r.Pitch+lane : (row+rows-1)*r.Pitch+lane+lanes]
}

// Normalise applies a layer norm to each token of a tile.
func (s *Set) Normalise(tile, gain, bias []float32) {
	for lane := 0; lane < Tile; lane += s.lanes {
		s.normalise(Rows{tile, Tile}.cut(0, len(gain), lane, s.lanes), gain, bias[:len(gain)], len(gain))
	}
}

// GELU applies the activation function to each value of a tile.
func (s *Set) GELU(tile []float32) { s.gelu(tile, len(tile)/(3*s.lanes)) }

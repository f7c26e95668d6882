package kernel

import "math/bits"

const (
	// perWord is how many 8-bit values one lane multiplies at once.
	perWord = 4
	// signBits turns four signed bytes into the same plus 128, and back.
	signBits = 0x80808080
)

// Linear is a square matrix of 8-bit weights, turned as a [Quantiser] turns tokens, and its bias.
type Linear struct {
	// Weights holds, for each Group of rows and each four columns, a word for each row.
	Weights []uint32
	// Offsets is -128 times each row's sum, which undoes making the activations unsigned.
	Offsets      []int32
	Scales, Bias []float32
}

// Quantiser holds one tile of tokens as 8-bit values, with a scale for each token.
//
// A few of a transformer's features are far larger than the rest, and would take up the whole range. So tokens and
// weights are both turned by a Hadamard matrix with scrambled signs, which spreads each feature over a block of
// them and leaves their products as they were.
type Quantiser struct {
	set          *Set
	width, block int
	signs, ones  []float32
	passes       [2][]float32
	turned       []float32
	packed       []uint32
	scales       [Tile]float32
}

// NewQuantiser returns a Quantiser for tokens of the given width, a multiple of [Tile].
func (s *Set) NewQuantiser(width int) *Quantiser {
	block := 1 << (bits.TrailingZeros(uint(width)) &^ 1)
	q := &Quantiser{
		set: s, width: width, block: block,
		signs: make([]float32, width), ones: make([]float32, block),
		passes: [2][]float32{make([]float32, block*Strip), make([]float32, block*Strip)},
		turned: make([]float32, width*Strip), packed: make([]uint32, width/perWord*Tile),
	}
	state := uint32(1)
	for i := range q.signs {
		state = state*1664525 + 1013904223 // The generator of Numerical Recipes; any fixed signs would do.
		q.signs[i] = 1 - 2*float32(state>>31)
		q.ones[i%block] = 1
	}
	return q
}

// Load quantises the first Tile lanes of src.
func (q *Quantiser) Load(src Rows) {
	for strip := 0; strip < Tile; strip += Strip {
		for row := 0; row < q.width; row += q.block {
			q.turn(q.turned[row*Strip:], src.From(row, strip), q.signs[row:])
		}
		for lane := 0; lane < Strip; lane += q.set.lanes {
			q.set.pack(q.packed[strip+lane:], q.scales[strip+lane:], q.turned[lane:], q.width/perWord)
		}
	}
}

// turn multiplies a block of a strip by the Hadamard matrix, in passes that stay in the first-level cache.
func (q *Quantiser) turn(dst []float32, src Rows, factors []float32) {
	for pass, reach := 0, 4; reach <= q.block; pass, reach = pass+1, reach*4 {
		out := q.passes[pass%2]
		if reach == q.block {
			out = dst
		}
		for lane := 0; lane < Strip; lane += q.set.lanes {
			q.set.butterfly(out[lane:], src.cut(0, q.block, lane, q.set.lanes), src.Pitch, factors, q.block/4)
		}
		src, factors = Rows{out, Strip}, q.ones
	}
}

// Multiply sets a tile of dst to base plus the layer's output for the loaded tokens. The two may be the same.
func (q *Quantiser) Multiply(dst, base Rows, layer *Linear) {
	steps, lanes := q.width/perWord, q.set.productLanes
	for row := 0; row < q.width; row += Group {
		end := row + Group
		for lane := 0; lane < Tile; lane += lanes {
			q.set.multiply(dst.cut(row, Group, lane, lanes), dst.Pitch, base.cut(row, Group, lane, lanes), base.Pitch,
				q.packed[lane:], q.scales[lane:], layer.Weights[row*steps:end*steps], steps,
				layer.Offsets[row:end], layer.Scales[row:end], layer.Bias[row:end])
		}
	}
}

// Fill quantises a square of weights, with a row for each output, into all of layer but its bias.
func (q *Quantiser) Fill(layer *Linear, weights Rows) {
	steps, tile := q.width/perWord, make([]float32, q.width*Tile)
	for first := 0; first < q.width; first += Tile {
		for lane := range Tile {
			for column, weight := range weights.cut(first+lane, 1, 0, q.width) {
				tile[column*Tile+lane] = weight
			}
		}
		q.Load(Rows{tile, Tile})
		for lane := range Tile {
			row, sum := first+lane, int32(0)
			for step := range steps {
				word := q.packed[step*Tile+lane] ^ q.set.flip
				layer.Weights[(row/Group*steps+step)*Group+row%Group] = word
				sum += dot(word, 0x01010101)
			}
			layer.Offsets[row] = -128 * sum
			layer.Scales[row] = q.scales[lane] / float32(q.block) // Turning both sides multiplies a product by block.
		}
	}
}

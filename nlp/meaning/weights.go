package meaning

import (
	"unsafe"

	"zhubi/nlp/meaning/internal/kernel"
)

// cacheLine is the alignment of every array of weights, in bytes.
const cacheLine = 64

// weights are views into one block of memory, which is written once and mapped afterwards.
type weights struct {
	// embeddingSums holds a CRC-32 of each word embedding.
	embeddingSums      []uint32
	embeddingNorm      norm
	layers             []layer
	pooler, classifier dense
}

type norm struct{ gain, bias []float32 }

// dense is a linear layer in float32, with its rows rounded up to a group.
type dense struct{ weights, bias []float32 }

// layer is all squares: the feed-forward layer is a sum over chunks as wide as the model.
type layer struct {
	query, key, value, output kernel.Linear
	up, down                  []kernel.Linear
	attentionNorm, outputNorm norm
	distances                 kernel.Distances
}

// block deals out arrays from memory. Past the end of the memory it only counts.
type block struct {
	memory []byte
	used   int
}

func take[T float32 | int32 | uint32](b *block, count int) []T {
	start := b.used
	b.used += roundUp(4*count, cacheLine)
	if b.used > len(b.memory) {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b.memory[start])), count)
}

// layOut returns the weights that memory holds, and the bytes that they need.
func layOut(s shape, memory []byte) (weights, int) {
	b := &block{memory: memory}
	vector := func() []float32 { return take[float32](b, s.Width) }
	square := func() kernel.Linear {
		return kernel.Linear{Weights: take[uint32](b, s.Width*s.Width/4), Offsets: take[int32](b, s.Width), Scales: vector(), Bias: vector()}
	}
	far := func() kernel.Rows {
		lanes := kernel.DistanceLanes(MaxTokens)
		return kernel.Rows{Data: take[float32](b, s.Width*lanes), Pitch: lanes}
	}
	w := weights{
		embeddingSums: take[uint32](b, s.Vocabulary),
		embeddingNorm: norm{vector(), vector()},
		pooler:        dense{take[float32](b, s.Width*s.Width), vector()},
		classifier:    dense{take[float32](b, kernel.Group*s.Width), take[float32](b, labels)},
	}
	for range s.Layers {
		l := layer{
			query: square(), key: square(), value: square(), output: square(),
			attentionNorm: norm{vector(), vector()}, outputNorm: norm{vector(), vector()},
			distances: kernel.Distances{Keys: far(), Queries: far()},
		}
		for range s.Chunks {
			l.up, l.down = append(l.up, square()), append(l.down, square())
		}
		w.layers = append(w.layers, l)
	}
	return w, b.used
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

func newRows(rows, pitch int) kernel.Rows {
	return kernel.Rows{Data: make([]float32, rows*pitch), Pitch: pitch}
}

package meaning

import (
	"errors"
	"fmt"

	"github.com/nlpodyssey/safetensors"

	"zhubi/nlp/meaning/internal/kernel"
)

// headWidth is the width of an attention head in every size of DeBERTa-v3.
const headWidth = 64

// shape is the size of a model.
type shape struct {
	Vocabulary, Layers int
	// The feed-forward layer is Chunks times as wide as the model.
	Width, Chunks int
	// Buckets is the number of distances that the model tells apart in each direction.
	Buckets int
}

func layerName(index int) string { return fmt.Sprintf("deberta.encoder.layer.%d.", index) }

func shapeOf(published safetensors.SafeTensors) (shape, error) {
	rows := func(name string) int {
		if view, _ := published.Tensor(name); len(view.Shape()) > 0 {
			return int(view.Shape()[0])
		}
		return 0
	}
	const inner = "intermediate.dense.bias"
	s := shape{Vocabulary: rows(wordEmbeddings), Width: rows("pooler.dense.bias"), Buckets: rows(positionEmbeddings) / 2}
	s.Chunks = rows(layerName(0)+inner) / max(s.Width, 1)
	for rows(layerName(s.Layers)+inner) > 0 {
		s.Layers++
	}
	embeddings, _ := published.Tensor(wordEmbeddings)
	if min(s.Chunks, s.Buckets/2) == 0 || s.Width%kernel.Tile != 0 || s.Width%headWidth != 0 || !fits(embeddings, s.Vocabulary, s.Width) {
		return shape{}, errors.New("the weights are not those of a DeBERTa-v3 classifier in float16")
	}
	return s, nil
}

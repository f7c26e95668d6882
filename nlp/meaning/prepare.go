package meaning

import (
	"context"
	"math"

	"zhubi/nlp/meaning/internal/kernel"
	"zhubi/nlp/meaning/internal/unigram"
)

// Prepare turns the published model.safetensors and tokenizer.json into the bytes that [Open] takes.
// The weights in them are the same on every processor.
//
// The adapter, which may be nil, is a safetensors file of float16 tensors. NAME.lora_a, of shape [rank, in], and
// NAME.lora_b, of shape [out, rank], add their product to NAME.weight before it is quantised. A tensor with a
// published one's name replaces it. The word embeddings cannot be adapted.
func Prepare(ctx context.Context, published, tokenizer, adapter []byte) (prepared []byte, err error) {
	head := header{Version: Version(adapter)}
	if head.Vocabulary, err = unigram.ReadVocabulary(tokenizer); err != nil {
		return nil, err
	}
	t, err := openTensors(published, adapter)
	if err != nil {
		return nil, err
	}
	if head.Shape, err = shapeOf(t.published); err != nil {
		return nil, err
	}
	if head.EmbeddingsAt, err = findEmbeddings(published); err != nil {
		return nil, err
	}
	return head.write(func(w weights) error {
		p := preparer{tensors: t, shape: head.Shape, quantiser: t.kernels.NewQuantiser(head.Shape.Width)}
		sumEmbeddings(w.embeddingSums, published[head.EmbeddingsAt:], p.Width)
		p.norm(w.embeddingNorm, "deberta.embeddings.LayerNorm")
		p.dense(w.pooler, "pooler.dense")
		p.dense(w.classifier, "classifier")
		positions := p.positions()
		for i := 0; i < p.Layers && ctx.Err() == nil; i++ {
			p.layer(&w.layers[i], layerName(i), positions)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return t.finish()
	})
}

type preparer struct {
	*tensors
	shape
	quantiser *kernel.Quantiser
}

func (p *preparer) norm(n norm, name string) {
	copy(n.gain, p.get(name+".weight", p.Width))
	copy(n.bias, p.get(name+".bias", p.Width))
}

// linear returns the weights and the bias of a linear layer.
func (p *preparer) linear(name string, outputs, inputs int) (kernel.Rows, []float32) {
	return p.matrix(name+".weight", outputs, inputs), p.get(name+".bias", outputs)
}

func (p *preparer) dense(d dense, name string) {
	weights, bias := p.linear(name, len(d.bias), p.Width)
	copy(d.weights, weights.Data)
	copy(d.bias, bias)
}

func (p *preparer) square(square *kernel.Linear, weights kernel.Rows, bias []float32) {
	p.quantiser.Fill(square, weights)
	copy(square.Bias, bias)
}

func (p *preparer) layer(l *layer, name string, positions kernel.Rows) {
	width, inner := p.Width, p.Width*p.Chunks
	weights, bias := p.linear(name+"attention.self.query_proj", width, width)
	// Each of the three terms of a score has one query in it, so the queries can carry the scale of the softmax.
	scale := float32(math.Log2E / math.Sqrt(3*headWidth))
	for _, values := range [][]float32{weights.Data, bias} {
		for i := range values {
			values[i] *= scale
		}
	}
	p.square(&l.query, weights, bias)
	p.distances(l.distances.Queries, weights, bias, positions)

	weights, bias = p.linear(name+"attention.self.key_proj", width, width)
	p.square(&l.key, weights, bias)
	p.distances(l.distances.Keys, weights, bias, positions)

	weights, bias = p.linear(name+"attention.self.value_proj", width, width)
	p.square(&l.value, weights, bias)
	weights, bias = p.linear(name+"attention.output.dense", width, width)
	p.square(&l.output, weights, bias)
	p.norm(l.attentionNorm, name+"attention.output.LayerNorm")

	up, upBias := p.linear(name+"intermediate.dense", inner, width)
	down, downBias := p.linear(name+"output.dense", width, inner)
	for chunk := range p.Chunks {
		p.square(&l.up[chunk], up.From(chunk*width, 0), upBias[chunk*width:])
		p.square(&l.down[chunk], down.From(0, chunk*width), nil)
	}
	copy(l.down[0].Bias, downBias)
	p.norm(l.outputNorm, name+"output.LayerNorm")
}

// positions returns the normalised embeddings of the relative positions, with a lane for each bucket.
func (p *preparer) positions() kernel.Rows {
	count := 2 * p.Buckets
	embeddings := p.get(positionEmbeddings, count, p.Width)
	n := norm{make([]float32, p.Width), make([]float32, p.Width)}
	p.norm(n, "deberta.encoder.LayerNorm")
	positions, tile := newRows(p.Width, roundUp(count, kernel.Tile)), newRows(p.Width, kernel.Tile)
	for first := 0; first < count; first += kernel.Tile {
		for i, value := range embeddings[first*p.Width : min(count, first+kernel.Tile)*p.Width] {
			tile.Data[i%p.Width*kernel.Tile+i/p.Width] = value
		}
		p.kernels.Normalise(tile.Data, n.gain, n.bias)
		copyTile(positions.From(0, first), tile)
	}
	return positions
}

// distances projects the relative positions once, and gives each distance its bucket's values.
func (p *preparer) distances(table, weights kernel.Rows, bias []float32, positions kernel.Rows) {
	projected := product(p.kernels, kernel.Factors{Data: weights.Data, Across: p.Width, Along: 1}, p.Width, positions, p.Width)
	buckets := make([]int, table.Pitch)
	for lane := range buckets {
		buckets[lane] = bucket(lane-kernel.DistanceLane(MaxTokens), p.Buckets)
	}
	for row := range p.Width {
		for lane, bucket := range buckets {
			table.Data[row*table.Pitch+lane] = projected.Data[row*projected.Pitch+bucket] + bias[row]
		}
	}
}

// bucket returns the embedding that a distance uses. Near distances have one each; far ones share on a log scale.
func bucket(distance, buckets int) int {
	near, size := buckets/2, max(distance, -distance)
	if size > near {
		share := math.Log(float64(size)/float64(near)) / math.Log((MaxTokens-1)/float64(near))
		size = min(near+int(math.Ceil(share*float64(near-1))), buckets-1)
	}
	if distance < 0 {
		return buckets - size
	}
	return buckets + size
}

func copyTile(dst, tile kernel.Rows) {
	for row := range len(tile.Data) / kernel.Tile {
		copy(dst.Data[row*dst.Pitch:], tile.Data[row*kernel.Tile:][:kernel.Tile])
	}
}

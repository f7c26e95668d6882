package meaning

import (
	"context"

	"zhubi/nlp/meaning/internal/kernel"
)

// batchPitch leaves room for a strip that starts at a batch's last token. An odd number of cache lines spreads the
// rows over the whole cache.
const batchPitch = batchTokens + kernel.Strip

// pass is one core's memory for taking a batch through the model. Matrices have a row for each feature and a lane
// for each token.
type pass struct {
	*Model
	// states holds a tile for each kernel.Tile tokens.
	states                         []kernel.Rows
	queries, keys, values, context kernel.Rows
	inner, zeros                   kernel.Rows
	scores                         []float32
	outerInput, innerInput         *kernel.Quantiser
}

func (m *Model) newPass() *pass {
	wide := func() kernel.Rows { return newRows(m.Width, batchPitch) }
	p := &pass{
		Model: m, queries: wide(), keys: wide(), values: wide(), context: wide(),
		inner: newRows(m.Width, kernel.Tile), zeros: kernel.Rows{Data: make([]float32, kernel.Tile)},
		scores:     make([]float32, MaxTokens*kernel.Strip),
		outerInput: m.kernels.NewQuantiser(m.Width), innerInput: m.kernels.NewQuantiser(m.Width),
	}
	for range batchTokens / kernel.Tile {
		p.states = append(p.states, newRows(m.Width, kernel.Tile))
	}
	return p
}

// tiles returns the states of the first tokens.
func (p *pass) tiles(tokens int) []kernel.Rows {
	return p.states[:roundUp(tokens, kernel.Tile)/kernel.Tile]
}

// state returns one token's state: the first value of each row.
func (p *pass) state(lane int) kernel.Rows {
	return p.states[lane/kernel.Tile].From(0, lane%kernel.Tile)
}

// run is the forward pass. The last layer is computed only for the tokens that are read.
func (p *pass) run(ctx context.Context, b batch) error {
	if err := p.embed(b); err != nil {
		return err
	}
	read := b.readLanes()
	for i := range p.layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		if i == p.options.AlignmentLayer {
			p.align(b)
		}
		l, tokens := &p.layers[i], b.tokens
		p.project(l, tokens)
		if i < len(p.layers)-1 {
			p.attend(l, b, nil)
		} else {
			p.attend(l, b, read)
			tokens = p.keep(read)
		}
		for tile, states := range p.tiles(tokens) {
			p.feedForward(l, states, p.context.From(0, tile*kernel.Tile))
		}
	}
	p.classify(b, read)
	return nil
}

func (p *pass) project(l *layer, tokens int) {
	for tile, states := range p.tiles(tokens) {
		p.outerInput.Load(states)
		p.outerInput.Multiply(p.queries.From(0, tile*kernel.Tile), p.zeros, &l.query)
		p.outerInput.Multiply(p.keys.From(0, tile*kernel.Tile), p.zeros, &l.key)
		p.outerInput.Multiply(p.values.From(0, tile*kernel.Tile), p.zeros, &l.value)
	}
}

// attend fills the context of the wanted lanes, or of all if that is nil. A sequence's last strip runs over into the
// next sequence's lanes, which are written afterwards.
func (p *pass) attend(l *layer, b batch, wanted lanes) {
	for row := 0; row < p.Width; row += headWidth {
		far := kernel.Distances{Keys: l.distances.Keys.From(row, 0), Queries: l.distances.Queries.From(row, 0)}
		for _, s := range b.sequences {
			count, keys := len(s.IDs), p.keys.From(row, s.first)
			values := kernel.Factors{Data: p.values.From(row, s.first).Data, Across: batchPitch, Along: 1}
			for query := 0; query < count; query += kernel.Strip {
				lane := s.first + query
				if wanted != nil && wanted.rank(lane) == wanted.rank(s.first+min(count, query+kernel.Strip)) {
					continue
				}
				p.kernels.Scores(p.scores, p.queries.From(row, lane), keys, count, far, kernel.DistanceLane(MaxTokens)+query, headWidth)
				p.kernels.Softmax(p.scores[:count*kernel.Strip])
				p.kernels.Mix(p.context.From(row, lane), headWidth, values, kernel.Rows{Data: p.scores, Pitch: kernel.Strip}, count)
			}
		}
	}
}

// feedForward finishes a layer for one tile. Each product that ends in states adds to them: the residual connections.
func (p *pass) feedForward(l *layer, states, context kernel.Rows) {
	p.innerInput.Load(context)
	p.innerInput.Multiply(states, states, &l.output)
	p.kernels.Normalise(states.Data, l.attentionNorm.gain, l.attentionNorm.bias)
	p.outerInput.Load(states)
	for chunk := range p.Chunks {
		p.outerInput.Multiply(p.inner, p.zeros, &l.up[chunk])
		p.kernels.GELU(p.inner.Data)
		p.innerInput.Load(p.inner)
		p.innerInput.Multiply(states, states, &l.down[chunk])
	}
	p.kernels.Normalise(states.Data, l.outputNorm.gain, l.outputNorm.bias)
}

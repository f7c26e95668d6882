package meaning

import (
	"math"
	"slices"

	"zhubi/nlp/meaning/internal/kernel"
)

// The products in this file are converted to float32 where a sum follows, or Go would fuse the two on some processors.

// lanes is a sorted set of a batch's lanes.
type lanes []int

// rank returns how many of the lanes come before this one.
func (l lanes) rank(lane int) int {
	rank, _ := slices.BinarySearch(l, lane)
	return rank
}

// readLanes returns the lanes that are in some span.
func (b batch) readLanes() lanes {
	read := lanes{}
	for _, s := range b.sequences {
		for i := range s.IDs {
			if slices.ContainsFunc(s.Read, func(span Span) bool { return span.Start <= i && i < span.End }) {
				read = append(read, s.first+i)
			}
		}
	}
	return read
}

// keep moves the states and context of the given lanes to the front, and returns their number.
func (p *pass) keep(read lanes) int {
	for row := range p.Width {
		context := p.context.From(row, 0).Data
		for to, from := range read {
			context[to] = context[from]
			p.state(to).Data[row*kernel.Tile] = p.state(from).Data[row*kernel.Tile]
		}
	}
	return len(read)
}

// classify judges each span from the kept states.
func (p *pass) classify(b batch, read lanes) {
	type verdict struct {
		kept    Span
		chances *Chances
	}
	var verdicts []verdict
	for _, s := range b.sequences {
		s.reading.Chances = make([]Chances, len(s.Read))
		for i, span := range s.Read {
			verdicts = append(verdicts, verdict{Span{read.rank(s.first + span.Start), read.rank(s.first + span.End)}, &s.reading.Chances[i]})
		}
	}
	const strip = kernel.Strip
	means := kernel.Rows{Data: p.inner.Data[:p.Width*strip], Pitch: strip}
	pooled := kernel.Rows{Data: p.inner.Data[p.Width*strip:][:p.Width*strip], Pitch: strip}
	logits := kernel.Rows{Data: p.scores[:kernel.Group*strip], Pitch: strip}
	for some := range slices.Chunk(verdicts, strip) {
		clear(means.Data)
		for lane, v := range some {
			p.average(means.From(0, lane), v.kept)
		}
		p.apply(p.pooler, pooled, means)
		p.kernels.GELU(pooled.Data)
		p.apply(p.classifier, logits, pooled)
		for i := range logits.Data {
			logits.Data[i] *= math.Log2E
		}
		p.kernels.Softmax(logits.Data[:labels*strip])
		for lane, v := range some {
			*v.chances = Chances{logits.Data[lane], logits.Data[strip+lane], logits.Data[2*strip+lane]}
		}
	}
}

// average puts the mean of a span's states in the first lane of mean, which starts as zeros.
func (p *pass) average(mean kernel.Rows, span Span) {
	for lane := span.Start; lane < span.End; lane++ {
		state := p.state(lane).Data
		for row := range p.Width {
			mean.Data[row*mean.Pitch] += state[row*kernel.Tile]
		}
	}
	for row := range p.Width {
		mean.Data[row*mean.Pitch] /= float32(span.End - span.Start)
	}
}

// apply puts a strip through a dense layer.
func (p *pass) apply(d dense, dst, src kernel.Rows) {
	p.kernels.Mix(dst, len(d.bias), kernel.Factors{Data: d.weights, Across: p.Width, Along: 1}, src, p.Width)
	for i := range dst.Data[:len(d.bias)*kernel.Strip] {
		dst.Data[i] += d.bias[i/kernel.Strip]
	}
}

// align fills the Alignment of the sequences that ask for it, from the states as they are now.
func (p *pass) align(b batch) {
	if !slices.ContainsFunc(b.sequences, func(s placed) bool { return s.Align }) {
		return
	}
	states := p.context // It is free between layers, and has each sequence's lanes side by side.
	for tile, source := range p.tiles(b.tokens) {
		copyTile(states.From(0, tile*kernel.Tile), source)
	}
	lengths := make([]float32, b.tokens)
	for row := range p.Width {
		for lane, value := range states.From(row, 0).Data[:b.tokens] {
			lengths[lane] += float32(value * value)
		}
	}
	for lane, squares := range lengths {
		lengths[lane] = float32(math.Sqrt(float64(squares)))
	}
	for _, s := range b.sequences {
		if !s.Align {
			continue
		}
		for _, span := range s.Read {
			cosines := p.nearest(states.From(0, s.first), lengths[s.first:][:len(s.IDs)], span)
			s.reading.Alignment = append(s.reading.Alignment, cosines)
		}
	}
}

// nearest returns the greatest cosine of each of a sequence's states, whose lengths are given, with those in a span.
func (p *pass) nearest(states kernel.Rows, lengths []float32, span Span) []float32 {
	cosines := slices.Repeat([]float32{-1}, len(lengths))
	spanned := kernel.Factors{Data: states.Data[span.Start:], Across: 1, Along: states.Pitch}
	for first := 0; first < len(lengths); first += kernel.Strip {
		p.kernels.Mix(kernel.Rows{Data: p.scores, Pitch: kernel.Strip}, span.End-span.Start, spanned, states.From(0, first), p.Width)
		for row, length := range lengths[span.Start:span.End] {
			for i := first; i < min(len(lengths), first+kernel.Strip); i++ {
				cosines[i] = max(cosines[i], p.scores[row*kernel.Strip+i-first]/(length*lengths[i]))
			}
		}
	}
	return cosines
}

package meaning

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"zhubi/internal/parallel"
	"zhubi/nlp/meaning/internal/kernel"
)

// batchTokens is the most tokens that go through the layers together: enough to make fetching the weights cheap,
// and few enough for another request's turn to come within a fifth of a second.
const batchTokens = 12 * kernel.Tile

// ErrSequence says that a [Sequence] breaks one of its rules.
var ErrSequence = errors.New("the model cannot read a sequence")

// Span is the tokens from Start up to End. It holds at least one.
type Span struct{ Start, End int }

// Sequence is what the model reads at once.
type Sequence struct {
	// IDs holds from 1 to MaxTokens tokens, with the special ones.
	IDs []int32
	// Read lists the spans to judge. They may overlap. The model as published judges the CLS token, Span{0, 1}.
	Read []Span
	// Align asks for the reading's Alignment.
	Align bool
}

// Chances add up to one.
type Chances struct{ Entailment, Neutral, Contradiction float32 }

// labels is the number of Chances.
const labels = 3

// Reading has an entry for each span that its sequence asked for.
type Reading struct {
	// Chances is the classifier's verdict on the mean of the span's last states.
	Chances []Chances
	// Alignment holds, for each position in the sequence, the greatest cosine between its state and that of any of
	// the span's tokens, after Options.AlignmentLayer.
	Alignment [][]float32
}

// Run reads the sequences on every core. It is fastest when given many at once.
func (m *Model) Run(ctx context.Context, sequences []Sequence) ([]Reading, error) {
	for i, s := range sequences {
		if problem := m.check(s); problem != "" {
			return nil, fmt.Errorf("%w: number %d %s", ErrSequence, i+1, problem)
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	readings := make([]Reading, len(sequences))
	batches := pack(sequences, readings, runtime.GOMAXPROCS(0))
	parallel.For(len(batches), func(i int) {
		if m.cores.Acquire(ctx, 1) != nil {
			return
		}
		defer m.cores.Release(1)
		p := m.passes.Get().(*pass)
		defer m.passes.Put(p)
		if err := p.run(ctx, batches[i]); err != nil {
			stop(err)
		}
	})
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return readings, nil
}

func (m *Model) check(s Sequence) (problem string) {
	switch {
	case len(s.IDs) == 0 || len(s.IDs) > MaxTokens:
		return fmt.Sprintf("has %d tokens, and may have from 1 to %d", len(s.IDs), MaxTokens)
	case slices.Min(s.IDs) < 0 || int(slices.Max(s.IDs)) >= m.Vocabulary:
		return "has a token that is not in the vocabulary"
	case slices.ContainsFunc(s.Read, func(span Span) bool { return span.Start < 0 || span.End <= span.Start || span.End > len(s.IDs) }):
		return "has a span that is empty or outside it"
	}
	return ""
}

// placed is a sequence in a batch, whose tokens take the lanes from first on.
type placed struct {
	Sequence
	first   int
	reading *Reading
}

// batch is sequences laid end to end.
type batch struct {
	sequences []placed
	tokens    int
}

// pack fills each batch with the longest sequences that still fit, so that few lanes of a tile are idle.
// Batches shrink as the work runs out, so that the cores finish together.
func pack(sequences []Sequence, readings []Reading, cores int) []batch {
	var byLength [batchTokens + 1][]int
	left := 0
	for i, s := range sequences {
		byLength[len(s.IDs)] = append(byLength[len(s.IDs)], i)
		left += len(s.IDs)
	}
	var batches []batch
	for left > 0 {
		var b batch
		room := min(batchTokens, roundUp(left/cores+1, kernel.Tile))
		for length := MaxTokens; length > 0; length-- {
			for len(byLength[length]) > 0 && (b.tokens == 0 || b.tokens+length <= room) {
				i := byLength[length][0]
				byLength[length] = byLength[length][1:]
				b.sequences = append(b.sequences, placed{sequences[i], b.tokens, &readings[i]})
				b.tokens += length
				room = max(room, roundUp(b.tokens, kernel.Tile))
			}
		}
		batches, left = append(batches, b), left-b.tokens
	}
	return batches
}

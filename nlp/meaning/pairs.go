package meaning

import (
	"context"

	"zhubi/internal/parallel"
)

// Pair asks whether the premise, such as an answer, states the hypothesis, such as a scoring point.
type Pair struct{ Premise, Hypothesis string }

// Judge returns the chances for each pair. A pair that is too long loses the end of its longer text.
func (m *Model) Judge(ctx context.Context, pairs []Pair) ([]Chances, error) {
	sequences := make([]Sequence, len(pairs))
	parallel.For(len(pairs), func(i int) {
		if ctx.Err() == nil {
			sequences[i] = pairSequence(m.Tokenize(pairs[i].Premise), m.Tokenize(pairs[i].Hypothesis))
		}
	})
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	readings, err := m.Run(ctx, sequences)
	if err != nil {
		return nil, err
	}
	chances := make([]Chances, len(pairs))
	for i, reading := range readings {
		chances[i] = reading.Chances[0]
	}
	return chances, nil
}

// pairSequence truncates as transformers does: the shorter text keeps up to half the room, and the longer the rest.
func pairSequence(premise, hypothesis []Token) Sequence {
	const room = MaxTokens - 3 // CLS and two SEP
	shorter, longer := &premise, &hypothesis
	if len(premise) > len(hypothesis) {
		shorter, longer = longer, shorter
	}
	*shorter = (*shorter)[:min(len(*shorter), room/2)]
	*longer = (*longer)[:min(len(*longer), room-len(*shorter))]
	ids := append(make([]int32, 0, len(premise)+len(hypothesis)+3), CLS)
	for _, text := range [][]Token{premise, hypothesis} {
		for _, token := range text {
			ids = append(ids, token.ID)
		}
		ids = append(ids, SEP)
	}
	return Sequence{IDs: ids, Read: []Span{{0, 1}}}
}

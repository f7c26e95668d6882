// Package meaning runs an entailment model, mDeBERTa-v3, on the processor: given a premise and a hypothesis, it says
// how likely the one is to state the other, leave it out, or contradict it.
//
// [Prepare] turns the published files into 8-bit weights once, and [Open] uses those in place. [Model.Judge] takes
// pairs of texts; [Model.Tokenize] and [Model.Run] let a caller lay out its own sequences and read any part of them.
//
// A result depends on its own sequence and the model's [Version] alone: not on the batch, the order, the number of
// threads or the kind of processor.
package meaning

import (
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"zhubi/nlp/meaning/internal/kernel"
	"zhubi/nlp/meaning/internal/unigram"
)

// Options are the choices that do not change the weights.
type Options struct {
	// AlignmentLayer is how many layers the states in a [Reading]'s Alignment have been through: the index into
	// transformers' hidden_states. It is less than the number of layers.
	AlignmentLayer int
}

// Model is safe for concurrent use. All its callers share one copy of the weights, and take turns on the cores.
type Model struct {
	shape
	weights
	options      Options
	version      string
	tokenizer    *unigram.Tokenizer
	published    io.ReaderAt
	embeddingsAt int64
	kernels      *kernel.Set
	// cores is first come, first served, so a short request waits for a batch of a long one and not for all of it.
	cores  *semaphore.Weighted
	passes sync.Pool
}

// Open returns the model that [Prepare] prepared. It reads prepared in place, which is best mapped from a file.
// The word embeddings are two thirds of the weights and few are ever used, so they are read from the published
// model.safetensors as they are needed. Both must outlive the model.
func Open(prepared []byte, published io.ReaderAt, options Options) (*Model, error) {
	var head header
	w, err := head.read(prepared)
	if err != nil {
		return nil, err
	}
	if options.AlignmentLayer < 0 || options.AlignmentLayer >= head.Shape.Layers {
		return nil, fmt.Errorf("the alignment layer must be from 0 to %d", head.Shape.Layers-1)
	}
	tokenizer, err := unigram.New(head.Vocabulary)
	if err != nil {
		return nil, err
	}
	m := &Model{
		shape: head.Shape, weights: w, options: options, version: head.Version, tokenizer: tokenizer,
		published: published, embeddingsAt: head.EmbeddingsAt,
		kernels: kernel.Sets()[0], cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
	m.passes.New = func() any { return m.newPass() }
	return m, nil
}

// Version is the [Version] of the adapter that the model was prepared with.
func (m *Model) Version() string { return m.version }

// Kernels names the code that this processor runs the model with: avx512, avx2, neon, or the far slower go.
func Kernels() string { return kernel.Sets()[0].Name }

// Token is a piece of a text, with its ID. Start and End count runes of the text, and leave out the space before a word.
type Token = unigram.Token

// Tokenize cuts a text into tokens. It adds no special tokens, and text that looks like one stays text.
func (m *Model) Tokenize(text string) []Token { return m.tokenizer.Tokenize(text) }

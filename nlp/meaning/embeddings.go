package meaning

import (
	"fmt"
	"hash/crc32"

	"github.com/nlpodyssey/safetensors"

	"zhubi/nlp/meaning/internal/kernel"
)

const (
	wordEmbeddings     = "deberta.embeddings.word_embeddings.weight"
	positionEmbeddings = "deberta.encoder.rel_embeddings.weight"
)

// findEmbeddings returns where the word embeddings start in the published file.
func findEmbeddings(published []byte) (int64, error) {
	const lengthBytes = 8 // The header's own length comes first.
	length, metadata, err := safetensors.ReadMetadata(published)
	if err != nil {
		return 0, err
	}
	return int64(lengthBytes + length + metadata.Tensors()[wordEmbeddings].DataOffsets[0]), nil
}

// sumEmbeddings lets each embedding be checked as it is read, since checking them all would slow every start.
func sumEmbeddings(sums []uint32, embeddings []byte, width int) {
	for id := range sums {
		sums[id] = crc32.ChecksumIEEE(embeddings[2*width*id:][:2*width])
	}
}

// embed sets the states to the batch's normalised word embeddings.
func (p *pass) embed(b batch) error {
	row := make([]byte, 2*p.Width)
	for _, s := range b.sequences {
		for i, id := range s.IDs {
			if read, err := p.published.ReadAt(row, p.embeddingsAt+int64(id)*int64(len(row))); read < len(row) {
				return fmt.Errorf("reading a word embedding: %w", err)
			}
			if crc32.ChecksumIEEE(row) != p.embeddingSums[id] {
				return ErrDamaged
			}
			state := p.state(s.first + i).Data
			for feature := range p.Width {
				state[feature*kernel.Tile] = half(row, feature)
			}
		}
	}
	for _, states := range p.tiles(b.tokens) {
		p.kernels.Normalise(states.Data, p.embeddingNorm.gain, p.embeddingNorm.bias)
	}
	return nil
}

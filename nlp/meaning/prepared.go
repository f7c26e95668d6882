package meaning

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"strings"

	"zhubi/nlp/meaning/internal/unigram"
)

// ErrDamaged says that the prepared weights are not what this release's [Prepare] returned, or that the published
// file has changed since.
var ErrDamaged = errors.New("the meaning model's files are damaged; install it again")

// header begins a prepared model. The weights follow at the next cache line, and a CRC-32 of it all comes last.
type header struct {
	Version    string
	Shape      shape
	Vocabulary unigram.Vocabulary
	// EmbeddingsAt is where the word embeddings start in the published file.
	EmbeddingsAt int64
}

// write returns a prepared model whose weights fill has filled.
func (h *header) write(fill func(weights) error) ([]byte, error) {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(h); err != nil {
		return nil, err
	}
	start := roundUp(encoded.Len(), cacheLine)
	_, size := layOut(h.Shape, nil)
	prepared := make([]byte, start+size, start+size+crc32.Size)
	copy(prepared, encoded.Bytes())
	w, _ := layOut(h.Shape, prepared[start:])
	if err := fill(w); err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(prepared, crc32.ChecksumIEEE(prepared)), nil
}

// read fills the header from a prepared model, and returns views of its weights.
func (h *header) read(prepared []byte) (weights, error) {
	end := len(prepared) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(prepared[:end]) != binary.LittleEndian.Uint32(prepared[end:]) {
		return weights{}, ErrDamaged
	}
	rest := bytes.NewReader(prepared)
	if err := gob.NewDecoder(rest).Decode(h); err != nil || !strings.HasSuffix(h.Version, numberFormat) {
		return weights{}, ErrDamaged
	}
	start := roundUp(len(prepared)-rest.Len(), cacheLine)
	w, size := layOut(h.Shape, prepared[start:])
	if start+size != end {
		return weights{}, ErrDamaged
	}
	return w, nil
}

// Package unigram cuts text into SentencePiece's unigram pieces, as Hugging Face's tokenizers library does.
package unigram

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sugarme/tokenizer/spm"
)

// unknownPenalty is how much less likely than the rarest piece an unknown character is, as in SentencePiece.
const unknownPenalty = 10

// Vocabulary is the part of a tokenizer.json that cutting needs. A special token's piece is empty, so no text matches it.
type Vocabulary struct {
	Pieces   []string
	Scores   []float64
	Unknown  int32
	Charsmap []byte
}

// ReadVocabulary reads a tokenizer.json.
func ReadVocabulary(data []byte) (Vocabulary, error) {
	var file struct {
		Special    []struct{ ID int } `json:"added_tokens"`
		Normalizer struct {
			Normalizers []struct {
				Charsmap []byte `json:"precompiled_charsmap"`
			}
		}
		Model struct {
			Unknown int32 `json:"unk_id"`
			Vocab   [][2]any
		}
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Vocabulary{}, fmt.Errorf("reading the tokenizer: %w", err)
	}
	v := Vocabulary{Unknown: file.Model.Unknown}
	for _, entry := range file.Model.Vocab {
		piece, _ := entry[0].(string)
		score, _ := entry[1].(float64)
		v.Pieces, v.Scores = append(v.Pieces, piece), append(v.Scores, score)
	}
	for _, special := range file.Special {
		if special.ID >= 0 && special.ID < len(v.Pieces) {
			v.Pieces[special.ID] = ""
		}
	}
	for _, normalizer := range file.Normalizer.Normalizers {
		v.Charsmap = append(v.Charsmap, normalizer.Charsmap...)
	}
	if len(v.Pieces) == 0 || len(v.Charsmap) == 0 {
		return Vocabulary{}, errors.New("the tokenizer is not SentencePiece's unigram kind")
	}
	return v, nil
}

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	ids          map[string]int32
	scores       []float64
	unknown      int32
	unknownScore float64
	longest      int
	charsmap     *spm.Precompiled
}

// New indexes a vocabulary from [ReadVocabulary].
func New(v Vocabulary) (*Tokenizer, error) {
	charsmap, err := spm.NewPrecompiledFrom(v.Charsmap)
	if err != nil {
		return nil, fmt.Errorf("reading the tokenizer's character map: %w", err)
	}
	t := &Tokenizer{
		ids: make(map[string]int32, len(v.Pieces)), scores: v.Scores, charsmap: charsmap,
		unknown: v.Unknown, unknownScore: slices.Min(v.Scores) - unknownPenalty,
	}
	for id, piece := range v.Pieces {
		t.ids[piece] = int32(id)
		t.longest = max(t.longest, utf8.RuneCountInString(piece))
	}
	return t, nil
}

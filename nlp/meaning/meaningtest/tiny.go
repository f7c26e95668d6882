// Package meaningtest gives tests the published files of a tiny model, whose weights are random and mean nothing.
package meaningtest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"
)

// The tiny model's size. testdata/reference.py builds the same model, with the same weights, in transformers.
const (
	Vocabulary = 64
	Layers     = 3
	Width      = 192
	inner      = 2 * Width
	buckets    = 256
)

// Tensors maps names to shapes.
type Tensors map[string][]uint64

// File returns a safetensors file of float16 values that depend on each tensor's name and the seed.
func (shapes Tensors) File(t testing.TB, seed uint32) []byte {
	t.Helper()
	views := map[string]safetensors.TensorView{}
	for name, shape := range shapes {
		count, state := uint64(1), crc32.ChecksumIEEE([]byte(name))+seed
		for _, size := range shape {
			count *= size
		}
		var data []byte
		for range count {
			state = state*1664525 + 1013904223
			value := float32(int32(state)>>24) / 1024
			if strings.HasSuffix(name, "LayerNorm.weight") {
				value++
			}
			data = binary.LittleEndian.AppendUint16(data, float16.Fromfloat32(value).Bits())
		}
		view, err := safetensors.NewTensorView(safetensors.F16, shape, data)
		if err != nil {
			t.Fatal(err)
		}
		views[name] = view
	}
	file, err := safetensors.Serialize(views, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// Weights returns the tiny model's model.safetensors.
func Weights(t testing.TB) []byte {
	shapes := Tensors{
		"deberta.embeddings.word_embeddings.weight": {Vocabulary, Width},
		"deberta.encoder.rel_embeddings.weight":     {2 * buckets, Width},
	}
	add := func(name string, shape ...uint64) { shapes[name+".weight"], shapes[name+".bias"] = shape, shape[:1] }
	add("deberta.embeddings.LayerNorm", Width)
	add("deberta.encoder.LayerNorm", Width)
	add("pooler.dense", Width, Width)
	add("classifier", 3, Width)
	for i := range Layers {
		layer := fmt.Sprintf("deberta.encoder.layer.%d.", i)
		for _, name := range []string{"self.query_proj", "self.key_proj", "self.value_proj", "output.dense"} {
			add(layer+"attention."+name, Width, Width)
		}
		add(layer+"attention.output.LayerNorm", Width)
		add(layer+"intermediate.dense", inner, Width)
		add(layer+"output.dense", Width, inner)
		add(layer+"output.LayerNorm", Width)
	}
	return shapes.File(t, 0)
}

// Adapter returns an adapter for the tiny model, with a tensor of every kind that an adapter may hold.
func Adapter(t testing.TB) []byte {
	const rank = 5
	shapes := Tensors{"classifier.weight": {3, Width}, "classifier.bias": {3}}
	for name, size := range map[string][2]uint64{
		"deberta.encoder.layer.0.attention.self.query_proj": {Width, Width},
		"deberta.encoder.layer.0.attention.self.key_proj":   {Width, Width},
		"deberta.encoder.layer.1.attention.self.value_proj": {Width, Width},
		"deberta.encoder.layer.1.attention.output.dense":    {Width, Width},
		"deberta.encoder.layer.1.intermediate.dense":        {inner, Width},
		"deberta.encoder.layer.2.output.dense":              {Width, inner},
		"pooler.dense":                                      {Width, Width},
	} {
		shapes[name+".lora_b"], shapes[name+".lora_a"] = []uint64{size[0], rank}, []uint64{rank, size[1]}
	}
	return shapes.File(t, 1)
}

// Tokenizer returns the tiny model's tokenizer.json. It knows small letters, brackets, "ab", "▁ab" and "SEP".
func Tokenizer(t testing.TB) []byte {
	t.Helper()
	type object = map[string]any
	var vocabulary [][]any
	var special []object
	for id, piece := range []string{"[PAD]", "[CLS]", "[SEP]", "[UNK]"} {
		vocabulary, special = append(vocabulary, []any{piece, 0}), append(special, object{"id": id})
	}
	for _, piece := range append(strings.Split("▁abcdefghijklmnopqrstuvwxyz[]", ""), "ab", "▁ab", "SEP") {
		vocabulary = append(vocabulary, []any{piece, -1})
	}
	const trieBytes = 4 * 256 // A trie with an empty slot for each first byte maps nothing.
	charsmap := append(binary.LittleEndian.AppendUint32(nil, trieBytes), make([]byte, trieBytes)...)
	file, err := json.Marshal(object{
		"added_tokens": special, "model": object{"unk_id": 3, "vocab": vocabulary},
		"normalizer": object{"normalizers": []object{{"precompiled_charsmap": charsmap}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

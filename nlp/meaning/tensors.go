package meaning

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"zhubi/nlp/meaning/internal/kernel"
)

// tensors reads the published tensors with an adapter merged in. After an error it returns zeros, and keeps the error.
type tensors struct {
	published, adapter safetensors.SafeTensors
	kernels            *kernel.Set
	// unused holds the adapter's tensors that nothing has asked for, which would otherwise be ignored in silence.
	unused []string
	err    error
}

func openTensors(published, adapter []byte) (t *tensors, err error) {
	t = &tensors{kernels: kernel.Sets()[0]}
	if t.published, err = safetensors.Deserialize(published); err != nil {
		return nil, fmt.Errorf("reading the weights: %w", err)
	}
	if len(adapter) > 0 {
		if t.adapter, err = safetensors.Deserialize(adapter); err != nil {
			return nil, fmt.Errorf("reading the adapter: %w", err)
		}
		t.unused = t.adapter.Names()
	}
	return t, nil
}

// finish returns the first error, if there was one.
func (t *tensors) finish() error {
	if t.err == nil && len(t.unused) > 0 {
		return fmt.Errorf("the adapter's tensor %s has no place in the model", slices.Min(t.unused))
	}
	return t.err
}

// get returns the adapter's tensor of that name, or else the published one.
func (t *tensors) get(name string, dimensions ...int) []float32 {
	view, found := t.adapter.Tensor(name)
	if !found {
		view, _ = t.published.Tensor(name)
	}
	t.unused = slices.DeleteFunc(t.unused, func(other string) bool { return other == name })
	count := 1
	for _, size := range dimensions {
		count *= size
	}
	values := make([]float32, count)
	if !fits(view, dimensions...) {
		t.err = cmp.Or(t.err, fmt.Errorf("the tensor %s is missing, or is not float16 of shape %v", name, dimensions))
		return values
	}
	for i := range values {
		values[i] = half(view.Data(), i)
	}
	if slices.ContainsFunc(values, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }) {
		t.err = cmp.Or(t.err, fmt.Errorf("the tensor %s holds a value that is not finite", name))
	}
	return values
}

// matrix returns a weight with the adapter's low-rank product, if it has one, added.
func (t *tensors) matrix(name string, rows, columns int) kernel.Rows {
	weight, stem := kernel.Rows{Data: t.get(name, rows, columns), Pitch: columns}, strings.TrimSuffix(name, "weight")
	view, adapted := t.adapter.Tensor(stem + "lora_a")
	if !adapted || len(view.Data()) == 0 || len(view.Shape()) == 0 {
		return weight
	}
	rank := int(view.Shape()[0])
	a := kernel.Rows{Data: t.get(stem+"lora_a", rank, columns), Pitch: columns}
	b := append(t.get(stem+"lora_b", rows, rank), make([]float32, kernel.Group*rank)...)
	change := product(t.kernels, kernel.Factors{Data: b, Across: rank, Along: 1}, rows, a, rank)
	for i := range weight.Data {
		weight.Data[i] += change.Data[i]
	}
	return weight
}

// product returns a times b, whose pitch is a number of strips.
func product(kernels *kernel.Set, a kernel.Factors, rows int, b kernel.Rows, depth int) kernel.Rows {
	result := newRows(roundUp(rows, kernel.Group), b.Pitch)
	for lane := 0; lane < b.Pitch; lane += kernel.Strip {
		kernels.Mix(result.From(0, lane), rows, a, b.From(0, lane), depth)
	}
	return result
}

func fits(view safetensors.TensorView, dimensions ...int) bool {
	return view.DType() == safetensors.F16 &&
		slices.EqualFunc(view.Shape(), dimensions, func(got uint64, want int) bool { return got == uint64(want) })
}

// half returns the float16 at an index.
func half(data []byte, index int) float32 {
	return float16.Frombits(binary.LittleEndian.Uint16(data[2*index:])).Float32()
}

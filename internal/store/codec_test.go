package store

import (
	"bytes"
	"runtime"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/picture"
)

func TestAChunkCopiesItsPicturesOnce(t *testing.T) {
	const size = 8 << 20
	answers := []exam.Answer{{Text: "甲"}, {Pictures: []picture.File{{Name: "a", Data: bytes.Repeat([]byte{1}, size)}, {Name: "b", Data: []byte{2}}}}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	chunk, packErr := NewChunk(answers)
	var read []exam.Answer
	files, err := unpackWith(chunk, &read)
	runtime.ReadMemStats(&after)
	if packErr != nil || err != nil || len(files) != 2 || !bytes.Equal(files[0], answers[1].Pictures[0].Data) || read[1].Pictures[1].Name != "b" {
		t.Fatalf("got %d files, %v, %v", len(files), packErr, err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 2*size {
		t.Errorf("%d bytes of pictures took %d", size, used)
	}
	for _, cut := range []int{1, len(chunk) - 1} {
		if _, err := unpackWith(chunk[:cut], &read); err == nil {
			t.Errorf("%d bytes of a chunk were read as whole", cut)
		}
	}
}

package meaning

import (
	"crypto/sha256"
	"fmt"
)

// The model on Hugging Face's hub.
const (
	Repository = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
	Revision   = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
)

// The ids of the special tokens. A pair is CLS, the premise, SEP, the hypothesis, SEP.
const (
	PAD int32 = iota
	CLS
	SEP
	UNK
)

// MaxTokens is the length of the longest sequence.
const MaxTokens = 512

// numberFormat names the arithmetic and the layout of prepared weights. Raise it with any change to either.
const numberFormat = "int8.1"

// Version names all that a reading depends on: the revision, the adapter (nil for none) and the number format.
// It is fit to be a file's name.
func Version(adapter []byte) string {
	tuning := "published"
	if len(adapter) > 0 {
		tuning = fmt.Sprintf("%.6x", sha256.Sum256(adapter))
	}
	return Revision[:8] + "-" + tuning + "-" + numberFormat
}

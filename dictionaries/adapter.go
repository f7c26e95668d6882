package dictionaries

import _ "embed" // for go:embed

// Adapter holds the low-rank weights that tune the meaning model for marking. tuning/tune.py makes it from
// model-written, model-labelled answers alone.
//
//go:embed adapter.safetensors
var Adapter []byte

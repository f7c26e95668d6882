package dictionaries

import _ "embed"

//go:generate go run ./internal/wordlist

// Segmenter is the segmenter's dictionary in gse's format: a word, its count and its part of speech on each line.
// It is generated from gse's own (Apache-2.0) and from the word lists here.
//
//go:embed segmenter.txt
var Segmenter string

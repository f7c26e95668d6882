package dictionaries

import _ "embed"

// ParserModel is the tagger and dependency parser that cmd/train-parser builds from the Universal Dependencies
// Chinese treebanks. It is licensed CC BY-SA 4.0; docs/language.md has the credits. Callers must not change it.
//
//go:embed parser.model
var ParserModel []byte

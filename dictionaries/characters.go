package dictionaries

import _ "embed"

//go:generate go run ./internal/unihan

// Simplified holds one Traditional or variant character a line, followed by its Simplified form.
// It is generated from Unicode's Unihan database.
//
//go:embed simplified.txt
var Simplified string

// Pinyin holds one toneless syllable a line, then a space and the characters that are read so.
// It is generated from Unicode's Unihan database.
//
//go:embed pinyin.txt
var Pinyin string

package rdf

import (
	"bytes"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"zhubi/nlp/plaintext"
)

// ReadText returns a document of at most MaxBytes as text for a Reader.
func ReadText(r io.Reader) (string, error) {
	data, err := plaintext.ReadBytes(r, MaxBytes)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

// Decode is plaintext.Decode, but follows an XML declaration where the bytes are not UTF-8.
func Decode(data []byte) (string, error) {
	name := ""
	switch {
	case bytes.HasPrefix(data, []byte("<\x00")):
		name = "utf-16le"
	case bytes.HasPrefix(data, []byte("\x00<")):
		name = "utf-16be"
	case bytes.HasPrefix(data, []byte("<?xml")) && !utf8.Valid(data):
		// An editor that saves in GBK leaves a declaration of UTF-8 as it was.
		if match := regexp.MustCompile(`^[^>]*encoding\s*=\s*["']([^Uu][\w-]*)`).FindSubmatch(data); match != nil {
			name = string(match[1])
		}
	}
	if declared, err := htmlindex.Get(name); err == nil {
		text, err := declared.NewDecoder().Bytes(data)
		return string(text), err
	}
	return plaintext.Decode(data)
}

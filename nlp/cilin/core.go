package cilin

import (
	"strings"

	"zhubi/dictionaries"
)

// Core reads the thesaurus that is built in, named "core". Each call reads it anew, so keep the result.
func Core() (*Thesaurus, error) { return Read(strings.NewReader(dictionaries.Thesaurus), "core") }

// Package dictionaries holds Zhubi's embedded data: the thesaurus, word lists, the parser model and domain ontologies.
// It only exposes bytes; the packages above it read them.
package dictionaries

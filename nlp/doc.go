// Package nlp turns Chinese text into tokens that remember where they stood in the original.
//
// [Normalise] folds width and script and removes markup; a [Segmenter] cuts the result into words, keeping domain
// [Terms], numbers and formulas whole. The subpackages parse tokens and compare words and values.
package nlp

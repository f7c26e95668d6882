// Package layout tells a typed paper's lines by their looks, and finds where its volumes, questions and options start.
package layout

import "zhubi/internal/paper/typed/source"

// Reader reads the layout of one document. It keeps nothing between calls.
type Reader struct{ *source.Document }

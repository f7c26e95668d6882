// Package entail asks the meaning model what an answer says of each of its question's scoring points.
package entail

import "context"

// Query is one answer beside the points of one reference. The points are judged together, so that each is told from
// its neighbours.
type Query struct {
	Prompt string
	Answer string
	Points []string
}

// Verdict is the model's reading of a query. It holds none of the answer's text.
type Verdict struct {
	// Whole is the share of full marks that the answer seems to deserve as a reply to the prompt.
	Whole  float32
	Points []Finding
}

// Finding is the model's reading of one point.
type Finding struct {
	// Stated and Contradicted are chances. What is left of 1 is the chance that the answer leaves the point out.
	Stated, Contradicted float32
	// Start and End count the code points of the answer that come closest to the point.
	Start, End int32
}

// Judge gives one verdict for each query. A verdict depends on its query alone.
type Judge interface {
	Judge(ctx context.Context, queries []Query) ([]Verdict, error)
}

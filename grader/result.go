package grader

// Result is one answer's score with its explanation.
type Result struct {
	// Score is a multiple of the question's step, or full marks. It means nothing unless Scored.
	Score float64 `json:"-"`
	// Scored is false when nothing could judge the answer, so that a person must.
	Scored bool `json:"-"`
	// Confidence estimates the chance that a teacher's mark would be close to Score.
	Confidence  float64 `json:"confidence"`
	NeedsReview bool    `json:"needs_review"`
	// Flags say what was noticed about the answer as a whole.
	Flags  []Flag  `json:"flags,omitempty"`
	Points []Point `json:"points"`
}

// Point is what an answer earned on one scoring point.
type Point struct {
	Text   string  `json:"text"`
	Marks  float64 `json:"marks"`
	Earned float64 `json:"earned"`
	Reason Reason  `json:"reason"`
	// Span is the student's text that earned or lost the point; nil when the point was missed.
	Span *Span `json:"span,omitempty"`
	// Expected and Found name the two sides of a contradiction, such as 降低 and 升高.
	Expected string `json:"expected,omitempty"`
	Found    string `json:"found,omitempty"`
}

// Span is a stretch of the original answer. Start and End count Unicode code points; End is exclusive.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Reason is a stable code for why a point was earned or lost.
type Reason string

// The reasons.
const (
	Matched     Reason = "matched"
	Partial     Reason = "partial"
	Missing     Reason = "missing"
	WrongChoice Reason = "wrong_choice"
	WrongValue  Reason = "wrong_value"
)

// Flag is a stable code for something noticed about a whole answer.
type Flag string

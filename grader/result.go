package grader

import (
	"slices"

	"zhubi/grader/opinion"
	"zhubi/grader/why"
)

// Result is one answer's score with its explanation. Before rounding to the step, the score is the sum of what the
// points earned and of the calibration's adjustment. [Result.AddedUp] makes the points alone add up to it.
type Result struct {
	// Score is a multiple of the question's step, or full marks. It means nothing unless Scored.
	Score float64 `json:"-"`
	// Scored is false when nothing could judge the answer, so that a person must.
	Scored bool `json:"-"`
	// Confidence, from 0 to 1, estimates the chance that a teacher's mark is within three tenths of full marks of Score.
	Confidence  float64 `json:"confidence"`
	NeedsReview bool    `json:"needs_review"`
	// Flags say what was noticed about the answer as a whole.
	Flags  []why.Flag `json:"flags,omitempty"`
	Points []Point    `json:"points"`
	// Parts has the result on each part, if the question has several.
	Parts []PartResult `json:"parts,omitempty"`
	// Calibration is set when the teacher's marks on other answers were used.
	Calibration *Calibration `json:"calibration,omitempty"`
	// Second is set when the answer was for a second marker to judge.
	Second *SecondOpinion `json:"second_marker,omitempty"`
	// MarkedBy names what gave the points their credit.
	MarkedBy Basis `json:"marked_by,omitempty"`
	// Group is shared by near-identical answers to one question, so that one decision can cover them.
	Group string `json:"group,omitempty"`
}

// Incomplete reports whether some part could not be judged, so that Score is only that of the others.
func (r Result) Incomplete() bool { return slices.Contains(r.Flags, why.Incomplete) }

// Basis is what a score rests on.
type Basis string

// The bases. A question with an objective part and a written one is named for the written one.
const (
	ByKey Basis = "key"
	// ByWords is the points method without the meaning model, and ByMeaning with it.
	ByWords   Basis = "words"
	ByMeaning Basis = "meaning"
	// BySecondMarker is the points method on a language model's findings.
	BySecondMarker Basis = "second_marker"
	// ByLikeness is the paper's method.
	ByLikeness Basis = "paper"
)

// PartResult is what an answer earned on one part or blank.
type PartResult struct {
	// Label is the part's path of numbers, such as "2", or "2.1" for the first blank or sub-part of part 2.
	Label string `json:"label"`
	// IsBlank says that the label's last number counts blanks.
	IsBlank bool `json:"is_blank,omitempty"`
	Type    Type `json:"type"`
	// Score is not rounded to the step. It means nothing unless Scored.
	Score    float64    `json:"score"`
	MaxScore float64    `json:"max_score"`
	Scored   bool       `json:"scored"`
	Flags    []why.Flag `json:"flags,omitempty"`
	// KnowledgePoints are those that the reference states for the part.
	KnowledgePoints []string `json:"knowledge_points,omitempty"`
}

// Point is what an answer earned on one scoring point.
type Point struct {
	// Part is the label of the point's part, if the question has several.
	Part   string  `json:"part,omitempty"`
	Text   string  `json:"text"`
	Marks  float64 `json:"marks"`
	Earned float64 `json:"earned"`
	// Spare is what the point deserves beyond Earned, but has no room for, as with a fourth point under 任答3点.
	Spare float64 `json:"spare,omitempty"`
	// Adjustment is the part of Earned that comes from the answer's total, and not from the point's own judgement.
	Adjustment float64    `json:"adjustment,omitempty"`
	Reason     why.Reason `json:"reason"`
	// Span is the student's text that earned or lost the point; nil when the point was missed.
	Span *Span `json:"span,omitempty"`
	// Expected and Found name the two sides of a contradiction, such as 降低 and 升高.
	// For a partly earned point, Expected is the weightiest word that the answer lacks.
	Expected string `json:"expected,omitempty"`
	Found    string `json:"found,omitempty"`
	// Remark is a second marker's reason, in its own words.
	Remark string `json:"remark,omitempty"`
}

// WithoutRemarks returns a copy of points that a student may be shown. No teacher need have read a second marker's words.
func WithoutRemarks(points []Point) []Point {
	points = slices.Clone(points)
	for i := range points {
		points[i].Remark = ""
	}
	return points
}

// SecondOpinion sets a second marker's view of an answer beside the grader's own. Neither has learnt from any marks.
type SecondOpinion struct {
	// Score is what its findings alone come to. It is nil after a failure.
	Score   *float64        `json:"score,omitempty"`
	Failure opinion.Failure `json:"failure,omitempty"`
	// Local is the score without it, and nil where there would be none.
	Local *float64 `json:"local_score,omitempty"`
	// Points and LocalPoints explain the two scores where they differ widely.
	Points      []Point `json:"points,omitempty"`
	LocalPoints []Point `json:"local_points,omitempty"`
}

// Span is a stretch of the original answer. Start and End count Unicode code points; End is exclusive.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Calibration says how the teacher's marks moved a score.
type Calibration struct {
	// Adjustment is how far they moved it.
	Adjustment float64 `json:"adjustment"`
	// Nearest are the marked answers most like this one, nearest first.
	Nearest []Neighbour `json:"nearest"`
}

// Neighbour is a marked answer that resembles the one being scored.
type Neighbour struct {
	Mark
	Similarity float64 `json:"similarity"`
}

// Mark is a teacher's score on one answer.
type Mark struct {
	// ID is the caller's name for the answer, such as a student's number.
	ID    string  `json:"id,omitempty"`
	Text  string  `json:"text"`
	Score float64 `json:"score"`
	// Ticks are set if the answer was marked by point.
	Ticks []Tick `json:"ticks,omitempty"`
}

// Equal compares every field.
func (m Mark) Equal(n Mark) bool {
	return m.ID == n.ID && m.Text == n.Text && m.Score == n.Score && slices.Equal(m.Ticks, n.Ticks)
}

// MaxAnswerLength is the longest answer, in characters, that is scored automatically.
const MaxAnswerLength = 20_000

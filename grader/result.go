package grader

import "slices"

// Result is one answer's score with its explanation. Before rounding to the step, the score is the sum of what the
// points earned and of the calibration's adjustment.
type Result struct {
	// Score is a multiple of the question's step, or full marks. It means nothing unless Scored.
	Score float64 `json:"-"`
	// Scored is false when nothing could judge the answer, so that a person must.
	Scored bool `json:"-"`
	// Confidence, from 0 to 1, estimates the chance that a teacher's mark is within three tenths of full marks of Score.
	Confidence  float64 `json:"confidence"`
	NeedsReview bool    `json:"needs_review"`
	// Flags say what was noticed about the answer as a whole.
	Flags  []Flag  `json:"flags,omitempty"`
	Points []Point `json:"points"`
	// Parts has the result on each part, if the question has several. A teacher's marks do not change them.
	Parts []PartResult `json:"parts,omitempty"`
	// Calibration is set when the teacher's marks on other answers were used.
	Calibration *Calibration `json:"calibration,omitempty"`
	// Group is shared by near-identical answers to one question, so that one decision can cover them.
	Group string `json:"group,omitempty"`
}

// Incomplete reports whether some part could not be judged, so that Score is only that of the others.
func (r Result) Incomplete() bool { return slices.Contains(r.Flags, Incomplete) }

// PartResult is what an answer earned on one part or blank.
type PartResult struct {
	// Label is the part's path of numbers, such as "2", or "2.1" for the first blank or sub-part of part 2.
	Label string `json:"label"`
	Type  Type   `json:"type"`
	// Score is not rounded to the step. It means nothing unless Scored.
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Scored   bool    `json:"scored"`
	Flags    []Flag  `json:"flags,omitempty"`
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
	Reason Reason  `json:"reason"`
	// Span is the student's text that earned or lost the point; nil when the point was missed.
	Span *Span `json:"span,omitempty"`
	// Expected and Found name the two sides of a contradiction, such as 降低 and 升高.
	// For a partly earned point, Expected is the weightiest word that the answer lacks.
	Expected string `json:"expected,omitempty"`
	Found    string `json:"found,omitempty"`
}

// Span is a stretch of the original answer. Start and End count Unicode code points; End is exclusive.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Calibration says how the teacher's marks moved a score.
type Calibration struct {
	// Adjustment is added to what the points earned.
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
}

// Reason is a stable code for why a point was earned or lost.
type Reason string

// The reasons.
const (
	Matched Reason = "matched"
	Partial Reason = "partial"
	Missing Reason = "missing"
	// Implied is a point that was not stated, in a part that is marked as a whole and earned more than its stated points.
	Implied Reason = "implied"
	// Surplus is a right point beyond the number that the scheme rewards.
	Surplus      Reason = "surplus"
	WrongChoice  Reason = "wrong_choice"
	WrongValue   Reason = "wrong_value"
	WrongUnit    Reason = "wrong_unit"
	WrongVerdict Reason = "wrong_verdict"
	WrongOrder   Reason = "wrong_order"
	Negated      Reason = "negated"
	Reversed     Reason = "reversed"
	Swapped      Reason = "swapped_roles"
	Confused     Reason = "confused_term"
	Hedged       Reason = "hedged"
	// Forfeited is a point lost through a fault elsewhere: a wrong verdict, or one of the answer's flags.
	Forfeited Reason = "forfeited"
)

// Contradicts reports whether the answer said something wrong, as opposed to too little.
func (r Reason) Contradicts() bool {
	switch r {
	case Matched, Partial, Missing, Implied, Surplus, Forfeited:
		return false
	}
	return true
}

// Flag is a stable code for something noticed about a whole answer.
type Flag string

// The flags.
const (
	// HasPicture marks an answer with an image, which only a person can read.
	HasPicture Flag = "picture"
	// NoReference marks an answer to a question with neither a reference nor marks.
	NoReference Flag = "no_reference"
	// Incomplete marks a score that leaves out a part which only a person can judge.
	Incomplete Flag = "incomplete"
	// Unplaced marks an answer that does not make plain which of its words are meant for which part.
	Unplaced Flag = "unplaced"
	// TooLong marks an answer of more than [MaxAnswerLength] characters.
	TooLong Flag = "too_long"
	// Unreadable marks an answer to an objective question that is not plainly right or wrong.
	Unreadable     Flag = "unreadable"
	CopiedQuestion Flag = "copied_question"
	BareKeywords   Flag = "bare_keywords"
	Hedging        Flag = "hedging"
	// MisspeltTerm marks a required term written with a character of the same sound.
	MisspeltTerm Flag = "misspelt_term"
	// ReplacedWord marks an answer that follows the reference but for a word that no dictionary relates to the expected one.
	ReplacedWord Flag = "replaced_word"
	// UnlistedPoint marks an answer that says something outside an open list.
	UnlistedPoint Flag = "unlisted_point"
	// DoubtfulScheme marks a question whose reference has an [Issue].
	DoubtfulScheme Flag = "doubtful_scheme"
	// OpenEnded marks a question that asks for an example, code or a proof, where one reference cannot cover the right answers.
	OpenEnded Flag = "open_ended"
	// ConflictingMarks marks an answer that the teacher has given different marks.
	ConflictingMarks Flag = "conflicting_marks"
	// LowConfidence marks a score that is doubtful for no more specific reason.
	LowConfidence Flag = "low_confidence"
)

// MaxAnswerLength is the longest answer, in characters, that is scored automatically.
const MaxAnswerLength = 20_000

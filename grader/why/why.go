// Package why names the reasons for a point's credit, and the things that are noticed about a whole answer.
package why

// Reason is a stable code for why a point was earned or lost.
type Reason string

// The reasons.
const (
	Matched Reason = "matched"
	Partial Reason = "partial"
	Missing Reason = "missing"
	// Implied is a point that was not stated, but that the rest of the answer earns: a step behind a right result,
	// or a detail of an explanation that is right without it.
	Implied Reason = "implied"
	// Paraphrased is a point that the meaning model found in other words.
	Paraphrased Reason = "paraphrased"
	// Contradicted is a point that the meaning model found the answer to be against.
	Contradicted Reason = "contradicted"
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
	// ListedWrong is an answer that a note in the scheme says earns nothing.
	ListedWrong Reason = "listed_as_wrong"
	// Level is the level that a second marker found an answer to reach.
	Level Reason = "level"
	// Withheld is a point that earned nothing, shown to a student who is not to learn the answer from the reason.
	Withheld Reason = "not_earned"
	// Forfeited is a point lost through a fault elsewhere: a wrong verdict, or one of the answer's flags.
	Forfeited Reason = "forfeited"
	// Unjudged is a point that only a person can judge, and ByTeacher one that a person judged otherwise than the grader.
	Unjudged  Reason = "unjudged"
	ByTeacher Reason = "teacher"
	// Learnt is a point whose credit follows a teacher's ticks on other answers.
	Learnt Reason = "learnt"
)

// Contradicts reports whether the answer said something wrong, as opposed to too little.
func (r Reason) Contradicts() bool {
	switch r {
	case Matched, Paraphrased, Partial, Missing, Implied, Surplus, Level, Withheld, Forfeited, Unjudged, ByTeacher, Learnt:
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
	// TooLong marks an answer of more characters than are scored automatically.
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
	// DoubtfulScheme marks a question whose reference has something wrong with it.
	DoubtfulScheme Flag = "doubtful_scheme"
	// OpenEnded marks a question that asks for an example, code or a proof, where one reference cannot cover the right answers.
	OpenEnded Flag = "open_ended"
	// ConflictingMarks marks an answer that the teacher has given different marks.
	ConflictingMarks Flag = "conflicting_marks"
	// ByLevels marks an answer to a question with level descriptors and no fixed answer.
	ByLevels Flag = "by_levels"
	// MarkersDiffer marks an answer on which the second marker and the other evidence differ widely.
	MarkersDiffer Flag = "markers_differ"
	// NoSecondOpinion marks an answer that keeps its local score because the second marker gave no verdict.
	NoSecondOpinion Flag = "no_second_opinion"
	// AddressesMarker marks an answer with text that is meant for the marker, such as an order or a forged scheme.
	AddressesMarker Flag = "addresses_marker"
	// LowConfidence marks a score that is doubtful for no more specific reason.
	LowConfidence Flag = "low_confidence"
)

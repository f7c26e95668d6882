package grader

// Type says how a question is marked.
type Type string

// The types of question. All but Subjective are marked against a key.
const (
	Subjective     Type = "subjective"
	SingleChoice   Type = "single_choice"
	MultipleChoice Type = "multiple_choice"
	TrueFalse      Type = "true_false"
	FillBlank      Type = "fill_blank"
)

// Question is what a teacher sets.
type Question struct {
	// Text is the stem, with the options of a choice question. It may be empty.
	Text string
	// Material is a passage that the question is about, which it may share with other questions. It asks nothing.
	Material string
	MaxScore float64
	// Step is the unit of automatic scores. Zero means 0.5, or 0.1 where MaxScore is under 2.
	Step float64
	// Type is inferred from the references when empty.
	Type Type
	// References are alternatives: the one that gives the best score counts.
	References []string
	// PartialScore is what a multiple-choice answer earns when it has only right options but not all of them.
	// Nil means half marks.
	PartialScore *float64
	// AnyOrder lets the blanks of a fill-in question be answered in any order.
	AnyOrder bool
}

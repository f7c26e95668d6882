// Package scheme reads a reference answer, as teachers write one, into scoring points and rules, and writes it back in a
// form that a teacher can edit.
package scheme

// Scheme is one whole way to answer a question.
type Scheme struct {
	Parts []Part
}

// Part is a sub-question, or the whole of a question that has none.
type Part struct {
	// Number is the sub-question's number, or 0 for a whole question.
	Number int
	// Asks is what the part's prompt asks for.
	Asks  Asks
	Marks float64
	// Ways are alternative answers, of which the best counts. A part that the reference leaves out has none.
	Ways []Way
}

// Style says how the points of a way are marked.
type Style int

const (
	// Prose is an explanation that the teacher did not divide. It is marked generously, as a whole.
	Prose Style = iota
	// Statements are divided by the teacher. Each is marked generously, by itself.
	Statements
	// List items are marked strictly, in proportion to the number given.
	List
)

// Way is one answer to a part. Its points may add up to more than the part's marks, which cap them.
type Way struct {
	Style  Style
	Points []Point
	// Any, if not 0, is the number of points that count (任答N点).
	Any int
	// Ordered points earn marks only in the order given.
	Ordered bool
	// Open says that points which the reference does not list can be right too.
	Open bool
}

// Kind is the job that a point does in an answer.
type Kind int

const (
	// Content is a statement or a list item.
	Content Kind = iota
	// Verdict is the yes or no that a question asks for.
	Verdict
	// Result is the number or formula that a question asks for.
	Result
	// Conclusion is the choice that a question asks for before its reasons.
	Conclusion
)

// Point is one scoring point (得分点).
type Point struct {
	Kind Kind
	// Heading says what the point is about, as 优点 does in 优点：运费低. It may be empty.
	Heading string
	// Text is the point as written, brackets included.
	Text  string
	Marks float64
}

// Issue is something wrong with a scheme that its teacher should see.
type Issue struct {
	Kind IssueKind
	// Part is the sub-question's number, or 0 for the whole question.
	Part int
	// Have and Want are the marks that disagree.
	Have, Want float64
}

// IssueKind is a stable code for an issue.
type IssueKind string

// The kinds of issue.
const (
	// MissingPart is a sub-question that the reference does not answer.
	MissingPart IssueKind = "missing_part"
	// MarksMismatch is a set of stated marks that cannot make up the full marks. They are scaled so that they do.
	MarksMismatch IssueKind = "marks_mismatch"
)

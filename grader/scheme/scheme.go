// Package scheme reads the reference of one part of a question, as teachers write one, into scoring points and rules,
// and writes it back in a form that a teacher can edit. It also knows how papers write numbering, marks and notes.
package scheme

import "slices"

// Scheme is what one reference says about one part of a question.
type Scheme struct {
	// Asks is what the part's prompt asks for.
	Asks  Asks
	Marks float64
	// Ways are alternative answers, of which the best counts. A reference that says nothing has none.
	Ways []Way
	// Stated, if not 0, is what the reference's own marks come to where that is not Marks. They were scaled to fit.
	Stated float64
}

// Scaled returns a copy of a scheme with all its marks multiplied.
func (s Scheme) Scaled(by float64) Scheme {
	s.Marks, s.Stated, s.Ways = s.Marks*by, s.Stated*by, slices.Clone(s.Ways)
	for i := range s.Ways {
		s.Ways[i].Points = slices.Clone(s.Ways[i].Points)
		for j := range s.Ways[i].Points {
			s.Ways[i].Points[j].Marks *= by
		}
	}
	return s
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
	// Outline points are numbered, but have no marks of their own. They are marked one by one, with regard to the whole.
	Outline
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
	// Example says that the way only shows what an answer may look like. Such a way is Open too.
	Example bool
	// Echoes are sentences of the reference that were passed over, since they only repeat the prompt.
	Echoes []string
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
	// Wrong are the answers that the notes say earn nothing here.
	Wrong WrongAnswers
	// KnowledgePoints are set if the point has its own. They have no effect on any score.
	KnowledgePoints []string
}

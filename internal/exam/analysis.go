package exam

import (
	"slices"

	"zhubi/grader"
)

// Analysis is everything that a report says about one sitting, bar the explanation of each answer. An [Analyser] makes it.
// It survives JSON. Its two parts can be stored apart, since a page needs the summary and only the students that it shows.
type Analysis struct {
	Summary
	// Students are in the order in which their first score came.
	Students []StudentAnalysis `json:"students"`
}

// Summary is the part of an analysis that does not grow with the number of students.
type Summary struct {
	Sources Sources `json:"sources"`
	Items   []Item  `json:"items"`
	// FullMarks counts as many optional questions as most students chose, and no question that is [Item.LeftOut].
	FullMarks float64   `json:"full_marks"`
	Knowledge Knowledge `json:"knowledge"`
	// Exactly one of Diagnosis and NoDiagnosis is set.
	Diagnosis   *DiagnosisSummary `json:"diagnosis,omitempty"`
	NoDiagnosis *Note             `json:"no_diagnosis,omitempty"`
	Overall     Statistics        `json:"overall"`
	// Classes is empty unless the students are in several. Students with no class are then a class with no name.
	Classes []Statistics `json:"classes,omitempty"`
	// Notes are what a teacher should know before trusting the figures. They may name students.
	Notes []Note `json:"notes,omitempty"`
}

// Sources name what the scores were made with.
type Sources struct {
	Method     string   `json:"method"`
	Thesaurus  string   `json:"thesaurus"`
	Ontologies []string `json:"ontologies"`
	// Meaning is the version of the meaning model, or empty if none was used.
	Meaning string `json:"meaning_model"`
}

// Item is a question as a report shows it.
type Item struct {
	ID       string      `json:"id"`
	Text     string      `json:"text"`
	Type     grader.Type `json:"type"`
	MaxScore float64     `json:"max_score"`
	Optional bool        `json:"optional,omitempty"`
	// KnowledgePoints are positions in [Knowledge.Points]: the item's row of the Q matrix.
	KnowledgePoints []int `json:"knowledge_points"`
	// LeftOut is set when nobody has a score on the question, so that the totals go without it.
	LeftOut bool `json:"left_out,omitempty"`
}

// Note is a [Problem] already in words, which unlike a Problem survives JSON.
type Note struct {
	Code string `json:"code"`
	Wording
}

func noteOf(p Problem) Note { return Note{p.Code, Wording{p.Message(English), p.Message(Chinese)}} }

func (s *Summary) note(kind ProblemKind, args ...any) {
	s.Notes = append(s.Notes, noteOf(kind.At(Place{}, args...)))
}

func (s *Summary) noteAll(problems []Problem) {
	for _, problem := range problems {
		s.Notes = append(s.Notes, noteOf(problem))
	}
}

// Class returns one class's statistics, or nil.
func (s *Summary) Class(name string) *Statistics {
	if i := slices.IndexFunc(s.Classes, func(c Statistics) bool { return c.Class == name }); i >= 0 {
		return &s.Classes[i]
	}
	return nil
}

// StudentAnalysis is one student's results. It says nothing of anyone else.
type StudentAnalysis struct {
	Student Student `json:"student"`
	// Marks follow [Summary.Items]: the student's row of the score matrix.
	Marks []Mark `json:"marks"`
	// Total adds up the marks that have a score.
	Total float64 `json:"total"`
	// An Absent student sat no question. A Complete one has a score on every question that counts.
	Absent   bool `json:"absent,omitempty"`
	Complete bool `json:"complete"`
	// Mastery holds the probability of mastering each of [Knowledge.Points]. It is nil without a diagnosis or a score.
	Mastery  []float64  `json:"mastery,omitempty"`
	Practice []Practice `json:"practice,omitempty"`
	// StudyFirst are the points to study first, as positions in [Knowledge.Points].
	StudyFirst []int `json:"study_first,omitempty"`
}

// Mark is a score without its explanation.
type Mark struct {
	// Score is nil for an unscored or absent answer. An answer that the input lacked is absent.
	Score       *float64 `json:"score"`
	Status      Status   `json:"status"`
	NeedsReview bool     `json:"needs_review,omitempty"`
	// Incomplete is set when Score leaves out a part that nobody has marked, so that the diagnosis goes without it.
	Incomplete bool `json:"incomplete,omitempty"`
}

// Pending counts the student's answers that have no score yet, and those whose score needs review.
func (s *StudentAnalysis) Pending() (unscored, unreviewed int) {
	for _, mark := range s.Marks {
		unscored, unreviewed = unscored+count(mark.Status == Unscored), unreviewed+count(mark.NeedsReview && mark.Score != nil)
	}
	return unscored, unreviewed
}

package statistics

import (
	"zhubi/grader"
	"zhubi/internal/exam"
)

// Item is a question as a report shows it.
type Item struct {
	ID       string      `json:"id"`
	Text     string      `json:"text"`
	Type     grader.Type `json:"type"`
	MaxScore float64     `json:"max_score"`
	Optional bool        `json:"optional,omitempty"`
	// KnowledgePoints are positions in [knowledge.Map.Points]: the item's row of the Q matrix.
	KnowledgePoints []int `json:"knowledge_points"`
	// LeftOut is set when nobody has a score on the question, so that the totals go without it.
	LeftOut bool `json:"left_out,omitempty"`
}

// Results are one student's marks and mastery.
type Results struct {
	Student exam.Student `json:"student"`
	// Marks follow the paper's items: the student's row of the score matrix.
	Marks []Mark `json:"marks"`
	// Total adds up the marks that have a score.
	Total float64 `json:"total"`
	// An Absent student sat no question. A Complete one has a score on every question that counts.
	Absent   bool `json:"absent,omitempty"`
	Complete bool `json:"complete"`
	// Mastery holds the probability of mastering each of [knowledge.Map.Points]. It is nil without a diagnosis or a score.
	Mastery []float64 `json:"mastery,omitempty"`
	// PartMarks follow Mastery where it was diagnosed by parts, whose marks those on whole questions do not give.
	PartMarks []PointMarks `json:"part_marks,omitempty"`
}

// Mark is a score without its explanation.
type Mark struct {
	// Score is nil for an unscored or absent answer. An answer that the input lacked is absent.
	Score       *float64    `json:"score"`
	Status      exam.Status `json:"status"`
	NeedsReview bool        `json:"needs_review,omitempty"`
	// Incomplete is set when Score leaves out a part that nobody has marked, so that the diagnosis goes without it.
	Incomplete bool `json:"incomplete,omitempty"`
}

// Pending counts the student's answers that have no score yet, and those whose score needs review.
func (s *Results) Pending() (unscored, unreviewed int) {
	for _, mark := range s.Marks {
		unscored, unreviewed = unscored+exam.OneIf(mark.Status == exam.Unscored), unreviewed+exam.OneIf(mark.NeedsReview && mark.Score != nil)
	}
	return unscored, unreviewed
}

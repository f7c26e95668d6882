package report

import (
	"io"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
)

// StudentView is one student's page. It shows nothing about anyone else: no rank, no class figure, no other answer.
type StudentView struct {
	// Title names the exam.
	Title   string
	Summary *analysis.Summary
	Student *analysis.StudentReport
	// Scores are the student's own, with their explanations, in any order.
	Scores []exam.Score
	// Back is the address of the class view, if there is to be a link to it.
	Back string
}

// WriteStudent writes a student's page as a fragment.
func WriteStudent(w io.Writer, view StudentView) error {
	s := view.Summary
	page := studentPage{
		Title: view.Title, Back: view.Back, StudentReport: view.Student,
		Sources: s.Sources, FullMarks: s.FullMarks, Knowledge: s.Knowledge, Verdicts: view.Student.Verdicts(s.Items),
	}
	if d := s.Diagnosis; d != nil {
		page.Inseparable, page.BarelyMeasured, page.Thin = d.Inseparable, d.BarelyMeasured, d.Thin
	}
	page.Unscored, page.Unreviewed = view.Student.Pending()
	scores := map[string]exam.Score{}
	for _, score := range view.Scores {
		if score.Answer.Student.ID == view.Student.Student.ID {
			score.Points = grader.WithoutRemarks(score.Points)
			scores[score.Answer.QuestionID] = score
		}
	}
	for i, item := range s.Items {
		page.Answers = append(page.Answers, newAnswer(item, view.Student.Marks[i], scores[item.ID]))
	}
	return render(w, "student", page)
}

// WriteAnswer writes one answer as [WriteStudent] shows it, with its words highlighted and its points judged, but
// without its question or total. It belongs inside an element of the class "zb".
func WriteAnswer(w io.Writer, score exam.Score) error {
	return render(w, "judged", loneAnswer(score))
}

func loneAnswer(score exam.Score) answer {
	item := statistics.Item{ID: score.Answer.QuestionID, Type: score.Type, MaxScore: score.MaxScore}
	return newAnswer(item, statistics.Mark{Score: score.Record().Score, Status: score.Status}, score)
}

// WriteWords is [WriteAnswer] without the list of points and the comment, for a page on which those can be changed.
func WriteWords(w io.Writer, score exam.Score) error {
	a := loneAnswer(score)
	if a.Parts, a.Comment = nil, ""; !a.Keyed() {
		a.Points = nil
	}
	return render(w, "judged", a)
}

// studentPage copies what it may show, so that its template cannot reach the class's figures or a classmate's answer.
type studentPage struct {
	Title, Back string
	*analysis.StudentReport
	Sources              analysis.Sources
	FullMarks            float64
	Knowledge            knowledge.Map
	Inseparable          [][]int
	BarelyMeasured       []bool
	Thin                 bool
	Unscored, Unreviewed int
	Verdicts             []statistics.Verdict
	Answers              []answer
}

type answer struct {
	statistics.Item
	statistics.Mark
	Outcome outcome
	Pieces  []piece
	Points  []grader.Point
	Parts   []grader.PartResult
	// Adjustment is how far the teacher's marks on other answers moved the score.
	Adjustment     float64
	Flags, Comment string
	// Shared is set when the points' marks were worked out from a teacher's total.
	Shared bool
}

func newAnswer(item statistics.Item, mark statistics.Mark, score exam.Score) answer {
	a := answer{Item: item, Mark: mark, Outcome: pending, Comment: score.Answer.Comment}
	if mark.Score != nil {
		a.Outcome, a.Points, a.Parts = outcomeOf(grader.Point{Marks: item.MaxScore, Earned: *mark.Score}), score.Points, score.Parts
	}
	if !grader.IsBlank(score.Answer.Text) && mark.Status != exam.Absent {
		a.Pieces = highlight(score.Answer.Text, a.Points)
	}
	a.Shared = mark.Status == exam.Teacher && !a.Keyed() && slices.ContainsFunc(a.Points, grader.Point.Apportioned)
	if score.Calibration != nil {
		a.Adjustment = score.Calibration.Adjustment
	}
	var flags []string
	for _, flag := range score.Flags {
		// The first would tell of a classmate's answer, and the second only repeats that the score awaits review.
		if flag != why.ConflictingMarks && flag != why.LowConfidence {
			flags = append(flags, exam.FlagText(flag, problem.Chinese))
		}
	}
	a.Flags = strings.Join(flags, "；")
	return a
}

// Keyed reports whether the answer is one choice or verdict, which needs no list of points.
func (a answer) Keyed() bool {
	return a.Type != grader.Subjective && a.Type != grader.FillBlank && len(a.Points) == 1
}

// Lossless reports whether the answer earned all of its marks, or is an option that was not chosen. Print leaves it out.
func (a answer) Lossless() bool {
	return a.Score != nil && *a.Score >= a.MaxScore || a.Optional && a.Status == exam.Absent
}

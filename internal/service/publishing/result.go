package publishing

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Result is all that a student may see. Its fields are copied one by one, so that nothing added to a score, such as a
// classmate's words or a colleague's reason, can reach a student unasked.
type Result struct {
	Recipient
	Title     string  `json:"title"`
	Published bool    `json:"published" doc:"If it is not, this is what publishing would show with references hidden."`
	Final     bool    `json:"final" doc:"The exam is finalised."`
	Total     float64 `json:"total"`
	FullMarks float64 `json:"full_marks"`
	Absent    bool    `json:"absent"`
	Unscored  int     `json:"unscored" doc:"Answers that wait for a teacher, and are not in the total."`

	ShowReferences bool      `json:"show_references"`
	AppealsUntil   time.Time `json:"appeals_until,omitzero" required:"false"`
	AppealsOpen    bool      `json:"appeals_open"`

	Answers []ReturnedAnswer `json:"answers"`
	Progress
}

// ReturnedAnswer is one answer as its student sees it.
type ReturnedAnswer struct {
	QuestionID string      `json:"question_id"`
	Question   string      `json:"question"`
	Material   string      `json:"material,omitempty"`
	Type       grader.Type `json:"type"`
	Optional   bool        `json:"optional,omitempty"`
	References []string    `json:"references,omitempty"`
	Answer     string      `json:"answer"`
	scores.Pictures
	Score       *float64            `json:"score"`
	MaxScore    float64             `json:"max_score"`
	Status      exam.Status         `json:"status"`
	Provisional bool                `json:"provisional,omitempty" doc:"The machine's score still waits for review."`
	Points      []grader.Point      `json:"points" doc:"With references hidden, points are numbered and not worded, and a choice has none."`
	Parts       []grader.PartResult `json:"parts,omitempty"`
	Comment     string              `json:"comment,omitempty"`
	Appeal      *Appeal             `json:"appeal,omitempty"`
	CanAppeal   bool                `json:"can_appeal"`
}

// Exam converts the answer to the pipeline's type, for drawing it.
func (a ReturnedAnswer) Exam() exam.Score {
	return exam.Score{Answer: exam.Answer{QuestionID: a.QuestionID, Text: a.Answer, Comment: a.Comment}, Status: a.Status, Type: a.Type, MaxScore: a.MaxScore,
		Result: grader.Result{Score: *cmp.Or(a.Score, new(0.0)), Scored: a.Score != nil, Points: a.Points, Parts: a.Parts}}
}

// Result reads what one student's link shows, for a teacher to check or a platform to show by itself.
func (s *Service) Result(ctx context.Context, a access.Actor, examID, studentID string) (Result, error) {
	practice, err := s.reports.PracticeFor(ctx, a, examID)
	if err != nil {
		return Result{}, err
	}
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Result, error) { return s.resultOf(tx, e, studentID, practice) })
}

func (s *Service) resultOf(tx *store.Tx, e store.Exam, studentID string, practice *course.ExamPractice) (Result, error) {
	found, err := tx.StudentsAmong(e.ID, []string{studentID})
	if err != nil || len(found) == 0 {
		return Result{}, cmp.Or(err, scores.NoStudent.With(studentID))
	}
	p, err := publicationOf(tx, e.ID)
	pinned, paperErr := s.papers.Get(tx, e.PinnedID)
	stored, answersErr := tx.AnswersOf(e.ID, []string{studentID})
	appeals, appealsErr := tx.Appeals(e.ID, store.AppealFilter{StudentID: studentID}, store.Window{Limit: math.MaxInt32})
	if err := cmp.Or(err, paperErr, answersErr, appealsErr); err != nil {
		return Result{}, err
	}
	r := Result{Recipient: recipientOf(found[0]), Title: e.Title, Published: p != nil, Final: !e.FinalisedAt.IsZero(), Absent: found[0].Absent,
		AppealsOpen: s.takesAppeals(p), Answers: []ReturnedAnswer{}}
	if p != nil {
		r.ShowReferences, r.AppealsUntil = p.ShowReferences, p.AppealsUntil
	}
	var own []exam.Score
	var keys []key
	for _, q := range pinned.Questions {
		i := slices.IndexFunc(stored, func(a store.Answer) bool { return a.QuestionID == q.ID })
		if i < 0 {
			continue
		}
		score, err := scores.Of(pinned, stored[i])
		if err != nil {
			return Result{}, err
		}
		own, keys = append(own, score.Exam()), append(keys, keyOf(q, score))
		r.add(q, score, appeals)
	}
	diagnosis, err := s.reports.Current(tx, e, studentID, own)
	if diagnosis != nil {
		practice.Apply(&diagnosis.Student)
	}
	if r.Progress = progressOf(diagnosis); !r.ShowReferences {
		r.hideAnswers(keys, diagnosis != nil && diagnosis.Knowledge.Suggested)
	}
	return r, err
}

func (r *Result) add(q grading.Question, score scores.Score, appeals []Appeal) {
	a := ReturnedAnswer{
		QuestionID: q.ID, Question: q.Text, Material: q.Material, Type: score.Type, Optional: q.Optional, Answer: score.Answer, Pictures: score.Pictures,
		Score: score.Score, MaxScore: q.MaxScore, Status: score.Status, Provisional: score.NeedsReview && score.Score != nil && !r.Final, Comment: score.Comment,
		Parts: lists.Map(score.Parts, func(p grader.PartResult) grader.PartResult {
			return grader.PartResult{Label: p.Label, IsBlank: p.IsBlank, Type: p.Type, Score: p.Score, MaxScore: p.MaxScore, Scored: p.Scored}
		}),
	}
	if r.ShowReferences {
		a.References, a.Points = q.References, grader.WithoutRemarks(score.Points)
	} else {
		a.Points = unworded(score)
	}
	for i := range appeals {
		if appeals[i].QuestionID == q.ID {
			a.Appeal = &appeals[i]
		}
	}
	a.CanAppeal = r.AppealsOpen && a.Appeal == nil && a.Status != exam.Unscored
	if a.Score != nil {
		r.Total = exam.RoundMarks(r.Total + *a.Score)
	}
	if !q.Optional || a.Status != exam.Absent {
		r.FullMarks = exam.RoundMarks(r.FullMarks + q.MaxScore)
	}
	r.Unscored += exam.OneIf(a.Status == exam.Unscored)
	r.Answers = append(r.Answers, a)
}

// unworded keeps what each point earned, and the student's own words. A point's text is a piece of the reference, and a
// reason such as "reversed" tells the right answer too.
func unworded(score scores.Score) []grader.Point {
	points := []grader.Point{}
	if score.Type != grader.Subjective && score.Type != grader.FillBlank && len(score.Parts) == 0 {
		return points
	}
	for i, p := range score.Points {
		shown := grader.Point{Part: p.Part, Text: "得分点 " + strconv.Itoa(i+1), Marks: p.Marks, Earned: p.Earned, Spare: p.Spare, Adjustment: p.Adjustment, Reason: why.Withheld, Span: p.Span}
		switch {
		case p.Reason == why.Unjudged || p.Reason == why.ByTeacher || p.Reason == why.Surplus:
			shown.Reason = p.Reason
		case p.Earned > 0 && p.Earned >= p.Marks:
			shown.Reason = why.Matched
		case p.Earned > 0 && (p.Reason == why.Implied || p.Reason == why.Learnt):
			shown.Reason = p.Reason
		case p.Earned > 0:
			shown.Reason = why.Partial
		}
		points = append(points, shown)
	}
	return points
}

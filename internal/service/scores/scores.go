package scores

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strconv"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Cell names one answer of an exam.
type Cell = store.Cell

// Cause is the who, when and why of a change.
type Cause = store.Cause

// Why an answer's text or score changed.
const (
	Submitted   store.Reason = "submitted"
	Resubmitted store.Reason = "resubmitted"
	Marked      store.Reason = "marked"
	Unmarked    store.Reason = "unmarked"
	Undone      store.Reason = "undone"
	Rescaled    store.Reason = "rescaled"
	Transcribed store.Reason = "transcribed"
	Appealed    store.Reason = "appealed"
	Regraded    store.Reason = "regraded"
)

// Score is a stored answer with its score and explanation.
type Score struct {
	exam.ScoreRecord
	Answer     string `json:"answer"`
	ExternalID string `json:"external_id,omitempty"`
	// MachineScore is kept beside a teacher's mark.
	MachineScore *float64 `json:"machine_score"`
	Teacher      string   `json:"teacher,omitempty" doc:"Who gave the mark."`
	Remarks
	LostMark        bool             `json:"lost_mark,omitempty" doc:"The answer is back in review because its text changed or its mark was removed."`
	Revision        int64            `json:"revision"`
	Version         int64            `json:"version" doc:"Give it back when marking."`
	QuestionVersion string           `json:"question_version"`
	Versions        grading.Versions `json:"versions"`
	Changed         Cause            `json:"changed"`
	Pictures
}

// Remarks are what a teacher gave with a mark.
type Remarks struct {
	ByPoint bool   `json:"by_point,omitempty" doc:"The points are the teacher's own, and not shares of a total."`
	Comment string `json:"comment,omitempty" doc:"For the student. On an unmarked answer it is its markers', which a mark keeps."`
	Grounds string `json:"mark_reason,omitempty" doc:"The reason that was given with the mark. Students never see it."`
}

func remarksOf(a store.Answer) Remarks { return Remarks{a.Ticks != nil, a.Comment, a.Grounds} }

// Pictures are an answer's, with what is written in them.
type Pictures struct {
	Attachments []picture.Attachment `json:"attachments,omitempty"`
	Transcript  *picture.Transcript  `json:"transcript,omitempty"`
}

func picturesOf(a store.Answer) Pictures { return Pictures{a.Scan.Attachments, a.Scan.Transcript} }

// Exam converts the score to the pipeline's type, whose Explain method puts it into words.
func (s Score) Exam() exam.Score {
	answer := exam.Answer{Student: exam.Student{ID: s.StudentID, Name: s.Name, Class: s.Class}, QuestionID: s.QuestionID, Text: s.Answer, Absent: s.Status == exam.Absent}
	if s.Status == exam.Teacher {
		answer.TeacherScore, answer.Comment, answer.Grounds = s.Score, s.Comment, s.Grounds
	}
	return exam.Score{Answer: answer, Result: s.Result, Status: s.Status, Type: s.Type, MaxScore: s.MaxScore}
}

// Of reads a stored answer, with the teacher's mark laid over the machine's result.
func Of(pinned *papers.Paper, a store.Answer) (Score, error) {
	e, err := a.Explanation()
	q, questionErr := pinned.Question(a.QuestionID)
	if err := errors.Join(err, questionErr); err != nil {
		return Score{}, err
	}
	score := exam.Score{Result: e.Result, Status: a.Status, Type: e.Type, MaxScore: q.MaxScore,
		Answer: exam.Answer{Student: exam.Student{ID: a.StudentID, Name: a.Name, Class: a.Class}, QuestionID: a.QuestionID}}
	score.Group, score.NeedsReview = a.Group, a.ToReview()
	switch {
	case a.Mark != nil:
		if ticks := a.LatestTicks(); ticks != nil {
			score.Result = score.WithTicks(ticks, q.MaxScore)
		}
		score.Status, score.Score, score.Confidence, score.Flags, score.Calibration = exam.Teacher, *a.Mark, 1, nil, nil
	case a.Machine != nil:
		score.Score = *a.Machine
	}
	if score.Scored = score.HasScore(); score.Calibration != nil {
		examples := pinned.Examples[a.QuestionID]
		var nearest []grader.Neighbour
		for _, n := range score.Calibration.Nearest {
			if i, err := strconv.Atoi(n.ID); err == nil && i >= 0 && i < len(examples) && examples[i].ID != "" {
				nearest = append(nearest, grader.Neighbour{Mark: grader.Mark{ID: examples[i].ID, Text: examples[i].Text, Score: examples[i].Score}, Similarity: n.Similarity})
			}
		}
		score.Calibration.Nearest = nearest
	}
	score.Result = score.AddedUp(q.MaxScore)
	versions := pinned.Versions
	versions.Grader, versions.Second = e.Grader, versions.Second.Named()
	return Score{score.Record(), a.Text, a.ExternalID, a.Machine, a.Teacher, remarksOf(a), a.Recheck && a.Mark == nil, a.Revision, a.Version, q.Version, versions, a.Cause, picturesOf(a)}, nil
}

// ToMark is [Of] for a teacher, who is shown the markers' comments on an answer that is not settled.
func ToMark(tx *store.Tx, examID string, pinned *papers.Paper, a store.Answer) (Score, error) {
	comments, err := MarkersComments(tx, examID, a)
	if err != nil {
		return Score{}, err
	}
	return Of(pinned, comments.On(a))
}

// ScoreFilter chooses among an exam's answers. Zero fields choose all.
type ScoreFilter struct {
	StudentID   string      `query:"student_id"`
	QuestionID  string      `query:"question_id"`
	ExternalID  string      `query:"external_id"`
	Class       string      `query:"class"`
	Group       string      `query:"group"`
	Status      exam.Status `query:"status" enum:"auto,teacher,blank,unscored,absent"`
	NeedsReview bool        `query:"needs_review" doc:"Only the answers that wait for a person."`
}

// List lists answers by student's id and then question's id.
func (s *Service) List(ctx context.Context, a access.Actor, examID string, f ScoreFilter, page paging.Page) (paging.List[Score], error) {
	return papers.ReadScores(ctx, s.papers, a, examID, f.QuestionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (paging.List[Score], error) {
		if f.Group != "" && f.QuestionID == "" {
			return paging.List[Score]{}, refusal.MissingField.With("question_id")
		}
		answers, err := paging.After(page, func(a store.Answer) Cell { return a.Cell }, func(after Cell, limit int) ([]store.Answer, error) {
			return tx.Answers(e.ID, store.AnswerFilter{
				StudentID: f.StudentID, QuestionID: f.QuestionID, ExternalID: f.ExternalID, Class: f.Class, Group: f.Group, Status: f.Status, ToReview: f.NeedsReview, After: after,
			}, limit)
		})
		comments, commentsErr := MarkersComments(tx, e.ID, answers.Items...)
		if err := cmp.Or(err, commentsErr); err != nil {
			return paging.List[Score]{}, err
		}
		return paging.Convert(answers, func(a store.Answer) (Score, error) { return Of(pinned, comments.On(a)) })
	})
}

// AnswerAt reads one stored answer, or refuses.
func AnswerAt(tx *store.Tx, examID string, cell Cell) (store.Answer, error) {
	found, err := tx.AnswersAt(examID, []Cell{cell})
	answer, known := found[cell]
	if err == nil && !known {
		err = NoAnswer.With(cell.StudentID, cell.QuestionID)
	}
	return answer, err
}

// Get reads one answer.
func (s *Service) Get(ctx context.Context, a access.Actor, examID string, cell Cell) (Score, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, cell.QuestionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (Score, error) {
		answer, err := AnswerAt(tx, e.ID, cell)
		if err != nil {
			return Score{}, err
		}
		return ToMark(tx, e.ID, pinned, answer)
	})
}

// State is one entry in an answer's history.
type State struct {
	Cause
	Score    *float64    `json:"score"`
	Status   exam.Status `json:"status"`
	Answer   string      `json:"answer"`
	Revision int64       `json:"revision"`
	Remarks
	Ticks []grader.Tick `json:"points,omitempty" doc:"What each point was given, if the answer was marked by point."`
	Pictures
}

// StateOf returns an answer's entry in its history.
func StateOf(a store.Answer) State {
	score, status := a.Standing()
	return State{a.Cause, score, status, a.Text, a.Revision, remarksOf(a), a.Ticks, picturesOf(a)}
}

// History lists every text and score that an answer has had, from the first to the present one.
func (s *Service) History(ctx context.Context, a access.Actor, examID string, cell Cell, page paging.Page) (paging.List[State], error) {
	return papers.ReadScores(ctx, s.papers, a, examID, cell.QuestionID, func(tx *store.Tx, e store.Exam, _ *papers.Paper) (paging.List[State], error) {
		present, err := AnswerAt(tx, e.ID, cell)
		if err != nil {
			return paging.List[State]{}, err
		}
		earlier, err := tx.History(e.ID, cell)
		if err != nil {
			return paging.List[State]{}, err
		}
		return paging.OfSlice(page, lists.Map(append(earlier, present), StateOf))
	})
}

// OfStudent reads all of one student's scores.
func OfStudent(tx *store.Tx, pinned *papers.Paper, examID, studentID string) ([]exam.Score, error) {
	answers, err := tx.Answers(examID, store.AnswerFilter{StudentID: studentID}, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	scores, err := paging.Convert(paging.List[store.Answer]{Items: answers}, func(a store.Answer) (Score, error) { return Of(pinned, a) })
	return lists.Map(scores.Items, Score.Exam), err
}

// MarkOf makes an example of an answer, which must have a mark.
func MarkOf(a store.Answer) grader.Mark {
	return grader.Mark{ID: a.StudentID, Text: a.Text, Score: *a.Mark, Ticks: a.Ticks}
}

// MarkedAnswers reads the answers to a question that a teacher has marked.
func MarkedAnswers(tx *store.Tx, examID, questionID string) ([]store.Answer, error) {
	return tx.Answers(examID, store.AnswerFilter{QuestionID: questionID, Status: exam.Teacher}, math.MaxInt32)
}

func CellOf(a exam.Answer) Cell { return Cell{StudentID: a.Student.ID, QuestionID: a.QuestionID} }

var NoAnswer = refusal.New(refusal.NotFound, "answer_not_found", "student %q has no answer to question %q", "学生 %s 没有第 %s 题的作答")

var NoStudent = refusal.New(refusal.NotFound, "student_not_found", "the exam has no student %q", "本场考试没有学生 %s")

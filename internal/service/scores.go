package service

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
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
	Regraded    store.Reason = "regraded"
)

// Score is a stored answer with its score and explanation.
type Score struct {
	exam.ScoreRecord
	Answer string `json:"answer"`
	// MachineScore is kept beside a teacher's mark.
	MachineScore    *float64 `json:"machine_score"`
	LostMark        bool     `json:"lost_mark,omitempty" doc:"The answer is back in review because its text changed or its mark was removed."`
	Revision        int64    `json:"revision"`
	Version         int64    `json:"version" doc:"Give it back when marking."`
	QuestionVersion string   `json:"question_version"`
	Versions        Versions `json:"versions"`
	Changed         Cause    `json:"changed"`
}

// Exam converts the score to the pipeline's type, whose Explain method puts it into words.
func (s Score) Exam() exam.Score {
	answer := exam.Answer{Student: exam.Student{ID: s.StudentID, Name: s.Name, Class: s.Class}, QuestionID: s.QuestionID, Text: s.Answer, Absent: s.Status == exam.Absent}
	if s.Status == exam.Teacher {
		answer.TeacherScore = s.Score
	}
	return exam.Score{Answer: answer, Result: s.Result, Status: s.Status, Type: s.Type, MaxScore: s.MaxScore}
}

// gradings grades answers as if nobody had marked them. Those that are the same, as most choices are, share one grading.
func (s *Service) gradings(ctx context.Context, pinned *paper, compiled *exam.Paper, answers []exam.Answer) ([]store.Grading, error) {
	type content struct {
		questionID, text string
		absent           bool
	}
	distinct, places, seen := make([]exam.Answer, 0, len(answers)), make([]int, len(answers)), make(map[content]int, len(answers))
	for i, a := range answers {
		key := content{a.QuestionID, a.Text, a.Absent}
		place, known := seen[key]
		if !known {
			place, distinct = len(distinct), append(distinct, exam.Answer{QuestionID: a.QuestionID, Text: a.Text, Absent: a.Absent})
			seen[key] = place
		}
		places[i] = place
	}
	shared, err := s.gradeEach(ctx, pinned, compiled, distinct)
	s.graded.Add(int64(len(answers) - len(distinct)))
	gradings := make([]store.Grading, len(answers))
	for i, place := range places {
		if gradings[i] = shared[place]; gradings[i].Group == "" {
			gradings[i].Group = "one-" + hash(answers[i].Student.ID)[:16]
		}
	}
	return gradings, err
}

func (s *Service) gradeEach(ctx context.Context, pinned *paper, compiled *exam.Paper, answers []exam.Answer) ([]store.Grading, error) {
	gradings, errs := make([]store.Grading, len(answers)), make([]error, len(answers))
	err := s.score(ctx, compiled, answers, func(i int, score exam.Score) {
		g := store.Grading{Group: groupOf(score), Status: score.Status, Flagged: score.NeedsReview, Confidence: score.Confidence}
		if score.HasScore() {
			g.Machine = new(score.Score)
		}
		if score.Status == exam.Absent {
			g.Confidence = 1
		}
		if score.Calibration != nil {
			// Other students' words are kept in one place, the paper, from which they can be deleted.
			examples := pinned.Examples[score.Answer.QuestionID]
			score.Calibration = &grader.Calibration{Adjustment: score.Calibration.Adjustment, Nearest: mapped(score.Calibration.Nearest, func(n grader.Neighbour) grader.Neighbour {
				return grader.Neighbour{Mark: grader.Mark{ID: strconv.Itoa(slices.Index(examples, n.Mark))}, Similarity: n.Similarity}
			})}
		}
		score.Group = ""
		g.Result, errs[i] = store.EncodeExplanation(store.Explanation{Grader: grader.Version, Type: score.Type, Result: score.Result})
		gradings[i] = g
	})
	return gradings, firstError(err, errors.Join(errs...))
}

// groupOf names the answers that one mark can cover, or is empty for one that stands alone, as one with a picture does.
func groupOf(score exam.Score) string {
	switch {
	case score.Status == exam.Blank || score.Status == exam.Absent:
		return string(score.Status)
	case slices.Contains(score.Flags, why.HasPicture):
		return ""
	}
	return score.Group
}

// scoreOf reads a stored answer, with the teacher's mark laid over the machine's result.
func (pinned *paper) scoreOf(a store.Answer) (Score, error) {
	e, err := a.Explanation()
	q, questionErr := pinned.question(a.QuestionID)
	if err := errors.Join(err, questionErr); err != nil {
		return Score{}, err
	}
	score := exam.Score{Result: e.Result, Status: a.Status, Type: e.Type, MaxScore: q.MaxScore,
		Answer: exam.Answer{Student: exam.Student{ID: a.StudentID, Name: a.Name, Class: a.Class}, QuestionID: a.QuestionID}}
	score.Group, score.NeedsReview = a.Group, a.ToReview()
	switch {
	case a.Mark != nil:
		score.Status, score.Score, score.Confidence, score.Flags, score.Calibration = exam.Teacher, *a.Mark, 1, nil, nil
	case a.Machine != nil:
		score.Score = *a.Machine
	}
	if score.Scored = score.HasScore(); score.Calibration != nil {
		examples := pinned.Examples[a.QuestionID]
		var nearest []grader.Neighbour
		for _, n := range score.Calibration.Nearest {
			if i, err := strconv.Atoi(n.ID); err == nil && i >= 0 && i < len(examples) && examples[i].ID != "" {
				nearest = append(nearest, grader.Neighbour{Mark: examples[i], Similarity: n.Similarity})
			}
		}
		score.Calibration.Nearest = nearest
	}
	versions := pinned.Versions
	versions.Grader = e.Grader
	return Score{score.Record(), a.Text, a.Machine, a.Recheck && a.Mark == nil, a.Revision, a.Version, q.Version, versions, a.Cause}, nil
}

// readPinned is readExam for reading scores.
func readPinned[T any](ctx context.Context, s *Service, a Actor, examID string, read func(*store.Tx, store.Exam, *paper) (T, error)) (T, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (result T, err error) {
		pinned, err := s.paper(tx, e.PinnedID)
		if err != nil {
			return result, err
		}
		return read(tx, e, pinned)
	})
}

// ScoreFilter chooses among an exam's answers. Zero fields choose all.
type ScoreFilter struct {
	StudentID   string      `query:"student_id"`
	QuestionID  string      `query:"question_id"`
	Class       string      `query:"class"`
	Group       string      `query:"group"`
	Status      exam.Status `query:"status" enum:"auto,teacher,blank,unscored,absent"`
	NeedsReview bool        `query:"needs_review" doc:"Only the answers that wait for a person."`
}

// Scores lists answers by student's id and then question's id.
func (s *Service) Scores(ctx context.Context, a Actor, examID string, f ScoreFilter, page Page) (List[Score], error) {
	return readPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *paper) (List[Score], error) {
		if f.Group != "" && f.QuestionID == "" {
			return List[Score]{}, missingField.with("question_id")
		}
		answers, err := pageAfter(page, func(a store.Answer) Cell { return a.Cell }, func(after Cell, limit int) ([]store.Answer, error) {
			return tx.Answers(e.ID, store.AnswerFilter{
				StudentID: f.StudentID, QuestionID: f.QuestionID, Class: f.Class, Group: f.Group, Status: f.Status, ToReview: f.NeedsReview, After: after,
			}, limit)
		})
		if err != nil {
			return List[Score]{}, err
		}
		return convert(answers, pinned.scoreOf)
	})
}

func answerAt(tx *store.Tx, examID string, cell Cell) (store.Answer, error) {
	found, err := tx.AnswersAt(examID, []Cell{cell})
	answer, known := found[cell]
	if err == nil && !known {
		err = noAnswer.with(cell.StudentID, cell.QuestionID)
	}
	return answer, err
}

// Score reads one answer.
func (s *Service) Score(ctx context.Context, a Actor, examID string, cell Cell) (Score, error) {
	return readPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *paper) (Score, error) {
		answer, err := answerAt(tx, e.ID, cell)
		if err != nil {
			return Score{}, err
		}
		return pinned.scoreOf(answer)
	})
}

// State is one entry in an answer's history.
type State struct {
	Cause
	Score    *float64    `json:"score"`
	Status   exam.Status `json:"status"`
	Answer   string      `json:"answer"`
	Revision int64       `json:"revision"`
}

func stateOf(a store.Answer) State {
	if a.Mark != nil {
		return State{a.Cause, a.Mark, exam.Teacher, a.Text, a.Revision}
	}
	return State{a.Cause, a.Machine, a.Status, a.Text, a.Revision}
}

// History lists every text and score that an answer has had, from the first to the present one.
func (s *Service) History(ctx context.Context, a Actor, examID string, cell Cell, page Page) (List[State], error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (List[State], error) {
		present, err := answerAt(tx, e.ID, cell)
		if err != nil {
			return List[State]{}, err
		}
		earlier, err := tx.History(e.ID, cell)
		if err != nil {
			return List[State]{}, err
		}
		return pageOfSlice(page, mapped(append(earlier, present), stateOf))
	})
}

var noAnswer = refusal{NotFound, "answer_not_found", "student %q has no answer to question %q", "学生 %s 没有第 %s 题的作答"}

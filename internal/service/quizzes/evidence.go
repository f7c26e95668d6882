package quizzes

import (
	"math"
	"slices"
	"time"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/store"
)

// Taken is what a quiz's answers show, for a course.
type Taken struct {
	course.Sitting
	// At is when the middle one of its students last answered.
	At time.Time
}

// Evidence reads the quizzes of an exam that anyone has answered. An attempt counts as far as it has come.
func (s *Service) Evidence(tx *store.Tx, examID string) (taken []Taken, _ error) {
	rows, err := store.Quizzes[QuizSettings](tx, examID, store.Window{Limit: MaxQuizzes})
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		attempts, err := store.QuizAttempts[attemptBody](tx, row.ID, store.Window{Limit: math.MaxInt32})
		if err != nil {
			return nil, err
		}
		if attempts = slices.DeleteFunc(attempts, func(a attemptRow) bool { return len(a.Body.Answers) == 0 }); len(attempts) == 0 {
			continue
		}
		t, err := s.evidenceOf(tx, row, attempts)
		if err != nil {
			return nil, err
		}
		taken = append(taken, t)
	}
	return taken, nil
}

func (s *Service) evidenceOf(tx *store.Tx, row quizRow, attempts []attemptRow) (t Taken, _ error) {
	p, err := s.papers.Get(tx, row.PaperID)
	if t.Model = new(cdm.Model); err == nil {
		err = tx.QuizModel(row.ID, t.Model)
	}
	if err != nil {
		return t, err
	}
	t.Occasion = course.Occasion{Kind: course.Quiz, ExamID: row.ExamID, QuizID: row.ID, Title: row.Body.Title}
	t.Data, t.Practised = cdm.Data{Points: t.Model.Points, Items: t.Model.Paper(), Hierarchy: t.Model.Hierarchy}, map[string][]string{}
	column := map[string]int{}
	for j, item := range t.Data.Items {
		column[item.ID], t.Wordings = j, append(t.Wordings, []string{exam.PlainText(p.Questions[p.Position(item.ID)].Text)})
	}
	var times []time.Time
	for _, attempt := range attempts {
		scores, id := slices.Repeat([]float64{cdm.Missing()}, len(column)), attempt.Student.ID
		for _, answer := range attempt.Body.Answers {
			if j := column[answer.QuestionID]; answer.Score != nil && (answer.Status == exam.Teacher || !answer.Result.Incomplete()) {
				scores[j] = *answer.Score
			} else {
				t.Practised[id] = append(t.Practised[id], t.Wordings[j]...)
			}
		}
		times = append(times, attempt.Body.Answers[len(attempt.Body.Answers)-1].AnsweredAt)
		if slices.ContainsFunc(scores, func(score float64) bool { return !cdm.IsMissing(score) }) {
			t.Students, t.Data.Students, t.Data.Scores = append(t.Students, attempt.Student), append(t.Data.Students, id), append(t.Data.Scores, scores)
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	t.At = times[len(times)/2]
	return t, nil
}

package reports

import (
	"cmp"
	"context"
	"maps"

	"zhubi/internal/exam"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// EarlierResult is how a student did in one exam.
type EarlierResult struct {
	Exam exams.ExamSummary
	// Earned and Possible cover the questions on which the student has a score.
	Earned, Possible float64
	Unscored         int
	// Weak names the knowledge points that the exam's latest diagnosis found not mastered.
	Weak []string
	// Outdated is set, and Weak empty, if the student's scores have changed since that diagnosis.
	Outdated bool
}

// recordLength is how many of a student's latest exams are looked through.
const recordLength = 30

// EarlierResults lists a student's results in the exams before this one that the actor may view, the newest first.
// Classes reuse numbers, so the name must match too.
func (s *Service) EarlierResults(ctx context.Context, a access.Actor, examID string, student exam.Student) ([]EarlierResult, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, present store.Exam) (results []EarlierResult, _ error) {
		exams, err := tx.Exams(a.User.ID, store.ExamFilter{StudentID: student.ID}, store.Window{Limit: recordLength})
		if err != nil {
			return nil, err
		}
		for _, e := range exams {
			if !e.CreatedAt.Before(present.CreatedAt) || a.Permit(e, access.CanView) != nil {
				continue
			}
			if blind, err := s.papers.BlindQuestions(tx, a, e); err != nil {
				return nil, err
			} else if len(blind) > 0 {
				continue
			}
			found, err := tx.Students(e.ID, store.StudentFilter{ID: student.ID}, 1)
			if err != nil {
				return nil, err
			}
			if len(found) == 0 || found[0].Name != student.Name {
				continue
			}
			result, err := s.resultIn(tx, e, student.ID)
			if err != nil {
				return nil, err
			}
			results = append(results, result)
		}
		return results, nil
	})
}

func (s *Service) resultIn(tx *store.Tx, e store.Exam, studentID string) (EarlierResult, error) {
	result := EarlierResult{Exam: exams.Summarise(e, nil)}
	pinned, err := s.papers.Get(tx, e.PinnedID)
	if err != nil {
		return result, err
	}
	own, err := scores.OfStudent(tx, pinned, e.ID, studentID)
	for _, score := range own {
		if score.HasScore() {
			result.Earned, result.Possible = result.Earned+score.Score, result.Possible+score.MaxScore
		} else if score.Status == exam.Unscored {
			result.Unscored++
		}
	}
	diagnosed, diagnosedErr := tx.Diagnoses(e.ID, studentID, nil, store.Window{Limit: 1})
	if err := cmp.Or(err, diagnosedErr); err != nil || len(diagnosed) == 0 {
		return result, err
	}
	d, err := s.diagnosisOf(tx, e)
	if err != nil {
		return result, err
	}
	if result.Outdated = !sameMarks(d.Items, diagnosed[0].Marks, own); result.Outdated {
		return result, nil
	}
	for point, verdict := range diagnosed[0].Verdicts(d.Items) {
		if verdict.Level() == statistics.Weak {
			result.Weak = append(result.Weak, d.Knowledge.Points[point])
		}
	}
	return result, nil
}

// sameMarks reports whether the marks that a diagnosis rests on are a student's present scores.
func sameMarks(items []statistics.Item, diagnosed []statistics.Mark, present []exam.Score) bool {
	then, now := map[string][2]float64{}, map[string][2]float64{}
	for i, mark := range diagnosed {
		if mark.Score != nil {
			then[items[i].ID] = [2]float64{*mark.Score, items[i].MaxScore}
		}
	}
	for _, score := range present {
		if score.HasScore() {
			now[score.Answer.QuestionID] = [2]float64{score.Score, score.MaxScore}
		}
	}
	return maps.Equal(then, now)
}

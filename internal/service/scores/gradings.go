package scores

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/papers"
	"zhubi/internal/store"
)

// Gradings grades answers as if nobody had marked them. Those that are the same, as most choices are, share one grading.
func (s *Service) Gradings(ctx context.Context, pinned *papers.Paper, compiled *exam.Paper, answers []exam.Answer) ([]store.Grading, error) {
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
	s.grading.CountShared(len(answers) - len(distinct))
	gradings := make([]store.Grading, len(answers))
	for i, place := range places {
		if gradings[i] = shared[place]; gradings[i].Group == "" {
			gradings[i].Group = loneGroup(answers[i].Student.ID)
		}
	}
	return gradings, err
}

const lonePrefix = "one-"

func loneGroup(studentID string) string { return lonePrefix + ids.Hash(studentID)[:16] }

// Reassign makes an answer another student's.
func Reassign(a store.Answer, studentID string) store.Answer {
	if a.StudentID = studentID; strings.HasPrefix(a.Group, lonePrefix) {
		a.Group = loneGroup(studentID)
	}
	return a
}

func (s *Service) gradeEach(ctx context.Context, pinned *papers.Paper, compiled *exam.Paper, answers []exam.Answer) ([]store.Grading, error) {
	gradings, errs := make([]store.Grading, len(answers)), make([]error, len(answers))
	err := s.grading.Score(ctx, compiled, answers, func(i int, score exam.Score) {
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
			score.Calibration = &grader.Calibration{Adjustment: score.Calibration.Adjustment, Nearest: lists.Map(score.Calibration.Nearest, func(n grader.Neighbour) grader.Neighbour {
				return grader.Neighbour{Mark: grader.Mark{ID: strconv.Itoa(slices.IndexFunc(examples, func(m grader.Mark) bool { return m.ID == n.ID }))}, Similarity: n.Similarity}
			})}
		}
		score.Group = ""
		g.Result, errs[i] = store.EncodeExplanation(store.Explanation{Grader: grader.Version, Type: score.Type, Result: score.Result})
		gradings[i] = g
	})
	return gradings, cmp.Or(err, errors.Join(errs...))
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

package service

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/store"
)

// Show chooses among a question's groups.
type Show = store.Show

// The choices. ShowUnmarked is the default.
const (
	ShowUnmarked = store.ShowUnmarked
	ShowFlagged  = store.ShowFlagged
	ShowMarked   = store.ShowMarked
	ShowAll      = store.ShowAll
)

// Group is near-identical answers to one question. [Service.Scores] lists its members.
type Group struct {
	store.Group
	Teaches bool  `json:"teaches" doc:"Marking it would teach the machine the most."`
	Example Score `json:"example" doc:"The member most in need of a mark, or a marked one when marked groups are asked for."`
}

// Review is one page of a question's answers.
type Review struct {
	Question QuestionProgress `json:"question"`
	List[Group]
}

// Picking reads answers, so it is bounded: among the commonest groups, a few at a time, until enough are marked.
const (
	pickPool   = 60
	pickCount  = 5
	pickUntil  = 30
	pickCopies = 3
	// pickPatience is how long a page waits for the meaning model.
	pickPatience = 500 * time.Millisecond
)

// lesson is what was worked out from a question's marks.
type lesson struct {
	picks     []string
	agreement exam.Agreement
}

// Review lists a question's groups, the most worth marking first: those that would teach the most, then the flagged
// ones, each from the least confident. The order changes with every mark, so to work through it, ask for the first page.
func (s *Service) Review(ctx context.Context, a Actor, examID, questionID string, show Show, page Page) (Review, error) {
	show = cmp.Or(show, ShowUnmarked)
	var picks []string
	var err error
	switch show {
	case ShowUnmarked, ShowFlagged, ShowAll:
		picks, err = s.picks(ctx, a, examID, questionID)
	case ShowMarked:
	default:
		err = badChoice.with("show", "unmarked, flagged, marked, all")
	}
	if err != nil {
		return Review{}, err
	}
	return readPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *paper) (Review, error) {
		q, err := pinned.question(questionID)
		tallies, talliesErr := tx.Tallies(e.ID)
		groups, groupsErr := pageOf(page, func(w store.Window) ([]store.Group, error) { return tx.Groups(e.ID, questionID, show, picks, w) })
		if err := firstError(err, talliesErr, groupsErr); err != nil {
			return Review{}, err
		}
		list, err := convert(groups, func(g store.Group) (Group, error) {
			member, err := tx.Member(e.ID, questionID, g.Name, show == ShowMarked)
			if err != nil {
				return Group{}, err
			}
			example, err := pinned.scoreOf(member)
			return Group{g, slices.Contains(picks, g.Name), example}, err
		})
		return Review{QuestionProgress{q, tallies[questionID]}, list}, err
	})
}

// picks names the groups whose marks would teach the most, given the marks so far.
func (s *Service) picks(ctx context.Context, a Actor, examID, questionID string) ([]string, error) {
	var marks []grader.Mark
	var texts, names []string
	pinned, err := readPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *paper) (*paper, error) {
		groups, err := tx.CommonGroups(e.ID, questionID, pickPool)
		if err != nil || len(groups) >= pickUntil && groups[pickUntil-1].Marked > 0 {
			return pinned, err
		}
		for _, g := range groups {
			member, err := tx.Member(e.ID, questionID, g.Name, g.Marked > 0)
			if err != nil {
				return nil, err
			}
			if member.Mark != nil {
				marks = append(marks, markOf(member))
				continue
			}
			for range min(g.Size, pickCopies) {
				texts, names = append(texts, member.Text), append(names, g.Name)
			}
		}
		return pinned, nil
	})
	if err != nil || texts == nil {
		return nil, err
	}
	pick := func(ctx context.Context, m *grader.Marker) (lesson, error) {
		picks, err := m.Pick(ctx, texts, pickCount)
		return lesson{picks: mapped(picks, func(i int) string { return names[i] })}, err
	}
	// Picks only order the page, so they are made by words if the model is slow or missing.
	if pinned.Versions.Meaning != "" {
		learnt, err := s.learn(ctx, pickPatience, pinned, questionID, marks, fingerprint(texts, names), pick)
		if !errors.Is(err, errStillReading) && !isModelMissing(err) {
			return learnt.picks, err
		}
	}
	learnt, err := s.learn(ctx, 0, pinned.byWords(), questionID, marks, fingerprint(texts, names), pick)
	return learnt.picks, err
}

// learn caches work on a question's marker, once that has learnt from some marks. Patience is as for [cache.await].
func (s *Service) learn(ctx context.Context, patience time.Duration, pinned *paper, questionID string, marks []grader.Mark, key string,
	work func(context.Context, *grader.Marker) (lesson, error)) (lesson, error) {
	unmarked, err := s.compileUnmarked(ctx, pinned)
	if err != nil {
		return lesson{}, err
	}
	return s.lessons.await(ctx, patience, hash(pinned.ID, pinned.Versions.Meaning, questionID, fingerprint(marks), key), func() (lesson, int, error) {
		taught, err := unmarked.Marker(questionID).WithMarks(s.life, marks)
		if err != nil {
			return lesson{}, 0, err
		}
		learnt, err := work(s.life, taught)
		return learnt, 1, err
	})
}

func markOf(a store.Answer) grader.Mark {
	return grader.Mark{ID: a.StudentID, Text: a.Text, Score: *a.Mark}
}

func markedAnswers(tx *store.Tx, examID, questionID string) ([]store.Answer, error) {
	return tx.Answers(examID, store.AnswerFilter{QuestionID: questionID, Status: exam.Teacher}, math.MaxInt32)
}

// Agreement compares the marks given so far on a question with what the machine predicts for each from the others.
// Near-identical answers count once, and objective questions have nothing to compare.
func (s *Service) Agreement(ctx context.Context, a Actor, examID, questionID string) (exam.Agreement, error) {
	var marked []store.Answer
	pinned, err := readPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *paper) (_ *paper, err error) {
		if _, err = pinned.question(questionID); err == nil {
			marked, err = markedAnswers(tx, e.ID, questionID)
		}
		return pinned, err
	})
	if err != nil {
		return exam.Agreement{}, err
	}
	marks, groupOf := mapped(marked, markOf), map[string]string{}
	for _, answer := range marked {
		groupOf[answer.StudentID] = answer.Group
	}
	learnt, err := s.learn(ctx, s.config.ReadingLimit, pinned, questionID, marks, "", func(_ context.Context, m *grader.Marker) (lesson, error) {
		var comparisons []exam.Comparison
		checks := m.Checks()
		for i, check := range checks {
			if i == 0 || check.Score != checks[i-1].Score || groupOf[check.ID] != groupOf[checks[i-1].ID] {
				comparisons = append(comparisons, exam.Comparison{Teacher: check.Score, Machine: check.Predicted, MaxScore: m.Question().MaxScore})
			}
		}
		return lesson{agreement: exam.Agree(questionID, comparisons)}, nil
	})
	return learnt.agreement, err
}

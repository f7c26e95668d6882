package marking

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

const cachedLessons = 256

// Show chooses among a question's groups.
type Show = store.Show

// The choices. ShowUnmarked is the default.
const (
	ShowUnmarked = store.ShowUnmarked
	ShowFlagged  = store.ShowFlagged
	ShowMarked   = store.ShowMarked
	ShowAll      = store.ShowAll
)

// GivenMark is a mark with who gave it.
type GivenMark = store.GivenMark

// MarkCount is how many of a group's members have one mark from one teacher.
type MarkCount = store.MarkCount

// Group is near-identical answers to one question. [scores.Service.List] lists its members.
type Group struct {
	store.Group
	Marks   []MarkCount  `json:"marks,omitempty" doc:"The marks that members have, with who gave them."`
	Teaches bool         `json:"teaches" doc:"Marking it would teach the machine the most."`
	Example scores.Score `json:"example" doc:"The member most in need of a mark, or a marked one when marked groups are asked for."`
}

// Review is one page of a question's answers.
type Review struct {
	Question exams.QuestionProgress `json:"question"`
	Absent   int                    `json:"absent" doc:"Unmarked absences. The tally counts them as answers, but they are not listed as unmarked."`
	paging.List[Group]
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
// The groups named in except are left out.
func (s *Service) Review(ctx context.Context, a access.Actor, examID, questionID string, show Show, page paging.Page, except ...string) (Review, error) {
	show = cmp.Or(show, ShowUnmarked)
	var picks []string
	var err error
	switch show {
	case ShowUnmarked, ShowFlagged, ShowAll:
		picks, err = s.picks(ctx, a, examID, questionID)
	case ShowMarked:
	default:
		err = refusal.BadChoice.With("show", "unmarked, flagged, marked, all")
	}
	if err != nil {
		return Review{}, err
	}
	return papers.ReadPinned(ctx, s.papers, a, examID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (Review, error) {
		inHand, err := withColleagues(tx, e, pinned, a.User.ID, questionID, s.db.Now())
		if err != nil {
			return Review{}, err
		} else if show == ShowUnmarked || show == ShowFlagged {
			except = slices.Concat(except, inHand)
		}
		left := lists.Set(except)
		q, err := pinned.Question(questionID)
		tallies, talliesErr := tx.Tallies(e.ID)
		groups, groupsErr := paging.Of(page, func(w store.Window) ([]store.Group, error) {
			groups, err := tx.Groups(e.ID, questionID, show, picks, store.Window{Offset: w.Offset, Limit: w.Limit + len(except)})
			groups = slices.DeleteFunc(groups, func(g store.Group) bool { return left[g.Name] })
			return groups[:min(w.Limit, len(groups))], err
		})
		absent, absentErr := tx.Group(e.ID, questionID, store.AbsentGroup)
		if errors.Is(absentErr, store.ErrNotFound) {
			absentErr = nil
		}
		if err := cmp.Or(err, talliesErr, groupsErr, absentErr); err != nil {
			return Review{}, err
		}
		list, err := paging.Convert(groups, func(g store.Group) (Group, error) {
			member, err := tx.Member(e.ID, questionID, g.Name, show == ShowMarked)
			if err != nil {
				return Group{}, err
			}
			group, err := describe(tx, e.ID, pinned, g, member)
			group.Teaches = slices.Contains(picks, g.Name)
			return group, err
		})
		return Review{exams.QuestionProgress{Question: q, Tally: tallies[questionID]}, absent.Size - absent.Marked, list}, err
	})
}

// GroupOf reads the group that an answer is in, with that answer as its example.
func (s *Service) GroupOf(ctx context.Context, a access.Actor, examID string, cell scores.Cell) (Group, error) {
	return papers.ReadPinned(ctx, s.papers, a, examID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (Group, error) {
		member, err := scores.AnswerAt(tx, e.ID, cell)
		if err != nil {
			return Group{}, err
		}
		g, err := tx.Group(e.ID, cell.QuestionID, member.Group)
		if err != nil {
			return Group{}, err
		}
		return describe(tx, e.ID, pinned, g, member)
	})
}

func describe(tx *store.Tx, examID string, pinned *papers.Paper, g store.Group, example store.Answer) (group Group, err error) {
	group.Group = g
	if group.Example, err = scores.Of(pinned, example); err == nil && g.Marked > 0 {
		group.Marks, err = tx.MarkCounts(examID, example.QuestionID, g.Name)
	}
	return group, err
}

// picks names the groups whose marks would teach the most, given the marks so far.
func (s *Service) picks(ctx context.Context, a access.Actor, examID, questionID string) ([]string, error) {
	var marks []grader.Mark
	var texts, names []string
	pinned, err := papers.ReadPinned(ctx, s.papers, a, examID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (*papers.Paper, error) {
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
				marks = append(marks, scores.MarkOf(member))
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
		return lesson{picks: lists.Map(picks, func(i int) string { return names[i] })}, err
	}
	// Picks only order the page, so they are made by words if the model is slow or missing.
	if pinned.Versions.Meaning != "" {
		learnt, err := s.learn(ctx, pickPatience, pinned, questionID, marks, ids.Fingerprint(texts, names), pick)
		if !errors.Is(err, modelhost.ErrStillReading) && !modelhost.IsModelMissing(err) {
			return learnt.picks, err
		}
	}
	learnt, err := s.learn(ctx, 0, pinned.ByWords(), questionID, marks, ids.Fingerprint(texts, names), pick)
	return learnt.picks, err
}

// learn caches work on a question's marker, once that has learnt from some marks. Patience is as for [cache.Cache.Await].
func (s *Service) learn(ctx context.Context, patience time.Duration, pinned *papers.Paper, questionID string, marks []grader.Mark, key string,
	work func(context.Context, *grader.Marker) (lesson, error)) (lesson, error) {
	unmarked, err := s.papers.CompileUnmarked(ctx, pinned)
	if err != nil {
		return lesson{}, err
	}
	return s.lessons.Await(ctx, patience, ids.Hash(pinned.ID, pinned.Versions.Meaning, questionID, ids.Fingerprint(marks), key), func() (lesson, int, error) {
		taught, err := unmarked.Marker(questionID).WithMarks(s.life, marks)
		if err != nil {
			return lesson{}, 0, err
		}
		learnt, err := work(s.life, taught)
		return learnt, 1, err
	})
}

// Agreement compares the marks given so far on a question with what the machine predicts for each from the others.
// Near-identical answers count once, and objective questions have nothing to compare.
func (s *Service) Agreement(ctx context.Context, a access.Actor, examID, questionID string) (exam.Agreement, error) {
	var marked []store.Answer
	pinned, err := papers.ReadPinned(ctx, s.papers, a, examID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (_ *papers.Paper, err error) {
		if _, err = pinned.Question(questionID); err == nil {
			marked, err = scores.MarkedAnswers(tx, e.ID, questionID)
		}
		return pinned, err
	})
	if err != nil {
		return exam.Agreement{}, err
	}
	marks, groupOf := lists.Map(marked, scores.MarkOf), map[string]string{}
	for _, answer := range marked {
		groupOf[answer.StudentID] = answer.Group
	}
	learnt, err := s.learn(ctx, s.model.ReadingLimit(), pinned, questionID, marks, "", func(_ context.Context, m *grader.Marker) (lesson, error) {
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

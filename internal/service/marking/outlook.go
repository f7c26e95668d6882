package marking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/parallel"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Outlook says how far a question is from settled, given the marks so far.
type Outlook struct {
	Settled  bool    `json:"settled" doc:"The teacher can stop, and accept the suggestions for the rest."`
	Sure     bool    `json:"sure" doc:"No suggestion needs review, which settles the question however few answers have been marked."`
	Updating bool    `json:"updating" doc:"The latest marks are still being learnt from, so the other fields and the suggestions are those of before."`
	Unmarked int     `json:"unmarked" doc:"Answers that have no mark, absences apart."`
	ToRead   int     `json:"to_read" doc:"About how many more groups must be marked."`
	MustRead int     `json:"must_read" doc:"Groups that only a person can settle, such as pictures."`
	Errors   float64 `json:"expected_large_errors" doc:"How many of the suggestions are likely to be more than three tenths of full marks from the teacher's."`
	Changes  int     `json:"changes" doc:"About how many stored scores would change if the suggestions were accepted."`
	Version  string  `json:"version" doc:"Give it back when accepting."`
}

// Suggestion is the score that the marks so far suggest for an unmarked group. It is stored only when it is accepted.
type Suggestion struct {
	Score       float64   `json:"score"`
	Confidence  float64   `json:"confidence"`
	NeedsReview bool      `json:"needs_review"`
	Points      []float64 `json:"points" doc:"What each of the example's points would earn."`
	// judged holds those points without their texts.
	judged []grader.Point
}

// On returns an unmarked answer's score with the suggestion in the place of the machine's.
func (s Suggestion) On(score scores.Score) scores.Score {
	r := score.Result
	r.Score, r.Scored, r.Confidence, r.Calibration = s.Score, true, s.Confidence, nil
	if len(s.Points) == len(r.Points) {
		r.Points = slices.Clone(r.Points)
		for i := range r.Points {
			p := &r.Points[i]
			p.Earned, p.Spare, p.Adjustment, p.Reason = s.judged[i].Earned, s.judged[i].Spare, s.judged[i].Adjustment, s.judged[i].Reason
		}
	}
	if score.Result, score.Score = r.AddedUp(score.MaxScore), &s.Score; score.Status == exam.Unscored {
		score.Status, score.Flags = exam.Auto, nil
	}
	return score
}

// survey is an [exam.Survey] by group, and without students' words.
type survey struct {
	Outlook
	paperID string
	places  map[string]place
}

// place is where a group stands in the queue.
type place struct {
	rank              int
	teaches, doubtful bool
	// suggestion is nil for a group that cannot be scored.
	suggestion *Suggestion
}

// desk is where one question is surveyed. Marks may come faster than surveys, so one runs at a time, on the latest marks.
type desk struct {
	busy   chan struct{}
	latest atomic.Pointer[survey]
}

const (
	cachedDesks = 128
	// pagePatience is how long a list waits for a survey, before it makes do with the one before.
	pagePatience = 1500 * time.Millisecond
)

// OutlookVersion changes whenever a question's suggestions could.
func OutlookVersion(tx *store.Tx, e store.Exam, questionID string) (string, error) {
	version, err := tx.QuestionVersion(e.ID, questionID)
	return ids.Fingerprint(e.PinnedID, questionID, version), err
}

// Outlook says whether a question is settled. It waits for the latest marks to be learnt from, as long as a request may.
func (s *Service) Outlook(ctx context.Context, a access.Actor, examID, questionID string) (Outlook, error) {
	found, err := s.survey(ctx, a, examID, questionID, s.model.ReadingLimit())
	return found.Outlook, err
}

func (s *Service) survey(ctx context.Context, a access.Actor, examID, questionID string, patience time.Duration) (survey, error) {
	var paperID string
	version, err := papers.ReadScores(ctx, s.papers, a, examID, questionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (string, error) {
		if _, err := pinned.Question(questionID); err != nil {
			return "", err
		}
		paperID = pinned.ID
		return OutlookVersion(tx, e, questionID)
	})
	if err != nil {
		return survey{}, err
	}
	d, err := s.desks.Get(ctx, ids.Hash(examID, questionID), func() (*desk, int, error) { return &desk{busy: make(chan struct{}, 1)}, 1, nil })
	if err != nil {
		return survey{}, err
	}
	if latest := d.latest.Load(); latest != nil && latest.Version == version {
		return *latest, nil
	}
	ended := make(chan error, 1)
	go func() { ended <- s.renew(d, examID, questionID) }()
	select {
	case err = <-ended:
	case <-time.After(patience):
		err = modelhost.ErrStillReading
	case <-ctx.Done():
		err = ctx.Err()
	}
	found := *cmp.Or(d.latest.Load(), &survey{})
	switch {
	case err == nil:
		return found, nil
	case !errors.Is(err, modelhost.ErrStillReading):
		return survey{}, err
	case found.paperID != paperID:
		// Suggestions from another paper may not even be on this one's scale.
		found = survey{}
	}
	found.Updating, found.Settled, found.Sure = true, false, false
	return found, nil
}

// renew surveys a question as it is now, unless that has been done. It goes on whatever becomes of the request.
func (s *Service) renew(d *desk, examID, questionID string) (err error) {
	d.busy <- struct{}{}
	defer func() {
		<-d.busy
		if failure := recover(); failure != nil {
			err = fmt.Errorf("panic: %s", parallel.PanicStack(failure))
		}
	}()
	var next survey
	var pinned *papers.Paper
	var marked []store.Answer
	var piles []store.Pile
	err = s.db.Read(s.life, func(tx *store.Tx) error {
		e, err := tx.Exam(examID, "")
		if err == nil {
			next.Version, err = OutlookVersion(tx, e, questionID)
		}
		if latest := d.latest.Load(); err != nil || latest != nil && latest.Version == next.Version {
			return err
		}
		var markedErr, pilesErr error
		pinned, err = s.papers.Get(tx, e.PinnedID)
		marked, markedErr = scores.MarkedAnswers(tx, examID, questionID)
		piles, pilesErr = tx.Piles(examID, questionID)
		return cmp.Or(err, markedErr, pilesErr)
	})
	if err != nil || pinned == nil {
		return err
	}
	// Nobody need wait for it, so it takes its turn at the meaning model with the jobs.
	ctx := modelhost.Manner{InJob: true}.In(s.life)
	compiled, err := s.papers.CompileUnmarked(ctx, pinned)
	if err != nil {
		return err
	}
	found, err := compiled.Survey(ctx, papers.AsAnswers(questionID, lists.Map(marked, scores.MarkOf)), lists.Map(piles, func(p store.Pile) exam.Pile {
		return exam.Pile{Answer: exam.Answer{QuestionID: questionID, Text: p.Text}, Count: p.Count, Recalled: p.Recheck}
	}))
	if err == nil {
		next.paperID = pinned.ID
		next.fill(found, piles)
		d.latest.Store(&next)
	}
	return err
}

func withoutText(p grader.Point) grader.Point {
	return grader.Point{Earned: p.Earned, Spare: p.Spare, Adjustment: p.Adjustment, Reason: p.Reason}
}

func (s *survey) fill(found exam.Survey, piles []store.Pile) {
	s.Settled, s.ToRead, s.MustRead, s.Errors = found.Settled(), found.ToRead, found.MustRead, exam.RoundMarks(found.Errors)
	s.Sure = s.Settled && !slices.ContainsFunc(found.Queue, func(x exam.Suggestion) bool { return x.NeedsReview })
	s.places = make(map[string]place, len(piles))
	for rank, x := range found.Queue {
		pile, at := piles[x.Pile], place{rank: rank, teaches: x.Teaches, doubtful: x.NeedsReview}
		if s.Unmarked += pile.Count; x.Scored {
			at.suggestion = &Suggestion{x.Score, x.Confidence, x.NeedsReview,
				lists.Map(x.Points, func(p grader.Point) float64 { return p.Earned }), lists.Map(x.Points, withoutText)}
			s.Changes += pile.Count * exam.OneIf(!store.SameScore(pile.Machine, &x.Score))
		}
		s.places[pile.Group] = at
	}
}

// queue keeps the groups that are to be shown, and puts them in the survey's order. Any that it has not seen come first
// if they need review, and otherwise last.
func (s survey) queue(groups []store.Group, show Show) []store.Group {
	if show == ShowFlagged {
		// A mark can cast doubt on an answer that had none.
		groups = slices.DeleteFunc(groups, func(g store.Group) bool { return g.ToReview == 0 && (s.Settled || !s.places[g.Name].doubtful) })
	}
	rank := func(g store.Group) int {
		switch at, seen := s.places[g.Name]; {
		case seen && g.Marked < g.Size:
			return at.rank
		case g.ToReview > 0:
			return -1
		}
		return len(s.places)
	}
	slices.SortStableFunc(groups, func(a, b store.Group) int { return rank(a) - rank(b) })
	return groups
}

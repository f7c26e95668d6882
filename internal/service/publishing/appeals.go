package publishing

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Appeal is a student's request to look at one score again.
type Appeal = store.Appeal

// MaxReasonLength is the most characters in a student's reason, or a teacher's reply.
const MaxReasonLength = 1000

// NewAppeal is one student's appeal on one question.
type NewAppeal struct {
	scores.Cell
	Reason string `json:"reason"`
}

// Appeal enters an appeal for a student, as a platform does that shows results by itself. The same period holds.
func (s *Service) Appeal(ctx context.Context, a access.Actor, examID string, request NewAppeal) (Appeal, error) {
	return access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (Appeal, error) {
		if err := s.papers.CheckSight(tx, a, e, request.QuestionID); err != nil {
			return Appeal{}, err
		}
		return s.open(tx, e, request)
	})
}

func (s *Service) open(tx *store.Tx, e store.Exam, request NewAppeal) (Appeal, error) {
	p, err := publicationOf(tx, e.ID)
	answer, answerErr := scores.AnswerAt(tx, e.ID, request.Cell)
	earlier, earlierErr := tx.Appeals(e.ID, store.AppealFilter{StudentID: request.StudentID, QuestionID: request.QuestionID}, store.Window{Limit: 1})
	reason, reasonErr := checkWords("reason", request.Reason, true)
	score, status := answer.Standing()
	switch err := cmp.Or(err, answerErr, earlierErr); {
	case err != nil:
		return Appeal{}, err
	case !s.takesAppeals(p):
		return Appeal{}, appealsClosed.With()
	case len(earlier) > 0:
		return Appeal{}, appealedAlready.With()
	case status == exam.Unscored:
		return Appeal{}, notScored.With()
	case reasonErr != nil:
		return Appeal{}, reasonErr
	}
	appeal := Appeal{ID: ids.New(), Cell: answer.Cell, Name: answer.Name, Class: answer.Class, State: store.AppealOpen, Reason: reason, OpenedAt: s.db.Now(), ScoreBefore: score}
	return appeal, tx.SaveAppeal(e.ID, appeal)
}

func checkWords(field, text string, required bool) (string, error) {
	switch text = strings.TrimSpace(text); {
	case text == "" && required:
		return "", refusal.MissingField.With(field)
	case utf8.RuneCountInString(text) > MaxReasonLength:
		return "", refusal.TooLong.With(field, MaxReasonLength)
	}
	return text, nil
}

// QueuedAppeal is an appeal with the answer that it is about.
type QueuedAppeal struct {
	Appeal
	Answer *scores.Score `json:"answer,omitempty" doc:"The answer as it stands. Absent if its import has been undone."`
}

// AppealFilter chooses among an exam's appeals. Zero fields choose all.
type AppealFilter struct {
	State      string `query:"state" enum:"open,decided,changed,kept"`
	StudentID  string `query:"student_id"`
	QuestionID string `query:"question_id"`
}

// Appeals lists appeals, the oldest first.
func (s *Service) Appeals(ctx context.Context, a access.Actor, examID string, f AppealFilter, page paging.Page) (paging.List[QueuedAppeal], error) {
	filter := store.AppealFilter{StudentID: f.StudentID, QuestionID: f.QuestionID, Decided: f.State == "decided"}
	if !filter.Decided {
		filter.State = store.AppealState(f.State)
	}
	return papers.ReadScores(ctx, s.papers, a, examID, f.QuestionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (paging.List[QueuedAppeal], error) {
		appeals, err := paging.Of(page, func(w store.Window) ([]Appeal, error) { return tx.Appeals(e.ID, filter, w) })
		if err != nil {
			return paging.List[QueuedAppeal]{}, err
		}
		return paging.Convert(appeals, func(appeal Appeal) (QueuedAppeal, error) { return queued(tx, e, pinned, appeal) })
	})
}

// GetAppeal reads one appeal.
func (s *Service) GetAppeal(ctx context.Context, a access.Actor, examID, id string) (QueuedAppeal, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, papers.AnyQuestion, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (QueuedAppeal, error) {
		appeal, err := appealOf(tx, e.ID, id)
		if err != nil {
			return QueuedAppeal{}, err
		}
		return queued(tx, e, pinned, appeal)
	})
}

func appealOf(tx *store.Tx, examID, id string) (Appeal, error) {
	found, err := tx.Appeals(examID, store.AppealFilter{ID: id}, store.Window{Limit: 1})
	if err != nil || len(found) == 0 || id == "" {
		return Appeal{}, cmp.Or(err, noAppeal.With())
	}
	return found[0], nil
}

func queued(tx *store.Tx, e store.Exam, pinned *papers.Paper, appeal Appeal) (QueuedAppeal, error) {
	stored, err := tx.AnswersAt(e.ID, []scores.Cell{appeal.Cell})
	answer, exists := stored[appeal.Cell]
	if !exists {
		return QueuedAppeal{Appeal: appeal}, err
	}
	score, err := scores.ToMark(tx, e.ID, pinned, answer)
	return QueuedAppeal{appeal, &score}, err
}

// Ruling is a teacher's answer to an appeal.
type Ruling struct {
	Reply   string   `json:"reply,omitempty" doc:"For the student. It is needed unless the score goes up."`
	Score   *float64 `json:"score,omitempty" doc:"The new mark. Without it, and without points or parts, the score stays, and a machine's score becomes the teacher's mark."`
	Version int64    `json:"version,omitempty" doc:"The answer's version when the teacher read it. It is needed with a mark."`
	marking.Detail
}

// Decide answers an appeal, once. A new mark is stored even in a finalised exam, which stays finalised.
func (s *Service) Decide(ctx context.Context, a access.Actor, examID, id string, r Ruling) (QueuedAppeal, error) {
	err := r.FindWays(func() ([]grader.Way, error) {
		appeal, err := s.GetAppeal(ctx, a, examID, id)
		if err != nil {
			return nil, err
		}
		return s.papers.Ways(ctx, a, examID, appeal.QuestionID)
	})
	if err != nil {
		return QueuedAppeal{}, err
	}
	return access.LockExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (QueuedAppeal, error) {
		appeal, err := appealOf(tx, e.ID, id)
		pinned, paperErr := s.papers.Get(tx, e.PinnedID)
		if err := cmp.Or(err, paperErr, s.papers.CheckSight(tx, a, *e, appeal.QuestionID)); err != nil {
			return QueuedAppeal{}, err
		}
		if appeal.State != store.AppealOpen {
			return QueuedAppeal{}, decidedAlready.With(appeal.DecidedBy)
		}
		appeal.DecidedAt, appeal.DecidedBy = s.db.Now(), a.Signature()
		err = r.mark(tx, *e, pinned, appeal)
		decided, queuedErr := queued(tx, *e, pinned, appeal)
		if err := cmp.Or(err, queuedErr); err != nil {
			return QueuedAppeal{}, err
		}
		if decided.State = store.AppealKept; decided.Answer != nil {
			decided.ScoreAfter = decided.Answer.Score
		}
		if !store.SameScore(decided.ScoreBefore, decided.ScoreAfter) {
			decided.State = store.AppealChanged
		}
		rose := decided.ScoreAfter != nil && *decided.ScoreAfter > *cmp.Or(decided.ScoreBefore, new(0.0))
		if decided.Reply, err = checkWords("reply", r.Reply, !rose); err != nil {
			return QueuedAppeal{}, err
		}
		return decided, cmp.Or(tx.SaveAppeal(e.ID, decided.Appeal), s.reports.Refresh(ctx, tx, *e))
	})
}

// mark is no act of marking that undoing could reverse, since the student has been told of it.
func (r Ruling) mark(tx *store.Tx, e store.Exam, pinned *papers.Paper, appeal Appeal) error {
	stored, err := tx.AnswersAt(e.ID, []scores.Cell{appeal.Cell})
	if err != nil {
		return err
	}
	old, exists := stored[appeal.Cell]
	comments, err := scores.MarkersComments(tx, e.ID, old)
	if err != nil {
		return err
	}
	shown := comments.On(old)
	if r.Score == nil && !r.ByPoint() {
		// A machine's score that she upholds becomes her mark, out of a regrade's reach. A new comment needs a mark too.
		score, status := old.Standing()
		commented := r.Comment != nil && strings.TrimSpace(*r.Comment) != shown.Comment
		if score == nil || status != exam.Auto && !commented {
			return nil
		}
		if r.Score = score; !commented {
			r.Version = cmp.Or(r.Version, old.Version)
		}
	}
	if !exists {
		return scores.NoAnswer.With(appeal.StudentID, appeal.QuestionID)
	}
	if old.Version != r.Version {
		return changedSince.With(old.By)
	}
	made, err := marking.Decide(pinned, shown, r.Score, r.Detail)
	if err != nil {
		return err
	}
	changes := made.Apply(nil, old)
	for i := range changes {
		next := &changes[i].New
		next.Version, next.Marking, next.Cause = e.Clock, 0, scores.Cause{At: appeal.DecidedAt, By: appeal.DecidedBy, Reason: scores.Appealed, Note: appeal.ID}
	}
	return tx.SaveAnswers(e, changes)
}

var (
	appealsClosed   = refusal.New(refusal.Conflict, "appeals_closed", "the exam takes no appeals now", "现在不在申诉期内，请直接联系老师")
	appealedAlready = refusal.New(refusal.Conflict, "already_appealed", "a student can appeal each question once", "这道题已经申诉过了，每道题只能申诉一次")
	notScored       = refusal.New(refusal.Conflict, "not_scored", "the answer has no score to appeal yet", "这道题还没有评分，不需要申诉")
	noAppeal        = refusal.New(refusal.NotFound, "appeal_not_found", "the exam has no such appeal", "没有这条申诉")
	decidedAlready  = refusal.New(refusal.Conflict, "already_decided", "%s has answered this appeal already", "%s 已经答复了这条申诉，请刷新")
	changedSince    = refusal.New(refusal.Conflict, "version_conflict", "the answer was changed by %s since that version; read it again", "这份作答刚被 %s 修改过，请刷新后再答复")
)

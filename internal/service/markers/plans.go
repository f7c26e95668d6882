package markers

import (
	"cmp"
	"context"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/raters"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Duty is what a colleague does on a question.
type Duty = store.Duty

// The duties.
const (
	Marker  = store.Marker
	Arbiter = store.Arbiter
)

// Rules say how a question that is shared out is marked.
type Rules = store.Rules

// MaxMarkers bounds a question's markers, and its arbiters.
const MaxMarkers = 200

// Plan says who marks a question, and how.
type Plan struct {
	Rules
	Markers  []string `json:"markers" doc:"Names of the school's teachers. They need no access to the exam, and gain none."`
	Arbiters []string `json:"arbiters,omitempty" doc:"Who decides where two marks are too far apart; the exam's owner by default."`
}

// Assign gives some questions a plan, or another, all or none. Marks already given stay, and those that the new rules
// bring within the limit are settled. Only the owner may, since it shows answers to others.
func (s *Service) Assign(ctx context.Context, a access.Actor, examID string, questionIDs []string, p Plan) ([]Progress, error) {
	return withScheme(ctx, s, func() (*papers.Paper, error) {
		return access.ReadExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e store.Exam) (*papers.Paper, error) { return s.papers.Get(tx, e.PinnedID) })
	}, func(ready func(*round) error) ([]Progress, error) {
		return access.WriteExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) ([]Progress, error) {
			list, err := paging.Convert(paging.List[string]{Items: questionIDs}, func(id string) (Progress, error) {
				r, err := s.roundOf(tx, *e, store.Plan{ExamID: examID, QuestionID: id, Rules: withDefaults(p.Rules)})
				if err != nil {
					return Progress{}, err
				}
				assignments, err := r.staff(p)
				if err := cmp.Or(ready(r), r.checkRules(), err); err != nil {
					return Progress{}, err
				}
				if err := cmp.Or(tx.SavePlan(r.Plan, assignments), r.settleWaiting()); err != nil {
					return Progress{}, err
				}
				return s.progress(r, a)
			})
			return list.Items, err
		})
	})
}

func withDefaults(r Rules) Rules {
	r.Mode, r.Scope = cmp.Or(r.Mode, store.OnePerson), cmp.Or(r.Scope, "all")
	switch r.Mode {
	case store.TwoPeople:
		r.Settle = cmp.Or(r.Settle, string(raters.Mean))
	case store.PersonAndMachine:
		r.Settle = cmp.Or(r.Settle, string(raters.Person))
	case store.OnePerson:
		r.Settle, r.Limit = "", nil
	}
	return r
}

func (r *round) checkRules() error {
	switch rule := raters.Rule(r.Settle); {
	case !slices.Contains([]store.MarkingMode{store.OnePerson, store.TwoPeople, store.PersonAndMachine}, r.Mode):
		return refusal.BadChoice.With("mode", "single, double, machine")
	case r.Scope != "all" && r.Scope != store.FlaggedScope:
		return refusal.BadChoice.With("scope", "all, flagged")
	case !r.Mode.Blind():
	case !(r.limit() >= 0 && r.limit() <= r.MaxScore):
		return badLimit.With(r.QuestionID, exam.FormatMarks(r.MaxScore))
	case rule == raters.Person && r.Mode == store.TwoPeople:
		return needsMachine.With()
	case !slices.Contains([]raters.Rule{raters.Mean, raters.MeanUp, raters.Higher, raters.Person}, rule):
		return refusal.BadChoice.With("settle", "mean, mean_up, higher, person")
	}
	return nil
}

// staff finds the users that a plan names.
func (r *round) staff(p Plan) (assignments []store.Assignment, _ error) {
	if max(len(p.Markers), len(p.Arbiters)) > MaxMarkers {
		return nil, refusal.TooManyItems.With("markers", MaxMarkers)
	}
	add := func(duty Duty, names []string) (int, error) {
		added := map[string]bool{}
		for _, name := range names {
			user, err := exams.Teacher(r.tx, r.exam.SchoolID, name)
			if err != nil {
				return 0, err
			}
			if !added[user.ID] {
				added[user.ID], assignments = true, append(assignments, store.Assignment{User: user, Duty: duty})
			}
		}
		return len(added), nil
	}
	count, err := add(Marker, p.Markers)
	switch {
	case err != nil:
	case count < r.Mode.People():
		err = tooFew.With(r.Mode.People())
	case r.Mode.Blind() && len(p.Arbiters) == 0:
		_, err = add(Arbiter, []string{r.exam.Owner})
	case r.Mode.Blind():
		_, err = add(Arbiter, p.Arbiters)
	}
	return assignments, err
}

// Ended says what became of a question that is no longer shared out.
type Ended struct {
	ToReview int `json:"to_review" doc:"Answers whose double marking was not finished, and that are now in review."`
}

// Unassign takes a question back. Settled marks stay, and answers that were begun but not settled go to review.
func (s *Service) Unassign(ctx context.Context, a access.Actor, examID, questionID string) (Ended, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) (Ended, error) {
		r, err := s.roundAt(tx, *e, questionID)
		if err != nil {
			return Ended{}, err
		}
		begun, err := tx.Unsettled(r.Round)
		if err != nil {
			return Ended{}, err
		}
		changes := lists.Map(begun, func(old store.Answer) store.Change {
			next := old
			next.Recheck = true
			return store.Change{Old: &old, New: next}
		})
		return Ended{len(begun)}, cmp.Or(tx.SaveAnswers(*e, changes), tx.DeletePlan(e.ID, questionID))
	})
}

// Colleagues names the teachers of the exam's school who can sign in, for its owner to choose from.
func (s *Service) Colleagues(ctx context.Context, a access.Actor, examID string) ([]string, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e store.Exam) ([]string, error) {
		users, err := tx.Colleagues(e.SchoolID)
		users = slices.DeleteFunc(users, func(u store.User) bool { return !(access.Actor{User: u}).Is(access.Teacher) })
		return lists.Map(users, func(u store.User) string { return u.Name }), err
	})
}

var (
	badLimit     = refusal.New(refusal.Invalid, "bad_limit", "question %q: the limit must be from 0 to %s", "第 %s 题：允许的分差必须在 0 到 %s 之间")
	needsMachine = refusal.New(refusal.Invalid, "bad_choice", `settle can be "person" only where the other mark is the machine's`, "两人双评时不能“以教师的分数为准”，请选择其他取分办法")
	tooFew       = refusal.New(refusal.Invalid, "too_few_markers", "this mode needs at least %d different markers", "这种评阅方式至少需要 %d 位评卷教师")
)

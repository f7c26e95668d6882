package exams

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Share is one user's access to another's exam.
type Share = store.Share

// Share gives a user of the exam's school access to it, or takes it away if given is empty. Only the owner may.
func (s *Service) Share(ctx context.Context, a access.Actor, examID, userName string, given access.Access) error {
	return access.ErrorOf(access.LockExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) (access.None, error) {
		user, err := Recipient(tx, e.SchoolID, userName, given, shareable)
		if err != nil {
			return access.None{}, err
		}
		if user.ID == e.OwnerID {
			return access.None{}, ownExam.With()
		}
		// An expert who is no teacher may be given a view, which lets them try ontologies on the exam.
		forExpert := given == access.CanView && !user.Disabled && (access.Actor{User: user}).Is(access.Expert)
		if err := CheckTeaches(user); err != nil && given != "" && !forExpert {
			return access.None{}, err
		}
		return access.None{}, tx.SetShare(e.ID, user.ID, given)
	}))
}

// Shares lists those with whom an exam is shared.
func (s *Service) Shares(ctx context.Context, a access.Actor, examID string, page paging.Page) (paging.List[Share], error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (paging.List[Share], error) {
		return paging.Of(page, func(w store.Window) ([]Share, error) { return tx.Shares(e.ID, w) })
	})
}

// Handover names an exam's next owner.
type Handover struct {
	To   string        `json:"to" doc:"A teacher of the same school."`
	Keep access.Access `json:"keep,omitempty" enum:"submit,view,edit" doc:"The access that the former owner keeps; none by default."`
}

// HandedOver lists the exams that have changed hands.
type HandedOver struct {
	Owner string   `json:"owner"`
	Exams []string `json:"exams"`
}

// HandOver gives the actor's own exam to another teacher.
func (s *Service) HandOver(ctx context.Context, a access.Actor, examID string, h Handover) (HandedOver, error) {
	return access.HoldExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e store.Exam) (HandedOver, error) {
		return handOver(tx, a.User, []string{e.ID}, h)
	})
}

// HandOverFor gives away a user's exams: those listed, or else all, with their courses. An administrator, who sees no one else's exams, may
// do so only for a user who is disabled.
func (s *Service) HandOverFor(ctx context.Context, a access.Actor, userName string, listed []string, h Handover) (HandedOver, error) {
	if err := a.Require(access.Admin); err != nil {
		return HandedOver{}, err
	}
	return access.Write(ctx, s.db, a, "", func(tx *store.Tx) (HandedOver, error) {
		from, err := colleague(tx, a.User.SchoolID, userName)
		if err != nil {
			return HandedOver{}, err
		}
		if !from.Disabled && from.ID != a.User.ID && !a.Is(access.ServerOperator) {
			return HandedOver{}, stillActive.With(from.Name)
		}
		examIDs := slices.Compact(slices.Sorted(slices.Values(listed)))
		if len(examIDs) == 0 {
			if examIDs, err = tx.OwnedExams(from.ID); err != nil {
				return HandedOver{}, err
			}
		}
		handed, err := handOver(tx, from, examIDs, h)
		if err == nil && len(listed) == 0 {
			err = handOverCourses(tx, from, h)
		}
		return handed, err
	})
}

func handOverCourses(tx *store.Tx, from access.User, h Handover) error {
	to, err := colleague(tx, from.SchoolID, h.To)
	courses, coursesErr := tx.Courses(from.ID, store.Window{Limit: math.MaxInt32})
	if h.Keep == access.CanSubmit {
		h.Keep = ""
	}
	for _, c := range courses {
		if err == nil && c.Access == access.Owns {
			err = tx.HandOverCourse(c, to.ID, h.Keep)
		}
	}
	return cmp.Or(err, coursesErr)
}

func handOver(tx *store.Tx, from access.User, examIDs []string, h Handover) (HandedOver, error) {
	to, err := Recipient(tx, from.SchoolID, h.To, h.Keep, shareable)
	if err := cmp.Or(err, CheckTeaches(to)); err != nil {
		return HandedOver{}, err
	}
	if to.ID == from.ID {
		return HandedOver{}, sameOwner.With(to.Name)
	}
	for _, id := range examIDs {
		e, err := tx.LockExam(id, from.ID, 0)
		if errors.Is(err, store.ErrNotFound) || err == nil && e.OwnerID != from.ID {
			err = notTheirs.With(from.Name, id)
		}
		if err != nil {
			return HandedOver{}, err
		}
		if e.OwnerID = to.ID; h.Keep == "" {
			err = tx.PassDuties(id, from.ID, to.ID)
		}
		if err := errors.Join(err, tx.SetShare(id, from.ID, h.Keep), tx.SaveExam(e), tx.SetShare(id, to.ID, "")); err != nil {
			return HandedOver{}, err
		}
	}
	return HandedOver{to.Name, examIDs}, nil
}

// Teacher finds a user of a school who could open an exam, or refuses.
func Teacher(tx *store.Tx, schoolID, name string) (access.User, error) {
	user, err := colleague(tx, schoolID, name)
	return user, cmp.Or(err, CheckTeaches(user))
}

func colleague(tx *store.Tx, schoolID, name string) (access.User, error) {
	user, err := tx.UserNamed(schoolID, strings.TrimSpace(name))
	return user, access.NoUser.IfMissing(err, name)
}

// CheckTeaches refuses a user who could not open an exam.
func CheckTeaches(user access.User) error {
	switch {
	case user.Disabled:
		return access.UserDisabled.With(user.Name)
	case !(access.Actor{User: user}).Is(access.Teacher):
		return noTeacher.With(user.Name)
	}
	return nil
}

var shareable = []access.Access{access.CanSubmit, access.CanView, access.CanEdit}

// Recipient finds the user to whom an exam or a course is shared or handed over. The access that goes with it must be
// one of those offered, or none.
func Recipient(tx *store.Tx, schoolID, name string, given access.Access, offered []access.Access) (access.User, error) {
	if given != "" && !slices.Contains(offered, given) {
		return access.User{}, refusal.BadChoice.With("access", strings.Join(lists.Map(offered, func(a access.Access) string { return string(a) }), ", "))
	}
	return colleague(tx, schoolID, name)
}

var (
	ownExam     = refusal.New(refusal.Conflict, "own_exam", "the owner's access cannot be changed", "这是你自己的考试，不必共享给自己")
	sameOwner   = refusal.New(refusal.Conflict, "own_exam", "%q is the owner already; name another teacher", "考试已经属于“%s”，请填写另一位教师")
	noTeacher   = refusal.New(refusal.Conflict, "not_a_teacher", "the user %q could not open the exam, lacking the role teacher", "“%s”没有教师角色，打不开考试。请先让管理员加上这个角色")
	notTheirs   = refusal.New(refusal.NotFound, "exam_not_found", "the user %q owns no exam %q", "“%s”名下没有编号为 %s 的考试")
	stillActive = refusal.New(refusal.Conflict, "user_enabled", "the user %q can hand over their own exams; to do it for them, disable them first", "“%s”可以自己移交考试。如要代为移交，请先停用这个账号")
)

// Package courses gathers exams, a roster, knowledge points and a practice bank into a course, and follows its students
// through them.
package courses

import (
	"cmp"
	"context"

	"zhubi/internal/exam/course"
	"zhubi/internal/service/access"
	"zhubi/internal/service/cache"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/quizzes"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// The limits on a course.
const (
	MaxExams = 100
	// MaxStudents bounds the roster, and an exam that counts, so that a request can wait for the estimates.
	MaxStudents  = 10_000
	MaxPoints    = 1000
	MaxBankItems = 20_000
	MaxResults   = 1_000_000

	// cachedCells bounds each cache, in students times items or points.
	cachedCells = 4_000_000
)

// Service keeps courses.
type Service struct {
	db      *storage.DB
	heavy   limits.Slots
	files   *files.Gate
	scores  *scores.Service
	quizzes *quizzes.Service

	sittings *cache.Cache[examEvidence]
	terms    *cache.Cache[*course.Term]
	advice   *cache.Cache[advised]
}

// New returns the service.
func New(db *storage.DB, heavy limits.Slots, scores *scores.Service, quizzes *quizzes.Service) *Service {
	s := &Service{db, heavy, nil, scores, quizzes, cache.New[examEvidence](cachedCells), cache.New[*course.Term](cachedCells), cache.New[advised](cachedCells)}
	s.files = files.NewGate(s.Authorize, heavy)
	db.ClearOnErase(s.sittings.Clear)
	db.ClearOnErase(s.terms.Clear)
	db.ClearOnErase(s.advice.Clear)
	return s
}

// permit hides a course from those it is not shared with.
func permit(a access.Actor, c store.Course, need access.Access) error {
	if c.Access == "" {
		return noCourse.With()
	}
	if err := a.Require(access.Teacher); err != nil {
		return err
	}
	if access.Level(c.Access) < access.Level(need) {
		return lacksAccess.With(refusal.Term(c.Access))
	}
	return nil
}

// read runs on one snapshot, if the actor may view the course.
func read[T any](ctx context.Context, s *Service, a access.Actor, id string, use func(*store.Tx, store.Course) (T, error)) (result T, err error) {
	err = s.db.Read(ctx, func(tx *store.Tx) error {
		c, err := tx.Course(id, a.User.ID)
		if err := cmp.Or(noCourse.IfMissing(err), permit(a, c, access.CanView)); err != nil {
			return err
		}
		result, err = use(tx, c)
		return err
	})
	return result, err
}

func lock(tx *store.Tx, a access.Actor, id string, need access.Access) (store.Course, error) {
	c, err := tx.LockCourse(id, a.User.ID)
	return c, cmp.Or(noCourse.IfMissing(err), permit(a, c, need))
}

// write runs with the course locked, if the actor has access.
func write[T any](ctx context.Context, s *Service, a access.Actor, id string, need access.Access, work func(*store.Tx, store.Course) (T, error)) (T, error) {
	return access.Write(ctx, s.db, a, id, func(tx *store.Tx) (result T, err error) {
		c, err := lock(tx, a, id, need)
		if err != nil {
			return result, err
		}
		return work(tx, c)
	})
}

// change is write for work that has nothing to say.
func (s *Service) change(ctx context.Context, a access.Actor, id string, need access.Access, work func(*store.Tx, store.Course) error) error {
	return access.ErrorOf(write(ctx, s, a, id, need, func(tx *store.Tx, c store.Course) (access.None, error) { return access.None{}, work(tx, c) }))
}

// Authorize refuses an actor without the given access to a course, so that an interface can say no before it reads a file.
func (s *Service) Authorize(ctx context.Context, a access.Actor, id string, need access.Access) error {
	c, err := s.db.Peek(ctx).Course(id, a.User.ID)
	return cmp.Or(noCourse.IfMissing(err), permit(a, c, need))
}

var (
	noCourse    = refusal.New(refusal.NotFound, "course_not_found", "there is no such course, or it is not shared with you", "课程不存在，或未共享给你")
	lacksAccess = refusal.New(refusal.Forbidden, "forbidden", "your access to this course (%s) does not allow that", "你对这门课程的权限（%s）不允许此操作")
	courseFull  = refusal.New(refusal.TooLarge, "too_many", "a course may have at most %d %s", "一门课程的%[2]s最多 %[1]d 个")
)

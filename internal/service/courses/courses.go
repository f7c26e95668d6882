package courses

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"zhubi/internal/exam/course"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Summary is a course as a list shows it.
type Summary = store.Course

// Exam is an exam as its course sees it.
type Exam = store.CourseExam

// Course is a course with its exams.
type Course struct {
	Summary
	Exams []store.CourseExam `json:"exams" doc:"In the order in which they were held."`
}

func describe(tx *store.Tx, a access.Actor, c store.Course) (Course, error) {
	listed, err := tx.CourseExams(c.ID, a.User.ID)
	return Course{c, listed}, err
}

// Create makes a course that only the actor can see.
func (s *Service) Create(ctx context.Context, a access.Actor, title string) (Course, error) {
	if err := cmp.Or(a.Require(access.Teacher), limits.CheckName("title", title, true)); err != nil {
		return Course{}, err
	}
	c := store.Course{ID: ids.New(), Title: strings.TrimSpace(title), Owner: a.User.Name, Access: access.Owns, CreatedAt: s.db.Now(), SchoolID: a.User.SchoolID, OwnerID: a.User.ID}
	return access.Write(ctx, s.db, a, c.ID, func(tx *store.Tx) (Course, error) { return Course{c, []store.CourseExam{}}, tx.SaveCourse(c) })
}

// List lists the courses that the actor owns or was given, the newest first.
func (s *Service) List(ctx context.Context, a access.Actor, page paging.Page) (paging.List[Summary], error) {
	if err := a.Require(access.Teacher); err != nil {
		return paging.List[Summary]{}, err
	}
	return paging.Of(page, func(w store.Window) ([]Summary, error) { return s.db.Peek(ctx).Courses(a.User.ID, w) })
}

// Get reads a course.
func (s *Service) Get(ctx context.Context, a access.Actor, id string) (Course, error) {
	return read(ctx, s, a, id, func(tx *store.Tx, c store.Course) (Course, error) { return describe(tx, a, c) })
}

// OfExam reads the course that an exam belongs to. Its error has the code "course_not_found" if the actor can see none.
func (s *Service) OfExam(ctx context.Context, a access.Actor, examID string) (Summary, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Summary, error) {
		c, err := tx.CourseOf(e.ID, a.User.ID)
		return c, cmp.Or(noCourse.IfMissing(err), permit(a, c, access.CanView))
	})
}

// Rename changes a course's title.
func (s *Service) Rename(ctx context.Context, a access.Actor, id, title string) (Course, error) {
	return write(ctx, s, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) (Course, error) {
		c.Title = strings.TrimSpace(title)
		if err := cmp.Or(limits.CheckName("title", title, true), tx.SaveCourse(c)); err != nil {
			return Course{}, err
		}
		return describe(tx, a, c)
	})
}

// Delete deletes a course for good, with its roster, bank and results. Its exams stay. Only its owner may.
func (s *Service) Delete(ctx context.Context, a access.Actor, id string) error {
	return s.db.Erased(ctx, s.change(ctx, a, id, access.Owns, func(tx *store.Tx, c store.Course) error { return tx.DeleteCourse(c.ID) }))
}

// PlaceExam puts an exam into a course, or changes its date there. Only an exam's owner may put it in, since everyone
// who can view the course then sees what it shows of each student. An exam that has no students yet gets the roster.
// HeldOn is a date, as 2026-09-01. If it is empty the exam keeps its date, which at first is the day it was made.
func (s *Service) PlaceExam(ctx context.Context, a access.Actor, id, examID, heldOn string) (Course, error) {
	return access.Write(ctx, s.db, a, id, func(tx *store.Tx) (Course, error) {
		e, examErr := tx.LockExam(examID, a.User.ID, 0)
		c, err := lock(tx, a, id, access.CanEdit)
		if err := cmp.Or(err, access.NoExam.IfMissing(examErr)); err != nil {
			return Course{}, err
		}
		listed, err := tx.CourseExams(c.ID, a.User.ID)
		if err != nil {
			return Course{}, err
		}
		if at := slices.IndexFunc(listed, func(other store.CourseExam) bool { return other.ExamID == e.ID }); at >= 0 {
			heldOn = cmp.Or(heldOn, listed[at].HeldOn)
		} else if err = a.Permit(e, access.Owns); err == nil && len(listed) >= MaxExams {
			err = courseFull.With(MaxExams, refusal.Term("exams"))
		} else if err == nil {
			heldOn, err = cmp.Or(heldOn, dateOf(e.CreatedAt)), lendRoster(tx, c.ID, e.ID)
		}
		if _, dateErr := time.Parse(time.DateOnly, heldOn); err == nil && dateErr != nil {
			err = badDate.With(heldOn)
		}
		if err == nil {
			err = tx.PlaceExam(c.ID, e.ID, heldOn)
		}
		if err != nil {
			return Course{}, err
		}
		return describe(tx, a, c)
	})
}

func dateOf(t time.Time) string { return t.Local().Format(time.DateOnly) }

// RemoveExam takes an exam out of a course, and changes nothing in it. Whoever may edit the course can, and so can the
// exam's owner.
func (s *Service) RemoveExam(ctx context.Context, a access.Actor, id, examID string) error {
	return access.ErrorOf(access.Write(ctx, s.db, a, id, func(tx *store.Tx) (access.None, error) {
		e, examErr := tx.Exam(examID, a.User.ID)
		if examErr != nil && !errors.Is(examErr, store.ErrNotFound) {
			return access.None{}, examErr
		}
		_, refused := lock(tx, a, id, access.CanEdit)
		if refused != nil && a.Permit(e, access.Owns) != nil {
			return access.None{}, refused
		}
		found, err := tx.RemoveExam(id, examID)
		if err == nil && !found {
			err = cmp.Or(refused, notInCourse.With())
		}
		return access.None{}, err
	}))
}

// Share gives a teacher of the same school access to a course, or takes it away if given is empty. Only the owner may.
// It gives no access to the exams themselves.
func (s *Service) Share(ctx context.Context, a access.Actor, id, userName string, given access.Access) error {
	return s.change(ctx, a, id, access.Owns, func(tx *store.Tx, c store.Course) error {
		user, err := colleague(tx, c, userName, given)
		if err != nil {
			return err
		}
		if given != "" {
			err = exams.CheckTeaches(user)
		}
		return cmp.Or(err, tx.SetCourseShare(c.ID, user.ID, given))
	})
}

// Shares lists those with whom a course is shared.
func (s *Service) Shares(ctx context.Context, a access.Actor, id string, page paging.Page) (paging.List[store.Share], error) {
	return read(ctx, s, a, id, func(tx *store.Tx, c store.Course) (paging.List[store.Share], error) {
		return paging.Of(page, func(w store.Window) ([]store.Share, error) { return tx.CourseShares(c.ID, w) })
	})
}

// HandOver gives the actor's own course to another teacher. Its exams keep their owners.
func (s *Service) HandOver(ctx context.Context, a access.Actor, id string, h exams.Handover) error {
	return s.change(ctx, a, id, access.Owns, func(tx *store.Tx, c store.Course) error {
		user, err := colleague(tx, c, h.To, h.Keep)
		if err := cmp.Or(err, exams.CheckTeaches(user)); err != nil {
			return err
		}
		return tx.HandOverCourse(c, user.ID, h.Keep)
	})
}

// colleague finds someone other than the owner, and checks an access that is to be given.
func colleague(tx *store.Tx, c store.Course, name string, given access.Access) (access.User, error) {
	user, err := exams.Recipient(tx, c.SchoolID, name, given, []access.Access{access.CanView, access.CanEdit})
	if err == nil && user.ID == c.OwnerID {
		err = ownCourse.With(user.Name)
	}
	return user, err
}

const pointsName = "knowledge-points"

func syllabusOf(tx *store.Tx, courseID string) (course.Syllabus, error) {
	syllabus := course.Syllabus{}
	err := tx.CourseDocument(courseID, pointsName, &syllabus)
	return syllabus, err
}

// Points reads the knowledge points that a course lists.
func (s *Service) Points(ctx context.Context, a access.Actor, id string) (course.Syllabus, error) {
	return read(ctx, s, a, id, func(tx *store.Tx, c store.Course) (course.Syllabus, error) { return syllabusOf(tx, c.ID) })
}

// SetPoints replaces the knowledge points that a course lists.
func (s *Service) SetPoints(ctx context.Context, a access.Actor, id string, points course.Syllabus) (course.Syllabus, error) {
	return write(ctx, s, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) (course.Syllabus, error) {
		if len(points) > MaxPoints {
			return nil, courseFull.With(MaxPoints, refusal.Term("knowledge points"))
		}
		kept := course.Syllabus{}
		for _, point := range points {
			for _, name := range slices.Concat([]string{point.Name}, point.Aliases, point.Prerequisites) {
				if err := limits.CheckName("knowledge_point", name, false); err != nil {
					return nil, err
				}
			}
			point.Name = strings.TrimSpace(point.Name)
			kept = append(kept, point)
		}
		if err := kept.Check(); err != nil {
			return nil, err
		}
		return kept, tx.SaveCourseDocument(c.ID, pointsName, kept)
	})
}

var (
	ownCourse   = refusal.New(refusal.Conflict, "own_course", "%q is the course's owner; name another teacher", "这门课程本来就属于“%s”，请填写另一位教师")
	notInCourse = refusal.New(refusal.NotFound, "exam_not_found", "the course has no such exam", "这场考试不在本课程中")
	badDate     = refusal.New(refusal.Invalid, "bad_date", "%.40q is not a date; write it as 2026-09-01", "“%.40s”不是日期，请写成 2026-09-01 的形式")
)

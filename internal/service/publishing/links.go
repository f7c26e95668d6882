package publishing

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

const linkPrefix = "zr_"

// LinkRequest says who is to be given a link. By default that is everyone who has a stored answer.
type LinkRequest struct {
	StudentIDs []string `json:"student_ids,omitempty" doc:"Only these students."`
	Class      string   `json:"class,omitempty" doc:"Only this class."`
	Replace    bool     `json:"replace,omitempty" doc:"Also give one to those who have one, and end that one."`
}

// Recipient is a student to whom an exam can be given back.
type Recipient struct {
	StudentID string `json:"student_id"`
	Name      string `json:"name"`
	Class     string `json:"class"`
}

// IssuedLink is one student's link. Its token is stored nowhere, and so is absent when a request is repeated.
type IssuedLink struct {
	Recipient
	Token string `json:"token,omitempty" doc:"The student opens /result#TOKEN on this server."`
}

// IssuedLinks are new links, with the terms of all.
type IssuedLinks struct {
	Publication store.Publication `json:"publication"`
	Links       []IssuedLink      `json:"links"`
	Kept        []string          `json:"kept" doc:"Students who got none, since they have one."`
}

// IssueLinks gives more links to an exam that is published.
func (s *Service) IssueLinks(ctx context.Context, a access.Actor, examID string, to LinkRequest) (IssuedLinks, error) {
	return s.issue(ctx, a, examID, to, func(*store.Tx, store.Exam) error { return nil })
}

func (s *Service) issue(ctx context.Context, a access.Actor, examID string, to LinkRequest, first func(*store.Tx, store.Exam) error) (IssuedLinks, error) {
	tokens := map[string]string{}
	issued, err := access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (issued IssuedLinks, err error) {
		// A link opens its student's scores to whoever holds it.
		if err := cmp.Or(s.papers.CheckSight(tx, a, e, papers.AnyQuestion), first(tx, e)); err != nil {
			return issued, err
		}
		issued.Publication, err = tx.Publication(e.ID)
		students, studentsErr := to.students(tx, e.ID)
		existing, linksErr := tx.ResultLinks(e.ID)
		if err := cmp.Or(notPublished.IfMissing(err), studentsErr, linksErr); err != nil {
			return issued, err
		}
		var links []store.ResultLink
		issued.Links, issued.Kept = []IssuedLink{}, []string{}
		for _, student := range students {
			if _, has := existing[student.ID]; has && !to.Replace {
				issued.Kept = append(issued.Kept, student.ID)
				continue
			}
			tokens[student.ID] = ids.Secret(linkPrefix)
			links = append(links, store.ResultLink{ExamID: e.ID, StudentID: student.ID, Hash: ids.Hash(tokens[student.ID])})
			issued.Links = append(issued.Links, IssuedLink{Recipient: recipientOf(student)})
		}
		return issued, tx.SaveResultLinks(links)
	})
	for i, link := range issued.Links {
		issued.Links[i].Token = tokens[link.StudentID]
	}
	return issued, err
}

func recipientOf(s store.Student) Recipient { return Recipient{s.ID, s.Name, s.Class} }

func (r LinkRequest) students(tx *store.Tx, examID string) ([]store.Student, error) {
	students, err := tx.Students(examID, store.StudentFilter{Class: r.Class, Answered: true}, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	if r.StudentIDs != nil {
		missing := map[string]bool{}
		for _, id := range r.StudentIDs {
			missing[id] = true
		}
		students = slices.DeleteFunc(students, func(s store.Student) bool { defer delete(missing, s.ID); return !missing[s.ID] })
		if i := slices.IndexFunc(r.StudentIDs, func(id string) bool { return missing[id] }); i >= 0 {
			return nil, scores.NoStudent.With(r.StudentIDs[i])
		}
	}
	if len(students) == 0 {
		return nil, nobody.With()
	}
	return students, nil
}

// Link says whether a student has a link, and has used it.
type Link struct {
	Recipient
	HasLink  bool      `json:"has_link"`
	OpenedAt time.Time `json:"opened_at,omitzero" required:"false" doc:"When the link was first opened."`
}

// Links lists the students who have a stored answer, in the roster's order. Search is part of an id, a name or a class.
func (s *Service) Links(ctx context.Context, a access.Actor, examID, search string, page paging.Page) (paging.List[Link], error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (paging.List[Link], error) {
		students, err := tx.Students(e.ID, store.StudentFilter{Search: search, Answered: true}, math.MaxInt32)
		links, linksErr := tx.ResultLinks(e.ID)
		if err := cmp.Or(err, linksErr); err != nil {
			return paging.List[Link]{}, err
		}
		return paging.OfSlice(page, lists.Map(students, func(student store.Student) Link {
			link, has := links[student.ID]
			return Link{recipientOf(student), has, link.OpenedAt}
		}))
	})
}

// RevokeLink stops one student's link at once.
func (s *Service) RevokeLink(ctx context.Context, a access.Actor, examID, studentID string) error {
	return access.ErrorOf(access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (access.None, error) {
		if found, err := tx.DeleteResultLink(e.ID, studentID); !found {
			return access.None{}, cmp.Or(err, noLink.With(studentID))
		}
		return access.None{}, nil
	}))
}

var (
	nobody = refusal.New(refusal.Conflict, "no_students", "none of the chosen students has an answer", "所选的学生都还没有作答")
	noLink = refusal.New(refusal.NotFound, "link_not_found", "student %q has no link", "学生 %s 没有链接")
)

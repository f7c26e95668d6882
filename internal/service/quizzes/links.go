package quizzes

import (
	"cmp"
	"context"
	"strings"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const linkPrefix = "zq_"

// LinkRequest says who is to be given a link to a quiz.
type LinkRequest struct {
	Students []exam.Student
	// Hours is how long the links work; [DefaultLinkHours] if zero.
	Hours int
	// Replace also gives one to those whose link still works, and ends that one.
	Replace bool
}

// IssuedLink is one student's way into a quiz. Its token is stored nowhere, and so is absent when a request is repeated.
type IssuedLink struct {
	StudentID string    `json:"student_id"`
	Name      string    `json:"name"`
	Class     string    `json:"class"`
	ExpiresAt time.Time `json:"expires_at"`
	Token     string    `json:"token,omitempty" doc:"The student opens /quiz#TOKEN on this server."`
}

// IssuedLinks are new links.
type IssuedLinks struct {
	Links []IssuedLink `json:"links"`
	Kept  []string     `json:"kept" doc:"Students who got none, since theirs still works."`
}

// IssueLinks gives students personal links. A new link leads to the attempt that its student has, never to a second one.
func (s *Service) IssueLinks(ctx context.Context, a access.Actor, examID, quizID string, request LinkRequest) (IssuedLinks, error) {
	tokens := map[string]string{}
	issued, err := editQuiz(ctx, s, a, examID, quizID, access.CanEdit, func(tx *store.Tx, _ store.Exam, row quizRow) (IssuedLinks, error) {
		students, err := request.check()
		paper, paperErr := s.papers.Get(tx, row.PaperID)
		if err := cmp.Or(err, paperErr); err != nil {
			return IssuedLinks{}, err
		}
		if stemless := withoutStems(lists.Map(paper.Questions, grading.Question.Exam)); stemless != nil {
			return IssuedLinks{}, noStems.With(problem.SomeOf(stemless, problem.MostListed))
		}
		issued, now := IssuedLinks{[]IssuedLink{}, []string{}}, s.db.Now()
		for _, student := range students {
			attempt, err := attemptOrNew(tx, row.ID, student.ID)
			if err != nil {
				return issued, err
			}
			if attempt.ExpiresAt.After(now) && !request.Replace {
				issued.Kept = append(issued.Kept, student.ID)
				continue
			}
			tokens[student.ID] = ids.Secret(linkPrefix)
			rename(&attempt.Student, student)
			attempt.State, attempt.LinkHash = cmp.Or(attempt.State, AttemptWaiting), new(ids.Hash(tokens[student.ID]))
			attempt.ExpiresAt = now.Add(time.Duration(cmp.Or(request.Hours, DefaultLinkHours)) * time.Hour)
			if err := store.SaveAttempt(tx, attempt); err != nil {
				return issued, err
			}
			issued.Links = append(issued.Links, IssuedLink{student.ID, attempt.Student.Name, attempt.Student.Class, attempt.ExpiresAt, ""})
		}
		return issued, nil
	})
	for i, link := range issued.Links {
		issued.Links[i].Token = tokens[link.StudentID]
	}
	return issued, err
}

// check returns the distinct students.
func (r LinkRequest) check() ([]exam.Student, error) {
	switch {
	case len(r.Students) == 0:
		return nil, refusal.MissingField.With("students")
	case len(r.Students) > MaxLinks:
		return nil, refusal.TooManyItems.With("students", MaxLinks)
	case r.Hours < 0 || r.Hours > MaxLinkHours:
		return nil, badLinkHours.With(MaxLinkHours)
	}
	var students exam.Roll
	for _, student := range r.Students {
		student.ID = strings.TrimSpace(student.ID)
		if err := limits.CheckStudent(student, true); err != nil {
			return nil, err
		}
		students.Add(student)
	}
	return students.Students, nil
}

// RevokeLink stops a student's link at once, and keeps their answers.
func (s *Service) RevokeLink(ctx context.Context, a access.Actor, examID, quizID, studentID string) error {
	return access.ErrorOf(editQuiz(ctx, s, a, examID, quizID, access.CanEdit, func(tx *store.Tx, _ store.Exam, row quizRow) (access.None, error) {
		attempt, err := store.Attempt[attemptBody](tx, row.ID, studentID)
		if err != nil {
			return access.None{}, noAttempt.IfMissing(err, studentID)
		}
		attempt.LinkHash, attempt.ExpiresAt = nil, time.Time{}
		return access.None{}, store.SaveAttempt(tx, attempt)
	}))
}

func (s *Service) byLink(token string) entrance {
	return func(tx *store.Tx) (st seat, err error) {
		if st.attempt, err = store.LinkedAttempt[attemptBody](tx, ids.Hash(token), s.db.Now()); err == nil {
			st.quiz, err = store.Quiz[QuizSettings](tx, st.attempt.QuizID)
		}
		if err == nil {
			err = tx.RequireOpenSchool(st.quiz.ExamID)
		}
		if err == nil {
			st.paper, err = s.papers.Get(tx, st.quiz.PaperID)
		}
		return st, badLink.IfMissing(err)
	}
}

// LinkedQuiz is all that the holder of a link may see.
type LinkedQuiz struct {
	Turn
	Title     string
	Student   exam.Student
	ExpiresAt time.Time
	// Result is set once the attempt is over, and Answers then too if the quiz shows references.
	Result  *quiz.Progress
	Answers []AskedQuestion
}

// OpenLink changes nothing, so that a link can be opened any number of times.
func (s *Service) OpenLink(ctx context.Context, token string) (LinkedQuiz, error) {
	st, err := s.look(ctx, s.byLink(token))
	if err != nil {
		return LinkedQuiz{}, err
	}
	linked := LinkedQuiz{Turn: st.turn(), Title: st.quiz.Body.Title, Student: st.attempt.Student, ExpiresAt: st.attempt.ExpiresAt}
	if st.attempt.State == AttemptFinished {
		if linked.Result = st.attempt.Body.Result; st.quiz.Body.ShowReferences {
			linked.Answers = st.asked()
		}
	}
	return linked, nil
}

// StartByLink is [Service.StartAttempt] for the holder of a link.
func (s *Service) StartByLink(ctx context.Context, token string) (Turn, error) {
	return s.begin(ctx, access.Actor{}, s.byLink(token), exam.Student{})
}

// AnswerByLink is [Service.AnswerQuestion] for the holder of a link.
func (s *Service) AnswerByLink(ctx context.Context, token, questionID, text string) (Turn, error) {
	return s.respond(ctx, access.Actor{}, s.byLink(token), questionID, text)
}

var (
	badLink      = refusal.New(refusal.NotFound, "bad_link", "the link is incomplete, expired or withdrawn", "链接不完整、已过期或已被收回，请向老师索取新的链接")
	badLinkHours = refusal.New(refusal.Invalid, "bad_hours", "a link can work for 1 to %d hours", "链接的有效期必须在 1 到 %d 小时之间")
)

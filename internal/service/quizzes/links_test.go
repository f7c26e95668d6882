package quizzes_test

import (
	"testing"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/quizzes"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
)

func TestALinkExpires(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	now := time.Now()
	svc := servicetest.Idle(t, storetest.SQLite(t), service.Config{Now: func() time.Time { return now }})
	key, err := svc.Accounts.CreateKey(ctx, access.Operator(), accounts.NewKey{Name: "teacher"})
	must(err)
	a, err := svc.Accounts.Authenticate(ctx, key.Secret)
	must(err)
	e, err := svc.Exams.Create(ctx, a, exams.NewExam{Title: "题库", Questions: []grading.Question{{ID: "1", Text: "选一项。", MaxScore: 1, References: []string{"B"}, KnowledgePoints: []string{"甲"}}}})
	must(err)
	quiz, err := svc.Quizzes.Create(ctx, a, e.ID, quizzes.NewQuiz{Title: "小测"})
	must(err)
	issue := func() quizzes.IssuedLink {
		issued, err := svc.Quizzes.IssueLinks(ctx, a, e.ID, quiz.ID, quizzes.LinkRequest{Students: []exam.Student{{ID: "s001"}}, Hours: 2})
		must(err)
		return issued.Links[0]
	}
	link := issue()

	now = now.Add(2*time.Hour - time.Millisecond)
	turn, err := svc.Quizzes.StartByLink(ctx, link.Token)
	if must(err); turn.Question.Choices != nil {
		t.Errorf("a question that shows no options has the choices %v", turn.Question.Choices)
	}
	now = now.Add(time.Millisecond)
	_, openErr := svc.Quizzes.OpenLink(ctx, link.Token)
	_, startErr := svc.Quizzes.StartByLink(ctx, link.Token)
	_, answerErr := svc.Quizzes.AnswerByLink(ctx, link.Token, "1", "B")
	for _, err := range []error{openErr, startErr, answerErr} {
		if refusal.Explain(err).Code != "bad_link" {
			t.Errorf("an expired link gives %v", err)
		}
	}
	turn, err = svc.Quizzes.AnswerByLink(ctx, issue().Token, "1", "B")
	if must(err); turn.State != quizzes.AttemptFinished {
		t.Errorf("a new link leads to %+v", turn)
	}
}

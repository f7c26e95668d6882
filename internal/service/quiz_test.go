package service

import (
	"testing"
	"time"

	"zhubi/internal/exam"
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
	s, err := New(storetest.Open(t, storetest.SQLite(t)), Config{})
	must(err)
	must(s.Prepare(ctx, nil))
	key, err := s.CreateKey(ctx, Operator(), NewKey{Name: "teacher"})
	must(err)
	a, err := s.Authenticate(ctx, key.Secret)
	must(err)
	e, err := s.CreateExam(ctx, a, NewExam{Title: "题库", Questions: []Question{{ID: "1", Text: "选一项。", MaxScore: 1, References: []string{"B"}, KnowledgePoints: []string{"甲"}}}})
	must(err)
	quiz, err := s.CreateQuiz(ctx, a, e.ID, NewQuiz{Title: "小测"})
	must(err)
	issue := func() IssuedLink {
		issued, err := s.IssueLinks(ctx, a, e.ID, quiz.ID, LinkRequest{Students: []exam.Student{{ID: "s001"}}, Hours: 2})
		must(err)
		return issued.Links[0]
	}
	now := s.now()
	s.now = func() time.Time { return now }
	link := issue()

	now = now.Add(2*time.Hour - time.Millisecond)
	turn, err := s.StartByLink(ctx, link.Token)
	if must(err); turn.Question.Choices != nil {
		t.Errorf("a question that shows no options has the choices %v", turn.Question.Choices)
	}
	now = now.Add(time.Millisecond)
	_, openErr := s.OpenLink(ctx, link.Token)
	_, startErr := s.StartByLink(ctx, link.Token)
	_, answerErr := s.AnswerByLink(ctx, link.Token, "1", "B")
	for _, err := range []error{openErr, startErr, answerErr} {
		if Explain(err).Code != "bad_link" {
			t.Errorf("an expired link gives %v", err)
		}
	}
	turn, err = s.AnswerByLink(ctx, issue().Token, "1", "B")
	if must(err); turn.State != AttemptFinished {
		t.Errorf("a new link leads to %+v", turn)
	}
}

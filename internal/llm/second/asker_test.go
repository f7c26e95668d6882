package second_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/llm"
	"zhubi/internal/llm/llmtest"
	"zhubi/internal/llm/second"
)

const (
	distinct = 8
	trials   = 2
)

// sitting has two students for each distinct answer, all of which the model gives full marks.
type sitting struct {
	*testing.T
	second.Asker
	paper   *exam.Paper
	answers []exam.Answer
	server  *llmtest.Server
	marker  func(llmtest.Request) llmtest.Response
}

func newSitting(t *testing.T) *sitting {
	paper, err := examtest.PaperOf(t, exam.Question{ID: "1", Question: grader.Question{Text: "为什么要给自行车链条上油？", MaxScore: 4, References: []string{"减小摩擦，防止生锈"}}})
	if err != nil {
		t.Fatal(err)
	}
	s, credits := &sitting{T: t, paper: paper}, map[string]float64{}
	for i := range 2 * distinct {
		text := "骑起来省力，也不怕潮" + strings.Repeat("呀", i/2)
		credits[text], s.answers = 1, append(s.answers, exam.Answer{Student: exam.Student{ID: fmt.Sprint("S1000", i), Name: "示例甲", Class: "示例班"}, QuestionID: "1", Text: text})
	}
	s.marker = llmtest.Marker(credits)
	s.server = llmtest.New(t, s.marker)
	file, err := second.OpenFile(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	s.Client, s.Store = s.server.Client(t, llm.Server{AtOnce: 1}), file
	return s
}

func (s *sitting) run() second.Tally {
	s.Helper()
	tally, err := s.Asker.Run(s.Context(), s.paper, exam.SecondSettings{}, s.answers)
	if err != nil {
		s.Fatal(err)
	}
	return tally
}

// judged counts the distinct answers with the model's score, and checks that the rest are flagged.
func (s *sitting) judged() (count int) {
	s.Helper()
	paper, err := s.paper.WithSecondMarker(s.Context(), s.Record(), exam.SecondSettings{})
	if err != nil {
		s.Fatal(err)
	}
	scores, _ := paper.Grade(s.Context(), s.answers)
	for _, score := range scores {
		if score.MarkedBy == grader.BySecondMarker && score.Score == 4 {
			count++
		} else if !slices.Contains(score.Flags, why.NoSecondOpinion) {
			s.Errorf("%s has %v and %v", score.Answer.Text, score.Score, score.Flags)
		}
	}
	return count / 2
}

// failAfter lets some more requests through, and answers the rest in another way.
func (s *sitting) failAfter(requests int, fail func(llmtest.Request) llmtest.Response) {
	last := len(s.server.Requests()) + requests
	s.server.Respond(func(r llmtest.Request) llmtest.Response {
		if len(s.server.Requests()) > last {
			return fail(r)
		}
		return s.marker(r)
	})
}

func TestEachDistinctAnswerIsPaidForOnce(t *testing.T) {
	s := newSitting(t)
	estimate, _ := s.Record().Estimate(t.Context(), s.paper, exam.SecondSettings{}, s.answers)
	if first, again := s.run(), s.run(); first.Asked != trials+distinct || estimate.Requests != first.Asked || again.Asked != 0 || s.judged() != distinct {
		t.Errorf("got %+v, %+v and %+v", estimate, first, again)
	}
	requests := s.server.Requests()
	if slices.ContainsFunc(requests, func(r llmtest.Request) bool { return r.Prompt != requests[0].Prompt }) {
		t.Error("the prompt differs between answers")
	}
	strict, _ := s.Record().Estimate(t.Context(), s.paper, exam.SecondSettings{Notes: "从严"}, s.answers)
	other, _ := second.Record{Model: "other", Store: s.Store}.Estimate(t.Context(), s.paper, exam.SecondSettings{}, s.answers)
	if strict.Requests != estimate.Requests || other.Requests != estimate.Requests {
		t.Errorf("verdicts served another prompt or model: %+v, %+v", strict, other)
	}
}

func TestNothingThatNamesAStudentIsSent(t *testing.T) {
	s := newSitting(t)
	s.answers[0].Text = "示例班示例甲S10000：省力"
	s.run()
	for _, r := range s.server.Requests() {
		if strings.Contains(r.Body, "示例") || strings.Contains(r.Body, "S1000") {
			t.Error(r.Last)
		}
	}
}

func TestAfterAnyFailureOnlyWhatIsMissingIsAsked(t *testing.T) {
	for name, response := range map[string]llmtest.Response{
		"outage": {Status: 503, RetryAfter: "0"}, "busy": {Status: 429, RetryAfter: "0"}, "prose": {Content: "不错"}, "cut off": {Content: "{", CutOff: true}, "key": {Status: 401},
	} {
		s := newSitting(t)
		s.failAfter(trials+3, func(llmtest.Request) llmtest.Response { return response })
		tally, err := s.Asker.Run(t.Context(), s.paper, exam.SecondSettings{}, s.answers)
		if (err != nil) != (name == "key") || (tally.Outage != nil) != (response.RetryAfter != "") || s.judged() != 3 {
			t.Errorf("%s: got %+v, %v", name, tally, err)
		}
		if name == "key" && len(s.server.Requests()) != trials+4 {
			t.Errorf("a wrong key was tried %d times", len(s.server.Requests())-trials-3)
		}
		s.server.Respond(s.marker)
		if again := s.run(); again.Asked != distinct-3 || s.judged() != distinct {
			t.Errorf("%s: then got %+v", name, again)
		}
	}
}

func TestACancelledRunKeepsWhatItHas(t *testing.T) {
	s := newSitting(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.failAfter(trials+5, func(r llmtest.Request) llmtest.Response {
		cancel()
		<-r.Done
		return llmtest.Response{}
	})
	if _, err := s.Asker.Run(ctx, s.paper, exam.SecondSettings{}, s.answers); !errors.Is(err, context.Canceled) || s.judged() != 5 {
		t.Errorf("got %v and %d verdicts", err, s.judged())
	}
}

func TestTheCapCountsEveryRequest(t *testing.T) {
	s := newSitting(t)
	s.Cap = trials + 1
	if tally := s.run(); !tally.Capped || len(s.server.Requests()) != s.Cap || s.judged() != 1 {
		t.Errorf("got %+v", tally)
	}
	s.Cap = distinct - 1
	if tally := s.run(); tally.Capped || s.judged() != distinct {
		t.Errorf("then got %+v", tally)
	}
}

func TestNoAnswerIsSentToAModelThatFailsItsTrial(t *testing.T) {
	s := newSitting(t)
	s.server.Respond(func(r llmtest.Request) llmtest.Response { return r.Credits(1) })
	if first, again := s.run(), s.run(); first.Asked != trials || again.Asked != 0 {
		t.Errorf("got %+v and %+v", first, again)
	}
	paper, _ := s.paper.WithSecondMarker(t.Context(), s.Record(), exam.SecondSettings{})
	if warnings := paper.TrialWarnings(s.answers); len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "an unrelated answer 100%") {
		t.Errorf("got %v", warnings)
	}
}

func TestAModelThatNeverEndsFailsItsTrialButASilentServerDoesNot(t *testing.T) {
	silent := func(r llmtest.Request) llmtest.Response {
		<-r.Done
		return llmtest.Response{}
	}
	for want, respond := range map[grader.TrialState]func(llmtest.Request) llmtest.Response{grader.TrialFailed: llmtest.Looping, grader.TrialPending: silent} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			s := newSitting(t)
			s.server.Respond(respond)
			s.Client = s.server.Client(t, llm.Server{Timeout: time.Second})
			tally := s.run()
			paper, _ := s.paper.WithSecondMarker(t.Context(), s.Record(), exam.SecondSettings{})
			if got := paper.Marker("1").Trial(); got.State != want || len(paper.TrialWarnings(s.answers)) != 1 || tally.Asked != second.MostForTrial {
				t.Errorf("got %+v and %+v", got, tally)
			}
			s.server.Respond(s.marker)
			if s.run(); s.judged() != distinct {
				t.Error("the next run did not hold the trial again")
			}
		})
	}
}

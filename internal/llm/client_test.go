package llm_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/llm"
	"zhubi/internal/llm/llmtest"
)

var greeting = []llm.Message{{Role: llm.User, Content: "json"}}

func always(response llmtest.Response) func(llmtest.Request) llmtest.Response {
	return func(llmtest.Request) llmtest.Response { return response }
}

func TestEveryPresetGetsAReplyWithoutItsThinking(t *testing.T) {
	server := llmtest.New(t, always(llmtest.Response{Content: "<think>想一想 {}</think>\n```json\n{\"ok\": true}\n```"}))
	for i, preset := range llm.Presets() {
		var said struct{ OK bool }
		err := server.Client(t, llm.Server{Preset: preset.Name, Key: "secret"}).Ask(t.Context(), greeting, &said)
		if sent := server.Requests()[i]; err != nil || !said.OK || sent.Key != "secret" || strings.Contains(sent.Body, "json_schema") {
			t.Errorf("%s: got %v, %v from %s", preset.Name, said, err, sent.Body)
		}
	}
}

func TestUnusableRepliesAreNamed(t *testing.T) {
	for want, response := range map[opinion.Failure]llmtest.Response{
		opinion.CutOff: {Content: `{"ok": true}`, CutOff: true}, opinion.Empty: {Content: "\n"}, opinion.Malformed: {Content: "答得不错"},
	} {
		for _, preset := range []string{"compatible", "qwen"} {
			err := llmtest.New(t, always(response)).Client(t, llm.Server{Preset: preset}).Ask(t.Context(), greeting, &struct{}{})
			if failed, ok := errors.AsType[*llm.Error](err); !ok || failed.Failure != want {
				t.Errorf("%s: got %v, want %s", preset, err, want)
			}
		}
	}
}

func TestErrorsAreRetriedOnlyWhereThatMayHelp(t *testing.T) {
	const key = "token-1234"
	for _, test := range []struct {
		response llmtest.Response
		requests int
		failure  opinion.Failure
		words    string
	}{
		{llmtest.Response{Status: 401, Content: "bad key " + key}, 1, "", "refused the key"},
		{llmtest.Response{Status: 402}, 1, "", "out of credit"},
		{llmtest.Response{Status: 404}, 1, "", `"stand-in"`},
		{llmtest.Response{Status: 400, Content: "Model Not Exist"}, 1, "", `"stand-in"`},
		{llmtest.Response{Status: 400, Content: "too long for " + key}, 1, opinion.Refused, "too long"},
		{llmtest.Response{Status: 429, RetryAfter: "0"}, 4, opinion.Unavailable, "did not answer"},
		{llmtest.Response{Status: 429, RetryAfter: "3600"}, 1, opinion.Unavailable, "did not answer"},
		{llmtest.Response{Status: 503, RetryAfter: "0"}, 4, opinion.Unavailable, "did not answer"},
	} {
		server := llmtest.New(t, always(test.response))
		err := server.Client(t, llm.Server{Key: key}).Check(t.Context())
		failed, ok := errors.AsType[*llm.Error](err)
		if !ok || failed.Failure != test.failure || len(server.Requests()) != test.requests || !strings.Contains(err.Error(), test.words) || strings.Contains(err.Error(), key) {
			t.Errorf("%+v: got %v after %d requests", test.response, err, len(server.Requests()))
		}
	}
}

func TestABusyServerIsAskedAgainNoSoonerThanItSays(t *testing.T) {
	var times []time.Time
	responses := []llmtest.Response{{Status: 500}, {Status: 429, RetryAfter: "2"}, {Content: "{}"}}
	server := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		times = append(times, time.Now())
		return responses[len(times)-1]
	})
	if err := server.Client(t, llm.Server{}).Check(t.Context()); err != nil || len(times) != 3 || times[2].Sub(times[1]) < 2*time.Second {
		t.Errorf("got %v at %v", err, times)
	}
}

func TestAHangTimesOutAndIsNotPaidForTwice(t *testing.T) {
	server := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		<-r.Done
		return llmtest.Response{}
	})
	err := server.Client(t, llm.Server{Timeout: 100 * time.Millisecond}).Check(t.Context())
	if failed, ok := errors.AsType[*llm.Error](err); !ok || !failed.IsOutage() || len(server.Requests()) > 1 {
		t.Errorf("got %v after %d requests", err, len(server.Requests()))
	}
}

func TestCallersShareTheBoundOnRequests(t *testing.T) {
	var open atomic.Int64
	client := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		if open.Add(1) > 2 {
			t.Error("three requests at once")
		}
		time.Sleep(5 * time.Millisecond)
		open.Add(-1)
		return llmtest.Response{Content: "{}"}
	}).Client(t, llm.Server{AtOnce: 2})
	var callers sync.WaitGroup
	for range 10 {
		callers.Go(func() {
			if err := client.Check(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := llmtest.New(t, always(llmtest.Response{Content: "{}"}))
	moved := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect))
	defer moved.Close()
	client, _ := llm.New(llm.Server{URL: moved.URL, Model: "any"}, nil)
	if err := client.Check(t.Context()); err == nil || elsewhere.Requests() != nil {
		t.Errorf("got %v and %v", err, elsewhere.Requests())
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	const address = "https://llm.example/v1"
	for want, server := range map[string]llm.Server{
		"http or https": {URL: "llm.example", Model: "m"},
		"no password":   {URL: "https://user:word@llm.example", Model: "m"},
		"needs a name":  {URL: address},
		"deepseek":      {URL: address, Model: "m", Preset: "other"},
		"at once":       {URL: address, Model: "m", AtOnce: 1000},
		"copy it again": {URL: address, Model: "m", Key: "two\nlines"},
	} {
		if _, err := llm.New(server, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnonymousHidesWhatOnlyNamesTheStudent(t *testing.T) {
	student := exam.Student{ID: "20270001", Name: "示例甲", Class: "高一3班"}
	if got := llm.Anonymous("高一3班示例甲20270001：得1", student, ""); got != "某某某某某某某某某某某某某某某：得1" {
		t.Errorf("got %s", got)
	}
	short := exam.Student{ID: "S023", Name: "Li", Class: "2班"}
	for _, test := range []struct {
		student    exam.Student
		text, want string
	}{
		{student, "高一（3）班 示 例 甲 ２０２７０００１", "某某某某某某 某某某某某 某某某某某某某某"},
		{short, "2班s023 LI：Lithium，12班，S0231", "某某某某某某 某某：Lithium，12班，S0231"},
		{exam.Student{ID: "7"}, "学号：7，得7，学号71", "某某某某，得7，学号71"},
		{exam.Student{ID: "s1", Class: "3"}, "闭合S1，得3", "闭合S1，得3"},
		{exam.Student{Class: "化学"}, "转化为化学能", "转化为化学能"},
	} {
		if got := llm.Anonymous(test.text, test.student, ""); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
	if got := llm.Anonymous("因为高峰时得12", exam.Student{ID: "12", Name: "高峰"}, "用电高峰"); got != "因为高峰时得12" {
		t.Errorf("got %s", got)
	}
}

package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"zhubi/grader"
	"zhubi/internal/llm/llmtest"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

// TestKilledServerAsksNothingTwice kills a server while the language model holds one of its requests.
func TestKilledServerAsksNothingTwice(t *testing.T) {
	if testing.Short() {
		t.Skip("kills servers")
	}
	const students, heldRequest, key = 40, 25, "sk-from-the-environment"
	storetest.Each(t, func(t *testing.T, at store.Location) {
		t.Parallel()
		var count atomic.Int64
		held := make(chan string, 1)
		model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
			if count.Add(1) == heldRequest {
				held <- r.Answer
				<-r.Done
			}
			if strings.HasPrefix(r.Answer, "晒太阳") {
				return r.Credits(1)
			}
			return llmtest.Marker(nil)(r)
		})
		p := &platform{t: t, key: keyFor(t, at, "platform"), client: http.Client{Transport: &http.Transport{}}}
		start := func() *serverProcess {
			s := startServer(t, at, "ZHUBI_JOB_LEASE=500ms", "ZHUBI_LLM_URL="+model.URL, "ZHUBI_LLM_MODEL=stand-in", "ZHUBI_LLM_KEY="+key, "ZHUBI_LLM_AT_ONCE=1")
			p.victim.Store(&s.url)
			return s
		}
		victim := start()
		var e exams.Exam
		p.must("POST /exams", `{"title": "t", "settings": {"second_marker": {}}, "questions": [`+killedQuestion+`]}`, &e)
		p.exam = "/exams/" + e.ID
		sheet := "student_id,text\n"
		for n := range students {
			sheet += fmt.Sprintf("s%d,晒太阳造养料的第%d种说法\n", n, n)
		}
		var upload struct {
			ID string `json:"upload_id"`
		}
		var job jobs.Job
		p.must("POST /uploads", sheet, &upload)
		p.must("POST /uploads/"+upload.ID+"/import", nil, &job)

		lost := <-held
		victim.kill()
		start()
		p.until(&job, func() bool { return false })
		var stored paging.List[scores.Score]
		if p.must("GET /scores?limit=100", nil, &stored); job.State != jobs.Done || len(stored.Items) != students {
			t.Fatalf("%d answers were stored by %+v", len(stored.Items), job)
		}
		for _, score := range stored.Items {
			if score.MarkedBy != grader.BySecondMarker {
				t.Errorf("%s was marked by %s", score.StudentID, score.MarkedBy)
			}
		}
		seen := map[string]bool{}
		for _, r := range model.Requests() {
			if seen[r.Answer] && r.Answer != lost || r.Key != key {
				t.Errorf("%s was asked about again, or without the key", r.Answer)
			}
			seen[r.Answer] = true
		}
		// Two are the trial, and one was under way.
		if want := students + 3; len(model.Requests()) != want || job.SecondMarker.Requests != want {
			t.Errorf("%d requests were made and %d counted, want %d", len(model.Requests()), job.SecondMarker.Requests, want)
		}
	})
}

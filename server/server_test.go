package server_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

func operations(t *testing.T, w *world) {
	visitor := w.anonymous(t).at("")
	visitor.ok("GET /healthz")
	visitor.ok("GET /readyz")
	metrics := w.user(t, access.Monitor).at("").ok("GET /metrics").Body.String()
	for _, want := range []string{`zhubi_requests_total{method="GET",route="/api/v1/me",status="401"}`, "zhubi_jobs_running 0", "zhubi_answers_graded_total", "go_goroutines"} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}

	description, page := visitor.ok("GET /openapi.json").has("openapi", "3.1.0"), visitor.ok("GET /docs").Body.String()
	paths := description.get("paths").(object)
	for _, route := range w.server.Routes() {
		path := regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}")
		if operations, _ := paths[path].(object); strings.HasPrefix(path, api.Prefix) && (operations[strings.ToLower(route.Method)] == nil || !strings.Contains(page, path)) {
			t.Errorf("%s %s is not described", route.Method, path)
		}
	}
	for _, link := range regexp.MustCompile(`href="#(\w+)"`).FindAllStringSubmatch(page, -1) {
		if !strings.Contains(page, `id="`+link[1]+`"`) {
			t.Errorf("the reference page has no %s", link[1])
		}
	}
	if strings.Contains(page, "<script") || strings.Contains(page, "://") {
		t.Error("the reference page needs a script or the network")
	}
}

// heldBody is a request's body that reports its first read, and then waits.
type heldBody struct {
	reading, release chan struct{}
	io.Reader
}

func (b *heldBody) Read(p []byte) (int, error) {
	select {
	case b.reading <- struct{}{}:
	case <-b.release:
	}
	<-b.release
	return b.Reader.Read(p)
}

func TestOverloadAndShutdown(t *testing.T) {
	w := newIdleWorld(t, storetest.SQLite(t), server.Config{MaxRequests: 2})
	e := w.user(t).exam()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- w.server.Serve(ctx, listener) }()

	// With Expect, the client reads a body only once the handler asks for it.
	transport := &http.Transport{ExpectContinueTimeout: time.Minute}
	defer transport.CloseIdleConnections()
	release, statuses := make(chan struct{}), make(chan int)
	for _, student := range []string{"s001", "s002"} {
		body := &heldBody{make(chan struct{}), release, strings.NewReader(`{"answers": [{"student_id": "` + student + `", "question_id": 2, "answer": "B"}]}`)}
		request := must(http.NewRequest(http.MethodPost, "http://"+listener.Addr().String()+e.base+"/answers", body))
		request.Header = http.Header{"Authorization": {"Bearer " + e.key}, "Expect": {"100-continue"}}
		go func() {
			response := must(transport.RoundTrip(request))
			response.Body.Close()
			statuses <- response.StatusCode
		}()
		<-body.reading
	}
	if r := e.do("GET ").refused(503, "busy"); r.Header().Get("Retry-After") != "1" {
		t.Error("no Retry-After")
	}
	e.at("").ok("GET /healthz")

	stop()
	for e.at("").do("GET /readyz").Code != 503 {
		time.Sleep(time.Millisecond)
	}
	close(release)
	if first, second, err := <-statuses, <-statuses, <-served; first != 200 || second != 200 || err != nil {
		t.Errorf("the requests under way got %d and %d, and the server ended with %v", first, second, err)
	}
	e.ok("GET ").has("tally.answers", 2)
}

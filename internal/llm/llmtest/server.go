// Package llmtest runs a stand-in for a language model's server on loopback.
package llmtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/internal/llm"
)

// Request is one call of the server.
type Request struct {
	// Body is the whole request, and Key the bearer token.
	Body, Key string
	// Prompt is the first message, and Last the last.
	Prompt, Last string
	// Points and Answer are set for a request to mark.
	Points []string
	Answer string
	// Done is closed when the caller gives up.
	Done <-chan struct{}
}

// Response is the server's answer. With no status it is a reply.
type Response struct {
	Content    string
	CutOff     bool
	Status     int
	RetryAfter string
}

// Server records its requests.
type Server struct {
	URL string

	mutex    sync.Mutex
	respond  func(Request) Response
	requests []Request
}

// New starts a server that lasts as long as the test.
func New(t testing.TB, respond func(Request) Response) *Server {
	s := &Server{respond: respond}
	listening := httptest.NewServer(s)
	t.Cleanup(func() {
		listening.CloseClientConnections()
		listening.Close()
	})
	s.URL = listening.URL + "/v1"
	return s
}

// Client returns a client of the server.
func (s *Server) Client(t testing.TB, settings llm.Server) *llm.Client {
	t.Helper()
	if settings.URL = s.URL; settings.Model == "" {
		settings.Model = "stand-in"
	}
	client, err := llm.New(settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// Respond changes how the server answers.
func (s *Server) Respond(respond func(Request) Response) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.respond = respond
}

// Requests returns the requests so far.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var sent struct {
		Messages []struct{ Content json.RawMessage }
		Stream   bool
	}
	if r.URL.Path != "/v1/chat/completions" || json.Unmarshal(body, &sent) != nil || len(sent.Messages) == 0 {
		http.NotFound(w, r)
		return
	}
	request := Request{Body: string(body), Key: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), Done: r.Context().Done()}
	var asked struct {
		Points []string
		Answer string
	}
	// A message with pictures is no string, and only some last messages are JSON.
	_ = json.Unmarshal(sent.Messages[0].Content, &request.Prompt)
	_ = json.Unmarshal(sent.Messages[len(sent.Messages)-1].Content, &request.Last)
	_ = json.Unmarshal([]byte(request.Last), &asked)
	request.Points, request.Answer = asked.Points, asked.Answer
	s.mutex.Lock()
	s.requests = append(s.requests, request)
	respond := s.respond
	s.mutex.Unlock()
	respond(request).write(w, sent.Stream)
}

func (r Response) write(w http.ResponseWriter, stream bool) {
	content, finish := llm.Data(r.Content), map[bool]string{false: "stop", true: "length"}[r.CutOff]
	switch {
	case r.Status != 0:
		w.Header().Set("Retry-After", r.RetryAfter)
		w.WriteHeader(r.Status)
		fmt.Fprintf(w, `{"error": {"message": %s}}`, content)
	case stream:
		fmt.Fprintf(w, "data: {\"choices\": [{\"delta\": {\"content\": %s}}]}\n\ndata: {\"choices\": [{\"delta\": {}, \"finish_reason\": %q}]}\n\ndata: [DONE]\n\n", content, finish)
	default:
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}, "finish_reason": %q}], "usage": {"total_tokens": 100}}`, content, finish)
	}
}

// Credits replies with a credit for each point, the last of which is repeated. Each quotes the whole answer.
func (r Request) Credits(credits ...float64) Response {
	points := make([]map[string]any, len(r.Points))
	for i, id := range r.Points {
		points[i] = map[string]any{"id": id, "quote": "", "reason": "没有答到", "credit": credits[min(i, len(credits)-1)]}
		if points[i]["credit"] != 0.0 {
			points[i]["quote"], points[i]["reason"] = r.Answer, "<b>意思对</b>"
		}
	}
	return Response{Content: llm.Data(map[string]any{"points": points})}
}

var chinese = regexp.MustCompile(`\p{Han}+`)

// IsReference reports whether all of the answer's Chinese is in the prompt, as in the trial of a reference.
func (r Request) IsReference() bool {
	runs := chinese.FindAllString(r.Answer, -1)
	return runs != nil && !slices.ContainsFunc(runs, func(run string) bool { return !strings.Contains(r.Prompt, run) })
}

// Marker passes every trial. It gives all points of each of the answers one credit, and nothing to any other text.
func Marker(credits map[string]float64) func(Request) Response {
	return func(r Request) Response {
		if credit, known := credits[r.Answer]; known || !r.IsReference() {
			return r.Credits(credit)
		}
		return r.Credits(1)
	}
}

// Looping is a model that never comes to an end, unless it is allowed only one token.
func Looping(r Request) Response {
	if !strings.Contains(r.Body, `"max_tokens":1,`) && !strings.Contains(r.Body, `"max_tokens":1}`) {
		<-r.Done
	}
	return Response{Content: "好", CutOff: true}
}

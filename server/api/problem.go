package api

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"zhubi/internal/service/marking"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/students"
)

const problemType = "application/problem+json"

// Problem is an error as RFC 9457 has it.
type Problem struct {
	Title   string `json:"title"`
	Status  int    `json:"status"`
	Code    string `json:"code" doc:"Stable, for programs."`
	Detail  string `json:"detail"`
	Chinese string `json:"detail_zh,omitempty"`
	Row     int    `json:"row,omitempty" doc:"For a problem in a file."`
	Column  string `json:"column,omitempty"`
	students.Doubts
	Present *marking.Present `json:"present,omitempty" doc:"For a mark on a stale view, the answer as it is now."`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is for huma.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType is for huma.
func (p *Problem) ContentType(string) string { return problemType }

// Status is the HTTP status of a class of error.
func Status(class refusal.Class) int {
	return map[refusal.Class]int{
		refusal.Internal: http.StatusInternalServerError, refusal.Invalid: http.StatusUnprocessableEntity,
		refusal.Unauthenticated: http.StatusUnauthorized, refusal.Forbidden: http.StatusForbidden, refusal.NotFound: http.StatusNotFound,
		refusal.Conflict: http.StatusConflict, refusal.TooLarge: http.StatusRequestEntityTooLarge,
		refusal.TooMany: http.StatusTooManyRequests, refusal.Unavailable: http.StatusServiceUnavailable,
	}[class]
}

func serviceProblem(err error) *Problem {
	status, notice := Status(refusal.Explain(err).Class), refusal.NoticeOf(err)
	inDoubt, _ := errors.AsType[students.DoubtError](err)
	p := &Problem{Title: http.StatusText(status), Status: status, Code: notice.Code, Detail: notice.Message, Chinese: notice.Chinese, Row: notice.Row, Column: notice.Column, Doubts: inDoubt.Doubts}
	if stale, ok := errors.AsType[marking.StaleError](err); ok {
		p.Present = &stale.Present
	}
	return p
}

// problemOf also sets the headers that go with the error, and passes a hidden cause on to the log.
func problemOf(c *gin.Context, err error) *Problem {
	e := refusal.Explain(err)
	if e.Hidden {
		_ = c.Error(err)
	}
	switch {
	case e.Class == refusal.Unauthenticated:
		c.Header("WWW-Authenticate", "Bearer")
	case e.RetryAfter > 0:
		c.Header("Retry-After", strconv.Itoa(int(math.Ceil(e.RetryAfter.Seconds()))))
	}
	return serviceProblem(err)
}

// Fail ends a request with an error from the service.
func Fail(c *gin.Context, err error) { send(c, problemOf(c, err)) }

// Refuse ends a request that never reached the service.
func Refuse(c *gin.Context, status int, detail string) { send(c, httpProblem(status, detail)) }

func send(c *gin.Context, problem *Problem) {
	body, _ := json.Marshal(problem) // it has only text and numbers
	c.Data(problem.Status, problemType, append(body, '\n'))
	c.Abort()
}

func httpProblem(status int, detail string) *Problem {
	code := map[int]string{
		http.StatusBadRequest: "bad_json", http.StatusNotFound: "route_not_found", http.StatusMethodNotAllowed: "method_not_allowed",
		http.StatusRequestTimeout: "timeout", http.StatusRequestEntityTooLarge: "too_large",
		http.StatusUnsupportedMediaType: "unsupported_media_type", http.StatusUnprocessableEntity: "invalid_request",
	}[status]
	if code == "" {
		code = "internal"
	}
	return &Problem{Title: http.StatusText(status), Status: status, Code: code, Detail: detail}
}

// listedFaults is how many of a request's faults are named.
const listedFaults = 5

// humaProblem words huma's own refusals, without the echo of the body that it would add.
func humaProblem(status int, message string, errs ...error) huma.StatusError {
	var faults []string
	for _, err := range errs[:min(len(errs), listedFaults)] {
		if _, ours := errors.AsType[*refusal.Error](err); ours {
			return serviceProblem(err)
		}
		fault := err.Error()
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			if fault = detail.Message; detail.Location != "" && detail.Location != "body" {
				fault = detail.Location + ": " + fault
			}
		}
		switch {
		case strings.HasPrefix(fault, malformed) || errors.Is(err, io.ErrUnexpectedEOF):
			status = http.StatusBadRequest
		case strings.Contains(fault, huma.ErrUnknownContentType.Error()):
			status, fault = http.StatusUnsupportedMediaType, "send the header Content-Type: application/json"
		}
		faults = append(faults, fault)
	}
	if faults != nil {
		message = strings.Join(faults, "; ")
	}
	problem := httpProblem(status, message)
	if status == http.StatusBadRequest && faults == nil {
		problem.Code = "empty_body"
	}
	return problem
}

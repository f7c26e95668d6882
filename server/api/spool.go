package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

// largeBodyTime is how long a client has to send a body that may be large.
const largeBodyTime = 5 * time.Minute

// fileBody describes the body of a route that reads its own file.
func fileBody() *huma.RequestBody {
	return &huma.RequestBody{Required: true, Content: binaryContent()}
}

func binaryContent() map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}
}

// spool receives a body into a temporary file, or into memory where there is no folder for one. Huma would hold it in
// a buffer of up to twice its size. The caller must discard it, whatever the outcome.
func spool(c *gin.Context, limit int64) (body *io.SectionReader, discard func(), _ *Problem) {
	file, err := os.CreateTemp("", "zhubi-upload-")
	if err != nil {
		var held bytes.Buffer
		size, problem := receive(c, &held, limit)
		return io.NewSectionReader(bytes.NewReader(held.Bytes()), 0, size), func() {}, problem
	}
	// Without a name, students' work cannot outlast a server that is killed. Windows removes no open file.
	discard = func() { _ = file.Close() }
	if os.Remove(file.Name()) != nil {
		discard = func() { _, _ = file.Close(), os.Remove(file.Name()) }
	}
	size, problem := receive(c, file, limit)
	return io.NewSectionReader(file, 0, size), discard, problem
}

// receive copies a body, and refuses what huma would.
func receive(c *gin.Context, into io.Writer, limit int64) (int64, *Problem) {
	connection := http.NewResponseController(c.Writer)
	_ = connection.SetReadDeadline(time.Now().Add(largeBodyTime)) // only a test's writer has none
	size, err := io.Copy(into, http.MaxBytesReader(nil, c.Request.Body, limit))
	_, large := errors.AsType[*http.MaxBytesError](err)
	switch {
	case large:
		return 0, tooLarge(limit)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return 0, httpProblem(http.StatusRequestTimeout, "request body read timeout")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return 0, httpProblem(http.StatusBadRequest, "the body is cut short")
	case err != nil:
		return 0, problemOf(c, err)
	case size == 0:
		problem := httpProblem(http.StatusBadRequest, "request body is required")
		problem.Code = "empty_body"
		return 0, problem
	}
	_ = connection.SetReadDeadline(time.Time{})
	return size, nil
}

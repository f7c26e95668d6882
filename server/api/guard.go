package api

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"
	"golang.org/x/sync/semaphore"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
)

const retryHeader = "Idempotency-Key"

// visit is what a handler knows of its request.
type visit struct {
	gin   *gin.Context
	actor access.Actor
	// request digests a request that has an idempotency key, as its body is read.
	request hash.Hash
	// file is the body of a route that spools it.
	file *io.SectionReader
}

type visitKey struct{}

// guard refuses what it can before the body is read.
func (r *routes) guard(rt route, ctx huma.Context, next func(huma.Context)) {
	c := humagin.Unwrap(ctx)
	c.Header("Cache-Control", "no-store")
	v, size := &visit{gin: c}, c.Request.ContentLength
	var err error
	if !rt.public {
		v.actor, err = authenticate(c, r.service)
	}
	// Assigned markers have no access to the exam, and their bodies are small.
	if examID := c.Param("exam"); err == nil && strings.HasPrefix(rt.path, "/exams/{exam}") && size != 0 {
		err = r.service.Exams.Visible(c.Request.Context(), v.actor, examID)
	}
	if err == nil && strings.HasPrefix(rt.path, "/courses/{course}") && size != 0 {
		err = r.service.Courses.Authorize(c.Request.Context(), v.actor, c.Param("course"), access.CanView)
	}
	if size < 0 {
		// A body of unknown length is charged as it is read.
		size = 0
	}
	switch {
	case err != nil:
		drain(c)
		Fail(c, err)
		return
	case size > rt.limit:
		drain(c)
		send(c, tooLarge(rt.limit))
		return
	case !r.bodies.TryAcquire(size):
		drain(c)
		Fail(c, refusal.ErrBusy())
		return
	}
	body := &chargedBody{Reader: c.Request.Body, budget: r.bodies, charged: size}
	defer func() { r.bodies.Release(body.charged) }()
	c.Request.Body, body.refused = io.NopCloser(body), func() { c.Header("Retry-After", "1") }
	if rt.limit == limits.MaxFileBytes && strings.EqualFold(c.ContentType(), "multipart/form-data") && !takeFile(c, rt.limit) {
		Refuse(c, http.StatusUnprocessableEntity, "the form has no file; send one, or send the file itself as the body")
		return
	}
	if rt.retriable() && c.GetHeader(retryHeader) != "" {
		v.request = sha256.New()
		fmt.Fprintln(v.request, rt.method, c.Request.URL.RequestURI())
		c.Request.Body = io.NopCloser(io.TeeReader(c.Request.Body, v.request))
	}
	if rt.spooled {
		file, discard, problem := spool(c, rt.limit)
		defer discard()
		if v.file = file; problem != nil {
			send(c, problem)
			return
		}
	}
	next(huma.WithValue(ctx, visitKey{}, v))
}

func tooLarge(limit int64) *Problem {
	return httpProblem(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body may have at most %d bytes", limit))
}

// drain gives a client a moment to finish sending a body that will be refused. Many clients read no reply until they
// have, and would see a broken connection instead of the reason.
func drain(c *gin.Context) {
	if c.GetHeader("Expect") == "" && c.Request.ContentLength != 0 {
		_ = http.NewResponseController(c.Writer).SetReadDeadline(time.Now().Add(time.Second)) // only a test's writer has none
		_, _ = io.CopyN(io.Discard, c.Request.Body, limits.MaxFileBytes)
	}
}

// takeFile makes the first file of a form the request's body.
func takeFile(c *gin.Context, limit int64) bool {
	c.Request.Body = http.MaxBytesReader(nil, c.Request.Body, limit)
	form, err := c.Request.MultipartReader()
	for err == nil {
		var part *multipart.Part
		if part, err = form.NextPart(); err == nil && part.FileName() != "" {
			c.Request.Body = part
			return true
		}
	}
	return false
}

// chargedBody counts what is read beyond its charge against the budget of all bodies.
type chargedBody struct {
	io.Reader
	budget        *semaphore.Weighted
	read, charged int64
	// refused sets the headers of the refusal, which huma words.
	refused func()
}

func (b *chargedBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.read += int64(n); b.read > b.charged {
		if !b.budget.TryAcquire(b.read - b.charged) {
			b.refused()
			return 0, refusal.ErrBusy()
		}
		b.charged = b.read
	}
	return n, err
}

// authenticate takes no cookie, so that no other site can make a browser call the API.
func authenticate(c *gin.Context, svc *service.Service) (access.Actor, error) {
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	return svc.Accounts.Authenticate(c.Request.Context(), strings.TrimSpace(token))
}

// RequireServerRole guards a route outside the API, which concerns the whole server, with an API key.
func RequireServerRole(svc *service.Service, role access.Role) gin.HandlerFunc {
	return func(c *gin.Context) {
		actor, err := authenticate(c, svc)
		if err == nil {
			err = actor.RequireServer(role)
		}
		if err != nil {
			Fail(c, err)
		}
	}
}

package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/server/api"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// The most bytes in a form. Percent escapes treble a paper's size.
const (
	publicFormBytes = 16 << 10
	formBytes       = 4 * limits.MaxPaperBytes
	uploadBytes     = limits.MaxFileBytes + 1<<20
	// uploadMemory is how much of an upload waits in memory; the rest waits on disk.
	uploadMemory = 1 << 20
)

func (s *site) handler(r route) gin.HandlerFunc {
	return func(c *gin.Context) {
		c.Header("Content-Security-Policy", contentPolicy)
		c.Header("Cross-Origin-Opener-Policy", "same-origin")
		c.Header("Referrer-Policy", "same-origin")
		c.Header("Cache-Control", "no-store")
		v := &visit{site: s, gin: c, ctx: c.Request.Context()}
		err := v.admit(r)
		if err == nil {
			err = v.readForm(r)
		}
		if form := c.Request.MultipartForm; form != nil {
			defer form.RemoveAll() //nolint:errcheck // the reply has gone
		}
		if err == nil {
			err = r.handle(v)
		}
		if err != nil {
			v.fail(err)
		}
	}
}

// admit refuses what it can before the body is read.
func (v *visit) admit(r route) (err error) {
	if v.origins.Check(v.gin.Request) != nil {
		return refuse(refusal.Forbidden, "cross_origin", "这个请求来自其他网站，已被拒绝。请回到朱笔的页面再操作")
	}
	v.actor, err = v.service.Accounts.Authenticate(v.ctx, v.cookie(sessionCookie))
	if r.public && (err == nil || refusal.Explain(err).Class == refusal.Unauthenticated) {
		return nil
	}
	if err == nil && r.server {
		err = v.actor.RequireServer(r.role)
	} else if err == nil && r.role != "" {
		err = v.actor.Require(r.role)
	}
	if err == nil && r.desk {
		return v.sit()
	}
	if err == nil && strings.Contains(r.pattern, "/:course") {
		err = v.enterCourse(cmp.Or(r.access, access.CanView))
	}
	if id := v.gin.Param("exam"); err == nil && strings.Contains(r.pattern, "/:exam") {
		if err = v.service.Exams.Authorize(v.ctx, v.actor, id, cmp.Or(r.access, access.CanView)); err == nil {
			v.exam, err = v.service.Exams.Get(v.ctx, v.actor, id)
		}
	}
	return err
}

func (v *visit) readForm(r route) error {
	request, limit := v.gin.Request, int64(formBytes)
	if r.public {
		limit = publicFormBytes
	} else if r.upload {
		limit = uploadBytes
	}
	request.Body = http.MaxBytesReader(v.gin.Writer, request.Body, limit)
	err := request.ParseForm()
	if err == nil && v.gin.ContentType() == gin.MIMEMultipartPOSTForm {
		err = request.ParseMultipartForm(uploadMemory)
	}
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return refuse(refusal.TooLarge, "too_large", "提交的内容太大。文件最大 %d MB", limits.MaxFileBytes>>20)
	}
	if err != nil || !plainText(request.Form) {
		return invalid("提交的内容无法读取，请刷新页面后重试")
	}
	return nil
}

func plainText(form url.Values) bool {
	for name, values := range form {
		if text := name + strings.Join(values, " "); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return false
		}
	}
	return true
}

// fail tells a script the reason as text, to show beside the form with all that was typed, and anyone else as a page.
func (v *visit) fail(err error) {
	e := refusal.Explain(err)
	if e.Hidden {
		_ = v.gin.Error(err)
	}
	status, message := api.Status(e.Class), e.Message(problem.Chinese)
	switch {
	case v.scripted():
		v.gin.String(status, "%s", message)
	case e.Code == "unauthenticated":
		next := ""
		if v.gin.Request.Method == http.MethodGet && v.gin.Request.URL.Path != "/" {
			next = v.gin.Request.URL.RequestURI()
		}
		v.gin.Redirect(http.StatusSeeOther, address("/login", "next", next))
	default:
		name, data := "error", any(errorPage{status, message})
		if blind, is := errors.AsType[papers.BlindError](err); is && v.exam.ID != "" {
			// It shows her the way to her desk.
			name, data = "blind", blind.QuestionID
		}
		if err := v.render(status, name, "layout", data); err != nil {
			_ = v.gin.Error(err)
			v.gin.String(status, "%s", message)
		}
	}
}

type errorPage struct {
	Status  int
	Message string
}

func refuse(class refusal.Class, code, chinese string, args ...any) error {
	kind := problem.NewKind(code, chinese, chinese)
	return &refusal.Error{Class: class, Problem: kind.At(problem.Place{}, args...)}
}

// invalid refuses a form that cannot be read.
func invalid(chinese string, args ...any) error {
	return refuse(refusal.Invalid, "bad_form", chinese, args...)
}

func noPage() error { return refuse(refusal.NotFound, "page_not_found", "没有这个页面") }

func inChinese(err error) string { return refusal.Explain(err).Message(problem.Chinese) }

// hasCode reports whether an error is the service's refusal with that code.
func hasCode(err error, code string) bool { return err != nil && refusal.Explain(err).Code == code }

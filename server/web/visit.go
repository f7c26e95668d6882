package web

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	"golang.org/x/text/unicode/norm"

	"zhubi/grader"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/refusal"
)

// visit is one request, with who made it.
type visit struct {
	*site
	gin   *gin.Context
	ctx   context.Context
	actor access.Actor
	// exam is set on the routes that name one.
	exam exams.Exam
	// desk is set in its place on an assigned marker's routes.
	desk *markers.Brief
	// course is set on the routes that name one.
	course shownCourse
	ways   map[string][]grader.Way
}

// field is a value of the form or the query, exactly as sent.
func (v *visit) field(name string) string { return v.gin.Request.Form.Get(name) }

// fields are all the values of one name.
func (v *visit) fields(name string) []string { return v.gin.Request.Form[name] }

// text is a field as a person typed it, without space at either end or a browser's carriage returns.
func (v *visit) text(name string) string { return tidy(v.field(name)) }

func tidy(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }

func (v *visit) checked(name string) bool { return v.field(name) != "" }

// number reads a field that a person filled in. Label names it in the refusal.
func (v *visit) number(name, label string) (float64, error) { return parseNumber(v.text(name), label) }

// decimal is a number as people type it. A Chinese input method turns the point into 。, and a comma is the key beside
// it; before three digits, though, a comma may be counting thousands.
var decimal = regexp.MustCompile(`^-?\d*(?:[.。]\d*|,\d\d?)?$`)

// parseNumber takes text, since a browser's own number field drops what it does not know, making 5 of 0。5.
func parseNumber(text, label string) (float64, error) {
	text = norm.NFKC.String(text)
	n, err := strconv.ParseFloat(strings.NewReplacer("。", ".", ",", ".").Replace(text), 64)
	if err != nil || !decimal.MatchString(text) {
		return 0, invalid("%s应填写数字", label)
	}
	return n, nil
}

// whole reads a field that a page filled in. It is 0 if absent or unreadable.
func (v *visit) whole(name string) int64 {
	n, _ := strconv.ParseInt(v.field(name), 10, 64)
	return n
}

// lastPage keeps a page's offset within the service's cursors.
const lastPage = 1_000_000

// pageNumber counts from 1.
func (v *visit) pageNumber() int { return int(min(max(1, v.whole("page")), lastPage)) }

// file reads the form's field "file".
func (v *visit) file() (files.File, error) {
	file, opened, err := v.stream()
	if err != nil {
		return files.File{}, err
	}
	defer opened.Close()
	data := make([]byte, file.Content.Size())
	_, err = io.ReadFull(file.Content, data)
	return files.File{Name: file.Name, Data: data}, err
}

// stream is [visit.file] for a file that can stay on disk.
func (v *visit) stream() (files.Stream, io.Closer, error) {
	file, header, err := v.gin.Request.FormFile("file")
	if err != nil {
		return files.Stream{}, nil, invalid("请先选择文件")
	}
	return files.Stream{Name: header.Filename, Content: io.NewSectionReader(file, 0, header.Size)}, file, nil
}

// address adds pairs of name and value to a path, leaving out those with no value. Users' ids always go in the query,
// where a slash or a dot means nothing.
func address(path string, pairs ...any) string {
	query := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if value := fmt.Sprint(pairs[i+1]); value != "" {
			query.Add(fmt.Sprint(pairs[i]), value)
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

func examAddress(id, path string, pairs ...any) string { return address("/exams/"+id+path, pairs...) }

// at is an address within the visit's exam, or its desk.
func (v *visit) at(path string, pairs ...any) string {
	return screen{Exam: v.exam, Duty: v.desk}.At(path, pairs...)
}

// next is the address in the field "next" if it is on this site, and otherwise the fallback.
func (v *visit) next(fallback string) string {
	next := v.field("next")
	if _, err := url.Parse(next); err != nil || !strings.HasPrefix(next, "/") || strings.Contains(next, "//") || strings.Contains(next, `\`) {
		return fallback
	}
	return next
}

// scripted reports whether one of the pages' scripts sent the request.
func (v *visit) scripted() bool { return v.gin.GetHeader("Zhubi-Script") != "" }

// redirect sends the browser on. A script is only told where, so that the page is not fetched twice.
func (v *visit) redirect(to string) error {
	if v.scripted() {
		v.gin.Header("Zhubi-Location", to)
		v.gin.Status(http.StatusNoContent)
	} else {
		v.gin.Redirect(http.StatusSeeOther, to)
	}
	return nil
}

// done ends an action: it returns the error, or else redirects to a page that shows the news once.
func (v *visit) done(err error, to, news string, warnings ...refusal.Notice) error {
	if err != nil {
		return err
	}
	for i, warning := range warnings {
		if len(news)+len(warning.Chinese) > newsBytes {
			news += fmt.Sprintf("\n另有 %d 条提示。", len(warnings)-i)
			break
		}
		news += "\n" + warning.Chinese
	}
	if news != "" {
		v.setCookie(newsCookie, base64.RawURLEncoding.EncodeToString([]byte(news)), 60)
	}
	return v.redirect(to)
}

func (v *visit) takeNews() []string {
	news, err := base64.RawURLEncoding.DecodeString(v.cookie(newsCookie))
	if err != nil || len(news) == 0 {
		return nil
	}
	v.setCookie(newsCookie, "", -1)
	return strings.Split(string(news), "\n")
}

func (v *visit) download(file files.Export, err error) error {
	if err != nil {
		return err
	}
	v.gin.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	v.gin.Data(http.StatusOK, file.ContentType, file.Data)
	return nil
}

const (
	sessionCookie = "zhubi_session"
	newsCookie    = "zhubi_news"
	// newsBytes fits a cookie once encoded.
	newsBytes = 2400
)

func (v *visit) cookie(name string) string {
	value, _ := v.gin.Cookie(name)
	return value
}

// setCookie keeps a cookie for so many seconds, or with 0 until the browser closes.
func (v *visit) setCookie(name, value string, seconds int) {
	// Believing these headers can only make the cookie stricter.
	secure := v.gin.Request.TLS != nil || v.gin.GetHeader("X-Forwarded-Proto") == "https" || strings.HasPrefix(v.gin.GetHeader("Origin"), "https://")
	http.SetCookie(v.gin.Writer, &http.Cookie{Name: name, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode})
}

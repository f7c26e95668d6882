package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"math"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/report"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
)

//go:embed templates static
var embedded embed.FS

// views are the templates and the static embedded.
type views struct {
	// pages are parsed when first shown, so that the server starts no slower for them.
	pages  map[string]func() (*template.Template, error)
	assets map[string][]byte
	// version changes with any asset, so that browsers may keep them for good. It is their folder, so that a script
	// which imports another gets the one that the page has loaded.
	version string
}

func loadViews() (*views, error) {
	v := &views{pages: map[string]func() (*template.Template, error){}, assets: map[string][]byte{"report.css": []byte(report.Stylesheet())}}
	err := fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
		case path.Dir(name) == "static":
			v.assets[entry.Name()], err = embedded.ReadFile(name)
			if path.Ext(name) == ".css" {
				v.assets[entry.Name()] = []byte(outrankingReport(string(v.assets[entry.Name()])))
			}
		case path.Dir(name) == "templates":
			v.pages[strings.TrimSuffix(entry.Name(), ".html")] = sync.OnceValues(func() (*template.Template, error) {
				return template.New("").Funcs(v.functions()).ParseFS(embedded, "templates/parts/*.html", name)
			})
		}
		return err
	})
	v.version = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%s", v.assets)))
	return v, err
}

func (v *views) assetAddresses(extension string) (addresses []string) {
	for _, name := range slices.Sorted(maps.Keys(v.assets)) {
		if path.Ext(name) == extension {
			addresses = append(addresses, path.Join("/static", v.version, name))
		}
	}
	return addresses
}

func (v *views) serveAsset(c *gin.Context) {
	folder, name := path.Split(c.Param("file"))
	content, known := v.assets[name]
	if !known {
		c.Status(http.StatusNotFound)
		return
	}
	if path.Base(folder) == v.version {
		c.Header("Cache-Control", "max-age=31536000, immutable")
	}
	// The system's table of types may be wrong about scripts, which browsers then refuse.
	types := map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}
	c.Data(http.StatusOK, types[path.Ext(name)], content)
}

func (v *views) functions() template.FuncMap {
	return template.FuncMap{
		"assets": v.assetAddresses, "address": address, "join": strings.Join,
		"questionTitle": exam.QuestionTitle, "partTitle": exam.PartTitle, "partNumber": exam.PartNumber,
		"typeText": exam.TypeText, "statusText": exam.StatusText, "marks": marks, "spareNote": spareNote,
		"explain": explain, "words": words, "doubts": doubts, "keyText": exam.KeyText, "ontologyTitle": ontologyTitle, "jobAddress": jobAddress,
		"timeLeft": timeLeft, "pair": func(a, b string) [2]string { return [2]string{a, b} },
		"plain": exam.PlainText, "outcomeClass": outcomeClass, "roleText": roleText,
		"findings": findings, "failure": exam.FailureWording, "tokens": tokens,
		"deskAddress": deskAddress, "modeText": modeText, "allStages": marking.AllStages,
		"has":         slices.Contains[[]string],
		"percent":     func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
		"date":        func(t time.Time) string { return t.Local().Format("2006年1月2日") },
		"time":        func(t time.Time) string { return t.Local().Format("2006年1月2日 15:04") },
		"share":       func(part, whole float64) float64 { return part / whole },
		"add":         func(a, b int) int { return a + b },
		"minus":       func(a, b int) int { return a - b },
		"finePercent": func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	}
}

func marks(score float64) string { return exam.FormatMarks(math.Round(score*1e4) / 1e4) }

// screen is what every template is given.
type screen struct {
	Data  any
	Actor access.Actor
	// Exam has no id outside an exam.
	Exam exams.Exam
	// Duty is set in its place at an assigned marker's desk.
	Duty *markers.Brief
	// Course has no id outside a course.
	Course shownCourse
	// Here is the page's own address, for a form that comes back to it.
	Here string
	// News says what the last action did, and then any warnings.
	News []string
	// Anonymous hides students' names while marking.
	Anonymous bool
	// ruling is set on the form that answers an appeal, which can change a finalised score.
	ruling bool
	path   string
	ways   func(questionID string) ([]grader.Way, error)
	basis  func() (papers.Basis, error)
	offer  func() (*llmhost.Offer, error)
	rounds func() ([]marking.RoundStages, error)
}

// Basis is read only by the pages that show it.
func (s screen) Basis() (papers.Basis, error) { return s.basis() }

// Offer is the language model that the visitor's school has, or nil.
func (s screen) Offer() (*llmhost.Offer, error) { return s.offer() }

// RunsServer reports whether the visitor may change what concerns the whole server.
func (s screen) RunsServer() bool { return s.Actor.RequireServer(access.Admin) == nil }

// At is an address within the exam, or the desk.
func (s screen) At(path string, pairs ...any) string {
	if s.Duty != nil {
		return deskAddress(s.Duty.Assignment, path, pairs...)
	}
	return examAddress(s.Exam.ID, path, pairs...)
}

// MayEdit reports whether the visitor has the right to change the exam, and Editable whether it can be changed now.
func (s screen) MayEdit() bool { return s.Exam.Access == access.CanEdit || s.Owns() }
func (s screen) Editable() bool {
	return s.MayEdit() && (s.Exam.FinalisedAt == nil || s.ruling) || s.Duty != nil && !s.Duty.Finalised
}
func (s screen) Owns() bool { return s.Exam.Access == access.Owns }

// Ruling is [screen.With] for the form that answers an appeal.
func (s screen) Ruling(data any) screen {
	s.ruling = true
	return s.With(data)
}

// With gives a part of a template other data, on the same screen.
func (s screen) With(data any) screen {
	s.Data = data
	return s
}

type shownTab struct {
	tab
	Current bool
}

// Within reports whether the page is at a path or below it.
func (s screen) Within(path string) bool { return strings.HasPrefix(s.path+"/", path+"/") }

func (s screen) SiteTabs() (shown []shownTab) {
	for _, t := range siteTabs() {
		if t.shownTo(s.Actor) {
			shown = append(shown, shownTab{t, s.Within(t.Path)})
		}
	}
	return shown
}

func (s screen) ExamTabs() (shown []shownTab) {
	for _, t := range examTabs() {
		top := t.Path == ""
		t.Path = s.At(t.Path)
		if current := s.path == t.Path || !top && s.Within(t.Path); current || t.wanted == nil || t.wanted(s) {
			shown = append(shown, shownTab{t, current})
		}
	}
	return shown
}

// hasSecondMarker reports whether the school has a language model or the exam uses one. A fault in finding out is left
// for the model's own page to tell.
func (s screen) hasSecondMarker() bool {
	offer, err := s.Offer()
	return offer != nil || err != nil || s.Exam.Settings.SecondMarker != nil || s.Exam.Versions.Second != nil
}

// page shows templates/NAME.html within the layout.
func (v *visit) page(name string, data any) error {
	return v.render(http.StatusOK, name, "layout", data)
}

// fragment sends one block that a page defines, for a script to put in place.
func (v *visit) fragment(name, block string, data any) error {
	return v.render(http.StatusOK, name, block, data)
}

func (v *visit) render(status int, name, block string, data any) error {
	markup, err := v.execute(name, block, data)
	if err == nil {
		v.gin.Data(status, "text/html; charset=utf-8", markup)
	}
	return err
}

func (v *visit) execute(name, block string, data any) ([]byte, error) {
	parse, known := v.views.pages[name]
	if !known {
		return nil, fmt.Errorf("there is no template %q", name)
	}
	t, err := parse()
	if err != nil {
		return nil, err
	}
	s := screen{Data: data, Actor: v.actor, Exam: v.exam, Duty: v.desk, Course: v.course, Here: v.gin.Request.URL.RequestURI(), Anonymous: v.cookie(anonymousCookie) != "", path: v.gin.Request.URL.Path}
	s.ways = v.waysOf
	s.basis = sync.OnceValues(func() (papers.Basis, error) { return v.service.Papers.Basis(v.ctx, v.actor, v.exam.ID) })
	s.offer = sync.OnceValues(func() (*llmhost.Offer, error) { return v.service.LLM.Offer(v.ctx, v.actor.User.SchoolID) })
	s.rounds = sync.OnceValues(func() ([]marking.RoundStages, error) { return v.service.Marking.Rounds(v.ctx, v.actor, v.exam.ID) })
	if block == "layout" {
		s.News = v.takeNews()
	}
	var out bytes.Buffer
	err = t.ExecuteTemplate(&out, block, s)
	return out.Bytes(), err
}

// markup takes in what one of package report's templates wrote, which has escaped users' text already.
func markup(write func(io.Writer) error) (template.HTML, error) {
	var out strings.Builder
	err := write(&out)
	return template.HTML(out.String()), err
}

// pager links the pages of a list. A link is empty where there is no such page.
type pager struct{ Previous, Next, First string }

// with is the visit's own address with one parameter changed, and without any job that it was waiting for.
func (v *visit) with(name string, value any) string {
	query := v.gin.Request.URL.Query()
	query.Del("job")
	query.Set(name, fmt.Sprint(value))
	return v.gin.Request.URL.Path + "?" + query.Encode()
}

// numberedPager goes with [paging.Numbered]; next is the list's cursor.
func (v *visit) numberedPager(next string) (p pager) {
	if n := v.pageNumber(); n > 1 {
		p.Previous = v.with("page", n-1)
	}
	if next != "" {
		p.Next = v.with("page", v.pageNumber()+1)
	}
	return p
}

// cursorPage and cursorPager are for the lists that can only be read forwards.
func (v *visit) cursorPage(size int) paging.Page {
	return paging.Page{Cursor: v.field("cursor"), Limit: size}
}

func (v *visit) cursorPager(next string) (p pager) {
	if v.checked("cursor") {
		p.First = v.with("cursor", "")
	}
	if next != "" {
		p.Next = v.with("cursor", next)
	}
	return p
}

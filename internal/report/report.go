// Package report draws an [analysis.Analysis] as HTML, in Simplified Chinese.
//
// [WriteClass] and [WriteStudent] write fragments for a page that loads [Stylesheet]. They hold no script, style
// attribute or outside address, so they suit the strictest content security policy. [WriteReport] and
// [WriteStudentFile] write whole files that need nothing else.
package report

import (
	"embed"
	"html/template"
	"io"
	"sync"
)

//go:embed templates/*.html
var templateFiles embed.FS

//go:embed report.css
var stylesheet string

// Stylesheet styles the fragments. Every rule is confined to their root element, of the class "zb".
func Stylesheet() string { return stylesheet }

var templates = sync.OnceValues(func() (*template.Template, error) {
	return template.New("").Funcs(functions()).ParseFS(templateFiles, "templates/*.html")
})

func render(w io.Writer, name string, data any) error {
	t, err := templates()
	if err != nil {
		return err
	}
	return t.ExecuteTemplate(w, name, data)
}

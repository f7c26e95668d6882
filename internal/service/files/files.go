// Package files holds what users upload and download.
package files

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"

	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
)

// ExportFormat is a kind of export.
type ExportFormat string

// The formats. The last two analyse the scores as well, which takes longer, with the latest diagnosis's model.
const (
	ExportWorkbook       ExportFormat = "xlsx"
	ExportCSV            ExportFormat = "csv"
	ExportJSON           ExportFormat = "json"
	ExportReportWorkbook ExportFormat = "report.xlsx"
	ExportReportPage     ExportFormat = "report.html"
)

// Export is a file to download.
type Export struct {
	File
	ContentType string
	Draft       bool
}

// WorkbookType is the media type of XLSX.
const WorkbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

// ContentType is empty for an unknown format.
func (f ExportFormat) ContentType() string {
	return map[ExportFormat]string{
		ExportWorkbook: WorkbookType, ExportReportWorkbook: WorkbookType,
		ExportCSV: "text/csv; charset=utf-8", ExportJSON: "application/json", ExportReportPage: "text/html; charset=utf-8",
	}[f]
}

// FileNameRune replaces what a file's name cannot hold, for [strings.Map].
func FileNameRune(r rune) rune {
	if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
		return '_'
	}
	return r
}

// File is a user's file. Its name is used only in messages.
type File struct {
	Name string
	Data []byte
}

// Stream is a user's file that need not be in memory.
type Stream struct {
	Name    string
	Content *io.SectionReader
}

// Stream reads the file where it is.
func (f File) Stream() Stream {
	return Stream{f.Name, io.NewSectionReader(bytes.NewReader(f.Data), 0, int64(len(f.Data)))}
}

// Gate lets a few files be read at a time, for those who may change an exam or a course.
type Gate struct {
	authorize Authorizer
	heavy     limits.Slots
}

// Authorizer refuses an actor who lacks some access to the thing with an id.
type Authorizer func(ctx context.Context, a access.Actor, id string, need access.Access) error

// NewGate shares heavy with the other work that takes much memory.
func NewGate(authorize Authorizer, heavy limits.Slots) *Gate { return &Gate{authorize, heavy} }

// Permit checks that the actor may make changes.
func (g *Gate) Permit(ctx context.Context, a access.Actor, id string) error {
	return g.authorize(ctx, a, id, access.CanEdit)
}

// Admit is [Gate.Permit], and then waits for room to read a file.
func (g *Gate) Admit(ctx context.Context, a access.Actor, id string, file File) (release func(), err error) {
	if err := cmp.Or(g.Permit(ctx, a, id), limits.CheckFile(file.Data), limits.CheckName("filename", file.Name, false)); err != nil {
		return nil, err
	}
	return g.heavy.Take(ctx)
}

// Package docx turns a Word file into plain text and pictures.
//
// A paragraph is a line, and a table's row is a line with tabs between its cells. Automatic numbers are written out,
// equations and raised or lowered text are written on the line, and tracked changes are taken as accepted.
package docx

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"zhubi/internal/paper/reading"
)

// The limits on a file once unzipped, far above any paper.
const (
	// MaxXMLBytes bounds the XML of the text, its styles and its numbering together.
	MaxXMLBytes = 32 << 20
	// MaxPictureBytes bounds all pictures together.
	MaxPictureBytes = 64 << 20
	// MaxDepth bounds how deeply the XML nests.
	MaxDepth = 128
)

// ErrTooLarge reports a file past one of the limits.
var ErrTooLarge = errors.New("too large once unzipped")

// Is reports whether an archive is a Word file.
func Is(archive *zip.Reader) bool { return mainPart(archive) != "" }

// mainPart finds the text, which Word for the web saves as document2.xml.
func mainPart(archive *zip.Reader) string {
	for _, file := range archive.File {
		if found, _ := path.Match("word/document*.xml", file.Name); found {
			return file.Name
		}
	}
	return ""
}

// Read returns a Word file's text, in which each picture stands as its tag.
func Read(ctx context.Context, archive *zip.Reader) (string, []reading.Picture, error) {
	r := reader{ctx: ctx, archive: archive, xmlLeft: MaxXMLBytes, picturesLeft: MaxPictureBytes, targets: map[string]string{}, tags: map[string]string{}}
	main := mainPart(archive)
	for _, relation := range r.part("word/_rels/" + path.Base(main) + ".rels").child("Relationships").all("Relationship") {
		if target := relation.attr("Target"); path.IsAbs(target) {
			r.targets[relation.attr("Id")] = target[1:]
		} else {
			r.targets[relation.attr("Id")] = path.Join("word", target)
		}
	}
	r.styles = readStyles(r.part("word/styles.xml").child("styles"))
	r.lists = readLists(r.part("word/numbering.xml").child("numbering"))
	lines := r.blocks(r.part(main).child("document", "body"))
	return strings.Join(lines, "\n"), r.album.Pictures(), r.err
}

// reader holds the first error, after which it yields nothing.
type reader struct {
	ctx                   context.Context
	archive               *zip.Reader
	err                   error
	xmlLeft, picturesLeft int
	// targets holds the part that each relation's id names, and tags the tag of each part that is a picture.
	targets, tags map[string]string
	album         reading.Album
	styles        styles
	lists         lists
}

// load returns a part's bytes, or nil if there is none, and takes their number from an allowance.
func (r *reader) load(name string, left *int) []byte {
	if r.err != nil {
		return nil
	}
	file, err := r.archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil
	} else if r.err = err; err != nil {
		return nil
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(*left)+1))
	if *left -= len(data); *left < 0 {
		err = ErrTooLarge
	}
	if r.err = err; err != nil {
		return nil
	}
	return data
}

func (r *reader) part(name string) (root *node) {
	if data := r.load(name, &r.xmlLeft); data != nil {
		root, r.err = parse(r.ctx, data)
	}
	return root
}

// picture returns the tag of the picture that a relation names.
func (r *reader) picture(relation string) string {
	target := r.targets[relation]
	if r.tags[target] == "" {
		r.tags[target] = reading.MissingPicture
		if data := r.load(target, &r.picturesLeft); len(data) > 0 {
			r.tags[target] = r.album.Add(data)
		}
	}
	return r.tags[target]
}

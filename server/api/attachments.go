package api

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"zhubi/internal/picture"
	"zhubi/internal/problem"
)

// attachments are an answer's pictures. Platforms sent this field before it meant anything, so it takes any shape.
type attachments struct {
	files []picture.File
	// unread are those that do not hold their content, such as addresses, which are never fetched.
	unread []unreadField
	fault  error
}

func (a attachments) isEmpty() bool { return len(a.files)+len(a.unread) == 0 }

func (a *attachments) UnmarshalJSON(data []byte) error {
	items := bounded[rawItem]{data}
	switch data[0] {
	case 'n':
		return nil
	case '[':
		items = nil
		if err := items.UnmarshalJSON(data); err != nil {
			return err
		}
	}
	a.files = []picture.File{}
	for i, item := range items {
		file, inline, err := decodeAttachment(item)
		switch file.Name = cmp.Or(file.Name, fmt.Sprintf("attachments[%d]", i)); {
		case inline && err != nil:
			a.fault = notBase64.At(problem.Place{File: file.Name})
		case inline:
			a.files = append(a.files, file)
		case !isEmptyValue(item):
			a.unread = append(a.unread, unreadField{"attachments", item})
		}
	}
	return nil
}

// rawItem is one value of a list, as it was written.
type rawItem []byte

func (r *rawItem) UnmarshalJSON(data []byte) error { *r = bytes.Clone(data); return nil }

func (rawItem) most() int { return picture.MaxCount }

// decodeAttachment reports whether an item is meant to hold its own content.
func decodeAttachment(item []byte) (file picture.File, inline bool, err error) {
	var fields struct{ Data, Base64, Content, URL, Name, Filename string }
	if json.Unmarshal(item, &fields.Content) != nil {
		_ = json.Unmarshal(item, &fields) // what has another shape is left unread
	}
	encoded := cmp.Or(fields.Data, fields.Base64, fields.Content, fields.URL)
	header, rest, isURL := strings.Cut(encoded, ";base64,")
	if isURL = isURL && strings.HasPrefix(header, "data:"); isURL {
		encoded = rest
	}
	file.Data, err = base64.RawStdEncoding.DecodeString(base64Spellings.Replace(encoded))
	if file.Name = cmp.Or(fields.Name, fields.Filename); len(file.Name) > longestFileName {
		file.Name = ""
	}
	return file, isURL || fields.Data != "" || err == nil && picture.MediaType(file.Data) != "", err
}

const longestFileName = 255

var base64Spellings = strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "")

func (attachments) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true, Required: []string{"data"}, Properties: map[string]*huma.Schema{
		"data": {Type: huma.TypeString, Description: "The file in base64, or as a data: URL. Its format is told from its content."},
		"name": {Type: huma.TypeString, Description: "Used only in messages."},
	}}}
}

var notBase64 = problem.NewKind("bad_picture", "the data is not base64", "图片的内容不是 base64 编码")

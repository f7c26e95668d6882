// Package docxtest writes small Word files for tests.
package docxtest

import (
	"archive/zip"
	"bytes"
	"html"
	"image"
	"image/png"
	"strings"
)

const namespaces = ` xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"` +
	` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"` +
	` xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" xmlns:v="urn:schemas-microsoft-com:vml"` +
	` xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"`

// Figure is a run that shows the file's one picture.
const Figure = `<w:r><w:drawing><wp:inline><wp:extent cx="900000" cy="900000"/><a:blip r:embed="rId1"/></wp:inline></w:drawing></w:r>`

// Picture returns the bytes of that picture.
func Picture() []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 60, 40))) // a buffer takes all
	return data.Bytes()
}

// The ids of the file's lists.
const (
	// Questions counts 1. 2. with options A. B. a level below, and so does the style Question.
	Questions = "1"
	// QuestionsAgain starts them again from 1.
	QuestionsAgain = "2"
	// Sections counts 一、二、.
	Sections = "3"
)

const numbering = `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>` +
	`<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="upperLetter"/><w:lvlText w:val="%2."/></w:lvl></w:abstractNum>` +
	`<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="chineseCountingThousand"/><w:lvlText w:val="%1、"/></w:lvl></w:abstractNum>` +
	`<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>` +
	`<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>`

const styles = `<w:style w:styleId="Numbered"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>` +
	`<w:style w:styleId="Question"><w:basedOn w:val="Numbered"/></w:style><w:style w:styleId="Ring"><w:basedOn w:val="Ring"/></w:style>`

// File returns a Word file with the given XML as its body.
func File(body ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range [][2]string{
		{"word/document.xml", `<w:document` + namespaces + `><w:body>` + strings.Join(body, "") + `</w:body></w:document>`},
		{"word/numbering.xml", `<w:numbering` + namespaces + `>` + numbering + `</w:numbering>`},
		{"word/styles.xml", `<w:styles` + namespaces + `>` + styles + `</w:styles>`},
		{"word/_rels/document.xml.rels", `<Relationships><Relationship Id="rId1" Target="media/image1.png"/></Relationships>`},
		{"word/media/image1.png", string(Picture())},
	} {
		w, _ := archive.Create(part[0]) // a buffer takes all
		_, _ = w.Write([]byte(part[1]))
	}
	_ = archive.Close()
	return file.Bytes()
}

// Run is text with some properties, such as <w:u/>.
func Run(properties, text string) string {
	return `<w:r><w:rPr>` + properties + `</w:rPr><w:t xml:space="preserve">` + html.EscapeString(text) + `</w:t></w:r>`
}

// Paragraph takes XML, or plain text that does not start with <.
func Paragraph(pieces ...string) string {
	xml := "<w:p>"
	for _, piece := range pieces {
		if !strings.HasPrefix(piece, "<") {
			piece = Run("", piece)
		}
		xml += piece
	}
	return xml + "</w:p>"
}

// Item is a paragraph with an automatic number.
func Item(list, level string, pieces ...string) string {
	return Paragraph(append([]string{`<w:pPr><w:numPr><w:ilvl w:val="` + level + `"/><w:numId w:val="` + list + `"/></w:numPr></w:pPr>`}, pieces...)...)
}

// Table takes rows of cells, in which a line is a paragraph.
func Table(rows ...[]string) string {
	xml := "<w:tbl>"
	for _, row := range rows {
		xml += "<w:tr>"
		for _, cell := range row {
			xml += "<w:tc>"
			for line := range strings.SplitSeq(cell, "\n") {
				xml += Paragraph(line)
			}
			xml += "</w:tc>"
		}
		xml += "</w:tr>"
	}
	return xml + "</w:tbl>"
}

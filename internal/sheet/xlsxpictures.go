package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/picture"
	"zhubi/internal/sheet/celltext"
)

// readPictures gives each cell the pictures that are in it or lie on it, and an empty one a placeholder for them.
func (b xlsxFile) readPictures(sheetPart string, g *grid) error {
	for i, row := range g.rows {
		for column, text := range row.Cells {
			if standsForPicture(text) {
				if err := b.readPicturesIn(g, i, column); err != nil {
					return err
				}
			}
		}
	}
	links, err := b.links(sheetPart)
	for _, link := range links {
		if err == nil && strings.HasSuffix(link.Type, "/drawing") {
			err = b.readDrawing(link.Target, g)
		}
	}
	return err
}

// Excel stores #VALUE! for a picture in a cell, and WPS its formula.
func standsForPicture(text string) bool {
	return text == "#VALUE!" || strings.Contains(text, "DISPIMG(")
}

func (b xlsxFile) readPicturesIn(g *grid, index, column int) error {
	name, err := excelize.CoordinatesToCellName(column+1, g.rows[index].Number)
	if err != nil {
		return err
	}
	found, err := b.GetPictures(g.place.Sheet, name)
	for _, p := range found {
		if err == nil && p.InsertType != excelize.PictureInsertTypePlaceOverCells {
			err = g.attach(g.rows[index].Number, column, p.File)
		}
	}
	return err
}

// corner is a place on a sheet: a cell, counted from 0, and how far into it.
type corner struct {
	Column int `xml:"col"`
	Right  int `xml:"colOff"`
	Row    int `xml:"row"`
	Down   int `xml:"rowOff"`
}

type xmlPicture struct {
	Image struct {
		Link string `xml:"embed,attr"`
	} `xml:"blipFill>blip"`
}

type xmlAnchor struct {
	From     corner       `xml:"from"`
	To       *corner      `xml:"to"`
	Pictures []xmlPicture `xml:"pic"`
	Grouped  []xmlPicture `xml:"grpSp>pic"`
}

// readDrawing takes the pictures that lie over cells in one pass. excelize reads the whole drawing again for each cell.
func (b xlsxFile) readDrawing(part string, g *grid) error {
	links, err := b.links(part)
	images := map[string]string{}
	for _, link := range links {
		images[link.ID] = link.Target
	}
	for decoder := xml.NewDecoder(bytes.NewReader(b.part(part))); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		if start, _ := token.(xml.StartElement); start.Name.Local == "twoCellAnchor" || start.Name.Local == "oneCellAnchor" {
			var anchor xmlAnchor
			err = decoder.DecodeElement(&anchor, &start)
			for _, p := range slices.Concat(anchor.Pictures, anchor.Grouped) {
				if err == nil {
					number, column := b.cellUnder(g.place.Sheet, anchor)
					err = g.attach(number, column, b.part(images[p.Image.Link]))
				}
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// cellUnder is the cell of a picture's top left corner, unless the corner only strays over that cell's far edge, as it
// does when a picture is dragged into place by hand.
func (b xlsxFile) cellUnder(sheet string, a xmlAnchor) (number, column int) {
	// A drawing has its own unit of length.
	const farEdge, perPoint, perCharacter = 0.75, 12700, 7 * 9525
	number, column = max(a.From.Row, 0)+1, max(a.From.Column, 0)
	if a.From.Down > 0 && (a.To == nil || a.To.Row > a.From.Row) {
		if height, err := b.GetRowHeight(sheet, number); err == nil && float64(a.From.Down) > farEdge*height*perPoint {
			number++
		}
	}
	if a.From.Right > 0 && (a.To == nil || a.To.Column > a.From.Column) {
		if width, err := b.GetColWidth(sheet, celltext.ColumnLetter(column)); err == nil && float64(a.From.Right) > farEdge*width*perCharacter {
			column++
		}
	}
	return number, column
}

// attach adds a picture to a cell.
func (g *grid) attach(number, column int, data []byte) error {
	i, found := g.find(number)
	if !found {
		g.rows = slices.Insert(g.rows, i, Row{Number: number})
	}
	text, note := g.rows[i].Raw(column), g.rows[i].Notes[column]
	switch {
	case celltext.Trim(text) == "" || standsForPicture(text):
		text, note = picture.Placeholder, CellNote{}
	case text != picture.Placeholder && note.pictures == nil:
		g.warnings = append(g.warnings, pictureOverText.At(g.at(number, celltext.ColumnLetter(column))))
	}
	note.pictures = new(append(g.rows[i].Pictures(column), picture.File{Data: data}))
	return g.set(i, column, text, note)
}

// link leads from one part of a workbook to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// links reads a part's links, with each target as the name of a part.
func (b xlsxFile) links(part string) ([]link, error) {
	var file struct{ Relationship []link }
	source := b.part(path.Join(path.Dir(part), "_rels", path.Base(part)+".rels"))
	if len(source) == 0 {
		return nil, nil
	}
	err := xml.Unmarshal(source, &file)
	for i, l := range file.Relationship {
		name, absolute := strings.CutPrefix(l.Target, "/")
		if !absolute {
			name = path.Join(path.Dir(part), name)
		}
		file.Relationship[i].Target = name
	}
	return file.Relationship, err
}

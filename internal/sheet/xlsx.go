package sheet

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/problem"
)

type xlsxFile struct {
	*excelize.File
	hasPictures bool
	cells       cellReader
}

func readWorkbook(place problem.Place, file *io.SectionReader) ([]grid, error) {
	grids, err := readSheets(place, file)
	if err != nil && !errors.As(err, new(problem.Problem)) {
		return nil, brokenWorkbook.At(place, err)
	}
	return grids, err
}

func readSheets(place problem.Place, file *io.SectionReader) ([]grid, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	var book xlsxFile
	var unzipped uint64
	for _, part := range archive.File {
		if unzipped += min(part.UncompressedSize64, MaxFileBytes+1); unzipped > MaxFileBytes {
			return nil, fileTooLarge.At(place, MaxFileBytes>>20)
		}
		book.hasPictures = book.hasPictures || strings.Contains(part.Name, "media/")
	}
	// With equal limits, no part is spilled to a temporary file.
	book.File, err = excelize.OpenReader(file, excelize.Options{UnzipSizeLimit: MaxFileBytes, UnzipXMLSizeLimit: MaxFileBytes})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	if book.cells, err = book.newCellReader(); err != nil {
		return nil, err
	}
	var grids []grid
	var used usage
	for i, name := range book.GetSheetList() {
		place.Sheet = name
		visible, err := book.GetSheetVisible(name)
		if err != nil {
			return nil, err
		}
		g := grid{place: place, hidden: !visible, usage: used}
		if err := book.readSheet(i, &g); err != nil {
			return nil, err
		}
		grids, used = append(grids, g), g.usage
	}
	if len(grids) == 0 {
		return nil, notATable.At(place)
	}
	return grids, nil
}

func (b xlsxFile) readSheet(index int, g *grid) error {
	part, err := b.sheetPart(index)
	if err != nil {
		return err
	}
	merged, err := b.cells.readSheet(b.part(part), g)
	if err != nil {
		return err
	}
	// A sheet that is only a chart has no cells.
	if b.hasPictures && g.rows != nil {
		if err := b.readPictures(part, g); err != nil {
			return err
		}
	}
	for _, area := range merged {
		if err := g.fillDown(area); err != nil {
			return err
		}
	}
	return nil
}

func (b xlsxFile) part(name string) []byte {
	stored, _ := b.Pkg.Load(name)
	data, _ := stored.([]byte)
	return data
}

func (b xlsxFile) sheetPart(index int) (string, error) {
	links, err := b.links("xl/workbook.xml")
	for _, link := range links {
		if link.ID == b.WorkBook.Sheets.Sheet[index].ID {
			return link.Target, nil
		}
	}
	return "", cmp.Or(err, errors.New("a sheet is missing"))
}

// fillDown repeats a merged cell on each row that it spans, as a class or a question number is meant to be.
func (g *grid) fillDown(area string) error {
	from, to, _ := strings.Cut(area, ":")
	column, top, err := excelize.CellNameToCoordinates(from)
	if err != nil {
		return err
	}
	_, bottom, err := excelize.CellNameToCoordinates(cmp.Or(to, from))
	if err != nil {
		return err
	}
	first, found := g.find(top)
	if !found {
		return nil
	}
	note := g.rows[first].Notes[column-1]
	note.Merged = true
	for i := first + 1; i < len(g.rows) && g.rows[i].Number <= bottom; i++ {
		if err := g.set(i, column-1, g.rows[first].Raw(column-1), note); err != nil {
			return err
		}
	}
	return nil
}

func (g *grid) find(number int) (index int, found bool) {
	return slices.BinarySearchFunc(g.rows, number, func(row Row, number int) int { return row.Number - number })
}

func (g *grid) set(index, column int, text string, note CellNote) error {
	row := &g.rows[index]
	if text == "" {
		return nil
	}
	more := max(0, column+1-len(row.Cells))
	if err := g.reserve(row.Number, column+1, max(more, 1)); err != nil {
		return err
	}
	row.Put(column, text, note)
	return nil
}

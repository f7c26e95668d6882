package sheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/sheet/celltext"
	"zhubi/nlp"
)

// excelize's row iterator gives only the text that a cell shows: rounded, without its superscripts, and empty for a formula
// that has no stored value. So the cells are taken from the sheet's XML.

type xmlRow struct {
	Number int       `xml:"r,attr"`
	Cells  []xmlCell `xml:"c"`
}

type xmlCell struct {
	Name    string   `xml:"r,attr"`
	Style   int      `xml:"s,attr"`
	Type    string   `xml:"t,attr"`
	Formula *string  `xml:"f"`
	Value   *string  `xml:"v"`
	Inline  *xmlText `xml:"is"`
}

type xmlText struct {
	Plain string `xml:"t"`
	Runs  []struct {
		Text  string `xml:"t"`
		Level struct {
			Name string `xml:"val,attr"`
		} `xml:"rPr>vertAlign"`
	} `xml:"r"`
}

// escapedCharacter is how a workbook writes what XML cannot hold, such as _x000D_.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (x xmlText) String() string {
	pieces := []string{x.Plain}
	for _, run := range x.Runs {
		switch run.Level.Name {
		case "superscript":
			run.Text = nlp.Superscript(run.Text)
		case "subscript":
			run.Text = nlp.Subscript(run.Text)
		}
		pieces = append(pieces, run.Text)
	}
	text := strings.Join(pieces, "")
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern admits only hexadecimal digits
		return string(rune(code))
	})
}

// cellReader holds what the cells of a workbook's sheets refer to.
type cellReader struct {
	texts []string
	// formats has an entry for each style.
	formats  []*numberFormat
	from1904 bool
}

func (b xlsxFile) newCellReader() (cellReader, error) {
	c := cellReader{from1904: b.WorkBook.WorkbookPr != nil && b.WorkBook.WorkbookPr.Date1904}
	var shared struct {
		Texts []xmlText `xml:"si"`
	}
	if source := b.part("xl/sharedStrings.xml"); len(source) > 0 {
		if err := xml.Unmarshal(source, &shared); err != nil {
			return c, err
		}
	}
	for _, text := range shared.Texts {
		c.texts = append(c.texts, text.String())
	}
	if b.Styles == nil || b.Styles.CellXfs == nil {
		return c, nil
	}
	formats := map[int]*numberFormat{}
	for code, ids := range builtInFormats {
		for _, id := range ids {
			formats[id] = new(parseNumberFormat(code))
		}
	}
	if b.Styles.NumFmts != nil {
		const longestCode = 255 // Excel's own limit
		for _, custom := range b.Styles.NumFmts.NumFmt {
			formats[custom.NumFmtID] = new(parseNumberFormat(custom.FormatCode[:min(len(custom.FormatCode), longestCode)]))
		}
	}
	for _, style := range b.Styles.CellXfs.Xf {
		c.formats = append(c.formats, formats[*cmp.Or(style.NumFmtID, new(0))])
	}
	return c, nil
}

// readSheet adds a sheet's rows to the grid, and returns its merged areas.
func (c cellReader) readSheet(source []byte, g *grid) (merged []string, err error) {
	decoder, number := xml.NewDecoder(bytes.NewReader(source)), 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return merged, nil
		} else if err != nil {
			return nil, err
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "row":
			var row xmlRow
			if err := decoder.DecodeElement(&row, &start); err != nil {
				return nil, err
			}
			number = max(row.Number, number+1)
			if err := c.addRow(g, number, row.Cells); err != nil {
				return nil, err
			}
		case "mergeCell":
			for _, attribute := range start.Attr {
				if attribute.Name.Local == "ref" {
					merged = append(merged, attribute.Value)
				}
			}
		}
	}
}

func (c cellReader) addRow(g *grid, number int, cells []xmlCell) (err error) {
	row, column := Row{Number: number}, 0
	for _, cell := range cells {
		if column++; cell.Name != "" {
			if column, _, err = excelize.CellNameToCoordinates(cell.Name); err != nil {
				return err
			}
		}
		text, note, err := c.read(cell)
		if err != nil {
			return err
		}
		if celltext.Trim(text) != "" {
			row.Put(column-1, text, note)
		}
	}
	return g.add(row)
}

func (c cellReader) read(cell xmlCell) (string, CellNote, error) {
	value := *cmp.Or(cell.Value, new(""))
	switch {
	case cell.Inline != nil:
		return cell.Inline.String(), CellNote{}, nil
	case cell.Formula != nil && value == "" && (cell.Value == nil || cell.Type != "str"):
		return "=" + *cell.Formula, CellNote{Uncomputed: true}, nil
	case value == "":
	case cell.Type == "s":
		i, err := strconv.Atoi(celltext.Trim(value))
		if err != nil || i < 0 || i >= len(c.texts) {
			return "", CellNote{}, fmt.Errorf("cell %s has lost its text", cell.Name)
		}
		return c.texts[i], CellNote{}, nil
	case cell.Type == "b":
		return strings.ToUpper(strconv.FormatBool(value == "1")), CellNote{}, nil
	case cell.Type == "d":
		return strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00"), CellNote{}, nil
	case cell.Type == "" || cell.Type == "n":
		text, note := c.number(value, cell.Style)
		return text, note, nil
	}
	return value, CellNote{}, nil
}

func (c cellReader) number(stored string, style int) (string, CellNote) {
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return stored, CellNote{}
	}
	var format numberFormat
	if style >= 0 && style < len(c.formats) && c.formats[style] != nil {
		format = *c.formats[style]
	}
	return format.read(value, c.from1904)
}

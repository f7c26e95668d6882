package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"zhubi/internal/exam"
)

// sampleBytes is how much of a file shows its separator and line ends.
const sampleBytes = 256 << 10

var (
	// Some platforms export a web page under the name .xls.
	markupFile = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html|table|meta|head)`)
	bareCRs    = regexp.MustCompile(`^[^\r\n]*\r+[^\r\n]`)
)

// csvFile is a text file with its habits. It is decoded as a stream, so that its text is in memory only once.
type csvFile struct {
	bytes     *io.SectionReader
	isUTF8    bool
	endsInCR  bool
	separator rune
}

// quoting is how loosely quotation marks are read.
type quoting int

const (
	strictQuotes quoting = iota
	spaceBeforeQuotes
	bareQuotes
)

func readCSV(place exam.Place, file *io.SectionReader) (grid, error) {
	f := csvFile{bytes: file}
	_, err := io.Copy(io.Discard, transform.NewReader(f.fromStart(), encoding.UTF8Validator))
	f.isUTF8 = err == nil
	head, err := io.ReadAll(io.LimitReader(f.text(), sampleBytes))
	if err != nil {
		return grid{}, unreadable.At(place, err)
	}
	sample := string(head)
	if strings.Contains(sample[:min(len(sample), 64)], "\x00") || markupFile.MatchString(sample) {
		return grid{}, notATable.At(place)
	}
	if f.endsInCR = bareCRs.MatchString(sample); f.endsInCR {
		sample = strings.ReplaceAll(sample, "\r", "\n")
	}
	f.separator = separatorOf(sample)
	for quotes := strictQuotes; ; quotes++ {
		g, err := f.parse(place, quotes)
		if !errors.Is(err, csv.ErrBareQuote) {
			return g, err
		}
	}
}

func (f csvFile) fromStart() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(f.bytes, 0, f.bytes.Size()), 64<<10)
}

func (f csvFile) text() io.Reader {
	charset := simplifiedchinese.GB18030
	if f.isUTF8 {
		charset = encoding.Nop
	}
	text := transform.NewReader(f.fromStart(), unicode.BOMOverride(charset.NewDecoder()))
	if !f.endsInCR {
		return text
	}
	return transform.NewReader(text, runes.Map(func(r rune) rune {
		if r == '\r' {
			return '\n'
		}
		return r
	}))
}

func newCSVReader(text io.Reader, separator rune, quotes quoting) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = quotes >= spaceBeforeQuotes && separator != '\t'
	reader.LazyQuotes = quotes == bareQuotes
	return reader
}

// parse returns csv.ErrBareQuote when looser quoting may read the file.
func (f csvFile) parse(place exam.Place, quotes quoting) (grid, error) {
	g := grid{place: place}
	text := io.LimitedReader{R: f.text()}
	reader := newCSVReader(&text, f.separator, quotes)
	number, linesInCells := 0, 0
	var syntax *csv.ParseError
	for {
		text.N = MaxRowBytes
		cells, err := reader.Read()
		switch {
		case text.N == 0:
			return g, rowTooLarge.At(g.at(number+1, ""), MaxRowBytes>>20)
		case err == io.EOF:
			return g, nil
		case errors.Is(err, csv.ErrBareQuote):
			return g, err
		case errors.As(err, &syntax):
			return g, badQuotes.At(g.at(syntax.StartLine-linesInCells, columnLetter(len(cells))))
		case err != nil:
			return g, unreadable.At(place, err)
		}
		line, _ := reader.FieldPos(0)
		number = line - linesInCells
		for i, cell := range cells {
			lines := strings.Count(cell, "\n")
			// Where quotes are loose, a cell of several lines may be an open quote that swallowed other rows.
			if lines > 0 && quotes == bareQuotes {
				return g, badQuotes.At(g.at(number, columnLetter(i)))
			}
			if !f.isUTF8 && strings.ContainsRune(cell, utf8.RuneError) {
				return g, badEncoding.At(g.at(number, columnLetter(i)))
			}
			linesInCells += lines
			// The apostrophe that keeps -5℃ from running as a formula is no part of it.
			if rest, quoted := strings.CutPrefix(cell, "'"); quoted && startsFormula(rest) {
				cells[i] = rest
			}
		}
		if err := g.add(number, cells); err != nil {
			return g, err
		}
	}
}

// separatorOf picks the separator that splits the most rows, and splits them the most evenly.
// The Chinese comma fills answers, so it is the separator only when nothing else splits a row.
func separatorOf(sample string) rune {
	best, bestFit, bestWidth := '，', 0, 0
	for _, separator := range ",\t;|" {
		reader := newCSVReader(strings.NewReader(sample), separator, bareQuotes)
		split, width, rowsOfWidth := 0, 0, map[int]int{}
		for range 2 * headerSearchRows {
			cells, _ := reader.Read()
			if len(cells) < 2 {
				continue
			}
			split++
			if rowsOfWidth[len(cells)]++; rowsOfWidth[len(cells)] >= rowsOfWidth[width] {
				width = len(cells)
			}
		}
		if fit := split + rowsOfWidth[width]; fit > bestFit || fit == bestFit && width > bestWidth {
			best, bestFit, bestWidth = separator, fit, width
		}
	}
	return best
}

package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/celltext"
)

// sampleBytes is how much of a file shows its separator and line ends.
const sampleBytes = 256 << 10

var (
	// Some platforms export a web page under the name .xls.
	markupFile = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html|table|meta|head)`)
	// R's write.table quotes each header and parts them by spaces.
	spacedByR = regexp.MustCompile(`^"[^"\n]*"(?: "[^"\n]*")+\r?\n`)
	bareCRs   = regexp.MustCompile(`^[^\r\n]*\r+[^\r\n]`)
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

func readCSV(place problem.Place, file *io.SectionReader) (grid, error) {
	f := csvFile{bytes: file}
	_, err := io.Copy(io.Discard, transform.NewReader(f.fromStart(), encoding.UTF8Validator))
	f.isUTF8 = err == nil
	head, err := io.ReadAll(io.LimitReader(f.text(), sampleBytes))
	if err != nil {
		return grid{}, Unreadable.At(place, err)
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

func decoder(isUTF8 bool) transform.Transformer {
	charset := simplifiedchinese.GB18030
	if isUTF8 {
		charset = encoding.Nop
	}
	return unicode.BOMOverride(charset.NewDecoder())
}

// DecodeText decodes a whole text file as a CSV file is decoded.
func DecodeText(data []byte) (string, error) {
	text, _, err := transform.Bytes(decoder(utf8.Valid(data)), data)
	return string(text), err
}

func (f csvFile) text() io.Reader {
	text := transform.NewReader(f.fromStart(), decoder(f.isUTF8))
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
func (f csvFile) parse(place problem.Place, quotes quoting) (grid, error) {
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
			return g, badQuotes.At(g.at(syntax.StartLine-linesInCells, celltext.ColumnLetter(len(cells))))
		case err != nil:
			return g, Unreadable.At(place, err)
		}
		line, _ := reader.FieldPos(0)
		number = line - linesInCells
		for i, cell := range cells {
			lines := strings.Count(cell, "\n")
			// Where quotes are loose, a cell of several lines may be an open quote that swallowed other rows.
			if lines > 0 && quotes == bareQuotes {
				return g, badQuotes.At(g.at(number, celltext.ColumnLetter(i)))
			}
			if !f.isUTF8 && strings.ContainsRune(cell, utf8.RuneError) {
				return g, badEncoding.At(g.at(number, celltext.ColumnLetter(i)))
			}
			linesInCells += lines
			// The apostrophe that keeps -5℃ from running as a formula is no part of it.
			if rest, quoted := strings.CutPrefix(cell, "'"); quoted && celltext.StartsFormula(rest) {
				cells[i] = rest
			}
		}
		if err := g.add(Row{Number: number, Cells: cells}); err != nil {
			return g, err
		}
	}
}

// separatorOf picks the separator that splits the most rows, and splits them the most evenly. One that leaves the quotation
// marks in order comes first, whatever the quoted cells hold.
// The Chinese comma fills answers, so it is the separator only when nothing else splits a row.
func separatorOf(sample string) rune {
	best, bestFit := '，', []int{0, 0, 0}
	separators := ",\t;|"
	if spacedByR.MatchString(sample) {
		separators += " "
	}
	for _, separator := range separators {
		if fit := fitOf(sample, separator); slices.Compare(fit, bestFit) > 0 {
			best, bestFit = separator, fit
		}
	}
	return best
}

// fitOf rates a separator: whether the quotation marks are in order, how many rows it splits evenly, and into how many cells.
func fitOf(sample string, separator rune) []int {
	loose, strict := newCSVReader(strings.NewReader(sample), separator, bareQuotes), newCSVReader(strings.NewReader(sample), separator, spaceBeforeQuotes)
	split, width, rowsOfWidth, sound := 0, 0, map[int]int{}, true
	for range 2 * headerSearchRows {
		// The sample may end inside a cell.
		if _, err := strict.Read(); err != nil && err != io.EOF && strict.InputOffset() < sampleBytes {
			sound = false
		}
		cells, _ := loose.Read()
		if len(cells) < 2 {
			continue
		}
		split++
		if rowsOfWidth[len(cells)]++; rowsOfWidth[len(cells)] >= rowsOfWidth[width] {
			width = len(cells)
		}
	}
	return []int{exam.OneIf(sound && split > 1), split + rowsOfWidth[width], width}
}

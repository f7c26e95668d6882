// Package packfile reads an ontology pack from a user's file, spreadsheet, folder or archive.
package packfile

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp/plaintext"
	"zhubi/ontology"
	"zhubi/ontology/rdf"
)

// Problems with an ontology's files.
var (
	ontologySyntax = problem.NewKind("ontology_syntax",
		"line %d, column %d: %s",
		"第 %d 行第 %d 列有语法错误%.0s，请改正，或用本体编辑器重新导出")
	ontologyUnsupported = problem.NewKind("ontology_unsupported",
		"%s cannot be read; save the ontology as Turtle, RDF/XML, OWL/XML or JSON-LD",
		"无法读取 %s 格式，请把本体另存为 Turtle、RDF/XML、OWL/XML 或 JSON-LD")
	ontologyTooLarge = problem.NewKind("ontology_too_large",
		"it is larger than the limit of %d MB; keep only the part for this subject",
		"内容超过 %d MB 的上限，请只保留本学科的部分")
	noTermHeader = problem.NewKind("no_term_header",
		"no row has the headers of a term spreadsheet; start with 术语, and add any of 同义词, 上位概念 and 前驱",
		"没有找到术语表的表头，第一行应有“术语”，还可以有“同义词”“上位概念”“前驱”")
	badTerm = problem.NewKind("bad_term",
		"%s; give each row one term, and put its other names under 同义词",
		"不是一个有效的术语（%s）；每行应有一个术语，其他名称请写在“同义词”列")
)

var (
	plainTermNames = celltext.List("术语 術語 term terms 专业术语 术语名称")
	termNames      = slices.Concat(plainTermNames, celltext.List("概念 概念名称 知识点 知识点名称 词条 名称 中文名 中文名称 concept name"))
)

// Read makes a pack of any file that an expert may have saved: RDF in any syntax, a term list, a term
// spreadsheet, or a pack folder as a ZIP archive. Content tells them apart. The mapping may be nil, and an error is an
// problem.Problem. A pack without concepts is no error here: see exam.ValidateOntology.
func Read(name string, r io.Reader, mapping ontology.Predicates) (*ontology.Pack, error) {
	data, err := plaintext.ReadBytes(r, rdf.MaxBytes)
	if err != nil {
		return nil, Refusal(name, err)
	}
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	packName := strings.TrimSuffix(base, path.Ext(base))
	if files, isFolder := zippedFolder(data); isFolder {
		return readPackFiles(name, packName, files, mapping)
	}
	builder := ontology.NewBuilder(mapping)
	if err := addOntologyFile(builder, name, data); err != nil {
		return nil, Refusal(name, err)
	}
	return builder.Pack(packName), nil
}

// Refusal puts an error from reading an ontology's file into words.
func Refusal(file string, err error) problem.Problem {
	place := problem.Place{File: file}
	if problem, ok := errors.AsType[problem.Problem](err); ok {
		return problem
	}
	if e, ok := errors.AsType[*rdf.SyntaxError](err); ok {
		return ontologySyntax.At(place, e.Line, e.Column, e.Problem)
	}
	if e, ok := errors.AsType[*rdf.UnsupportedError](err); ok {
		return ontologyUnsupported.At(place, string(e.Syntax))
	}
	if e, ok := errors.AsType[*plaintext.TooLargeError](err); ok {
		return ontologyTooLarge.At(place, e.Limit>>20)
	}
	return sheet.Unreadable.At(place, err)
}

func addOntologyFile(builder *ontology.Builder, name string, data []byte) error {
	text, isWorkbook := "", bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0"))
	if !isWorkbook {
		var err error
		if text, err = rdf.Decode(data); err != nil {
			return err
		}
		if _, isRDF := rdf.Detect(text); isRDF {
			return builder.AddText(text, path.Base(name))
		}
	}
	table, tableErr := sheet.ReadTable(name, bytes.NewReader(data), sheet.TableSpec{NoHeader: noTermHeader,
		Rate: func(row sheet.Row) int { return rateTermHeader(row, isWorkbook) }})
	if tableErr == nil {
		return addTermTable(builder, table)
	}
	if isWorkbook {
		return tableErr
	}
	err := builder.AddText(text, path.Base(name))
	if err != nil && slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(name))) {
		return tableErr
	}
	return err
}

func rateTermHeader(row sheet.Row, isWorkbook bool) int {
	switch {
	case len(row.Cells) > 1 && slices.ContainsFunc(row.Cells, termNames.Has):
		return 2
	// Further down a text file, a word alone on its line is a term of a list.
	case isWorkbook && termNames.Has(row.Cell(0)), row.Number == 1 && plainTermNames.Has(row.Cell(0)):
		return 1
	}
	return 0
}

func addTermTable(builder *ontology.Builder, t sheet.Table) error {
	termColumn, err := t.Column(termNames)
	if err != nil {
		return err
	}
	headers := make([]string, len(t.Header.Cells))
	for i := range headers {
		if header := t.Header.Cell(i); i != termColumn && !headings.RowNumberNames.Has(header) {
			// A note in brackets, as in 同义词（可多个）, is not part of the name.
			headers[i] = celltext.Trim(header[:strings.IndexAny(header+"(", "(（")])
		}
	}
	var rows []ontology.TermRow
	var sources []sheet.Row
	for _, row := range t.Rows {
		// Row.IsNote would also drop terms such as 平均值 and 共价键.
		if row.Cell(0) != "" && ontology.IsRemark(row.Cell(0)) && (termColumn == 0 || row.Cell(termColumn) == "") {
			continue
		}
		if err := t.CheckWidth(row, len(headers)); err != nil {
			return err
		}
		rows, sources = append(rows, ontology.TermRow{Term: row.Cell(termColumn), Cells: row.Cells}), append(sources, row)
	}
	err = builder.AddRows(headers, rows)
	if e, ok := errors.AsType[*ontology.TermError](err); ok {
		if e.Column < 0 {
			e.Column = termColumn
		}
		return badTerm.At(t.At(sources[e.Row], e.Column), e.Problem)
	}
	return err
}

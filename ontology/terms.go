package ontology

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/ontology/rdf"
)

// MaxTermLength is the most characters in a term of a list or spreadsheet.
const MaxTermLength = 100

// TermRow is a row of a term spreadsheet. A cell may hold several terms.
type TermRow struct {
	Term  string
	Cells []string
}

// TermError is a cell that cannot be a term. Row indexes the rows, and Column the cells, or is -1 for the term itself.
type TermError struct {
	Row, Column int
	Problem     string
}

func (e *TermError) Error() string { return fmt.Sprintf("row %d: %s", e.Row+1, e.Problem) }

// AddRows takes in a spreadsheet. The headers say what the cells are to their row's term, as predicates do;
// a column with an empty header is passed over.
func (b *Builder) AddRows(headers []string, rows []TermRow) error {
	terms := make([]int32, len(rows))
	for i, row := range rows {
		if problem := termProblem(row.Term); problem != "" {
			return &TermError{i, -1, problem}
		}
		terms[i] = b.term(row.Term, listedName)
		fmt.Fprintln(b.digest, row.Term)
	}
	for column, header := range headers {
		if header == "" {
			continue
		}
		relation, known := b.Meaning(header)
		use := PredicateUse{Name: header, Meaning: relation}
		for i, row := range rows {
			if column >= len(row.Cells) || len(splitTerms(row.Cells[column])) == 0 {
				continue
			}
			cell := row.Cells[column]
			if use.Uses++; use.Uses == 1 {
				use.Example = example(row.Term, cell)
			}
			if relation == Ignored {
				continue
			}
			for _, term := range splitTerms(cell) {
				if problem := termProblem(term); problem != "" {
					return &TermError{i, column, problem}
				}
				fmt.Fprintln(b.digest, i, relation.Word(), term)
			}
			b.addByName(terms[i], relation, cell, "")
		}
		if use.Uses > 0 {
			b.pack.addUse(use, known)
		}
	}
	return nil
}

// addByName takes in a statement whose objects are a list of names.
func (b *Builder) addByName(subject int32, relation Relation, names, language string) {
	for _, name := range splitTerms(names) {
		switch {
		case termProblem(name) != "":
		case relation == Synonym || relation.isName():
			b.addLabel(subject, Synonym, name, language)
		default:
			b.addLink(subject, relation, b.term(name, citedName))
		}
	}
}

// term returns the node for a name without an IRI. New joins it to any concept that has the name.
func (b *Builder) term(name string, r rank) int32 {
	key := fold(name)
	id, known := b.terms[key]
	if !known {
		id = int32(len(b.pack.nodes))
		b.terms[key] = id
		b.pack.nodes = append(b.pack.nodes, node{role: concept})
	}
	if !known || r == listedName {
		b.pack.labels = append(b.pack.labels, label{id, r, strings.Clone(name)})
	}
	return id
}

func (b *Builder) addTermList(text string) error {
	var rows []TermRow
	offset := 0
	for line := range strings.Lines(text) {
		term := strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '"' || isSeparator(r) })
		if !IsRemark(term) {
			if problem := termProblem(term); problem != "" {
				return rdf.ErrorAt(text, offset, "the file is neither RDF nor a list of one term a line: "+problem)
			}
			rows = append(rows, TermRow{Term: term})
		}
		offset += len(line)
	}
	return b.AddRows(nil, rows)
}

// IsRemark reports whether a line of a list, or the first cell of a row, is a comment, a note or a rule, and so no term.
func IsRemark(text string) bool {
	text = fold(text)
	return strings.Trim(text, "-=_*—") == "" || slices.ContainsFunc([]string{"#", "```", "注:", "备注:", "说明:"}, func(start string) bool {
		return strings.HasPrefix(text, start)
	})
}

func isSeparator(r rune) bool { return strings.ContainsRune("\t\r\n,;|，；、｜", r) }

// splitTerms cuts a list into its terms, leaving out the marks that people put in an empty cell.
func splitTerms(list string) (terms []string) {
	start, depth := 0, 0
	keep := func(end int) {
		term := strings.TrimSpace(list[start:end])
		if folded := fold(term); strings.Trim(folded, `-—/\`) != "" && folded != "无" && folded != "暂无" && folded != "n/a" {
			terms = append(terms, term)
		}
	}
	for at, r := range list {
		switch {
		case r == '(' || r == '（':
			depth++
		case r == ')' || r == '）':
			depth = max(0, depth-1)
		case !isSeparator(r), depth > 0 && !unicode.IsControl(r):
		case r == ',' && at > 0 && isDigit(list[at-1]) && at+1 < len(list) && isDigit(list[at+1]): // 1,3-丁二烯
		default:
			keep(at)
			start = at + utf8.RuneLen(r)
		}
	}
	keep(len(list))
	return terms
}

func isDigit(c byte) bool { return c-'0' < 10 }

func termProblem(term string) string {
	switch {
	case utf8.RuneCountInString(term) > MaxTermLength:
		return fmt.Sprintf("the term is longer than %d characters", MaxTermLength)
	case fold(term) == "":
		return "the term is empty"
	case strings.ContainsFunc(term, isSeparator) && len(splitTerms(term)) > 1:
		return fmt.Sprintf("%q is several terms", term)
	case strings.ContainsFunc(term, func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError }):
		return "the term is not text"
	}
	return ""
}

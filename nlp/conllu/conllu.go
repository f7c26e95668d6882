// Package conllu reads and writes CoNLL-U, the file format of Universal Dependencies.
package conllu

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Token is one word line, without the columns that Zhubi has no use for.
type Token struct {
	Form, UPOS, XPOS string
	// Head is an index into the sentence: -1 for the root, and also where the file gives no number.
	Head     int
	Relation string
}

// Sentence is a list of words.
type Sentence []Token

// Forms returns the words as written.
func (s Sentence) Forms() []string {
	forms := make([]string, len(s))
	for i, token := range s {
		forms[i] = token.Form
	}
	return forms
}

// LineError reports a line that is not CoNLL-U.
type LineError struct {
	Line   int
	Reason string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// Read returns a file's sentences. It skips comments, multiword ranges and empty nodes.
func Read(r io.Reader) ([]Sentence, error) {
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	var sentences []Sentence
	number := 0
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n") {
		number++
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		if !utf8.ValidString(line) {
			return nil, &LineError{number, "not UTF-8; save the file as UTF-8"}
		}
		columns := strings.Split(line, "\t")
		if len(columns) != 10 {
			return nil, &LineError{number, fmt.Sprintf("CoNLL-U has 10 tab-separated columns, and this line has %d", len(columns))}
		}
		id, err := strconv.Atoi(columns[0])
		if err != nil && strings.IndexAny(columns[0], "-.") > 0 {
			continue
		}
		if id == 1 {
			sentences = append(sentences, nil)
		}
		last := len(sentences) - 1
		if last < 0 || id != len(sentences[last])+1 {
			return nil, &LineError{number, fmt.Sprintf("word ID %q is out of order; each sentence counts from 1", columns[0])}
		}
		head, _ := strconv.Atoi(columns[6])
		sentences[last] = append(sentences[last], Token{columns[1], columns[3], columns[4], max(head, 0) - 1, columns[7]})
	}
	return sentences, nil
}

// Write writes sentences, each followed by an empty line.
func Write(w io.Writer, sentences []Sentence) error {
	out := bufio.NewWriter(w)
	for _, sentence := range sentences {
		for i, t := range sentence {
			fmt.Fprintf(out, "%d\t%s\t_\t%s\t%s\t_\t%d\t%s\t_\t_\n",
				i+1, t.Form, cmp.Or(t.UPOS, "_"), cmp.Or(t.XPOS, "_"), t.Head+1, cmp.Or(t.Relation, "_"))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

package ontology

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/nlp/cilin/plaintext"
	"zhubi/ontology/rdf"
)

// PackInfo identifies a pack in reports. Version is a digest of its text.
type PackInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Pack is what one file says. It is immutable, and may go into any number of ontologies.
type Pack struct {
	PackInfo
	nodes    []node
	labels   []label
	links    []link
	disjoint [][]int32 // sets of mutually disjoint nodes
}

// node is a thing that the file mentions. A term of a word list has no IRI.
type node struct {
	iri string
	role
}

type role uint8

// A node takes the highest role that any statement gives it.
const (
	mentioned role = iota
	concept
	machinery // a property, a blank node, the ontology's header and the like
)

type label struct {
	node int32
	rank rank
	text string
}

type link struct {
	from, to int32
	relation Relation
}

// ErrNoConcepts is returned for a pack that would add nothing to an ontology.
var ErrNoConcepts = errors.New("it has no concepts: expected classes, SKOS concepts or individuals, or one term a line")

// Read reads an RDF document or a list of one term a line, told apart by content.
// Nil predicates mean DefaultPredicates.
func Read(r io.Reader, name string, predicates Predicates) (*Pack, error) {
	text, err := rdf.ReadText(r)
	if err != nil {
		return nil, err
	}
	lines := plaintext.UnixLines(text)
	digest := sha256.Sum256([]byte(lines))
	info := PackInfo{name, hex.EncodeToString(digest[:6])}
	syntax, isRDF := rdf.Detect(lines)
	if !isRDF {
		return readTermList(lines, info)
	}
	read, err := syntax.Reader()
	if err != nil {
		return nil, err
	}
	builder := NewBuilder(predicates)
	// The version keeps apart the relative IRIs of two files of one name.
	if err := read(lines, "pack://"+info.Version+"/"+url.PathEscape(name), builder.Add); err != nil {
		return nil, err
	}
	return builder.Pack(info), nil
}

// Validate returns ErrNoConcepts if the pack has none.
func (p *Pack) Validate() error {
	for _, n := range p.nodes {
		if n.role == concept {
			return nil
		}
	}
	return ErrNoConcepts
}

// MaxTermLength is the most characters in a line of a term list.
const MaxTermLength = 100

func readTermList(text string, info PackInfo) (*Pack, error) {
	pack := &Pack{PackInfo: info}
	offset := 0
	for line := range strings.Lines(text) {
		term := strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '"' || isSeparator(r) })
		if term != "" && term[0] != '#' {
			if problem := termProblem(term); problem != "" {
				return nil, rdf.ErrorAt(text, offset, "the file is neither RDF nor a list of one term a line: "+problem)
			}
			pack.labels = append(pack.labels, label{int32(len(pack.nodes)), chineseName, strings.Clone(term)})
			pack.nodes = append(pack.nodes, node{role: concept})
		}
		offset += len(line)
	}
	return pack, nil
}

func isSeparator(r rune) bool { return strings.ContainsRune("\t,;，；、", r) }

func termProblem(term string) string {
	if utf8.RuneCountInString(term) > MaxTermLength {
		return fmt.Sprintf("the line is longer than %d characters", MaxTermLength)
	}
	var previous rune
	for _, r := range term {
		// A comma after a digit is part of a name such as 1,3-丁二烯.
		if isSeparator(r) && (r != ',' || !unicode.IsDigit(previous)) {
			return fmt.Sprintf("%q divides the line into several", r)
		}
		if unicode.IsControl(r) || r == utf8.RuneError {
			return "the line is not text"
		}
		previous = r
	}
	return ""
}

package rdf

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const sample = `@prefix : <http://e/> . BASE <http://e/a/b>
:电压 a <../量> ; :名 "电\u538B"@ZH, '''伏
特''' ; :值 -1.5, 2e3, true ; :表 (_:x [ :p\.q "1"^^:t ]) . # 注释`

func lines(triples []Triple) string {
	var text strings.Builder
	for _, triple := range triples {
		text.WriteString(triple.String() + "\n")
	}
	return text.String()
}

func TestTurtle(t *testing.T) {
	triples, err := distinctTriples(ReadTurtle, sample, "")
	got := strings.NewReplacer("http://e/", "", RDF, "", XSD, "").Replace(lines(triples))
	want := `<电压> <type> <量> .
<电压> <名> "电压"@zh .
<电压> <名> "伏\n特" .
<电压> <值> "-1.5"^^<decimal> .
<电压> <值> "2e3"^^<double> .
<电压> <值> "true"^^<boolean> .
_:g1 <first> _:bx .
_:g1 <rest> _:g2 .
_:g3 <p.q> "1"^^<t> .
_:g2 <first> _:g3 .
_:g2 <rest> <nil> .
<电压> <表> _:g1 .
`
	if err != nil || got != want {
		t.Errorf("error %v, triples:\n%s", err, got)
	}
}

func TestErrorsSayWhere(t *testing.T) {
	const head = "@prefix : <http://e/> .\r\n"
	for text, want := range map[string]string{
		":电压 :名 \"伏特 .\n":                   "line 2, column 8: the string has no closing",
		":a :b :c .\n:甲 x:b :c .":           `line 3, column 4: the prefix "x:"`,
		":a :b \"c\"；":                      "line 2, column 10: expected \".\" to end the statement, found '；' (type punctuation",
		":a :b :c":                          "found the end of the file",
		":a :b " + strings.Repeat("(", 1e6): "line 2, column 207: brackets are nested deeper",
		strings.Repeat("[ :p ", 1e5):        "nested deeper",
		":" + strings.Repeat("a", 1<<20) + " :b 1" + strings.Repeat(",1", 2000): "pass the limit",
	} {
		if err := ReadTurtle(head+text, "", func(Triple) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]Syntax{
		sample: Turtle, "# 注释\n<a:a> <a:b> <a:c> .": Turtle, "_:a <a:b> 1 .": Turtle, "PREFIX : <a:>": Turtle,
		`<?xml version="1.0"?>`: RDFXML, `<rdf:RDF xmlns="">`: RDFXML, ` [ {"@id": "a"} ]`: JSONLD,
		"电压\nprefix sum\nbase class\nstd::vector": "", "": "",
	} {
		if got, ok := Detect(text); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// checkAnyText requires a syntax error, or triples that survive being written as N-Triples.
func checkAnyText(t *testing.T, text string) {
	for _, read := range []Reader{ReadTurtle, ReadNTriples, RDFXML.read, OWLXML.read, JSONLD.read} {
		triples, err := distinctTriples(read, text, "http://e/")
		if err != nil {
			if _, ok := errors.AsType[*SyntaxError](err); !ok {
				t.Fatalf("%q: %v", text, err)
			}
			continue
		}
		again, err := distinctTriples(ReadNTriples, lines(triples), "")
		if utf8.ValidString(text) && (err != nil || !slices.EqualFunc(triples, again, sameButForBlanks)) {
			t.Fatalf("%q: written as %s, read back as %v (%v)", text, lines(triples), again, err)
		}
	}
}

func sameButForBlanks(a, b Triple) bool {
	same := func(x, y Term) bool { return x == y || x.Kind == Blank && y.Kind == Blank }
	return same(a.Subject, b.Subject) && a.Predicate == b.Predicate && same(a.Object, b.Object)
}

// TestDamagedDocuments is a short seeded fuzz: it cuts, overwrites and splices a sample of each syntax.
func TestDamagedDocuments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{sample, rdfXMLSample, owlXMLSample, jsonSample} {
		for range 500 {
			from, source := random.IntN(len(text)), random.IntN(len(text))
			to := min(len(text), from+random.IntN(4))
			checkAnyText(t, text[:from])
			checkAnyText(t, text[:from]+string(text[source])+text[to:])
			checkAnyText(t, text[:from]+text[source:])
		}
	}
}

func FuzzReaders(f *testing.F) {
	f.Add(sample)
	f.Add(`<a:a> <a:b> "c\t"@en-GB . # d` + "\n_:a <a:b> _:c .")
	for _, text := range samples() {
		f.Add(text)
	}
	f.Fuzz(checkAnyText)
}

package ontology

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"zhubi/nlp"
	"zhubi/ontology/rdf"
)

// generatedXML says what generated does, as Protégé would write it.
func generatedXML(concepts, branching int) string {
	var text strings.Builder
	fmt.Fprintf(&text, `<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="%s" xmlns:rdfs="%s" xmlns:owl="%s" xmlns:skos="%s" xmlns:dct="%s">`, rdf.RDF, rdf.RDFS, rdf.OWL, rdf.SKOS, rdf.DCTerms)
	for i := range concepts {
		fmt.Fprintf(&text, `
    <owl:Class rdf:about="http://example.org/c%d">
        <rdfs:label xml:lang="zh">概念%[1]d</rdfs:label>
        <skos:altLabel xml:lang="zh">别名%[1]d</skos:altLabel>
        <rdfs:subClassOf rdf:resource="http://example.org/c%d"/>
        <dct:requires rdf:resource="http://example.org/c%d"/>
    </owl:Class>`, i, max(0, i-1)/branching, max(0, i-1))
	}
	return text.String() + "\n</rdf:RDF>\n"
}

// BenchmarkLoad100000Concepts times everything between the file and grading. The rdflib cases time only its parsing,
// and report that as parse-s. They use $PYTHON, or else python3.
func BenchmarkLoad100000Concepts(b *testing.B) {
	for _, syntax := range []struct {
		name     string
		generate func(concepts, branching int) string
	}{{"turtle", generated}, {"xml", generatedXML}} {
		b.Run(syntax.name+"/zhubi", func(b *testing.B) {
			text := syntax.generate(100_000, 8)
			b.ReportAllocs()
			for b.Loop() {
				nlp.NewTerms(New(pack(b, text)).Labels())
			}
		})
		b.Run(syntax.name+"/rdflib", func(b *testing.B) {
			python := "python3"
			if chosen := os.Getenv("PYTHON"); chosen != "" {
				python = chosen
			}
			if exec.Command(python, "-c", "import rdflib").Run() != nil {
				b.Skip("needs Python with rdflib")
			}
			file := filepath.Join(b.TempDir(), "generated")
			if err := os.WriteFile(file, []byte(syntax.generate(100_000, 8)), 0o600); err != nil {
				b.Fatal(err)
			}
			const script = "import rdflib, sys, time; t = time.process_time(); rdflib.Graph().parse(sys.argv[1], format=sys.argv[2]); print(time.process_time() - t)"
			for b.Loop() {
				out, err := exec.Command(python, "-c", script, file, syntax.name).Output()
				seconds, _ := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
				if err != nil || seconds == 0 {
					b.Fatalf("rdflib printed %q (%v)", out, err)
				}
				b.ReportMetric(seconds, "parse-s")
			}
		})
	}
}

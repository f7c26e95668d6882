package rdf

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/piprate/json-gold/ld"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

func (s Syntax) read(text, base string, emit func(Triple)) error {
	_, err := s.Parse(text, base, emit)
	return err
}

const xmlNames = ` xmlns:rdf="` + RDF + `" xmlns:rdfs="` + RDFS + `" xmlns:owl="` + OWL + `" xmlns="http://e/o#" xml:base="http://e/o"`

// One ontology in each syntax.
const (
	turtleSample = `@prefix : <http://e/o#> . @prefix rdfs: <` + RDFS + `> . @prefix owl: <` + OWL + `> .
<http://e/o> a owl:Ontology .
:栈 a owl:Class ; rdfs:label "栈"@zh-cn, "a & b" ; :容量 8 ;
  rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :前驱 ; owl:someValuesFrom <http://e/o#线性%20表> ] .
[] a owl:AllDisjointClasses ; owl:members (:栈 :队列 :堆) .`
	rdfXMLSample = `<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [ <!ENTITY o "&e;o#"> <!-- <!ENTITY e "x"> --> <!ENTITY e 'http://e/' > ]>
<rdf:RDF` + xmlNames + `><owl:Ontology rdf:about=""/>
<owl:Class rdf:ID="栈" rdfs:label="a &amp; b"><rdfs:label xml:lang="zh_CN"><![CDATA[栈]]></rdfs:label>
  <容量 rdf:datatype="` + XSD + `integer">8</容量>
  <rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="&o;前驱"/><owl:someValuesFrom rdf:resource="#线性 表"/></owl:Restriction></rdfs:subClassOf>
</owl:Class>
<owl:AllDisjointClasses><owl:members rdf:parseType="Collection">
  <rdf:Description rdf:about="#栈"/><rdf:Description rdf:about="#队列"/><rdf:Description rdf:about="#堆"/>
</owl:members></owl:AllDisjointClasses></rdf:RDF>`
	owlXMLSample = `<Ontology xmlns="` + OWL + `" xml:base="http://e/o" ontologyIRI="http://e/o"><Prefix name="" IRI="http://e/o#"/>
<Declaration><Class IRI="#栈"/></Declaration>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#栈</IRI>
  <Literal xml:lang="zh-CN" datatypeIRI="` + RDF + `PlainLiteral">栈</Literal></AnnotationAssertion>
<AnnotationAssertion><Annotation><AnnotationProperty IRI="#by"/><Literal>x</Literal></Annotation>
  <AnnotationProperty abbreviatedIRI="rdfs:label"/><AbbreviatedIRI>:栈</AbbreviatedIRI><Literal>a &amp; b</Literal></AnnotationAssertion>
<DataPropertyAssertion><DataProperty IRI="#容量"/><NamedIndividual IRI="#栈"/><Literal datatypeIRI="` + XSD + `integer">8</Literal></DataPropertyAssertion>
<SubClassOf><Class abbreviatedIRI=":栈"/><ObjectSomeValuesFrom><ObjectProperty IRI="#前驱"/><Class IRI="#线性 表"/></ObjectSomeValuesFrom></SubClassOf>
<DisjointClasses><Class IRI="#栈"/><Class IRI="#队列"/><Class IRI="#堆"/></DisjointClasses></Ontology>`
	jsonSample = `{"@context": {"@vocab": "http://e/o#", "o": "http://e/o#", "owl": "` + OWL + `", "rdfs": "` + RDFS + `"}, "@graph": [
{"@id": "http://e/o", "@type": "owl:Ontology"},
{"@id": "o:栈", "@type": "owl:Class", "rdfs:label": [{"@value": "栈", "@language": "zh-CN"}, "a & b"], "容量": 8},
{"@type": "owl:Restriction", "owl:onProperty": {"@id": "o:前驱"}, "owl:someValuesFrom": {"@id": "http://e/o#线性%20表"},
 "@reverse": {"rdfs:subClassOf": {"@id": "o:栈"}}},
{"@type": "owl:AllDisjointClasses", "owl:members": {"@list": [{"@id": "o:栈"}, {"@id": "o:队列"}, {"@id": "o:堆"}]}}]}`
)

func samples() map[Syntax]string {
	return map[Syntax]string{Turtle: turtleSample, RDFXML: rdfXMLSample, OWLXML: owlXMLSample, JSONLD: jsonSample}
}

func TestEverySyntaxGivesOneGraph(t *testing.T) {
	want, _ := distinctTriples(ReadTurtle, turtleSample, "")
	for syntax, text := range samples() {
		detected, _ := Detect(text)
		got, err := distinctTriples(detected.read, text, "file:///x")
		if detected != syntax || err != nil || len(got) != 17 || !isomorphic(got, want, map[Term]Term{}) {
			t.Errorf("%s read as %s (%v):\n%s", syntax, detected, err, lines(got))
		}
	}
}

func TestExpandedJSONNeedsNoExpanding(t *testing.T) {
	var document any
	if err := json.Unmarshal([]byte(jsonSample), &document); err != nil {
		t.Fatal(err)
	}
	nodes, _ := ld.NewJsonLdProcessor().Expand(document, nil)
	text, _ := json.Marshal(nodes)
	got, err := distinctTriples(JSONLD.read, string(text), "")
	want, _ := distinctTriples(ReadTurtle, turtleSample, "")
	if err != nil || !isExpanded(nodes[3]) || isExpanded(nodes[2]) || isExpanded(document) || !isomorphic(got, want, map[Term]Term{}) {
		t.Errorf("%s\ngives %s (%v)", text, lines(got), err)
	}
}

func TestLongJSONGraphsKeepTheirContext(t *testing.T) {
	nodes := strings.Repeat(`{"p": {"@id": "_:shared"}},`, 2500) + `{"@id": "_:shared", "p": 1}`
	got, err := distinctTriples(JSONLD.read, `{"@graph": [`+nodes+`], "@id": "a:g", "p": 2, "@context": {"p": "a:p"}}`, "")
	if err != nil || len(got) != 2502 || got[1].Object != got[2501].Subject {
		t.Errorf("%d triples (%v)", len(got), err)
	}
}

func TestXMLEncodings(t *testing.T) {
	for _, c := range []struct {
		declared string
		saved    encoding.Encoding
	}{
		{"GBK", simplifiedchinese.GBK}, {"gb2312", unicode.UTF8}, {"UTF-8", simplifiedchinese.GBK}, {"Big5", traditionalchinese.Big5},
		{"UTF-8", unicode.UTF8BOM}, {"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	} {
		data, _ := c.saved.NewEncoder().String(`<?xml version="1.0" encoding="` + c.declared + `"?><owl:Class` + xmlNames + ` rdf:about="#功率"/>`)
		text, _ := ReadText(strings.NewReader(data))
		syntax, _ := Detect(text)
		if got, err := distinctTriples(syntax.read, text, ""); err != nil || len(got) != 1 || got[0].Subject.Value != "http://e/o#功率" {
			t.Errorf("%s saved as %v: %v (%v)", c.declared, c.saved, got, err)
		}
	}
}

func TestNothingIsFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Error("fetched", r.URL) }))
	defer server.Close()
	for text, kind := range map[string]SkippedKind{
		`{"@context": "URL", "@id": "a:a", "a:b": 1}`:                                                 RemoteContext,
		`{"@context": {"@version": 1.1, "@import": "URL"}, "@id": "a:a", "a:b": 1}`:                   RemoteContext,
		`<!DOCTYPE r SYSTEM "URL"><owl:Class` + xmlNames + `/>`:                                       ExternalEntity,
		`<!DOCTYPE r [<!ENTITY e SYSTEM "URL">]><owl:Class` + xmlNames + `>&e;</owl:Class>`:           ExternalEntity,
		`<!DOCTYPE r [<!ENTITY % e PUBLIC "p" 'URL'> %e;]><owl:Class` + xmlNames + ` rdf:about="#"/>`: ExternalEntity,
	} {
		text = strings.ReplaceAll(text, "URL", server.URL+"/x")
		syntax, _ := Detect(text)
		triples := 0
		skipped, err := syntax.Parse(text, "", func(Triple) { triples++ })
		if err != nil || triples != 1 || !slices.Equal(skipped, []Skipped{{kind, server.URL + "/x"}}) {
			t.Errorf("%s: %d triples, skipped %v (%v)", text, triples, skipped, err)
		}
	}
}

func TestBadXMLAndJSON(t *testing.T) {
	doubling := `<!ENTITY e0 "0123456789">`
	for i := range 40 {
		doubling += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;">`, i+1, i)
	}
	const root = "<rdf:RDF" + xmlNames + ">\n"
	for text, want := range map[string]string{
		root + "<类>\n  </错>":                               "line 3, column 3: expected </类>, found </错>",
		root + "<类>":                                       "found the end of the file",
		root + " <x:类/>":                                   `line 2, column 2: the prefix "x"`,
		root + `<类 rdf:about="&x;"/>`:                      "line 2, column 18: the XML is not well formed",
		root + strings.Repeat("<a><b>", 1e5):               "nested deeper than the limit",
		"<!DOCTYPE r [" + doubling + "]>" + root:           "entities expand past the limit",
		`<!DOCTYPE r [<!ENTITY a "&a;">]>` + root:          "refers to itself",
		`<?xml version="1.0"?><catalog/>`:                  "not RDF/XML",
		"<Ontology >\n<SubClassOf><Class/></SubClassOf>":   "line 2, column 1: <SubClassOf> lacks",
		"{\n\"甲\": 1,,}":                                   "line 2, column 8: the JSON is not well formed",
		`[{"@id": "a:a"}] x`:                               "line 1, column 18",
		`[{"@id": "a:a"}`:                                  "not well formed",
		`{"@id": 1}`:                                       "not valid JSON-LD",
		strings.Repeat(`{"a":`, 1e5):                       "nested deeper than the limit",
		"Prefix(:=<http://e/>)\nOntology(<http://e/>)":     "Functional Syntax",
		"Prefix: : <http://e/>\nOntology: <http://e/>":     "Manchester",
		"<!DOCTYPE html>\n<html><body>a.owl</body></html>": "HTML",

		`<!DOCTYPE r [<!ENTITY a "` + strings.Repeat("a", 1e5) + `">]>` + root + strings.Repeat("&a;", 1e4):         "with its entities written out",
		`{"@context": {"p": "a:` + strings.Repeat("a", 1e6) + `"}, "@type": [` + strings.Repeat(`"p:a",`, 1e4) + "": "could pass the limit",
	} {
		syntax, _ := Detect(text)
		if err := syntax.read(text, "http://e/", func(Triple) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", strings.TrimPrefix(text, root), err, want)
		}
	}
	if _, ok := errors.AsType[*UnsupportedError](Syntax("n3").read("", "", nil)); !ok {
		t.Error("an unknown syntax was read")
	}
}

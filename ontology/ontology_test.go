package ontology

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"zhubi/internal/sharedtest"
	"zhubi/nlp"
	"zhubi/ontology/rdf"
)

const prefixes = `@prefix : <http://example.org/> . @prefix rdfs: <` + rdf.RDFS + `> . @prefix owl: <` + rdf.OWL + `> .
@prefix skos: <` + rdf.SKOS + `> . @prefix dct: <` + rdf.DCTerms + `> . @prefix rdf: <` + rdf.RDF + `> .
`

func pack(t testing.TB, text string) *Pack {
	t.Helper()
	p, err := Read(strings.NewReader(text), "test", nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func graph(t testing.TB, turtle string) *Ontology {
	t.Helper()
	return New(pack(t, prefixes+turtle))
}

func only(t testing.TB, o *Ontology, label string) Concept {
	t.Helper()
	concepts := o.Lookup(label)
	if len(concepts) != 1 {
		t.Fatalf("%s names %d concepts", label, len(concepts))
	}
	return concepts[0]
}

func names(o *Ontology, concepts []Concept) string {
	var all []string
	for _, c := range concepts {
		all = append(all, o.Name(c))
	}
	return strings.Join(all, " ")
}

func TestNamesAndSynonyms(t *testing.T) {
	o := graph(t, `
		:x a owl:Ontology ; rdfs:label "本体" .
		:p a owl:ObjectProperty ; rdfs:label "属性" .
		:a a owl:Class ; rdfs:label "Transformer"@en, "変圧器"@ja, "變壓器"@zh-TW, "变压器"@zh-CN ; skos:altLabel "主变" ;
			rdfs:subClassOf owl:Thing, [ a owl:Restriction ] .
		:母线 a skos:Concept ; owl:sameAs :汇流排 .
		<http://example.org/%E7%94%B5%E6%B5%81> a owl:NamedIndividual .
		:电压_1 rdfs:label "电压" .
		:Opaque a rdfs:Class .`)
	if got, want := strings.Join(o.Labels(), " "), "变压器 主变 transformer 母线 汇流排 电流 电压"; got != want || o.Len() != 5 {
		t.Errorf("%d concepts with labels %q, want 5 with %q", o.Len(), got, want)
	}
	c := only(t, o, "ＴＲＡＮＳＦＯＲＭＥＲ")
	if o.Name(c) != "变压器" || !slices.Equal(o.Synonyms(c), []string{"主变", "transformer"}) || o.Parents(c) != nil {
		t.Errorf("name %q, synonyms %v, parents %v", o.Name(c), o.Synonyms(c), o.Parents(c))
	}
	if only(t, o, "母線") != only(t, o, "汇流排") || o.Name(4) != "Opaque" {
		t.Error("equivalent classes are apart, or an unlabelled concept has no name")
	}
}

func TestLinks(t *testing.T) {
	o := graph(t, `:甲 rdfs:subClassOf :乙 ; skos:broader :乙, :丙 ; dct:isPartOf :丁 ; dct:requires :戊 .
		:己 skos:narrower :乙 . :庚 a :甲 ; dct:isRequiredBy :甲 . :己 rdfs:subClassOf :乙 .`)
	c := only(t, o, "甲")
	for want, got := range map[string][]Concept{"乙 丙": o.Parents(c), "庚": o.Children(c), "丁": o.Wholes(c),
		"戊 庚": o.Prerequisites(c), "甲": o.Parts(only(t, o, "丁"))} {
		if names(o, got) != want {
			t.Errorf("got %q, want %q", names(o, got), want)
		}
	}
	if !o.IsA(only(t, o, "庚"), only(t, o, "己")) || o.IsA(c, only(t, o, "丁")) || o.IsA(only(t, o, "乙"), c) {
		t.Error("IsA is wrong")
	}
}

func TestRivals(t *testing.T) {
	o := graph(t, `:根 skos:narrower :功率, :图, :目录 .
		:功率 skos:narrower :有功, :无功 .
		:图 skos:narrower :有向图, :无向图, :无环图 . :有向无环图 skos:broader :有向图, :无环图 .
		:目录 skos:narrower :一, :二, :三, :四, :五, :六, :七, :八, :九, :十, :百, :千, :万 .
		:一 owl:disjointWith :二 .
		[] a owl:AllDisjointClasses ; owl:members (:三 :四 :五) .
		[] a owl:AllDisjointClasses ; owl:members _:loop . _:loop rdf:first :六 ; rdf:rest _:loop .`)
	for term, want := range map[string]string{"有功": "无功", "功率": "", "有向图": "无向图", "二": "一", "四": "三 五", "六": ""} {
		if got := names(o, o.Rivals(only(t, o, term))); got != want {
			t.Errorf("rivals of %s: %q, want %q", term, got, want)
		}
	}
}

func TestMerging(t *testing.T) {
	base := pack(t, prefixes+`:a rdfs:label "树" ; rdfs:subClassOf :结构 .`)
	extension := pack(t, prefixes+`:a skos:altLabel "树形结构" . :b rdfs:label "树" .`)
	o := New(pack(t, "# 术语\n结构\n\n 堆 \n堆\n1,3-丁二烯,\n"), base, extension, base)
	if got := names(o, o.Parents(only(t, o, "树形结构"))); got != "结构" {
		t.Errorf("parents through another pack's synonym: %q", got)
	}
	only(t, o, "结构")
	only(t, o, "1,3-丁二烯")
	if len(o.Lookup("树")) != 2 || o.Len() != 5 || len(o.Packs()) != 3 {
		t.Errorf("%d concepts, labels %v, packs %v", o.Len(), o.Labels(), o.Packs())
	}
	if alone := New(base); alone.Len() != 2 || alone.Lookup("树形结构") != nil {
		t.Error("merging changed a pack")
	}
}

func TestNilAndEmptyOntologies(t *testing.T) {
	for _, o := range []*Ontology{nil, {}, New()} {
		_, known := o.Similarity("甲", "甲")
		if known || o.Len()+len(o.Labels())+len(o.Packs())+len(o.Rivals(0))+len(o.Synonyms(0))+len(o.Parents(0))+len(o.Path("甲", "乙")) != 0 ||
			o.Name(0) != "" || o.IsA(0, 1) || o.From("甲").To(0) != 0 {
			t.Error("an empty ontology knows something")
		}
	}
}

func TestWaysOfSavingGiveOneVersion(t *testing.T) {
	for _, text := range []string{prefixes + ":甲 rdfs:subClassOf :乙 .\n", "电压\n电流\n"} {
		gb, _ := simplifiedchinese.GB18030.NewEncoder().String(text)
		for _, saved := range []string{gb, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n")} {
			if p := pack(t, saved); p.Version != pack(t, text).Version || New(p).Len() != 2 {
				t.Errorf("%q was read differently", saved)
			}
		}
	}
}

func TestBadFilesAreNotTermLists(t *testing.T) {
	for _, text := range []string{"术语,同义词\n电压,电位差", "电压\t电位差", "PK\x03\x04", "我的本体\n" + prefixes, ":甲 rdfs:subClassOf :乙 .", strings.Repeat("长", 101)} {
		_, err := Read(strings.NewReader(text), "test", nil)
		if _, ok := errors.AsType[*rdf.SyntaxError](err); !ok {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
	if err := pack(t, prefixes+":a :b :c .").Validate(); !errors.Is(err, ErrNoConcepts) {
		t.Errorf("a pack without concepts: %v", err)
	}
}

func TestOtherPeoplesOntologies(t *testing.T) {
	for file, want := range map[string]int{"cs-vocabulary.ttl": 27, "hxa.nt": 27, "geologic-time-skos.ttl": 160} {
		text, err := os.ReadFile(sharedtest.Path(t, "ontologies/"+file))
		if err != nil {
			t.Fatal(err)
		}
		o := New(pack(t, string(text)))
		chinese := slices.DeleteFunc(slices.Clone(o.Labels()), func(label string) bool { return !nlp.HasHan(label) })
		if o.Len() < want || len(chinese) < want {
			t.Errorf("%s: %d concepts and %d Chinese labels, want %d or more", file, o.Len(), len(chinese), want)
		}
	}
}

func TestBundledPacksLoadWithEveryConceptNamed(t *testing.T) {
	if !slices.Contains(BundledNames(), "power-systems") {
		t.Fatalf("bundled: %v", BundledNames())
	}
	for _, name := range BundledNames() {
		p, err := Bundled(name)
		if err != nil || p.Validate() != nil {
			t.Fatalf("%s: %v", name, err)
		}
		o := New(p)
		for c := range Concept(o.Len()) {
			if !slices.Contains(o.Lookup(o.Name(c)), c) {
				t.Errorf("%s: %s cannot be looked up", name, o.Name(c))
			}
		}
	}
	if _, err := Bundled("../doc"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("unknown pack: %v", err)
	}
}

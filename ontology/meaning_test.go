package ontology

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zhubi/ontology/rdf"
)

func mapped(t *testing.T, turtle string, entries ...string) *Pack {
	t.Helper()
	mapping, err := ReadPredicates(strings.NewReader(strings.Join(entries, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	p, err := Read(strings.NewReader(prefixes+turtle), "test", mapping)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// describe lists everything that the ontology says, in a fixed order.
func describe(o *Ontology) string {
	var facts []string
	for c := range Concept(o.Len()) {
		for _, synonym := range o.Synonyms(c) {
			facts = append(facts, o.Name(c)+"="+synonym)
		}
		for sign, others := range map[string][]Concept{"<": o.Parents(c), "@": o.Wholes(c), ">": o.Prerequisites(c), "!": o.Rivals(c)} {
			for _, other := range others {
				facts = append(facts, o.Name(c)+sign+o.Name(other))
			}
		}
	}
	slices.Sort(facts)
	return strings.Join(facts, " ")
}

func TestMeanings(t *testing.T) {
	const xl = "@prefix xl: <" + skosXL + "> . "
	for turtle, want := range map[string]string{
		`:甲 :属于 :乙 ; :前驱 :丙 ; :別名 "子、丑；1,3-丁二烯" ; :同义 :寅 . :丁 :包含 :甲 .`:                                                      "甲<乙 甲=1,3-丁二烯 甲=丑 甲=子 甲=寅 甲>丙 甲@丁",
		`:甲 <http://x/%E5%89%8D%E9%A9%B1> <http://x/%D2%D2> ; :has_Part "丙" . :c rdfs:label "丙" .`:                           "丙@甲 甲>乙",
		`:甲 :R1 :乙 . :R1 rdfs:label "先修"@zh .`:                                                                               "甲>乙",
		`:甲 :p :乙 ; :q :丙 . :p rdfs:subPropertyOf :r . :r rdfs:subPropertyOf skos:broader . dct:isPartOf owl:inverseOf :q .`: "丙@甲 甲<乙",

		`:甲 rdfs:subClassOf [ owl:onProperty :前驱 ; owl:someValuesFrom [ owl:intersectionOf (:乙 :丙) ] ] .`:     "甲>丙 甲>乙",
		`:甲 rdfs:subClassOf [ owl:onProperty [ owl:inverseOf dct:hasPart ] ; owl:hasValue :乙 ] .`:             "甲@乙",
		`:甲 rdfs:subClassOf [ owl:onProperty :包含 ; owl:onClass :乙 ; owl:maxQualifiedCardinality 1 ] .`:        "",
		`:甲 rdfs:subClassOf [ owl:onProperty :包含 ; owl:onClass :乙 ; owl:qualifiedCardinality 2 ] .`:           "乙@甲",
		`:甲 owl:equivalentClass [ owl:intersectionOf (:乙 [ owl:onProperty :前驱 ; owl:someValuesFrom :丙 ]) ] .`: "甲<乙 甲>丙",
		`:甲 owl:equivalentClass [ owl:unionOf (:乙 :丙) ] . :丁 rdfs:subClassOf [ owl:unionOf (:乙 :丙) ] .`:       "丙<甲 乙<甲",
		`:甲 owl:disjointUnionOf (:乙 :丙) .`:                                                                      "丙!乙 丙<甲 乙!丙 乙<甲",
		`:甲 rdfs:subClassOf [ owl:complementOf :乙 ] .`:                                                          "乙!甲 甲!乙",
		`:甲 rdfs:subClassOf _:r . _:r owl:onProperty :属于 ; owl:someValuesFrom _:r ; owl:intersectionOf (_:r) .`: "",
		`:甲 a owl:Class, owl:ObjectProperty, owl:NamedIndividual ; rdfs:subClassOf :乙 . :丙 :甲 :丁 .`:             "甲<乙",
		xl + `:a xl:prefLabel :l ; xl:altLabel [ xl:literalForm "乙"@zh ] . :l xl:literalForm "甲"@zh .`:          "甲=乙",
		`<http://example.org/%E7%94%B2> :属于 :乙 . :乙 :属于 :丙 . :丁 :前驱 :甲 . :甲 :别名 "子" ; skos:broader :乙 .`:        "丁>甲 乙<丙 甲<乙 甲=子",
		`<http://x/o#I/O设备> rdfs:subClassOf :设备 .`:                                                              "I/O设备<设备",
		`:甲 owl:equivalentClass :乙 .`:                                                                           "",
		`:甲 owl:equivalentClass :乙 ; skos:altLabel "乙" . :乙 skos:broader :丙 .`:                                  "甲<丙 甲=乙",
		`:甲 owl:equivalentClass :Q1 . :乙 owl:equivalentClass :Q1 . :Q1 skos:broader :丙 .`:                       "甲<丙",
		`:甲 owl:equivalentClass :乙 ; skos:broader :丙 . :乙 skos:broader :丙 . :丙 skos:broader :丁 .`:               "丙<丁 乙<丙 甲<丙",
		`:甲 owl:equivalentClass :乙 ; skos:altLabel "heap" . :乙 skos:altLabel "heap" .`:                          "乙=heap 甲=heap",
	} {
		if got := describe(graph(t, turtle)); got != want {
			t.Errorf("%s\ngot %q, want %q", turtle, got, want)
		}
	}
}

func TestMappings(t *testing.T) {
	const turtle = `:甲 :先学 :乙 ; :叫法 "子" ; :R1 :丙 ; :属于 :丁 ; owl:equivalentClass :戊 . :R1 rdfs:label "位于" .`
	for entries, want := range map[string]string{
		"": "甲<丁",
		"# 注释\n先学＝前驱\n<http://example.org/叫法> = Synonym\n位于=part_of\n属于=ignore": "甲=子 甲>乙 甲@丙",
		"戊~甲=同义词":                     "甲<丁 甲=戊",
		"甲 ~ 戊=disjoint":              "戊!甲 甲!戊 甲<丁",
		"owl:equivalentClass=synonym": "甲<丁 甲=戊",
	} {
		p := mapped(t, turtle, entries)
		if got := describe(New(p)); got != want || p.Check().UnusedMappings != nil || entries != "" && p.Version == mapped(t, turtle).Version {
			t.Errorf("%q: got %q, want %q; report %+v", entries, got, want, p.Check())
		}
	}
	if _, err := ReadPredicates(strings.NewReader("a=name\nb=father")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("an unknown meaning: %v", err)
	}
}

const troubled = `<http://example.org/> a owl:Ontology ; owl:imports <http://example.org/other>, <http://example.org/> ; :作者 "某" .
	:甲 rdfs:subClassOf :乙 ; :难度 3 ; rdfs:comment "注" ; :前驱 "漏" ; owl:equivalentClass :丙 . :丙 owl:equivalentClass :甲 .
	:乙 rdfs:subClassOf :甲 ; skos:altLabel "丙" . :C1 a owl:Class .`

func TestCheck(t *testing.T) {
	r := mapped(t, troubled, "错字=name", "甲~无此=synonym").Check()
	got := fmt.Sprint(r.Concepts, r.Unmapped, r.UnusedMappings, r.Skipped, r.Unnamed, r.Undefined, r.Cycles, r.Ambiguous, r.Equivalences)
	want := "5 [{难度 http://example.org/难度 ignored 1 甲 → 3}] [甲~无此 错字] [{import http://example.org/other}] [http://example.org/C1] [漏] " +
		"[{is a [甲 乙]}] [{丙 [乙 丙]}] [{甲 丙 甲 ~ 丙}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if confirmed := mapped(t, troubled, r.Equivalences[0].Key+"=related").Check(); confirmed.Equivalences != nil || confirmed.Concepts != 5 {
		t.Errorf("a refused equivalence: %+v", confirmed)
	}
	if o := New(mapped(t, troubled)); names(o, o.Roots()) != "漏 丙 C1 甲" {
		t.Errorf("roots: %s", names(o, o.Roots()))
	}
}

func TestSpreadsheetExtendsAnotherPack(t *testing.T) {
	b := NewBuilder(nil)
	err := b.AddRows([]string{"同义词", "上位概念", "前驱"}, []TermRow{
		{"链栈", []string{"链式栈", "下推表", "无"}}, {"堆栈", []string{"下推表", "", "数组，链表"}}})
	if err != nil {
		t.Fatal(err)
	}
	base := pack(t, prefixes+`:栈 skos:altLabel "堆栈" .`)
	if got, want := describe(New(b.Pack("sheet"), base)), "栈=下推表 栈=堆栈 栈>数组 栈>链表 链栈<栈 链栈=链式栈"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// TestAnyGraph is a short seeded fuzz of the builder, with statements that make no sense together.
func TestAnyGraph(t *testing.T) {
	nodes := strings.Fields(":甲 :乙 :c _:a _:b :前驱 owl:Thing owl:Class owl:AllDisjointClasses rdf:nil skos:broader")
	predicates := strings.Fields("a rdf:first rdf:rest owl:members owl:onProperty owl:someValuesFrom owl:intersectionOf owl:unionOf " +
		"owl:disjointUnionOf owl:complementOf owl:inverseOf rdfs:subPropertyOf rdfs:subClassOf owl:equivalentClass owl:sameAs rdfs:label :前驱 :c :同义")
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 500 {
		var turtle strings.Builder
		for range 25 {
			fmt.Fprintln(&turtle, pick(nodes), pick(predicates), pick(append(nodes, `"甲"`, `""`)), ".")
		}
		p := pack(t, prefixes+turtle.String())
		o := New(p)
		if describe(o) != describe(New(pack(t, prefixes+turtle.String()))) || p.Check().Concepts != o.Len() ||
			slices.ContainsFunc(o.iris, func(iri string) bool { return strings.HasPrefix(iri, "_:") || strings.HasPrefix(iri, rdf.OWL) }) {
			t.Fatalf("%s\ngives %v", turtle.String(), o.iris)
		}
	}
}

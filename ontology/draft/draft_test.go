package draft

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/nlp"
	"zhubi/ontology"
)

var testSegmenter = sync.OnceValues(nlp.NewSegmenter)

func read(t *testing.T, known *ontology.Ontology, questions []Question) *Paper {
	t.Helper()
	segmenter, err := testSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	paper, err := Read(segmenter, known, questions)
	if err != nil {
		t.Fatal(err)
	}
	return paper
}

func TestDraftLoadsWithItsLinks(t *testing.T) {
	questions := []Question{{"1", "请说明原因。", []string{"叶绿体是一种细胞器。", "核糖核酸，简称RNA。血细胞分为红细胞、白细胞和血小板。", "线粒体不是一种激素，它进行有氧呼吸。"}}}
	var file bytes.Buffer
	if err := WriteTurtle(&file, read(t, nil, questions).Concepts(0)); err != nil {
		t.Fatal(err)
	}
	pack, err := ontology.Read(&file, "draft", nil)
	if err != nil {
		t.Fatal(err)
	}
	o := ontology.New(pack)
	for term, want := range map[string]string{"叶绿体": "叶绿体 细胞器", "RNA": "核糖核酸", "血小板": "血小板 血细胞", "线粒体": "线粒体", "原因": "", "进行": ""} {
		var got []string
		for _, c := range o.Lookup(term) {
			got = append(got, o.Name(c))
			for _, parent := range o.Parents(c) {
				got = append(got, o.Name(parent))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %q", term, got, want)
		}
	}
	if missing := read(t, o, []Question{{Stem: "叶绿体中有叶绿素。"}}).Terms(0); !slices.Equal(missing, []string{"叶绿素"}) {
		t.Errorf("missing terms: %v", missing)
	}
}

func TestTermsAreRankedAndJunkIsLeftOut(t *testing.T) {
	paper := read(t, nil, []Question{
		{"1", "甲乙丙三位同学带着棍子和篮子去河滩，请写出并答出他们见到的岩石。", []string{"花岗岩  石灰岩  玄武岩"}},
		{"2", "丁同学把样品X1和Mm放进烧杯，请答出冒泡的是哪一块。", []string{"石灰岩，因为其中的碳酸钙较多，可用XRD检验"}},
		{"3", "请答出溶洞的成因。", []string{"雨水沿着裂缝一点一点地向下渗，经过很多年，溶解了山里的石灰\n岩"}},
	})
	terms := paper.Terms(0)
	for _, term := range []string{"花岗岩", "玄武岩", "碳酸钙", "XRD"} {
		if !slices.Contains(terms, term) {
			t.Errorf("%s is not among %v", term, terms)
		}
	}
	for _, junk := range []string{"答出", "写出", "甲乙丙", "丁同学", "棍子", "篮子", "X1", "Mm", "较多", "石灰", "花岗岩石灰岩玄武岩"} {
		if slices.Contains(terms, junk) {
			t.Errorf("%s is among %v", junk, terms)
		}
	}
	// The key that three questions use comes first, and then a term that the thesaurus knows.
	if _, rows := Table(paper.Concepts(2)); len(rows) != 2 || rows[0][0] != "石灰岩" || rows[1][0] != "碳酸钙" || rows[0][6] != "见第 1、2、3 题" {
		t.Errorf("the two best terms are %v", rows)
	}
}

func TestATermIsProposedWhole(t *testing.T) {
	for answer, want := range map[string]string{
		"嫡长子继承制":    "嫡长子继承制",
		"新月形沙丘":     "新月形沙丘",
		"依据是局部性原理。": "局部性原理",
		"他们都读过《齐民要术》，也常常谈起它。": "齐民要术",
		"提高产量": "",
		"天气好了，大家就走了。产量下降。":             "",
		"while (busy) { wait(LOCK); }": "",
	} {
		if got := strings.Join(read(t, nil, []Question{{Answers: []string{answer}}}).Terms(0), " "); got != want {
			t.Errorf("%s: got %q, want %q", answer, got, want)
		}
	}
}

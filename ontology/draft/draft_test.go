package draft

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"zhubi/nlp"
	"zhubi/ontology"
)

func TestDraftLoadsWithItsLinks(t *testing.T) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	texts := []string{"请说明原因。叶绿体是一种细胞器。", "核糖核酸，简称RNA。血细胞分为红细胞、白细胞和血小板。", "线粒体不是一种激素，它进行有氧呼吸。"}
	var file bytes.Buffer
	if err := WriteTurtle(&file, Read(segmenter, nil, texts).Concepts()); err != nil {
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
	if missing := Read(segmenter, o, []string{"叶绿体中有叶绿素。"}).Terms(); !slices.Equal(missing, []string{"叶绿素"}) {
		t.Errorf("missing terms: %v", missing)
	}
}

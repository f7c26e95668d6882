package grader

import (
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// knowledgeOf lists what each scoring point, or each leaf with a key, is tagged with.
func knowledgeOf(m *Marker) string {
	var all []string
	for _, l := range m.leaves {
		if l.schemes() == nil {
			all = append(all, strings.Join(l.KnowledgePoints, "+"))
		}
		for _, s := range l.schemes() {
			for _, way := range s.Ways {
				for _, point := range way.Points {
					all = append(all, strings.Join(point.KnowledgePoints, "+"))
				}
			}
		}
	}
	return strings.Join(all, "|")
}

func TestKnowledgeTagsReachTheirPointsAndChangeNoScore(t *testing.T) {
	const describe = "说明两种电路的特点。"
	anyTag := regexp.MustCompile(`【知识点[^】]*】`)
	for _, c := range []struct{ question, reference, want string }{
		{describe, "①串联电路中电流处处相等（3分）【知识点：串联】\n②并联电路各支路电压相等（3分）【知识点：并联；电压】", "串联|并联+电压"},
		{describe, "串联电路中电流处处相等【知识点:串联】（3分）；并联电路各支路电压相等【知识点:并联】（3分）", "串联|并联"},
		{describe, "①【知识点：串联】串联电路中电流处处相等（3分）②【知识点：并联】并联电路各支路电压相等（3分）", "串联|并联"},
		{describe, "串联电路中电流处处相等。（3分）【知识点：串联】并联电路各支路电压相等。（3分）【知识点：并联】", "串联|并联"},
		{describe, "串联电路中电流处处相等（3分）；【知识点：并联】并联电路各支路电压相等（3分）", "|并联"},
		{describe, "1.串联电路中电流处处相等（3分）【知识点：串联】【知识点：电流】\n2.并联电路各支路电压相等（3分）", "串联+电流|"},
		{describe, "①串联电路中电流处处相等（3分）\n②并联电路各支路电压相等（3分）\n【知识点：电路】", "电路|电路"},
		{describe, "【知识点：电路】①串联电路中电流处处相等（3分）②并联电路各支路电压相等（3分）【知识点：并联】", "|并联"},
		{describe, "①电流相等（2分）【知识点：甲】\n②电压相加（2分）\n③电流相等且电压相加（2分）【知识点：乙（2分）①】", "甲||乙(2分)①"},
		{"光合作用需要哪些条件？", "光照【知识点：光反应】、水、二氧化碳【知识点：暗反应】", "光反应|暗反应|暗反应"},
		{"串联电路中____处处相等，并联电路中各支路____相等。", "电流【知识点：串联】；电压【知识点：并联】", "串联|并联"},
		{"电压的单位是（ ）A.安培 B.伏特", "B【知识点：电压】", "电压"},
		{"（1）电压的单位是____。（2）" + describe, "（1）伏特【知识点：电压】（2）串联电路中电流处处相等（2分）【知识点：串联】并联电路各支路电压相等（2分）", "电压|串联|"},
	} {
		tagged, plain := compile(t, c.question, c.reference), compile(t, c.question, anyTag.ReplaceAllString(c.reference, ""))
		if got := knowledgeOf(tagged); got != c.want {
			t.Errorf("%s: got %s, want %s", c.reference, got, c.want)
		}
		if got := knowledgeOf(compile(t, c.question, tagged.Rubric()...)); got != c.want {
			t.Errorf("%s: spelt out as %q, got %s", c.reference, tagged.Rubric(), got)
		}
		if passed := tagged.Outline().PassedOver(); passed != nil {
			t.Errorf("%s: passed over %q", c.reference, passed)
		}
		for _, answer := range []string{"串联电流相等", "（1）伏特（2）各支路电压相等", "电流；电压", "B", "水和光照", "知识点并联"} {
			got, want := tagged.gradeOne(answer), plain.gradeOne(answer)
			if got.Parts, want.Parts = nil, nil; !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %+v, want %+v", c.reference, answer, got, want)
			}
		}
	}
}

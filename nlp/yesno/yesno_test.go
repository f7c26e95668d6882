package yesno

import "testing"

func TestSays(t *testing.T) {
	for _, c := range []struct {
		words        Words
		yes, no, not []string
	}{
		{Plain(), []string{"对", "TRUE", "这句话是正确的", "不是错的"}, []string{"假", "×", "我认为不对。"}, []string{"同意", "不错", "对称"}},
		{OnStatement(), []string{"同意", "没错"}, []string{"不同意", "该观点片面"}, []string{"能"}},
		{OnWhether("该合同是否有效"), []string{"有效", "可以"}, []string{"无效", "不能"}, []string{"需要"}},
		{OnWhether("操作是否有误"), []string{"有误", "错误", "是"}, []string{"正确", "无误"}, nil},
	} {
		for want, clauses := range map[[2]bool][]string{{true, true}: c.yes, {false, true}: c.no, {}: c.not} {
			for _, clause := range clauses {
				if yes, ok := c.words.Says(clause); [2]bool{yes, ok} != want {
					t.Errorf("%s: got %v, %v", clause, yes, ok)
				}
			}
		}
	}
}

func TestOffersBoth(t *testing.T) {
	for clause, want := range map[string]bool{"对或错": true, "可能正确也可能错误": true, "对的对的": false, "不对": false} {
		if OnStatement().OffersBoth(clause) != want {
			t.Errorf("%s: want %v", clause, want)
		}
	}
}

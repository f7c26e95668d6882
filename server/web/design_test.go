package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/lists"
)

func TestALineIsCutOnlyAtItsArrows(t *testing.T) {
	for line, want := range map[string][]string{
		"通分>约分》加减 -> 乘除→比":        {"通分", "约分", "加减", "乘除", "比"},
		"《论语》 > 《孟子》》文言文":         {"《论语》", "《孟子》", "文言文"},
		"a>0 > a>b>c > Δ > 0 的情形": {"a>0", "a>b>c", "Δ > 0 的情形"},
		"判别式>0>x>=1":              {"判别式>0", "x>=1"},
		"指数函数（底数>一） > 对数":         {"指数函数（底数>一）", "对数"},
		"A>B>list>tree->2的倍数":     {"A", "B", "list", "tree", "2的倍数"},
	} {
		if got := lists.Map(stagesOf(line), strings.TrimSpace); !slices.Equal(got, want) {
			t.Errorf("%s is cut into %q, want %q", line, got, want)
		}
	}
}

func TestADesignDownloadsAsAPaperThatCanDiagnose(t *testing.T) {
	teacher := newApp(t).user("teacher")
	result := expect(t, teacher.post("/design", "chains", "《论语》 > a>0", "copies", "2"), http.StatusOK)
	sheet := expect(t, teacher.post("/design/sheet", "items", found(t, `name="items" value="([^"]*)"`, result), "copies", "2"), http.StatusOK)
	exam := strings.TrimSuffix(teacher.act("/exams", "title", "测验"), "/paper")
	teacher.see(teacher.led(teacher.upload(exam+"/paper/upload", "题目表.xlsx", sheet)), "共 2 道题")
	if got := teacher.rubric(exam, "2").Question; got.MaxScore != 2 || !slices.Equal(got.KnowledgePoints, []string{"《论语》", "a>0"}) {
		t.Errorf("the second question is %+v", got)
	}
	expect(t, teacher.post("/design/sheet", "items", "[[]]"), http.StatusUnprocessableEntity)
}

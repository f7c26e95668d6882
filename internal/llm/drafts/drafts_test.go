package drafts_test

import (
	"fmt"
	"strings"
	"testing"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/llm"
	"zhubi/internal/llm/drafts"
	"zhubi/internal/llm/llmtest"
)

func saying(t *testing.T, content string) *llmtest.Server {
	return llmtest.New(t, func(llmtest.Request) llmtest.Response { return llmtest.Response{Content: content} })
}

func paperWith(t *testing.T, reference string) *exam.Paper {
	paper, err := examtest.PaperOf(t, exam.Question{ID: "7", Question: grader.Question{MaxScore: 8, References: []string{reference},
		Text: "（1）电压的单位是____。（2分）（2）为什么要防止短路？（6分）"}})
	if err != nil {
		t.Fatal(err)
	}
	return paper
}

func TestADraftedSchemeGradesAsItsPointsSay(t *testing.T) {
	server := saying(t, `{"parts": [{"points": [
		{"text": "电流过大会烧坏设备。", "marks": 2, "wordings": ["大电流使机器损毁"], "wrong": ["电流变小（很小）", "电压过大会烧坏设备"]},
		{"text": "电压骤降影响用户", "marks": 1}]}], "knowledge_points": ["短路", "编造的"]}`)
	paper := paperWith(t, "（1）伏特（2）短路时电流很大，设备会烧坏，同时电压骤降，用户也受影响。")
	draft, err := drafts.DraftScheme(t.Context(), server.Client(t, llm.Server{}), paper.Marker("7"), []string{"短路", "电压"})
	if err != nil || fmt.Sprint(draft.KnowledgePoints) != "[短路]" || !drafts.IsProse(paper.Marker("7")) {
		t.Fatal(draft, err)
	}
	drafted := paperWith(t, draft.Reference).Marker("7")
	if drafts.IsProse(drafted) {
		t.Errorf("%s is still prose", draft.Reference)
	}
	for answer, want := range map[string]float64{"（1）伏特": 2, "（2）电流过大会烧坏设备": 4, "（2）大电流使机器损毁，电压骤降影响用户": 6, "（2）不知道": 0,
		"（2）电压过大会烧坏设备": 0, "（2）电压过大会烧坏设备，电压骤降影响用户": 2} {
		if got, _ := drafted.Grade(t.Context(), answer); got[0].Score != want {
			t.Errorf("%s got %v, want %v, from %s", answer, got[0].Score, want, draft.Reference)
		}
	}
}

func TestAnUnusableDraftIsRefused(t *testing.T) {
	marker := paperWith(t, "（1）伏特（2）设备会烧坏").Marker("7")
	for _, content := range []string{`{"parts": []}`, `{"parts": [{"points": []}]}`, `{"parts": [{"points": [{"text": "烧坏", "marks": 0}]}]}`, "好的"} {
		if draft, err := drafts.DraftScheme(t.Context(), saying(t, content).Client(t, llm.Server{}), marker, nil); err == nil {
			t.Errorf("%s gave %v", content, draft)
		}
	}
}

func TestACommentIsDraftedWithoutTheStudentsName(t *testing.T) {
	server := saying(t, `{"comment": "原因找对了，\n再说说后果。"}`)
	score := exam.Score{Answer: exam.Answer{Student: exam.Student{ID: "S10001", Name: "示例甲"}, Text: "示例甲认为是电流太大"}}
	comment, err := drafts.DraftComment(t.Context(), server.Client(t, llm.Server{}), grader.Question{Text: "为什么？"}, score)
	if sent := server.Requests()[0].Body; err != nil || comment != "原因找对了， 再说说后果。" || strings.Contains(sent, "示例甲") || strings.Contains(sent, "S10001") || !strings.Contains(sent, "电流太大") {
		t.Errorf("got %q, %v from %s", comment, err, sent)
	}
}

func TestAPartThatItsTeacherDividedIsLeftAlone(t *testing.T) {
	const divided = "①烧坏设备（3分）"
	paper, err := examtest.PaperOf(t, exam.Question{ID: "7", Question: grader.Question{MaxScore: 8,
		Text:       "（1）为什么要防止短路？（4分）（2）为什么要装熔断器？（4分）",
		References: []string{"（1）" + divided + "②引起火灾（1分）（2）电流过大时熔丝先熔断，电路就断开了。"}}})
	if err != nil {
		t.Fatal(err)
	}
	server := saying(t, `{"parts": [{"points": [{"text": "熔丝熔断，切断电路", "marks": 4}]}]}`)
	draft, err := drafts.DraftScheme(t.Context(), server.Client(t, llm.Server{}), paper.Marker("7"), nil)
	if err != nil || len(draft.Points) != 1 || !strings.Contains(draft.Reference, divided) {
		t.Errorf("got %v, %v", draft, err)
	}
}

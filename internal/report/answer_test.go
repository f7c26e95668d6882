package report

import (
	"strings"
	"testing"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
)

func TestAPointThatEarnsNothingIsWrongOnlyIfItsWordsAre(t *testing.T) {
	for reason, class := range map[why.Reason]string{why.Surplus: "zb-uncounted", why.Partial: "zb-partly", why.Negated: "zb-wrong"} {
		score := exam.Score{Answer: exam.Answer{Text: "<b>水源</div>"}, Type: grader.Subjective, MaxScore: 2, Status: exam.Auto}
		score.Scored, score.Points = true, []grader.Point{{Text: "水源充足", Marks: 2, Reason: reason, Span: &grader.Span{Start: 3, End: 5}}}
		var out strings.Builder
		if err := WriteAnswer(&out, score); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{`&lt;b&gt;<mark class="` + class + `">水源</mark>`, `<tr class="` + class + `">`, "&lt;/div&gt;"} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s: %s is not in %s", reason, want, &out)
			}
		}
	}
}

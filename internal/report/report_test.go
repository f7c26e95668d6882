package report

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/problem"
	"zhubi/internal/sharedtest"
)

// markup goes into every text that a user supplies.
const markup = `<script>"'&`

// sitting makes up the results of students in two classes.
func sitting(t testing.TB, students int) (*analysis.Analysis, []exam.Score) {
	t.Helper()
	var questions []exam.Question
	for i := range 8 {
		questions = append(questions, exam.Question{ID: fmt.Sprint(i+1, markup), KnowledgePoints: []string{fmt.Sprint("知识", i%2, markup)},
			Question: grader.Question{Text: "题干" + markup, MaxScore: 2, Type: grader.Subjective}})
	}
	random := rand.New(rand.NewPCG(1, 2))
	var scores []exam.Score
	for s := range students {
		student := exam.Student{ID: fmt.Sprintf("id%04d%s", s, markup), Name: fmt.Sprintf("名%04d%s", s, markup), Class: fmt.Sprint(s%2, "班", markup)}
		for _, q := range questions {
			point := grader.Point{Text: "得分点" + markup, Marks: 2, Earned: 2, Reason: why.Matched, Span: &grader.Span{Start: 0, End: 6}}
			if random.IntN(4) < s%4 {
				point.Earned, point.Reason, point.Expected, point.Found = 0, why.Confused, "应为"+markup, "写成"+markup
			}
			scores = append(scores, exam.Score{
				Answer: exam.Answer{Student: student, QuestionID: q.ID, Text: fmt.Sprintf("作答%04d%s", s, markup)},
				Status: exam.Auto, Type: q.Type, MaxScore: 2, Result: grader.Result{Score: point.Earned, Points: []grader.Point{point}},
			})
		}
	}
	warning := problem.Kind{Code: "test", Wording: problem.Wording{Chinese: "id0002 的评分" + markup}}.At(problem.Place{})
	analysis, err := examtest.Analyse(t.Context(), questions, slices.Values(scores), analysis.Options{
		Sources: analysis.Sources{Thesaurus: "词库甲" + markup, Ontologies: []string{"本体乙"}}, Warnings: []problem.Problem{warning}})
	if err != nil {
		t.Fatal(err)
	}
	return analysis, scores
}

func drawn(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantAll(t *testing.T, page string, present bool, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(page, text) != present {
			t.Errorf("%q should be on the page: %v", text, present)
		}
	}
}

func firstPage(a *analysis.Analysis) ClassView {
	return ClassView{Title: markup, Summary: &a.Summary, Students: first(PageSize, a.Students), Page: 1, Links: Links{
		Everyone: "/report", Class: func(name string) string { return "/report?class=" + name },
		Student: func(id string) string { return "/student/" + id }, Page: func(page int) string { return fmt.Sprint("/report?page=", page) },
	}}
}

func TestFragmentsKeepTextAsTextAndNeedNoInlineCode(t *testing.T) {
	a, scores := sitting(t, 12)
	class := drawn(t, func(w io.Writer) error { return WriteClass(w, firstPage(a)) })
	student := drawn(t, func(w io.Writer) error {
		return WriteStudent(w, StudentView{markup, &a.Summary, &a.Students[3], scores, "/report"})
	})
	for _, page := range []string{class, student} {
		wantAll(t, page, true, "&lt;script&gt;&#34;&#39;&amp;", "词库甲", "本体乙", "掌握概率")
		if found := regexp.MustCompile(`<script|<style|\s(style|src|on\w+)=|https?:|ZgotmplZ|NaN|%!|0x[0-9a-f]{6}`).FindString(page); found != "" {
			t.Errorf("a fragment holds %q", found)
		}
	}
	wantAll(t, class, true, "分数段", "得分率", "难度", "区分度", "信度", "班级对比", "热力图", "写成&lt;", "拟合")
	wantAll(t, student, true, `<mark class="zb-wrong">作答0003</mark>`, "重做")
}

func TestAStudentsFileHasNothingOfClassmates(t *testing.T) {
	a, scores := sitting(t, 4)
	scores[0].Flags = []why.Flag{why.ConflictingMarks}
	scores[0].Calibration = &grader.Calibration{Adjustment: 0.25, Nearest: []grader.Neighbour{{Mark: grader.Mark{ID: "id0001", Text: "作答0001"}}}}
	page := drawn(t, func(w io.Writer) error {
		return WriteStudentFile(w, StudentView{"期中", &a.Summary, &a.Students[0], scores, "/report"})
	})
	wantAll(t, page, true, "id0000", "名0000", "作答0000", "0.25")
	wantAll(t, page, false, "0001", "0002", "0003", "1班", "平均", "相同的作答", "href")
}

func TestAStudentsReportHasNoneOfALanguageModelsWords(t *testing.T) {
	a, scores := sitting(t, 1)
	const remark = "没有人读过的理由"
	scores[0].Points[0].Remark = remark
	wantAll(t, drawn(t, func(w io.Writer) error {
		return WriteStudent(w, StudentView{Summary: &a.Summary, Student: &a.Students[0], Scores: scores})
	}), false, remark)
	wantAll(t, drawn(t, func(w io.Writer) error { return WriteAnswer(w, scores[0]) }), true, remark)
}

func TestAClassViewDoesNotGrowWithTheClass(t *testing.T) {
	small, _ := sitting(t, PageSize)
	large, _ := sitting(t, 2000)
	view := firstPage(large)
	view.Page, view.Students = 2, large.Students[PageSize:2*PageSize]
	one, second := drawn(t, func(w io.Writer) error { return WriteClass(w, firstPage(small)) }), drawn(t, func(w io.Writer) error { return WriteClass(w, view) })
	if len(second) > len(one)*11/10 {
		t.Errorf("%d bytes for 2,000 students, and %d for 50", len(second), len(one))
	}
	wantAll(t, one, false, "下一页")
	wantAll(t, second, true, "第 2 页，共 40 页", "/report?page=1#students", "/report?page=3#students")
}

func TestEveryLinkOfAReportFileLeadsToAViewInIt(t *testing.T) {
	for students, views := range map[int]int{0: 1, 1: 2, 6: 9, MaxFileStudents + 1: 3} {
		a, scores := sitting(t, students)
		page := drawn(t, func(w io.Writer) error {
			return WriteReport(w, markup, a, func(string) ([]exam.Score, error) { return scores, nil })
		})
		for _, link := range regexp.MustCompile(`href="#?([^"]*)"`).FindAllStringSubmatch(page, -1) {
			wantAll(t, page, true, `id="`+link[1]+`"`)
		}
		wantAll(t, page, false, "<script", "url(", "@import", "NaN")
		if got := strings.Count(page, `class="view"`); got != views {
			t.Errorf("%d students have %d views, want %d", students, got, views)
		}
	}
}

func TestEveryRuleOfTheStylesheetIsConfinedToTheFragments(t *testing.T) {
	rules := regexp.MustCompile(`(?s)/\*.*?\*/|@media[^{]*\{|\([^()]*\)`).ReplaceAllString(Stylesheet(), "")
	for _, rule := range regexp.MustCompile(`([^{}]+)\{`).FindAllStringSubmatch(rules, -1) {
		for selector := range strings.SplitSeq(rule[1], ",") {
			if strings.Fields(selector)[0] != ".zb" {
				t.Errorf("%q reaches outside", selector)
			}
		}
	}
}

func TestAVerdictThatTheMarksBelieIsPointedOut(t *testing.T) {
	a, scores := sitting(t, 4)
	// This student has full marks.
	view := StudentView{Summary: &a.Summary, Student: &a.Students[0], Scores: scores}
	for probability, belied := range map[float64]bool{0.95: false, 0.05: true} {
		view.Student.Mastery[0] = probability
		wantAll(t, drawn(t, func(w io.Writer) error { return WriteStudent(w, view) }), belied, "与得分不符")
		wantAll(t, drawn(t, func(w io.Writer) error { return WriteStudent(w, view) }), false, `"zb-level zb-weak`)
	}
}

func TestOverlappingHighlights(t *testing.T) {
	var got []string
	for _, p := range highlight("𠮷甲乙丙丁", []grader.Point{
		{Marks: 1, Earned: 1, Span: &grader.Span{Start: 1, End: 4}},
		{Marks: 1, Reason: why.Reversed, Span: &grader.Span{Start: 2, End: 3}},
	}) {
		got = append(got, fmt.Sprint(p.Text, p.Outcome.Sign(), p.Ends))
	}
	if want := []string{"𠮷[]", "甲✓[]", "乙×[2]", "丙✓[1]", "丁[]"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHighlightsAddUpToTheAnswer(t *testing.T) {
	sharedtest.Check(t, func(t *rapid.T) {
		text, whole := rapid.String().Draw(t, "text"), ""
		var points []grader.Point
		for _, ends := range rapid.SliceOf(rapid.SliceOfN(rapid.IntRange(-1, 12), 2, 2)).Draw(t, "spans") {
			points = append(points, grader.Point{Span: &grader.Span{Start: ends[0], End: ends[1]}})
		}
		for _, p := range highlight(text, points) {
			whole += p.Text
		}
		if whole != text {
			t.Fatalf("got %q", whole)
		}
	})
}

func BenchmarkClassView(b *testing.B) {
	for _, students := range []int{50, 2000} {
		a, _ := sitting(b, students)
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				drawn(b, func(w io.Writer) error { return WriteClass(w, firstPage(a)) })
			}
		})
	}
}

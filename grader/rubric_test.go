package grader

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/grader/why"
)

// schemes are references as teachers write them, each worth 6 marks, with what should be read from them.
var schemes = []struct{ question, reference, want string }{
	{"影响蒸发快慢的因素有哪些？", "影响蒸发快慢的因素有：液体温度、液体表面积和空气流速。",
		"【列举】（共6分） ①液体温度（2分） ②液体表面积（2分） ③空气流速（2分）"},
	{"三权分立指哪三种权力？", "答：立法权\n行政权\n司法权",
		"【列举】（共6分） ①立法权（2分） ②行政权（2分） ③司法权（2分）"},
	{"完整的电路由哪几部分组成？", "电路是由电源、开关、导线及用电器四部分组成。",
		"【列举】（共6分） ①电源（1.5分） ②开关（1.5分） ③导线（1.5分） ④用电器（1.5分）"},
	{"简述核电的优缺点。", "优点：能量密度高、碳排放少。缺点：建设周期长。",
		"【列举】（共6分） ①【优点】能量密度高（2分） ②【优点】碳排放少（2分） ③【缺点】建设周期长（2分）"},
	{"分析该地多雾的原因。", "①临近江河，水汽充足；②盆地地形，水汽不易扩散；③夜间降温快；④凝结核多。（每点2分，任答3点即可，总分不得超过6分）",
		"【分点给分】（共6分，任答3点即可） ①临近江河，水汽充足（2分） ②盆地地形，水汽不易扩散（2分） ③夜间降温快（2分） ④凝结核多（2分）"},
	{"分析该地多雾的原因。", "临近江河，空气中水汽充足（4分）．盆地地形使水汽不易扩散（4分）．",
		"【分点给分】（共6分） ①临近江河，空气中水汽充足（4分） ②盆地地形使水汽不易扩散（4分）"},
	{"评价这次改革。", "一是加强了中央对地方的控制，二是促进了各地的经济交流。（言之成理即可）",
		"【要点给分】（共6分，其他答案言之成理即可） ①加强了中央对地方的控制（3分） ②促进了各地的经济交流（3分）"},
	{"说明理由。", "1.甲图对应②，因为曲线先升后降\n2.乙图对应①，因为曲线保持水平",
		"【要点给分】（共6分） ①甲图对应②，因为曲线先升后降（3分） ②乙图对应①，因为曲线保持水平（3分）"},
	{"（1）金属能导电吗？（2分）（2）求该导线的电阻。（4分）", "【答案】（1）能。\n（2）由欧姆定律可知电阻等于电压除以\n电流，所以电阻为5Ω。（意思对即可）",
		"（1）【简答】【整体给分】（共2分） ①能（2分） （2）【简答】【整体给分】（共4分） ①由欧姆定律可知电阻等于电压除以电流（1.2分） ②所以电阻为5Ω（2.8分）"},
	{"（1）概括文意。（2）你同意作者吗？", "（1）赞美劳动者的勤劳品质。（2）示例一：同意，劳动创造价值。示例二：不同意，休息同样重要。",
		"（1）【简答】【整体给分】（共3分） ①赞美劳动者的勤劳品质（3分） （2）【简答】 答案1：【整体给分】（共3分） ①同意（1.2分） ②劳动创造价值（1.8分） " +
			"答案2：【整体给分】（共3分） ①不同意（1.2分） ②休息同样重要（1.8分）"},
	{"两地各对应哪条曲线？", "甲对应②，乙对应①．", "【整体给分】（共6分） ①甲对应②，乙对应①（6分）"},
	{"写出细胞周期的各阶段。", "间期、前期、中期（顺序不能颠倒，每空2分）",
		"【列举】（共6分，顺序错误不得分） ①间期（2分） ②前期（2分） ③中期（2分）"},
}

func compile(t testing.TB, question string, references ...string) *Marker {
	t.Helper()
	return must(plainGrader().Compile(t.Context(), Question{Text: question, MaxScore: 6, References: references, Type: Subjective}))
}

func TestReadingSchemes(t *testing.T) {
	for _, s := range schemes {
		marker := compile(t, s.question, s.reference)
		if got := strings.ReplaceAll(strings.Join(marker.Rubric(), " or "), "\n", " "); got != s.want {
			t.Errorf("%s\n got %s\nwant %s", s.reference, got, s.want)
		}
		if issues := marker.Issues(); issues != nil {
			t.Errorf("%s: %+v", s.reference, issues)
		}
	}
}

func TestARubricReadsBackAsItWas(t *testing.T) {
	for _, s := range schemes {
		first := compile(t, s.question, s.reference)
		second := compile(t, s.question, first.Rubric()...)
		if !slices.Equal(first.Rubric(), second.Rubric()) {
			t.Errorf("%q became %q", first.Rubric(), second.Rubric())
		}
		for _, answer := range regexp.MustCompile(`[，。；\n]`).Split(s.reference, -1) {
			if a, b := first.gradeOne(answer), second.gradeOne(answer); a.Score != b.Score {
				t.Errorf("%s: %s became %s", answer, describe(a), describe(b))
			}
		}
	}
}

func TestAnEditedRubricIsObeyed(t *testing.T) {
	rubric := compile(t, schemes[0].question, schemes[0].reference).Rubric()[0]
	edited := strings.NewReplacer("温度（2分）", "温度（或冷热程度）（4分）", "（2分）", "（1分）").Replace(rubric)
	if got := compile(t, schemes[0].question, edited).gradeOne("液体的冷热程度"); got.Score != 4 {
		t.Errorf("got %s", describe(got))
	}
}

func TestSchemesAreChecked(t *testing.T) {
	for reference, want := range map[string]Issue{
		"（1）氢元素和氧元素。":                 {Kind: MissingPart, Part: "2", Want: 3},
		"（1）氢元素和氧元素（2分）（2）无色无味（2分）":   {Kind: MarksMismatch, Have: 4, Want: 6},
		"氢元素和氧元素（2分）；无色无味的液体（1分）":     {Kind: MarksMismatch, Have: 3, Want: 6},
		"①氢元素②氧元素③无色无味，每点2分，总分不得超过4分": {Kind: MarksMismatch, Have: 4, Want: 6},
		"①氢元素②氧元素③无色无味，每点2分，任答2点":     {Kind: MarksMismatch, Have: 4, Want: 6},
	} {
		marker := compile(t, "（1）水含有哪些元素？（2）水有什么性质？", reference)
		if issues := marker.Issues(); len(issues) != 1 || issues[0] != want {
			t.Errorf("%s: got %+v, want %+v", reference, issues, want)
		}
		if got := marker.gradeOne("氢元素"); !slices.Contains(got.Flags, why.DoubtfulScheme) && !got.Incomplete() || !got.NeedsReview {
			t.Errorf("%s: got %s", reference, describe(got))
		}
	}
}

func FuzzScheme(f *testing.F) {
	for _, s := range schemes {
		f.Add(s.question, s.reference, s.reference)
	}
	f.Add("（1）（2）", "（2）（0分）任答0点（或）", "（")
	f.Fuzz(func(t *testing.T, question, reference, answer string) {
		marker, err := plainGrader().Compile(t.Context(), Question{Text: question, MaxScore: 6, References: []string{reference}})
		if err == nil {
			checkResult(t, marker, answer)
			checkResult(t, marker, reference)
		}
	})
}

func TestAReferenceWithNothingButAHeadingIsNoReference(t *testing.T) {
	if marker := compile(t, "该店能否盈利？利润是多少？", "利为"); marker.CanScore() {
		t.Errorf("read %q", marker.Rubric())
	}
}

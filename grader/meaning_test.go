package grader_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/grader/why"
	"zhubi/ontology"
)

// standIn gives every point one finding, and keeps what it was asked.
type standIn struct {
	finding entail.Finding
	err     error
	mutex   sync.Mutex
	asked   []entail.Query
}

func (s *standIn) Judge(_ context.Context, queries []entail.Query) (verdicts []entail.Verdict, _ error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.asked = append(s.asked, queries...)
	for _, q := range queries {
		verdicts = append(verdicts, entail.Verdict{Whole: s.finding.Stated, Points: slices.Repeat([]entail.Finding{s.finding}, len(q.Points))})
	}
	return verdicts, s.err
}

func agreeing() *standIn { return &standIn{finding: entail.Finding{Stated: 0.99, End: 1}} }

func denying() *standIn { return &standIn{finding: entail.Finding{Contradicted: 0.99, End: 1}} }

func markerOf(t *testing.T, g *grader.Grader, question string, references ...string) *grader.Marker {
	return check[*grader.Marker](t)(g.Compile(t.Context(), grader.Question{Text: question, MaxScore: 10, References: references, Type: grader.Subjective}))
}

func results(t *testing.T, m *grader.Marker, answers ...string) []grader.Result {
	return check[[]grader.Result](t)(m.Grade(t.Context(), answers...))
}

func TestTheModelIsAskedOnceAndOnlyWhereTheRulesAreUnsure(t *testing.T) {
	judge := agreeing()
	m := markerOf(t, newGrader(t, grader.Config{Meaning: judge}), "岩石分为哪几类？", "岩浆岩、沉积岩、变质岩")
	got := results(t, m, "沉积岩、岩浆岩、变质岩", "沉积岩", "不知道", "", "岩石分为哪几类？", "火山喷出来的那种", "火山喷出来的那种")
	if len(judge.asked) != 1 || judge.asked[0].Answer != "火山喷出来的那种" || len(judge.asked[0].Points) != 3 {
		t.Errorf("asked %+v", judge.asked)
	}
	if got[1].Score != 3.5 || got[1].NeedsReview || got[2].Score != 0 || got[2].NeedsReview || got[5].Score != got[6].Score || got[5].MarkedBy != grader.ByMeaning {
		t.Errorf("got %+v", got)
	}
}

func TestMeaningDecidesAParaphraseAndQuotesIt(t *testing.T) {
	const question, reference, answer = "为什么高压锅煮饭快？", "锅内气压高，水的沸点升高。", "气憋在里头，要更烫才会开"
	for _, c := range []struct {
		judge     *standIn
		low, high float64
		reason    why.Reason
	}{{agreeing(), 7, 10, ""}, {denying(), 0, 2, why.Contradicted}} {
		got := results(t, markerOf(t, newGrader(t, grader.Config{Meaning: c.judge}), question, reference), answer)[0]
		if p := got.Points[0]; got.Score < c.low || got.Score > c.high || p.Span == nil || p.Span.Text != "气憋在里头" || c.reason != "" && p.Reason != c.reason {
			t.Errorf("got %v, %+v, %+v", got.Score, p, p.Span)
		}
	}
}

func TestAnOntologyOverrulesTheModel(t *testing.T) {
	power := ontology.New(check[*ontology.Pack](t)(ontology.Bundled("power-systems")))
	m := markerOf(t, newGrader(t, grader.Config{Meaning: agreeing(), Ontology: power}), "电力系统的频率取决于什么？", "取决于有功功率的平衡。")
	if got := results(t, m, "我觉得这主要还得看无功功率的平衡")[0]; got.Score != 0 || got.Points[0].Reason != why.Confused {
		t.Errorf("a disjoint term got %+v", got)
	}
	judge := denying()
	m = markerOf(t, newGrader(t, grader.Config{Meaning: judge, Ontology: power}), "二次调频由什么完成？", "由自动发电控制完成。")
	if got := results(t, m, "AGC，调度中心里的那套东西")[0]; got.Score != 10 {
		t.Errorf("a declared synonym got %+v", got)
	}
	if len(judge.asked) > 0 && !strings.HasPrefix(judge.asked[0].Answer, "自动发电控制") {
		t.Errorf("the model was shown %q", judge.asked[0].Answer)
	}
}

func TestAFailureOfTheModelIsAnErrorAndNotAScore(t *testing.T) {
	broken := &standIn{err: errors.New("no memory")}
	m := markerOf(t, newGrader(t, grader.Config{Meaning: broken}), "为什么高压锅煮饭快？", "锅内气压高，水的沸点升高。")
	if _, err := m.Grade(t.Context(), "气憋在里头"); !errors.Is(err, broken.err) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Grade(ctx, "气压高"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWithNoReferenceTheBestMarkedAnswersServeAsOne(t *testing.T) {
	judge := agreeing()
	marks := []grader.Mark{{Text: "气压高了沸点就高", Score: 10}, {Text: "锅比较厚", Score: 0}, {Text: "[图片]", Score: 10}}
	m := check[*grader.Marker](t)(markerOf(t, newGrader(t, grader.Config{Meaning: judge}), "").WithMarks(t.Context(), marks))
	results(t, m, "水更烫")
	if last := judge.asked[len(judge.asked)-1]; last.Answer != "水更烫" || !slices.Equal(last.Points, []string{"气压高了沸点就高"}) {
		t.Errorf("asked %+v", last)
	}
}

func TestLenientMarksDoNotLiftAnAnswerWithNoEvidence(t *testing.T) {
	marks := []grader.Mark{{Text: "气压", Score: 9}, {Text: "沸点不一样", Score: 9}, {Text: "锅内压力", Score: 10}, {Text: "不知道对不对，气压吧", Score: 9}}
	m := check[*grader.Marker](t)(markerOf(t, newGrader(t, grader.Config{}), "为什么高压锅煮饭快？", "锅内气压高，水不易沸腾，沸点升高。").WithMarks(t.Context(), marks))
	for _, got := range results(t, m, "不知道", "这题我不会", "昨天食堂没开门") {
		if got.Score != 0 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAnAnswerOutsideAnOpenSchemeGoesToAPerson(t *testing.T) {
	m := markerOf(t, newGrader(t, grader.Config{Meaning: &standIn{}}), "怎样缓解城市拥堵？", "①发展公共交通；②错峰出行。（言之有理即可）")
	if got := results(t, m, "向进入市中心的车辆收费")[0]; !slices.Contains(got.Flags, why.UnlistedPoint) {
		t.Errorf("got %+v", got)
	}
}

func TestTheTunedModelReads(t *testing.T) {
	g := newGrader(t, grader.Config{Meaning: realJudge(t)})
	m := markerOf(t, g, "为什么要给自行车链条上油？", "润滑油使接触面彼此分开，从而减小摩擦。")
	const padding = "我家楼下有一个修车摊，老板姓王，每天很早就出来摆摊。"
	got := results(t, m, "上了油就滑了，蹬起来阻力小", "润滑油使接触面更加粗糙，从而增大摩擦", strings.Repeat(padding, 30)+"油把两个面隔开了，磨得就没那么厉害。")
	if got[0].Score < 6 || got[1].Score > 3 {
		t.Errorf("got %v for a paraphrase and %v for its opposite", got[0].Score, got[1].Score)
	}
	if span := got[2].Points[0].Span; span == nil || span.Start < 29*len([]rune(padding)) {
		t.Errorf("the end of a long answer was not quoted: %+v", span)
	}
}

func TestAPackNeitherLiftsAnotherTermNorLowersARightAnswer(t *testing.T) {
	const turtle = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> a skos:Concept ; skos:prefLabel "小肠黏膜" ; skos:altLabel "小肠内壁" .
<urn:b> a skos:Concept ; skos:prefLabel "口腔黏膜" .`
	pack := ontology.New(check[*ontology.Pack](t)(ontology.Read(strings.NewReader(turtle), "黏膜.ttl", nil)))
	scores := func(config grader.Config) []grader.Result {
		return results(t, markerOf(t, newGrader(t, config), "氨基酸在哪里被吸收？", "在小肠黏膜被吸收"), "口腔黏膜", "小肠的黏膜", "小肠内壁")
	}
	plain, packed := scores(grader.Config{}), scores(grader.Config{Ontology: pack})
	if packed[0].Score > plain[0].Score || packed[0].Score > 1 {
		t.Errorf("another term went from %v to %v", plain[0].Score, packed[0].Score)
	}
	if packed[1].Score != 10 || packed[2].Score != 10 {
		t.Errorf("right answers got %v and %v", packed[1].Score, packed[2].Score)
	}
}

package grader

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"zhubi/grader/why"
)

// classAnswer is a synthetic answer, and the mark of a teacher who rewards two ideas that the reference lacks.
func classAnswer(random *rand.Rand) Mark {
	ideas := []struct {
		text  string
		marks float64
	}{{"盐能降低冰的熔点", 2}, {"盐溶解时破坏了冰的晶体", 2}, {"车轮碾压产生热量", 2}, {"天气预报说明天放晴", 0}, {"环卫工人很辛苦", 0}, {"马路是黑色的", 0}}
	random.Shuffle(len(ideas), func(i, j int) { ideas[i], ideas[j] = ideas[j], ideas[i] })
	var mark Mark
	for _, idea := range ideas[:1+random.IntN(4)] {
		mark.Text, mark.Score = mark.Text+idea.text+"。", mark.Score+idea.marks
	}
	return mark
}

func class(seed uint64, size int) []Mark {
	random := rand.New(rand.NewPCG(seed, 0))
	marks := make([]Mark, size)
	for i := range marks {
		marks[i] = classAnswer(random)
		marks[i].ID = fmt.Sprint(i)
	}
	return marks
}

func meanError(marker *Marker, marks []Mark) (mean float64) {
	for _, mark := range marks {
		gap := marker.gradeOne(mark.Text).Score - mark.Score
		mean += max(gap, -gap) / float64(len(marks))
	}
	return mean
}

const saltQuestion, saltReference = "为什么撒盐后路面的雪化得快？", "盐能降低冰的熔点。"

func TestMarksTeachWhatTheReferenceLacks(t *testing.T) {
	marker, unseen := compile(t, saltQuestion, saltReference), class(2, 100)
	before, after := meanError(marker, unseen), meanError(marker.taught(class(1, 25)), unseen)
	if before < 1.5 || after > 0.5 {
		t.Errorf("the mean error went from %.2f to %.2f", before, after)
	}
}

func TestMarksAloneCanGrade(t *testing.T) {
	marker := compile(t, "")
	if got := marker.gradeOne("盐能降低冰的熔点"); got.Scored || !slices.Contains(got.Flags, why.NoReference) {
		t.Errorf("with nothing to go by, got %+v", got)
	}
	if got := marker.taught(class(1, 2)).gradeOne("冰的熔点降低"); !got.Scored || !got.NeedsReview {
		t.Errorf("with two marks, got %+v", got)
	}
	if mean := meanError(marker.taught(class(1, 25)), class(2, 100)); mean > 0.5 {
		t.Errorf("the mean error is %.2f", mean)
	}
}

func TestOneOddMarkBarelyMovesAList(t *testing.T) {
	marker := compile(t, "三原色有哪些？", "红色、绿色、蓝色").taught([]Mark{{Text: "红色", Score: 5}})
	if got := marker.gradeOne("绿色、蓝色"); got.Score != 4 || got.NeedsReview {
		t.Errorf("got %v, %s", got.Score, describe(got))
	}
}

func TestTheOrderOfMarksChangesNothing(t *testing.T) {
	marker, marks := compile(t, saltQuestion, saltReference), class(1, 30)
	first := marker.taught(marks)
	slices.Reverse(marks)
	second := marker.taught(marks)
	for _, answer := range class(2, 30) {
		if a, b := checkResult(t, first, answer.Text), second.gradeOne(answer.Text); !reflect.DeepEqual(a, b) {
			t.Errorf("%s: %+v became %+v", answer.Text, a, b)
		}
	}
}

func TestCalibrationExplainsItself(t *testing.T) {
	marks := []Mark{{ID: "a", Text: "车轮碾压产生热量", Score: 4}, {ID: "b", Text: "马路是黑色的", Score: 0}, {ID: "c", Text: "盐能降低冰的熔点", Score: 6}}
	got := compile(t, saltQuestion, saltReference).taught(marks).gradeOne("因为汽车的车轮碾压会产生很多热量")
	if c := got.Calibration; c == nil || c.Adjustment <= 0 || c.Nearest[0].ID != "a" || c.Nearest[0].Similarity < 0.5 {
		t.Errorf("got %+v", c)
	}
}

func TestAMarkCoversIdenticalAnswers(t *testing.T) {
	marker := compile(t, saltQuestion, saltReference).taught([]Mark{
		{ID: "a", Text: "马路是黑色的", Score: 3}, {ID: "b", Text: "太阳晒的", Score: 1}, {ID: "c", Text: "太阳晒的。", Score: 2}, {ID: "d", Text: "太陽曬的", Score: 5}, {ID: "e", Text: "", Score: 6}, {ID: "f", Text: "[图片]", Score: 6},
	})
	if got := marker.gradeOne("答：马路是黑色的。"); got.Score != 3 || got.NeedsReview {
		t.Errorf("got %+v", got)
	}
	if got := marker.gradeOne("太阳晒的"); got.Score != 2 || !slices.Contains(got.Flags, why.ConflictingMarks) {
		t.Errorf("got %+v", got)
	}
	if got := marker.Conflicts(); len(got) != 1 || len(got[0]) != 3 || got[0][0].ID != "b" {
		t.Errorf("got %+v", got)
	}
	if got := marker.markOne("太阳晒的", 1.25); got.Score != 1.25 || got.NeedsReview {
		t.Errorf("the teacher's own mark became %+v", got)
	}
	if blank, picture := marker.gradeOne(" "), marker.gradeOne("[图片]"); blank.Score != 0 || picture.Scored {
		t.Errorf("got %+v and %+v", blank, picture)
	}
}

func TestMarksLiftTheDoubtOnAnOpenEndedQuestion(t *testing.T) {
	marker := compile(t, "举例说明雪化得快的原因。", saltReference)
	for count, want := range map[int]bool{0: true, 3: true, 25: false} {
		if got := marker.taught(class(1, count)).gradeOne("盐能够降低冰的熔点呀"); slices.Contains(got.Flags, why.OpenEnded) != want {
			t.Errorf("with %d marks, got %v", count, got.Flags)
		}
	}
}

func TestChecksLeaveEachMarkOut(t *testing.T) {
	marks := append(class(1, 40), Mark{ID: "odd", Text: "环卫工人真的很辛苦", Score: 6})
	checks := compile(t, saltQuestion, saltReference).taught(marks).Checks()
	at := slices.IndexFunc(checks, func(c Check) bool { return c.ID == "odd" })
	if len(checks) != len(marks) || checks[at].Predicted > 2 {
		t.Errorf("got %d checks, and %+v", len(checks), checks[at])
	}
}

func TestPickedMarksBeatTheFirstOnes(t *testing.T) {
	marker := compile(t, saltQuestion, saltReference)
	var picked, first float64
	for seed := range uint64(5) {
		marks := class(seed, 120)
		texts := []string{"", "[图片]"}
		for _, mark := range marks {
			texts = append(texts, mark.Text)
		}
		var chosen []Mark
		for _, i := range marker.pick(texts, 10) {
			if chosen = append(chosen, marks[i-2]); slices.IndexFunc(chosen, func(m Mark) bool { return m.Text == texts[i] }) != len(chosen)-1 {
				t.Errorf("%s was picked twice", texts[i])
			}
		}
		calibrated := marker.taught(chosen)
		picked, first = picked+meanError(calibrated, marks), first+meanError(marker.taught(marks[:10]), marks)
		for _, i := range calibrated.pick(texts, 200) {
			if slices.ContainsFunc(chosen, func(m Mark) bool { return m.Text == texts[i] }) {
				t.Errorf("%s is marked already", texts[i])
			}
		}
	}
	if picked >= first {
		t.Errorf("picked marks leave an error of %.2f, and the first ten %.2f", picked/5, first/5)
	}
}

func BenchmarkGrade(b *testing.B) {
	marker, answers := compile(b, saltQuestion, saltReference), class(2, 1000)
	for _, count := range []int{0, 20, 1000} {
		marks := class(1, count)
		for i := range marks {
			marks[i].Text += strings.Repeat("雪", i%7) + fmt.Sprint(i) // distinct, so that every mark is fitted
		}
		calibrated := marker.taught(marks)
		b.Run(fmt.Sprint(count, " marks"), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				calibrated.gradeOne(answers[i%len(answers)].Text)
			}
		})
	}
}

func TestLowMarksOnPoorAnswersSpareTheReference(t *testing.T) {
	const reference = "有利于扩大出口，不利于增加进口。"
	marker := compile(t, "本币贬值有何影响？", reference).taught([]Mark{{Text: "有利于扩大出口", Score: 1.5}, {Text: "不利于增加进口", Score: 1.5}})
	if got := marker.gradeOne("它" + reference); got.Score < 5.5 {
		t.Errorf("got %v, %+v", got.Score, got.Calibration)
	}
}

func TestAMarkOffTheScaleCountsAsItsEnd(t *testing.T) {
	marker := compile(t, saltQuestion, saltReference)
	got, want := marker.taught([]Mark{{ID: "1", Text: "盐会溶解", Score: 60}}).gradeOne("盐溶解了冰"), marker.taught([]Mark{{ID: "1", Text: "盐会溶解", Score: 6}}).gradeOne("盐溶解了冰")
	if got.Score != want.Score {
		t.Errorf("got %v, want %v", got.Score, want.Score)
	}
}

func TestAFewMarksMakeNoSmallChangeToAList(t *testing.T) {
	plain := compile(t, "光合作用需要哪些条件？", "光照、水、二氧化碳、叶绿体")
	marked := plain.taught([]Mark{{ID: "1", Text: "光照、水、二氧化碳、叶绿体", Score: 6}, {ID: "2", Text: "光照、水", Score: 4}})
	for _, answer := range []string{"水", "叶绿体和水", "光照、叶绿体、水", "二氧化"} {
		if got, want := marked.gradeOne(answer).Score, plain.gradeOne(answer).Score; got != want {
			t.Errorf("%s: got %v, want %v", answer, got, want)
		}
	}
}

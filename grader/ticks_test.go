package grader

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"zhubi/grader/why"
	"zhubi/internal/sharedtest"
)

// drawResult draws parts whose points share their marks evenly, and may be more than the part rewards.
func drawResult(t *rapid.T) (r Result, full float64) {
	parts := rapid.IntRange(1, 3).Draw(t, "parts")
	for i := range parts {
		part := PartResult{Type: rapid.SampledFrom([]Type{Subjective, FillBlank}).Draw(t, "type"), MaxScore: float64(rapid.IntRange(1, 10).Draw(t, "marks")), Scored: true}
		if parts > 1 {
			part.Label = strconv.Itoa(i + 1)
		}
		counted := rapid.IntRange(1, 7).Draw(t, "points")
		for j := range counted + rapid.IntRange(0, 2).Draw(t, "spare") {
			p := Point{Part: part.Label, Text: strconv.Itoa(j), Marks: part.MaxScore / float64(counted), Reason: why.Partial}
			if j < counted {
				p.Earned = p.Marks * rapid.SampledFrom([]float64{0, 0.37, 1}).Draw(t, "credit")
			}
			r.Points = append(r.Points, p)
		}
		if full += part.MaxScore; parts > 1 {
			r.Parts = append(r.Parts, part)
		}
	}
	r.Points, r.Scored = rounded(r.Points), true
	return r, full
}

func checkAddsUp(t *rapid.T, r Result) {
	ofParts := 0.0
	for _, part := range r.Parts {
		if ofParts += part.Score; part.Score > part.MaxScore+crumb || part.Score != earned(pointsOf(r.Points, part.Label)) {
			t.Fatalf("part %s is wrong in %+v", part.Label, r)
		}
	}
	if math.Abs(earned(r.Points)-r.Score) > crumb || r.Parts != nil && math.Abs(ofParts-r.Score) > crumb {
		t.Fatalf("%+v does not add up", r)
	}
	for _, p := range r.Points {
		if p.Earned < 0 || p.Earned > p.Marks+crumb {
			t.Fatalf("%+v is out of range in %+v", p, r)
		}
	}
}

func TestPointsAddUpToAnyScore(t *testing.T) {
	sharedtest.Check(t, func(t *rapid.T) {
		r, full := drawResult(t)
		for range 3 {
			r.Score = math.Round(full*rapid.SampledFrom([]float64{0, 0.1, 0.33, 0.5, 0.99, 1}).Draw(t, "share")*8) / 8
			r = r.AddedUp(full)
			checkAddsUp(t, r)
		}
	})
}

func TestAnAnswerWithoutPointsStaysWithout(t *testing.T) {
	for _, points := range [][]Point{nil, {}} {
		if got := (Result{Score: 2, Scored: true, Points: points}).AddedUp(4); len(got.Points) > 0 || got.Score != 2 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestTicksAddUpAndAllOfThemMakeFullMarks(t *testing.T) {
	sharedtest.Check(t, func(t *rapid.T) {
		r, full := drawResult(t)
		var some, all []Tick
		for _, p := range r.Checklist(full) {
			some, all = append(some, TickOf(p, p.Marks*float64(rapid.IntRange(0, 1).Draw(t, "tick")))), append(all, TickOf(p, p.Marks))
		}
		checkAddsUp(t, r.WithTicks(some, full))
		if got := r.WithTicks(r.TicksFor(full/2, some, full), full); math.Abs(got.Score-full/2) > roundingSlack {
			t.Fatalf("ticks for half of %v give %+v", full, got)
		}
		if got := r.WithTicks(all, full); got.Score != full {
			t.Fatalf("every tick gives %+v of %v", got, full)
		}
	})
}

// Every total is the same here, so only ticks can tell which wording earns which point.
func TestTicksTeachTheirOwnPoint(t *testing.T) {
	marker := compile(t, "简述森林的作用。", "①涵养水源（3分）②防风固沙（3分）")
	points := marker.gradeOne("[图片]").Points
	var marks []Mark
	for i := range 12 {
		text, first := "像海绵一样存住雨", 3.0
		if i%2 == 1 {
			text, first = "挡住吹来的尘土", 0
		}
		marks = append(marks, Mark{Text: fmt.Sprintf("%s，每年 %d 吨", text, 10+i), Score: 3, Ticks: []Tick{TickOf(points[0], first), TickOf(points[1], 3-first)}})
	}
	got := marker.taught(marks).gradeOne("像海绵一样存住雨，很有用").AddedUp(6)
	if got.Points[0].Earned < 2 || got.Points[1].Earned > 1 || got.Points[0].Reason != why.Learnt {
		t.Errorf("got %+v", got.Points)
	}
}

func TestAPointThatWasNotNeededIsNotTakenForWrong(t *testing.T) {
	r := compile(t, "写出森林的两个作用。", "①涵养水源②防风固沙③净化空气（任答2点，每点3分）").gradeOne("涵养水源，防风固沙，净化空气").AddedUp(6)
	for _, c := range []struct {
		earned [3]float64
		spare  bool
	}{{[3]float64{3, 3, 0}, true}, {[3]float64{3, 0, 0}, false}} {
		var ticks []Tick
		for i, p := range r.Points {
			ticks = append(ticks, TickOf(p, c.earned[i]))
		}
		if r.MarkSpare(ticks, 6); ticks[0].Shared || ticks[2].Shared != c.spare {
			t.Errorf("got %+v", ticks)
		}
	}
}

package web

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/marking"
)

// The keys that tick a card's points and parts, in order. They avoid the digits, which type a total, and the commands
// of static/review.js.
const (
	pointKeys = "ASDFGHZXCVBM"
	partKeys  = "QWERTY"
)

// checklist is an answer's points, for a teacher to tick.
type checklist struct {
	Parts []checkPart
	// Confirmable is set if confirming the score unchanged vouches for each point too.
	Confirmable bool
}

// checkPart has no title in a question without parts.
type checkPart struct {
	Title, Key string
	Marks      float64
	Earned     float64
	Points     []checkPoint
	// Way is the place of the answer shown among the question's ways, or -1.
	Way int
	// Others are the part's alternative answers, apart from the one shown.
	Others []checkWay
}

// checkWay has a place among its question's ways. Its points get their numbers and keys when it is chosen.
type checkWay struct {
	Place  int
	Points []checkPoint
}

// Keys are for static/ticks.js, which deals them out again when the points change.
func (checklist) Keys() string { return pointKeys }

func (c card) otherWays(ways []grader.Way, part string) (others []checkWay) {
	for i, way := range ways {
		if way.Part == part && !c.IsIn(way) {
			points := slices.DeleteFunc(c.In(way).Checklist(c.MaxScore), func(p grader.Point) bool { return p.Part != part })
			others = append(others, checkWay{i, lists.Map(points, func(p grader.Point) checkPoint { return checkPoint{Text: p.Text, Marks: p.Marks} })})
		}
	}
	return others
}

// Ways lists a question's alternative answers, for a page on which it can be marked.
func (s screen) Ways(questionID string) ([]grader.Way, error) {
	switch {
	case !s.Editable():
		return nil, nil
	case s.Duty != nil:
		return s.Duty.Ways, nil
	}
	return s.ways(questionID)
}

// waysOf reads a question's ways once for all of its cards.
func (v *visit) waysOf(questionID string) (ways []grader.Way, err error) {
	ways, known := v.ways[questionID]
	if !known {
		if ways, err = v.service.Marking.Ways(v.ctx, v.actor, v.exam.ID, questionID); v.ways == nil {
			v.ways = map[string][]grader.Way{}
		}
		v.ways[questionID] = ways
	}
	return ways, err
}

type checkPoint struct {
	Number            int
	Key, Text, Reason string
	Marks, Earned     float64
	// Spare is set if not all of Earned counts.
	Spare bool
}

// State is the value of aria-checked.
func (p checkPoint) State() string { return tickState(p.Earned, p.Marks) }

// State is the value of aria-checked.
func (p checkPart) State() string { return tickState(p.Earned, p.Marks) }

func tickState(earned, marks float64) string {
	switch {
	case earned <= 0:
		return "false"
	case earned < marks:
		return "mixed"
	}
	return "true"
}

func keyAt(keys string, i int) string { return keys[min(i, len(keys)):min(i+1, len(keys))] }

// Checklist is nil for an answer with nothing to tick, and for one choice or verdict, whose total says it all.
func (c card) Checklist(ways []grader.Way) *checklist {
	points := c.Result.Checklist(c.MaxScore)
	if len(c.Points) == 0 && c.Status == exam.Blank || len(points) == 0 || len(points) == 1 && c.Type != grader.Subjective && c.Type != grader.FillBlank {
		return nil
	}
	list, ticks := &checklist{Confirmable: c.Status == exam.Auto}, c.Ticks(c.MaxScore)
	for i, p := range points {
		if i == 0 || p.Part != points[i-1].Part {
			part := checkPart{Marks: c.MaxScore, Others: c.otherWays(ways, p.Part)}
			part.Way = slices.IndexFunc(ways, func(way grader.Way) bool { return way.Part == p.Part && c.IsIn(way) })
			if at := slices.IndexFunc(c.Parts, func(r grader.PartResult) bool { return r.Label == p.Part }); at >= 0 {
				part.Title, part.Key, part.Marks = exam.PartTitle(p.Part, c.Parts[at].IsBlank), keyAt(partKeys, len(list.Parts)), c.Parts[at].MaxScore
			}
			list.Parts = append(list.Parts, part)
		}
		part := &list.Parts[len(list.Parts)-1]
		part.Earned = exam.RoundMarks(part.Earned + p.Earned)
		part.Points = append(part.Points, checkPoint{i + 1, keyAt(pointKeys, i), exam.KeyText(c.Type, p.Text),
			exam.KeyText(c.Type, exam.ReasonText(p, problem.Chinese)), p.Marks, ticks[i].Earned, ticks[i].Earned > p.Earned})
		list.Confirmable = list.Confirmable && !p.Apportioned() && p.Reason != why.Unjudged && p.Earned <= p.Marks
	}
	return list
}

// spareNote explains ticks that come to more than their score.
func spareNote(ticks []grader.Tick, score *float64) string {
	sum := 0.0
	for _, t := range ticks {
		sum += t.Earned
	}
	if score == nil || sum < *score+marking.SumSlack {
		return ""
	}
	return "（超出满分的不计）"
}

// detail reads what a card sends beside its score.
func (v *visit) detail() (marking.Detail, error) {
	d := marking.Detail{Reason: v.text("reason")}
	if v.fields("comment") != nil {
		d.Comment = new(v.text("comment"))
	}
	for text := range strings.FieldsSeq(v.field("points")) {
		earned, err := parseNumber(text, "得分点的分数")
		if err != nil {
			return d, err
		}
		d.Points = append(d.Points, earned)
	}
	for text := range strings.FieldsSeq(v.field("ways")) {
		place, err := strconv.Atoi(text)
		if err != nil {
			return d, invalid("请刷新后再评")
		}
		d.Ways = append(d.Ways, place)
	}
	return d, nil
}

// showPhrases gives static/remarks.js the comments and reasons to pick from.
func showPhrases(v *visit) error {
	phrases, err := v.service.Marking.Phrases(v.ctx, v.actor, v.exam.ID, v.field("q"))
	if err == nil {
		v.gin.JSON(http.StatusOK, phrases)
	}
	return err
}

package marking

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Detail is what a teacher may give with a score, or in its place.
type Detail struct {
	Points  []float64          `json:"points,omitempty" maxItems:"1000" doc:"The marks earned on each of the answer's points, in their order. The score follows, and must match if it is given too."`
	Ways    []int              `json:"ways,omitempty" maxItems:"1000" doc:"To mark against other alternative answers: their places, from 0, among the question's ways. Points then lists their points in the place of those shown."`
	Parts   map[string]float64 `json:"parts,omitempty" doc:"The marks earned on some parts, by label. The other parts stay as they are."`
	Comment *string            `json:"comment,omitempty" doc:"For the student. If absent, the answer keeps the comment that it has."`
	Reason  string             `json:"reason,omitempty" doc:"Why the score is changed, which students never see. With points, parts or a comment, it is needed to change a colleague's mark or a published score."`
	// Excused is set for a caller that may know nothing of reasons.
	Excused bool `json:"-"`
	// chosen are the ways that Ways names.
	chosen []grader.Way
}

// FindWays looks up the ways that the detail names, if any. It comes before [Decide] and its transaction.
func (d *Detail) FindWays(list func() ([]grader.Way, error)) error {
	if len(d.Ways) == 0 {
		return nil
	}
	if d.Points == nil {
		return refusal.MissingField.With("points")
	}
	ways, err := list()
	d.chosen = nil
	for _, i := range d.Ways {
		if i < 0 || i >= len(ways) {
			return cmp.Or(err, noWay.With(i))
		}
		d.chosen = append(d.chosen, ways[i])
	}
	return nil
}

// ByPoint reports whether the score is to follow from points or parts.
func (d Detail) ByPoint() bool { return len(d.Points)+len(d.Parts) > 0 }

// Decision is a mark as it is stored. A nil Score is no mark.
type Decision struct {
	Score *float64
	store.MarkDetail
}

// Decide checks what a teacher gave on an answer, and returns the mark that it makes.
func Decide(pinned *papers.Paper, on store.Answer, score *float64, d Detail) (Decision, error) {
	if err := pinned.CheckMark(on.Cell, score, ""); err != nil {
		return Decision{}, err
	}
	made := Decision{Score: score}
	made.Comment, made.Grounds = strings.TrimSpace(*cmp.Or(d.Comment, &on.Comment)), strings.TrimSpace(d.Reason)
	for name, text := range map[string]string{"comment": made.Comment, "reason": made.Grounds} {
		if utf8.RuneCountInString(text) > limits.MaxNoteLength {
			return made, refusal.TooLong.With(name, limits.MaxNoteLength)
		}
	}
	if score == nil && !d.ByPoint() {
		return Decision{MarkDetail: store.MarkDetail{Grounds: made.Grounds}}, nil
	}
	if d.ByPoint() {
		shown, err := scores.Of(pinned, on)
		for _, way := range d.chosen {
			shown.Result = shown.In(way)
		}
		if err == nil {
			made.Ticks, err = d.ticks(shown, on.Ticks)
		}
		if err != nil {
			return made, err
		}
		made.Score = new(shown.WithTicks(made.Ticks, shown.MaxScore).Score)
		if score != nil && math.Abs(*score-*made.Score) > SumSlack {
			return made, wrongSum.With(on.QuestionID, exam.FormatMarks(*made.Score), exam.FormatMarks(*score))
		}
	}
	if store.SameScore(on.Mark, made.Score) {
		// Giving the same score again takes nothing away.
		if made.Grounds = cmp.Or(made.Grounds, on.Grounds); made.Ticks == nil {
			made.Ticks = on.Ticks
		}
	}
	if made.Ticks == nil {
		made.Beneath = on.LatestTicks()
	}
	return made, nil
}

// SumSlack allows for a client that adds up marks rounded to hundredths.
const SumSlack = 0.051

// ticks lays the points and parts that were given over those that the answer shows.
func (d Detail) ticks(shown scores.Score, earlier []grader.Tick) ([]grader.Tick, error) {
	points := shown.Checklist(shown.MaxScore)
	if d.Points != nil && len(d.Points) != len(points) {
		return nil, wrongCount.With(shown.QuestionID, len(points), len(d.Points))
	}
	ticks := shown.Ticks(shown.MaxScore)
	if d.Points == nil && len(earlier) == len(ticks) {
		ticks = slices.Clone(earlier)
	}
	for i, earned := range d.Points {
		if ticks[i].Earned = earned; !(earned >= 0 && earned <= points[i].Marks) {
			return nil, badPoint.With(shown.QuestionID, i+1, exam.FormatMarks(points[i].Marks))
		}
	}
	for _, label := range slices.Sorted(maps.Keys(d.Parts)) {
		at := slices.IndexFunc(shown.Parts, func(p grader.PartResult) bool { return p.Label == label })
		if at < 0 {
			return nil, noPart.With(shown.QuestionID, label)
		}
		if full, earned := shown.Parts[at].MaxScore, d.Parts[label]; !(earned >= 0 && earned <= full) {
			return nil, badPart.With(shown.QuestionID, label, exam.FormatMarks(full))
		}
		sharePart(ticks, points, shown.Parts[at], d.Parts[label])
	}
	for _, part := range shown.Parts {
		if _, given := d.Parts[part.Label]; !given && !part.Scored && d.Points == nil {
			return nil, partUnmarked.With(shown.QuestionID, part.Label)
		}
	}
	shown.MarkSpare(ticks, shown.MaxScore)
	return ticks, nil
}

// sharePart spreads a part's marks over the ticks on its points.
func sharePart(ticks []grader.Tick, points []grader.Point, part grader.PartResult, earned float64) {
	own := slices.DeleteFunc(slices.Clone(points), func(p grader.Point) bool { return p.Part != part.Label })
	shares := grader.Result{Score: earned, Scored: true, Points: own}.AddedUp(part.MaxScore).Points
	for i := range ticks {
		if ticks[i].Part == part.Label {
			ticks[i].Earned, ticks[i].Shared = shares[0].Earned, len(own) > 1 && earned > 0 && earned < part.MaxScore
			shares = shares[1:]
		}
	}
}

// Apply appends the change that gives an answer the mark, unless it has that mark.
func (d Decision) Apply(changes []store.Change, old store.Answer) []store.Change {
	if store.SameScore(old.Mark, d.Score) && (d.Score == nil || d.Equal(old.MarkDetail)) {
		return changes
	}
	next := old
	if next.Mark, next.MarkDetail, next.Recheck, next.Reason = d.Score, d.MarkDetail, false, scores.Marked; d.Score == nil {
		next.Recheck, next.Reason = true, scores.Unmarked
	}
	return append(changes, store.Change{Old: &old, New: next})
}

// NoScore refuses a mark that gives nothing.
var NoScore = refusal.New(refusal.Invalid, "invalid_request", "a mark needs a score, points or parts", "请给出总分、各得分点或各小题的分数")

var (
	wrongCount   = refusal.New(refusal.Invalid, "wrong_point_count", "question %q: the answer has %d points, but marks were given on %d; read it again", "第 %s 题：这份作答有 %d 个得分点，却收到 %d 个，请刷新后再评")
	wrongSum     = refusal.New(refusal.Invalid, "points_do_not_add_up", "question %q: the points come to %s, not %s; leave the score out, or read the answer again", "第 %s 题：各得分点合计 %s 分，不是 %s 分，请刷新后再评")
	badPoint     = refusal.New(refusal.Invalid, "mark_out_of_range", "question %q: the mark on point %d must be from 0 to %s", "第 %s 题：得分点 %d 的分数必须在 0 到 %s 之间")
	badPart      = refusal.New(refusal.Invalid, "mark_out_of_range", "question %q: the mark on part %q must be from 0 to %s", "第 %s 题：第（%s）小题的分数必须在 0 到 %s 之间")
	noWay        = refusal.New(refusal.Invalid, "way_not_found", "the question has no way %d; read its ways again", "本题没有编号为 %d 的答案，请刷新后再评")
	noPart       = refusal.New(refusal.Invalid, "part_not_found", "question %q has no part %q", "第 %s 题没有第（%s）小题")
	partUnmarked = refusal.New(refusal.Invalid, "part_unmarked", "question %q: part %q has no score yet, so give it one too", "第 %s 题：第（%s）小题还没有分数，请一并评分")
)

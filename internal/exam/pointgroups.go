package exam

import (
	"slices"
	"strconv"

	"zhubi/grader"
	"zhubi/grader/outline"
	"zhubi/grader/scheme"
)

// PointGroup is the scoring points of one question or part that test the same knowledge points. They make one item of
// a diagnosis, since they would otherwise count as more evidence than they are.
type PointGroup struct {
	// Suffix follows the question's id, as in 3① or 3(2)①③.
	Suffix          string
	KnowledgePoints []string
	Marks           float64
	// Texts are those of its points in every way to answer, as in [grader.Point].
	Texts []string
}

// groupsOf returns nil unless some scoring point of the leaf has knowledge points of its own. The others take inherited.
func groupsOf(marker *grader.Marker, leaf *outline.Node, inherited []string) (groups []PointGroup) {
	ways := marker.Ways(leaf)
	isTagged := func(p scheme.Point) bool { return p.KnowledgePoints != nil }
	if !slices.ContainsFunc(ways, func(w scheme.Way) bool { return slices.ContainsFunc(w.Points, isTagged) }) {
		return nil
	}
	number := 0
	for _, way := range ways {
		known, marks := len(groups), map[int]float64{}
		for _, point := range way.Points {
			names := inherited
			if isTagged(point) {
				names = point.KnowledgePoints
			}
			at := slices.IndexFunc(groups, func(g PointGroup) bool { return sameNames(g.KnowledgePoints, names) })
			if at < 0 {
				at, groups = len(groups), append(groups, PointGroup{KnowledgePoints: names})
			}
			if number++; at >= known {
				groups[at].Suffix += circled(number)
			}
			marks[at] += point.Marks
			groups[at].Texts, groups[at].Marks = append(groups[at].Texts, point.String()), max(groups[at].Marks, RoundMarks(min(marks[at], leaf.Marks)))
		}
	}
	if groups = slices.DeleteFunc(groups, func(g PointGroup) bool { return g.Marks == 0 }); len(groups) == 1 {
		groups[0].Suffix = ""
	}
	return groups
}

func sameNames(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func circled(n int) string {
	if n > 20 {
		return "[" + strconv.Itoa(n) + "]"
	}
	return string('①' + rune(n-1))
}

// ByPoint is [ByPart], with its groups of scoring points in the place of each question or part that has any.
func ByPoint(questions []Question) (items []Question) {
	for _, q := range ByPart(questions) {
		if q.Groups == nil {
			items = append(items, q)
		}
		for _, g := range q.Groups {
			item := Question{ID: q.ID + g.Suffix, KnowledgePoints: g.KnowledgePoints, Optional: q.Optional}
			item.Text, item.Type, item.MaxScore, item.References = q.Text, q.Type, g.Marks, g.Texts[:1]
			items = append(items, item)
		}
	}
	return items
}

// ByPoint returns a score for each item that [ByPoint] makes of the score's question.
func (s Score) ByPoint(q Question) (scores []Score) {
	units := ByPart([]Question{q})
	for i, score := range s.ByPart(q) {
		if units[i].Groups == nil {
			scores = append(scores, score)
		}
		for _, g := range units[i].Groups {
			scores = append(scores, score.onGroup(g, units[i].Groups))
		}
	}
	return scores
}

func (g PointGroup) has(p grader.Point) bool { return slices.Contains(g.Texts, p.Text) }

// onGroup is absent where the answer did not need the group's points: it took another way, or earned full marks from others.
// An answer that was not marked by point, such as a blank, earns the same share of every group.
func (s Score) onGroup(g PointGroup, all []PointGroup) Score {
	own := s
	own.Answer.QuestionID, own.MaxScore, own.Points, own.Calibration, own.Second = s.Answer.QuestionID+g.Suffix, g.Marks, nil, nil, nil
	share, earned, marks := s.Score/s.MaxScore, 0.0, 0.0
	for _, p := range s.Points {
		if g.has(p) && (share < 1 || p.Earned > 0) {
			own.Points, earned, marks = append(own.Points, p), earned+p.Earned, marks+p.Marks
		}
	}
	switch {
	case !s.HasScore(), len(all) == 1:
	case marks > 0:
		share = min(earned/min(marks, s.MaxScore), 1)
	case slices.ContainsFunc(all, func(other PointGroup) bool { return slices.ContainsFunc(s.Points, other.has) }):
		own.Status, own.Scored, own.NeedsReview = Absent, false, false
	}
	own.Score = RoundMarks(share * g.Marks)
	return own
}

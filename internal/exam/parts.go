package exam

import (
	"iter"
	"slices"

	"zhubi/grader"
	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// partsOf returns each part and blank of a compiled question as a question of its own, or nil if there is only one.
func partsOf(q Question, marker *grader.Marker) (parts []Question) {
	leaves := marker.Outline().Leaves
	if len(leaves) == 1 {
		return nil
	}
	for _, leaf := range leaves {
		part := Question{ID: PartID(q.ID, leaf.Label), KnowledgePoints: leaf.KnowledgePoints, Optional: q.Optional}
		part.Text, part.Type, part.MaxScore, part.References = scheme.OwnPrompt(leaf.Prompt), grader.Type(leaf.Type), RoundMarks(leaf.Marks), leaf.Keys()
		if part.KnowledgePoints == nil {
			part.KnowledgePoints = q.KnowledgePoints
		}
		part.Groups = groupsOf(marker, leaf, part.KnowledgePoints)
		part.KnowledgePoints = withGroups(part.KnowledgePoints, part.Groups)
		parts = append(parts, part)
	}
	return parts
}

// divided returns a compiled question with its parts and groups, and with the knowledge points that its reference states.
func divided(q Question, marker *grader.Marker) Question {
	q.Question, q.Parts, q.Groups = marker.Question(), partsOf(q, marker), nil
	stated := slices.Clip(q.KnowledgePoints)
	if q.Parts == nil {
		leaf := marker.Outline().Leaves[0]
		if stated = append(stated, leaf.KnowledgePoints...); leaf.KnowledgePoints == nil {
			q.Groups = groupsOf(marker, leaf, q.KnowledgePoints)
		} else {
			q.Groups = groupsOf(marker, leaf, leaf.KnowledgePoints)
		}
	}
	for _, part := range q.Parts {
		stated = append(stated, part.KnowledgePoints...)
	}
	if stated = withGroups(stated, q.Groups); len(stated) > len(q.KnowledgePoints) {
		q.KnowledgePoints = nlp.Distinct(stated)
	}
	return q
}

func withGroups(points []string, groups []PointGroup) []string {
	for _, g := range groups {
		points = nlp.Distinct(slices.Concat(points, g.KnowledgePoints))
	}
	return points
}

// PartsDiffer reports whether a question's parts test different things, so that each is evidence of its own.
func (q Question) PartsDiffer() bool {
	return slices.ContainsFunc(q.Parts, func(part Question) bool {
		return part.Groups != nil || !slices.Equal(part.KnowledgePoints, q.Parts[0].KnowledgePoints)
	})
}

// ByPart returns the questions with their parts in the place of those that have any. Parts worth nothing are left out.
func ByPart(questions []Question) (items []Question) {
	for _, q := range questions {
		if q.Parts == nil {
			items = append(items, q)
		}
		items = append(items, slices.DeleteFunc(slices.Clone(q.Parts), func(part Question) bool { return part.MaxScore == 0 })...)
	}
	return items
}

// Divide yields the scores that [Score.ByPart] or [Score.ByPoint] makes of each.
func (p *Paper) Divide(scores iter.Seq[Score], by func(Score, Question) []Score) iter.Seq[Score] {
	return func(yield func(Score) bool) {
		for whole := range scores {
			for _, score := range by(whole, p.questions[p.index[whole.Answer.QuestionID]]) {
				if !yield(score) {
					return
				}
			}
		}
	}
}

// ByPart returns a score for each item that [ByPart] makes of the score's question. A teacher's mark on the whole
// question, or what was learnt from such marks, is shared out so that the parts add up to it.
func (s Score) ByPart(q Question) (scores []Score) {
	if q.Parts == nil {
		return []Score{s}
	}
	results := s.partResults(q)
	for i, part := range q.Parts {
		r := results[i]
		score := Score{Answer: s.Answer, Status: s.Status, Type: part.Type, MaxScore: part.MaxScore}
		score.Answer.QuestionID, score.Score, score.Scored, score.Confidence = part.ID, min(RoundMarks(r.Score), part.MaxScore), r.Scored, s.Confidence
		if score.MarkedBy = s.MarkedBy; s.MarkedBy != "" && part.Type != grader.Subjective {
			score.MarkedBy = grader.ByKey
		}
		if s.NeedsReview {
			score.Flags, score.NeedsReview = r.Flags, len(r.Flags) > 0 || s.Calibration != nil
		}
		if s.Status == Auto && !r.Scored {
			score.Status = Unscored
		}
		score.Points = slices.DeleteFunc(slices.Clone(s.Points), func(point grader.Point) bool { return point.Part != r.Label })
		if part.MaxScore > 0 {
			scores = append(scores, score)
		}
	}
	return scores
}

func (s Score) partResults(q Question) []grader.PartResult {
	whole := s.Result
	if len(whole.Parts) != len(q.Parts) {
		// The answer was not read part by part.
		whole.Parts, whole.Points = nil, nil
		for _, part := range q.Parts {
			whole.Parts = append(whole.Parts, grader.PartResult{Label: part.ID, Type: part.Type, MaxScore: part.MaxScore, Flags: s.Flags})
		}
	}
	whole.Scored = s.HasScore()
	return whole.AddedUp(s.MaxScore).Parts
}

package exam

import (
	"context"
	"slices"

	"zhubi/grader"
)

// CanUseMeaning reports whether any question has a part that the meaning model would read.
func (p *Paper) CanUseMeaning() bool {
	return slices.ContainsFunc(p.markers, (*grader.Marker).CanUseMeaning)
}

// NeedsMeaning reports whether the meaning model would read any of the answers. The paper need not have the model.
func (p *Paper) NeedsMeaning(ctx context.Context, answers []Answer) (bool, error) {
	for batch := range slices.Chunk(answers, meaningBatchSize) {
		batch = slices.DeleteFunc(slices.Clone(batch), func(a Answer) bool { return !p.Marker(a.QuestionID).CanUseMeaning() })
		// Marked answers stand in for a missing reference.
		standsIn := func(a Answer) bool { return a.TeacherScore != nil && !p.Marker(a.QuestionID).CanScore() }
		if queries, err := p.Queries(ctx, batch); len(queries) > 0 || err != nil || slices.ContainsFunc(batch, standsIn) {
			return err == nil, err
		}
	}
	return false, nil
}

// MarkedBy says what marked the written answers.
func (s Sources) MarkedBy(language Language) string {
	switch {
	case s.Method == string(grader.ByPaper):
		return Wording{"the likeness of whole answers", "按整体相似度"}.In(language)
	case s.Meaning == "":
		return Wording{"words, without the meaning model", "按字词比对，未使用语义模型"}.In(language)
	}
	return Wording{"meaning (model %s)", "按语义（模型 %s）"}.In(language, s.Meaning)
}

// MarkedByInChinese is [Sources.MarkedBy] for pages.
func (s Sources) MarkedByInChinese() string { return s.MarkedBy(Chinese) }

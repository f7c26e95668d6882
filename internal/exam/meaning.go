package exam

import (
	"context"
	"slices"

	"zhubi/grader"
	"zhubi/grader/entail"
)

// CanUseMeaning reports whether any question has a part that the meaning model would read.
func (p *Paper) CanUseMeaning() bool {
	return slices.ContainsFunc(p.markers, (*grader.Marker).CanUseMeaning)
}

// NeedsMeaning reports whether the meaning model would read any of the answers. The paper need not have the model.
func (p *Paper) NeedsMeaning(ctx context.Context, answers []Answer) (bool, error) {
	for batch := range slices.Chunk(answers, meaningBatchSize) {
		batch = slices.DeleteFunc(slices.Clone(batch), func(a Answer) bool { return !p.Marker(a.QuestionID).CanUseMeaning() })
		if queries, err := p.Queries(ctx, batch); len(queries) > 0 || err != nil || p.StandInQueries(batch) != nil {
			return err == nil, err
		}
	}
	return false, nil
}

// StandInQueries returns what [Paper.Queries] cannot know before the marks among the answers have been learnt: queries
// of about the size that questions with no reference will then ask.
func (p *Paper) StandInQueries(answers []Answer) (queries []entail.Query) {
	marked := map[string][]string{}
	for _, a := range answers {
		if a.TeacherScore != nil && len(marked[a.QuestionID]) < grader.MostExemplars && !p.Marker(a.QuestionID).CanScore() {
			marked[a.QuestionID] = append(marked[a.QuestionID], a.Text)
		}
	}
	seen := map[[2]string]bool{}
	for _, a := range answers {
		if key := [2]string{a.QuestionID, a.Text}; marked[a.QuestionID] != nil && !seen[key] {
			seen[key], queries = true, append(queries, entail.Query{Prompt: p.Marker(a.QuestionID).Question().Text, Answer: a.Text, Points: marked[a.QuestionID]})
		}
	}
	return queries
}

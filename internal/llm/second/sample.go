package second

import (
	"cmp"
	"slices"

	"zhubi/internal/exam"
)

// SampleSize is the number of answers on which a teacher tries a model.
const SampleSize = 5

// Sample returns up to n distinct answers to try a model on, spread over their questions. Marked ones come first, since
// they show how it agrees with the teacher.
func Sample(answers []exam.Answer, n int) []exam.Answer {
	type candidate struct {
		exam.Answer
		unmarked, turn int
	}
	var candidates []candidate
	seen, turns := map[[2]string]bool{}, map[string]int{}
	for unmarked := range 2 {
		for _, a := range answers {
			if key := [2]string{a.QuestionID, a.Text}; !seen[key] && (a.TeacherScore != nil || unmarked == 1) {
				seen[key], candidates = true, append(candidates, candidate{a, unmarked, turns[a.QuestionID]})
				turns[a.QuestionID]++
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.turn-b.turn, a.unmarked-b.unmarked) })
	sample := make([]exam.Answer, min(n, len(candidates)))
	for i := range sample {
		sample[i] = candidates[i].Answer
	}
	return sample
}

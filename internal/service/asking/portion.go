package asking

import (
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/jobs"
)

// A step asks about enough answers to keep the server busy, and so few that it soon ends.
const mostRounds = 16

// portionFor returns the most requests in a step. All must be able to fail at their slowest within it, since a step that
// is begun again asks anew for what failed, and so would never end.
func portionFor(atOnce int, timeout time.Duration) int {
	return atOnce * min(max(int(jobs.StepTimeout/timeout)-1, 1), mostRounds)
}

// fitting counts the leading answers that a portion has room for with their questions' trials. The first always has.
func fitting(answers []exam.Answer, portion int, awaitsTrial func(questionID string) bool) int {
	seen := map[string]bool{}
	for i, a := range answers {
		if !seen[a.QuestionID] && awaitsTrial(a.QuestionID) {
			portion -= second.MostForTrial
		}
		if seen[a.QuestionID], portion = true, portion-1; portion < 0 && i > 0 {
			return i
		}
	}
	return len(answers)
}

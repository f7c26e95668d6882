package exam

import (
	"cmp"
	"context"
	"math"
	"slices"

	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/ontology"
)

// Direction says how a change of score stands to the teacher's mark.
type Direction string

// The directions. Level is as far from the mark as before, on its other side.
const (
	Further  Direction = "further"
	Closer   Direction = "closer"
	Level    Direction = "level"
	Unmarked Direction = "unmarked"
)

// Move is a text whose score a pack changes. It names no student.
type Move struct {
	QuestionID string  `json:"question_id"`
	Answer     string  `json:"answer"`
	Answers    int     `json:"answers" doc:"How many answers have this text and this mark."`
	MaxScore   float64 `json:"max_score"`
	// Before and After are nil for an answer that is unscored.
	Before    *float64  `json:"before"`
	After     *float64  `json:"after"`
	Teacher   *float64  `json:"teacher_score"`
	Direction Direction `json:"direction" enum:"further,closer,level,unmarked"`
	Flagged   bool      `json:"needs_review" doc:"Whether the new score would wait for a person."`
	Why       string    `json:"why" doc:"The explanation of the new score."`
	WhyZh     string    `json:"why_zh"`
}

// PackTrial says what a change of ontologies does to the machine's scores.
type PackTrial struct {
	Answers int `json:"answers"`
	Moved   int `json:"moved"`
	Closer  int `json:"closer" doc:"Scores that move towards the teacher's."`
	Further int `json:"further" doc:"Scores that move away from the teacher's."`
	// Before and After are on the marked answers.
	Before Agreement `json:"before"`
	After  Agreement `json:"after"`
	Moves  []Move    `json:"moves" doc:"Those away from the teacher first, and then the largest."`
}

// TryPack grades the answers on two compilations of one paper. The teacher's marks are hidden from both, since a grader
// that had learnt them would agree with them whatever its ontology.
func TryPack(ctx context.Context, before, after *Paper, answers []Answer) (PackTrial, error) {
	hidden := lists.Map(answers, func(a Answer) Answer { return Answer{QuestionID: a.QuestionID, Text: a.Text, Absent: a.Absent} })
	graded, failure := before.Scores(ctx, hidden)
	var earlier []Score
	for score := range graded {
		score.Points = nil // Only the new explanations are shown.
		earlier = append(earlier, score)
	}
	if err := failure(); err != nil {
		return PackTrial{}, err
	}

	tally := trialTally{PackTrial: PackTrial{Moves: []Move{}}, places: map[markedText]int{}}
	graded, failure = after.Scores(ctx, hidden)
	i := 0
	for score := range graded {
		if score.Status != Absent {
			tally.add(earlier[i], score, answers[i].TeacherScore)
		}
		i++
	}
	tally.Before, tally.After = Agree("", tally.before), Agree("", tally.after)
	order := []Direction{Further, Closer, Level, Unmarked}
	slices.SortStableFunc(tally.Moves, func(a, b Move) int {
		return cmp.Or(slices.Index(order, a.Direction)-slices.Index(order, b.Direction), cmp.Compare(b.size(), a.size()))
	})
	return tally.PackTrial, failure()
}

// size is the change in all its answers, as a share of full marks.
func (m Move) size() float64 {
	nothing := new(float64)
	return math.Abs(*cmp.Or(m.After, nothing)-*cmp.Or(m.Before, nothing)) / m.MaxScore * float64(m.Answers)
}

type trialTally struct {
	PackTrial
	before, after []Comparison
	// places index the Moves.
	places map[markedText]int
}

type markedText struct {
	questionID, text string
	// mark is negative if there is none.
	mark float64
}

func (t *trialTally) add(was, now Score, mark *float64) {
	t.Answers++
	key, direction := markedText{now.Answer.QuestionID, now.Answer.Text, -1}, Unmarked
	if mark != nil {
		t.before = append(t.before, Comparison{*mark, was.Score, was.MaxScore, was.NeedsReview})
		t.after = append(t.after, Comparison{*mark, now.Score, now.MaxScore, now.NeedsReview})
		key.mark = *mark
		direction = []Direction{Closer, Level, Further}[1+cmp.Compare(RoundMarks(math.Abs(now.Score-*mark)), RoundMarks(math.Abs(was.Score-*mark)))]
	}
	if was.Score == now.Score && was.HasScore() == now.HasScore() {
		return
	}
	t.Moved, t.Closer, t.Further = t.Moved+1, t.Closer+OneIf(direction == Closer), t.Further+OneIf(direction == Further)
	if _, seen := t.places[key]; !seen {
		t.places[key] = len(t.Moves)
		t.Moves = append(t.Moves, Move{QuestionID: key.questionID, Answer: key.text, MaxScore: now.MaxScore, Before: was.Record().Score, After: now.Record().Score,
			Teacher: mark, Direction: direction, Flagged: now.NeedsReview, Why: now.Explain(problem.English), WhyZh: now.Explain(problem.Chinese)})
	}
	t.Moves[t.places[key]].Answers++
}

// PacksOnTrial returns the packs to compare. The one on trial replaces any of its name, and is compared with going
// without it if it is in use already.
func PacksOnTrial(used []*ontology.Pack, tried *ontology.Pack) (before, after []*ontology.Pack) {
	before, after = slices.Clone(used), slices.Clone(used)
	if i := slices.IndexFunc(used, func(p *ontology.Pack) bool { return p.Name == tried.Name || p.Version == tried.Version }); i < 0 {
		after = append(after, tried)
	} else if after[i] = tried; used[i].Version == tried.Version {
		before = slices.Delete(before, i, i+1)
	}
	return before, after
}

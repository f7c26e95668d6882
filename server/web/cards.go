package web

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// card is an answer to mark, by itself or for its group.
type card struct {
	scores.Score
	// Group is nil when the mark is for this answer alone.
	Group *marking.Group
	// Task is set at an assigned marker's desk, where the score names no student.
	Task *markers.Task
	// Question is nil on a page that shows the question above its cards.
	Question *grading.Question
	// Suggested is set when the score shown is a suggestion that differs from the stored one.
	Suggested bool
}

// deck is the cards of a page, which its scripts add to. Only those that the teacher has not reached may change places.
type deck struct {
	Cards []card
	// Asked is the id of the question that the page shows above them, if it does.
	Asked string
	// More is where to post for the cards that follow, if there are any.
	More string
	// Reserve is how few cards may lie ahead before more are fetched, if not the usual number.
	Reserve int
	// Queue is set if marks change the order of the cards. It is where to post for them as they stand.
	Queue string
}

// Key tells the card from every other of its exam.
func (c card) Key() string {
	if c.Task != nil {
		return taskKey + c.Task.ID
	}
	if c.Group != nil {
		return groupKey(c.QuestionID, c.Group.Name)
	}
	return c.QuestionID + "/student/" + c.StudentID
}

func groupKey(questionID, group string) string { return questionID + "/group/" + group }

// shownGroups names the groups of a question that have cards on the page which asks for more.
func (v *visit) shownGroups(questionID string) (groups []string) {
	for key := range strings.SplitSeq(v.field("shown"), "\n") {
		if group, found := strings.CutPrefix(key, groupKey(questionID, "")); found {
			groups = append(groups, group)
		}
	}
	return groups
}

// Exact is the score unrounded, so that confirming it changes nothing.
func (c card) Exact() string {
	if c.ScoreRecord.Score == nil {
		return ""
	}
	return strconv.FormatFloat(*c.ScoreRecord.Score, 'f', -1, 64)
}

// Others counts the members that stand otherwise than the answer shown, and that a mark on the card leaves alone. Those
// with no mark have no teacher.
func (c card) Others() []marking.MarkCount {
	if c.Group == nil {
		return nil
	}
	others := slices.Clone(c.Group.Marks)
	if c.Status != exam.Teacher {
		return others
	}
	if unmarked := c.Group.Size - c.Group.Marked; unmarked > 0 {
		others = append(others, marking.MarkCount{Count: unmarked})
	}
	shown := marking.GivenMark{Score: *c.ScoreRecord.Score, Teacher: c.Teacher}
	return slices.DeleteFunc(others, func(m marking.MarkCount) bool { return m.GivenMark == shown })
}

// Covers counts the answers that a mark on the card goes to.
func (c card) Covers() int {
	if c.Task != nil {
		return c.Task.Answers
	}
	if c.Group == nil {
		return 1
	}
	covered := c.Group.Size
	for _, other := range c.Others() {
		covered -= other.Count
	}
	return covered
}

// ReasonNeeded is the request for a reason to change a card's score, or empty if that needs none.
func (s screen) ReasonNeeded(c card) string {
	if c.Task != nil || c.MachineScore == nil && c.Teacher == "" {
		return ""
	}
	if err := marking.ReasonNeeded(s.Actor, c.Teacher, s.Exam.Published, c.NeedsReview); err != nil {
		return inChinese(err)
	}
	return ""
}

// Missed lists the points that another wording could still earn.
func (c card) Missed() (missed []grader.Point) {
	for _, point := range c.Points {
		if c.Type == grader.Subjective && c.Status != exam.Blank && point.Reason != why.Matched && point.Reason != why.Surplus {
			missed = append(missed, point)
		}
	}
	return missed
}

// cardOf is a card for a page that shows the question asked, or none.
func (v *visit) cardOf(score scores.Score, group *marking.Group, asked string) card {
	c := card{Score: score, Group: group}
	if group != nil && group.Suggestion != nil {
		c.Score, c.Suggested = group.Suggestion.On(score), !store.SameScore(score.MachineScore, &group.Suggestion.Score)
	}
	if i := v.position(score.QuestionID); i >= 0 && score.QuestionID != asked {
		c.Question = &v.exam.Questions[i].Question
	}
	return c
}

// cardsOf shows answers one by one, in the paper's order.
func (v *visit) cardsOf(scores []scores.Score) (cards []card) {
	for _, score := range scores {
		cards = append(cards, v.cardOf(score, nil, ""))
	}
	slices.SortStableFunc(cards, func(a, b card) int { return v.position(a.QuestionID) - v.position(b.QuestionID) })
	return cards
}

// deckPage shows a page with a deck. Its scripts ask for it again, for more cards and fresh counts, and need no frame.
func (v *visit) deckPage(name string, data any) error {
	if v.scripted() {
		return v.fragment(name, "main", data)
	}
	return v.page(name, data)
}

// wantsCounts reports whether a script has asked for a deck's page only to bring its counts up to date.
func (v *visit) wantsCounts() bool { return v.scripted() && v.gin.Request.Method == http.MethodGet }

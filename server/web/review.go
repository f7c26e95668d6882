package web

import (
	"cmp"
	"errors"
	"slices"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
)

func reviewRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/review", handle: showReview},
		{pattern: "GET /exams/:exam/review/agreement", handle: showAgreement},
		{pattern: "GET /exams/:exam/review/answers", handle: showAnswers},
		{pattern: "GET /exams/:exam/review/history", handle: showHistory},
		{pattern: "POST /exams/:exam/review/names", handle: hideNames},
		{pattern: "POST /exams/:exam/review/mark", handle: mark, access: access.CanEdit},
		{pattern: "POST /exams/:exam/review/undo", handle: undo, access: access.CanEdit},
		{pattern: "POST /exams/:exam/review/phrase", handle: acceptPhrase, access: access.CanEdit},
	}
}

// listedCards is how many answers, or groups of them, a page shows.
const listedCards = 10

// card is an answer to mark, by itself or for its group.
type card struct {
	scores.Score
	// Group is nil when the mark is for this answer alone.
	Group *marking.Group
	// Stem is shown where a page mixes questions.
	Stem string
	// DraftVersion is the version of the question as edited, where a phrase can be accepted.
	DraftVersion string
}

// Covers counts the answers that a mark on the card goes to.
func (c card) Covers() int {
	switch {
	case c.Group == nil:
		return 1
	case c.Status == exam.Teacher:
		return c.Group.Size
	}
	return c.Group.Size - c.Group.Marked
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

// cardsOf shows answers one by one.
func (v *visit) cardsOf(scores []scores.Score) (cards []card) {
	for _, score := range scores {
		c := card{Score: score}
		if i := v.position(score.QuestionID); i >= 0 {
			c.Stem = v.exam.Questions[i].Text
		}
		cards = append(cards, c)
	}
	return cards
}

type reviewPage struct {
	Question exams.QuestionProgress
	Rubric   editing.Rubric
	Show     marking.Show
	Filters  []choice
	Cards    []card
	Pager    pager
	// Next is the id of another question with answers to review.
	Next string
}

func showReview(v *visit) error {
	if v.exam.Tally.Answers == 0 {
		return v.page("review", nil)
	}
	id, show := v.field("q"), marking.Show(v.field("show"))
	if id == "" || show == "" {
		// The address names both, so that the page stays put when the last flagged answer is marked.
		id, show = cmp.Or(id, v.nextToReview(-1), v.exam.Questions[0].ID), marking.ShowAll
		if i := v.position(id); i >= 0 && v.exam.Questions[i].Tally.ToReview > 0 {
			show = marking.ShowFlagged
		} else if i >= 0 && v.exam.Questions[i].Tally.Marked < v.exam.Questions[i].Tally.Answers {
			show = marking.ShowUnmarked
		}
		return v.redirect(v.at("/review", "q", id, "show", show))
	}
	review, err := v.service.Marking.Review(v.ctx, v.actor, v.exam.ID, id, show, paging.Numbered(v.pageNumber(), listedCards))
	rubric, rubricErr := v.service.Editing.Rubric(v.ctx, v.actor, v.exam.ID, id)
	if err := errors.Join(err, rubricErr); err != nil {
		return err
	}
	page := reviewPage{Question: review.Question, Rubric: rubric, Show: show, Pager: v.numberedPager(review.Next), Next: v.nextToReview(v.position(id)),
		Filters: choices(show, string(marking.ShowFlagged), "待复核", string(marking.ShowUnmarked), "机器评分", string(marking.ShowMarked), "人工评分", string(marking.ShowAll), "全部")}
	for _, group := range review.Items {
		page.Cards = append(page.Cards, card{Score: group.Example, Group: &group, DraftVersion: rubric.Question.Version})
	}
	return v.page("review", page)
}

// nextToReview is the id of the first question after a position, going round, that has answers to review.
func (v *visit) nextToReview(position int) string {
	for _, q := range slices.Concat(v.exam.Questions[position+1:], v.exam.Questions[:max(0, position)]) {
		if q.Tally.ToReview > 0 {
			return q.ID
		}
	}
	return ""
}

type agreementPage struct {
	exam.Agreement
	// Gap is the mean difference in marks.
	Gap     float64
	Settled bool
	Needed  int
}

// showAgreement is fetched apart from the review, since its cost grows with the marks.
func showAgreement(v *visit) error {
	agreement, err := v.service.Marking.Agreement(v.ctx, v.actor, v.exam.ID, v.field("q"))
	i := v.position(v.field("q"))
	if err != nil || i < 0 {
		return cmp.Or(err, noPage())
	}
	return v.fragment("review", "agreement", agreementPage{
		agreement, agreement.MAE * v.exam.Questions[i].MaxScore, exam.Settled(agreement), max(0, exam.SettledAfter-agreement.Answers),
	})
}

type answersPage struct {
	Filter scores.ScoreFilter
	Cards  []card
	Pager  pager
}

// showAnswers lists a group's members, the answers of one status, or one student's answers in the paper's order.
func showAnswers(v *visit) error {
	filter, page := scores.ScoreFilter{QuestionID: v.field("q"), Group: v.field("group"), StudentID: v.field("student")}, v.cursorPage(listedStudents)
	filter.Status = exam.Status(v.field("status"))
	if filter.StudentID != "" {
		page.Limit = limits.MaxQuestions
	}
	listed, err := v.service.Scores.List(v.ctx, v.actor, v.exam.ID, filter, page)
	if err != nil {
		return err
	}
	slices.SortStableFunc(listed.Items, func(a, b scores.Score) int { return v.position(a.QuestionID) - v.position(b.QuestionID) })
	return v.page("marking", answersPage{filter, v.cardsOf(listed.Items), v.cursorPager(listed.Next)})
}

type historyPage struct {
	scores.Score
	States []scores.State
}

func showHistory(v *visit) error {
	score, err := v.service.Scores.Get(v.ctx, v.actor, v.exam.ID, v.cell())
	states, statesErr := everything(func(p paging.Page) (paging.List[scores.State], error) {
		return v.service.Scores.History(v.ctx, v.actor, v.exam.ID, v.cell(), p)
	})
	if err := errors.Join(err, statesErr); err != nil {
		return err
	}
	return v.page("history", historyPage{score, states})
}

const anonymousCookie = "zhubi_anonymous"

func hideNames(v *visit) error {
	v.setCookie(anonymousCookie, v.field("hide"), 0)
	return v.redirect(v.next(v.at("/review")))
}

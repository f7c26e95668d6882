package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
)

func reviewRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/review", handle: showReview},
		{pattern: "POST /exams/:exam/review", handle: showReview},
		{pattern: "GET /exams/:exam/review/agreement", handle: showAgreement},
		{pattern: "GET /exams/:exam/review/answers", handle: showAnswers},
		{pattern: "POST /exams/:exam/review/answers", handle: showAnswers},
		{pattern: "GET /exams/:exam/review/history", handle: showHistory},
		{pattern: "GET /exams/:exam/review/phrases", handle: showPhrases},
		{pattern: "POST /exams/:exam/review/accept", handle: acceptSuggestions, access: access.CanEdit},
		{pattern: "POST /exams/:exam/review/names", handle: hideNames},
		{pattern: "POST /exams/:exam/review/mark", handle: queued(mark), access: access.CanEdit},
		{pattern: "POST /exams/:exam/review/undo", handle: queued(undo), access: access.CanEdit},
		{pattern: "POST /exams/:exam/review/phrase", handle: queued(acceptPhrase), access: access.CanEdit},
	}
}

// listedCards is how many groups are sent at a time: twice what static/cursor.js keeps in reserve.
const listedCards = 20

type reviewPage struct {
	Question exams.QuestionProgress
	Rubric   editing.Rubric
	Outlook  marking.Outlook
	Show     marking.Show
	Filters  []choice
	deck
	// Next is the id of another question with answers to review.
	Next string
}

// Acceptable reports whether accepting the suggestions would do anything.
func (p reviewPage) Acceptable() bool {
	return !p.Outlook.Updating && p.Question.Tally.Marked > 0 && (p.Outlook.Changes > 0 || p.Outlook.Settled && p.Question.Tally.ToReview > 0)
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
		} else if i >= 0 && v.exam.Questions[i].Tally.Unmarked() > 0 {
			show = marking.ShowUnmarked
		}
		return v.redirect(v.at("/review", "q", id, "show", show))
	}
	size := listedCards
	if v.wantsCounts() {
		size = 1
	}
	review, err := v.service.Marking.Review(v.ctx, v.actor, v.exam.ID, id, show, paging.Page{Limit: size}, v.shownGroups(id)...)
	rubric, rubricErr := v.service.Editing.Rubric(v.ctx, v.actor, v.exam.ID, id)
	if err := errors.Join(err, rubricErr); err != nil {
		return err
	}
	page := reviewPage{Question: review.Question, Rubric: rubric, Outlook: review.Outlook, Show: show, deck: deck{Asked: id}, Next: v.nextToReview(v.position(id)),
		Filters: choices(show, string(marking.ShowFlagged), "待复核", string(marking.ShowUnmarked), "机器评分", string(marking.ShowMarked), "人工评分", string(marking.ShowAll), "全部")}
	for _, group := range review.Items {
		page.Cards = append(page.Cards, v.cardOf(group.Example, &group, id))
	}
	if review.Next != "" {
		page.More = v.at("/review", "q", id, "show", show)
	}
	if show == marking.ShowFlagged || show == marking.ShowUnmarked {
		page.Queue = v.at("/review", "q", id, "show", show)
	}
	return v.deckPage("review", page)
}

// acceptWait is how long accepting keeps the teacher on her page, before it shows the progress instead.
const acceptWait = 10 * time.Second

// acceptSuggestions ends a question, and leads on to the next.
func acceptSuggestions(v *visit) error {
	id := v.field("q")
	job, err := v.service.Regrades.Accept(v.ctx, v.actor, v.exam.ID, id, v.field("version"))
	if err == nil {
		job, err = v.service.Jobs.Wait(v.ctx, v.actor, v.exam.ID, job.ID, acceptWait)
	}
	if err != nil || job.State != jobs.Done {
		return v.follow(job, err)
	}
	if v.exam, err = v.service.Exams.Get(v.ctx, v.actor, v.exam.ID); err != nil {
		return err
	}
	to := v.at("/review", "q", id, "show", marking.ShowFlagged)
	if next := v.nextToReview(v.position(id)); next != "" && v.exam.Questions[v.position(id)].Tally.ToReview == 0 {
		to = v.at("/review", "q", next, "show", marking.ShowFlagged)
	}
	return v.done(nil, to, fmt.Sprintf("已采用%s的建议分，改变了 %d 个分数。", exam.QuestionTitle(id), job.Regrade.Changed))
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
	Gap float64
}

// showAgreement is fetched apart from the review, since its cost grows with the marks.
func showAgreement(v *visit) error {
	agreement, err := v.service.Marking.Agreement(v.ctx, v.actor, v.exam.ID, v.field("q"))
	i := v.position(v.field("q"))
	if err != nil || i < 0 {
		return cmp.Or(err, noPage())
	}
	return v.fragment("review", "agreement", agreementPage{agreement, agreement.MAE * v.exam.Questions[i].MaxScore})
}

type answersPage struct {
	Filter scores.ScoreFilter
	deck
}

// showAnswers lists a group's members, the answers of one status, or one student's answers in the paper's order.
func showAnswers(v *visit) error {
	filter, page := scores.ScoreFilter{QuestionID: v.field("q"), Group: v.field("group"), StudentID: v.field("student")}, v.cursorPage(listedStudents)
	filter.Status = exam.Status(v.field("status"))
	if filter.StudentID != "" {
		page.Limit = limits.MaxQuestions
	}
	scores, err := v.service.Scores.List(v.ctx, v.actor, v.exam.ID, filter, page)
	if err != nil {
		return err
	}
	return v.deckPage("marking", answersPage{filter, deck{Cards: v.cardsOf(scores.Items), More: v.cursorPager(scores.Next).Next}})
}

type historyPage struct {
	scores.Score
	States []scores.State
}

func showHistory(v *visit) error {
	score, err := v.service.Scores.Get(v.ctx, v.actor, v.exam.ID, v.cell())
	states, statesErr := paging.All(func(p paging.Page) (paging.List[scores.State], error) {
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

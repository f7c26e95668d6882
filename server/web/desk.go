package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zhubi/internal/lists"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/paging"
)

// deskRoutes are an assigned marker's. They have the paths of an exam's own, so that the same cards serve both.
func deskRoutes() []route {
	return []route{
		{pattern: "GET /assignments/:exam/review", handle: showDesk, desk: true},
		{pattern: "POST /assignments/:exam/review", handle: showDesk, desk: true},
		{pattern: "POST /assignments/:exam/review/mark", handle: queued(markTask), desk: true},
		{pattern: "POST /assignments/:exam/review/undo", handle: queued(undoTask), desk: true},
		{pattern: "GET /assignments/:exam/review/phrases", handle: showDeskPhrases, desk: true},
		{pattern: "POST /assignments/:exam/release", handle: releaseTasks, desk: true},
		{pattern: "GET /assignments/:exam/pictures/:picture", handle: showDeskPicture, desk: true},
	}
}

// deskAddress is an address within one of the visitor's duties.
func deskAddress(a markers.Assignment, path string, pairs ...any) string {
	return address("/assignments/"+a.ExamID+path, slices.Concat([]any{"q", a.QuestionID, "duty", a.Duty}, pairs)...)
}

// sit admits the visitor to the desk that the address names.
func (v *visit) sit() error {
	query := v.gin.Request.URL.Query()
	brief, err := v.service.Markers.Brief(v.ctx, v.actor, markers.Desk{ExamID: v.gin.Param("exam"), QuestionID: query.Get("q"), Duty: markers.Duty(query.Get("duty"))})
	if err == nil {
		v.desk = &brief
	}
	return err
}

// dealtTasks is how many tasks are sent at a time. It is small, since colleagues cannot have what one marker holds.
const dealtTasks = 3

type deskPage struct {
	deck
	// Marked is set on the list of what the visitor has marked.
	Marked bool
	// Next is another of the visitor's duties that has answers waiting.
	Next *markers.Assignment
}

func showDesk(v *visit) (err error) {
	page := deskPage{deck: deck{Asked: v.desk.QuestionID}, Marked: v.checked("marked") || v.desk.Finalised}
	var tasks []markers.Task
	switch {
	case v.wantsCounts():
	case page.Marked:
		var list paging.List[markers.Task]
		list, err = v.service.Markers.Marked(v.ctx, v.actor, v.desk.Desk(), v.cursorPage(listedCards))
		tasks, page.More = list.Items, v.cursorPager(list.Next).Next
	default:
		var hand markers.Hand
		hand, err = v.service.Markers.Take(v.ctx, v.actor, v.desk.Desk(), markers.Request{Limit: dealtTasks, Except: v.shownTasks()})
		if tasks, page.Reserve = hand.Tasks, 1; len(tasks) == dealtTasks {
			page.More = v.at("/review")
		}
	}
	page.Cards = lists.Map(tasks, func(t markers.Task) card { return *taskCard(t) })
	if err == nil && !page.Marked && (v.desk.Waiting == 0 || len(tasks) > 0 && page.More == "") {
		page.Next, err = v.nextDuty()
	}
	if err != nil {
		return err
	}
	return v.deckPage("desk", page)
}

func (v *visit) assignments() ([]markers.Assignment, error) {
	return paging.All(func(p paging.Page) (paging.List[markers.Assignment], error) {
		return v.service.Markers.Assignments(v.ctx, v.actor, p)
	})
}

func (v *visit) nextDuty() (*markers.Assignment, error) {
	all, err := v.assignments()
	for _, a := range all {
		if a.Waiting > 0 && a.Desk() != v.desk.Desk() {
			return &a, nil
		}
	}
	return nil, err
}

const taskKey = "task/"

func taskCard(t markers.Task) *card { return &card{Score: t.Shown, Task: &t} }

func (v *visit) shownTasks() []string {
	return lists.Map(strings.Fields(v.field("shown")), func(key string) string { return strings.TrimPrefix(key, taskKey) })
}

func markTask(v *visit) error {
	score, err := v.number("score", "分数")
	detail, detailErr := v.detail()
	if err := cmp.Or(err, detailErr); err != nil {
		return err
	}
	act, err := v.service.Markers.Give(v.ctx, v.actor, v.desk.Desk(), v.field("task"), markers.Giving{Score: &score, Version: v.whole("version"), Detail: detail})
	o := outcome{News: "分数没有变。"}
	if act.Changed > 0 {
		o = outcome{Act: act.Task.Version, News: fmt.Sprintf("已将 %d 份作答评为 %s 分。%s", act.Changed, marks(*act.Task.Score), skipped(act.Skipped))}
	}
	return v.replyOnTask(v.field("task"), o, err)
}

// undoTask takes back the mark on a card, or else the visitor's latest.
func undoTask(v *visit) error {
	task := markers.Task{ID: v.field("task"), Version: v.whole("version")}
	if task.ID == "" {
		latest, err := v.service.Markers.Marked(v.ctx, v.actor, v.desk.Desk(), paging.Page{Limit: 1})
		if err != nil || len(latest.Items) == 0 {
			return cmp.Or(err, v.reply(outcome{News: "没有可以撤销的评分。"}, nil))
		}
		task = latest.Items[0]
	}
	act, err := v.service.Markers.Undo(v.ctx, v.actor, v.desk.Desk(), task.ID, task.Version)
	return v.replyOnTask(task.ID, outcome{News: fmt.Sprintf("已撤销 %d 份作答的评分。%s", act.Changed, skipped(act.Skipped))}, err)
}

// replyOnTask ends a save with the task as it is now, or says what had changed.
func (v *visit) replyOnTask(id string, o outcome, err error) error {
	if hasCode(err, "version_conflict") {
		o = outcome{Refused: true, News: inChinese(err) + "。"}
	} else if err != nil {
		return err
	}
	task, err := v.service.Markers.Task(v.ctx, v.actor, v.desk.Desk(), id)
	if err != nil {
		return err
	}
	return v.reply(o, taskCard(task))
}

func showDeskPhrases(v *visit) error {
	v.gin.JSON(http.StatusOK, v.desk.Phrases)
	return nil
}

func releaseTasks(v *visit) error {
	return v.done(v.service.Markers.Release(v.ctx, v.actor, v.desk.Desk()), "/exams", "手上没评的作答已退回，其他老师可以接着评。")
}

func showDeskPicture(v *visit) error {
	picture, err := v.service.Markers.Picture(v.ctx, v.actor, v.desk.Desk(), v.gin.Param("picture"))
	if err == nil {
		v.gin.Data(http.StatusOK, picture.ContentType, picture.Data)
	}
	return err
}

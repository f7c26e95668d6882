package web

import (
	"cmp"
	"fmt"
	"math"
	"net/http"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
)

// outcome is the reply to one of the saves that static/saves.js queues.
type outcome struct {
	News    string `json:"news"`
	Refused bool   `json:"refused,omitempty"`
	// Card is the markup of the card as it is now.
	Card string `json:"card,omitempty"`
	// Act is the version that undoes the save. It is 0 if nothing changed.
	Act int64 `json:"act,omitempty"`
}

// queued makes a handler safe to repeat, since a save whose reply is lost is sent again.
func queued(handle func(*visit) error) func(*visit) error {
	return func(v *visit) error {
		v.actor = v.actor.Once(v.field("once"), []byte(v.gin.Request.URL.Path+"?"+v.gin.Request.Form.Encode()))
		return handle(v)
	}
}

// reply ends a save, with the card that it concerned if there is one.
func (v *visit) reply(o outcome, c *card) error {
	switch {
	case !v.scripted() && o.Refused:
		return refuse(refusal.Conflict, "version_conflict", "没有保存：%s", o.News)
	case !v.scripted():
		// The form was sent before the page's scripts had loaded.
		return v.done(nil, v.at("/review", "q", v.field("q")), o.News)
	case c != nil:
		markup, err := v.execute("review", "card", *c)
		if err != nil {
			return err
		}
		o.Card = string(markup)
	}
	status := http.StatusOK
	if o.Refused {
		status = http.StatusConflict
	}
	v.gin.JSON(status, o)
	return nil
}

func (v *visit) cell() scores.Cell {
	return scores.Cell{StudentID: v.field("student"), QuestionID: v.field("q")}
}

// readCard reads an answer as it is now, alone or standing for its group.
func (v *visit) readCard(cell scores.Cell, grouped bool) (*card, error) {
	group, err := v.service.Marking.GroupOf(v.ctx, v.actor, v.exam.ID, cell)
	c := v.cardOf(group.Example, nil, v.field("asked"))
	if grouped {
		c.Group = &group
	}
	return &c, err
}

// changedMeanwhile stands for the service's message, which names the student, who may be hidden.
func changedMeanwhile(now scores.Score) string {
	return marking.WhatChanged(now.Changed, now.ScoreRecord.Score, now.Teacher).Message(problem.Chinese) + "。卡片上是现在的内容，请看过再评。"
}

// mark marks one answer or its likes in a group, or takes one answer's mark away.
func mark(v *visit) error {
	var score *float64
	if !v.checked("remove") {
		given, err := v.number("score", "分数")
		if err != nil {
			return err
		}
		score = &given
	}
	act, err := v.giveMark(score)
	conflict := hasCode(err, "version_conflict")
	if err != nil && !conflict {
		return err
	}
	c, err := v.readCard(v.cell(), v.checked("group"))
	if err != nil {
		return err
	}
	// Others in a group may take the mark although the answer on the card has changed.
	o := outcome{Refused: conflict || score != nil && (c.Status != exam.Teacher || math.Abs(*c.ScoreRecord.Score-*score) > marking.SumSlack)}
	if o.Refused {
		o.News = changedMeanwhile(c.Score)
	}
	switch {
	case len(act.Changed) == 0:
		o.News = cmp.Or(o.News, "分数没有变。")
	case score == nil:
		o.Act, o.News = act.Version, "已取消人工评分，这份作答回到待复核。"
	default:
		o.Act, o.News = act.Version, o.News+fmt.Sprintf("已将 %d 份作答评为 %s 分。%s", len(act.Changed), marks(*score), skipped(act.Skipped))
	}
	return v.reply(o, c)
}

func (v *visit) giveMark(score *float64) (marking.Marking, error) {
	detail, err := v.detail()
	if err != nil {
		return marking.Marking{}, err
	}
	if !v.checked("group") || score == nil {
		return v.service.Marking.Mark(v.ctx, v.actor, v.exam.ID, []marking.Mark{{Cell: v.cell(), Score: score, Version: v.whole("version"), Detail: detail}}, "")
	}
	mark := marking.GroupMark{QuestionID: v.field("q"), Group: v.field("group"), Score: score, Version: v.whole("version"), StudentID: v.field("student"), Detail: detail}
	if v.checked("shown") {
		shown, err := v.number("shown", "原来的分数")
		if err != nil {
			return marking.Marking{}, err
		}
		mark.Only = &marking.GivenMark{Score: shown, Teacher: v.field("teacher")}
	}
	return v.service.Marking.MarkGroup(v.ctx, v.actor, v.exam.ID, mark, "")
}

func skipped(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("另有 %d 份刚有变动，没有改。", count)
}

func acceptPhrase(v *visit) error {
	// A phrase adds to the question as it is now, and so overwrites no one's edit.
	rubric, err := v.service.Editing.Rubric(v.ctx, v.actor, v.exam.ID, v.field("q"))
	if err != nil {
		return err
	}
	phrase := editing.Phrase{Point: v.field("point"), Phrase: v.text("phrase"), Version: rubric.Question.Version}
	if _, err := v.service.Editing.AcceptPhrase(v.ctx, v.actor, v.exam.ID, v.field("q"), phrase); err != nil {
		return err
	}
	return v.reply(outcome{News: fmt.Sprintf("已把“%s”加入评分标准。重新评分之后，这样写的作答都会得到这一分。按 U 撤销。", phrase.Phrase)}, nil)
}

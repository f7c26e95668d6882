package web

import (
	"fmt"

	"zhubi/internal/exam"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
)

func (v *visit) cell() scores.Cell {
	return scores.Cell{StudentID: v.field("student"), QuestionID: v.field("q")}
}

// mark marks a group or one answer, or takes one answer's mark away.
func mark(v *visit) error {
	back := v.next(v.at("/review"))
	if v.checked("remove") {
		_, err := v.service.Marking.Mark(v.ctx, v.actor, v.exam.ID, []marking.Mark{{Cell: v.cell(), Version: v.whole("version")}}, "")
		return v.done(err, back, "已取消人工评分，这份作答回到待复核。")
	}
	score, err := v.number("score", "分数")
	if err != nil {
		return err
	}
	var act marking.Marking
	if v.checked("group") {
		act, err = v.service.Marking.MarkGroup(v.ctx, v.actor, v.exam.ID, marking.GroupMark{
			QuestionID: v.field("q"), Group: v.field("group"), Score: score, Version: v.whole("version"), Replace: v.checked("replace"),
		}, "")
	} else {
		act, err = v.service.Marking.Mark(v.ctx, v.actor, v.exam.ID, []marking.Mark{{Cell: v.cell(), Score: &score, Version: v.whole("version")}}, "")
	}
	if hasCode(err, "version_conflict") {
		// The service's message names the student, who may be hidden.
		return refuse(refusal.Conflict, "version_conflict", "这份作答刚被修改过，你的评分没有保存。请刷新页面后再评")
	}
	if len(act.Changed) == 0 {
		return v.done(err, back, "分数没有变。")
	}
	return v.done(err, back, fmt.Sprintf("已将 %d 份作答评为 %s 分。%s按 U 撤销。", len(act.Changed), marks(score), skipped(act)))
}

func skipped(act marking.Marking) string {
	if act.Skipped == 0 {
		return ""
	}
	return fmt.Sprintf("另有 %d 份刚有变动，没有改。", act.Skipped)
}

func undo(v *visit) error {
	marking, err := v.service.Marking.Undo(v.ctx, v.actor, v.exam.ID, 0)
	back, news := v.next(v.at("/review")), "没有撤销任何评分。"
	if hasCode(err, "nothing_to_undo") {
		return v.done(nil, back, "没有可以撤销的评分。")
	}
	if len(marking.Changed) > 0 {
		id := marking.Changed[0].QuestionID
		if news = fmt.Sprintf("已撤销%s %d 份作答的评分。", exam.QuestionTitle(id), len(marking.Changed)); v.checked("q") && v.field("q") != id {
			back = v.at("/review", "q", id)
		}
	}
	return v.done(err, back, news+skipped(marking))
}

func acceptPhrase(v *visit) error {
	_, err := v.service.Editing.AcceptPhrase(v.ctx, v.actor, v.exam.ID, v.field("q"), editing.Phrase{Point: v.field("point"), Phrase: v.text("phrase"), Version: v.field("version")})
	return v.done(err, v.next(v.at("/review")), "已加入评分标准。“重新评分”之后，这样写的作答都会得到这一分。")
}

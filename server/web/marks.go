package web

import (
	"fmt"

	"zhubi/internal/exam"
	"zhubi/internal/service"
)

func (v *visit) cell() service.Cell {
	return service.Cell{StudentID: v.field("student"), QuestionID: v.field("q")}
}

// mark marks a group or one answer, or takes one answer's mark away.
func mark(v *visit) error {
	back := v.next(v.at("/review"))
	if v.checked("remove") {
		_, err := v.service.Mark(v.ctx, v.actor, v.exam.ID, []service.Mark{{Cell: v.cell(), Version: v.whole("version")}}, "")
		return v.done(err, back, "已取消人工评分，这份作答回到待复核。")
	}
	score, err := v.number("score", "分数")
	if err != nil {
		return err
	}
	var marking service.Marking
	if v.checked("group") {
		marking, err = v.service.MarkGroup(v.ctx, v.actor, v.exam.ID, service.GroupMark{
			QuestionID: v.field("q"), Group: v.field("group"), Score: score, Version: v.whole("version"), Replace: v.checked("replace"),
		}, "")
	} else {
		marking, err = v.service.Mark(v.ctx, v.actor, v.exam.ID, []service.Mark{{Cell: v.cell(), Score: &score, Version: v.whole("version")}}, "")
	}
	if hasCode(err, "version_conflict") {
		// The service's message names the student, who may be hidden.
		return refusal(service.Conflict, "version_conflict", "这份作答刚被修改过，你的评分没有保存。请刷新页面后再评")
	}
	if len(marking.Changed) == 0 {
		return v.done(err, back, "分数没有变。")
	}
	return v.done(err, back, fmt.Sprintf("已将 %d 份作答评为 %s 分。%s按 U 撤销。", len(marking.Changed), marks(score), skipped(marking)))
}

func skipped(marking service.Marking) string {
	if marking.Skipped == 0 {
		return ""
	}
	return fmt.Sprintf("另有 %d 份刚有变动，没有改。", marking.Skipped)
}

func undo(v *visit) error {
	marking, err := v.service.Undo(v.ctx, v.actor, v.exam.ID, 0)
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
	_, err := v.service.AcceptPhrase(v.ctx, v.actor, v.exam.ID, v.field("q"), service.Phrase{Point: v.field("point"), Phrase: v.text("phrase"), Version: v.field("version")})
	return v.done(err, v.next(v.at("/review")), "已加入评分标准。“重新评分”之后，这样写的作答都会得到这一分。")
}

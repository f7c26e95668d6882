package web

import (
	"fmt"

	"zhubi/internal/exam"
	"zhubi/internal/service/marking"
)

// undo reverses the act that a card names, or else the teacher's latest.
func undo(v *visit) error {
	if !v.checked("act") {
		return undoLatest(v)
	}
	act, err := v.service.Marking.Undo(v.ctx, v.actor, v.exam.ID, v.whole("act"))
	if err != nil && !hasCode(err, "nothing_to_undo") {
		return err
	}
	c, err := v.readCard(v.cell(), v.checked("group"))
	if err != nil {
		return err
	}
	return v.reply(undone(act), c)
}

// undoLatest replies with a card for the answers that changed, since the page may not have one.
func undoLatest(v *visit) error {
	act, err := v.service.Marking.UndoLatest(v.ctx, v.actor, v.exam.ID)
	switch phrase := act.Phrase; {
	case err != nil && !hasCode(err, "nothing_to_undo"):
		return err
	case phrase != nil && phrase.Kept:
		return v.reply(outcome{News: fmt.Sprintf("%s之后又改过，“%s”没有撤销。请在“修改得分点”里删除它。", exam.QuestionTitle(phrase.QuestionID), phrase.Phrase)}, nil)
	case phrase != nil:
		return v.reply(outcome{News: fmt.Sprintf("已从%s的评分标准中撤销“%s”。", exam.QuestionTitle(phrase.QuestionID), phrase.Phrase)}, nil)
	case len(act.Changed) == 0:
		return v.reply(undone(act.Marking), nil)
	}
	c, err := v.readCard(act.Changed[0], true)
	if err != nil {
		return err
	}
	if len(act.Changed) == 1 && (c.Covers() > 1 || !v.checked("asked") || c.Status == exam.Absent) {
		// The next score must go to this answer alone, as the last did.
		c.Group = nil
	}
	return v.reply(undone(act.Marking), c)
}

func undone(act marking.Marking) outcome {
	switch {
	case len(act.Changed) > 0:
		return outcome{News: fmt.Sprintf("已撤销%s %d 份作答的评分。%s", exam.QuestionTitle(act.Changed[0].QuestionID), len(act.Changed), skipped(act.Skipped))}
	case act.Skipped > 0:
		return outcome{News: "你评过之后作答又有变动，没有撤销。", Refused: true}
	}
	return outcome{News: "没有可以撤销的评分。"}
}

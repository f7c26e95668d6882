package web

import (
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/marking"
)

func finishRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/finish", handle: showFinish},
		{pattern: "POST /exams/:exam/finish", handle: finalise, access: access.CanEdit},
		{pattern: "POST /exams/:exam/finish/reopen", handle: reopen, access: access.Owns},
		{pattern: "GET /exams/:exam/finish/sample", handle: showSample},
		{pattern: "POST /exams/:exam/finish/sample", handle: drawSample, access: access.CanEdit},
		{pattern: "GET /exams/:exam/export/:format", handle: export},
	}
}

type samplePage struct {
	marking.Sample
	// The deck has the answers still to check.
	deck
}

// Complete reports whether the sample has been drawn and all of it checked.
func (p samplePage) Complete() bool { return p.Drawn && p.Checked == len(p.Answers) }

func (v *visit) showWithSample(name string) error {
	sample, err := v.service.Marking.Sample(v.ctx, v.actor, v.exam.ID)
	if err != nil {
		return err
	}
	cards := slices.DeleteFunc(v.cardsOf(sample.Answers), func(c card) bool { return c.Status == exam.Teacher })
	return v.deckPage(name, samplePage{sample, deck{Cards: cards}})
}

func showFinish(v *visit) error { return v.showWithSample("finish") }
func showSample(v *visit) error { return v.showWithSample("sample") }

func drawSample(v *visit) error {
	_, err := v.service.Marking.DrawSample(v.ctx, v.actor, v.exam.ID)
	return v.done(err, v.at("/finish/sample"), "")
}

func finalise(v *visit) error {
	waivers := marking.Waivers{Sample: v.checked("skip_sample"), Unreviewed: v.checked("accept_unreviewed"), Edits: v.checked("ignore_edits"), Assigned: v.checked("skip_assigned")}
	_, err := v.service.Marking.Finalise(v.ctx, v.actor, v.exam.ID, waivers)
	return v.done(err, v.at("/finish"), "成绩已定稿，可以导出了。")
}

func reopen(v *visit) error {
	_, err := v.service.Marking.Reopen(v.ctx, v.actor, v.exam.ID)
	return v.done(err, v.at("/finish"), "已解除锁定，成绩回到草稿状态。")
}

func export(v *visit) error {
	return v.download(v.service.Reports.Export(v.ctx, v.actor, v.exam.ID, files.ExportFormat(v.gin.Param("format"))))
}

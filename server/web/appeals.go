package web

import (
	"cmp"

	"zhubi/internal/service/paging"
	"zhubi/internal/service/publishing"
)

type appealsPage struct {
	publishing.Status
	Decided bool
	Queue   []queuedAppeal
	Pager   pager
}

type queuedAppeal struct {
	publishing.Appeal
	// Card is nil if the answer is gone.
	Card *card
}

const appealsOnPage = 20

func showAppeals(v *visit) error {
	page, filter := appealsPage{Decided: v.checked("decided")}, publishing.AppealFilter{State: "open"}
	if page.Decided {
		filter.State = "decided"
	}
	appeals, err := v.service.Publishing.Appeals(v.ctx, v.actor, v.exam.ID, filter, paging.Numbered(v.pageNumber(), appealsOnPage))
	status, statusErr := v.service.Publishing.Status(v.ctx, v.actor, v.exam.ID)
	if err := cmp.Or(err, statusErr); err != nil {
		return err
	}
	for _, item := range appeals.Items {
		queued := queuedAppeal{Appeal: item.Appeal}
		if item.Answer != nil {
			queued.Card = new(v.cardOf(*item.Answer, nil, ""))
		}
		page.Queue = append(page.Queue, queued)
	}
	page.Status, page.Pager = status, v.numberedPager(appeals.Next)
	return v.page("appeals", page)
}

func decideAppeal(v *visit) error {
	detail, err := v.detail()
	if err != nil {
		return err
	}
	ruling := publishing.Ruling{Reply: v.text("reply"), Version: v.whole("version"), Detail: detail}
	if v.text("score") != "" {
		score, err := v.number("score", "分数")
		if err != nil {
			return err
		}
		ruling.Score = &score
	}
	decided, err := v.service.Publishing.Decide(v.ctx, v.actor, v.exam.ID, v.field("appeal"), ruling)
	if err != nil {
		return err
	}
	if v.scripted() {
		// Only this appeal is drawn again, so that what is typed under the others stays.
		return v.fragment("appeals", "decided", decided.Appeal)
	}
	return v.redirect(v.at("/publish/appeals"))
}

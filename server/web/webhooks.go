package web

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/internal/service/access"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/webhooks"
	"zhubi/internal/store"
)

const webhooksAddress = "/admin/webhooks"

func webhookRoutes() []route {
	const one = webhooksAddress + "/:webhook"
	return []route{
		{pattern: "GET " + webhooksAddress, handle: showWebhooks, role: access.Admin},
		{pattern: "POST " + webhooksAddress, handle: createWebhook, role: access.Admin},
		{pattern: "GET " + one, handle: showWebhook, role: access.Admin},
		{pattern: "POST " + one, handle: changeWebhook, role: access.Admin},
		{pattern: "POST " + one + "/control", handle: controlWebhook, role: access.Admin},
		{pattern: "POST " + one + "/skip", handle: skipEvent, role: access.Admin},
		{pattern: "POST " + one + "/test", handle: testWebhook, role: access.Admin},
		{pattern: "POST " + one + "/secret", handle: rotateSecret, role: access.Admin},
		{pattern: "POST " + one + "/delete", handle: deleteWebhook, role: access.Admin},
	}
}

func (v *visit) webhookID() string      { return v.gin.Param("webhook") }
func (v *visit) webhookAddress() string { return webhooksAddress + "/" + v.webhookID() }

// webhookWords is what both pages say of a webhook.
type webhookWords struct{}

var eventFamilies = map[string]string{"scores": "分数", "student": "学生", "appeal": "申诉", "exam": "考试与定稿", "job": "后台任务"}

// Types lists every type of event, with the chosen ones.
func (webhookWords) Types(chosen []store.EventType) (list []choice) {
	for _, t := range store.EventTypes() {
		family, _, _ := strings.Cut(string(t), ".")
		list = append(list, choice{Value: string(t), Text: eventFamilies[family], Chosen: slices.Contains(chosen, t)})
	}
	return list
}

func (webhookWords) State(w webhooks.Webhook) string {
	return map[string]string{
		webhooks.Active: "正常", webhooks.Retrying: "失败，正在重试", webhooks.Paused: "暂停：用户已停用或没有所需的角色",
		webhooks.ByAdministrator: "已停用", webhooks.Gone: "已停用：对方不再接收", webhooks.KeptFailing: "已停用：连续多日失败",
		webhooks.CursorExpired: "已停用：积压的事件已过期",
	}[cmp.Or(w.DisabledReason, w.State)]
}

type webhooksPage struct {
	webhookWords
	Webhooks []webhooks.Webhook
	// Secret is that of a webhook that has just been made.
	Secret string
}

func (v *visit) webhooksPage(secret string) (webhooksPage, error) {
	list, err := v.service.Webhooks.List(v.ctx, v.actor, paging.Page{})
	return webhooksPage{Webhooks: list.Items, Secret: secret}, err
}

func showWebhooks(v *visit) error {
	page, err := v.webhooksPage("")
	if err != nil {
		return err
	}
	return v.page("webhooks", page)
}

func createWebhook(v *visit) error {
	request := webhooks.NewWebhook{URL: v.text("url"), Description: v.text("description"), User: v.text("user"), AllExams: v.checked("all_exams"), Types: v.fields("type")}
	if v.checked("backlog") {
		request.Cursor = feed.Oldest
	}
	issued, err := v.service.Webhooks.Create(v.ctx, v.actor, request)
	page, listErr := v.webhooksPage(issued.Secret)
	if err := cmp.Or(err, listErr); err != nil {
		return err
	}
	return v.fragment("webhooks", "list", page)
}

type webhookPage struct {
	webhookWords
	Webhook    webhooks.Webhook
	Address    string
	Deliveries []webhooks.Delivery
	OnlyFailed bool
	Pager      pager
}

const listedDeliveries = 50

func showWebhook(v *visit) error {
	w, err := v.service.Webhooks.Get(v.ctx, v.actor, v.webhookID())
	log, logErr := v.service.Webhooks.Deliveries(v.ctx, v.actor, v.webhookID(), v.checked("failed"), v.cursorPage(listedDeliveries))
	if err := cmp.Or(err, logErr); err != nil {
		return err
	}
	return v.page("webhook", webhookPage{Webhook: w, Address: v.webhookAddress(), Deliveries: log.Items, OnlyFailed: v.checked("failed"), Pager: v.cursorPager(log.Next)})
}

func changeWebhook(v *visit) error {
	change := webhooks.Change{URL: new(v.text("url")), Description: new(v.text("description")), Types: new(v.fields("type"))}
	_, err := v.service.Webhooks.Update(v.ctx, v.actor, v.webhookID(), change)
	return v.done(err, v.webhookAddress(), "已保存。")
}

// controlWebhook stops a webhook, or has it go on at once: from the field "from", or else from where it is.
func controlWebhook(v *visit) error {
	stop, news := v.checked("stop"), "已开始推送，稍后刷新可以看到结果。"
	if stop {
		news = "已停用。重新启用后会补发这期间的事件。"
	}
	_, err := v.service.Webhooks.Update(v.ctx, v.actor, v.webhookID(), webhooks.Change{Disabled: &stop, Cursor: v.field("from")})
	return v.done(err, v.webhookAddress(), news)
}

func skipEvent(v *visit) error {
	_, err := v.service.Webhooks.Skip(v.ctx, v.actor, v.webhookID())
	return v.done(err, v.webhookAddress(), "已跳过这条事件。")
}

func testWebhook(v *visit) error {
	delivery, err := v.service.Webhooks.Test(v.ctx, v.actor, v.webhookID())
	if delivery.Error != nil {
		return v.done(err, v.webhookAddress(), "已尝试发送测试事件。", *delivery.Error)
	}
	return v.done(err, v.webhookAddress(), "测试事件已送达。")
}

func rotateSecret(v *visit) error {
	issued, err := v.service.Webhooks.Rotate(v.ctx, v.actor, v.webhookID())
	if err != nil {
		return err
	}
	return v.fragment("webhook", "new-secret", issued.Secret)
}

func deleteWebhook(v *visit) error {
	return v.done(v.service.Webhooks.Delete(v.ctx, v.actor, v.webhookID()), webhooksAddress, "推送地址已删除。")
}

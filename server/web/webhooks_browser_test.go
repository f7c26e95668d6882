package web

import (
	"net/http"
	"testing"

	"zhubi/internal/service/access"
	"zhubi/internal/service/feed/feedtest"
)

func TestWebhooksInABrowser(t *testing.T) {
	a, receiver := newAppOnLoopback(t), feedtest.NewReceiver(t)
	a.user("admin", access.Admin)
	c := newChromium(t, a)
	c.open("/login")
	c.fill("[name=name]", "admin", "[name=password]", password)
	c.follow("登录")
	c.open("/admin")
	c.follow("事件推送")
	c.fill("[name=url]", receiver.URL+"/zhubi/events/0123456789abcdef0123456789abcdef0123456789abcdef", "[name=user]", "admin")
	c.click("只推送部分事件")
	c.click(`[value="scores.changed"]`)
	c.click("添加推送地址")
	c.see("whsec_", "1 种")
	c.wait(`document.querySelector(".secret").getBoundingClientRect().top > 0`)
	c.look("webhooks")
	c.follow("a.url")
	c.follow("发送测试事件")
	c.see("测试事件已送达")
	receiver.Refuse(http.StatusBadGateway)
	c.follow("发送测试事件")
	c.click("更换签名密钥")
	c.see("状态码 502", "whsec_")
	c.look("webhook")
}

package web

import (
	"fmt"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"zhubi/internal/service/access"
	"zhubi/internal/service/llmhost"
)

const llmAddress = "/llm"

func llmRoutes() []route {
	return []route{
		{pattern: "GET /llm", handle: showLLM, role: access.Admin},
		{pattern: "POST /llm", handle: saveLLM, role: access.Admin},
		{pattern: "POST /llm/test", handle: testLLM, role: access.Admin},
		{pattern: "POST /llm/remove", handle: removeLLM, role: access.Admin},
	}
}

type llmPage struct {
	llmhost.Status
	// Own are the school's own settings, which the form starts from.
	Own llmhost.Settings
}

func showLLM(v *visit) error {
	status, err := v.service.LLM.Status(v.ctx, v.actor)
	if err != nil {
		return err
	}
	page := llmPage{Status: status}
	if status.Source == "school" {
		page.Own = *status.Settings
	}
	return v.page("llm", page)
}

// count reads a whole number that may be left empty, for 0.
func (v *visit) count(name, label string) (int, error) {
	if v.text(name) == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(norm.NFKC.String(v.text(name)))
	if err != nil || n < 1 {
		return 0, invalid("%s应填写正整数，或者留空", label)
	}
	return n, nil
}

func saveLLM(v *visit) (err error) {
	change := llmhost.Change{Settings: llmhost.Settings{Preset: v.field("preset"), URL: v.text("url"), Model: v.text("model"), Images: v.checked("images")}}
	if change.AtOnce, err = v.count("at_once", "同时请求数"); err != nil {
		return err
	}
	if key := v.text("key"); key != "" || v.checked("drop_key") {
		change.Key = &key
	}
	before, err := v.service.LLM.Status(v.ctx, v.actor)
	if err != nil {
		return err
	}
	after, err := v.service.LLM.Set(v.ctx, v.actor, change)
	news := "已保存。请测试连接。"
	if before.Source == "school" && before.HasKey && !after.HasKey && change.Key == nil {
		news += "\n地址变了，原来的密钥已删除，不会发给新的地址。如果新的地址需要密钥，请重新填写。"
	}
	return v.done(err, llmAddress, news)
}

func testLLM(v *visit) error {
	connection, err := v.service.LLM.Test(v.ctx, v.actor)
	if err != nil {
		return err
	}
	return v.fragment("llm", "connection", struct {
		llmhost.Connection
		Seconds string
	}{connection, fmt.Sprintf("%.1f", float64(connection.Milliseconds)/1000)})
}

func removeLLM(v *visit) error {
	return v.done(v.service.LLM.Remove(v.ctx, v.actor), llmAddress, "设置和密钥已删除。已有的分数不变。")
}

package web

import (
	"path"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/dictionaries"
	"zhubi/internal/modelstore"
	"zhubi/internal/modelstore/modeltest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
	"zhubi/nlp/meaning"
)

// comingModel is a model that a test can take away without deleting it.
type comingModel struct {
	modelhost.Model
	here atomic.Bool
}

func (m *comingModel) Ready() bool { return m.here.Load() }

// TestMeaningInABrowser needs the installed model.
func TestMeaningInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	modeltest.Installed(t, dictionaries.Adapter, meaning.Options{})
	models, err := modelstore.FromEnvironment(dictionaries.Adapter)
	check(t, err)
	model := &comingModel{Model: models.Share()}
	a := appOn(t, servicetest.Idle(t, storetest.SQLite(t), service.Config{Model: modelhost.Config{Model: model, Meaning: modelstore.Auto}}))
	servicetest.Work(t, a.service)
	teacher := a.user("示例教师", access.Admin)
	exam := teacher.example()
	const writtenQuestion = "19"
	c := newChromium(t, a)
	c.open(address("/login", "next", exam))
	c.fill("[name=name]", "示例教师", "[name=password]", password)
	c.follow("登录")
	c.see("只按字词评分", "安装语义模型")
	c.look("meaning-absent")

	model.here.Store(true)
	c.open(exam)
	c.see("语义模型已经可用")
	c.follow(".zb-alert a")
	c.see("由按字词评分改为按语义评分")
	c.follow("预览分数变化")
	c.wait(`/还需要约|会改变的分数/.test(document.body.innerText)`)
	c.look("meaning-progress")
	_, err = a.service.Jobs.Wait(t.Context(), teacher.actor, path.Base(exam), path.Base(c.text("location.pathname")), 10*time.Minute)
	check(t, err)
	c.see("会改变的分数", "改为按语义评分")
	c.look("meaning-preview")
	c.follow("采用新的分数")
	c.see("已重新评分")
	c.open(exam + "/review?q=" + writtenQuestion + "&show=all")
	c.see("机器评分（按语义）")
	c.look("meaning-review")
	c.open(exam + "/paper/question?q=" + writtenQuestion)
	c.fill("[name=trial]", "我觉得主要是电不够用了")
	c.see("（按语义）")
	c.open(exam + "/report")
	c.see("按语义（模型 " + model.Version())
	c.open(exam + "/answers")
	c.see("主观题按语义评分")
	c.look("meaning-answers")

	model.here.Store(false)
	c.open(exam + "/answers")
	c.see("暂时不能给新的作答评分")
	c.look("meaning-missing")
	c.follow(`.zb-alert [href$="/regrade"]`)
	c.see("由按语义评分改为按字词评分", "预览分数变化")
	c.tab("/paper")
	c.look("meaning-paper")
}

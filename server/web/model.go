package web

import (
	"strings"

	"zhubi/internal/modelstore"
	"zhubi/internal/service/access"
	"zhubi/internal/service/modelhost"
)

const modelAddress = "/model"

func modelRoutes() []route {
	return []route{
		{pattern: "GET /model", handle: showModel, role: access.Admin, server: true},
		{pattern: "POST /model/install", handle: installModel, role: access.Admin, server: true},
		{pattern: "POST /model/stop", handle: stopModelInstall, role: access.Admin, server: true},
		{pattern: "POST /model/remove", handle: removeModel, role: access.Admin, server: true},
	}
}

type modelPage struct{ modelhost.ModelStatus }

func (modelPage) Megabytes(bytes int64) int64 { return modelstore.Megabytes(bytes) }

func showModel(v *visit) error {
	status, err := v.service.Model.Status(v.actor)
	if err != nil {
		return err
	}
	if status.Installing {
		v.refresh()
	}
	return v.page("model", modelPage{status})
}

func installModel(v *visit) error {
	// Windows puts quotes around a path that is copied.
	folder := strings.Trim(v.text("folder"), `"`)
	return v.done(v.service.Model.Install(v.actor, folder), modelAddress, "")
}

func stopModelInstall(v *visit) error {
	return v.done(v.service.Model.StopInstall(v.actor), modelAddress, "安装已停止。再次安装时会接着下载。")
}

func removeModel(v *visit) error {
	return v.done(v.service.Model.Remove(v.ctx, v.actor), modelAddress, "语义模型已删除。")
}

package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"zhubi/internal/modelstore/modeltest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
)

func TestAnAdministratorInstallsAndRemovesTheModel(t *testing.T) {
	store, hub := modeltest.Tiny(t)
	open := make(chan struct{})
	store.Endpoint = modeltest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, store.Weights.Name) {
			hub.ServeHTTP(w, r)
			return
		}
		select {
		case <-open:
			hub.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	a := appOn(t, servicetest.Idle(t, storetest.SQLite(t), service.Config{Model: modelhost.Config{Models: store}}))
	admin, teacher := a.user("admin", access.Admin), a.user("teacher")
	install := func(folder string) {
		admin.act("/model/install", "folder", folder)
		for admin.send(http.MethodGet, "/model", "", nil).Header().Get("Refresh") != "" {
			time.Sleep(10 * time.Millisecond)
		}
	}
	expect(t, teacher.post("/model/install"), http.StatusForbidden)
	admin.see("/model", "尚未安装", "CC BY-NC")

	admin.act("/model/install")
	admin.act("/model/install")
	admin.see("/model", "正在获取模型")
	admin.act("/model/stop")
	admin.see("/model", "尚未安装")

	install("<no such folder>")
	admin.see("/model", "安装没有完成", "&lt;no such folder&gt; 中必须有 model.safetensors")
	install(`"` + hub.Folder(t) + `"`)
	admin.see("/model", "已安装", store.Status().Version)

	admin.act("/model/remove")
	admin.see("/model", "尚未安装")
	close(open)
	install("")
	admin.see("/model", "已安装")
}

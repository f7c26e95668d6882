package web

import (
	"path/filepath"
	"strings"
	"testing"

	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestThePagesAskForTheKeyAfterARestore(t *testing.T) {
	at, restored, backup := storetest.SQLite(t), storetest.SQLite(t), filepath.Join(t.TempDir(), "backup.db")
	admin := appOn(t, servicetest.New(t, at)).user("示例管理员", access.Admin)
	save := func(more ...string) {
		admin.post(llmAddress, append(more, "preset", "compatible", "url", "https://model.example/v1", "model", "stand-in")...)
	}
	e, err := admin.service.Exams.Create(t.Context(), admin.actor, exams.NewExam{Title: "示例考试"})
	check(t, err)
	ask := func(want bool) {
		t.Helper()
		for _, address := range []string{llmAddress, examAddress(e.ID, "/second")} {
			if strings.Contains(admin.see(address), "重新填写密钥") != want {
				t.Errorf("%s must ask for the key: %v", address, want)
			}
		}
	}
	save("key", "sk-left-out")
	ask(false)
	check(t, store.Backup(t.Context(), at.Folder, backup))
	check(t, store.Restore(t.Context(), backup, restored.Folder))
	admin.app = appOn(t, servicetest.New(t, restored))
	save()
	ask(true)
	save("drop_key", "on")
	ask(false)
}

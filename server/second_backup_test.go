package server_test

import (
	"path/filepath"
	"testing"

	"zhubi/internal/llm/llmtest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestARestoredServerKeepsItsVerdictsAndAsksForTheKey(t *testing.T) {
	at := storetest.SQLite(t)
	s := &seconded{world: workingWorld(t, at, service.Config{}), model: llmtest.New(t, fairMarker)}
	admin := s.user(t, access.Admin)
	admin.ok("PUT /llm", s.settings("key", llmKey))
	e := s.examOn(t, object{})
	e.regrade()
	asked := len(s.model.Requests())

	backup, folder := filepath.Join(t.TempDir(), "backup.db"), t.TempDir()
	must(0, store.Backup(t.Context(), at.Folder, backup))
	must(0, store.Restore(t.Context(), backup, folder))
	e.w = workingWorld(t, store.Location{Folder: folder}, service.Config{})
	admin.w = e.w

	admin.ok("PUT /llm", s.settings("at_once", 3)).has("has_key", false, "key_lost", true)
	admin.do("POST /llm/test").refused(409, "llm_key_lost")
	e.ok("GET /second-marker").has("offer.key_lost", true)
	e.regrade().has("regrade.changed", 0)
	e.score("s001", "1").has("score", 4, "marked_by", "second_marker")
	e.importSheet("student_id,1\ns003,就是"+partly+"\n").has("import.created", 1, "second_marker.warnings.0.code", "llm_key_lost")
	late := e.score("s003", "1").has("needs_review", true, "second_marker.failure", "not_asked")
	late.has("score", late.get("second_marker.local_score"))
	e.wait(e.ok("POST /regrades")).has("state", "failed", "error.code", "llm_key_lost")
	s.hasRequests(t, asked)

	admin.ok("PUT /llm", s.settings("key", llmKey)).has("has_key", true, "key_lost", nil)
	e.regrade().has("second_marker.requests", 1)
}

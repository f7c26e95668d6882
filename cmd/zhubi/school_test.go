package main

import (
	"strings"
	"testing"
	"time"

	"zhubi/internal/service"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
)

func TestSchoolCommands(t *testing.T) {
	at := storetest.SQLite(t)
	t.Setenv("ZHUBI_DATA", at.Folder)
	t.Setenv("ZHUBI_DATABASE", "")
	// says runs a command, and looks for the text in its output or its error.
	says := func(command, want string) string {
		t.Helper()
		out, err := runHere(strings.Fields(command)...)
		if err != nil {
			out = err.Error()
		}
		if !strings.Contains(out, want) || want == "" && err != nil {
			t.Errorf("%s: got %q, want %q", command, out, want)
		}
		return out
	}
	says("key create platform --expires 2099-07-31", "zk_")
	if list := says("key list", "2099-07-31"); strings.Contains(list, "school") {
		t.Errorf("one school's keys are listed as %s", list)
	}
	says("school create east --name 示例一中 --url https://zhubi.example", "https://zhubi.example/setup?token=zu_")
	says("key create platform", "give --school")
	says("key create platform --school west", `no school "west"`)
	says("key create prometheus --role monitor", "zk_")
	key := says("key create platform --school east", "zk_")
	says("key create colleague --school east", "zk_")
	says("key list", "east")

	svc := servicetest.Idle(t, at, service.Config{})
	platform, err := svc.Accounts.Authenticate(t.Context(), key)
	if err == nil {
		_, err = svc.Exams.Create(t.Context(), platform, exams.NewExam{Title: "示例考试"})
	}
	if err != nil {
		t.Fatal(err)
	}
	says("handover platform colleague --school default", `no user "colleague"`)
	says("handover platform colleague --school east", "colleague: 1")
	says("school delete east", "disable the school")
	says("school change east --disable", "")
	says("school list", "disabled")
	says("school delete east", "")
	says("key create again", "zk_")
}

func TestParseExpiry(t *testing.T) {
	now := time.Date(2030, 1, 31, 8, 0, 0, 0, time.Local)
	for text, want := range map[string]time.Time{
		"": {}, "12h": now.Add(12 * time.Hour), "30d": now.AddDate(0, 0, 30), "2030-02-01T00:00:00Z": time.Date(2030, 2, 1, 0, 0, 0, 0, time.UTC),
		"2030-07-31": time.Date(2030, 7, 31, 23, 59, 59, 999e6, time.Local),
	} {
		if got, err := parseExpiry(text, now); err != nil || !got.Equal(want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	if _, err := parseExpiry("90", now); err == nil {
		t.Error("a number without a unit was taken")
	}
}

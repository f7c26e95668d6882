package server_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/lists"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server/api"
)

func TestGivingBack(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		var ahead atomic.Int64
		w := workingWorld(t, at, service.Config{Now: func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }})
		t.Run("links", func(t *testing.T) { resultLinks(t, w) })
		t.Run("appeals", func(t *testing.T) { appeals(t, w) })
		t.Run("an upheld score", func(t *testing.T) { upheldScore(t, w) })
		t.Run("hidden references", func(t *testing.T) { hiddenReferences(t, w) })
		t.Run("deadlines", func(t *testing.T) { deadlines(t, w, func(d time.Duration) { ahead.Add(int64(d)) }) })
	})
}

const day = 24 * time.Hour

// sat is an exam that two students have answered.
func (c client) sat() client {
	e := c.exam()
	e.submit(answer("s1", "1", halfRight, "name", "学生甲", "class", "1班", "attachments", attached("a")), answer("s1", "2", "A"),
		answer("s2", "1", reference, "name", "学生乙", "class", "2班", "attachments", attached("b")), answer("s2", "2", "B"))
	return e
}

// leadsTo returns the student whose results a link opens, or the code of its refusal.
func (w *world) leadsTo(t *testing.T, token string) string {
	result, err := w.service.Publishing.OpenLink(t.Context(), token)
	if err != nil {
		return refusal.Explain(err).Code
	}
	return result.StudentID
}

func resultLinks(t *testing.T, w *world) {
	teacher, viewer := w.user(t, access.Teacher), w.user(t, access.Teacher)
	e := teacher.sat()
	lead := func(want string, tokens ...string) {
		t.Helper()
		var got []string
		for _, token := range tokens {
			got = append(got, w.leadsTo(t, token))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the links lead to %v, want %s", got, want)
		}
	}
	e.do("POST /publication/links").refused(409, "not_published")
	e.do("POST /publication", object{"student_ids": []string{"nobody"}}).refused(404, "student_not_found")
	e.ok("GET /publication").has("publication", nil)
	e.ok("PUT /shares/"+viewer.name, object{"access": "view"})
	viewer.at(e.base).do("POST /publication").refused(403, "forbidden")

	first := e.ok("POST /publication", object{"class": "1班"}).has("links.*.student_id", "[s1]", "publication.show_references", false).text("links.0.token")
	once := e.with("Idempotency-Key", "links")
	second := once.ok("POST /publication/links").has("kept", "[s1]").text("links.0.token")
	once.ok("POST /publication/links").has("links.0.student_id", "s2", "links.0.token", nil)
	e.ok("GET /publication").has("links", 2, "opened", 0, "appeals_open", false)
	lead("s1 s2 bad_link bad_link", first, second, "", first[:len(first)-1])
	e.ok("GET /publication").has("opened", 2)

	if _, err := w.service.Publishing.PictureByLink(t.Context(), first, pictureID("a")); err != nil {
		t.Error(err)
	}
	if _, err := w.service.Publishing.PictureByLink(t.Context(), first, pictureID("b")); refusal.Explain(err).Code != "picture_not_found" {
		t.Errorf("a classmate's picture: %v", err)
	}
	stranger := e
	stranger.key = first
	stranger.do("GET /students/s1/result").refused(401, "unauthenticated")

	renewed := e.ok("POST /publication/links", object{"student_ids": []string{"s1"}, "replace": true}).text("links.0.token")
	e.ok("PATCH /students/s1", object{"student_id": "s9"})
	lead("bad_link s9", first, renewed)
	e.ok("POST /students/s9/merge", object{"into": "s2", "keep": "s2"})
	lead("bad_link s2", renewed, second)
	e.ok("DELETE /publication/links/s2")
	lead("bad_link", second)
	last := e.ok("POST /publication/links").text("links.0.token")
	e.ok("DELETE /publication")
	e.ok("POST /publication")
	lead("bad_link", last)
}

func appeals(t *testing.T, w *world) {
	e := w.user(t, access.Teacher).sat()
	appeal := func(student, question, reason string) reply {
		return e.do("POST /appeals", object{"student_id": student, "question_id": question, "reason": reason})
	}
	e.ok("POST /finalise", object{"skip_sample": true, "accept_unreviewed": true})
	e.ok("POST /publication")
	appeal("s1", "1", "第二点写在图上").refused(409, "appeals_closed")
	e.ok("PATCH /publication", object{"appeals_until": time.Now().Add(day)}).has("appeals_open", true)
	appeal("s1", "1", " ").refused(422, "missing_field")
	appeal("s1", "1", strings.Repeat("长", 1001)).refused(413, "too_long")
	appeal("s1", "9", "没有这道题").refused(404, "answer_not_found")
	won := "/appeals/" + appeal("s1", "1", "=第二点写在图上").has("state", "open", "score_before", 2).text("id")
	appeal("s1", "1", "再看一遍").refused(409, "already_appealed")
	lost := "/appeals/" + appeal("s1", "2", "我觉得是 A").text("id")

	e.ok("GET /appeals?state=open").has("items.#", 2)
	version := e.ok("GET " + won).text("answer.version")
	e.do("POST "+won+"/decision", `{"score": 4, "version": 999}`).refused(409, "version_conflict")
	e.do("POST "+won+"/decision", `{"score": 5, "version": `+version+`}`).refused(422, "mark_out_of_range")
	e.do("POST "+won+"/decision", `{"score": 1, "version": `+version+`}`).refused(422, "missing_field")
	e.score("s1", "1").has("score", 2)
	e.ok("POST "+won+"/decision", `{"points": [2, 2], "reason": "漏看", "version": `+version+`}`).has("state", "changed", "score_before", 2, "score_after", 4)
	e.do("POST "+won+"/decision", object{"reply": "x"}).refused(409, "already_decided")
	e.ok("POST "+lost+"/decision", object{"reply": "请再读一遍题"}).has("state", "kept", "score_after", 0)

	e.history("s1", "1").has("items.*.reason", "[submitted appealed]", "items.*.score", "[2 4]")
	result := e.ok("GET /students/s1/result").has("final", true, "total", 4, "full_marks", 6, "answers.*.appeal.state", "[changed kept]", "answers.*.can_appeal", "[false false]")
	if strings.Contains(result.Body.String(), "漏看") {
		t.Error("the student sees a reason that is meant for colleagues")
	}
	workbook := e.ok("GET /export?format=xlsx").Body.Bytes()
	book := must(excelize.OpenReader(bytes.NewReader(workbook)))
	if totals, record := fmt.Sprint(must(book.GetRows(book.GetSheetName(0)))), fmt.Sprint(must(book.GetRows("申诉"))); !strings.Contains(totals, "[s1 学生甲 1班 4 ") ||
		strings.Contains(book.GetSheetName(0), "草稿") || !strings.Contains(record, "2 4 =第二点写在图上") {
		t.Errorf("the final workbook has %s and %s", totals, record)
	}
	e.ok("POST /reopen")
	events := must(storetest.Open(t, w.at).Peek(t.Context()).Events(store.EventFilter{
		SchoolID: store.FirstSchool, UserID: e.at(api.Prefix).ok("GET /me").text("user.id"), Through: math.MaxInt64, Types: []store.EventType{store.AppealOpened, store.AppealDecided},
	}, 10))
	if states := lists.Map(events, func(e store.Event) string { return e.Data.Appeal.State }); fmt.Sprint(states) != "[open open changed kept]" {
		t.Errorf("the feed has %v", states)
	}

	e.ok("DELETE /publication")
	e.ok("PATCH /students/s1", object{"student_id": "s9"})
	e.ok("GET /appeals?state=decided").has("items.*.student_id", "[s9 s9]")
	e.ok("DELETE /students/s9")
	e.ok("GET /appeals").has("items.#", 0)
}

func upheldScore(t *testing.T, w *world) {
	e := w.user(t, access.Teacher).sat()
	e.submit(answer("s3", "2", "A"), answer("s4", "2", "A"))
	e.mark("s2", "1", 3)
	e.ok("POST /publication", object{"appeals_until": time.Now().Add(day)})
	decision := func(student, question string) string {
		return "POST /appeals/" + e.ok("POST /appeals", object{"student_id": student, "question_id": question, "reason": "请再看看"}).text("id") + "/decision"
	}
	upheld := decision("s1", "2")
	e.do(upheld, object{"reply": "已核对", "version": 999}).refused(409, "version_conflict")
	e.do(upheld, object{}).refused(422, "missing_field")
	e.score("s1", "2").has("status", "auto")
	e.ok(upheld, object{"reply": "已核对"}).has("state", "kept", "answer.status", "teacher", "answer.teacher", e.name)
	e.history("s1", "2").has("items.*.reason", "[submitted appealed]")

	// A mark that is upheld stays its giver's, and an answer that is gone takes none.
	version := e.score("s2", "1").get("version")
	e.ok(decision("s2", "1"), object{"reply": "已核对"}).has("answer.version", version)
	job := e.importSheet("student_id,question_id,answer\ns4,1," + halfRight + "\n")
	gone := decision("s4", "1")
	e.ok("POST /jobs/" + job.text("id") + "/undo")
	e.do(gone, object{"score": 4}).refused(404, "answer_not_found")
	e.ok(gone, object{"reply": "已撤销"}).has("answer", nil)

	e.edit(1, object{"references": []string{"A"}})
	e.regrade()
	e.score("s3", "2").has("score", 2)
	e.score("s1", "2").has("score", 0, "machine_score", 2)
}

func hiddenReferences(t *testing.T, w *world) {
	teacher := w.user(t, access.Teacher).at(api.Prefix)
	questions := []object{
		{"id": "1", "question": "电压升高时，线路损耗怎样变化？为什么？", "max_score": 4, "reference": "①线路损耗降低（2分）②因为电流减小（2分）", "knowledge_points": "线路损耗"},
		{"id": "2", "question": "改变电压的设备是____。", "max_score": 2, "reference": "变压器", "knowledge_points": "变压器"},
		{"id": "3", "question": "选出正确的各项。", "max_score": 2, "reference": "BD", "type": "multiple_choice", "knowledge_points": "线路损耗"},
		{"id": "4", "question": "导线越长，电阻____。", "max_score": 2, "reference": "越大", "knowledge_points": "线路损耗"},
	}
	e := teacher.at(api.Prefix + "/exams/" + teacher.ok("POST /exams", object{"title": "示例考试", "questions": questions}).text("id"))
	wrong, right := []string{"线路损耗增加", "发电机", "A", ""}, []string{"线路损耗降低，因为电流减小", "变压器", "BD", "越大"}
	var answers []object
	for student := range 16 {
		for q := range questions {
			answers = append(answers, answer(fmt.Sprint("s", student), fmt.Sprint(q+1), [][]string{wrong, right}[student>>q&1][q]))
		}
	}
	e.submit(answers...)
	e.ok("POST /publication")
	e.ok("GET /jobs/" + e.ok("GET /jobs").has("items.0.kind", "diagnosis").text("items.0.id") + "?wait=20")
	secrets := []string{"降低", "电流", "变压器", "BD", "越大"}
	hidden := e.ok("GET /students/s0/result").has("mastery.*.knowledge_point", "[线路损耗 知识点 2]", "answers.0.points.*.earned", "[0 0]")
	e.ok("PATCH /publication", object{"show_references": true})
	shown := e.ok("GET /students/s0/result")
	for _, secret := range append(secrets, "reversed") {
		if strings.Contains(hidden.Body.String(), secret) || !strings.Contains(shown.Body.String(), secret) {
			t.Errorf("%s must be only in the second of %s and %s", secret, hidden.Body, shown.Body)
		}
	}

	// A student whose score has changed sees no mastery that rests on the old one, and opening the link renews it.
	token := e.ok("POST /publication/links", object{"student_ids": []string{"s0"}, "replace": true}).text("links.0.token")
	e.mark("s0", "2", 2)
	e.ok("GET /students/s0/result").has("diagnosis_pending", true, "mastery.#", 0)
	w.leadsTo(t, token)
	e.ok("GET /jobs/" + e.ok("GET /jobs").text("items.0.id") + "?wait=20")
	e.ok("GET /students/s0/result").has("mastery.1.earned", 2)
}

func deadlines(t *testing.T, w *world, pass func(time.Duration)) {
	e, now := w.user(t, access.Teacher).sat(), time.Now()
	e.do("POST /publication", object{"appeals_until": now.Add(3 * day), "expires_at": now.Add(2 * day)}).refused(422, "appeals_outlast_links")
	e.do("POST /publication", object{"expires_at": now.Add(-day)}).refused(422, "bad_expiry")
	token := e.ok("POST /publication", object{"appeals_until": now.Add(day), "expires_at": now.Add(2 * day)}).text("links.0.token")
	must(0, w.service.Publishing.AppealByLink(t.Context(), token, "1", "请再看看"))
	pass(day + time.Hour)
	if err := w.service.Publishing.AppealByLink(t.Context(), token, "2", "请再看看"); refusal.Explain(err).Code != "appeals_closed" || w.leadsTo(t, token) != "s1" {
		t.Errorf("after the period: %v", err)
	}
	if pass(day); w.leadsTo(t, token) != "bad_link" {
		t.Error("an expired link works")
	}
	e.ok("POST /appeals/"+e.ok("GET /appeals").text("items.0.id")+"/decision", object{"reply": "已核对"}).has("state", "kept")
}

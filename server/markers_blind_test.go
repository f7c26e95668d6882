package server_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server/api"
)

// TestABlindMarkerIsShownNoScore goes by the router's own table, so a new route is tried as soon as it exists. The marker
// is the exam's owner and an administrator, so that nothing but her duty can refuse her.
func TestABlindMarkerIsShownNoScore(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newSite(t, at)
		platform, colleague := w.member(t, store.FirstSchool, "owner", "admin"), w.user(t)
		values, owner := stock(platform), platform.signedIn()
		e := owner.at(api.Prefix + "/exams/" + values[":exam"])
		const hidden, mark = "只在作答里的话", 1.37
		e.submit(answer("s002", "1", halfRight+hidden), answer("s002", "2", "叶绿体"), answer("s003", "1", halfRight))
		e.mark("s001", "1", mark)
		e.mark("s002", "1", mark)
		e.wait(e.ok("POST /diagnosis"))
		values[":job"], values[":student"] = e.wait(e.ok("POST /regrades")).text("id"), "s002"
		e.ok("PATCH /publication", object{"appeals_until": time.Now().Add(day)})

		// showing lists the routes whose replies have the question's scores, or are files that would.
		showing := func(caller client) (routes []string) {
			for _, r := range w.server.Routes() {
				if r.Method != http.MethodGet || strings.Contains(r.Path, "/assignments/") || !strings.Contains(r.Path, ":exam") && !strings.HasSuffix(r.Path, "/events") {
					continue
				}
				request := values.fill(t, "GET "+r.Path)
				if !strings.HasPrefix(r.Path, api.Prefix) {
					request += "?q=1&show=all&student=s002&id=s002&other=s003"
				}
				body := caller.browse(request, nil).Body.String()
				for _, shown := range []string{hidden, ":1.37", ">1.37", `"1.37"`, "machine_score"} {
					if strings.Contains(body, shown) {
						routes = append(routes, r.Path)
						break
					}
				}
			}
			return routes
		}
		open := showing(owner)
		if len(open) < 15 {
			t.Fatalf("only these show scores to anyone, so the test proves little: %v", open)
		}

		e.assign("1", object{"mode": "double", "markers": []string{owner.name, colleague.name}})
		e.desk(colleague, "1").give(halfRight, mark)
		if leaks := showing(owner); leaks != nil {
			t.Errorf("these show the scores: %v", leaks)
		}
		// A program with her key stays in step.
		if shown := showing(platform); len(shown) < len(open)-1 { // the review queue leaves out what markers have begun
			t.Errorf("her key is shown the scores by only %v of %v", shown, open)
		}
		platform.ok("GET /events?all_exams=true&types=scores.changed").has("items.0.data.exam_id", values[":exam"])
		platform.at(e.base).submit(answer("s003", "1", halfRight)).has("receipts.0.score", 2)

		for _, format := range []string{"xlsx", "csv", "json", "report.xlsx", "report.html"} {
			owner.browse("GET /exams/"+values[":exam"]+"/export/"+format, nil).hasStatus(http.StatusForbidden)
		}
		for request, body := range map[string]object{
			"POST /marks":             {"marks": []object{{"student_id": "s002", "question_id": "1", "score": 1, "version": 0}}},
			"POST /marks/group":       {"question_id": "1", "group": "x", "score": 1, "version": 0},
			"POST /sample":            {},
			"POST /publication/links": {},
			"POST /appeals":           {"student_id": "s002", "question_id": "1", "reason": "x"},
			"POST /transcripts":       {"student_id": "s001", "question_id": "1", "text": "x", "version": 0},
		} {
			e.do(request, body).refused(http.StatusForbidden, "marking_blind")
		}
		e.submit(answer("s003", "1", halfRight), answer("s002", "2", "叶绿体")).has("receipts.0.score", nil, "receipts.0.status", nil, "receipts.1.status", "unscored")
		e.ok("GET /scores?question_id=2").has("items.#", 1)
		e.ok("GET /questions/2/review")
		e.mark("s002", "2", 1)
		if page := owner.browse("GET /exams/"+values[":exam"]+"/report", nil).Body.String(); !strings.Contains(page, "去评卷") {
			t.Errorf("the report does not lead to her desk: %s", page)
		}

		e.desk(owner, "1").give(halfRight, mark)
		if again := showing(owner); len(again) < len(open)-1 { // the regrade's preview is out of date by now
			t.Errorf("after her mark, only %v of %v show the scores", again, open)
		}
	})
}

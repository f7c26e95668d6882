package server_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server/api"
)

// TestMarkerReachesOnlyHerQuestion goes by the router's own table, so a new route is tried as soon as it exists. Each is
// tried on her own question and on another, with her own task and a colleague's, as a marker and as an arbiter.
func TestMarkerReachesOnlyHerQuestion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newSite(t, at)
		owner, marker, colleague := w.member(t, store.FirstSchool, "owner", "admin"), w.user(t), w.user(t)
		values := stock(owner)
		e := owner.at(api.Prefix + "/exams/" + values[":exam"])
		// Here the title and the first question are hers to see, and the rest is not.
		e.ok("PATCH ", object{"title": "示例考试"})
		e.edit(1, object{"question": secret + "的题目"})
		e.submit(answer("s001", "1", halfRight, "revision", 2), answer("s001", "2", secret), answer("s002", "1", reference, "name", secret+"乙", "class", secret+"班"))
		e.regrade()
		e.assign("1", object{"mode": "double", "markers": []string{marker.name, colleague.name}})
		e.assign("2", object{"markers": []string{colleague.name}})
		theirs := e.desk(colleague, "1")
		tasks := map[string]any{
			"own":       e.desk(marker, "1").task(halfRight)["id"],
			"colleague": theirs.act("mark", theirs.task(halfRight), object{"score": 1.375, "comment": secret, "reason": secret})["id"],
			"elsewhere": e.desk(colleague, "2").task(secret)["id"],
		}
		var described description
		if err := json.Unmarshal(owner.at("").ok("GET /openapi.json").Body.Bytes(), &described); err != nil {
			t.Fatal(err)
		}
		before, opened := e.ok("GET /scores").Body.String(), map[string]bool{}

		try := func(route, question, whose, duty string) {
			values[":question"], values[":task"] = question, tasks[whose].(string)
			request, body := values.fill(t, route), described.leastBody(route)
			atDesk := strings.Contains(route, "/assignments/:exam")
			if !strings.Contains(route, api.Prefix) {
				request += values.fill(t, "?q=:question&task=:task&student=:student&score=1&duty="+duty)
			} else if atDesk {
				request += "?duty=" + duty
			}
			r := marker.browse(request, body)
			namesTask := strings.Contains(route, ":task") || strings.HasSuffix(route, "/review/mark") || strings.HasSuffix(route, "/review/undo")
			hers := atDesk && question == "1" && duty == "marker" && (whose == "own" || !namesTask)
			if strings.Contains(route, ":exam") && !hers && r.Code != http.StatusNotFound {
				t.Errorf("%s (%s task): got %d %.200s", request, whose, r.Code, r.Body)
			}
			opened[route] = opened[route] || hers && r.Code < 300
			for _, private := range []string{secret, "s001", "s002", "1.375", "machine_score", `"matched"`} {
				// The school's own dictionaries are for all of its teachers.
				if strings.Contains(r.Body.String(), private) && !strings.Contains(request, private) && r.Code != http.StatusNotFound &&
					!strings.Contains(route, "/ontologies") && !strings.Contains(route, "/thesauruses") && !strings.HasSuffix(route, "/openapi.json") && route != "GET /docs" {
					t.Errorf("%s shows %q", request, private)
				}
			}
		}
		for _, r := range w.server.Routes() {
			switch route := r.Method + " " + r.Path; {
			case strings.Contains(route, "/assignments/:exam"):
				for whose := range tasks {
					try(route, "2", whose, "marker")
					try(route, "1", whose, "arbiter")
					if r.Method != http.MethodDelete && !strings.HasSuffix(route, "/release") {
						try(route, "1", whose, "marker")
					}
				}
			case strings.Contains(route, ":exam"):
				try(route, "1", "own", "marker")
				try(route, "2", "own", "marker")
			case r.Method == http.MethodGet:
				try(route, "1", "own", "marker")
			}
		}
		marker.browse("POST /exams", "title=x&from="+values[":exam"]).hasStatus(http.StatusNotFound)
		if after := e.ok("GET /scores").Body.String(); strings.Contains(after, `"teacher":"`+marker.name+`"`) || !strings.Contains(before, secret) {
			t.Errorf("the scores were %s and are %s", before, after)
		}
		for _, route := range []string{"GET /assignments/:exam/review", "GET /assignments/:exam/review/phrases", "GET " + api.Prefix + "/assignments/:exam/:question", "GET " + api.Prefix + "/assignments/:exam/:question/tasks/:task"} {
			if !opened[route] {
				t.Errorf("%s is closed to her own question too, so its refusals prove nothing", route)
			}
		}
	})
}

func (r reply) hasStatus(status int) {
	r.t.Helper()
	if r.Code != status {
		r.t.Errorf("%s: got %d, want %d", r.request, r.Code, status)
	}
}

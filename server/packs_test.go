package server_test

import (
	"fmt"
	"strings"
	"testing"

	"zhubi/internal/modelstore"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/packs"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestTryingAnOntology(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newSite(t, at)
		teacher, expert := w.user(t), w.user(t, access.Expert)
		e := teacher.examOf(paper()[1], object{"id": "3", "question": "光合作用在____中进行。", "max_score": 2, "reference": "叶绿体"})
		shared, id := expert.at(e.base), e.ok("GET ").text("id")
		const trial, pack = "POST /ontologies/biology/trial", "术语,同义词\n叶绿体,青囊、绿珠、翠粒\n"
		e.submit(answer("s001", "2", "B"))
		e.do(trial, pack).refused(409, "no_answers")
		e.submit(answer("s001", "3", "青囊", "teacher_score", 2, "name", "学生甲"), answer("s002", "3", "青囊", "teacher_score", 2),
			answer("s003", "3", "绿珠", "teacher_score", 0), answer("s004", "3", "翠粒"), answer("s005", "3", "叶绿体", "teacher_score", 2))
		stored := func() string {
			return e.ok("GET ").Body.String() + e.ok("GET /scores").Body.String() + expert.ok("GET /ontologies").Body.String()
		}

		shared.do(trial, pack).refused(404, "exam_not_found")
		e.do("PUT /shares/"+expert.name, object{"access": "edit"}).refused(409, "not_a_teacher")
		e.ok("PUT /shares/"+expert.name, object{"access": "view"})
		before := stored()
		r := shared.ok(trial, pack).has("answers", 5, "moved", 4, "closer", 2, "further", 1, "before.mae", 0.5, "after.mae", 0.25, "from.#", 0, "to.*.name", "[biology]",
			"moves.*.answer", "[绿珠 青囊 翠粒]", "moves.*.direction", "[further closer unmarked]", "moves.*.answers", "[1 2 1]", "moves.*.before", "[0 0 0]", "moves.*.after", "[2 2 2]")
		page := expert.browse("POST /ontologies/trial", upload{"exam=" + id, pack}).Body.String()
		if !strings.Contains(page, "从满分的 50.0% 变为 25.0%") || !strings.Contains(expert.browse("GET /ontologies/trial", nil).Body.String(), id) {
			t.Errorf("the page has %s", page)
		}
		if all := page + r.Body.String(); strings.Contains(all, "s001") || strings.Contains(all, "学生甲") || stored() != before {
			t.Error("the trial named a student, or stored something")
		}
		shared.do(trial, "").refused(400, "empty_body")

		// The view gives an expert nothing else of the exam.
		values := parameters{":exam": id, ":question": "3", ":student": "s001"}
		for _, route := range w.server.Routes() {
			path := parameter.ReplaceAllStringFunc(route.Path, func(name string) string { return values[name] })
			if r := expert.browse(route.Method+" "+path, nil); r.Code == 200 && route.Method == "GET" && !strings.Contains(path, "/ontolog") &&
				(strings.Contains(path, id) || strings.Contains(r.Body.String(), "s001")) {
				t.Errorf("an expert can %s", r.request)
			}
		}

		// A pack in use is compared with going without it, and a new version with the one in use.
		expert.ok("PUT /ontologies/biology", pack)
		e.ok("PATCH ", object{"settings": object{"ontologies": []string{"biology"}}})
		e.regrade()
		shared.ok("GET /ontologies/biology/trial").has("from.#", 0, "moved", 4)
		shared.ok(trial, "术语,同义词\n叶绿体,青囊、翠粒\n").has("from.#", 1, "to.#", 1, "moved", 1, "closer", 1, "after.mae", 0)

		draft := shared.ok("GET /ontology-draft").Body.Bytes()
		expert.ok("POST /ontologies/draft/check", draft).has("concepts", 2, "problems.#", 0)
	})
}

func TestATrialOfALargeExamKeepsTheMarkedAnswers(t *testing.T) {
	e := newSite(t, storetest.SQLite(t)).user(t).examOf(object{"id": "1", "question": "光合作用在____中进行。", "max_score": 2, "reference": "叶绿体"})
	var answers []object
	for i := range packs.MaxAnswers {
		answers = append(answers, answer(fmt.Sprint("s", i), "1", "叶绿体"))
	}
	e.submit(append(answers, answer("z", "1", "青囊", "teacher_score", 2))...)
	e.ok("POST /ontologies/biology/trial", "术语,同义词\n叶绿体,青囊\n").has("answers", packs.MaxAnswers, "closer", 1, "warnings.*.code", "[sampled]")
}

func TestATrialGoesByWordsWithoutTheModel(t *testing.T) {
	model := &servicetest.Model{Name: "first"}
	at, config := storetest.SQLite(t), service.Config{Model: modelhost.Config{Model: model, Meaning: modelstore.Auto}}
	e := worldWith(t, at, config).user(t).exam()
	e.submit(inOwnWords(1, 3)...)
	const trial, pack = "POST /ontologies/biology/trial", "类囊体\n"
	read := model.Read.Load()
	e.ok(trial, pack).has("warnings.#", 0, "moved", 0)
	if read == 0 || model.Read.Load() != read {
		t.Errorf("the model read %d answers, and %d with the trial", read, model.Read.Load())
	}

	config.Model.Model = &servicetest.Model{Name: "second"}
	e.w = worldWith(t, at, config)
	e.ok(trial, pack).has("warnings.*.code", "[marked_by_words]")
}

package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zhubi/grader"
	"zhubi/internal/service/access"
	"zhubi/server/api"
)

func marks(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", reference), answer("s002", "1", ""), answer("s003", "1", reference))
	first := e.ok("POST /marks", object{"note": "字迹不清", "marks": marking("s001", "1", 3.3, e.score("s001", "1").get("version"))["marks"]})
	e.score("s001", "1").has("score", 3.3, "status", "teacher", "machine_score", 4, "points.0.span.text", "叶绿体吸收光能", "changed.note", "字迹不清")
	e.score("s003", "1").has("score", 4)
	e.mark("s002", "1", 0.5)
	e.mark("s001", "1", nil)
	e.score("s001", "1").has("score", 4, "status", "auto", "needs_review", true)
	e.ok("POST /marks/undo").has("changed.0.student_id", "s001")
	e.score("s001", "1").has("score", 3.3)
	e.ok("POST /marks/undo", object{"version": first.get("version")}).has("changed.#", 1)
	e.score("s001", "1").has("score", 4, "needs_review", false)
	e.ok("POST /marks/undo").has("changed.0.student_id", "s002")
	e.do("POST /marks/undo").refused(404, "nothing_to_undo")
	e.history("s001", "1").has("items.*.score", "[4 3.3 4 3.3 4]", "items.*.reason", "[submitted marked unmarked undone undone]")

	good, stale := marking("s003", "1", 1, e.score("s003", "1").get("version")), marking("s001", "1", 1, 1)
	e.do("POST /marks", object{"marks": slices.Concat(good["marks"].([]object), stale["marks"].([]object))}).refused(409, "version_conflict")
	e.ok("GET ").has("tally.marked", 0)
}

func oneWriterWins(t *testing.T, w *world) {
	e := w.user(t).exam()
	version := e.submit(answer("s001", "1", halfRight)).get("receipts.0.version")
	questionVersion := e.ok("GET /questions").get("questions.0.version")
	for what, call := range map[string]func(int) reply{
		"mark": func(i int) reply { return e.do("POST /marks", marking("s001", "1", float64(i)/2, version)) },
		"question": func(i int) reply {
			return e.do("PUT /questions/1", object{"max_score": 5 + i, "references": []string{reference}, "version": questionVersion})
		},
	} {
		if _, statuses := together(6, call); !slices.Equal(statuses, []int{200, 409, 409, 409, 409, 409}) {
			t.Errorf("%s: %v", what, statuses)
		}
	}
	e.history("s001", "1").has("items.#", 2)
}

func review(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", halfRight), answer("s002", "1", "答："+halfRight+"。"), answer("s003", "1", halfRight), answer("s004", "1", reference),
		answer("s005", "1", "[图片]"), answer("s006", "1", "[图片]"), answer("s007", "1", ""), answer("s008", "1", offTopic))
	page := e.ok("GET /questions/1/review").has("question.tally.answers", 8, "question.tally.unscored", 2,
		"items.*.teaches", "[true true true false false false]", "items.*.example.status", "[auto auto auto unscored unscored blank]")
	groups := page.get("items").([]any)
	common := groups[slices.IndexFunc(groups, func(g any) bool { return g.(object)["size"] == 3.0 })].(object)
	e.ok("GET /scores?question_id=1&group="+common["group"].(string)).has("items.*.student_id", "[s001 s002 s003]")

	// What happened after the page was read is left alone.
	e.mark("s003", "1", 1)
	e.submit(answer("s009", "1", halfRight))
	decision := object{"question_id": "1", "group": common["group"], "score": 2.5, "version": common["version"]}
	e.ok("POST /marks/group", decision).has("changed.*.student_id", "[s001 s002]", "skipped", 2)
	e.do("POST /marks/group", decision).refused(409, "version_conflict")
	marked := e.ok("GET /questions/1/review?show=marked").has("items.*.marked", "[3]", "items.0.conflicting", true, "items.0.teaches", false)
	marked.has("items.0.marks.*.score", "[1 2.5]", "items.0.marks.*.count", "[1 2]", "items.0.marks.0.teacher", e.name)
	only := object{"question_id": "1", "group": common["group"], "score": 2, "version": marked.get("items.0.version"), "only": object{"score": 1, "teacher": e.name}}
	changed := e.ok("POST /marks/group", only).has("changed.*.student_id", "[s003]")
	decision["version"], decision["replace"] = changed.get("version"), true
	e.ok("POST /marks/group", decision).has("changed.*.student_id", "[s003 s009]")
	e.ok("GET /questions/1/review").has("items.#", 5)

	e.mark("s004", "1", 4)
	e.mark("s008", "1", 0)
	e.ok("GET /questions/1/review?show=flagged").has("items.*.example.status", "[unscored unscored]")
	near := e.ok("GET /questions/1/agreement").has("answers", 3).get("mae").(float64)
	// Marks that contradict the reference cannot be predicted from each other, unless each were used for itself.
	e.mark("s004", "1", 0)
	e.mark("s008", "1", 4)
	if far := e.ok("GET /questions/1/agreement").get("mae").(float64); far < 0.3 || near > far/2 {
		t.Errorf("the error is %v with sensible marks, and %v with perverse ones", near, far)
	}
	e.do("GET /questions/9/review").refused(404, "question_not_found")
}

// talliesStayExact compares the running counts with the answers after each of many random steps.
func talliesStayExact(t *testing.T, w *world) {
	e, random := w.user(t).exam(), rand.New(rand.NewPCG(1, 2))
	texts := []string{reference, halfRight, "", "[图片]", "叶绿体，光能，有机物"}
	for step := range 60 {
		student := fmt.Sprint("s00", random.IntN(4))
		switch choice := random.IntN(12); {
		case choice < 5:
			e.submit(answer(student, "1", texts[random.IntN(len(texts))], "revision", 1+random.IntN(step+1), "teacher_score", []any{nil, nil, 2}[random.IntN(3)]))
		case choice < 9:
			e.do("POST /marks", marking(student, "1", []any{nil, 1, 3}[random.IntN(3)], e.do("GET /students/"+student+"/scores/1").get("version")))
		case choice < 11:
			e.do("POST /marks/undo")
		case step%2 == 0:
			e.do("DELETE /students/" + student)
		default:
			e.regrade()
			e.ok("GET ").has("pending.marked", "[]")
		}
		scores := e.ok("GET /scores")
		count := func(field, value string) int { return strings.Count(scores.text("items.*."+field), value) }
		e.ok("GET ").has("tally.answers", scores.get("items.#"), "tally.marked", count("status", "teacher"),
			"tally.unscored", count("status", "unscored"), "tally.to_review", count("needs_review", "true"))
	}
}

func editing(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", reference))
	e.edit(1, object{"references": []string{"C"}}).has("questions.1.references", "[C]")
	e.edit(0, object{"knowledge_points": []string{"光合作用"}})
	e.ok("PUT /questions/3", object{"max_score": 1, "references": []string{"对"}})
	e.ok("GET ").has("pending.edited", "[]", "questions.0.knowledge_points", "[光合作用]")
	e.submit(answer("s001", "2", "C"), answer("s001", "3", "对")).has("receipts.*.score", "[2 1]")

	current := e.ok("GET /questions")
	e.do("PUT /questions/3", object{"max_score": 2, "references": []string{"错"}}).refused(409, "version_conflict")
	e.do("PUT /questions", object{"questions": paper()}).refused(409, "version_conflict")
	e.do("PUT /questions", object{"questions": paper(), "version": current.get("version")}).refused(409, "question_has_answers")
	e.edit(1, object{"references": []string{"不是选项"}}).refused(422, "bad_key")
	e.mark("s001", "1", 4)
	e.edit(0, object{"max_score": 3}).refused(409, "mark_above_full")
	spare := e.ok("PUT /questions/4", object{"max_score": 1}).has("warnings.*.code", "[no_reference]").text("questions.3.version")
	e.ok("DELETE /questions/4?version="+spare).has("version", current.get("version"))
}

func phrases(t *testing.T, w *world) {
	e := w.user(t).exam()
	accepted := []string{"类囊体捕捉太阳辐射", "色素或天线复合体接住光子", "捕光"}
	e.submit(answer("s001", "1", accepted[0]))
	before := e.score("s001", "1").get("points.0.earned").(float64)
	if before >= 2 {
		t.Fatalf("the wording earns %v before it is accepted", before)
	}
	point := e.ok("GET /questions/1/rubric").has("points.*.marks", "[2 2]").text("points.0.text")
	try := func(text string) reply { return e.ok("POST /questions/1/trial", object{"answer": text}) }
	for _, phrase := range accepted {
		version := e.ok("GET /questions").get("questions.0.version")
		e.ok("POST /questions/1/phrases", object{"point": point, "phrase": phrase, "version": version})
		e.do("POST /questions/1/phrases", object{"point": point, "phrase": "采集能量的过程", "version": version}).refused(409, "version_conflict")
	}
	for _, phrase := range append(accepted, halfRight) {
		try(phrase+"；把二氧化碳和水合成有机物").has("score", 4)
	}
	// This shares not one character with the reference or the phrases, so no weights can give it anything.
	try("我喜欢踢足球").has("score", 0, "points.*.reason", "[missing missing]")
	e.do("POST /questions/1/phrases", object{"point": "没有", "phrase": "x", "version": ""}).refused(422, "point_not_found")
	e.score("s001", "1").has("points.0.earned", before)
	e.regrade()
	e.score("s001", "1").has("points.0.earned", 2)
}

func regrade(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "2", "B"), answer("s002", "2", "C"), answer("s003", "2", "C"), answer("s004", "2", "D"), answer("s005", "2", "C"), answer("s001", "1", reference))
	e.mark("s003", "2", 1)
	pinned := e.score("s001", "2").has("versions.grader", grader.Version).text("question_version")
	edited := e.edit(1, object{"references": []string{"C"}}).text("questions.1.version")
	e.ok("GET ").has("pending.edited", "[2]", "pending.marked", "[2]")
	// A late answer meets the same marker as the early ones.
	e.submit(answer("s006", "2", "B")).has("receipts.0.score", 2)

	dropped := e.wait(e.ok("POST /regrades")).text("id")
	job := e.wait(e.ok("POST /regrades")).has("state", "ready", "regrade.questions", "[2]", "regrade.raised", 2, "regrade.lowered", 2).text("id")
	e.do("POST /regrades/"+dropped+"/apply").refused(409, "preview_not_ready")
	e.ok("GET /regrades/"+job+"/changes").has("items.*.student_id", "[s001 s002 s005 s006]", "items.*.old_score", "[2 0 0 2]", "items.*.new_score", "[0 2 2 0]")
	e.score("s001", "2").has("score", 2, "question_version", pinned)

	e.submit(answer("s007", "2", "C"), answer("s005", "2", "A", "revision", 2))
	e.mark("s006", "2", 1.5)
	e.wait(e.ok("POST /regrades/"+job+"/apply")).has("state", "done", "regrade.changed", 3)
	e.ok("GET /scores?question_id=2").has("items.*.score", "[0 2 1 0 0 1.5 2]", "items.0.question_version", edited)
	e.history("s001", "2").has("items.*.score", "[2 0]", "items.1.reason", "regraded", "items.1.by", e.name, "items.1.note", job)
	e.history("s004", "2").has("items.#", 1)
	e.ok("GET ").has("pending.edited", "[]", "pending.marked", "[2]")

	stale := e.wait(e.ok("POST /regrades"))
	e.edit(1, object{"references": []string{"D"}, "max_score": 1.5})
	e.wait(stale).has("state", "cancelled", "error.code", "superseded")
	// A mark given after the preview no longer fits the new full marks.
	job = e.wait(e.ok("POST /regrades")).text("id")
	e.mark("s001", "2", 2)
	e.wait(e.ok("POST /regrades/"+job+"/apply")).has("state", "failed", "error.code", "mark_above_full")
	e.score("s004", "2").has("score", 0, "max_score", 2)
}

func regradeInPart(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", halfRight), answer("s002", "1", halfRight), answer("s001", "2", "C"))
	e.mark("s001", "1", 3.5)
	e.edit(0, object{"question": "光合作用是怎样进行的？"})
	e.edit(1, object{"references": []string{"C"}})
	apply := func(scope object) {
		job := e.wait(e.ok("POST /regrades", scope)).has("state", "ready")
		e.wait(e.ok("POST /regrades/"+job.text("id")+"/apply")).has("state", "done")
	}
	e.do("POST /regrades", object{"question_ids": []string{"3"}}).refused(404, "question_not_found")
	e.ok("POST /uploads", "student_id,第1题\ns003,光能\n").has("warnings.0.code", "edits_pending")

	apply(object{"question_ids": []string{"1"}, "ignore_marks": true})
	e.ok("GET ").has("pending.edited", "[2]", "pending.marked", "[1]")
	e.score("s002", "1").has("calibration", nil)
	e.score("s001", "2").has("score", 0)

	job := e.wait(e.ok("POST /regrades")).text("id")
	e.ok("POST /marks/undo")
	e.do("POST /regrades/"+job+"/apply").refused(409, "preview_outdated")
	apply(object{})
	e.score("s002", "1").has("calibration", nil)
	e.score("s001", "2").has("score", 2)
}

func dictionaries(t *testing.T, w *world) {
	expert, teacher := w.user(t, access.Expert), w.user(t)
	const turtle = "@prefix : <http://example.org/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .\n" +
		`:a a s:Concept; s:prefLabel "叶绿体"; :nickname "绿色质体" . :b a s:Concept; s:prefLabel "光能" .`
	expert.do("POST /exams", object{"title": "x"}).refused(403, "forbidden")
	expert.ok("POST /ontologies/bio.v1/check", turtle).has("concepts", 2, "unmapped_predicates.#", 1)
	if r := expert.do("PUT /ontologies/bio.v1", turtle+" :c :d"); r.Code != 422 || !strings.HasPrefix(r.text("detail"), "bio.v1: line 2") {
		t.Errorf("got %d %s", r.Code, r.Body)
	}
	expert.do("PUT /ontologies/bio.v1?map=nickname=nonsense", turtle).refused(422, "bad_dictionary")
	expert.do("PUT /ontologies/power-systems", turtle).refused(409, "built_in")
	expert.do("DELETE /thesauruses/core").refused(409, "built_in")
	first := expert.ok("PUT /ontologies/bio.v1", turtle).has("entries", 2).text("version")

	e := teacher.exam()
	e.ok("PATCH ", object{"settings": object{"ontologies": []string{"bio.v1"}}}).has("versions.ontologies.*.version", []string{first})
	e.submit(answer("s001", "1", halfRight))
	second := expert.ok("PUT /ontologies/bio.v1?map=nickname=synonym", turtle).text("version")
	teacher.ok("GET /ontologies/bio.v1/check").has("name", "bio.v1", "version", second, "synonyms", 1)
	teacher.ok("POST /similarity", object{"words": []string{"叶绿体", "绿色质体"}, "ontologies": []string{"bio.v1"}}).has("similarity", 1)
	e.submit(answer("s002", "1", halfRight)).has("versions.ontologies.0.version", first)
	e.ok("GET ").has("pending.versions", true)
	expert.do("DELETE /ontologies/bio.v1@"+first).refused(409, "version_in_use")
	e.regrade().has("regrade.from.ontologies.0.version", first, "regrade.to.ontologies.0.version", second)
	e.score("s001", "1").has("versions.ontologies.0.version", second)
	expert.ok("DELETE /ontologies/bio.v1@" + first)
	if got := teacher.ok("GET /ontologies/bio.v1").Body.String(); got != turtle {
		t.Errorf("downloaded %q", got)
	}

	expert.ok("PUT /ontologies/terms", "类囊体\n基质\n").has("entries", 2)
	expert.do("PUT /thesauruses/cilin", "not a thesaurus").refused(422, "bad_dictionary")
	expert.ok("PUT /thesauruses/cilin", "Aa01A01= 甲乙 丙丁\n")
	teacher.at(api.Prefix).ok("POST /similarity", object{"words": []string{"甲乙", "丙丁"}}).has("similarity", 1, "versions.thesaurus.name", "cilin")
	e.submit(answer("s003", "1", halfRight)).has("versions.thesaurus.name", "core")
	expert.ok("DELETE /thesauruses/cilin")
}

package server_test

import (
	"path"
	"strings"
	"testing"

	"zhubi/server/api"
)

func externalIDs(t *testing.T, w *world) {
	c, questions := w.user(t), paper()
	questions[1]["external_id"] = "q-9"
	c.exam()
	created := c.ok("POST /exams", object{"title": "t", "external_id": 9007199254740993, "questions": questions}).
		has("external_id", "9007199254740993", "questions.1.external_id", "q-9")
	e := c.at(api.Prefix + "/exams/" + created.text("id"))
	c.ok("GET /exams?external_id=9007199254740993").has("items.*.id", []string{path.Base(e.base)})
	w.user(t).ok("GET /exams?external_id=9007199254740993").has("items.#", 0)
	e.ok("PATCH ", object{"external_id": "期中/1"}).has("external_id", "期中/1", "title", "t")
	e.ok("POST /copies", object{"title": "copy"}).has("external_id", nil)

	e.submit(answer("s1", "2", "B", "external_id", "a-1"), answer("s2", "2", "B"), answer("s3", "2", "B", "external_id", strings.Repeat("x", 201))).
		has("receipts.*.outcome", "[created created rejected]", "receipts.0.external_id", "a-1", "receipts.2.external_id", strings.Repeat("x", 201))
	c.ok("GET /events?types=scores.changed").has("items.0.data.exam_external_id", "期中/1", "items.0.data.scores.0.external_id", "a-1")
	e.submit(answer("s2", "2", "B", "external_id", "a-2"))
	e.submit(answer("s2", "2", "C", "external_id", "a-3", "revision", 2))
	e.submit(answer("s2", "2", "A", "external_id", "a-2"), answer("s2", "2", "C", "external_id", "a-2")).has("receipts.*.outcome", "[stale unchanged]")
	e.ok("POST /jobs/" + e.importSheet("student_id,2\ns1,A\n").text("id") + "/undo")
	e.edit(1, object{"external_id": "q-10"})
	e.ok("GET ").has("questions.1.external_id", "q-10", "pending.edited", "[]")
	e.ok("GET /questions?external_id=q-9").has("questions", "[]")
	found := e.ok("GET /questions?external_id=q-10").has("questions.*.id", "[2]")
	e.do("PUT /questions", found.Body.Bytes()).refused(409, "version_conflict")
	e.regrade()
	e.ok("GET /scores").has("items.*.external_id", "[a-1 a-3]")

	e.ok("PUT /roster", object{"students": []object{{"student_id": "s1", "external_id": 71}, {"student_id": "s4", "external_id": 74}}})
	e.ok("PATCH /students/s1", object{"student_id": "s8"})
	e.ok("POST /students/s4/merge", object{"into": "s2"}).has("external_id", 74)
	e.ok("GET /students?external_id=71").has("items.*.student_id", "[s8]")
	e.ok("GET /scores?external_id=a-1").has("items.*.student_id", "[s8]")
	c.ok("POST /grade", object{"questions": questions, "answers": []object{answer("s1", "2", "B", "external_id", "g-1"), answer("s1", "7", "B", "external_id", "g-2")}}).
		has("results.*.external_id", "[g-1 g-2]", "results.*.status", "[auto rejected]")
}

func banksAsJSON(t *testing.T, w *world) {
	c, questions := w.user(t), paper()
	questions[0]["knowledge_points"], questions[1]["knowledge_points"] = "甲", "乙"
	advice := func(bank, results string) (client, string) {
		e := c.at(api.Prefix + "/exams/" + c.ok("POST /exams", object{"title": "t", "questions": questions}).text("id"))
		e.submit(answer("s1", "1", offTopic), answer("s1", "2", "B"), answer("s2", "1", reference), answer("s2", "2", "A"))
		e.ok("PUT /bank", bank).has("items", 3, "labelled", 2)
		e.ok("PUT /bank/results", results).has("students", 2)
		e.wait(e.ok("POST /diagnosis")).has("state", "done")
		return e, e.ok("GET /diagnosis/students").text("items.*.recommendations")
	}
	_, want := advice("题号,题干,分值,知识点\n101,练习一,2,甲\nP2,练习二,3,甲;乙\nP3,练习三,1,\n", "学号,101,P2\n7,2,1.5\n8,0,\n")
	e, got := advice("\uFEFF"+` {"items": [{"id": 101, "question": "练习一", "max_score": "2", "knowledge_points": "甲", "own": 1},
		{"item_id": "P2", "question": "练习二", "max_score": 3, "knowledge_points": ["乙", "甲", "甲"]}, {"id": "P3", "question": "练习三", "max_score": 1}]}`,
		`{"results": [{"student_id": 7, "item_id": 101, "score": 2}, {"student_id": 7, "item_id": "P2", "score": 1.5},
		{"student_id": 8, "item_id": 101, "score": 0}, {"student_id": 8, "item_id": "P2", "score": null}]}`)
	if got != want || !strings.Contains(got, "101") {
		t.Errorf("from JSON the advice is %s, and from sheets %s", got, want)
	}
	for request, code := range map[[2]string]string{
		{"", `{"item": [{"id": 1}]}`}:                                                 "missing_field",
		{"", `{"items": [{"id": "a"}, {"id": "a"}]}`}:                                 "bad_record",
		{"", `{"items": [{"id": "a", "max_score": 0}]}`}:                              "bad_record",
		{"", `{"items": [`}:                                                           "invalid_request",
		{"/results", `{"results": [{"student_id": 7, "item_id": 101, "mark": 1}]}`}:   "missing_field",
		{"/results", `{"results": [{"student_id": 7, "item_id": 101, "score": -1}]}`}: "bad_record",
	} {
		e.do("PUT /bank"+request[0], request[1]).refused(422, code)
	}
	if r := e.do("PUT /bank/results", `{"results": [{"student_id": 7, "item_id": 101, "score": 9}]}`); r.Code != 422 {
		t.Errorf("a score above full marks got %d", r.Code)
	}
	e.ok("GET /bank").has("items", 3, "students", 2)
}

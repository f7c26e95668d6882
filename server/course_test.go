package server_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/service/access"
	"zhubi/server/api"
)

func (c client) course() client {
	return c.at(api.Prefix + "/courses/" + c.ok("POST /courses", object{"title": "生物"}).text("id"))
}

// courseBodies pass validation, for [everyRouteIsClosed].
func courseBodies() map[string]any {
	return map[string]any{
		"POST /courses": object{"title": "x"}, "PATCH /courses/:course": object{"title": "x"}, "POST /courses/:course/handover": object{"to": "x"},
		"PUT /courses/:course/shares/:user": object{"access": "view"}, "PUT /courses/:course/knowledge-points": object{"knowledge_points": []object{}},
	}
}

func (c client) id() string { return path.Base(c.base) }

// sitting makes an exam in a course, with three choices on each of some points. Knows has the points that each student
// gets right, and a dash for one who is absent.
func (c client) sitting(course client, heldOn, points string, knows ...string) client {
	var questions, answers []object
	for i := range 3 * len(points) {
		point := string(points[i/3])
		id := fmt.Sprint(point, i%3)
		questions = append(questions, object{"id": id, "question": heldOn + " " + id, "options": []string{"甲", "乙"}, "max_score": 2, "reference": "B", "knowledge_points": point})
		for n, known := range knows {
			if known != "-" {
				answers = append(answers, answer(fmt.Sprintf("s%03d", n+1), id, knowing(known)(id)))
			}
		}
	}
	e := c.examOf(questions...)
	if course.ok("PUT /exams/"+e.id(), object{"held_on": heldOn}); answers != nil {
		e.submit(answers...)
	}
	return e
}

func courseFollowsExams(t *testing.T, w *world) {
	teacher := w.user(t)
	c := teacher.course()
	c.ok("GET /trend").has("sittings", "[]", "students", 0)
	later := teacher.sitting(c, "2020-10-01", "bc", "bc", "-", "b", "", "bc", "c", "b", "")
	first := teacher.sitting(c, "2020-09-01", "ab", "ab", "ab", "a", "", "b", "", "ab", "a")
	c.ok("GET ").has("exams.*.exam_id", []string{first.id(), later.id()})
	later.ok("GET /course").has("id", c.id())
	c.ok("GET /trend").has("knowledge_points.*.knowledge_point", "[a b c]", "knowledge_points.1.trend.*.tested", "[8 7]", "knowledge_points.1.trend.*.mastered", "[4 5]",
		"knowledge_points.2.trend.*.sitting", "[1]", "warnings.*.code", "[few_students]")
	c.ok("GET /students/s002").has("knowledge_points.*.level", "[mastered mastered]", "knowledge_points.*.sitting", "[0 0]")
	c.ok("GET /students/s003").has("knowledge_points.1.trend.*.level", "[weak mastered]", "study_first", "[c]")

	for i := range 3 {
		later.mark("s003", fmt.Sprint("b", i), 0)
	}
	c.ok("GET /students/s003").has("knowledge_points.1.trend.*.level", "[weak weak]")

	quiz := later.quiz()
	quiz.sit("s004", knowing("bc"))
	learnt := c.ok("GET /students/s004").has("sittings.*.kind", "[exam exam quiz]", "knowledge_points.2.trend.*.sitting", "[1 2]")
	if before, after := learnt.get("knowledge_points.2.trend.0.mastery").(float64), learnt.get("knowledge_points.2.mastery").(float64); before > 0.3 || after < 0.5 {
		t.Errorf("a perfect quiz took mastery from %v to %v", before, after)
	}
	quiz.ok("DELETE /attempts/s004")
	c.ok("GET /trend").has("sittings.#", 2)

	c.ok("PUT /knowledge-points", object{"knowledge_points": []object{{"name": "丁"}, {"name": "甲", "aliases": []string{"A", "c"}}}})
	c.ok("GET /trend").has("knowledge_points.*.knowledge_point", "[丁 甲 b]", "knowledge_points.*.trend.#", "[0 2 2]")
	c.do("PUT /knowledge-points", object{"knowledge_points": []object{{"name": "a", "prerequisites": []string{"x"}}}}).refused(422, "unknown_point")
	c.do("PUT /exams/"+first.id(), object{"held_on": "2020-13-01"}).refused(422, "invalid_request")
	if book := c.ok("GET /export"); !strings.HasPrefix(book.Body.String(), "PK") {
		t.Error("the export is no workbook")
	}

	c.ok("DELETE /exams/" + first.id())
	c.ok("GET /trend").has("sittings.*.exam_id", []string{later.id()})
	later.ok("DELETE ")
	c.ok("GET /students").has("items", "[]")
	c.ok("PUT /exams/" + first.id())
	c.ok("DELETE ")
	first.do("GET /course").refused(404, "course_not_found")
}

func coursePractice(t *testing.T, w *world) {
	teacher := w.user(t)
	c := teacher.course()
	teacher.sitting(c, "2020-09-01", "ab", "ab", "a", "", "b", "ab", "a", "", "b")
	teacher.sitting(c, "2020-10-01", "c", "c", "-", "", "c", "", "c", "", "c")
	item := func(id, text, point string) object {
		return object{"id": id, "question": text, "knowledge_points": point, "max_score": 2}
	}
	bank := []object{item("P0", "2020-09-01 b0\nA. 甲\nB. 乙", "b"), item("P1", "一", "b"), item("P2", "二", "b"), item("P3", "三", "c"), item("P4", "四", "a"), item("P5", "五", "z")}
	c.ok("PUT /bank", object{"items": bank}).has("items", 6)
	c.ok("GET /students/s002").has("recommendations.*.item_id", "[P1 P2 P4]", "recommendations.*.kind", "[remediate remediate consolidate]")

	c.ok("POST /bank/results", object{"results": []object{{"student_id": "s002", "item_id": "P1", "score": 0}}})
	c.ok("POST /bank/results-sheet", "学号,p4,P9\nS002,1,1\n").has("results", 2, "warnings.*.code", "[results_unlisted]")
	c.ok("GET /students/s002").has("recommendations.*.item_id", "[P2]", "done.#", 2)
	c.do("POST /bank/results", object{"results": []object{{"student_id": "s002", "item_id": "P9"}}}).refused(422, "item_not_in_bank")
	c.do("POST /bank/results", object{"results": []object{{"student_id": "s002", "item_id": "P2", "score": 3}}}).refused(422, "bad_score")

	c.ok("PUT /bank", "题号,题目,分值,知识点\nP1,二,2,b\nP2,一,2,b\n").has("results", 1, "warnings.*.code", "[results_dropped]")
	c.ok("GET /students/s002").has("recommendations.*.question", "[二]")
	c.ok("DELETE /students/s002/results/P2")
	c.ok("GET /students/s002").has("recommendations.*.question", "[二 一]")
	c.ok("PUT /knowledge-points", object{"knowledge_points": []object{{"name": "a"}, {"name": "b", "prerequisites": []string{"a"}}}})
	c.ok("GET /students/s003").has("study_first", "[a c]", "recommendations", "[]")
}

func courseAdvisesItsExams(t *testing.T, w *world) {
	teacher := w.user(t)
	c := teacher.course()
	first := teacher.sitting(c, "2020-09-01", "ab", "ab", "a", "", "b", "ab", "a", "", "b")
	teacher.sitting(c, "2020-10-01", "c", "c", "", "", "c", "", "c", "", "c")
	first.ok("PUT /bank", "题号,题目,分值,知识点\nE1,练习一,2,b\nE2,练习二,2,b\n")
	first.wait(first.ok("POST /diagnosis"))
	token := first.ok("POST /publication", object{"student_ids": []string{"s002"}}).text("links.0.token")
	recommends := func(want ...string) {
		t.Helper()
		for request, list := range map[string]string{"/diagnosis/students/s002": "recommendations", "/diagnosis/students": "items.1.recommendations", "/students/s002/result": "practice"} {
			first.ok("GET "+request).has(list+".*.item_id", want)
		}
		if got := must(w.service.Publishing.OpenLink(t.Context(), token)).Practice; len(got) != len(want) || got[0].ItemID != want[0] {
			t.Errorf("the link recommends %v, want %v", got, want)
		}
	}
	recommends("E1", "E2", "b0")

	// An exam without knowledge points shows no mastery, and its questions are done all the same.
	homework := teacher.examOf(object{"id": "1", "question": "练习一", "max_score": 2, "reference": "B"})
	homework.submit(answer("s002", "1", "A"))
	c.ok("PUT /exams/" + homework.id())
	recommends("E2", "b0")

	c.ok("PUT /bank", "题号,题目,分值,知识点\nP1,练习一,2,b\nP2,练习二,2,b\nP3,练习三,2,c\n")
	own := c.ok("GET /students/s002").get("recommendations.*.item_id").([]any)
	if recommends(own[0].(string), own[1].(string)); len(own) != 2 || slices.Contains(own, "P1") {
		t.Errorf("the course recommends %v", own)
	}
	if reasons := first.ok("GET /diagnosis/students/s002").text("recommendations.*.reason_zh"); !strings.Contains(reasons, "“b”") || strings.Contains(reasons, "“c”") {
		t.Errorf("the reasons must name this exam's points alone: %s", reasons)
	}
	if page := first.ok("GET /export?format=report.html").Body.String(); !strings.Contains(page, "题库 P3") || strings.Contains(page, "题库 E2") {
		t.Error("the exported report does not recommend from the course's bank")
	}
	c.ok("POST /bank/results", object{"results": []object{{"student_id": "s002", "item_id": "P3"}}})
	recommends("P2")
	c.ok("DELETE /exams/" + first.id())
	recommends("E1", "E2", "b0")
}

func courseStudents(t *testing.T, w *world) {
	teacher := w.user(t)
	c := teacher.course()
	c.ok("PUT /roster-sheet", "学号,姓名,班级\ns001,学生甲,1班\ns002,学生乙,2班\ns003,学生丙,2班\n").has("students", 3)
	e := teacher.sitting(c, "2020-09-01", "a", "a", "")
	e.ok("GET /students").has("items.*.name", "[学生甲 学生乙 学生丙]", "items.*.absent", "[false false true]")
	c.ok("GET /students?class=2班").has("items.*.student_id", "[s002 s003]", "items.*.knowledge_points.#", "[1 0]")
	c.ok("PUT /bank", "题号,知识点\nP1,a\n")
	c.ok("POST /bank/results", object{"results": []object{{"student_id": "s001", "item_id": "P1"}, {"student_id": "s002", "item_id": "P1"}}})

	e.ok("POST /students/s002/merge", object{"into": "s003"})
	c.ok("GET /students").has("items.*.student_id", "[s001 s003]", "items.*.done.#", "[1 1]")
	other := teacher.sitting(c, "2020-10-01", "a", "a")
	e.ok("DELETE /students/s001")
	c.ok("GET /students/s001").has("knowledge_points.0.trend.*.sitting", "[1]", "done.#", 1)
	other.ok("DELETE /students/s001")
	c.do("GET /students/s001").refused(404, "student_not_found")
	c.ok("GET /bank").has("results", 1)
	c.ok("DELETE /students/s003")
	c.ok("GET /roster").has("students", "[]")
}

// A spreadsheet drops an id's leading zeros, and a platform may change its case.
func courseSpellings(t *testing.T, w *world) {
	teacher := w.user(t)
	c := teacher.course()
	e := teacher.sitting(c, "2020-09-01", "a", "a", "")
	e.submit(answer("7", "a0", "B"), answer("8", "a0", "B", "name", "学生乙"), answer("08", "a0", "B", "name", "学生丙"))
	c.ok("PUT /roster", object{"students": []object{{"student_id": "007", "name": "学生甲"}}})
	c.ok("PUT /bank", "题号,知识点\nP1,a\n")
	c.ok("POST /bank/results-sheet", "学号,P1\nS001,1\nS002,1\n07,1\n08,1\n").has("results", 4)

	e.ok("PATCH /students/s002", object{"student_id": "s009"})
	c.ok("GET /students/s009").has("done.#", 1)
	for _, id := range []string{"s001", "7", "8"} {
		e.ok("DELETE /students/" + id)
	}
	c.ok("GET /roster").has("students", "[]")
	c.ok("GET /bank").has("results", 2)
	c.ok("GET /students/08").has("done.#", 1)
}

func courseSharing(t *testing.T, w *world) {
	owner, colleague := w.user(t, access.Admin), w.user(t)
	c := owner.course()
	own := owner.sitting(c, "2020-09-01", "a", "a", "")
	theirs := colleague.at(c.base)
	theirs.do("GET /trend").refused(404, "course_not_found")
	theirs.do("DELETE /exams/"+own.id()).refused(404, "course_not_found")
	c.ok("PUT /shares/"+colleague.name, object{"access": "view"})
	theirs.ok("GET ").has("exams.*.can_view", "[false]")
	theirs.do("PUT /roster", object{"students": []object{}}).refused(403, "forbidden")

	c.ok("PUT /shares/"+colleague.name, object{"access": "edit"})
	e := colleague.sitting(theirs, "2020-10-01", "a", "a", "a")
	c.ok("GET /trend").has("sittings.#", 2)
	theirs.do("DELETE ").refused(403, "forbidden")
	own.ok("PUT /shares/"+colleague.name, object{"access": "edit"})
	colleague.course().do("PUT /exams/"+own.id()).refused(403, "forbidden")

	c.ok("DELETE /shares/" + colleague.name)
	c.ok("GET /trend").has("sittings.#", 1, "warnings.0.code", "exams_withheld")
	theirs.ok("DELETE /exams/" + e.id())
	owner.ok("POST /users/"+owner.name+"/handover", object{"to": colleague.name})
	theirs.ok("GET ").has("access", "owner", "exams.*.counted", "[true]")
	theirs.ok("POST /handover", object{"to": owner.name, "keep": "view"})
	c.ok("GET /shares").has("items.*.access", "[view]")
}

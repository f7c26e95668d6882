package server_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"zhubi/internal/service/limits"
	"zhubi/internal/service/servicetest"
	"zhubi/server/api"
)

func revisions(t *testing.T, w *world) {
	e := w.user(t).exam()
	send := func(text string, revision any) reply {
		return e.submit(answer("s001", "1", text, "revision", revision))
	}
	send(offTopic, nil).has("receipts.0.outcome", "created", "receipts.0.score", 0, "receipts.0.revision", 1)
	send(offTopic, nil).has("receipts.0.outcome", "unchanged")
	send(halfRight, nil).has("receipts.0.outcome", "rejected", "receipts.0.error.code", "revision_conflict")
	send(halfRight, 3).has("receipts.0.outcome", "replaced")
	send(halfRight, 5).has("receipts.0.outcome", "unchanged", "receipts.0.revision", 5)
	send(offTopic, 4).has("receipts.0.outcome", "stale", "receipts.0.revision", 5)

	seen := e.score("s001", "1").has("answer", halfRight).get("version")
	e.mark("s001", "1", 1.25)
	send(halfRight, 6).has("receipts.0.score", 1.25, "receipts.0.status", "teacher")
	send(reference, 7).has("receipts.0.lost_mark", true, "receipts.0.score", 4, "receipts.0.needs_review", true)
	e.do("POST /marks", marking("s001", "1", 2, seen)).refused(409, "version_conflict")
	e.ok("POST /marks/undo").has("changed.#", 0, "skipped", 1)
	send(halfRight, 8).has("receipts.0.score", 1.25, "receipts.0.needs_review", nil)
	e.history("s001", "1").has("items.*.reason", "[submitted resubmitted marked resubmitted resubmitted]",
		"items.*.answer", []string{offTopic, halfRight, halfRight, reference, halfRight})

	e.submit(answer("s002", "2", "A", "revision", 2), answer("s002", "2", "B", "revision", 3), answer("s002", "2", "C", "revision", 1)).
		has("receipts.*.outcome", "[created replaced stale]")
	e.score("s002", "2").has("answer", "B", "score", 2)
	e.history("s002", "2").has("items.*.answer", "[A B]")
	e.submit(answer("s001", "1", offTopic, "revision", 9), answer("s001", "1", halfRight, "revision", 10)).
		has("receipts.0.lost_mark", true, "receipts.1.score", 1.25)
	e.ok("GET ").has("tally.answers", 2, "tally.marked", 1)

	var drafts []object
	for revision := range limits.MaxRepeats + 1 {
		drafts = append(drafts, answer("s003", "1", fmt.Sprint(revision), "revision", revision+1))
	}
	e.submit(drafts...).has("rejected", 1, "receipts.100.error.code", "too_many")
}

func marksWithoutText(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", halfRight, "revision", 2), answer("s002", "1", halfRight), answer("s003", "1", halfRight))
	mark := func(revision int) reply {
		return e.submit(object{"student_id": "s001", "question_id": "1", "teacher_score": 3, "revision": revision})
	}
	mark(1).has("receipts.0.outcome", "stale")
	mark(3).has("receipts.0.error.code", "revision_conflict")
	e.score("s001", "1").has("answer", halfRight, "status", "auto")
	mark(2).has("receipts.0.outcome", "unchanged")
	e.score("s001", "1").has("answer", halfRight, "score", 3)

	const sheet = "学号,第1题得分,第2题\ns001,1,B\ns002,1.5,B\ns004,4,B\n"
	e.ok("POST /uploads", sheet).has("replaced", 0, "lost_marks", 0, "unchanged", 2)
	e.importSheet(sheet).has("import.replaced", 0, "import.marks_kept", 1)
	e.ok("GET /scores?question_id=1").has("items.*.score", "[3 1.5 2 4]", "items.*.answer", []string{halfRight, halfRight, halfRight, ""})
}

// together runs calls at once, and returns their statuses in order of size.
func together(n int, call func(i int) reply) (replies []reply, statuses []int) {
	replies = make([]reply, n)
	var group sync.WaitGroup
	for i := range replies {
		group.Go(func() { replies[i] = call(i) })
	}
	group.Wait()
	for _, r := range replies {
		statuses = append(statuses, r.Code)
	}
	slices.Sort(statuses)
	return replies, statuses
}

func idempotency(t *testing.T, w *world) {
	c := w.user(t)
	request := object{"title": "一次", "questions": paper()}
	replies, _ := together(6, func(int) reply { return c.with("Idempotency-Key", "a").do("POST /exams", request) })
	for _, r := range replies {
		if r.Code != 201 || r.Body.String() != replies[0].Body.String() {
			t.Errorf("got %d %s, want 201 %s", r.Code, r.Body, replies[0].Body)
		}
	}
	c.ok("GET /exams").has("items.#", 1)
	c.with("Idempotency-Key", "a").do("POST /exams", object{"title": "另一个"}).refused(422, "idempotency_key_reused")
	other := w.user(t)
	other.with("Idempotency-Key", "a").ok("POST /exams", request).has("owner", other.name)

	e := c.at(api.Prefix + "/exams/" + replies[0].text("id"))
	twice := func(key, request string, body ...any) reply {
		t.Helper()
		first, second := e.with("Idempotency-Key", key).ok(request, body...), e.with("Idempotency-Key", key).ok(request, body...)
		if first.Body.String() != second.Body.String() {
			t.Errorf("%s: got %s, and then %s", request, first.Body, second.Body)
		}
		return first
	}
	version := twice("b", "POST /answers", object{"answers": []object{answer("s001", "1", halfRight)}}).get("receipts.0.version")
	// A refusal does not use the key up.
	e.with("Idempotency-Key", "c").do("POST /marks", marking("s001", "1", 9, version)).refused(422, "mark_out_of_range")
	twice("c", "POST /marks", marking("s001", "1", 3, version))
	e.mark("s001", "1", 1)
	twice("d", "POST /marks/undo")
	e.history("s001", "1").has("items.*.reason", "[submitted marked marked undone]", "items.3.score", 3)

	uploadOnce := e.with("Idempotency-Key", "e")
	const sheet = "student_id,第2题\ns002,B\n"
	upload := uploadOnce.ok("POST /uploads", sheet).text("upload_id")
	e.wait(twice("f", "POST /uploads/"+upload+"/import"))
	uploadOnce.do("POST /uploads", sheet).refused(404, "upload_not_found")
	e.ok("GET /jobs").has("items.#", 1)
	twice("g", "DELETE ")
}

func awkwardIDs(t *testing.T, w *world) {
	e := w.user(t).exam()
	const text = "=1+1\x00<script>'; DROP TABLE answers; --\r\n😀"
	for _, student := range []string{"a/b", "a+b", "a b", "100%", "甲?#&", "'", "a%2Fb"} {
		e.submit(answer(student, "1", text))
		e.score(url.PathEscape(student), "1").has("student_id", student, "answer", text)
	}
	e.submit(answer("a\x00", "1", "x")).has("receipts.0.error.code", "bad_name")
	e.do("GET /students/%00%FF/scores/1").refused(404, "answer_not_found")
	e.ok("GET /scores?class=%00%FF").has("items.#", 0)
}

func paging(t *testing.T, w *world) {
	e := w.user(t).exam()
	var answers []object
	var arrived []string
	for i := 11; i > 0; i-- {
		arrived = append(arrived, fmt.Sprintf("s%03d", i))
		answers = append(answers, answer(arrived[len(arrived)-1], "1", fmt.Sprintf("光能有%d种", i), "class", i%2))
	}
	e.submit(answers...)
	walk := func(path, field string) (seen []string) {
		for cursor := ""; cursor != "<nil>"; {
			page := e.ok("GET " + path + "limit=4&cursor=" + cursor)
			seen, cursor = append(seen, strings.Fields(strings.Trim(page.text("items.*."+field), "[]"))...), page.text("next_cursor")
		}
		return seen
	}
	sorted := slices.Sorted(slices.Values(arrived))
	for path, lists := range map[string][2][]string{
		"students": {walk("/students?", "student_id"), arrived},
		"scores":   {walk("/scores?", "student_id"), sorted},
		"class":    {walk("/scores?class=0&", "student_id"), {"s002", "s004", "s006", "s008", "s010"}},
		"review":   {slices.Sorted(slices.Values(walk("/questions/1/review?", "example.student_id"))), sorted},
	} {
		if !slices.Equal(lists[0], lists[1]) {
			t.Errorf("%s: got %v, want %v", path, lists[0], lists[1])
		}
	}
}

func uploads(t *testing.T, w *world) {
	e := w.user(t).exam()
	sheet := must(simplifiedchinese.GBK.NewEncoder().String("序号,学号,姓名,第1题,第9题\n" +
		"1,s001,示例甲," + offTopic + ",A\n2,s002,示例乙," + halfRight + ",B\n3,s001,示例甲," + reference + ",B\n"))
	preview := e.ok("POST /uploads?filename=answers.csv", sheet).has("columns.*.role", "[ignore student_id name answer unmatched]", "problem.column", "第9题")
	path := "POST /uploads/" + preview.text("upload_id")
	e.do(path+"/import").refused(422, preview.text("problem.code"))
	options := object{"columns": object{"E": "2"}}
	e.ok(path+"/preview", options).has("problem.row", 4, "columns.4.question_id", 2)
	options["attempt"] = "last"
	e.ok(path+"/preview", options).has("problem", nil, "students", 2, "new", 4)
	e.ok("GET ").has("tally.answers", 0)
	e.wait(e.ok(path+"/import", options)).has("state", "done", "done", 4, "import.created", 4)
	e.score("s001", "1").has("score", 4, "name", "示例甲")

	e.mark("s002", "1", 3)
	e.mark("s001", "1", 3.5)
	e.importSheet(sheet, options).has("import.unchanged", 4, "import.created", 0)
	e.importSheet("student_id,question_id,answer,teacher_score\ns002,1,"+halfRight+",1\n").has("import.marks_kept", 1)
	e.ok("GET /scores?status=teacher").has("items.*.score", "[3.5 3]")
	changed := "student_id,第1题\ns001," + halfRight + "\n"
	e.ok("POST /uploads", changed).has("replaced", 1, "lost_marks", 1)
	e.importSheet(changed).has("import.lost_marks", 1)
	e.score("s001", "1").has("lost_mark", true, "needs_review", true, "name", "示例甲")
	e.importSheet("学号,第1题,,第2题\n,(1),(2),\ns006,甲,乙,B\ns007,请假\n").has("import.created", 4)
	e.score("s006", "1").has("answer", "（1）甲\n（2）乙")
	e.score("s007", "2").has("status", "absent")
	const form = "--b\r\nContent-Disposition: form-data; name=note\r\n\r\nx\r\n" +
		"--b\r\nContent-Disposition: form-data; name=file; filename=a.csv\r\n\r\nstudent_id,第2题\ns005,B\r\n--b--\r\n"
	e.with("Content-Type", "multipart/form-data; boundary=b").ok("POST /uploads", form).has("students", 1, "warnings.#", e.ok("POST /uploads", "student_id,第2题\ns005,B").get("warnings.#"))
	e.with("Content-Type", "multipart/form-data; boundary=c").do("POST /uploads", form).refused(422, "invalid_request")
	e.ok("POST /uploads", "\x89PNG\r\n\x1a\n\x00\x00").has("answers", 0, "columns", "[]")
}

func roster(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.ok("PUT /roster-sheet", "某班名单\n序号,学号,姓名,性别,班级,备注\n1,s003,示例丙,女,一班,\n2,s001,示例甲,男,一班,重修\n\n3,s002,示例乙,女,二班,\n").has("students", 3, "warnings.#", 0)
	e.ok("POST /uploads", "学号,第2题\ns001,B\ns009,A\n").has("absent.*.student_id", "[s003 s002]", "not_on_roster.*.student_id", "[s009]")
	e.submit(answer("s009", "2", "A"), answer("s001", "2", "B"), answer("s002", "2", "", "absent", true))
	e.ok("GET /students").has("items.*.student_id", "[s003 s001 s002 s009]", "items.*.absent", "[true false true false]", "items.1.name", "示例甲")
	e.ok("GET /export?format=json").has("results.*.status", "[absent absent auto absent auto]", "results.*.score", "[<nil> <nil> 2 <nil> 0]")
	e.ok("PUT /roster", object{"students": []object{{"student_id": 7}}})
	e.ok("GET /students?absent=true").has("items.*.student_id", "[7 s002]", "items.*.on_roster", "[true false]")
	e.do("PUT /roster", object{"student": []object{}}).refused(422, "missing_field")
}

// waitingJobs runs before any worker has started.
func waitingJobs(t *testing.T, w *world) {
	e := w.user(t).exam()
	start := func(sheet string) reply {
		return e.ok("POST /uploads/"+e.ok("POST /uploads", sheet).text("upload_id")+"/import").has("state", "running", "done", 0)
	}
	cancelled, slow := start("student_id,第2题\ns003,B\n"), start("student_id,第2题\ns001,A\ns002,A\n")
	e.ok("POST /jobs/"+cancelled.text("id")+"/cancel").has("state", "cancelled")
	e.ok("POST /uploads", "学号,第2题\nS002,B\n").has("new_students", 0)
	e.do("POST /jobs/"+cancelled.text("id")+"/undo").refused(409, "job_running")
	e.do("PATCH /students/s002", object{"student_id": "s009"}).refused(409, "job_running")
	e.do("POST /finalise").refused(409, "job_running")
	e.do("POST /regrades").refused(409, "job_running")
	e.submit(answer("s001", "2", "B"))

	// Another server on the same database takes the work.
	servicetest.New(t, w.at)
	e.wait(slow).has("state", "done", "import.stale", 1, "import.created", 1)
	e.ok("GET /scores").has("items.*.student_id", "[s001 s002]", "items.*.answer", "[B A]")
	e.ok("GET /students").has("items.*.student_id", "[s001 s002]")
}

func misspeltLists(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.do("PUT /questions", object{"question": paper(), "version": e.ok("GET /questions").get("version")}).refused(422, "missing_field")
	e.ok("GET /questions").has("questions.#", 2)
	e.at(api.Prefix).do("POST /grade", object{"questions": paper(), "ontologies": make([]string, 2000)}).refused(422, "invalid_request")
}

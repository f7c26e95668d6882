package server_test

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/service"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

func TestSeveralMarkers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		var ahead atomic.Int64
		w := &world{at: at, service: servicetest.Idle(t, at, service.Config{Now: func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }})}
		w.checkFeedsAtEnd(t)
		w.server = must(server.New(w.service, server.Config{}))
		servicetest.Work(t, w.service)
		for name, run := range map[string]func(*testing.T, *world){
			"plans": plans, "one marker": singleMarking, "never the same answer": neverTheSameAnswer, "stale views": staleViews,
			"two people": doubleMarking, "second thoughts": secondThoughts, "with the machine": markingWithTheMachine, "changing the plan": changingThePlan,
			"an owner who marks blind": blindOwner, "agreement and severity": agreementAndSeverity, "ballots follow students": ballotsFollowStudents,
			"parts, blind": blindParts, "points, blind": blindPointsAreAlike, "ways, blind": blindWaysAreAlike, "only flagged answers": onlyFlaggedAnswers, "any order of acts": anyOrderOfActs,
			"a scheme changed between two marks": schemeChangedBetweenMarks, "comments outlast a dispute": commentsOutlastADispute,
			"an editor keeps the comments": editorKeepsComments, "comments outlast an appeal": commentsOutlastAnAppeal, "a blind owner is never stuck": blindOwnerIsNeverStuck,
			"reasons for overrides": reasonsForOverrides,
			"holds lapse": func(t *testing.T, w *world) {
				holdsLapse(t, w, func() { ahead.Add(int64(store.HoldTime + time.Second)) })
			},
		} {
			t.Run(name, func(t *testing.T) { run(t, w) })
		}
	})
}

func markersBodies() map[string]any {
	const task = "POST /assignments/:exam/:question/tasks/:task/"
	return map[string]any{
		"PUT /exams/:exam/questions/:question/markers": object{"markers": []string{"x"}},
		task + "mark": object{"score": 1, "version": 0}, task + "undo": object{"version": 0},
		"PATCH /assignments/:exam/:question/tasks/:task/attachments/:picture":        object{"rotation": 0},
		"PATCH /exams/:exam/students/:student/scores/:question/attachments/:picture": object{"rotation": 0},
	}
}

func (c client) assign(question string, plan object) reply {
	c.t.Helper()
	return c.ok("PUT /questions/"+question+"/markers", plan)
}

// desk is a client whose paths are under one of its duties.
type desk struct {
	client
	query string
}

func (c client) desk(who client, question string) desk {
	return desk{client: who.at(strings.Replace(c.base, "/exams/", "/assignments/", 1) + "/" + url.PathEscape(question))}
}

func (c client) bench(who client) desk { return desk{c.desk(who, "1").client, "?duty=arbiter"} }

func (d desk) take(limit int) reply {
	d.t.Helper()
	return d.ok("POST /tasks"+d.query, object{"limit": limit})
}

// task takes all that there is, and returns the task with an answer.
func (d desk) task(text string) object {
	d.t.Helper()
	for _, task := range d.take(50).get("tasks").([]any) {
		if task.(object)["answer"] == text {
			return task.(object)
		}
	}
	d.t.Fatalf("%s is not served %q", d.name, text)
	return nil
}

// try sends an act on a task as it was read.
func (d desk) try(act string, task, fields object) reply {
	d.t.Helper()
	fields["version"] = task["version"]
	return d.do(fmt.Sprintf("POST /tasks/%s/%s%s", task["id"], act, d.query), fields)
}

// act is try for what must succeed, and returns the task as it then is.
func (d desk) act(act string, task, fields object) object {
	d.t.Helper()
	r := d.try(act, task, fields)
	if r.Code != 200 {
		d.t.Fatalf("%s: %d %s", r.request, r.Code, r.Body)
	}
	return r.get("task").(object)
}

func (d desk) give(text string, score float64) object {
	d.t.Helper()
	return d.act("mark", d.task(text), object{"score": score})
}

func (r reply) says(words string) reply {
	r.t.Helper()
	if !strings.Contains(r.text("detail"), words) {
		r.t.Errorf("%s: %q is not in %s", r.request, words, r.Body)
	}
	return r
}

// shared returns an exam whose first question has some answers, and is assigned to two colleagues.
func shared(t *testing.T, w *world, plan object, texts ...string) (e client, first, second desk) {
	e, a, b := w.user(t).exam(), w.user(t), w.user(t)
	var answers []object
	for i, text := range texts {
		answers = append(answers, answer(fmt.Sprintf("s%03d", i+1), "1", text))
	}
	e.submit(answers...)
	plan["markers"] = []string{a.name, b.name}
	e.assign("1", plan)
	return e, e.desk(a, "1"), e.desk(b, "1")
}

func differentAnswers(count int) (texts []string) {
	for i := range count {
		texts = append(texts, fmt.Sprintf("%s，另有%d种色素", halfRight, i+2))
	}
	return texts
}

func plans(t *testing.T, w *world) {
	e, a, b := w.user(t).exam(), w.user(t), w.user(t)
	e.ok("GET /markers").has("items.#", 0)
	e.do("GET /questions/1/markers").refused(404, "not_shared_out")
	both := []string{a.name, b.name}
	for code, plan := range map[string]object{
		"too_few_markers": {"mode": "double", "markers": []string{a.name, strings.ToUpper(a.name)}},
		"bad_limit":       {"mode": "double", "markers": both, "limit": 4.5},
		"bad_choice":      {"mode": "double", "markers": both, "settle": "person"},
	} {
		e.do("PUT /questions/1/markers", plan).refused(422, code)
	}
	e.do("PUT /questions/1/markers", object{"markers": []string{"nobody"}}).refused(404, "user_not_found")
	e.do("PUT /questions/9/markers", object{"markers": both}).refused(404, "question_not_found")
	e.assign("1", object{"mode": "double", "markers": both}).has("settle", "mean", "effective_limit", 1, "arbiters", []string{e.name}, "markers.#", 2)
	e.assign("2", object{"markers": []string{a.name}}).has("mode", "single", "arbiters", nil)
	a.ok("GET /assignments").has("items.*.question_id", "[1 2]", "items.0.owner", e.name)
	a.ok("GET /exams").has("items.#", 0)
	e.ok("PUT /shares/"+b.name, object{"access": "edit"})
	b.at(e.base).do("PUT /questions/2/markers", object{"markers": both}).refused(403, "forbidden")
	e.desk(b, "2").do("GET ").refused(403, "not_assigned")

	e.ok("DELETE /questions/2?version=" + e.ok("GET /questions").text("questions.1.version"))
	a.ok("GET /assignments").has("items.*.question_id", "[1]")
	e.ok("POST /handover", object{"to": b.name})
	e.bench(e).do("GET ?duty=arbiter").refused(404, "exam_not_found")
	b.at(e.base).ok("GET /questions/1/markers").has("arbiters", []string{b.name})
	b.at(e.base).ok("DELETE /questions/1/markers")
	e.desk(a, "1").do("GET ").refused(404, "exam_not_found")
}

func singleMarking(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{}, halfRight, halfRight+"。", reference, "")
	task := a.task(halfRight)
	if task["answers"] != 2.0 || task["score"] != e.score("s001", "1").get("score") {
		t.Errorf("the task is %v", task)
	}
	b.take(5).has("tasks.#", 0, "waiting", 0, "with_others", 3)
	e.ok("GET /questions/1/review").has("items.*.group", "[blank]")
	e.ok("GET /questions/1/markers").has("stages.unstarted", 3)

	a.try("mark", task, object{"score": 5}).refused(422, "mark_out_of_range")
	a.try("mark", task, object{}).refused(422, "missing_field")
	b.try("mark", task, object{"score": 1}).refused(404, "task_not_found")
	task = a.act("mark", task, object{"points": []float64{2, 1}, "comment": "缺少原料", "reason": "意思接近"})
	for _, student := range []string{"s001", "s002"} {
		e.score(student, "1").has("score", 3, "teacher", a.name, "by_point", true, "points.*.earned", "[2 1]", "comment", "缺少原料", "mark_reason", "意思接近")
	}
	b.ok("GET ").has("comments.*.text", "[缺少原料]", "reasons.#", 0, "marked", 0)
	a.ok("GET ").has("marked", 2, "waiting", 1, "reasons.*.text", "[意思接近]")
	a.ok("GET /tasks").has("items.*.score", "[3]")

	task = a.act("undo", a.act("mark", task, object{"score": 1}), object{})
	e.score("s002", "1").has("score", 3, "by_point", true)
	task = a.act("undo", task, object{})
	e.score("s002", "1").has("status", "auto")
	a.try("undo", task, object{}).refused(404, "nothing_to_undo")

	a.ok("DELETE /tasks")
	b.give(halfRight, 2)
	waivers := object{"skip_sample": true, "accept_unreviewed": true}
	e.do("POST /finalise", waivers).refused(409, "assigned_unmarked").says("their 1 answers")
	waivers["skip_assigned"] = true
	e.ok("POST /finalise", waivers)
	b.do("POST /tasks").refused(409, "exam_finalised")
	b.at(api.Prefix).ok("GET /assignments").has("items.#", 0)
}

func neverTheSameAnswer(t *testing.T, w *world) {
	const answers = 12
	for mode, times := range map[string]int{"single": 1, "double": 2} {
		e, a, b := shared(t, w, object{}, differentAnswers(answers)...)
		c := e.desk(w.user(t), "1")
		e.assign("1", object{"mode": mode, "markers": []string{a.name, b.name, c.name}})
		var served sync.Map
		var total atomic.Int64
		var markers sync.WaitGroup
		for _, d := range []desk{a, b, c} {
			markers.Go(func() {
				for {
					tasks, _ := d.do("POST /tasks", object{"limit": 2}).get("tasks").([]any)
					if len(tasks) == 0 {
						return
					}
					for _, task := range tasks {
						_, again := served.LoadOrStore([2]any{d.name, task.(object)["answer"]}, true)
						if r := d.try("mark", task.(object), object{"score": 2}); again || r.Code != 200 {
							t.Errorf("%s: served again: %v; %s", mode, again, r.Body)
							return
						}
						total.Add(1)
					}
				}
			})
		}
		if markers.Wait(); int(total.Load()) != times*answers {
			t.Errorf("%s: %d marks were given on %d answers", mode, total.Load(), answers)
		}
		e.ok("GET /questions/1/markers").has("stages.settled", answers)
	}
}

func holdsLapse(t *testing.T, w *world, wait func()) {
	e, a, b := shared(t, w, object{}, halfRight, reference)
	tasks := a.take(2).get("tasks").([]any)
	wait()
	taken := b.take(1).has("tasks.#", 1).text("tasks.0.answer")
	if tasks[0].(object)["answer"] != taken {
		tasks[0], tasks[1] = tasks[1], tasks[0]
	}
	a.act("mark", tasks[1].(object), object{"score": 1})
	a.try("mark", tasks[0].(object), object{"score": 1}).refused(409, "version_conflict").says("has gone to " + b.name)
	e.ok("GET /questions/1/markers").has("stages.settled", 1)
}

func staleViews(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{}, halfRight, reference, offTopic)
	half, full, off := a.task(halfRight), a.task(reference), a.task(offTopic)
	read := e.score("s001", "1")
	a.act("mark", half, object{"score": 1.5})
	e.do("POST /marks", marking("s001", "1", 4, read.get("version"))).refused(409, "version_conflict").says(a.name+" has since given it 1.5").
		has("present.score", 1.5, "present.by", a.name, "present.version", e.score("s001", "1").get("version"))
	e.do("POST /marks/group", object{"question_id": "1", "group": read.get("group"), "score": 4, "version": read.get("version"), "replace": true}).
		refused(409, "version_conflict").says(a.name + " has since given it 1.5")
	a.try("mark", half, object{"score": 2}).refused(409, "version_conflict").says("you have since given it 1.5")

	e.mark("s002", "1", 3)
	a.try("mark", full, object{"score": 4}).refused(409, "version_conflict").says(e.name + " has since given it 3")
	read = e.score("s003", "1")
	e.submit(answer("s003", "1", "光合作用需要光", "revision", 2))
	a.try("mark", off, object{"score": 0}).refused(409, "version_conflict").says("text has been replaced")
	e.do("POST /marks", marking("s003", "1", 0, read.get("version"))).says("text has been replaced").has("present.answer", "光合作用需要光")
	b.take(5).has("tasks.*.answer", "[光合作用需要光]")
	e.ok("GET /scores").has("items.0.score", 1.5, "items.1.score", 3, "items.2.status", "auto")
}

func doubleMarking(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{"mode": "double"}, halfRight, reference, reference)
	unread := b.ok("GET /tasks/" + b.task(halfRight)["id"].(string))
	unread.has("score", nil, "points.*.earned", "[0 0]", "points.*.reason", "[unjudged unjudged]", "points.*.span", "[<nil> <nil>]")
	first := a.try("mark", a.task(halfRight), object{"points": []float64{2, 0}, "comment": "缺少原料"})
	if again := b.ok(unread.request); again.Body.String() != unread.Body.String() {
		t.Errorf("a colleague's mark changed %s into %s", unread.Body, again.Body)
	}
	b.ok("GET ").has("comments.#", 0)
	e.score("s001", "1").has("status", "auto")
	b.act("mark", b.task(halfRight), object{"points": []float64{2, 1}, "comment": "注意产物"})
	e.score("s001", "1").has("score", 2.5, "points.*.earned", "[2 0.5]", "by_point", true, "comment", "缺少原料；注意产物", "teacher", a.name+"、"+b.name)
	a.ok("GET /tasks").has("items.0", first.get("task"))

	a.give(reference, 4)
	waivers := object{"skip_sample": true, "accept_unreviewed": true, "skip_assigned": true}
	e.do("POST /finalise", waivers).refused(409, "double_marking_open").says("0 answers wait for an arbiter, 2 for their second mark")
	e.bench(e).take(5).has("tasks.#", 0)
	second := b.give(reference, 1)
	e.do("POST /finalise", waivers).refused(409, "double_marking_open").says("2 answers wait for an arbiter")
	e.ok("GET /questions/1/markers/marks?stage=disputed").has("items.*.student_id", "[s002 s003]", "items.0.marks.*.score", "[4 1]")
	e.bench(a.client).do("POST /tasks?duty=arbiter").refused(404, "exam_not_found")

	dispute := e.bench(e).take(5).has("tasks.*.answers", "[2]", "tasks.0.score", nil, "tasks.0.marks.*.score", "[4 1]", "tasks.0.marks.*.marker", []string{a.name, b.name}).get("tasks.0").(object)
	second = b.act("mark", second, object{"score": 2})
	e.bench(e).try("mark", dispute, object{"score": 3}).refused(409, "version_conflict").says(b.name + " has since changed their mark to 2")
	e.bench(e).give(reference, 3.5)
	e.score("s003", "1").has("score", 3.5, "teacher", e.name)
	if r := b.try("mark", second, object{"score": 4}).refused(409, "version_conflict").says("decided by " + e.name); strings.Contains(r.Body.String(), "3.5") {
		t.Errorf("a blind marker is told the score: %s", r.Body)
	}
	e.ok("POST /finalise", object{"skip_sample": true})
}

func commentsOutlastADispute(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{"mode": "double"}, halfRight)
	a.act("mark", a.task(halfRight), object{"score": 4, "comment": "条理清楚", "reason": "意思到了"})
	b.take(1).has("tasks.0.comment", nil)
	b.act("mark", b.task(halfRight), object{"score": 1, "comment": "缺少原料"})
	const both = "条理清楚；缺少原料"
	bench := e.bench(e)
	bench.take(1).has("tasks.0.marks.*.comment", "[条理清楚 缺少原料]", "tasks.0.comment", both, "tasks.0.marked", false)
	task := bench.give(halfRight, 2)
	e.score("s001", "1").has("score", 2, "comment", both, "mark_reason", nil)
	task = bench.act("mark", task, object{"score": 2, "comment": "只答了一半"})
	task = bench.act("mark", task, object{"score": 2.5})
	e.score("s001", "1").has("comment", "只答了一半")
	bench.act("mark", task, object{"score": 2.5, "comment": ""})
	e.score("s001", "1").has("comment", nil)
}

func editorKeepsComments(t *testing.T, w *world) {
	texts := differentAnswers(5)
	e, a, b := shared(t, w, object{"mode": "double"}, texts...)
	for i, text := range texts {
		a.act("mark", a.task(text), object{"score": 4, "comment": "条理清楚"})
		if i < 3 {
			b.act("mark", b.task(text), object{"score": 1, "comment": "缺少原料"})
		}
	}
	const both = "条理清楚；缺少原料"
	e.ok("GET /scores").has("items.*.comment", []string{both, both, both, "条理清楚", "条理清楚"})
	e.submit(answer("s005", "1", texts[4], "teacher_score", 2))
	e.mark("s001", "1", 2)
	second := e.score("s002", "1").has("comment", both, "status", "auto")
	e.ok("POST /marks/group", object{"question_id": "1", "group": second.get("group"), "score": 2, "version": second.get("version")})
	e.ok("POST /marks", object{"marks": []object{{"student_id": "s003", "question_id": "1", "score": 2, "comment": "", "version": e.score("s003", "1").get("version")}}})
	e.ok("DELETE /questions/1/markers")
	e.mark("s004", "1", 2)
	e.ok("GET /scores").has("items.*.comment", []any{both, both, nil, "条理清楚", "条理清楚"}, "items.*.score", "[2 2 2 2 2]")
}

func commentsOutlastAnAppeal(t *testing.T, w *world) {
	texts := differentAnswers(5)
	e, a, b := shared(t, w, object{"mode": "double"}, texts...)
	for i, text := range texts {
		a.act("mark", a.task(text), object{"score": 2, "comment": "缺少原料"})
		if i < 2 {
			b.give(text, 2)
		}
	}
	e.ok("POST /publication", object{"appeals_until": time.Now().Add(day)})
	// The first two are settled, and the others have one mark.
	for i, ruling := range []object{{"score": 3}, {"score": 3, "comment": "补上了"}, {"score": 3}, {}, {"score": 3, "comment": ""}} {
		student := fmt.Sprintf("s%03d", i+1)
		appeal := e.ok("POST /appeals", object{"student_id": student, "question_id": "1", "reason": "请再看看"})
		ruling["reply"], ruling["version"] = "已核对", e.score(student, "1").get("version")
		e.ok("POST /appeals/"+appeal.text("id")+"/decision", ruling).has("answer.status", "teacher")
		e.ok("GET /students/"+student+"/result").has("answers.0.comment", []any{"缺少原料", "补上了", "缺少原料", "缺少原料", nil}[i])
	}
}

func blindOwnerIsNeverStuck(t *testing.T, w *world) {
	for name, leave := range map[string]func(e client, others []string){
		"hand on":   func(e client, others []string) { e.assign("1", object{"mode": "double", "markers": others}) },
		"take back": func(e client, _ []string) { e.ok("DELETE /questions/1/markers") },
		"finalise": func(e client, _ []string) {
			e.ok("POST /finalise", object{"skip_assigned": true, "skip_sample": true, "accept_unreviewed": true})
		},
	} {
		t.Run(name, func(t *testing.T) {
			e, a, b := shared(t, w, object{}, halfRight)
			e = e.signedIn()
			e.assign("1", object{"mode": "double", "markers": []string{a.name, e.name}})
			e.desk(e, "1").take(1)
			e.do("GET /export?format=csv").refused(403, "marking_blind")
			leave(e, []string{a.name, b.name})
			e.ok("GET /export?format=csv")
		})
	}
}

func reasonsForOverrides(t *testing.T, w *world) {
	e, a, _ := shared(t, w, object{}, halfRight, reference)
	change := func(student string, fields object, note string) reply {
		fields["student_id"], fields["question_id"], fields["version"] = student, "1", e.score(student, "1").get("version")
		return e.do("POST /marks", object{"marks": []object{fields}, "note": note})
	}
	a.give(halfRight, 1)
	change("s001", object{"score": 2, "comment": "好"}, "").refused(422, "reason_needed").says("colleague")
	read := e.score("s001", "1")
	e.do("POST /marks/group", object{"question_id": "1", "group": read.get("group"), "version": read.get("version"), "replace": true, "score": 2, "comment": "好"}).refused(422, "reason_needed")
	change("s001", object{"score": nil, "reason": "请重看"}, "").has("changed.#", 1)
	e.history("s001", "1").has("items.*.mark_reason", "[<nil> <nil> 请重看]")

	// Neither the machine's score nor her own mark needs one, until the student has seen it.
	change("s002", object{"score": 1, "comment": "好"}, "").has("changed.#", 1)
	change("s002", object{"score": 2, "comment": "好"}, "").has("changed.#", 1)
	e.ok("POST /publication", object{})
	change("s001", object{"score": 0.5, "comment": "还在复核"}, "").has("changed.#", 1)
	change("s002", object{"score": 2, "comment": "只改评语"}, "").has("changed.#", 1)
	change("s002", object{"score": 3, "comment": "好"}, " ").refused(422, "reason_needed").says("published")
	// A program written for the first release sends a bare score, and perhaps a note.
	change("s002", object{"score": 3}, "").has("changed.#", 1)
	change("s002", object{"score": 4}, "漏看了一行").has("changed.#", 1)
	e.score("s002", "1").has("mark_reason", "漏看了一行")
	book := must(excelize.OpenReader(e.ok("GET /export?format=xlsx").Body))
	if cells := must(book.SearchSheet(headings.DetailsSheet, "漏看了一行")); len(cells) != 1 {
		t.Errorf("the workbook has the reason in %v", cells)
	}
}

func secondThoughts(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{"mode": "double", "settle": "mean_up"}, halfRight)
	own, other := a.give(halfRight, 2), b.give(halfRight, 2.5)
	e.score("s001", "1").has("score", 2.5)
	own = a.act("mark", own, object{"score": 0})
	e.score("s001", "1").has("status", "auto", "needs_review", true)
	e.ok("GET /questions/1/markers").has("stages.disputed", 1)
	own = a.act("undo", own, object{})
	e.score("s001", "1").has("score", 2.5, "status", "teacher")
	b.act("undo", other, object{})
	e.ok("GET /questions/1/markers").has("stages.half_done", 1)
	b.give(halfRight, 1)
	e.score("s001", "1").has("score", 1.5)

	// A settled score that is taken away goes to the arbiter, and not back to its markers.
	e.mark("s001", "1", nil)
	a.try("mark", own, object{"score": 1}).refused(409, "version_conflict").says(e.name + " has since taken its mark away")
	e.bench(e).act("undo", e.bench(e).give(halfRight, 3), object{})
	e.ok("GET /questions/1/markers").has("stages.disputed", 1)
}

func markingWithTheMachine(t *testing.T, w *world) {
	picture := `<img src="scan.png">`
	e, a, _ := shared(t, w, object{"mode": "machine"}, reference, offTopic, picture)
	a.take(5).has("tasks.*.score", "[<nil> <nil> <nil>]")
	a.give(reference, 3.5)
	e.score("s001", "1").has("score", 3.5, "machine_score", 4, "teacher", a.name)
	a.give(offTopic, 3)
	a.give(picture, 2)
	e.ok("GET /questions/1/markers/marks?stage=disputed").has("items.0.marks.*.score", "[3 0]", "items.1.marks.*.score", "[2 <nil>]")
	if marks := e.bench(e).task(offTopic)["marks"].([]any); len(marks) != 2 || len(marks[1].(object)["points"].([]any)) != 2 {
		t.Errorf("the arbiter sees %v", marks)
	}
	e.bench(e).give(offTopic, 0)
	e.score("s002", "1").has("score", 0, "status", "teacher")
}

func changingThePlan(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{"mode": "double", "limit": 0}, halfRight, reference, offTopic)
	a.give(halfRight, 2)
	b.give(halfRight, 3)
	a.give(reference, 4)
	b.task(offTopic)
	c := e.desk(w.user(t), "1")
	e.assign("1", object{"mode": "double", "limit": 1, "settle": "higher", "markers": []string{a.name, c.name}}).
		has("stages.settled", 1, "stages.half_done", 1, "people.2.name", b.name, "people.2.assigned", false, "people.2.marked", 1)
	e.score("s001", "1").has("score", 3)
	b.do("GET /tasks").refused(404, "exam_not_found")
	c.take(5).has("tasks.#", 2)
	e.ok("DELETE /questions/1/markers").has("to_review", 1)
	e.score("s002", "1").has("needs_review", true)
}

func blindOwner(t *testing.T, w *world) {
	e, a, _ := shared(t, w, object{}, halfRight)
	e.assign("1", object{"mode": "double", "markers": []string{a.name, e.name}})
	a.give(halfRight, 1.25)
	e = e.signedIn()
	e.do("GET /questions/1/review").refused(403, "marking_blind")
	e.do("GET /questions/1/markers/marks").refused(403, "marking_blind")
	e.ok("GET /questions/1/markers").has("withheld", true, "people.*.figures", "[<nil> <nil> <nil>]")
	e.desk(e, "1").give(halfRight, 4)
	e.ok("GET /questions/1/markers").has("withheld", nil)
	// She has marked it herself, so she arbitrates it only while nobody else can.
	e.bench(e).take(1).has("tasks.#", 1)
	e.assign("1", object{"mode": "double", "markers": []string{a.name, e.name}, "arbiters": []string{e.name, a.name}})
	e.bench(e).give(halfRight, 2)
}

func agreementAndSeverity(t *testing.T, w *world) {
	texts := differentAnswers(10)
	e, a, b := shared(t, w, object{"mode": "double"}, append(texts, texts[0])...)
	for d, scores := range map[*desk][]float64{&a: {2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, &b: {2, 2, 3, 3, 3, 3, 3, 3, 3, 4}} {
		for _, task := range d.take(50).has("tasks.#", 10).get("tasks").([]any) {
			for i, text := range texts {
				if task.(object)["answer"] == text {
					d.act("mark", task.(object), object{"score": scores[i]})
				}
			}
		}
	}
	e.bench(e).give(texts[9], 2.5)
	r := e.ok("GET /questions/1/markers")
	for i := range 2 {
		person, severe := fmt.Sprint("people.", i, "."), r.text(fmt.Sprint("people.", i, ".name")) == a.name
		r.has(person+"marked", 11, person+"figures.with_colleagues.pairs", 10, person+"figures.with_colleagues.exact", 0.2, person+"figures.with_colleagues.within_limit", 0.9,
			person+"figures.with_machine.pairs", 10, person+"figures.severity_against", "colleagues")
		if severe {
			r.has(person+"figures.severity.verdict", "severe", person+"figures.severity.lean", -0.9, person+"figures.with_arbiter.mean_gap", 0.5)
		} else {
			r.has(person+"figures.severity.verdict", "lenient", person+"figures.severity.lean", 0.9, person+"figures.with_arbiter.mean_gap", 1.5)
		}
	}
}

func ballotsFollowStudents(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{"mode": "double"}, halfRight, halfRight, reference)
	a.give(halfRight, 2)
	a.give(reference, 4)
	held := b.task(reference)
	e.ok("POST /students/s002/merge", object{"into": "s001"})
	e.ok("PATCH /students/s001", object{"student_id": "s009"})
	e.ok("GET /questions/1/markers/marks").has("items.*.student_id", "[s003 s009]", "items.1.marks.#", 1)
	b.give(halfRight, 3)
	e.score("s009", "1").has("score", 2.5)

	e.ok("DELETE /students/s003")
	b.try("mark", held, object{"score": 4}).refused(404, "task_not_found")
	a.ok("GET /tasks").has("items.*.answer", []string{halfRight})

	job := e.importSheet("student_id,1\ns004," + offTopic + "\n").text("id")
	a.give(offTopic, 0)
	e.do("POST /jobs/"+job+"/undo").refused(409, "marked_since")
	e.ok("POST /jobs/"+job+"/undo", object{"discard_marks": true})
	a.ok("GET /tasks").has("items.#", 1)
	e.ok("DELETE ")
	a.at(api.Prefix).ok("GET /assignments").has("items.#", 0)
}

func schemeChangedBetweenMarks(t *testing.T, w *world) {
	e, a, b := shared(t, w, object{"mode": "double", "limit": 0}, halfRight)
	a.act("mark", a.task(halfRight), object{"points": []float64{2, 0}})
	e.edit(0, object{"references": []string{"①叶绿体吸收光能（3分）②把二氧化碳和水合成有机物（1分）"}})
	e.regrade()
	b.act("mark", b.task(halfRight), object{"points": []float64{3, 0}})
	e.score("s001", "1").has("score", 3, "status", "teacher")
}

func blindParts(t *testing.T, w *world) {
	e, a := w.user(t).exam(), w.user(t)
	e.edit(0, object{"question": "（1）光合作用的场所是什么？（2分）（2）产物是什么？（2分）", "references": []string{"（1）叶绿体（2）有机物和氧气"}})
	const text = "（1）叶绿体（2）氧气"
	e.submit(answer("s001", "1", text))
	e.assign("1", object{"mode": "machine", "markers": []string{a.name}, "limit": 4})
	d := e.desk(a, "1")
	task := d.take(1).has("tasks.0.parts.*.score", "[0 0]", "tasks.0.parts.*.scored", "[false false]").get("tasks.0").(object)
	// The machine's score on the other part must not fill in for hers.
	d.try("mark", task, object{"parts": object{"2": 1}}).refused(422, "part_unmarked")
	d.act("mark", task, object{"parts": object{"1": 0, "2": 1}})
	e.score("s001", "1").has("score", 1, "parts.*.score", "[0 1]")
}

// The list of points must not tell which of them the machine found.
func blindPointsAreAlike(t *testing.T, w *world) {
	e, a := w.user(t).exam(), w.user(t)
	e.edit(0, object{"references": []string{"任答两点，每点2分：①吸收光能②固定二氧化碳③释放氧气④合成有机物"}})
	e.submit(answer("s001", "1", "吸收光能，释放氧气，固定二氧化碳"), answer("s002", "1", "合成有机物"), answer("s003", "1", offTopic))
	e.assign("1", object{"mode": "machine", "markers": []string{a.name}})
	r := e.desk(a, "1").take(3)
	r.has("tasks.0.points.#", 4, "tasks.1.points", r.get("tasks.0.points"), "tasks.2.points", r.get("tasks.0.points"))
}

// Nor must it tell which reference the machine found nearest.
func blindWaysAreAlike(t *testing.T, w *world) {
	e, a, b := w.user(t).examOf(object{"id": "1", "max_score": 6, "question": "（1）是否赞成在这里修水库？说明理由。（4分）\n（2）该河发源于哪个省？（2分）",
		"references": []string{"（1）①赞成（2分）②可以发电（2分）\n（2）青海", "（1）①反对（2分）②淹没村庄（1分）③鱼类减少（1分）\n（2）青海"}}), w.user(t), w.user(t)
	e.assign("1", object{"mode": "double", "markers": []string{a.name, b.name}})
	first, second := e.desk(a, "1"), e.desk(b, "1")
	first.take(1).has("tasks.#", 0)
	const against = "（1）反对，会淹没村庄，鱼类减少（2）青海"
	e.submit(answer("s001", "1", against), answer("s002", "1", "（1）赞成，可以发电（2）青海"))
	e.score("s001", "1").has("points.0.text", "反对")
	r := first.take(2)
	r.has("tasks.0.points.*.text", "[赞成 可以发电 青海]", "tasks.1.points", r.get("tasks.0.points"))

	task := first.act("mark", first.task(against), object{"points": []float64{0, 0, 2}})
	first.ok("GET /tasks").has("items.0.points.*.text", "[赞成 可以发电 青海]", "items.0.score", 2)
	other := object{"ways": []int{1}, "points": []float64{2, 1, 0, 2}}
	first.act("mark", task, other)
	first.ok(fmt.Sprint("GET /tasks/", task["id"])).has("points.*.text", "[反对 淹没村庄 鱼类减少 青海]", "score", 5)
	second.act("mark", second.task(against), other)
	e.score("s001", "1").has("score", 5, "by_point", true, "points.*.earned", "[2 1 0 2]")
}

func onlyFlaggedAnswers(t *testing.T, w *world) {
	const picture = `<img src="scan.png">`
	e, a, _ := shared(t, w, object{"scope": "flagged"}, reference, picture)
	a.take(5).has("tasks.*.answer", []string{picture})
	e.ok("GET /questions/1/review").has("items.*.example.answer", []string{reference})
	a.give(picture, 2)
	e.ok("POST /finalise", object{"skip_sample": true})
}

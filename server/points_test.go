package server_test

import (
	"fmt"
	"strings"
	"testing"
)

// give marks an answer to the first question with any of a mark's fields.
func (c client) give(student string, fields object) reply {
	c.t.Helper()
	fields["student_id"], fields["question_id"], fields["version"] = student, "1", c.score(student, "1").get("version")
	return c.do("POST /marks", object{"marks": []object{fields}})
}

func marksByPoint(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", reference), answer("s002", "1", halfRight), answer("s003", "1", halfRight+"。"), answer("s004", "1", "[图片]"))

	e.mark("s001", "1", 1)
	e.score("s001", "1").has("score", 1, "points.*.earned", "[0.5 0.5]", "points.*.adjustment", "[-1.5 -1.5]", "by_point", nil)
	e.give("s001", object{"points": []float64{0, 2}}).has("changed.#", 1)
	e.score("s001", "1").has("score", 2, "points.*.earned", "[0 2]", "points.*.reason", "[teacher matched]", "by_point", true, "machine_score", 4)
	e.give("s001", object{"score": 2}).has("changed.#", 0)
	e.mark("s001", "1", 3)
	e.ok("POST /marks/undo")
	e.score("s001", "1").has("score", 2, "points.*.earned", "[0 2]", "by_point", true)
	e.history("s001", "1").has("items.*.score", "[4 1 2 3 2]", "items.2.points.*.earned", "[0 2]")

	e.give("s001", object{"points": []float64{2}}).refused(422, "wrong_point_count")
	e.give("s001", object{"points": []float64{2, 2.5}}).refused(422, "mark_out_of_range")
	e.give("s001", object{"points": []float64{2, 2}, "score": 3}).refused(422, "points_do_not_add_up")
	e.give("s001", object{"parts": object{"1": 2}}).refused(422, "part_not_found")
	e.give("s001", object{"points": []float64{}}).refused(422, "invalid_request")

	// A text that comes back brings its ticks with it.
	e.submit(answer("s001", "1", offTopic, "revision", 2))
	e.score("s001", "1").has("by_point", nil, "lost_mark", true)
	e.submit(answer("s001", "1", reference, "revision", 3))
	e.score("s001", "1").has("score", 2, "points.*.earned", "[0 2]")

	e.score("s004", "1").has("score", nil, "points.*.reason", "[unjudged unjudged]")
	e.give("s004", object{"points": []float64{2, 1}})
	e.score("s004", "1").has("score", 3, "points.*.earned", "[2 1]")

	member := e.score("s003", "1")
	group := object{"question_id": "1", "group": member.get("group"), "version": member.get("version"), "points": []float64{1, 2}, "comment": "不够完整"}
	e.ok("POST /marks/group", group).has("changed.*.student_id", "[s002 s003]")
	e.score("s002", "1").has("score", 3, "points.*.earned", "[1 2]", "comment", "不够完整")
}

func totalOverTicks(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", halfRight))
	e.score("s001", "1").has("points.*.earned", "[2 0]")
	e.give("s001", object{"points": []float64{0, 2}})
	e.mark("s001", "1", 3)
	e.score("s001", "1").has("points.*.earned", "[1 2]", "by_point", nil)
	e.mark("s001", "1", 1)
	e.score("s001", "1").has("points.*.earned", "[0 1]")

	// The total stays through a change of the points' marks, and is shared out on the new ones.
	e.edit(0, object{"references": []string{"①叶绿体吸收光能（3.5分）②把二氧化碳和水合成有机物（0.5分）"}})
	e.regrade().has("regrade.changed", 0)
	e.score("s001", "1").has("score", 1, "points.*.marks", "[3.5 0.5]", "points.*.earned", "[0.5 0.5]", "by_point", nil)

	e.submit(answer("s002", "1", halfRight))
	e.markTwice(w, "mean", object{"points": []float64{0, 0.5}}, object{"score": 0})
	e.score("s002", "1").has("score", 0.25, "points.*.earned", "[0 0.25]")
}

// markTwice has two colleagues mark the half-right answer to the first question.
func (c client) markTwice(w *world, settle string, marks ...object) {
	t := c.t.(*testing.T)
	markers := []client{w.user(t), w.user(t)}
	c.assign("1", object{"mode": "double", "settle": settle, "limit": 2, "markers": []string{markers[0].name, markers[1].name}})
	for i, mark := range marks {
		d := c.desk(markers[i], "1")
		task := d.task(halfRight)
		mark["version"] = task["version"]
		d.ok(fmt.Sprint("POST /tasks/", task["id"], "/mark"), mark)
	}
}

func roundedMeanIsRescaled(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", halfRight))
	e.markTwice(w, "mean_up", object{"points": []float64{2, 0}}, object{"points": []float64{2, 1.5}})
	e.score("s001", "1").has("score", 3, "points.*.earned", "[2 1]", "by_point", true)
	e.edit(0, object{"max_score": 8, "references": []string{"①叶绿体吸收光能（4分）②把二氧化碳和水合成有机物（4分）"}})
	e.regrade().has("regrade.rescaled", 1)
	e.score("s001", "1").has("score", 6)
}

func marksByPart(t *testing.T, w *world) {
	e := w.user(t).examOf(object{"id": "1", "max_score": 6, "question": "（1）写出光合作用的两种产物。（4分）\n（2）它在哪种细胞器中进行？（2分）",
		"references": []string{"（1）①有机物（2分）②氧气（2分）\n（2）叶绿体"}})
	e.submit(answer("s001", "1", "（1）有机物和氧气（2）叶绿体"))
	e.give("s001", object{"parts": object{"2": 0}})
	e.score("s001", "1").has("score", 4, "parts.*.score", "[4 0]", "points.*.earned", "[2 2 0]")
	e.give("s001", object{"parts": object{"1": 3}})
	e.score("s001", "1").has("score", 3, "parts.*.score", "[3 0]", "points.*.earned", "[1.5 1.5 0]")
	e.give("s001", object{"parts": object{"1": 5}}).refused(422, "mark_out_of_range")
	e.mark("s001", "1", 0)
	e.score("s001", "1").has("parts.*.score", "[0 0]", "points.*.earned", "[0 0 0]")
}

func comments(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", reference), answer("s002", "1", halfRight), answer("s003", "1", offTopic))
	e.give("s001", object{"score": 3, "comment": "表述要准确", "reason": "漏了条件"})
	e.give("s002", object{"score": 2, "comment": " 只答了一半 "})
	e.give("s003", object{"score": 0, "comment": "只答了一半"})
	e.ok("GET /questions/1/comments").has("comments.*.text", "[只答了一半 表述要准确]", "comments.*.answers", "[2 1]", "reasons.*.text", "[漏了条件]")

	// A program that knows nothing of comments loses none, and a reason belongs to the score that it was given for.
	e.mark("s001", "1", 4)
	e.score("s001", "1").has("comment", "表述要准确", "mark_reason", nil)
	e.history("s001", "1").has("items.1.mark_reason", "漏了条件")
	e.give("s001", object{"score": 4, "comment": ""}).has("changed.#", 1)
	e.score("s001", "1").has("comment", nil)
	e.mark("s002", "1", nil)
	e.ok("GET /questions/1/comments").has("comments.*.answers", "[1]")
	e.ok("POST /marks/undo")
	e.score("s002", "1").has("comment", "只答了一半")
	e.give("s001", object{"score": 4, "comment": strings.Repeat("长", 2001)}).refused(413, "too_long")
}

func rescaling(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", reference), answer("s002", "1", halfRight), answer("s003", "1", offTopic), answer("s004", "1", "光能被叶绿体吸收，合成有机物"))
	e.give("s001", object{"points": []float64{2, 2}})
	e.give("s002", object{"points": []float64{2, 0}, "comment": "只答了一半"})
	e.give("s003", object{"points": []float64{0, 1}})
	e.mark("s004", "1", 2.5)

	e.edit(0, object{"max_score": 3, "references": []string{"①叶绿体吸收太阳光（0.5分）②把二氧化碳和水合成有机物（2.5分）"}}).has("questions.0.max_score", 3)
	job := e.wait(e.ok("POST /regrades")).has("state", "ready", "regrade.changed", 3, "regrade.rescaled", 3, "regrade.raised", 1)
	e.ok("GET /regrades/"+job.text("id")+"/changes").has("items.*.old_score", "[4 2 1]", "items.*.new_score", "[3 0.5 1.25]")
	e.score("s002", "1").has("score", 2)
	// A mark that is given after the preview is on the old scale too.
	e.submit(answer("s005", "1", "制造了有机物"))
	e.give("s005", object{"points": []float64{0, 2}})
	e.wait(e.ok("POST /regrades/"+job.text("id")+"/apply")).has("state", "done")
	e.ok("GET /scores").has("items.*.score", "[3 0.5 1.25 2.5 2.5]")
	e.score("s002", "1").has("points.*.marks", "[0.5 2.5]", "points.*.earned", "[0.5 0]", "teacher", e.name, "comment", "只答了一半", "changed.reason", "rescaled")
	e.history("s002", "1").has("items.*.score", "[2 2 0.5]")
	e.ok("POST /marks/undo").has("changed.#", 0, "skipped", 1)
	e.regrade().has("regrade.changed", 0)
	e.ok("GET ").has("pending.marked", "[]")

	e.edit(0, object{"references": []string{"①叶绿体吸收太阳光（1分）②把二氧化碳和水合成有机物（1分）③释放氧气（1分）"}})
	e.regrade().has("regrade.changed", 0, "regrade.not_rescaled", 4)
	e.score("s002", "1").has("score", 0.5, "points.*.earned", "[0.5 0]")
}

func suggestions(t *testing.T, w *world) {
	e := w.user(t).examOf(object{"id": "1", "max_score": 4, "step": 1, "question": "雪天为什么要在路上撒盐？"})
	truth := map[string]float64{"picture": 1}
	answers := []object{answer("picture", "1", "[图片]")}
	for i := range 60 {
		text, score := "盐能降低冰的熔点，使雪融化", 4.0
		if i%2 == 1 {
			text, score = "增大摩擦，车轮不打滑", 0
		}
		id := fmt.Sprintf("s%03d", i)
		truth[id], answers = score, append(answers, answer(id, "1", fmt.Sprintf("%s，撒 %d 袋", text, 100+i)))
	}
	e.submit(answers...)
	first := e.ok("GET /questions/1/outlook").has("settled", false, "unmarked", 61)

	read := 0
	for ; e.ok("GET /questions/1/outlook").get("settled") == false; read++ {
		next := e.ok("GET /questions/1/review?show=flagged&limit=1").text("items.0.example.student_id")
		e.mark(next, "1", truth[next])
	}
	if e.score("picture", "1").has("status", "teacher"); read < 9 || read > 20 {
		t.Errorf("the question was settled after %d marks", read)
	}
	left := e.ok("GET /questions/1/review?limit=1").has("outlook.changes", 61-read, "items.0.example.score", nil)
	left.has("items.0.suggestion.score", truth[left.text("items.0.example.student_id")])

	e.do("POST /questions/1/accept", object{"version": first.get("version")}).refused(409, "suggestions_changed")
	e.wait(e.ok("POST /questions/1/accept", object{"version": left.get("outlook.version")})).has("state", "done", "regrade.changed", 61-read)
	for id, score := range truth {
		e.score(id, "1").has("score", score, "needs_review", false)
	}
	e.ok("GET /questions/1/outlook").has("settled", true, "changes", 0)
	e.ok("GET ").has("pending.marked", "[]", "tally.to_review", 0)
}

func exportComesBack(t *testing.T, w *world) {
	teacher := w.user(t)
	e := teacher.exam()
	e.submit(answer("s001", "1", reference), answer("s001", "2", "B"), answer("s002", "1", halfRight), answer("s002", "2", ""),
		answer("s003", "1", "[图片]"), answer("s003", "2", "", "absent", true), answer("s004", "1", ""), answer("s004", "2", ""), answer("s005", "1", "", "absent", true))
	e.give("s005", object{"score": 2, "comment": "补考"})
	e.give("s002", object{"points": []float64{2, 1}, "comment": "不够完整"})
	for _, format := range []string{"xlsx", "report.xlsx"} {
		book := e.ok("GET /export?format=" + format).Body.Bytes()
		e.ok("POST /uploads", book).has("problem", nil, "marks", 2, "lost_marks", 0, "warnings.*.code", "[exported_workbook]")
		e.importSheet(book).has("import.unchanged", 9)
		e.score("s002", "1").has("by_point", true, "comment", "不够完整")

		other := teacher.exam()
		other.importSheet(book)
		other.ok("GET /scores").has("items.*.status", "[auto auto teacher blank unscored absent blank blank teacher]", "items.2.score", 3)
	}
}

func anotherWay(t *testing.T, w *world) {
	question := func(yes, no string) object {
		return object{"id": "1", "max_score": 6, "question": "（1）该河发源于哪个省？（2分）\n（2）是否赞成在这里修水库？说明理由。（4分）", "references": []string{"（1）青海\n（2）" + yes, "（1）青海\n（2）" + no}}
	}
	const yes, text = "①赞成（2分）②可以发电（2分）", "（1）青海（2）赞成的人不少，可村子会泡在水里"
	e := w.user(t).examOf(question(yes, "①反对（2分）②淹没村庄（1分）③鱼类减少（1分）"))
	e.submit(answer("s001", "1", text), answer("s002", "1", "[图片]"))
	e.ok("GET /questions/1/ways").has("ways.*.part", "[2 2]", "ways.1.points.*.marks", "[2 1 1]")

	e.give("s001", object{"ways": []int{1}, "points": []float64{2, 2, 2}}).refused(422, "wrong_point_count")
	e.give("s001", object{"ways": []int{2}, "points": []float64{2, 2, 1, 0}}).refused(422, "way_not_found")
	e.give("s001", object{"ways": []int{1}, "points": []float64{2, 2, 1, 0}})
	e.score("s001", "1").has("score", 5, "points.*.text", "[青海 反对 淹没村庄 鱼类减少]", "parts.*.score", "[2 3]")
	e.edit(0, question(yes, "①反对（1分）②淹没村庄（1分）③鱼类减少（2分）"))
	e.regrade()
	e.score("s001", "1").has("score", 4, "points.*.earned", "[2 1 1 0]")

	li := w.user(t)
	e.assign("1", object{"markers": []string{li.name}})
	d := e.desk(li, "1")
	d.ok("GET ").has("ways.#", 2)
	task := d.task("[图片]")
	d.ok(fmt.Sprint("POST /tasks/", task["id"], "/mark"), object{"version": task["version"], "ways": []int{1}, "points": []float64{0, 1, 0, 2}})
	e.score("s002", "1").has("score", 3, "points.3.text", "鱼类减少")
}

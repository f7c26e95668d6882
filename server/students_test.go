package server_test

import (
	"net/url"
	"strings"
	"testing"
)

// sheetOf has a row of "学号,姓名,班级" and the answer to question 1 for each student.
func sheetOf(rows ...string) string {
	return "学号,姓名,班级,第1题\n" + strings.Join(rows, "\n") + "\n"
}

func (c client) studentsAre(ids, names string) reply {
	c.t.Helper()
	return c.ok("GET /students").has("items.*.student_id", ids, "items.*.name", names)
}

func (c client) undo(job reply, options ...any) reply {
	c.t.Helper()
	return c.do("POST /jobs/"+job.text("id")+"/undo", options...)
}

func deciding(row, action, student string) object {
	return object{"decisions": object{row: object{"action": action, "student_id": student}}}
}

func certainMatches(t *testing.T, w *world) {
	c := w.user(t)
	for name, test := range map[string]struct{ first, marked, second, ids, names string }{
		"two classes' seats":     {sheetOf("1,示例甲,1班,光能"), "1", sheetOf("1,示例乙,2班,不知道"), "[1 2班-1]", "[示例甲 示例乙]"},
		"two classes' namesakes": {"姓名,班级,第1题\n示例甲,1班,光能\n", "示例甲", "姓名,班级,第1题\n示例甲,2班,不知道\n", "[示例甲 2班-示例甲]", "[示例甲 示例甲]"},
		"leading zeros":          {sheetOf("0012,示例甲,1班,光能"), "0012", sheetOf("12,示例甲,1班,光能"), "[0012]", "[示例甲]"},
		"a class's spelling":     {sheetOf("1,示例甲,高一(1)班,光能", "1,示例乙,高一(2)班,水"), "高一(1)班-1", sheetOf("1,示例甲,高一1班,光能", "1,示例乙,高一2班,水"), "[高一(1)班-1 高一(2)班-1]", "[示例甲 示例乙]"},
		"names, then numbers":    {"姓名,第1题\n示例甲,光能\n", "示例甲", sheetOf("7,示例甲,1班,光能"), "[7]", "[示例甲]"},
		"one class, then two":    {sheetOf("1,示例甲,1班,光能"), "1", sheetOf("1,示例甲,1班,光能", "1,示例乙,2班,水"), "[1 2班-1]", "[示例甲 示例乙]"},
	} {
		t.Run(name, func(t *testing.T) {
			c.t = t
			e := c.exam()
			e.importSheet(test.first)
			e.mark(test.marked, "1", 3.25)
			for range 2 {
				e.ok("POST /uploads", test.second).has("doubts", nil, "replaced", 0, "lost_marks", 0)
				e.importSheet(test.second).has("import.replaced", 0)
				first := e.studentsAre(test.ids, test.names).get("items.0.student_id")
				e.ok("GET /scores?status=teacher").has("items.#", 1, "items.0.student_id", first, "items.0.score", 3.25)
			}
		})
	}
	c.t = t
	e := c.exam()
	e.ok("PUT /roster-sheet", "学号,姓名,班级\n01,示例甲,1班\n02,示例乙,1班\n")
	const byName = "姓名,第1题\n示例乙,光能\n"
	e.ok("POST /uploads", byName).has("absent.*.student_id", "[01]", "not_on_roster.#", 0, "new_students", 0)
	e.importSheet(byName)
	e.studentsAre("[01 02]", "[示例甲 示例乙]").has("items.*.absent", "[true false]")
	e.importSheet("座号,第1题\n2,水\n", object{"class": "2班"})
	e.studentsAre("[01 02 2班-2]", "[示例甲 示例乙 ]")
}

func doubts(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.importSheet(sheetOf("2401,示例甲,1班,光能", "2402,示例乙,1班,水", "2403,示例丙,1班,叶绿体"))
	e.mark("2401", "1", 1.25)
	e.mark("2403", "1", 2.25)
	before := e.ok("GET /export?format=csv").Body.String()

	sheet := sheetOf("2401,示例乙,1班,二氧化碳", "2430,示例丙,1班,叶绿体", "2404,示例丁,1班,氧气")
	preview := e.ok("POST /uploads", sheet).has("doubt_count", 2, "doubts.*.reason", "[several number_differs]", "students", 3, "new", 1, "replaced", 0,
		"doubts.0.candidates.*.name", "[示例甲 示例乙]", "doubts.0.candidates.*.marked", "[1 0]",
		"doubts.1.message_zh", "表中的“1班 2430 示例丙”可能是已有的“1班 2403 示例丙”，但学号不同")
	path := "POST /uploads/" + preview.text("upload_id")
	e.do(path+"/import").refused(409, "students_in_doubt").has("doubts", preview.get("doubts"))
	options := deciding("2401", "same", "2402")
	e.do(path+"/import", options).refused(409, "students_in_doubt").has("doubts.*.row.student_id", "[2430]")
	e.do(path+"/import", deciding("2401", "same", "nobody")).refused(422, "bad_decision")
	if after := e.ok("GET /export?format=csv").Body.String(); after != before {
		t.Errorf("a refused import changed the scores to %s", after)
	}
	options["otherwise"] = "update"
	e.ok(path+"/preview", options).has("doubts", nil, "new", 1, "replaced", 1, "unchanged", 1)
	job := e.wait(e.ok(path+"/import", options)).has("state", "done")
	e.studentsAre("[2401 2402 2430 2404]", "[示例甲 示例乙 示例丙 示例丁]")
	e.ok("GET /scores").has("items.*.answer", "[光能 二氧化碳 氧气 叶绿体]", "items.0.score", 1.25, "items.3.score", 2.25)
	e.ok("POST /uploads", sheet).has("doubts", nil, "unchanged", 3)

	e.undo(job).has("import.undone.removed", 1, "import.undone.restored", 1)
	if after := e.ok("GET /export?format=csv").Body.String(); after != before {
		t.Errorf("undoing left %s, want %s", after, before)
	}
	e.ok("POST /uploads", sheet).has("doubt_count", 2)
	e.importSheet(sheet, object{"otherwise": "skip"}).has("import.created", 1, "total", 1)

	e = w.user(t).exam()
	e.importSheet("座号,姓名,第1题\n1,示例甲,光能\n")
	const otherClass = "座号,姓名,第1题\n1,示例乙,水\n"
	e.ok("POST /uploads", otherClass).has("doubts.0.reason", "name_differs")
	e.importSheet(otherClass, object{"otherwise": "new", "class": "2班"})
	e.studentsAre("[1 2班-1]", "[示例甲 示例乙]")
}

func rosterDoubts(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.importSheet(sheetOf("12,示例甲,,光能", "31,示例乙,,水"))
	e.mark("12", "1", 1.25)
	const roster = "学号,姓名,班级\n0012,示例甲,1班\n0013,示例乙,1班\n0014,示例丙,1班\n"
	e.do("PUT /roster-sheet", roster).refused(409, "students_in_doubt").has("doubts.0.row.student_id", "0013", "doubts.0.candidates.0.student_id", 31)
	e.studentsAre("[12 31]", "[示例甲 示例乙]")
	e.ok("POST /uploads/"+e.ok("POST /uploads", roster).text("upload_id")+"/roster", deciding("0013", "update", "31")).has("students", 3)
	e.studentsAre("[0012 0013 0014]", "[示例甲 示例乙 示例丙]").has("items.*.absent", "[false false true]")
	e.score("0012", "1").has("score", 1.25, "class", "1班")
}

func platformIDs(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("1", "2", "A", "name", "示例甲"), answer("01", "2", "B", "name", "示例甲"), answer("2", "2", "C", "name", "示例甲")).has("receipts.*.outcome", "[created created created]")
	e.submit(answer("2", "2", "B", "name", "示例乙", "revision", 2)).has("receipts.0.outcome", "replaced")
	e.importSheet("student_id,第2题\n01,D\n1,A\n").has("import.replaced", 1, "import.unchanged", 1)
	e.studentsAre("[1 01 2]", "[示例甲 示例甲 示例乙]")
	e.ok("GET /scores").has("items.*.answer", "[D A B]")
}

func trailingSpace(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", "光能\n水"))
	e.mark("s001", "1", 1.25)
	e.submit(answer("s001", "1", "光能 \r\n水\u3000")).has("receipts.0.outcome", "unchanged", "receipts.0.score", 1.25)
	const sheet = "学号,第1题\ns001,\"光能\n水 \"\n"
	e.ok("POST /uploads", sheet).has("unchanged", 1, "lost_marks", 0)
	e.importSheet(sheet).has("import.unchanged", 1)
	e.submit(answer("s001", "1", "光 能\n水", "revision", 2)).has("receipts.0.lost_mark", true)
	e.submit(answer("s001", "1", "光能\n水 ", "revision", 3)).has("receipts.0.score", 1.25)
}

func correcting(t *testing.T, w *world) {
	e := w.user(t).exam()
	const old = "wrong-4417"
	e.submit(answer(old, "1", halfRight, "name", "示例甲"), answer(old, "2", "B"), answer("s002", "1", halfRight+"啊"))
	e.mark(old, "1", 1.25)
	e.regrade()
	e.ok("POST /sample")
	e.wait(e.ok("POST /diagnosis"))
	before := e.ok("GET ")

	e.do("PATCH /students/"+old, object{"student_id": "s002"}).refused(409, "student_id_taken")
	e.do("PATCH /students/"+old, object{"student_id": " "}).refused(422, "missing_field")
	e.do("PATCH /students/nobody", object{"name": "x"}).refused(404, "student_not_found")
	e.ok("PATCH /students/"+old, object{"student_id": "s001", "class": "1班"}).has("student_id", "s001", "name", "示例甲", "class", "1班")
	e.studentsAre("[s001 s002]", "[示例甲 ]")
	e.ok("GET ").has("tally", before.get("tally"), "pending", before.get("pending"))
	e.history("s001", "1").has("items.*.reason", "[submitted marked]", "items.1.score", 1.25)
	e.score("s002", "1").has("calibration.nearest.0.id", "s001")
	if sample := e.ok("GET /sample").text("answers.*.student_id"); !strings.Contains(sample, "s001") {
		t.Errorf("the sample has %s", sample)
	}
	e.ok("POST /marks/undo").has("changed.0.student_id", "s001")

	e.submit(answer(old, "2", "B", "name", "示例甲")).has("receipts.0.outcome", "unchanged", "receipts.0.student_id", "s001")
	e.ok("PUT /roster", object{"students": []object{{"student_id": old}}})
	e.studentsAre("[s001 s002]", "[示例甲 ]").has("items.0.on_roster", true)
	e.ok("DELETE /students/s001")
	if strings.Contains(w.stored(t), old) {
		t.Error("a deleted student's earlier id is in the database")
	}
	e.submit(answer(old, "2", "B")).has("receipts.0.error.code", "student_deleted")

	e.ok("PATCH /students/s002", object{"student_id": "s003", "name": "示例乙"})
	e.ok("PATCH /students/s003", object{"student_id": "s004"})
	e.submit(answer("s003", "1", "水", "name", "示例丙")).has("receipts.0.outcome", "created", "receipts.0.student_id", "s003")
}

func merging(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.ok("PUT /roster", object{"students": []object{{"student_id": "b", "name": "示例甲"}}})
	e.submit(answer("a", "1", "光能"), answer("a", "2", "A"), answer("b", "1", "光能 "), answer("b", "2", "B"), answer("c", "1", "水"), answer("c", "2", "", "absent", true))
	e.mark("a", "1", 1.25)
	e.mark("b", "2", 0.25)
	e.mark("c", "1", 3.25)
	e.regrade()
	e.do("POST /students/a/merge", object{"into": "a"}).refused(422, "same_student")
	e.do("POST /students/a/merge", object{"into": "z"}).refused(404, "student_not_found")
	e.do("POST /students/a/merge", object{"into": "b", "keep": "c"}).refused(422, "bad_choice")
	e.do("POST /students/a/merge", object{"into": "b"}).refused(409, "answers_differ")
	e.ok("POST /students/a/merge", object{"into": "b", "keep": "b"}).has("student_id", "b", "name", "示例甲")
	e.ok("GET /scores?student_id=b").has("items.*.score", "[1.25 0.25]")
	e.history("b", "2").has("items.*.answer", "[A B B]")

	e.ok("POST /students/b/merge", object{"into": "c", "keep": "c"}).has("name", "示例甲", "on_roster", true)
	e.ok("GET /scores").has("items.*.student_id", "[c c]", "items.*.score", "[3.25 0.25]")
	if history := e.history("c", "1").text("items.*.score"); !strings.Contains(history, "1.25") || !strings.HasSuffix(history, "3.25]") {
		t.Errorf("the history has the scores %s", history)
	}
	e.ok("GET ").has("tally.answers", 2, "tally.marked", 2)
	e.submit(answer("a", "2", "B")).has("receipts.0.student_id", "c", "receipts.0.outcome", "unchanged")
	e.regrade()
}

func searching(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.importSheet(sheetOf("A01,示例 甲,1班,水", "b_2,示例乙,2班,水", "bx2,Émile,2班,水"))
	for search, want := range map[string]string{"例甲": "[A01]", "示例": "[A01 b_2]", "a0": "[A01]", "2班": "[b_2 bx2]", "B_": "[b_2]", "%": "[]", "É": "[bx2]"} {
		e.ok("GET /students?search="+url.QueryEscape(search)).has("items.*.student_id", want)
	}
}

func undoingImports(t *testing.T, w *world) {
	e := w.user(t).exam()
	first := e.importSheet(sheetOf("1,示例甲,,光能", "2,示例乙,,水", "3,示例丙,,氧气"))
	e.mark("1", "1", 1.25)
	second := e.importSheet("学号,班级,第1题,第1题得分,第2题\n1,,不知道,,B\n2,,水,0.75,B\n3,,氧气,,A\n4,,叶绿体,,B\n").has("import.lost_marks", 1, "import.can_undo", true)
	e.mark("3", "1", 2.25)
	e.mark("4", "1", 3.25)
	e.submit(answer("3", "2", "C", "revision", 2))
	e.regrade()
	e.ok("POST /sample")
	e.undo(second).refused(409, "marked_since")
	e.score("1", "1").has("answer", "不知道")

	e.undo(second, object{"discard_marks": true}).has("import.undone.removed", 4, "import.undone.restored", 1, "import.undone.kept", 1, "import.can_undo", false)
	e.undo(second).refused(409, "cannot_undo")
	e.studentsAre("[1 2 3]", "[示例甲 示例乙 示例丙]")
	e.ok("GET /scores").has("items.*.answer", "[光能 水 氧气 C]", "items.*.status", "[teacher auto teacher auto]", "items.0.score", 1.25, "items.0.teacher", e.score("3", "1").get("teacher"), "items.2.score", 2.25)
	e.ok("GET ").has("tally.answers", 4, "tally.marked", 2)
	e.ok("GET /sample").has("drawn", false)
	e.undo(e.regrade()).refused(409, "cannot_undo")

	e.undo(first, object{"discard_marks": true}).has("import.undone.removed", 3)
	e.studentsAre("[3]", "[示例丙]")
	e.submit(answer("5", "1", "光能"))
	e.score("5", "1").has("calibration", nil)
}

func deletedStudents(t *testing.T, w *world) {
	e := w.user(t).exam()
	const gone, name, secret = "gone-5512", "已删学生", "被替换掉的独特句子"
	batch := []object{answer(gone, "1", secret, "name", name), answer("s002", "2", "B")}
	once := e.with("Idempotency-Key", "k")
	once.submit(batch...)
	sheet := sheetOf(gone+","+name+",1班,水", "s002,,,水")
	job := e.importSheet(sheet)

	e.ok("POST /finalise", object{"skip_sample": true, "accept_unreviewed": true})
	e.do("DELETE /students/"+gone).refused(409, "exam_finalised")
	e.do("PATCH /students/"+gone, object{"name": "x"}).refused(409, "exam_finalised")
	e.do("POST /students/"+gone+"/merge", object{"into": "s002"}).refused(409, "exam_finalised")
	e.undo(job).refused(409, "exam_finalised")
	e.ok("POST /reopen")

	e.ok("DELETE /students/" + gone)
	for stored, texts := w.stored(t), []string{gone, name, secret}; len(texts) > 0; texts = texts[1:] {
		if strings.Contains(stored, texts[0]) {
			t.Errorf("%s is in the database", texts[0])
		}
	}
	e.undo(job).refused(404, "job_not_found")
	for _, sender := range []client{once, e} {
		sender.submit(batch...).has("receipts.*.outcome", "[rejected unchanged]", "receipts.0.error.code", "student_deleted")
	}
	upload := e.ok("POST /uploads", sheet).has("doubts.0.reason", "deleted").text("upload_id")
	e.do("POST /uploads/"+upload+"/import", object{"otherwise": "new"}).refused(409, "students_in_doubt")
	e.studentsAre("[s002]", "[]")

	e.ok("PUT /roster", object{"students": []object{{"student_id": gone}}})
	e.submit(batch...).has("rejected", 0)
}

func movingAttempts(t *testing.T, w *world) {
	e := w.user(t).choiceBank(2)
	const old = "wrong-9083"
	e.submit(answer(old, "a0", "B"), answer("s002", "b1", "B"), answer("s003", "c2", "B"))
	e.ok("PUT /bank", "item_id,question,max_score,knowledge_points\nP1,练习一,2,a\nP2,练习二,2,b\n")
	e.ok("PUT /bank/results", "student_id,P1,P2\n"+old+",2,\ns002,0,1\n")
	q := e.at(e.base + "/quizzes/" + e.ok("POST /quizzes", object{"title": "小测"}).text("id"))
	q.ok("POST /links", object{"students": []object{{"student_id": "s002"}}})
	q.ok("POST /attempts", object{"student_id": old})
	q.ok("POST /attempts", object{"student_id": "s003"})

	e.ok("POST /students/"+old+"/merge", object{"into": "s002"})
	q.ok("GET /attempts/s002").has("state", "started")
	e.ok("GET /bank").has("students", 1)
	e.do("POST /students/s003/merge", object{"into": "s002"}).refused(409, "two_attempts")
	e.studentsAre("[s002 s003]", "[ ]")
	e.ok("DELETE /students/s002")
	if strings.Contains(w.stored(t), old) {
		t.Error("a deleted student's earlier id is in the database")
	}
}

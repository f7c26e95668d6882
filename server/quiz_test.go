package server_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/internal/service/accounts"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/quizzes"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/servicetest"
	"zhubi/server"
	"zhubi/server/api"
)

func quizScenario(t *testing.T, w *world) {
	for _, scenario := range []struct {
		name string
		run  func(*testing.T, *world)
	}{
		{"diagnoses", quizDiagnoses}, {"written answers", quizWrittenAnswers}, {"retries and restarts", quizRetries}, {"exposure", quizExposure},
		{"parameters", quizParameters}, {"prerequisites", quizPrerequisites},
		{"submit-only", quizSubmitOnly}, {"links", quizLinks}, {"deletion", quizDeletion}, {"in the feed", quizzesInTheFeed},
		{"paper check", paperCheck}, {"design", testDesign},
	} {
		t.Run(scenario.name, func(t *testing.T) { scenario.run(t, w) })
	}
}

func quizRoutesForSubmitters() []string {
	const attempts = "/exams/:exam/quizzes/:quiz/attempts"
	return []string{"POST " + attempts, "GET " + attempts + "/:student/next", "POST " + attempts + "/:student/answers"}
}

func quizBodies() map[string]any {
	const quiz = "POST /exams/:exam/quizzes/:quiz"
	return map[string]any{
		"POST /exams/:exam/quizzes": object{"title": "x"}, quiz + "/links": object{"students": []object{{"student_id": "x"}}},
		quiz + "/attempts": object{"student_id": "x"}, quiz + "/attempts/:student/answers": object{"question_id": "1", "answer": "x"},
		quiz + "/attempts/:student/marks": object{"question_id": "1", "score": 1, "version": 1},
	}
}

// labelledQuiz gives the first question of [paper] a knowledge point, and returns the id of a quiz on it.
func (c client) labelledQuiz() string {
	c.edit(0, object{"knowledge_points": "光合作用"})
	return c.ok("POST /quizzes", object{"title": "小测"}).text("id")
}

func (c client) examOf(questions ...object) client {
	return c.at(api.Prefix + "/exams/" + c.ok("POST /exams", object{"title": "题库", "questions": questions}).text("id"))
}

// choiceBank has n questions on each of the points a, b and c, whose ids start with their point. Every key is B.
func (c client) choiceBank(n int) client {
	var questions []object
	for i := range 3 * n {
		point := "abc"[i%3 : i%3+1]
		questions = append(questions, object{"id": fmt.Sprint(point, i), "question": "选出正确的一项。", "options": []string{"甲", "乙", "丙"},
			"max_score": 2, "reference": "B", "knowledge_points": point})
	}
	return c.examOf(questions...)
}

func (c client) writtenBank() client {
	var questions []object
	for i := range 8 {
		q := paper()[0]
		q["id"], q["knowledge_points"], q["optional"] = fmt.Sprint(i), "光合作用", true
		questions = append(questions, q)
	}
	return c.examOf(questions...)
}

// quiz takes pairs of field and value, and returns a client whose paths are under the new quiz.
func (c client) quiz(fields ...any) client {
	c.t.Helper()
	request := object{"title": "小测"}
	for i := 0; i < len(fields); i += 2 {
		request[fields[i].(string)] = fields[i+1]
	}
	return c.at(c.base + "/quizzes/" + c.ok("POST /quizzes", request).text("id"))
}

func (c client) start(student string) reply {
	c.t.Helper()
	return c.ok("POST /attempts", object{"student_id": student})
}

func (c client) respond(turn reply, text string) reply {
	c.t.Helper()
	return c.do("POST /attempts/"+turn.text("student_id")+"/answers", object{"question_id": turn.get("next_question.id"), "answer": text})
}

// sit answers until the attempt is over, and returns every reply.
func (c client) sit(student string, answerTo func(questionID string) string) (turns []reply) {
	c.t.Helper()
	turn := c.start(student)
	for ; turn.text("state") == "started"; turn = c.respond(turn, answerTo(turn.text("next_question.id"))) {
		turns = append(turns, turn)
	}
	return append(turns, turn.has("state", "finished", "next_question", nil))
}

func knowing(points string) func(string) string {
	return func(questionID string) string {
		if strings.Contains(points, questionID[:1]) {
			return "B"
		}
		return "A"
	}
}

func always(text string) func(string) string { return func(string) string { return text } }

func quizDiagnoses(t *testing.T, w *world) {
	e := w.user(t).choiceBank(10)
	q := e.quiz()
	turns := q.sit("s001", knowing("ac"))
	turns[0].has("next_question.choices", "[A B C]", "next_question.type", "single_choice", "max_items", 15)
	result := q.ok("GET /attempts/s001").has("result.state", "[a c]", "result.stopped", "posterior", "answers.#", len(turns)-1,
		"result.knowledge_points.*.verdict.code", "[mastered not_mastered mastered]")
	asked := strings.Fields(strings.Trim(result.text("answers.*.question_id"), "[]"))
	if slices.Sort(asked); len(slices.Compact(asked)) != len(turns)-1 || len(asked) >= 15 {
		t.Errorf("asked %v in %d turns", asked, len(turns)-1)
	}
	q.start("s001").has("state", "finished")
	q.sit("s002", knowing("a"))
	q.start("s003")
	q.ok("GET ").has("finished", 2, "started", 1, "mastery.*.mastered", "[2 0 1]", "mastery.*.not_mastered", "[0 2 1]")
	q.ok("GET /attempts?limit=2").has("items.*.student_id", "[s001 s002]", "items.1.result.state", "[a]")
	e.ok("GET ").has("tally.answers", 0)
	e.at(api.Prefix).ok("GET /exams?student_id=s002").has("items.#", 1)
	result.has("result.knowledge_points.0.verdict.message", "mastered", "result.knowledge_points.0.verdict.message_zh", "已掌握")
	q.ok("GET /export?format=csv")

	e.quiz("knowledge_points", []string{"B"}).ok("GET ").has("knowledge_points", "[b]", "questions", 10)
	e.ok("GET /quizzes").has("items.#", 2)
	e.do("POST /quizzes", object{"title": "x", "knowledge_points": []string{"z"}}).refused(422, "not_in_syllabus")
	e.do("POST /quizzes", object{"title": "x", "options": object{"stop": "never"}}).refused(422, "bad_quiz_options")
	other := e.at(api.Prefix).exam()
	other.do("POST /quizzes", object{"title": "x"}).refused(422, "no_quiz_questions")
	other.do("GET "+strings.TrimPrefix(q.base, e.base)).refused(404, "quiz_not_found")
}

func quizPrerequisites(t *testing.T, w *world) {
	var questions []object
	for i, point := range []string{"线性表", "栈和队列"} {
		questions = append(questions, object{"id": fmt.Sprint(i), "question": "选出正确的一项。", "options": []string{"甲", "乙", "丙"},
			"max_score": 2, "reference": "B", "knowledge_points": point})
	}
	e := w.user(t).examOf(questions...)
	e.ok("PATCH ", object{"settings": object{"ontologies": []string{"data-structures"}}})
	q := e.quiz("options", object{"max_items": 1})
	q.sit("s001", always("A"))
	q.ok("GET /attempts/s001").has("answers.0.question_id", "0", "result.knowledge_points.1.verdict.code", "not_mastered", "result.notes.*.code",
		"[quiz_unsettled quiz_assumed quiz_inferred]")
}

func quizWrittenAnswers(t *testing.T, w *world) {
	const photo = `<img src="photo.jpg">`
	e := w.user(t).writtenBank()
	q := e.quiz()
	// The quiz keeps the paper that it was made from.
	for i := range 8 {
		e.edit(i, object{"references": []string{offTopic}})
	}
	for text, want := range map[string][]any{reference: {4, "mastered"}, offTopic: {0, "not_mastered"}, "": {0, "not_mastered"}, photo: {nil, "uncertain"}} {
		student := fmt.Sprint("w", len(text))
		q.sit(student, always(text))
		q.ok("GET /attempts/"+student).has("answers.0.score", want[0], "answers.0.answer", text, "result.knowledge_points.0.verdict.code", want[1])
	}
	q.ok(fmt.Sprint("GET /attempts/w", len(reference))).has("answers.0.explanation.points.*.reason", "[matched matched]")

	path := fmt.Sprint("/attempts/w", len(photo))
	unscored := q.ok("GET "+path).has("to_review", 8, "result.knowledge_points.0.mastery", 0.5, "answers.0.status", "unscored")
	mark := func(i int, score float64, version int) reply {
		return q.do("POST "+path+"/marks", object{"question_id": unscored.get(fmt.Sprintf("answers.%d.question_id", i)), "score": score, "version": version})
	}
	mark(0, 4.5, 1).refused(422, "bad_quiz_score")
	mark(0, 0, 1).has("answers.0.score", 0)
	mark(0, 4, 1).refused(409, "version_conflict")
	mark(0, 4, 2).has("answers.0.marks.*.score", "[0 4]", "answers.0.marks.0.by", e.name)
	mark(1, 3.75, 1).has("answers.1.score", 3.75, "to_review", 6, "result.knowledge_points.0.verdict.code", "mastered", "state", "finished")
	q.ok("GET ").has("mastery.0.mastered", 2, "mastery.0.uncertain", 0)

	// A mark that unsettles a finished attempt does not reopen it.
	path = fmt.Sprint("/attempts/w", len(reference))
	unscored = q.ok("GET " + path)
	mark(0, 0, 1).has("state", "finished", "result.next_question_id", nil, "result.stopped", "posterior", "result.knowledge_points.0.verdict.code", "uncertain")
}

func quizRetries(t *testing.T, w *world) {
	q := w.user(t).choiceBank(10).quiz()
	q.do("GET /attempts/s001/next").refused(404, "attempt_not_found")
	first := q.start("s001")
	q.start("s001").has("next_question.id", first.get("next_question.id"))
	q.do("POST /attempts/s001/answers", object{"question_id": "z", "answer": "B"}).refused(409, "question_not_asked")
	q.do("POST /attempts/s001/answers", object{"question_id": first.get("next_question.id"), "text": "B"}).refused(422, "bad_answer")
	q.respond(first, strings.Repeat("长", limits.MaxTextLength+1)).refused(413, "too_long")

	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() { q.respond(first, "B").has("answered", 1) })
	}
	writers.Wait()
	q.respond(first, "A").refused(409, "already_answered")
	second := q.ok("GET /attempts/s001/next")
	third := q.with("Idempotency-Key", "k").respond(second, "B").has("answered", 2)

	restarted := q
	restarted.w = newIdleWorld(t, w.at, server.Config{})
	restarted.ok("GET /attempts/s001/next").has("next_question.id", third.get("next_question.id"))
	restarted.respond(third, "B").has("answered", 3)
	restarted.with("Idempotency-Key", "k").respond(second, "B").has("answered", 2)
	restarted.sit("s001", always("B"))
	q.ok("GET /attempts/s001").has("result.state", "[a b c]", "answers.0.question_id", first.get("next_question.id"))
}

func quizExposure(t *testing.T, w *world) {
	q := w.user(t).choiceBank(4).quiz("options", object{"max_exposure": 0.05})
	first := map[string]string{}
	for i := range 12 {
		first[q.start(fmt.Sprint(i)).text("next_question.id")] = fmt.Sprint(i)
	}
	if len(first) != 12 {
		t.Errorf("12 students began with %d questions", len(first))
	}
	for question, student := range first {
		q.start(student).has("next_question.id", question)
	}
}

func quizParameters(t *testing.T, w *world) {
	e := w.user(t).choiceBank(3)
	e.do("POST /quizzes", object{"title": "x", "parameters": "fitted"}).refused(422, "nothing_to_fit")
	e.quiz().ok("GET ").has("fitted_to", 0)
	var answers []object
	for student := range 40 {
		for i := range 9 {
			id := fmt.Sprint("abc"[i%3:i%3+1], i)
			answers = append(answers, answer(fmt.Sprint(student), id, knowing([]string{"", "a", "bc", "abc", "ac"}[student%5])(id)))
		}
	}
	e.submit(answers...)
	e.quiz("parameters", "assumed").ok("GET ").has("fitted_to", 0)
	q := e.quiz()
	q.ok("GET ").has("fitted_to", 40)
	q.sit("s001", knowing("bc"))
	q.ok("GET /attempts/s001").has("result.state", "[b c]")

	// In these scores, whoever knows b knows c. That is no ground for a verdict on the one that was not asked.
	short := e.quiz("knowledge_points", []string{"b", "c"}, "options", object{"max_items": 1})
	for _, known := range []string{"", "bc"} {
		short.sit("s"+known, knowing(known))
		short.ok("GET /attempts/s"+known).has("result.notes.*.code", "[quiz_unsettled]")
	}
	e.edit(0, object{"references": []string{"C"}})
	e.do("POST /quizzes", object{"title": "x"}).refused(409, "regrade_first")
	e.regrade()
	e.quiz()
}

func quizSubmitOnly(t *testing.T, w *world) {
	room := w.user(t).writtenBank().quiz("show_references", true)
	room.key = servicetest.Key(t, w.service, accounts.NewKey{Name: "room", User: room.name, SubmitOnly: true})
	for _, turn := range append(room.sit("s001", always(reference)), room.ok("GET /attempts/s001/next")) {
		for _, hidden := range []string{halfRight, `"score"`, "master", "reference"} {
			if strings.Contains(turn.Body.String(), hidden) {
				t.Errorf("%s shows %s: %s", turn.request, hidden, turn.Body)
			}
		}
	}
	room.do("GET /attempts/s001").refused(403, "submit_only")
}

func quizLinks(t *testing.T, w *world) {
	q := w.user(t).choiceBank(4).quiz()
	request := object{"students": []object{{"student_id": "s001", "name": "示例甲"}, {"student_id": " s001"}}}
	token := q.with("Idempotency-Key", "k").ok("POST /links", request).has("links.#", 1).text("links.0.token")
	q.with("Idempotency-Key", "k").ok("POST /links", request).has("links.0.student_id", "s001", "links.0.token", nil)
	q.ok("POST /links", request).has("links.#", 0, "kept", "[s001]")
	q.do("POST /links", object{"students": request["students"], "hours": quizzes.MaxLinkHours + 1}).refused(422, "bad_hours")
	if len(token) < 26 || strings.Contains(w.stored(t)+w.log.text(), token) {
		t.Errorf("the token %s is short, stored or logged", token)
	}
	asked := must(w.service.Quizzes.StartByLink(t.Context(), token)).Question.ID
	must(w.service.Quizzes.AnswerByLink(t.Context(), token, asked, "B"))
	ended := func(token string) {
		t.Helper()
		if _, err := w.service.Quizzes.OpenLink(t.Context(), token); refusal.Explain(err).Code != "bad_link" {
			t.Errorf("an ended link gives %v", err)
		}
	}
	request["replace"] = true
	second := q.ok("POST /links", request).text("links.0.token")
	ended(token)
	if turn := must(w.service.Quizzes.StartByLink(t.Context(), second)); turn.Answered != 1 {
		t.Errorf("a new link leads to %+v", turn)
	}
	q.ok("DELETE /links/s001")
	ended(second)
	ended("")
	q.ok("GET /attempts/s001").has("name", "示例甲", "link_works", false, "answers.#", 1)
}

func quizDeletion(t *testing.T, w *world) {
	const example, written, name = "作为样例的独特句子", "测验里的独特句子", "测验学生"
	e := w.user(t).writtenBank()
	for i := range 8 {
		e.submit(answer("model-4417", fmt.Sprint(i), halfRight+example, "teacher_score", 3))
	}
	e.regrade()
	q := e.quiz()
	stored := func(want bool, texts ...string) {
		t.Helper()
		all := w.stored(t)
		for _, text := range texts {
			if strings.Contains(all, text) != want {
				t.Errorf("%s is in the database: %v", text, !want)
			}
		}
	}
	sit := func(q client) {
		q.with("Idempotency-Key", q.base).ok("POST /attempts", object{"student_id": "quiz-5521", "name": name})
		q.sit("quiz-5521", always(halfRight+written))
		stored(true, written, name, "quiz-5521")
	}
	sit(q)
	stored(true, example)
	e.ok("DELETE /students/model-4417")
	stored(false, example, "model-4417")
	for _, remove := range []func(){func() { e.ok("DELETE /students/quiz-5521") }, func() { q.ok("DELETE /attempts/quiz-5521") }, func() { q.ok("DELETE ") }} {
		sit(q)
		remove()
		stored(false, written, name, "quiz-5521")
	}
	sit(e.quiz())
	e.ok("DELETE ")
	stored(false, written, name, "quiz-5521")
}

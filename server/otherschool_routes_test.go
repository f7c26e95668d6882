package server_test

import (
	"time"

	"zhubi/internal/service/feed/feedtest"
	"zhubi/server/api"
)

// This file is the table of [TestAnotherSchool]. A route that has a path parameter listed in [ownedParameters] needs no
// row: it must reply 404, unless a row spells out the same request. Any other route needs a row in [trespasses]. A new
// path parameter needs a value in [stock].

// ownedParameters name things that one school owns, and that no other has by the same id.
func ownedParameters() []string {
	return []string{":exam", ":course", ":job", ":upload", ":quiz", ":key", ":webhook", ":user", ":task", ":appeal"}
}

// secret is in all that the home school writes, and must reach no one else.
const secret = "机密"

// stock gives a school one of everything, and returns what the parameters stand for.
func stock(home client) parameters {
	home.ok("PUT /ontologies/home-terms", secret+"术语\n叶绿体\n")
	home.ok("PUT /thesauruses/home-words", "Aa01A01= "+secret+" 保密\n")
	home.ok("PUT /llm", object{"url": "https://llm.invalid/v1", "model": secret + "模型"})
	colleague := home.ok("POST /users", object{"name": "home-colleague"}).text("name")
	key := home.ok("POST /keys", object{"name": secret + "密钥", "user": colleague}).text("id")

	e := home.exam()
	e.ok("PATCH ", object{"title": secret + "考试"})
	quiz := e.labelledQuiz()
	e.submit(answer("s001", "1", secret+reference, "name", secret+"学生", "attachments", attached("home")))
	e.assign("1", object{"markers": []string{home.name}})
	task := e.desk(home, "1").take(1).text("tasks.0.id")
	e.desk(home, "1").ok("POST /tasks/"+task+"/mark", object{"score": 4, "version": 0})
	course := home.ok("POST /courses", object{"title": secret + "课程"}).text("id")
	home.ok("PUT /courses/"+course+"/exams/"+e.ok("GET ").text("id"), object{})
	e.ok("POST /publication", object{"appeals_until": time.Now().Add(day)})
	e.wait(e.ok("POST /diagnosis")) // the one that publishing started, whose end would move the webhook later on
	return parameters{
		":course": course, ":item": "1",
		":task":   task,
		":appeal": e.ok("POST /appeals", object{"student_id": "s001", "question_id": "1", "reason": secret}).text("id"),
		":exam":   e.ok("GET ").text("id"), ":question": "1", ":student": "s001", ":picture": "1", ":format": "csv",
		":upload":  e.ok("POST /uploads", "student_id,1\ns002,"+secret+"\n").text("upload_id"),
		":job":     e.wait(e.ok("POST /regrades")).text("id"),
		":webhook": home.ok("POST /webhooks", object{"url": feedtest.NewReceiver(home.t).URL, "description": secret}).text("id"),
		":quiz":    quiz,
		":user":    colleague, ":key": key, ":school": home.ok("GET /me").text("school.code"),
		":name": "home-terms", ":thesaurus": "home-words", "*file": "forms.js",
	}
}

// trespass is a request by another school's administrator. Parameters anywhere in it stand for the home school's things.
type trespass struct {
	// request is a route, and may add a query or fill a parameter as in "GET /thesauruses/:name=:thesaurus".
	request string
	status  int
	// body is JSON, a form or an [upload]. By default it is the least that the API's description allows.
	body any
}

func trespasses() []trespass {
	const v1 = " " + api.Prefix
	const question = `{"id": 1, "max_score": 2, "reference": "叶绿体"}`
	return []trespass{
		// What is the same for everyone.
		{"GET /healthz", 200, nil}, {"GET /readyz", 200, nil}, {"GET /openapi.json", 200, nil}, {"GET /docs", 200, nil},
		{"GET /static/*file", 200, nil}, {"GET /templates/:name=terms", 200, nil},

		// What concerns the whole server.
		{"GET /metrics", 403, nil},
		{"GET /model", 403, nil}, {"POST /model/install", 403, nil}, {"POST /model/stop", 403, nil}, {"POST /model/remove", 403, nil},
		{"GET" + v1 + "/schools", 403, nil}, {"POST" + v1 + "/schools", 403, nil},
		{"GET" + v1 + "/schools/:school", 403, nil}, {"PATCH" + v1 + "/schools/:school", 403, `{"disabled": true}`}, {"DELETE" + v1 + "/schools/:school", 403, nil},
		{"POST" + v1 + "/schools/:school/invitations", 403, nil},
		{"GET" + v1 + "/schools/:school/users", 403, nil}, {"POST" + v1 + "/schools/:school/users", 403, nil}, {"PATCH" + v1 + "/schools/:school/users/:user", 403, nil},
		{"GET" + v1 + "/schools/:school/keys", 403, nil}, {"POST" + v1 + "/schools/:school/keys", 403, nil}, {"DELETE" + v1 + "/schools/:school/keys/:key", 403, nil},
		{"GET /schools", 403, nil}, {"POST /schools", 403, "code=x"}, {"POST /schools/change", 403, "school=:school&code=x&name=x"},
		{"POST /schools/invite", 403, "school=:school"}, {"POST /schools/delete", 403, "school=:school"},

		// Signing in.
		{"POST" + v1 + "/setup", 401, `{"token": "zu_x", "name": "x", "password": "` + password + `"}`},
		{"POST" + v1 + "/session", 401, `{"school": ":school", "name": ":outsider", "password": "` + password + `"}`},
		{"POST /login", 401, "school=:school&name=:outsider&password=" + password},
		{"GET /login", 303, nil}, {"GET /setup", 303, nil}, {"POST /setup", 401, "token=zu_x&name=x&password=" + password + "&again=" + password},
		{"DELETE" + v1 + "/session", 204, nil}, {"POST /logout", 303, nil},
		{"GET" + v1 + "/me", 200, nil}, {"GET /", 303, nil}, {"GET /account", 200, nil},
		{"PUT" + v1 + "/me/password", 401, `{"old_password": "x", "new_password": "` + password + `"}`},
		{"POST /account/password", 401, "old=x&password=" + password + "&again=" + password},

		// Users and keys.
		{"GET" + v1 + "/users", 200, nil}, {"GET" + v1 + "/keys", 200, nil}, {"GET /admin", 200, nil}, {"GET /admin/keys", 200, nil},
		{"POST" + v1 + "/users", 201, nil}, {"POST /admin/users", 303, "name=y&role=teacher&password=" + password},
		{"POST" + v1 + "/keys", 404, `{"name": "x", "user": ":user"}`}, {"POST /admin/keys", 404, "name=x&user=:user"},
		{"POST /admin/keys/revoke", 404, "id=:key"},
		{"POST /admin/users/change", 404, "name=:user&role=teacher&disabled=on"},
		{"POST /admin/users/handover", 404, "name=:user&to=:outsider"}, {"POST /admin/users/handover", 404, "name=:outsider&to=:user"},
		{"POST" + v1 + "/users/:user=:outsider/handover", 404, `{"to": ":user"}`},

		// The language model. The outsider's school has none.
		{"GET" + v1 + "/llm", 200, nil}, {"PUT" + v1 + "/llm", 422, nil}, {"DELETE" + v1 + "/llm", 204, nil}, {"POST" + v1 + "/llm/test", 409, nil},
		{"GET /llm", 200, nil}, {"POST /llm", 422, "url=x&model=x"}, {"POST /llm/test", 409, nil}, {"POST /llm/remove", 303, nil},

		// Events.
		{"GET" + v1 + "/events", 200, nil}, {"GET" + v1 + "/events?exam_id=:exam", 200, nil}, {"GET" + v1 + "/events?all_exams=true", 200, nil},
		{"GET" + v1 + "/webhooks", 200, nil}, {"GET /admin/webhooks", 200, nil},
		{"POST" + v1 + "/webhooks", 404, `{"url": "x", "user": ":user"}`}, {"POST /admin/webhooks", 404, "url=x&user=:user"},

		// Courses.
		{"GET" + v1 + "/courses", 200, nil}, {"POST" + v1 + "/courses", 201, nil},
		{"GET /courses", 200, nil}, {"POST /courses", 303, "title=x"}, {"POST /exams", 404, "title=x&course=:course"},

		// Exams.
		{"GET" + v1 + "/assignments", 200, nil},
		{"GET" + v1 + "/exams", 200, nil}, {"GET" + v1 + "/exams?student_id=:student", 200, nil}, {"GET /exams", 200, nil},
		{"POST" + v1 + "/exams", 404, `{"title": "x", "settings": {"ontologies": [":name"]}}`}, {"POST /exams", 404, "title=x&from=:exam"},
		{"PATCH" + v1 + "/exams/:exam=:ownExam", 404, `{"settings": {"thesaurus": ":thesaurus"}}`},
		{"POST" + v1 + "/exams/:exam=:ownExam/handover", 404, `{"to": ":user"}`}, {"POST /exams/:exam=:ownExam/handover", 404, "to=:user"},
		{"POST /exams/:exam=:ownExam/share", 404, "user=:user&access=view"},
		{"POST /exams/:exam=:ownExam/quizzes/:quiz/links", 404, "student=:student"},
		{"POST /exams/:exam=:ownExam/quizzes/:quiz/attempt/mark", 404, "student=:student&question=1&score=1"},
		{"POST /exams/:exam=:ownExam/publish/appeals", 404, "appeal=:appeal&reply=x"},
		{"GET /result?token=x", 200, nil}, {"POST /result", 404, "token=x"}, {"POST /result/picture", 404, "token=x&id=x"}, {"POST /result/appeal", 404, "token=x&q=1&reason=x"},
		{"POST /example", 303, nil},
		{"GET /quiz?token=x", 200, nil}, {"POST /quiz", 404, "token=x"}, {"POST /quiz/start", 404, "token=x"}, {"POST /quiz/answer", 404, "token=x&answer=B"},

		// What names a dictionary.
		{"POST" + v1 + "/grade", 404, `{"ontologies": [":name"], "questions": [` + question + `], "answers": [{"question_id": 1, "answer": "x"}]}`},
		{"POST" + v1 + "/segment", 404, `{"ontologies": [":name"], "text": "x"}`},
		{"POST" + v1 + "/similarity", 404, `{"thesaurus": ":thesaurus", "words": ["a", "b"]}`},
		{"POST" + v1 + "/design", 404, `{"ontologies": [":name"]}`}, {"POST" + v1 + "/design/sheet", 200, `{"items": [["x"]]}`},
		{"GET /design", 200, nil}, {"POST /design", 404, "source=ontology&ontology=:name"}, {"POST /design/sheet", 200, `items=[["x"]]`},
		{"GET" + v1 + "/ontologies", 200, nil}, {"GET" + v1 + "/thesauruses", 200, nil}, {"GET /ontologies", 200, nil},
		{"GET" + v1 + "/ontologies/:name", 404, nil}, {"GET" + v1 + "/ontologies/:name/check", 404, nil}, {"DELETE" + v1 + "/ontologies/:name", 404, nil},
		{"GET" + v1 + "/thesauruses/:name=:thesaurus", 404, nil}, {"DELETE" + v1 + "/thesauruses/:name=:thesaurus", 404, nil},
		{"GET /ontologies/report?name=:name", 404, nil}, {"POST /ontologies/report", 404, "name=:name"},
		{"GET /ontologies/browse?name=:name", 404, nil}, {"GET /ontologies/branch?name=:name", 404, nil},
		{"POST /ontologies/similarity", 404, "name=:name&first=a&second=b"}, {"POST /ontologies/delete", 404, "kind=ontology&name=:name"},
		{"GET /ontologies/trial", 200, nil}, {"GET /ontologies/draft?exam=:exam", 404, nil}, {"POST /ontologies/trial", 404, upload{"exam=:exam", "光能"}},
		{"POST /ontologies/trial", 404, "exam=:ownExam&stored=:name"}, {"GET" + v1 + "/exams/:exam=:ownExam/ontologies/:name/trial", 404, nil},
		{"POST" + v1 + "/ontologies/:name/check", 200, "光能"}, {"POST /ontologies/check", 200, upload{"name=:name", "光能"}},

		// These come last, since they give the outsider's school things of the same names.
		{"POST /ontologies", 303, upload{"kind=ontology&name=:name", "光能"}},
		{"PUT" + v1 + "/ontologies/:name", 200, "水"}, {"PUT" + v1 + "/thesauruses/:name=:thesaurus", 200, "Aa01A01= 甲 乙\n"},
	}
}

package server_test

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"zhubi/examples"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/sheet/questionsheet"
	"zhubi/ontology"
	"zhubi/server/api"
)

func payloads(t *testing.T, w *world) {
	r := w.user(t).ok("POST /grade", "\uFEFF"+`{"platform": "x", "questions": [
		{"id": 1, "question": "简述光合作用。", "max_score": "4", "reference": "`+reference+`", "type": "简答题", "difficulty": 3},
		{"question_id": 2.0, "max_score": 2, "options": ["铁", "铜", "木头"], "reference": ["A", "B"], "type": "multi"},
		{"id": "3", "max_score": 2, "references": "对", "type": 7}],
	"answers": [
		{"student_id": 12345678901234567890, "question_id": "1", "answer": "`+reference+`", "submitted": {"at": 1}},
		{"student_id": "s2", "question_id": 2, "answer": ["B", "A"]},
		{"student_id": "s2", "question_id": 3, "answer": true},
		{"student_id": "s3", "question_id": 1, "answer": null},
		{"student_id": "s4", "question_id": 1, "absent": true},
		{"student_id": "s5", "question_id": 1, "text": "misspelt field"},
		{"answer": {"a": 1}, "student_id": "s6", "question_id": 1},
		{"student_id": "s7", "question_id": 9, "answer": "x"},
		{"student_id": "s8", "question_id": 1, "answer": "x", "teacher_score": 5},
		17, null]}`)
	r.has("results.*.status", "[auto auto auto blank absent rejected rejected rejected rejected rejected rejected]",
		"results.*.score", "[4 2 2 0 <nil> <nil> <nil> <nil> <nil> <nil> <nil>]",
		"results.*.error.code", "[<nil> <nil> <nil> <nil> <nil> bad_answer bad_answer unknown_question mark_out_of_range bad_answer bad_answer]",
		"results.0.student_id", "12345678901234567890", "results.6.student_id", "s6", "results.0.type", "subjective", "results.1.type", "multiple_choice",
		"warnings.*.code", "[unknown_type]", "versions.grader", grader.Version, "versions.thesaurus.name", "core")
}

func badRequests(t *testing.T, w *world) {
	c := w.user(t)
	good := object{"questions": paper(), "answers": []object{answer("s001", "1", reference)}}
	gbk := must(simplifiedchinese.GBK.NewEncoder().Bytes(must(json.Marshal(good))))
	c.do("POST /grade", `{"questions":`).refused(400, "bad_json")
	c.do("POST /segment", `{"text":`).refused(400, "bad_json")
	c.do("POST /grade", "").refused(400, "empty_body")
	c.do("POST /grade", gbk).refused(400, "bad_json")
	c.do("POST /grade", `[]`).refused(422, "invalid_request")
	c.do("POST /grade", `{}`).refused(422, "missing_field")
	c.do("POST /grade", `{"questions": [{"id": 1, "max_score": "NaN"}]}`).refused(422, "invalid_request")
	c.do("POST /grade", `{"questions": [{"id": 1}]}`).refused(422, "bad_max_score")
	c.do("POST /grade", `{"questions": [{"id": 1, "max_score": 1}, {"id": "1", "max_score": 1}]}`).refused(422, "repeated_question")
	c.do("POST /grade", object{"questions": paper(), "method": "magic"}).refused(422, "bad_choice")
	c.do("POST /grade", object{"questions": paper(), "ontologies": []string{"none"}}).refused(404, "dictionary_not_found")
	c.do("POST /grade", object{"questions": paper(), "answers": make([]struct{}, limits.MaxBatch+1)}).refused(413, "too_many")
	c.do("POST /grade", object{"questions": []object{{"id": 1, "max_score": 1, "references": make([]int, 2000)}}}).refused(422, "invalid_request")
	c.with("Content-Type", "text/xml").do("POST /grade", good).refused(415, "unsupported_media_type")
	c.do("POST /segment", strings.Repeat(" ", 1<<20)).refused(413, "too_large")
	c.do("POST /segment", io.MultiReader(strings.NewReader(strings.Repeat(" ", 1<<20)))).refused(413, "too_large")
	c.do("GET /grade").refused(405, "method_not_allowed")
	c.do("GET /nothing").refused(404, "route_not_found")
	c.do("GET /exams?cursor=!").refused(422, "bad_cursor")
	c.do("GET /exams?student=s001").refused(422, "invalid_request")

	e := c.exam()
	e.do("POST /answers", `{"answer": []}`).refused(422, "missing_field")
	e.submit(answer("s001", "1", strings.Repeat("长", limits.MaxAnswerBytes/3+1)), answer("", "1", "x"), answer("s002", "1", "x", "revision", -1),
		answer("s003", "1", strings.Repeat("长", grader.MaxAnswerLength+1))).
		has("receipts.*.error.code", "[too_large missing_field bad_revision <nil>]", "receipts.3.status", "unscored", "rejected", 3)
	// A mark without a score must not pass for removing one.
	e.do("POST /marks", `{"marks": [{"student_id": "s003", "question_id": "1", "version": 1}]}`).refused(422, "invalid_request")
}

func exampleFile(name string) string {
	return string(must(examples.Files.ReadFile(examples.PowerSystems + "/" + name)))
}

// example creates the example exam, without its answers.
func (c client) example() client {
	c.t.Helper()
	created := c.ok("POST /exams", object{"title": "示例", "settings": object{"ontologies": []string{examples.PowerSystems}}})
	e := c.at(api.Prefix + "/exams/" + created.text("id"))
	e.ok("PUT /question-sheet", exampleFile("questions.csv"))
	return e
}

// asThePipelineScores compares every way of getting a score with the command line's, explanations and all.
func asThePipelineScores(t *testing.T, w *world) {
	questions, _, err := questionsheet.Read("", strings.NewReader(exampleFile("questions.csv")))
	all, _, answersErr := answersheet.Read("", strings.NewReader(exampleFile("answers.csv")), questions, answersheet.Options{})
	if err != nil || answersErr != nil {
		t.Fatal(err, answersErr)
	}
	answers := all[:6*len(questions)]
	var posted []object
	var rows [][]any
	for i, a := range answers {
		var mark any
		if i < 2*len(questions) && i%3 == 0 {
			answers[i].TeacherScore, mark = new(1.25), 1.25
		}
		posted = append(posted, answer(a.Student.ID, a.QuestionID, a.Text, "name", a.Student.Name, "class", a.Student.Class, "teacher_score", mark))
		rows = append(rows, []any{a.Student.ID, a.Student.Name, a.Student.Class, a.QuestionID, a.Text, mark})
	}
	g := must(grader.New(grader.Config{Segmenter: must(servicetest.Segmenter()), Ontology: ontology.New(must(ontology.Bundled(examples.PowerSystems)))}))
	scores := must(must(must(exam.NewPaper(t.Context(), g, questions)).WithMarks(t.Context(), answers)).Grade(t.Context(), answers))
	var want []object
	if err := json.Unmarshal(must(json.Marshal(scores)), &want); err != nil {
		t.Fatal(err)
	}
	compare := func(how string, results any) {
		if len(results.([]any)) != len(want) {
			t.Fatalf("%s: %d results, want %d", how, len(results.([]any)), len(want))
		}
		for i, result := range results.([]any) {
			for _, field := range []string{"student_id", "name", "question_id", "score", "max_score", "type", "status", "needs_review", "confidence", "points", "calibration"} {
				if got := result.(object)[field]; !reflect.DeepEqual(got, want[i][field]) {
					t.Fatalf("%s: result %d has %s %v, want %v", how, i, field, got, want[i][field])
				}
			}
		}
	}

	c := w.user(t)
	uploaded, submitted := c.example(), c.example()
	compare("stateless", c.ok("POST /grade", object{
		"questions": uploaded.ok("GET /questions").get("questions"), "answers": posted, "ontologies": []string{examples.PowerSystems},
	}).get("results"))
	var file strings.Builder
	if err := sheet.WriteTable(&file, sheet.CSV, []string{"student_id", "name", "class", "question_id", "answer", "teacher_score"}, rows); err != nil {
		t.Fatal(err)
	}
	uploaded.importSheet(file.String())
	compare("uploaded", uploaded.ok("GET /export?format=json").get("results"))
	uploaded.ok("GET ").has("pending.marked", "[]")
	submitted.submit(posted...)
	submitted.regrade()
	compare("submitted and regraded", submitted.ok("GET /export?format=json").get("results"))
}

func words(t *testing.T, w *world) {
	c, pack := w.user(t), []string{examples.PowerSystems}
	c.ok("POST /segment", object{"text": "<b>无功功率</b>，5kV", "ontologies": pack}).
		has("tokens.*.text", "[无功功率 ， 5kV]", "tokens.*.kind", "[term punctuation quantity]", "tokens.0.start", 3)
	c.ok("POST /similarity", object{"words": []string{"电脑", "电脑"}}).has("similarity", 1, "source", "thesaurus")
	c.ok("POST /similarity", object{"words": []string{"有功功率", "无功功率"}, "ontologies": pack}).has("source", "ontology", "path.0.from", "有功功率")
	c.do("POST /similarity", object{"words": nil}).refused(422, "invalid_request")
}

package server_test

import (
	"fmt"
	"testing"
)

func paperCheck(t *testing.T, w *world) {
	teacher := w.user(t)
	choice := func(id string, points ...string) object {
		return object{"id": id, "question": "选出正确的一项。", "max_score": 1, "reference": "B", "type": "single_choice", "knowledge_points": points}
	}
	// Without a, a right-or-wrong question on both points says nothing of b.
	e := teacher.examOf(choice("1", "a"), choice("2", "a", "b"))
	e.ok("GET /completeness").has("complete", false, "unclear", "[b]", "add.*.knowledge_points", "[[b]]", "confused.0.states", "[[] [b]]")
	e.do("GET /completeness?model=hocdf").refused(422, "bad_model")
	e.ok("PUT /questions/3", choice("3", "b"))
	e.ok("GET /completeness?model=dina").has("complete", true, "model", "dina")
	picked := e.ok("GET /shortest-test").has("question_ids", "[1 3]", "complete", true)
	// Each of two points is missed with a mean chance of 0.075.
	if pmr := picked.get("accuracy.pmr").(float64); pmr < 0.82 || pmr > 0.89 || picked.get("whole_paper_accuracy.pmr").(float64) < pmr-0.02 {
		t.Errorf("the accuracies are %s", picked.Body)
	}
	e.do("GET /shortest-test?max_error=2").refused(422, "bad_simulation")
	if !testing.Short() {
		var bank []object
		for i := range 500 {
			bank = append(bank, choice(fmt.Sprint(i), fmt.Sprint("p", i%16), fmt.Sprint("p", i/16%16)))
		}
		teacher.examOf(bank...).ok("GET /shortest-test").has("question_ids.#", 16, "whole_paper_accuracy", nil)
	}
	teacher.exam().do("GET /completeness").refused(422, "no_knowledge_points")
}

func testDesign(t *testing.T, w *world) {
	teacher := w.user(t)
	link := func(before, point string) object { return object{"prerequisite": before, "knowledge_point": point} }
	diamond := []object{link("a", "b"), link("a", "c"), link("b", "d"), link("c", "d")}
	once := teacher.ok("POST /design", object{"hierarchy": diamond}).has("states", 6, "structured.#", 2, "structured.0.items.#", 2, "accuracy.#", 2)
	thrice := teacher.ok("POST /design", object{"hierarchy": diamond, "copies": 3})
	if once.get("accuracy.0.pmr").(float64) >= thrice.get("accuracy.0.pmr").(float64) {
		t.Errorf("one copy gives %s, and three %s", once.text("accuracy"), thrice.text("accuracy"))
	}
	teacher.ok("POST /design", object{"hierarchy": diamond, "all": true}).has("structured.#", 2, "accuracy.#", 0)
	teacher.ok("POST /design", object{"ontologies": []string{"data-structures"}, "knowledge_points": []string{"线性表", "栈和队列"}}).has("states", 3)
	teacher.do("POST /design", object{}).refused(422, "no_knowledge_points")
	teacher.do("POST /design", object{"hierarchy": diamond, "copies": 1000}).refused(422, "bad_copies")
	teacher.do("POST /design", object{"hierarchy": diamond, "ontologies": []string{"data-structures"}}).refused(422, "two_hierarchies")
	teacher.do("POST /design", object{"hierarchy": []object{link("a", "")}}).refused(422, "missing_field")
	if r := teacher.do("POST /design", object{"hierarchy": append(diamond, link("d", "a"))}); r.Code != 422 {
		t.Errorf("a cycle gives %d %s", r.Code, r.Body)
	}
}

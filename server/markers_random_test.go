package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
)

// anyOrderOfActs has everyone act at random on stale views. No act may fail, and the work must still come to an end in
// which every answer has a mark that somebody gave, or one between two such.
func anyOrderOfActs(t *testing.T, w *world) {
	texts := []string{halfRight, halfRight + "。", reference, offTopic}
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 1))
		e, a, b := shared(t, w, object{"mode": "double"}, texts...)
		c := e.desk(w.user(t), "1")
		desks, read := []desk{a, b, c, e.bench(e)}, map[string][]any{}
		for step := range 120 {
			d, student := desks[random.IntN(len(desks))], fmt.Sprintf("s%03d", 1+random.IntN(len(texts)))
			var r reply
			switch n, tasks := random.IntN(20), read[d.name]; {
			case n == 0:
				r = e.assign("1", object{"mode": []string{"single", "double", "machine"}[random.IntN(3)], "limit": random.IntN(3), "markers": []string{a.name, b.name, c.name}[random.IntN(2):]})
			case n == 1:
				r = e.mark(student, "1", []any{nil, nil, 2}[random.IntN(3)])
			case n == 2:
				r = e.submit(answer(student, "1", texts[random.IntN(len(texts))], "revision", step+2))
			case n == 3:
				r = d.do("DELETE /tasks" + d.query)
			case n < 9 || len(tasks) == 0:
				r = d.do("POST /tasks"+d.query, object{"limit": 2})
				served, _ := r.get("tasks").([]any)
				read[d.name] = append(tasks[max(len(tasks)-2, 0):], served...)
			default:
				i := random.IntN(len(tasks))
				if n < 12 {
					r = d.try("undo", tasks[i].(object), object{})
				} else {
					r = d.try("mark", tasks[i].(object), object{"score": 1 + random.IntN(3)})
				}
				if r.Code == http.StatusOK {
					tasks[i] = r.get("task")
				}
			}
			if r.Code >= 500 || r.Code == http.StatusUnprocessableEntity {
				t.Fatalf("seed %d, step %d: %s: %s", seed, step, r.request, r.Body)
			}
		}
		for _, d := range slices.Concat(desks, desks) {
			for tasks := []any{nil}; len(tasks) > 0; {
				tasks, _ = d.do("POST /tasks" + d.query).get("tasks").([]any)
				for _, task := range tasks {
					d.act("mark", task.(object), object{"score": 1 + random.IntN(3)})
				}
			}
		}
		e.ok("GET /questions/1/markers").has("stages.settled", len(texts))
		for _, score := range e.ok("GET /scores").get("items.*.score").([]any) {
			if score.(float64) < 1 || score.(float64) > 3 {
				t.Errorf("seed %d: nobody gave %v", seed, score)
			}
		}
		e.ok("POST /finalise", object{"skip_sample": true})
	}
}

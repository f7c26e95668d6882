package server_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"
)

func scoresByPart(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.ok("PUT /questions/3", object{"question": "（1）放大镜是____透镜。（2分）（2）画出光路。（4分）", "max_score": 6,
		"references": []string{"（1）【知识点：透镜】凸（2）见右图"}})
	e.regrade()
	e.ok("GET /questions/3/rubric").has("parts.*.label", "[1 2]", "parts.*.max_score", "[2 4]", "passed_over", "[见右图]")
	e.submit(answer("s001", "3", "（1）凸（2）已画在答题卡上"))
	e.score("s001", "3").has("score", 2, "flags", "[incomplete]", "parts.*.scored", "[true false]", "parts.0.knowledge_points", "[透镜]", "points.0.part", "1")

	everything := object{"skip_sample": true, "accept_unreviewed": true, "ignore_edits": true}
	e.do("POST /finalise", everything).refused(409, "incomplete_answers")
	e.mark("s001", "3", 5)
	e.ok("POST /finalise", everything)
	book := must(excelize.OpenReader(bytes.NewReader(e.ok("GET /export?format=xlsx").Body.Bytes())))
	if rows := must(book.GetRows("小题得分")); fmt.Sprint(rows[0][5:], rows[1][5:]) != "[3(1)（2分） 3(2)（4分）] [2 3]" {
		t.Errorf("the workbook has %q", rows)
	}
}

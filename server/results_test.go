package server_test

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"fmt"
	"mime"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/snappy"
	"github.com/xuri/excelize/v2"

	"zhubi/internal/service/storage"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server/api"
)

func diagnosis(t *testing.T, w *world) {
	c := w.user(t)
	var questions, answers []object
	for q := range 8 {
		questions = append(questions, object{"id": q + 1, "max_score": 1, "reference": "A", "knowledge_points": []string{"甲", "乙"}[q%2]})
		for s := range 24 {
			// The two lowest bits of a student's number say which points they hold.
			answers = append(answers, answer(fmt.Sprintf("s%03d", s), fmt.Sprint(q+1), []string{"B", "A"}[s>>(q%2)&1], "class", s/12))
		}
	}
	e := c.at(c.base + "/exams/" + c.ok("POST /exams", object{"title": "诊断", "questions": questions}).text("id"))
	e.submit(answers...)
	e.do("GET /diagnosis").refused(404, "no_diagnosis")
	e.do("POST /diagnosis", object{"model": "none"}).refused(422, "bad_choice")
	e.ok("PUT /bank", "item_id,question,max_score,knowledge_points\nP1,练习一,2,甲\nP2,练习二,2,乙\n").has("items", 2, "labelled", 2)
	e.ok("PUT /bank/results", "student_id,P1,P2\ns001,2,\nearlier,0,1\n").has("students", 2)
	e.wait(e.ok("POST /diagnosis", object{"model": "dina"})).has("state", "done")

	e.ok("GET /diagnosis").has("model", "dina", "stale", false, "overall.students", 24, "classes.#", 2, "notes.0.code", "draft")
	student := e.ok("GET /diagnosis/students/s001").has("total", 4, "stale", false, "mastery.*.knowledge_point", "[甲 乙]", "mastery.*.level", "[mastered weak]", "study_first", "[乙]")
	if items := student.text("recommendations.*.item_id"); !strings.Contains(items, "P2") {
		t.Errorf("the bank's item on the weak point is not among %s", items)
	}
	e.ok("GET /diagnosis/students?class=1&limit=3").has("items.*.student_id", "[s012 s013 s014]", "items.2.mastery.*.level", "[weak mastered]")
	e.mark("s001", "1", 0)
	e.ok("GET /diagnosis").has("stale", true)
	e.ok("GET /diagnosis/students/s001").has("stale", true)
	e.ok("GET /diagnosis/students").has("items.0.stale", true)
	if page := e.ok("GET /export?format=report.html").Body.String(); !strings.Contains(page, "诊断（草稿）") || !strings.Contains(page, "练习二") {
		t.Error("the report lacks its label, or the bank's practice")
	}
	if sheets := must(excelize.OpenReader(e.ok("GET /export?format=report.xlsx").Body)).GetSheetList(); len(sheets) < 6 || sheets[0] != "成绩（草稿）" {
		t.Errorf("the report's sheets are %v", sheets)
	}
	e.ok("DELETE /students/earlier")
	e.ok("GET /bank").has("students", 1)
}

func finalising(t *testing.T, w *world) {
	e := w.user(t).exam()
	e.submit(answer("s001", "1", "[图片]"), answer("s002", "1", "=1+1"), answer("s001", "2", "B"), answer("s002", "2", "A"))
	e.mark("s002", "1", 1)
	e.mark("s002", "1", nil)
	export := func(format string) (name string, body []byte) {
		r := e.ok("GET /export?format=" + format)
		_, parameters, _ := mime.ParseMediaType(r.Header().Get("Content-Disposition"))
		return parameters["filename"], r.Body.Bytes()
	}
	const label = "draft, not finalised: 1 unscored and 1 unreviewed answers"
	name, body := export("csv")
	rows := must(csv.NewReader(bytes.NewReader(body)).ReadAll())
	if last := len(rows[0]) - 1; name != "示例考试（草稿）-成绩.csv" || rows[0][0] != "\uFEFFstudent_id" || rows[0][last] != "draft" || rows[4][last] != label {
		t.Errorf("%s: %q", name, rows)
	}
	e.ok("GET /export?format=json").has("warnings.0.message", label)
	_, body = export("xlsx")
	book := must(excelize.OpenReader(bytes.NewReader(body)))
	if about := fmt.Sprint(must(book.GetRows("说明"))); !strings.Contains(about, "草稿，尚未定稿：1 份作答待评分，1 份未复核") || len(must(book.GetRows("成绩（草稿）"))) != 3 {
		t.Errorf("the workbook says %s", about)
	}

	everything := object{"skip_sample": true, "accept_unreviewed": true, "ignore_edits": true}
	e.do("POST /finalise", everything).refused(409, "unscored_answers")
	e.mark("s001", "1", 3)
	e.do("POST /finalise").refused(409, "unreviewed_answers")
	e.mark("s002", "1", 0)
	e.edit(1, object{"question": "改过的题干"})
	e.do("POST /finalise").refused(409, "edits_pending")
	e.regrade()
	e.do("POST /finalise").refused(409, "sample_unchecked")
	drawn := e.ok("POST /sample").has("answers.*.question_id", "[2 2]", "checked", 0).text("answers.*.student_id")
	e.mark("s001", "2", 2)
	e.do("POST /finalise").refused(409, "sample_unchecked")
	e.mark("s002", "2", 2)
	e.ok("POST /sample").has("answers.*.student_id", drawn, "checked", 2, "large_errors", 1)
	e.ok("POST /finalise").has("finalised_by", e.name)

	for request, body := range map[string]any{
		"POST /answers": object{"answers": []object{answer("s003", "2", "B")}}, "POST /marks": marking("s001", "1", 1, e.score("s001", "1").get("version")),
		"POST /marks/undo": "", "POST /regrades": "", "POST /uploads": "x", "PUT /questions/3": object{"max_score": 1}, "PUT /roster": object{"students": []object{}},
	} {
		e.do(request, body).refused(409, "exam_finalised")
	}
	name, body = export("xlsx")
	totals := must(must(excelize.OpenReader(bytes.NewReader(body))).GetRows("成绩"))
	if _, text := export("csv"); name != "示例考试-成绩.xlsx" || totals[1][3] != "5" || totals[2][3] != "2" || bytes.Contains(text, []byte("draft")) {
		t.Errorf("%s: %v; %s", name, totals, text)
	}
	e.ok("POST /reopen").has("finalised_at", nil)
	e.submit(answer("s003", "2", "B"))
	e.ok("POST /finalise", everything)
}

// database opens the server's database beside it. The caller closes it.
func (w *world) database() *sql.DB {
	if w.at.URL == "" {
		return must(sql.Open("sqlite", filepath.Join(w.at.Folder, store.FileName)))
	}
	return must(sql.Open("pgx", w.at.URL))
}

// stored returns everything in the database, unpacked, and on SQLite the raw bytes of its files too.
func (w *world) stored(t *testing.T) string {
	var all strings.Builder
	list := `SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()`
	if w.at.URL == "" {
		list = `SELECT name FROM sqlite_master WHERE type = 'table'`
	}
	db := w.database()
	defer db.Close()
	read := func(query string) (cells []string) {
		rows := must(db.QueryContext(t.Context(), query))
		defer rows.Close()
		for rows.Next() {
			var row []any
			for range must(rows.Columns()) {
				row = append(row, new([]byte))
			}
			_ = rows.Scan(row...) // a time may not convert, and holds nothing of a student's
			for _, cell := range row {
				unpacked, _ := snappy.Decode(nil, unpackable(*cell.(*[]byte)))
				cells = append(cells, string(*cell.(*[]byte))+string(unpacked))
			}
		}
		return cells
	}
	for _, table := range slices.DeleteFunc(read(list), func(table string) bool { return table == "dictionaries" }) {
		all.WriteString(strings.Join(read("SELECT * FROM "+table), "\n"))
	}
	if w.at.URL == "" {
		// Read by another process, since closing a file here would drop this process's locks on it.
		source := filepath.Join(w.at.Folder, store.FileName)
		all.Write(must(exec.Command("cat", source, source+"-wal").Output()))
	}
	return all.String()
}

// unpackable keeps text from being taken for the length of something huge.
func unpackable(cell []byte) []byte {
	if size, err := snappy.DecodedLen(cell); err != nil || size > 100*len(cell) {
		return nil
	}
	return cell
}

func deletion(t *testing.T, w *world) {
	e := w.user(t).exam()
	const gone, name, secret, other = "gone-7731", "待删学生", "独一无二的句子", "另一人的独特说法"
	e.with("Idempotency-Key", "k").submit(answer(gone, "1", halfRight+secret, "name", name), answer("s002", "1", halfRight+other))
	e.submit(answer(gone, "1", halfRight+"，"+secret+"啊", "revision", 2))
	e.mark(gone, "1", 3)
	e.regrade()
	e.wait(e.ok("POST /diagnosis"))
	e.wait(e.ok("POST /regrades"))
	e.ok("POST /uploads", "student_id,第1题\n"+gone+","+secret+"\n")
	before := e.score("s002", "1").has("calibration.nearest.0.id", gone).get("score")
	check := func(want bool, texts ...string) {
		t.Helper()
		stored := w.stored(t)
		for _, text := range texts {
			if strings.Contains(stored, text) != want {
				t.Errorf("%s is in the database: %v", text, !want)
			}
		}
	}
	check(true, gone, name, secret, other)

	e.ok("DELETE /students/" + gone)
	check(false, gone, name, secret)
	e.score("s002", "1").has("score", before, "calibration.nearest.#", 0)
	e.submit(answer("s003", "1", halfRight+other))
	e.score("s003", "1").has("calibration", nil)
	e.do("DELETE /students/"+gone).refused(404, "student_not_found")

	e.ok("DELETE ")
	check(false, other)
	// The exam's id outlives it only in the news of its deletion, until that expires.
	e.at(api.Prefix).ok("GET /events").has("items.*.type", "[exam.deleted]")
	db := storage.New(storetest.Open(t, w.at), time.Now)
	if err := db.Erased(t.Context(), db.Write(t.Context(), func(tx *store.Tx) error { return tx.ExpireEvents(db.Now()) })); err != nil {
		t.Fatal(err)
	}
	check(false, filepath.Base(e.base))
	e.do("GET ").refused(404, "exam_not_found")
}

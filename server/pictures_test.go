package server_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/llm"
	"zhubi/internal/llm/llmtest"
	"zhubi/internal/picture"
	"zhubi/internal/picture/picturetest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

func attached(labels ...string) (list []object) {
	for _, label := range labels {
		list = append(list, object{"data": picturetest.PNG(label)})
	}
	return list
}

func pictureID(label string) string {
	return must(picture.Identify(picture.File{Data: picturetest.PNG(label)})).ID
}

func (c client) picture(student, question, label string) reply {
	return c.do("GET /students/" + student + "/scores/" + question + "/attachments/" + pictureID(label))
}

// hasPictures checks an answer's pictures, in order and to the byte.
func (c client) hasPictures(student, question string, labels ...string) reply {
	c.t.Helper()
	score := c.score(student, question).has("attachments.#", len(labels))
	for i, label := range labels {
		if score.has(fmt.Sprintf("attachments.%d.id", i), pictureID(label)); !bytes.Equal(c.picture(student, question, label).Body.Bytes(), picturetest.PNG(label)) {
			c.t.Errorf("student %s, question %s: %s is not served", student, question, label)
		}
	}
	return score
}

func attachments(t *testing.T, w *world) {
	e := w.user(t, access.Teacher).exam()
	dataURL := "data:image/png;base64," + base64.StdEncoding.EncodeToString(picturetest.PNG("c"))
	first := answer("s1", "1", "", "attachments", attached("a", "b"))
	e.submit(first, object{"student_id": "s2", "question_id": "2", "attachments": dataURL}, answer("s3", "1", halfRight, "attachments", attached("d")),
		answer("s4", "1", "", "attachments", []object{{"data": []byte("<svg onload=alert(1)/>")}}), answer("s5", "1", "", "attachments", []object{{"data": "?"}}),
		answer("s6", "1", "", "attachments", attached(strings.Split("abcdefghijklmnopqrstuv", "")...)), answer("s7", "1", "", "attachments", attached("e")),
	).has("receipts.*.status", "[unscored unscored auto <nil> <nil> <nil> unscored]", "receipts.2.needs_review", true,
		"receipts.*.error.code", "[<nil> <nil> <nil> bad_picture bad_picture too_many_pictures <nil>]")
	e.hasPictures("s1", "1", "a", "b").has("score", nil, "answer", "[图片]", "flags", "[picture]")
	e.hasPictures("s2", "2", "c")
	e.picture("s3", "1", "a").refused(404, "picture_not_found")
	e.do("POST /finalise", object{"skip_sample": true, "accept_unreviewed": true}).refused(409, "unscored_answers")

	// A mark on one picture says nothing of another.
	e.mark("s1", "1", 3)
	e.regrade()
	e.score("s7", "1").has("status", "unscored")

	e.submit(first, answer("s1", "1", "", "revision", 2)).has("receipts.*.outcome", "[unchanged unchanged]", "receipts.1.score", 3)
	e.submit(answer("s1", "1", "", "attachments", attached("f"), "revision", 2)).has("receipts.0.error.code", "revision_conflict")
	e.submit(answer("s1", "1", "", "attachments", attached("f"), "revision", 3)).has("receipts.0.lost_mark", true, "receipts.0.status", "unscored")
	e.submit(answer("s1", "1", "", "attachments", attached("a", "b"), "revision", 4)).has("receipts.0.score", 3)
	e.submit(answer("s1", "1", "", "attachments", []object{}, "revision", 5)).has("receipts.0.status", "blank")
	e.history("s1", "1").has("items.*.attachments.#", "[2 2 1 2 0]")

	version := e.score("s7", "1").get("version")
	e.do("POST /transcripts", object{"student_id": "s7", "question_id": "1", "version": version}).refused(422, "empty_transcript")
	e.ok("POST /transcripts", object{"student_id": "s7", "question_id": "1", "version": version, "text": reference}).has("score", 4, "transcript.confirmed", true)
	e.do("POST /transcripts", object{"student_id": "s7", "question_id": "1", "version": version, "text": offTopic}).refused(409, "version_conflict")
	e.do("POST /transcriptions", object{"send_pictures": true}).refused(409, "llm_reads_no_pictures")
}

func unknownFields(t *testing.T, w *world) {
	teacher := w.user(t, access.Teacher)
	e := teacher.exam()
	const address = "https://files.example/a(1)?id=7"
	for i, c := range []struct {
		text, field     string
		value           any
		status, warning any
	}{
		{"", "attachments", []string{address}, "unscored", "unread_field"},
		{"", "attachments", []object{{"url": address, "size": 3}}, "unscored", "unread_field"},
		{"", "attachments", 17, "unscored", "unread_field"},
		{halfRight, "attachments", address, "auto", "unread_field"},
		{"", "images", []string{address}, "unscored", "unread_field"},
		{"如图所示", "photoUrl", address, "unscored", "unread_field"},
		{"", "extra", object{"x": []string{"1.JPG"}}, "unscored", "unread_field"},
		{"", "answer_text", "（1）" + reference + "<br>", "unscored", "unread_field"},
		{"", "text", reference, "unscored", "unread_field"},
		{"", "stuAnswerStr", reference, "unscored", "unread_field"},
		{"", "data", object{"blocks": []string{"B"}}, "unscored", "unread_field"},
		{"", "solution", "the key", "unscored", "unread_field"},
		{"", "schoolName", "示例中学", "blank", "blank_with_unknown_fields"},
		{"", "meta", object{"device": "iPad", "saved": "2027-01-04T10:00:00Z", "seconds": 30}, "blank", "blank_with_unknown_fields"},
		{"", "submitted_at", "2027-01-04 10:00", "blank", "blank_with_unknown_fields"},
		{"", "images", []string{}, "blank", nil},
		{"", "attachments", nil, "blank", nil},
		{reference, "photo", "avatar.png", "auto", nil},
	} {
		sent := answer(fmt.Sprint("s", i), "1", c.text, c.field, c.value)
		e.submit(sent).has("receipts.0.status", c.status, "receipts.0.warning.code", c.warning)
		teacher.at(api.Prefix).ok("POST /grade", object{"questions": paper(), "answers": []object{sent}}).has("results.0.status", c.status, "results.0.warning.code", c.warning)
	}
	e.score("s11", "1").has("answer", "![附件 solution]()")
	if stored := e.score("s0", "1").text("answer"); !strings.Contains(stored, "files.example") {
		t.Errorf("the teacher cannot see the address in %q", stored)
	}
}

func workbookWithPictures(t *testing.T) []byte {
	book := excelize.NewFile()
	for i, row := range [][]string{{"学号", "姓名", "1", "2"}, {"001", "学生甲", "", "B"}, {"002", "学生乙", halfRight, "A"}, {"003", "学生丙", "", "B"}, {"004", "学生丁", "", "B"}} {
		must(0, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	// The last strays over the bottom edge of the row above its own.
	for _, p := range []struct {
		cell, label string
		down        int
	}{{"C2", "a", 0}, {"C2", "b", 2}, {"C3", "c", 0}, {"C4", "d", 18}} {
		if err := book.AddPictureFromBytes("Sheet1", p.cell, &excelize.Picture{Extension: ".png", File: picturetest.PNG(p.label), Format: &excelize.GraphicOptions{OffsetY: p.down}}); err != nil {
			t.Fatal(err)
		}
	}
	return must(book.WriteToBuffer()).Bytes()
}

func picturesInFiles(t *testing.T, w *world) {
	e := w.user(t, access.Teacher).exam()
	e.importSheet(workbookWithPictures(t))
	e.hasPictures("001", "1", "a", "b").has("status", "unscored")
	e.hasPictures("002", "1", "c").has("score", 2, "needs_review", true)
	e.hasPictures("003", "1").has("status", "blank")
	e.hasPictures("004", "1", "d")
	e.importSheet(workbookWithPictures(t)).has("import.unchanged", 8)

	// A workbook holds a picture once, however many cells show it.
	book := must(excelize.OpenReader(bytes.NewReader(workbookWithPictures(t))))
	large := &excelize.Picture{Extension: ".png", File: append(picturetest.PNG("large"), make([]byte, picture.MaxFileBytes/6)...), Format: &excelize.GraphicOptions{}}
	for range 6 {
		must(0, book.AddPictureFromBytes("Sheet1", "C2", large))
	}
	e.ok("POST /uploads", must(book.WriteToBuffer()).Bytes()).has("problem.code", "pictures_too_large")

	const typed = "学号,姓名,1,2,1得分\n001,学生甲,,B,\n002,学生乙," + halfRight + ",A,\n003,学生丙,,B,3\n"
	archive := picturetest.ZipOf("扫描/001_1_1.png", "扫描/001_1_2.png", "扫描/学生乙/第1题.png", "扫描/3-1.png", "扫描/封面.png")
	e = w.user(t, access.Teacher).exam()
	e.importSheet(typed)
	e.ok("POST /uploads?filename=a.zip", archive).has("pictures", 4, "replaced", 3, "lost_marks", 0, "new_students", 0, "files.*.student_id", "[001 001 003 002]", "warnings.*.code", "[picture_unplaced]")
	job := e.importSheet(archive)
	e.hasPictures("001", "1", "扫描/001_1_1.png", "扫描/001_1_2.png").has("status", "unscored")
	e.hasPictures("002", "1", "扫描/学生乙/第1题.png").has("answer", halfRight+"\n[图片]")
	e.hasPictures("003", "1", "扫描/3-1.png").has("score", 3)
	e.ok("GET /attachments").has("answers", 3, "pictures", 4, "unread", 2)
	e.ok("POST /jobs/" + job.text("id") + "/undo")
	e.hasPictures("001", "1").has("status", "blank")
	e.picture("001", "1", "扫描/001_1_1.png").refused(404, "picture_not_found")

	// The sheet, sent again or corrected, leaves the pictures alone.
	e.importSheet(archive)
	e.importSheet(typed).has("import.unchanged", 6)
	e.importSheet(strings.Replace(typed, halfRight, reference, 1)).has("import.replaced", 1)
	e.hasPictures("002", "1", "扫描/学生乙/第1题.png").has("score", 4)
	e.hasPictures("001", "1", "扫描/001_1_1.png", "扫描/001_1_2.png")
}

// largePictures makes an upload of many pieces, and an import of several steps.
func largePictures(t *testing.T, w *world) {
	e := w.user(t, access.Teacher).exam()
	var pairs []string
	for i := range 8 {
		name, noise := fmt.Sprintf("s%d_1_%d.png", i/2, i%2+1), make([]byte, 3<<19)
		must(rand.NewChaCha8([32]byte{byte(i)}).Read(noise))
		pairs = append(pairs, name, string(picturetest.PNG(name))+string(noise))
	}
	e.importSheet(picturetest.Zip(pairs...)).has("import.created", 4, "import.pictures", 8)
	for i := range 8 {
		at := fmt.Sprintf("GET /students/s%d/scores/1", i/2)
		if id := e.ok(at).text(fmt.Sprintf("attachments.%d.id", i%2)); e.ok(at+"/attachments/"+id).Body.String() != pairs[2*i+1] {
			t.Errorf("%s is not served as it came", pairs[2*i])
		}
	}
}

func picturesFollow(t *testing.T, w *world) {
	e := w.user(t, access.Teacher).exam()
	e.submit(answer("s1", "1", "", "attachments", attached("a", "b")), answer("s2", "1", "", "attachments", attached("b")), answer("s2", "2", "", "attachments", attached("c")))
	e.do("POST /students/s1/merge", object{"into": "s2"}).refused(409, "answers_differ")
	e.ok("POST /students/s1/merge", object{"into": "s2", "keep": "s1"})
	e.hasPictures("s2", "1", "a", "b")
	e.hasPictures("s2", "2", "c")
	examID := e.ok("GET ").text("id")
	e.ok("DELETE /students/s2")
	if must(storetest.Open(t, w.at).Peek(t.Context()).HasPictures(examID)) {
		t.Error("a deleted student's pictures are kept")
	}
}

func picturesAtADesk(t *testing.T, w *world) {
	e, first, second := w.user(t, access.Teacher).exam(), w.user(t, access.Teacher), w.user(t, access.Teacher)
	e.submit(answer("s1", "1", "", "attachments", attached("a")), answer("s1", "2", "", "attachments", attached("b")))
	e.assign("1", object{"markers": []string{first.name, second.name}, "mode": "double"})
	mark := func(marker client, score int) {
		desk := e.desk(marker, "1")
		task := desk.take(1).has("tasks.0.attachments.#", 1)
		at := "/tasks/" + task.text("tasks.0.id")
		desk.ok("GET " + at + "/attachments/" + task.text("tasks.0.attachments.0.id"))
		desk.do("GET "+at+"/attachments/"+pictureID("b")).refused(404, "picture_not_found")
		desk.ok("POST "+at+"/mark", object{"score": score, "version": task.get("tasks.0.version")})
	}
	// A mark on other pictures does not count, though the text is the same; one from before the transcript does.
	mark(first, 0)
	turner := e.desk(second, "1")
	held := "PATCH /tasks/" + turner.take(1).text("tasks.0.id") + "/attachments/"
	turner.ok(held+pictureID("a"), object{"rotation": 270})
	turner.do(held+pictureID("b"), object{"rotation": 90}).refused(404, "picture_not_found")
	e.desk(first, "1").ok("GET /tasks").has("items.0.attachments.0.rotation", 270, "items.0.closed", nil)
	e.submit(answer("s1", "1", "", "attachments", attached("c"), "revision", 2))
	mark(first, 4)
	e.ok("POST /transcripts", object{"student_id": "s1", "question_id": "1", "version": e.score("s1", "1").get("version"), "text": halfRight})
	mark(second, 4)
	e.score("s1", "1").has("status", "teacher", "score", 4)
}

// workingWorld is a server of its own, whose jobs run.
func workingWorld(t *testing.T, at store.Location, config service.Config) *world {
	w := &world{at: at, service: servicetest.Idle(t, at, config)}
	w.checkFeedsAtEnd(t)
	w.server = must(server.New(w.service, server.Config{}))
	servicetest.Work(t, w.service)
	return w
}

func TestPicturesAreBackedUpAndErased(t *testing.T) {
	at := storetest.SQLite(t)
	teacher := workingWorld(t, at, service.Config{}).user(t, access.Teacher)
	e := teacher.exam()
	e.submit(answer("s1", "1", "", "attachments", attached("a")))
	backup, folder := filepath.Join(t.TempDir(), "backup.db"), t.TempDir()
	must(0, store.Backup(t.Context(), at.Folder, backup))
	must(0, store.Restore(t.Context(), backup, folder))
	restored := e
	restored.w = workingWorld(t, store.Location{Folder: folder}, service.Config{})
	restored.hasPictures("s1", "1", "a")

	holds := func() (found bool) {
		for _, file := range must(filepath.Glob(filepath.Join(at.Folder, store.FileName+"*"))) {
			found = found || bytes.Contains(must(os.ReadFile(file)), picturetest.PNG("a"))
		}
		return found
	}
	before := holds()
	if e.ok("DELETE /students/s1"); !before || holds() {
		t.Errorf("the picture is on disk before the deletion: %v, and after: %v", before, holds())
	}
}

func TestRotationIsKept(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		model := llmtest.New(t, func(llmtest.Request) llmtest.Response {
			return llmtest.Response{Content: `{"text": "` + reference + `"}`}
		})
		e := workingWorld(t, at, service.Config{LLM: llmhost.Config{Default: llm.Server{URL: model.URL, Model: "stand-in"}, Images: true}}).user(t, access.Teacher).exam()
		sent, turn := answer("s1", "1", "", "attachments", attached("a")), "PATCH /students/s1/scores/1/attachments/"+pictureID("a")
		version := e.submit(sent).get("receipts.0.version")
		e.do(turn, object{"rotation": 45}).hasStatus(http.StatusUnprocessableEntity)
		e.ok(turn, object{"rotation": 90}).has("rotation", 90)
		e.hasPictures("s1", "1", "a").has("attachments.0.rotation", 90, "version", version)
		e.submit(sent).has("receipts.0.outcome", "unchanged")
		e.submit(answer("s1", "1", "", "attachments", attached("a", "b"), "revision", 2))

		e.wait(e.ok("POST /transcriptions", object{"send_pictures": true})).has("transcription.transcribed", 1)
		var widths []int
		for _, page := range regexp.MustCompile(`base64,([^"]+)`).FindAllStringSubmatch(model.Requests()[0].Body, -1) {
			widths = append(widths, must(png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(page[1])))).Width)
		}
		if !slices.Equal(widths, []int{160, 320}) {
			t.Errorf("the model was sent pictures that are %v wide", widths)
		}
		e.ok("POST /finalise", object{"skip_sample": true, "accept_unreviewed": true})
		e.ok("PATCH /students/s1/scores/1/attachments/"+pictureID("b"), object{"rotation": 180})
		e.ok("POST /publication", object{})
		e.ok("GET /students/s1/result").has("answers.0.attachments.*.rotation", "[90 180]")
	})
}

func TestTranscription(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
			if strings.Contains(r.Body, base64.StdEncoding.EncodeToString(picturetest.PNG("smudge"))) {
				return llmtest.Response{Content: `{"text": ""}`}
			}
			return llmtest.Response{Content: `{"text": "` + reference + `"}`}
		})
		e := workingWorld(t, at, service.Config{LLM: llmhost.Config{Default: llm.Server{URL: model.URL, Model: "stand-in"}, Images: true}}).user(t, access.Teacher).exam()
		first := answer("s1", "1", "", "name", "学生甲", "attachments", attached("a", "b"))
		e.submit(first, answer("s2", "1", "", "attachments", attached("smudge")), answer("s3", "1", "", "attachments", attached("c"), "teacher_score", 1),
			answer("s4", "1", "", "attachments", []object{{"data": []byte("%PDF-1.7")}}), answer("s5", "1", "", "attachments", attached("d")))
		e.do("POST /transcriptions").refused(422, "consent_needed")
		if len(model.Requests()) > 0 {
			t.Fatal("pictures were sent without agreement")
		}
		agreed := object{"send_pictures": true}
		e.wait(e.ok("POST /transcriptions", agreed)).has("state", "done", "total", 3, "transcription.transcribed", 2, "transcription.failed", 1)
		for _, r := range model.Requests() {
			if strings.Contains(r.Body, "学生甲") || strings.Contains(r.Body, "光合作用") {
				t.Errorf("a name or the question was sent: %.300s", r.Body)
			}
		}
		e.ok("GET /attachments").has("unread", 2, "readable", 1, "unconfirmed", 2, "model.model", "stand-in")
		e.score("s2", "1").has("status", "unscored")
		e.submit(first).has("receipts.0.outcome", "unchanged")
		e.regrade()
		read := e.hasPictures("s1", "1", "a", "b").has("score", 4, "needs_review", true, "transcript.text", reference, "transcript.confirmed", false)
		e.ok("POST /transcripts", object{"student_id": "s1", "question_id": "1", "version": read.get("version")}).has("score", 4, "needs_review", false, "answer", reference)
		e.ok("POST /transcripts", object{"student_id": "s5", "question_id": "1", "version": e.score("s5", "1").get("version"), "text": halfRight}).has("score", 2)
		e.history("s5", "1").has("items.*.reason", "[submitted transcribed transcribed]")

		model.Respond(func(llmtest.Request) llmtest.Response { return llmtest.Response{Status: http.StatusUnauthorized} })
		e.wait(e.ok("POST /transcriptions", agreed)).has("state", "failed", "error.code", "llm_wrong_key")
	})
}

func TestAnUploadLeavesNoTemporaryFileAndNeedsNone(t *testing.T) {
	e := workingWorld(t, storetest.SQLite(t), service.Config{}).user(t, access.Teacher).exam()
	folder := t.TempDir()
	for _, temporary := range []string{folder, filepath.Join(folder, "missing")} {
		t.Setenv("TMPDIR", temporary)
		e.ok("POST /uploads", picturetest.ZipOf("s1_1.png")).has("pictures", 1)
		e.do("POST /uploads", "").refused(400, "empty_body")
	}
	look := func() {
		if left := must(os.ReadDir(folder)); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	}
	look()
	if runtime.GOOS != "windows" {
		// A kill in mid-upload would leave what is there then.
		t.Setenv("TMPDIR", folder)
		e.ok("POST /uploads", io.MultiReader(bytes.NewReader(picturetest.ZipOf("s1_1.png")), atEnd(look)))
	}
}

// atEnd is an empty reader that acts when it is reached.
type atEnd func()

func (act atEnd) Read([]byte) (int, error) {
	act()
	return 0, io.EOF
}

func TestPiecesOfFilesGoWithWhatHoldsThem(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newIdleWorld(t, at, server.Config{})
		w.addSchool(t, "yizhong")
		teacher, operator := w.member(t, "yizhong", "teacher"), w.member(t, store.Operators, "operator", access.ServerOperator)
		db := w.database()
		defer db.Close()
		kept := func(when string, want int) {
			t.Helper()
			var got int
			must(0, db.QueryRowContext(t.Context(), `SELECT (SELECT COUNT(*) FROM upload_pieces) + (SELECT COUNT(*) FROM chunk_pictures)`).Scan(&got))
			if got != want {
				t.Fatalf("%s, %d pieces are kept, want %d", when, got, want)
			}
		}
		upload := func(e client) string {
			return "POST /uploads/" + e.ok("POST /uploads", picturetest.ZipOf("s1_1_1.png", "s1_1_2.png")).text("upload_id") + "/import"
		}

		e := teacher.exam()
		job := e.ok(upload(e))
		kept("while an import waits", 2)
		e.ok("POST /jobs/" + job.text("id") + "/cancel")
		kept("after it is cancelled", 0)

		e.submit(answer("s1", "2", "B"))
		for range 11 {
			upload(e)
		}
		kept("after 11 uploads", 10)
		e.ok("DELETE /students/s1")
		kept("after the student is deleted", 0)

		stocked := func() client {
			e := teacher.exam()
			e.ok(upload(e))
			upload(e)
			kept("with an import and an upload waiting", 3)
			return e
		}
		stocked().ok("DELETE ")
		kept("after the exam is deleted", 0)
		stocked()
		operator.ok("PATCH /schools/yizhong", object{"disabled": true})
		operator.ok("DELETE /schools/yizhong")
		kept("after the school is deleted", 0)

		e = w.user(t).exam()
		job = e.ok(upload(e))
		must(db.ExecContext(t.Context(), `DELETE FROM chunk_pictures WHERE page = 1`))
		servicetest.Work(t, w.service)
		e.wait(job).has("state", "failed")
		kept("after an import fails", 0)
		e.wait(e.ok(upload(e))).has("state", "done")
		kept("after one is done", 0)
	})
}

func TestAWaitingUploadAndImportAreBackedUp(t *testing.T) {
	at := storetest.SQLite(t)
	e := newIdleWorld(t, at, server.Config{}).user(t).exam()
	upload := func(name string) string {
		return "POST /uploads/" + e.ok("POST /uploads", picturetest.ZipOf(name)).text("upload_id") + "/import"
	}
	job, waiting := e.ok(upload("s1_1.png")), upload("s2_1.png")
	backup, folder := filepath.Join(t.TempDir(), "backup.db"), t.TempDir()
	must(0, store.Backup(t.Context(), at.Folder, backup))
	must(0, store.Restore(t.Context(), backup, folder))
	e.w = workingWorld(t, store.Location{Folder: folder}, service.Config{})
	e.wait(job).has("state", "done")
	e.wait(e.ok(waiting)).has("state", "done")
	e.hasPictures("s1", "1", "s1_1.png")
	e.hasPictures("s2", "1", "s2_1.png")
}

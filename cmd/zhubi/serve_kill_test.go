package main

import (
	"crypto/rand"
	"fmt"
	"maps"
	mathrand "math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/outcome"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

const (
	kills          = 20
	sheetStudents  = 800
	patience       = 2 * time.Minute
	killedQuestion = `{"id": "text", "max_score": 4, "reference": "叶绿体吸收光能；把二氧化碳和水合成有机物"}`
)

// platform is a client that sends each request, with one idempotency key, until some server answers it.
type platform struct {
	t      *testing.T
	key    string
	exam   string
	client http.Client
	// victim and survivor hold URLs. A request goes to the victim first.
	victim, survivor atomic.Pointer[string]
	resent           atomic.Int64
}

func (p *platform) do(request string, body, reply any) bool {
	return p.call(p.key, strings.Replace(request, " ", " "+p.exam, 1), body, reply)
}

func (p *platform) call(key, request string, body, reply any) bool {
	call := apiCall{key, rand.Text(), request, body}
	for try, start := 0, time.Now(); time.Since(start) < patience && !p.t.Failed(); try++ {
		url := p.victim.Load()
		if other := p.survivor.Load(); other != nil && (try%2 == 1 || url == nil) {
			url = other
		}
		if url != nil {
			response, err := call.send(&p.client, *url, reply)
			if response != nil && err != nil {
				p.t.Error(err)
			}
			if response != nil {
				return err == nil
			}
			p.resent.Add(1)
		}
		time.Sleep(5 * time.Millisecond)
	}
	p.t.Errorf("%s got no answer", request)
	return false
}

func (p *platform) must(request string, body, reply any) {
	p.t.Helper()
	if !p.do(request, body, reply) {
		p.t.FailNow()
	}
}

// until reads a job until it has come far enough.
func (p *platform) until(job *jobs.Job, enough func() bool) {
	for start := time.Now(); job.State == jobs.Running && !enough(); time.Sleep(5 * time.Millisecond) {
		if p.must("GET /jobs/"+job.ID, nil, job); time.Since(start) > patience {
			p.t.Fatalf("the job did not finish: %+v", job)
		}
	}
}

// trickle submits and marks one answer after another, and returns the marks that were acknowledged.
func (p *platform) trickle(stop *atomic.Bool) map[string]float64 {
	marks := map[string]float64{}
	for n := 0; !stop.Load() && n < 2000; n++ {
		student, mark := fmt.Sprint("live", n), float64(n%17)/4
		var receipts imports.Receipts
		if !p.do("POST /answers", jsonObject{"answers": []jsonObject{{"student_id": student, "question_id": "text", "answer": "吸收光能"}}}, &receipts) {
			break
		}
		receipt := receipts.Receipts[0]
		if receipt.Outcome != outcome.Created {
			p.t.Errorf("%s: the receipt is %+v", student, receipt)
		}
		if !p.do("POST /marks", jsonObject{"marks": []jsonObject{{"student_id": student, "question_id": "text", "score": mark, "version": receipt.Version}}}, nil) {
			break
		}
		marks[student] = mark
		time.Sleep(10 * time.Millisecond)
	}
	return marks
}

// TestKilledServerLosesNothing kills a server during imports, regrade previews and their applying, while answers and
// marks keep arriving, and a webhook and a reader follow the feed. On PostgreSQL a second server runs beside it, and must finish its jobs.
func TestKilledServerLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("kills servers")
	}
	storetest.Each(t, func(t *testing.T, at store.Location) {
		t.Parallel()
		p := &platform{t: t, key: keyFor(t, at, "platform"), client: http.Client{Transport: &http.Transport{}}}
		db := storetest.Open(t, at)
		start := func(url *atomic.Pointer[string]) *serverProcess {
			s := startServer(t, at, "ZHUBI_JOB_LEASE=500ms", "ZHUBI_ALLOW_NETWORK=127.0.0.1")
			url.Store(&s.url)
			return s
		}
		victim := start(&p.victim)
		followers := follow(p, keyFor(t, at, "admin", "--role=admin"), "platform")
		defer followers.stop()
		var e exams.Exam
		p.must("POST /exams", `{"title": "t", "questions": [`+killedQuestion+`, {"id": "choice", "max_score": 2, "reference": "A"}]}`, &e)
		p.exam = "/exams/" + e.ID

		var marks map[string]float64
		var stop atomic.Bool
		var trickling sync.WaitGroup
		trickling.Go(func() { marks = p.trickle(&stop) })
		defer trickling.Wait()
		defer stop.Store(true)

		random, interrupted := mathrand.New(mathrand.NewPCG(6, 20)), map[string]int{}
		var job jobs.Job
		imports, regrades := 0, 0
		for round := range kills {
			phase, want := []string{"import", "import", "preview", "apply"}[round%4], jobs.Done
			switch phase {
			case "import":
				job = p.startImport(imports)
				imports++
			case "preview":
				regrades++
				job, want = p.startRegrade(regrades), jobs.Ready
			case "apply":
				p.must("POST /regrades/"+job.ID+"/apply", nil, &job)
			}
			if phase == "apply" {
				time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond)
			} else {
				p.until(&job, func() bool { return job.Done > 0 })
				time.Sleep(time.Duration(random.IntN(15)) * time.Millisecond)
			}
			// Nothing more is sent to a port that another program may take.
			p.victim.Store(nil)
			victim.kill()
			followers.noteKill(db.Peek(t.Context()))
			if stored, err := store.ReadJob[struct{}](db.Peek(t.Context()), job.ID); err == nil && stored.State == store.Running {
				interrupted[phase]++
			}
			if victim.log.Len() > 0 {
				t.Errorf("the server logged %s", &victim.log)
			}
			if db.Shared() {
				// In the first round the job is sure to have been the victim's.
				if round == 0 {
					start(&p.survivor)
				}
				p.until(&job, func() bool { return false })
			}
			victim = start(&p.victim)
			if p.until(&job, func() bool { return false }); job.State != want {
				t.Fatalf("round %d: the %s ended as %+v", round, phase, job)
			}
			if phase == "import" && (job.Import.Created != 2*sheetStudents || job.Done != job.Total) {
				t.Errorf("round %d: the import did %+v", round, job.Import)
			}
		}
		stop.Store(true)
		trickling.Wait()
		t.Logf("%d marks acknowledged, %d requests sent again, jobs interrupted: %v", len(marks), p.resent.Load(), interrupted)
		if len(marks) < kills || interrupted["import"] == 0 || interrupted["preview"] == 0 {
			t.Error("the kills did not fall among the work")
		}
		p.verify(db, e.ID, marks, imports, regrades)
		followers.verify(db.Peek(t.Context()), e.ID)
	})
}

func (p *platform) startImport(number int) (job jobs.Job) {
	var sheet strings.Builder
	sheet.WriteString("student_id,text,choice\n")
	for i := range sheetStudents {
		fmt.Fprintf(&sheet, "%d-%d,叶绿体吸收光能,A\n", number, i)
	}
	var preview imports.Preview
	p.must("POST /uploads", sheet.String(), &preview)
	p.must("POST /uploads/"+preview.UploadID+"/import", nil, &job)
	return job
}

// startRegrade swaps the key between B and A, so that each regrade changes every choice's score.
func (p *platform) startRegrade(number int) (job jobs.Job) {
	var paper editing.Paper
	p.must("GET /questions", nil, &paper)
	q := paper.Questions[1]
	q.References = []string{[]string{"A", "B"}[number%2]}
	p.must("PUT /questions/choice", q, nil)
	p.must("POST /regrades", nil, &job)
	return job
}

func (p *platform) verify(db *store.Store, examID string, marks map[string]float64, imports, regrades int) {
	var e exams.Exam
	var started paging.List[jobs.Job]
	p.must("GET ", nil, &e)
	p.must("GET /jobs", nil, &started)
	tx := db.Peek(p.t.Context())
	answers, err := tx.Answers(examID, store.AnswerFilter{}, 1<<30)
	if want := 2*imports*sheetStudents + len(marks); err != nil || len(answers) != want || e.Tally.Answers != want || e.Tally.Marked != len(marks) {
		p.t.Fatalf("%d answers are stored, and the tally is %+v; want %d: %v", len(answers), e.Tally, want, err)
	}
	for _, job := range started.Items {
		if job.State != jobs.Done || len(started.Items) != imports+regrades {
			p.t.Errorf("of %d jobs, one is %+v", len(started.Items), job)
		}
	}
	stored := map[string]float64{}
	for i, answer := range answers {
		if answer.Mark != nil {
			stored[answer.StudentID] = *answer.Mark
		}
		if answer.QuestionID == "choice" && *answer.Machine != float64(2-regrades%2*2) {
			p.t.Fatalf("%v missed a regrade", answer.Cell)
		}
		if answer.Mark == nil && i%25 != 0 {
			continue
		}
		history, err := tx.History(examID, answer.Cell)
		reasons := map[store.Reason]int{}
		for _, state := range append(history, answer) {
			reasons[state.Reason]++
		}
		var number int
		_, _ = fmt.Sscanf(answer.StudentID, "%d-", &number)
		if err != nil || reasons[scores.Submitted] != 1 || reasons[scores.Resubmitted] != 0 || answer.Mark != nil && reasons[scores.Marked] != 1 ||
			answer.QuestionID == "choice" && reasons[scores.Regraded] != regrades-number/2 {
			p.t.Fatalf("%v has the history %v: %v", answer.Cell, reasons, err)
		}
	}
	if !maps.Equal(stored, marks) {
		p.t.Errorf("%d marks were acknowledged, and the %d stored differ", len(marks), len(stored))
	}
}

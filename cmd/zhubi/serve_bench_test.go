package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/marking"
	"zhubi/internal/sharedtest"
	"zhubi/internal/sheet"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

// Each benchmark here does a fixed amount of work against a server that it starts on loopback: run with -benchtime 1x.

func onBothDatabases(b *testing.B, run func(*testing.B, store.Location)) {
	b.Run("sqlite", func(b *testing.B) { run(b, storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { run(b, storetest.Postgres(b)) })
}

// serverLoad is a server with an exam, and answers to send to it.
type serverLoad struct {
	*testing.B
	server        *serverProcess
	key, exam     string
	questionsFile string
	answers       []exam.Answer
	client        http.Client
}

func orFail[T any](b *testing.B, value T, err error) T {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
	return value
}

const exampleFolder = "../../examples/power-systems"

func newLoad(b *testing.B, at store.Location, folder string, environment ...string) *serverLoad {
	l := &serverLoad{B: b, key: keyFor(b, at, "load", "--role", "teacher,monitor"), questionsFile: filepath.Join(folder, "questions.csv")}
	l.server, l.client = startServer(b, at, environment...), http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}, Timeout: time.Minute}
	var paper string
	paper, l.answers = readExam(b, folder)
	var e exams.Exam
	l.server.call(b, apiCall{key: l.key, request: "POST /exams", body: `{"title": "load"}`}, &e)
	l.exam = "/exams/" + e.ID
	l.server.call(b, apiCall{key: l.key, request: "PUT " + l.exam + "/question-sheet", body: paper}, nil)
	return l
}

func (l *serverLoad) batch(first, size int) apiCall {
	answers := make([]jsonObject, size)
	for i := range answers {
		row := repeatedRow(l.answers, first+i)
		answers[i] = jsonObject{"student_id": row[0], "question_id": row[1], "answer": row[2]}
	}
	body, err := json.Marshal(jsonObject{"answers": answers})
	return apiCall{l.key, strconv.Itoa(first), "POST " + l.exam + "/answers", string(orFail(l.B, body, err))}
}

func (l *serverLoad) batches(count, size int) []apiCall {
	calls := make([]apiCall, count)
	for i := range calls {
		calls[i] = l.batch(i*size, size)
	}
	return calls
}

func atOnce(connections, count int, send func(i int)) time.Duration {
	var next atomic.Int64
	var senders sync.WaitGroup
	start := time.Now()
	for range connections {
		senders.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				send(i)
			}
		})
	}
	senders.Wait()
	return time.Since(start)
}

func (l *serverLoad) send(call apiCall) {
	if _, err := call.send(&l.client, l.server.url, nil); err != nil {
		l.Error(err)
	}
}

func (l *serverLoad) metric(name string) float64 {
	request, err := http.NewRequest(http.MethodGet, l.server.url+"/metrics", nil)
	orFail(l.B, request, err).Header.Set("Authorization", "Bearer "+l.key)
	response, err := l.client.Do(request)
	defer orFail(l.B, response, err).Body.Close()
	body, err := io.ReadAll(response.Body)
	value, err := strconv.ParseFloat(string(regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindSubmatch(orFail(l.B, body, err))[1]), 64)
	return orFail(l.B, value, err)
}

func (l *serverLoad) checkStored(want int) {
	var e exams.Exam
	if l.server.call(l, apiCall{key: l.key, request: "GET " + l.exam}, &e); e.Tally.Answers != want {
		l.Errorf("%d answers are stored, want %d", e.Tally.Answers, want)
	}
}

// BenchmarkServeBatches compares posting and storing with `zhubi grade` to a CSV file. Neither's start-up is counted.
func BenchmarkServeBatches(b *testing.B) {
	// A batch is no larger than either set, since answers that are the same within one are graded once.
	const count, size = 64, 800
	run := func(b *testing.B, at store.Location, folder string) {
		l := newLoad(b, at, folder)
		grade := func(n int) (wall, cpu time.Duration) {
			in := writeRepeated(b, l.answers, n, sheet.CSV)
			command, start := childCommand(b, "grade", "--questions", l.questionsFile, "--answers", in, "--out", in+".csv"), time.Now()
			if output, err := command.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, output)
			}
			return time.Since(start), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		}
		idleWall, idleCPU := grade(1)
		wall, cpu := grade(count * size)
		calls, before := l.batches(count, size), l.metric("process_cpu_seconds_total")
		took := atOnce(4, count, func(i int) { l.send(calls[i]) })
		b.ReportMetric(count*size/took.Seconds(), "answers/s")
		b.ReportMetric((wall-idleWall).Seconds()/took.Seconds(), "of-grade-speed")
		b.ReportMetric((cpu-idleCPU).Seconds()/(l.metric("process_cpu_seconds_total")-before), "of-grade-speed-by-cpu")
		l.checkStored(count * size)
	}
	b.Run("example", func(b *testing.B) {
		onBothDatabases(b, func(b *testing.B, at store.Location) { run(b, at, exampleFolder) })
	})
	b.Run("ads", func(b *testing.B) {
		onBothDatabases(b, func(b *testing.B, at store.Location) { run(b, at, sharedtest.Path(b, "grading/ads")) })
	})
}

// BenchmarkServeSingles posts one answer a request on 64 connections. Any error fails it.
func BenchmarkServeSingles(b *testing.B) {
	const count = 10_000
	onBothDatabases(b, func(b *testing.B, at store.Location) {
		l := newLoad(b, at, exampleFolder)
		calls, waits := l.batches(count, 1), make([]time.Duration, count)
		took := atOnce(64, count, func(i int) {
			start := time.Now()
			l.send(calls[i])
			waits[i] = time.Since(start)
		})
		slices.Sort(waits)
		b.ReportMetric(count/took.Seconds(), "answers/s")
		b.ReportMetric(waits[count/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(waits[count*99/100].Seconds()*1000, "p99-ms")
		l.checkStored(count)
	})
}

// BenchmarkServeOverload keeps 600 connections sending for 20 seconds, and compares memory in the two halves.
func BenchmarkServeOverload(b *testing.B) {
	const connections, size, half = 600, 50, 10 * time.Second
	onBothDatabases(b, func(b *testing.B, at store.Location) {
		l := newLoad(b, at, exampleFolder)
		var next, accepted, refused atomic.Int64
		var peaks [2]float64
		start := time.Now()
		atOnce(connections+1, connections+1, func(sender int) {
			for ; time.Since(start) < 2*half; time.Sleep(250 * time.Millisecond) {
				if sender == 0 {
					i := min(time.Since(start)/half, 1)
					peaks[i] = max(peaks[i], l.metric("process_resident_memory_bytes")/(1<<20))
					continue
				}
				switch response, err := l.batch(int(next.Add(size)), size).send(&l.client, l.server.url, nil); {
				case err == nil:
					accepted.Add(1)
				case response != nil && response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
					refused.Add(1)
				default:
					b.Error(err)
					return
				}
			}
		})
		b.ReportMetric(float64(accepted.Load()), "accepted")
		b.ReportMetric(float64(refused.Load()), "refused")
		b.ReportMetric(peaks[0], "first-half-MiB")
		b.ReportMetric(peaks[1], "second-half-MiB")
		if l.checkStored(int(accepted.Load()) * size); refused.Load() == 0 || peaks[1] > 1.25*peaks[0] {
			b.Error("the server was not overloaded, or its memory grew")
		}
	})
}

// BenchmarkServeReview times the first page of a review, after each of 20 marks. Every answer differs from the others.
func BenchmarkServeReview(b *testing.B) {
	for _, students := range []int{50, 2000} {
		b.Run(strconv.Itoa(students), func(b *testing.B) {
			onBothDatabases(b, func(b *testing.B, at store.Location) {
				l := newLoad(b, at, exampleFolder)
				const questions = 20
				examples := l.answers
				l.answers = make([]exam.Answer, students*questions)
				for i := range l.answers {
					a := examples[i%len(examples)]
					if a.Student.ID = strconv.Itoa(i / questions); a.QuestionID == "14" {
						a.Text += fmt.Sprintf("，共%d点", i)
					}
					l.answers[i] = a
				}
				for _, call := range l.batches(len(l.answers)/1000, 1000) {
					l.send(call)
				}
				var waits []time.Duration
				for range 20 {
					var page marking.Review
					start := time.Now()
					l.server.call(b, apiCall{key: l.key, request: "GET " + l.exam + "/questions/14/review?limit=20"}, &page)
					waits = append(waits, time.Since(start))
					first := page.Items[0]
					l.send(apiCall{key: l.key, request: "POST " + l.exam + "/marks/group",
						body: marking.GroupMark{QuestionID: "14", Group: first.Name, Score: new(2.0), Version: first.Version}})
				}
				slices.Sort(waits)
				b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
			})
		})
	}
}

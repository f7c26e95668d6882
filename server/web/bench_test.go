package web

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/files"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
	"zhubi/internal/sheet"
)

// crowd gives the person the example's paper with so many students. Each copies an example student, but ends each long
// answer as another did, so that most answers differ.
func (p person) crowd(students int) string {
	example := idOf(p.example())
	scores, err := p.service.Scores.List(p.Context(), p.actor, example, scores.ScoreFilter{}, paging.Page{Limit: paging.MaxSize})
	check(p, err)
	created, err := p.service.Exams.Copy(p.Context(), p.actor, example, "crowd")
	check(p, err)
	random, width := rand.New(rand.NewPCG(1, 2)), len(created.Questions)
	var rows [][]any
	for n := range students * width {
		score := scores.Items[n%len(scores.Items)]
		if other := scores.Items[random.IntN(len(scores.Items)/width)*width+n%width]; score.Type == grader.Subjective && score.Status == exam.Auto && other.Status == exam.Auto {
			head, tail := []rune(score.Answer), []rune(other.Answer)
			score.Answer = string(head[:len(head)/2]) + string(tail[len(tail)/2:])
		}
		rows = append(rows, []any{fmt.Sprint("S", n/width), fmt.Sprint(n/width/50+1, "班"), score.QuestionID, score.Answer})
	}
	var file bytes.Buffer
	check(p, sheet.WriteTable(&file, sheet.PlainCSV, []string{"student_id", "class", "question_id", "answer"}, rows))
	upload, err := p.service.Imports.Upload(p.Context(), p.actor, created.ID, files.File{Data: file.Bytes()}.Stream())
	check(p, err)
	job, err := p.service.Imports.StartImport(p.Context(), p.actor, created.ID, upload, imports.ImportOptions{})
	check(p, err)
	p.finish(job)
	return examAddress(created.ID, "")
}

// BenchmarkPages times the busiest pages. To mark is to save a mark on a group and get its card back.
func BenchmarkPages(b *testing.B) {
	for _, students := range []int{50, 2000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			teacher := newApp(b).user("teacher")
			exam := teacher.crowd(students)
			teacher.await(exam+"/report", "平均分")
			const review = "/review?q=14&show=unmarked"
			for _, page := range [][2]string{{"review", review}, {"report", "/report"}, {"student", "/report/student?id=S7"}} {
				b.Run(page[0], func(b *testing.B) {
					teacher.see(exam + page[1])
					for b.Loop() {
						teacher.see(exam + page[1])
					}
				})
			}
			b.Run("mark", func(b *testing.B) {
				card := teacher.see(exam + review)
				for n := 0; b.Loop(); n++ {
					card = teacher.save(exam+"/review/mark", card, http.StatusOK, "score", fmt.Sprint(float64(n%6000)/1000)).Card
				}
			})
		})
	}
}

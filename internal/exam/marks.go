package exam

import (
	"cmp"
	"context"
	"strings"

	"zhubi/grader"
	"zhubi/internal/parallel"
	"zhubi/internal/problem"
)

// WithMarks returns the paper calibrated by the teacher's marks among the answers, and by no earlier ones.
func (p *Paper) WithMarks(ctx context.Context, answers []Answer) (*Paper, error) {
	marks := make([][]grader.Mark, len(p.questions))
	for _, answer := range answers {
		if i, known := p.index[answer.QuestionID]; known && answer.TeacherScore != nil {
			marks[i] = append(marks[i], grader.Mark{ID: answer.Student.ID, Text: answer.Text, Score: *answer.TeacherScore, Ticks: answer.Ticks})
		}
	}
	calibrated := &Paper{p.grader, p.questions, make([]*grader.Marker, len(p.markers)), p.index}
	errs := make([]error, len(marks))
	parallel.For(len(marks), func(i int) { calibrated.markers[i], errs[i] = p.markers[i].WithMarks(ctx, marks[i]) })
	return calibrated, cmp.Or(errs...)
}

// Pick returns up to n unmarked answers a question, those whose marks would teach the most first.
// Call it on the paper that [Paper.WithMarks] returned, so that the marks already given count.
func (p *Paper) Pick(ctx context.Context, answers []Answer, n int) ([]Answer, error) {
	candidates := make([][]Answer, len(p.questions))
	for _, answer := range answers {
		if i, known := p.index[answer.QuestionID]; known && answer.TeacherScore == nil && !answer.Absent {
			candidates[i] = append(candidates[i], answer)
		}
	}
	chosen, errs := make([][]int, len(p.questions)), make([]error, len(p.questions))
	parallel.For(len(p.questions), func(i int) {
		texts := make([]string, len(candidates[i]))
		for j, answer := range candidates[i] {
			texts[j] = answer.Text
		}
		chosen[i], errs[i] = p.markers[i].Pick(ctx, texts, n)
	})
	var picked []Answer
	for i := range chosen {
		for _, j := range chosen[i] {
			picked = append(picked, candidates[i][j])
		}
	}
	return picked, cmp.Or(errs...)
}

var conflictingMarks = problem.NewKind("conflicting_marks",
	"question %q: the same answer has different marks (%s); each is kept, and unmarked copies get the middle one",
	"第 %s 题：相同的作答得分不同（%s）。各自的评分保持不变，未评的相同作答取中间值")

// listedConflicts is the number of students that a conflict's message names.
const listedConflicts = 6

func conflictProblem(questionID string, marks []grader.Mark) problem.Problem {
	var listed []string
	for i, mark := range marks {
		if len(listed) < listedConflicts && (len(marks) <= listedConflicts || i == 0 || mark.Score != marks[i-1].Score) {
			listed = append(listed, mark.ID+": "+FormatMarks(mark.Score))
		}
	}
	return conflictingMarks.At(problem.Place{}, questionID, strings.Join(listed, ", "))
}

var (
	markWithoutAnswer = problem.NewKind("mark_without_answer",
		"student %q, question %q has a mark but no answer in the answer sheet; use the sheet that the marks were picked from",
		"学生 %s 第 %s 题有评分，但答卷中没有这条作答，请使用抽取样本时的答卷")
	markedTwice = problem.NewKind("marked_twice",
		"student %q, question %q has another mark in the answer sheet; delete one of the two",
		"学生 %s 第 %s 题在答卷中已有不同的评分，请删去其中一个")
)

// AddMarks copies the marks in a separate sheet onto the answers that they were given on.
func AddMarks(answers, marks []Answer, place problem.Place) error {
	waiting := map[[2]string]*float64{}
	for _, mark := range marks {
		if mark.TeacherScore != nil {
			waiting[[2]string{mark.Student.ID, mark.QuestionID}] = mark.TeacherScore
		}
	}
	for i := range answers {
		key := [2]string{answers[i].Student.ID, answers[i].QuestionID}
		if mark := waiting[key]; mark != nil {
			if own := answers[i].TeacherScore; own != nil && *own != *mark {
				return markedTwice.At(place, key[0], key[1])
			}
			answers[i].TeacherScore = mark
			delete(waiting, key)
		}
	}
	for _, mark := range marks {
		if waiting[[2]string{mark.Student.ID, mark.QuestionID}] != nil {
			return markWithoutAnswer.At(place, mark.Student.ID, mark.QuestionID)
		}
	}
	return nil
}

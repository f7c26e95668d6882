package exam

import (
	"strings"

	"zhubi/grader"
)

// WithMarks returns the paper calibrated by the teacher's marks among the answers, and by no earlier ones.
func (p *Paper) WithMarks(answers []Answer) *Paper {
	marks := make([][]grader.Mark, len(p.questions))
	for _, answer := range answers {
		if i, known := p.index[answer.QuestionID]; known && answer.TeacherScore != nil {
			marks[i] = append(marks[i], grader.Mark{ID: answer.Student.ID, Text: answer.Text, Score: *answer.TeacherScore})
		}
	}
	calibrated := &Paper{p.questions, make([]*grader.Marker, len(p.markers)), p.index}
	inParallel(len(marks), func(i int) { calibrated.markers[i] = p.markers[i].WithMarks(marks[i]) })
	return calibrated
}

// Pick returns up to n unmarked answers a question, those whose marks would teach the most first.
// Call it on the paper that [Paper.WithMarks] returned, so that the marks already given count.
func (p *Paper) Pick(answers []Answer, n int) []Answer {
	candidates := make([][]Answer, len(p.questions))
	for _, answer := range answers {
		if i, known := p.index[answer.QuestionID]; known && answer.TeacherScore == nil && !answer.Absent {
			candidates[i] = append(candidates[i], answer)
		}
	}
	chosen := make([][]int, len(p.questions))
	inParallel(len(p.questions), func(i int) {
		texts := make([]string, len(candidates[i]))
		for j, answer := range candidates[i] {
			texts[j] = answer.Text
		}
		chosen[i] = p.markers[i].Pick(texts, n)
	})
	var picked []Answer
	for i := range chosen {
		for _, j := range chosen[i] {
			picked = append(picked, candidates[i][j])
		}
	}
	return picked
}

var conflictingMarks = ProblemKind{"conflicting_marks", Wording{
	"question %q: the same answer has different marks (%s); each is kept, and unmarked copies get the middle one",
	"第 %s 题：相同的作答得分不同（%s）。各自的评分保持不变，未评的相同作答取中间值"}}

// listedConflicts is the number of students that a conflict's message names.
const listedConflicts = 6

func conflictProblem(questionID string, marks []grader.Mark) Problem {
	var listed []string
	for i, mark := range marks {
		if len(listed) < listedConflicts && (len(marks) <= listedConflicts || i == 0 || mark.Score != marks[i-1].Score) {
			listed = append(listed, mark.ID+": "+FormatMarks(mark.Score))
		}
	}
	return conflictingMarks.At(Place{}, questionID, strings.Join(listed, ", "))
}

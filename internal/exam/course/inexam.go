package course

import (
	"slices"

	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// ExamPractice is what one of a course's exams recommends. A nil one leaves the exam's own practice as it is.
type ExamPractice struct {
	term   *Term
	advice []Advice
	// students has the term's positions by the exam's ids, and names the exam's names for the term's points.
	students map[string]int
	names    map[string]string
}

// InExam takes the advice from the course's bank, or nil if it has none.
func (t *Term) InExam(examID string, advice []Advice) *ExamPractice {
	p := &ExamPractice{t, advice, map[string]int{}, map[string]string{}}
	for _, s := range t.sources {
		if s.Kind != Exam || s.ExamID != examID {
			continue
		}
		for row, i := range s.students {
			p.students[s.Students[row].ID] = i
		}
		for k, point := range s.points {
			p.names[t.Points[point]] = s.Data.Points[k]
		}
	}
	return p
}

// Apply gives a student the course's practice. If the course has no bank, they keep the exam's, but for the items of
// its bank that they have done.
func (p *ExamPractice) Apply(s *analysis.StudentReport) {
	if p == nil {
		return
	}
	switch i, known := p.students[s.Student.ID]; {
	case known && p.advice != nil:
		s.Practice = lists.Map(p.advice[i].Practice, func(item Practice) analysis.Practice {
			return analysis.Practice{Kind: item.Kind, ItemID: item.ItemID, Text: item.Text, Reason: p.word(item.why)}
		})
	case known:
		s.Practice = slices.DeleteFunc(slices.Clone(s.Practice), func(item analysis.Practice) bool { return !item.InPaper && p.term.hasMet(i, item.Text) })
	}
}

// word names only the exam's own points, since its readers may have no access to the course's other exams.
func (p *ExamPractice) word(why advice.Reason) problem.Wording {
	if why.Points = lists.Map(why.Points, func(name string) string { return p.names[name] }); slices.Contains(why.Points, "") {
		return problem.Wording{English: "chosen from the results of the whole course", Chinese: "根据本课程各次考试的结果推荐"}
	}
	return why.ForStudent()
}

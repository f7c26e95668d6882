package analysis

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/models"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
	"zhubi/nlp"
	"zhubi/ontology"
)

// Options are all optional.
type Options struct {
	Sources Sources
	// Warnings, such as those of reading and grading, become the first notes.
	Warnings []problem.Problem
	// Ontology gives the prerequisites. With Segmenter, it also suggests knowledge points if no question names any.
	Ontology  *ontology.Ontology
	Segmenter *nlp.Segmenter
	// Model is one of [models.Names].
	Model string
	Bank  *PracticeBank
	// SkipBadBank recommends from the paper alone, with a note, where the bank would fail the analysis.
	SkipBadBank bool
}

// Analyser describes a paper's scores, diagnoses each student and recommends practice. Where no diagnosis is possible,
// the rest still comes, and [Summary.NoDiagnosis] says why.
type Analyser struct {
	questions []exam.Question
	options   Options
	students  []StudentReport
	// Positions by id.
	itemAt, studentAt map[string]int
	overall           *statistics.ErrorTally
	byClass           map[string]*statistics.ErrorTally
	// parts, unless nil, gathers the scores by part that the diagnosis takes.
	parts *Analyser
	err   error
}

// NewAnalyser starts an analysis of the questions that [exam.Paper.Questions] gives.
func NewAnalyser(questions []exam.Question, options Options) *Analyser {
	a := &Analyser{questions: questions, options: options, itemAt: map[string]int{}, studentAt: map[string]int{},
		overall: statistics.NewErrorTally(), byClass: map[string]*statistics.ErrorTally{}, parts: newPartAnalyser(questions, options)}
	for i, question := range questions {
		a.itemAt[question.ID] = i
	}
	_, a.err = models.Named(options.Model)
	return a
}

// Add takes in a score. Scores may come in any order, one for each student and question.
func (a *Analyser) Add(score exam.Score) {
	item, known := a.itemAt[score.Answer.QuestionID]
	if !known {
		a.err = cmp.Or[error](a.err, exam.UnknownQuestion.At(problem.Place{}, score.Answer.Student.ID, score.Answer.QuestionID))
		return
	}
	student, mark := a.student(score.Answer.Student), statistics.Mark{Status: score.Status, NeedsReview: score.NeedsReview, Incomplete: score.Incomplete()}
	if score.HasScore() {
		mark.Score = new(score.Score)
		a.overall.Add(item, score)
		a.byClass[student.Student.Class].Add(item, score)
	}
	if student.Marks[item] = mark; a.parts != nil {
		a.addParts(a.questions[item], score)
	}
}

// Students counts those whose scores have been added.
func (a *Analyser) Students() int { return len(a.students) }

func (a *Analyser) student(student exam.Student) *StudentReport {
	at, known := a.studentAt[student.ID]
	if !known {
		at = len(a.students)
		a.studentAt[student.ID] = at
		a.students = append(a.students, StudentReport{Results: statistics.Results{Student: student, Marks: slices.Repeat([]statistics.Mark{{Status: exam.Absent}}, len(a.questions))}})
		if a.byClass[student.Class] == nil {
			a.byClass[student.Class] = statistics.NewErrorTally()
		}
	}
	return &a.students[at]
}

// Finish returns the analysis; call it once. It fails if the context has ended, a score was for another paper, or
// the model or the practice bank is unusable.
func (a *Analyser) Finish(ctx context.Context) (*Analysis, error) {
	if err := cmp.Or(ctx.Err(), a.err); err != nil {
		return nil, err
	}
	analysis := &Analysis{Summary{Sources: a.options.Sources}, a.students}
	analysis.noteAll(a.options.Warnings)
	analysis.listItems(a.questions)
	analysis.addUp()
	analysis.mapKnowledge(a.questions, a.options)
	if err := a.diagnose(ctx, analysis); err != nil {
		return nil, err
	}

	var everyone []*statistics.Results
	classes := map[string][]*statistics.Results{}
	for i := range analysis.Students {
		student := &analysis.Students[i].Results
		everyone, classes[student.Student.Class] = append(everyone, student), append(classes[student.Student.Class], student)
	}
	paper := statistics.Paper{Items: analysis.Items, FullMarks: analysis.FullMarks, Points: len(analysis.Knowledge.Points)}
	analysis.Overall = paper.Describe("", everyone)
	a.overall.Report(&analysis.Overall)
	names := slices.Sorted(maps.Keys(classes))
	if len(names) == 1 {
		analysis.Overall.Class = names[0]
		return analysis, nil
	}
	// 2班 comes before 10班.
	slices.SortStableFunc(names, collate.New(language.Und, collate.Numeric).CompareString)
	for _, name := range names {
		stats := paper.Describe(name, classes[name])
		a.byClass[name].Report(&stats)
		analysis.Classes = append(analysis.Classes, stats)
	}
	return analysis, nil
}

var leftOutOfTotals = problem.NewKind("left_out_of_totals",
	"nobody has a score on question %s, so the totals and full marks go without it",
	"第 %s 题还没有任何人有分数，总分和满分都不含这些题")

func (a *Analysis) listItems(questions []exam.Question) {
	var leftOut []string
	for i, q := range questions {
		scored := slices.ContainsFunc(a.Students, func(s StudentReport) bool { return s.Marks[i].Score != nil })
		a.Items = append(a.Items, statistics.Item{ID: q.ID, Text: exam.PlainText(q.Text), Type: q.Type, MaxScore: q.MaxScore, Optional: q.Optional, LeftOut: !scored})
		if !scored && !q.Optional {
			leftOut = append(leftOut, q.ID)
		}
	}
	if leftOut != nil {
		a.note(leftOutOfTotals, strings.Join(leftOut, "、"))
	}
}

func (a *Analysis) mapKnowledge(questions []exam.Question, options Options) {
	found, tested, notes := knowledge.Of(questions, options.Ontology, options.Segmenter)
	a.Knowledge, a.Notes = found, append(a.Notes, notes...)
	for i, points := range tested {
		a.Items[i].KnowledgePoints = points
	}
}

// addUp works out the students' totals and the paper's full marks.
func (a *Analysis) addUp() {
	// choosers counts the students by the full marks of the optional questions that they chose.
	choosers := map[float64]int{}
	for i := range a.Students {
		student := &a.Students[i]
		var chosen float64
		var scored, sat, lacking bool
		for j, mark := range student.Marks {
			item := a.Items[j]
			sat = sat || mark.Status != exam.Absent
			if mark.Score != nil {
				student.Total, scored = student.Total+*mark.Score, true
			}
			if item.LeftOut || item.Optional && mark.Status == exam.Absent {
				continue
			}
			if lacking = lacking || mark.Score == nil || mark.Incomplete; item.Optional {
				chosen += item.MaxScore
			}
		}
		student.Total, student.Absent, student.Complete = roundSum(student.Total), !sat, scored && !lacking
		if chosen > 0 {
			choosers[roundSum(chosen)]++
		}
	}
	for _, marks := range slices.Sorted(maps.Keys(choosers)) {
		if choosers[marks] >= choosers[a.FullMarks] {
			a.FullMarks = marks
		}
	}
	for _, item := range a.Items {
		if !item.LeftOut && !item.Optional {
			a.FullMarks = roundSum(a.FullMarks + item.MaxScore)
		}
	}
}

// roundSum removes the error of adding tenths, so that equal totals are equal.
func roundSum(marks float64) float64 { return math.Round(marks*1e6) / 1e6 }

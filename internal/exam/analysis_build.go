package exam

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"zhubi/nlp"
	"zhubi/ontology"
)

// AnalysisOptions are all optional.
type AnalysisOptions struct {
	Sources Sources
	// Warnings, such as those of reading and grading, become the first notes.
	Warnings []Problem
	// Ontology gives the prerequisites. With Segmenter, it also suggests knowledge points if no question names any.
	Ontology  *ontology.Ontology
	Segmenter *nlp.Segmenter
	// Model is one of [ModelNames].
	Model string
	Bank  *PracticeBank
}

// Analyse describes a paper's scores, diagnoses each student and recommends practice. The questions are those of
// [Paper.Questions]. Where no diagnosis is possible, the rest still comes, and [Summary.NoDiagnosis] says why.
func Analyse(ctx context.Context, questions []Question, scores iter.Seq[Score], options AnalysisOptions) (*Analysis, error) {
	analyser := NewAnalyser(questions, options)
	for score := range scores {
		analyser.Add(score)
	}
	return analyser.Finish(ctx)
}

// Analyser is [Analyse] for scores that are on their way elsewhere.
type Analyser struct {
	questions []Question
	options   AnalysisOptions
	students  []StudentAnalysis
	// Positions by id.
	itemAt, studentAt map[string]int
	overall           *errorTally
	byClass           map[string]*errorTally
	// parts, unless nil, gathers the scores by part that the diagnosis takes.
	parts *Analyser
	err   error
}

// NewAnalyser starts an analysis.
func NewAnalyser(questions []Question, options AnalysisOptions) *Analyser {
	a := &Analyser{questions: questions, options: options, itemAt: map[string]int{}, studentAt: map[string]int{},
		overall: newErrorTally(), byClass: map[string]*errorTally{}, parts: newPartAnalyser(questions, options)}
	for i, question := range questions {
		a.itemAt[question.ID] = i
	}
	_, a.err = findModel(options.Model)
	return a
}

// Add takes in a score. Scores may come in any order, one for each student and question.
func (a *Analyser) Add(score Score) {
	item, known := a.itemAt[score.Answer.QuestionID]
	if !known {
		a.err = cmp.Or[error](a.err, unknownQuestion.At(Place{}, score.Answer.Student.ID, score.Answer.QuestionID))
		return
	}
	student, mark := a.student(score.Answer.Student), Mark{Status: score.Status, NeedsReview: score.NeedsReview, Incomplete: score.Incomplete()}
	if score.HasScore() {
		mark.Score = new(score.Score)
		a.overall.add(item, score)
		a.byClass[student.Student.Class].add(item, score)
	}
	if student.Marks[item] = mark; a.parts != nil {
		a.addParts(a.questions[item], score)
	}
}

func (a *Analyser) student(student Student) *StudentAnalysis {
	at, known := a.studentAt[student.ID]
	if !known {
		at = len(a.students)
		a.studentAt[student.ID] = at
		a.students = append(a.students, StudentAnalysis{Student: student, Marks: slices.Repeat([]Mark{{Status: Absent}}, len(a.questions))})
		if a.byClass[student.Class] == nil {
			a.byClass[student.Class] = newErrorTally()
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
	analysis.mapKnowledge(a.questions, a.options.Ontology, a.options.Segmenter)
	if err := a.diagnose(ctx, analysis); err != nil {
		return nil, err
	}

	var everyone []*StudentAnalysis
	classes := map[string][]*StudentAnalysis{}
	for i := range analysis.Students {
		student := &analysis.Students[i]
		everyone, classes[student.Student.Class] = append(everyone, student), append(classes[student.Student.Class], student)
	}
	analysis.Overall = analysis.describe("", everyone)
	a.overall.report(&analysis.Overall)
	names := slices.Sorted(maps.Keys(classes))
	if len(names) == 1 {
		analysis.Overall.Class = names[0]
		return analysis, nil
	}
	// 2班 comes before 10班.
	slices.SortStableFunc(names, collate.New(language.Und, collate.Numeric).CompareString)
	for _, name := range names {
		stats := analysis.describe(name, classes[name])
		a.byClass[name].report(&stats)
		analysis.Classes = append(analysis.Classes, stats)
	}
	return analysis, nil
}

var leftOutOfTotals = ProblemKind{"left_out_of_totals", Wording{
	"nobody has a score on question %s, so the totals and full marks go without it",
	"第 %s 题还没有任何人有分数，总分和满分都不含这些题"}}

func (a *Analysis) listItems(questions []Question) {
	var leftOut []string
	for i, q := range questions {
		scored := slices.ContainsFunc(a.Students, func(s StudentAnalysis) bool { return s.Marks[i].Score != nil })
		a.Items = append(a.Items, Item{ID: q.ID, Text: PlainText(q.Text), Type: q.Type, MaxScore: q.MaxScore, Optional: q.Optional, LeftOut: !scored})
		if !scored && !q.Optional {
			leftOut = append(leftOut, q.ID)
		}
	}
	if leftOut != nil {
		a.note(leftOutOfTotals, strings.Join(leftOut, "、"))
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
			sat = sat || mark.Status != Absent
			if mark.Score != nil {
				student.Total, scored = student.Total+*mark.Score, true
			}
			if item.LeftOut || item.Optional && mark.Status == Absent {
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

// Package course follows students through a term: it estimates their mastery from every sitting in turn, describes the
// trend, and recommends practice from where they now stand.
package course

import (
	"context"
	"errors"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/models"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// Kind tells an exam from a quiz.
type Kind string

// The kinds of sitting.
const (
	Exam Kind = "exam"
	Quiz Kind = "quiz"
)

// Occasion names a sitting.
type Occasion struct {
	Kind   Kind   `json:"kind" enum:"exam,quiz"`
	ExamID string `json:"exam_id,omitempty"`
	QuizID string `json:"quiz_id,omitempty"`
	Title  string `json:"title"`
	HeldOn string `json:"held_on,omitempty" format:"date"`
}

// Sitting is the evidence of one exam or quiz. [Follow] only reads it.
type Sitting struct {
	Occasion
	// Evidence may have no students, and may go without Concepts and Wordings.
	analysis.Evidence
	// Model is given for a quiz. An exam's is fitted.
	Model *cdm.Model
	// Practised has the texts of any more items that a student has done, by the student's id in this sitting.
	Practised map[string][]string
}

// Term is a course's estimates. It is read-only, and so safe for concurrent use.
type Term struct {
	// Points are those of the syllabus, and then the others as they were first tested.
	Points []string
	// Sittings are those that had evidence, in order.
	Sittings []Held
	// Students are those of the roster, and then the others as they first sat.
	Students []Student
	Notes    []problem.Note

	catalogue *catalogue
	people    *roll
	sources   []source
	// met has the students who have answered each text, in order, by its key.
	met map[string][]int
}

// Held is a sitting as it counted.
type Held struct {
	Occasion
	Students int `json:"students" doc:"Those with a score that is evidence."`
}

// source is a sitting with the term's position of each of its points and students.
type source struct {
	*Sitting
	points, students []int
}

// Student is one student's estimates.
type Student struct {
	exam.Student
	OnRoster bool
	// Estimates has, for each of [Term.Points], one from each sitting that tested the student on it.
	Estimates [][]Estimate
}

// Estimate is a student's mastery of a point after a sitting, beside their marks on it there.
type Estimate struct {
	// Sitting is a position in [Term.Sittings].
	Sitting int
	statistics.Verdict
	// time is by the student's own clock.
	time float64
}

// After returns the estimate that stood after a sitting, if the student had been tested on the point by then.
func (s *Student) After(sitting, point int) (Estimate, bool) {
	for _, e := range slices.Backward(s.Estimates[point]) {
		if e.Sitting <= sitting {
			return e, true
		}
	}
	return Estimate{}, false
}

// Now returns the latest estimate.
func (s *Student) Now(point int) (Estimate, bool) {
	if n := len(s.Estimates[point]); n > 0 {
		return s.Estimates[point][n-1], true
	}
	return Estimate{}, false
}

var (
	sittingLeftOut  = problem.NewKind("sitting_left_out", "%q is left out: %s", "“%s”没有计入：%s")
	sittingUntagged = problem.NewKind("no_knowledge_points", "these are left out, since none of their questions has a knowledge point: %s", "以下考试的题目没有标注知识点，没有计入：%s")
	thinSittings    = problem.NewKind("few_students", "too few students sat these for their questions to be learned well, so read them as rough: %s", "以下考试人数较少，其结果仅供参考：%s")
)

// Follow estimates mastery after each of the sittings, in their order. One that cannot be diagnosed is left out with a
// note. The syllabus must have passed [Syllabus.Check].
func Follow(ctx context.Context, syllabus Syllabus, roster []exam.Student, sittings []Sitting) (*Term, error) {
	people := newRoll(roster)
	t := &Term{Sittings: []Held{}, catalogue: newCatalogue(syllabus), people: people}
	var untagged, thin []string
	for i := range sittings {
		s := &sittings[i]
		students, err := people.place(s.Title, s.Students)
		if err != nil {
			return nil, err
		}
		if t.sources = append(t.sources, source{s, t.catalogue.add(s), students}); len(s.Data.Points) == 0 && len(s.Data.Items) > 0 {
			untagged = append(untagged, s.Title)
		}
	}
	if err := t.noteMet(); err != nil {
		return nil, err
	}
	t.Points, t.Notes = t.catalogue.names, people.notes()
	for i, known := range people.known {
		t.Students = append(t.Students, Student{known.Student, i < len(roster), make([][]Estimate, len(t.Points))})
	}
	f := follower{t, make([]float64, len(t.Students)), slices.Repeat([]float64{cdm.Missing()}, len(t.Students))}
	for _, s := range t.sources {
		if len(s.Students) == 0 || len(s.Data.Points) == 0 {
			continue
		}
		err := f.add(ctx, s)
		if refusal, refused := errors.AsType[problem.Problem](models.Refusal(problem.Place{}, err)); refused {
			t.Notes = append(t.Notes, sittingLeftOut.At(problem.Place{}, s.Title, refusal).Note())
		} else if err != nil {
			return nil, err
		} else if s.Model == nil && len(s.Students) < cdm.FewStudents {
			thin = append(thin, s.Title)
		}
	}
	t.Notes = problem.NoteOnNames(problem.NoteOnNames(t.Notes, sittingUntagged, untagged), thinSittings, thin)
	return t, nil
}

// follower adds sittings to a term.
type follower struct {
	*Term
	// clocks count the exams that each student or their class has sat, so that another class's exams take no time.
	clocks    []float64
	abilities []float64
}

const (
	// quizTime is how long after the last exam a quiz is taken to be, in the time between two exams.
	quizTime = 0.5
	// longestGap bounds the room for change, so that what is known of a point is never thrown away.
	longestGap = 4
)

func (f *follower) add(ctx context.Context, s source) error {
	ahead := map[Kind]float64{Exam: 1, Quiz: quizTime}[s.Kind]
	before := lists.Map(s.students, func(i int) cdm.Standing { return f.standing(i, s.points, f.clocks[i]+ahead) })
	result, err := cdm.Follow(ctx, s.Data, s.Model, before)
	if err != nil {
		return err
	}
	for row, i := range s.students {
		f.record(i, s, s.Data.Scores[row], result.Mastery[row], f.clocks[i]+ahead)
		if result.Ability != nil {
			f.abilities[i] = result.Ability[row]
		}
	}
	if f.Sittings = append(f.Sittings, Held{s.Occasion, len(s.students)}); s.Kind == Exam {
		f.tick(s.students)
	}
	return nil
}

func (f *follower) standing(student int, points []int, now float64) cdm.Standing {
	standing := cdm.Standing{Mastery: slices.Repeat([]float64{cdm.Missing()}, len(points)), Elapsed: make([]float64, len(points)), Ability: f.abilities[student]}
	for k, point := range points {
		if e, known := f.Students[student].Now(point); known {
			standing.Mastery[k], standing.Elapsed[k] = e.Probability, min(now-e.time, longestGap)
		}
	}
	return standing
}

// record keeps a student's mastery of the points on which they have a score. Where a sitting has two names for a point,
// it keeps their mean.
func (f *follower) record(student int, s source, scores, mastery []float64, now float64) {
	marks := make([]statistics.PointMarks, len(mastery))
	for j, item := range s.Data.Items {
		for _, k := range item.Points {
			if !cdm.IsMissing(scores[j]) {
				marks[k].Add(scores[j], item.MaxScore)
			}
		}
	}
	for k, point := range s.points {
		if marks[k].Possible == 0 {
			continue
		}
		estimates := &f.Students[student].Estimates[point]
		if n := len(*estimates); n == 0 || (*estimates)[n-1].Sitting != len(f.Sittings) {
			*estimates = append(*estimates, Estimate{Sitting: len(f.Sittings), time: now})
		}
		e := &(*estimates)[len(*estimates)-1]
		e.Add(marks[k].Earned, marks[k].Possible)
		e.Probability += (mastery[k] - e.Probability) * (marks[k].Possible / e.Possible)
	}
}

func (f *follower) tick(sat []int) {
	present, classes := lists.Set(sat), lists.Set(lists.Map(sat, func(i int) string { return f.Students[i].Class }))
	for i, student := range f.Students {
		if present[i] || student.Class != "" && classes[student.Class] {
			f.clocks[i]++
		}
	}
}

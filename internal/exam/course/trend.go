package course

import (
	"maps"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"zhubi/internal/exam/statistics"
	"zhubi/internal/lists"
)

// PointTrend is how a group has done on one knowledge point.
type PointTrend struct {
	Name  string      `json:"knowledge_point"`
	Steps []GroupStep `json:"trend" doc:"One for each sitting that tested any of the group on the point. The last is how it stands now."`
}

// GroupStep is how a group stood on a point after a sitting. A student who missed it counts with their earlier estimate.
type GroupStep struct {
	Sitting   int     `json:"sitting" doc:"A position in sittings."`
	Mastery   float64 `json:"mastery" doc:"The mean probability of mastery."`
	Tested    int     `json:"tested" doc:"Students whom this sitting tested on the point."`
	Mastered  int     `json:"mastered"`
	Uncertain int     `json:"uncertain"`
	Weak      int     `json:"weak"`
}

// Classes lists the students' classes, 2班 before 10班.
func (t *Term) Classes() []string {
	names := slices.Sorted(maps.Keys(lists.Set(lists.Map(t.Students, func(s Student) string { return s.Class }))))
	slices.SortStableFunc(names, collate.New(language.Und, collate.Numeric).CompareString)
	return names
}

// InClass lists the positions of a class's students. A nil class chooses everyone.
func (t *Term) InClass(class *string) (students []int) {
	for i, student := range t.Students {
		if class == nil || student.Class == *class {
			students = append(students, i)
		}
	}
	return students
}

// Trend describes some students on each of the term's points.
func (t *Term) Trend(students []int) []PointTrend {
	trends := make([]PointTrend, len(t.Points))
	for k, name := range t.Points {
		tested := make([]int, len(t.Sittings))
		for _, i := range students {
			for _, e := range t.Students[i].Estimates[k] {
				tested[e.Sitting]++
			}
		}
		trends[k] = PointTrend{name, []GroupStep{}}
		for sitting, count := range tested {
			if count > 0 {
				trends[k].Steps = append(trends[k].Steps, t.step(students, k, GroupStep{Sitting: sitting, Tested: count}))
			}
		}
	}
	return trends
}

func (t *Term) step(students []int, point int, step GroupStep) GroupStep {
	counts := map[statistics.Level]*int{statistics.Mastered: &step.Mastered, statistics.Uncertain: &step.Uncertain, statistics.Weak: &step.Weak}
	for _, i := range students {
		if e, known := t.Students[i].After(step.Sitting, point); known {
			*counts[e.Level()]++
			step.Mastery += e.Probability
		}
	}
	step.Mastery /= float64(step.Mastered + step.Uncertain + step.Weak)
	return step
}

// OwnTrend is how one student has done on one knowledge point.
type OwnTrend struct {
	Name string `json:"knowledge_point"`
	OwnStep
	Steps []OwnStep `json:"trend" doc:"One for each sitting that tested the student on the point. The last is repeated above."`
}

// OwnStep is a student's estimate after a sitting.
type OwnStep struct {
	Sitting int              `json:"sitting" doc:"A position in sittings."`
	Mastery float64          `json:"mastery" doc:"The probability of mastery, from this sitting and all before it."`
	Level   statistics.Level `json:"level" enum:"mastered,uncertain,weak"`
	statistics.PointMarks
}

func (t *Term) ownTrends(student int) []OwnTrend {
	trends := []OwnTrend{}
	for k, estimates := range t.Students[student].Estimates {
		if steps := lists.Map(estimates, func(e Estimate) OwnStep { return OwnStep{e.Sitting, e.Probability, e.Level(), e.PointMarks} }); len(steps) > 0 {
			trends = append(trends, OwnTrend{t.Points[k], steps[len(steps)-1], steps})
		}
	}
	return trends
}

// Overview is a group's trend with the sittings that it refers to.
type Overview struct {
	Sittings []Held       `json:"sittings" doc:"The exams and quizzes that counted, in order."`
	Classes  []string     `json:"classes" doc:"All of the course's classes."`
	Students int          `json:"students"`
	Points   []PointTrend `json:"knowledge_points"`
}

// Overview describes a class. A nil class chooses everyone.
func (t *Term) Overview(class *string) Overview {
	students := t.InClass(class)
	return Overview{t.Sittings, append([]string{}, t.Classes()...), len(students), t.Trend(students)}
}

// Report is one student's trends and advice. It says nothing of anyone else.
type Report struct {
	StudentID string     `json:"student_id"`
	Name      string     `json:"name,omitempty"`
	Class     string     `json:"class,omitempty"`
	OnRoster  bool       `json:"on_roster"`
	Points    []OwnTrend `json:"knowledge_points" doc:"Those on which the student has been tested."`
	Advice
}

// Report describes the student at a position.
func (t *Term) Report(student int, advice Advice) Report {
	s := &t.Students[student]
	return Report{s.ID, s.Name, s.Class, s.OnRoster, t.ownTrends(student), advice}
}

package course

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"zhubi/cdm"
	"zhubi/cdm/irt"
	"zhubi/cdm/recommend"
	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// Advice is what one student should do next.
type Advice struct {
	StudyFirst []string   `json:"study_first" doc:"The weak points whose prerequisites are held, the most useful first."`
	Practice   []Practice `json:"recommendations" doc:"Items of the bank that the student has not done."`
	Done       []Result   `json:"done" doc:"The student's results on the bank."`
}

// Practice is a recommended item of the bank.
type Practice struct {
	ItemID   string      `json:"item_id"`
	Kind     advice.Kind `json:"kind" enum:"remediate,consolidate"`
	Text     string      `json:"question,omitempty"`
	MaxScore float64     `json:"max_score,omitempty" doc:"Absent unless the bank states it."`
	Reason   string      `json:"reason"`
	Chinese  string      `json:"reason_zh"`
	why      advice.Reason
}

// Purpose names the kind in Chinese.
func (p Practice) Purpose() string { return p.Kind.In(problem.Chinese) }

var (
	untestedInBank = problem.NewKind("bank_untested_point",
		"items of the bank on these knowledge points are not recommended until a sitting tests them; if one goes by another name, make that an alias: %s",
		"题库中以下知识点还没有考过，相关的题目暂不推荐。如果只是叫法不同，请把它设为别名：%s")
	resultsOfStrangers = problem.NewKind("results_of_strangers",
		"these students have results on the bank and are not in the course, so they only show how hard the items are: %s",
		"以下学号有练习记录，但不是本课程的学生，其成绩只用来估计题目难度：%s")
	onlyLatestPoints = problem.NewKind("too_many_points_to_advise",
		"practice is recommended on the %d knowledge points that were tested last", "知识点较多，只就最近考过的 %d 个推荐练习")
)

// Advise recommends at most count items of each kind to each of the term's students, from their latest estimates. It sets
// no item that the student has a result on, or has met in a sitting. Count is as [advice.Options.Count].
func (t *Term) Advise(ctx context.Context, bank Bank, count int) ([]Advice, []problem.Note, error) {
	a, err := t.newAdviser()
	if err != nil {
		return nil, nil, err
	}
	a.addSittings()
	if err := a.addBank(bank); err != nil {
		return nil, nil, err
	}
	advised, err := advice.From(ctx, a.in, a.names, lists.Map(t.Students, func(s Student) string { return s.ID }), count)
	if err != nil {
		return nil, nil, err
	}
	all, marks := make([]Advice, len(t.Students)), bank.fullMarks()
	for i, s := range advised.Students {
		all[i] = Advice{append([]string{}, s.StudyFirst...), []Practice{}, append([]Result{}, a.done[i]...)}
		for _, r := range s.Recommendations {
			if reason := r.Reason.ForStudent(); r.Kind != advice.Study {
				all[i].Practice = append(all[i].Practice, Practice{r.ItemID, r.Kind, bank.Texts[r.ItemID], marks[r.ItemID], reason.English, reason.Chinese, r.Reason})
			}
		}
	}
	return all, append(a.notes, lists.Map(advised.Warnings, problem.Problem.Note)...), nil
}

// adviser lays a term out for [recommend.Plans].
type adviser struct {
	*Term
	in    recommend.Input
	names []string
	// place has the input's position of each of the term's points that it takes.
	place map[int]int
	notes []problem.Note
	// done has each student's results on the bank.
	done map[int][]Result
}

func (t *Term) newAdviser() (*adviser, error) {
	a := &adviser{Term: t, place: map[int]int{}, done: map[int][]Result{}}
	var points []int
	last := map[int]int{}
	for k, trend := range t.Trend(t.InClass(nil)) {
		if n := len(trend.Steps); n > 0 {
			points, last[k] = append(points, k), trend.Steps[n-1].Sitting
		}
	}
	if len(points) > recommend.MaxPoints {
		slices.SortStableFunc(points, func(k, l int) int { return cmp.Compare(last[l], last[k]) })
		points, a.notes = points[:recommend.MaxPoints], []problem.Note{onlyLatestPoints.At(problem.Place{}, recommend.MaxPoints).Note()}
	}
	taken := make([]string, len(t.Points))
	for n, k := range points {
		a.place[k], taken[k] = n, t.Points[k]
	}
	a.names, a.in.Points = knowledge.NamesAt(t.Points, points), len(points)
	for _, student := range t.Students {
		a.in.Students = append(a.in.Students, recommend.Student{Mastery: student.forAdvice(points)})
	}
	whole, err := cdm.NewHierarchy(t.Points, t.catalogue.links)
	if err == nil {
		a.in.Hierarchy, err = cdm.NewHierarchy(a.names, whole.LinksAmong(taken))
	}
	return a, err
}

// forAdvice is nil for a student who has been tested on none of the points.
func (s *Student) forAdvice(points []int) (mastery []float64) {
	for n, k := range points {
		if e, known := s.Now(k); known {
			if mastery == nil {
				mastery = slices.Repeat([]float64{cdm.Missing()}, len(points))
			}
			mastery[n] = e.ForAdvice()
		}
	}
	return mastery
}

// label turns the term's positions into the input's, and reports whether it has them all.
func (a *adviser) label(points []int) (places []int, all bool) {
	all = true
	for _, k := range points {
		if n, taken := a.place[k]; taken {
			places = append(places, n)
		} else {
			all = false
		}
	}
	slices.Sort(places)
	return slices.Compact(places), all
}

func (s source) pointsOf(item cdm.Item) []int {
	return lists.Map(item.Points, func(k int) int { return s.points[k] })
}

// addSittings withholds the sittings' own items, whose scores still show how able each student is.
func (a *adviser) addSittings() {
	for _, s := range a.sources {
		for row, i := range s.students {
			for _, r := range irt.Responses(s.Data.Scores[row]) {
				r.Item += len(a.in.Items)
				a.in.Students[i].Results = append(a.in.Students[i].Results, r)
			}
		}
		for _, item := range s.Data.Items {
			item.Points, _ = a.label(s.pointsOf(item))
			a.in.Items = append(a.in.Items, item)
		}
	}
	a.in.Withheld = len(a.in.Items)
}

func (a *adviser) addBank(bank Bank) error {
	points := lists.Map(bank.Points, func(name string) int {
		if k, known := a.catalogue.find(name); known {
			return k
		}
		return -1
	})
	var untested []string
	for b, k := range points {
		if _, taken := a.place[k]; !taken && a.notes == nil {
			untested = append(untested, bank.Points[b])
		}
	}
	a.notes = problem.NoteOnNames(a.notes, untestedInBank, untested)
	byID, byText, highest := map[string]int{}, map[string][]int{}, bank.highestScores()
	for _, item := range bank.Items {
		var usable bool
		if item.Points, usable = a.label(lists.Map(item.Points, func(b int) int { return points[b] })); usable {
			key := keyOf(bank.Texts[item.ID])
			item.MaxScore = cmp.Or(item.MaxScore, highest[item.ID], 1)
			byID[item.ID], byText[key], a.in.Items = len(a.in.Items), append(byText[key], len(a.in.Items)), append(a.in.Items, item)
		}
	}
	delete(byText, "")
	a.addMet(bank, byID, byText)
	return a.addResults(bank, byID, byText)
}

// addMet counts as done the bank's items that students have met in a sitting.
func (a *adviser) addMet(bank Bank, byID map[string]int, byText map[string][]int) {
	for key, same := range byText {
		for _, i := range a.met[key] {
			a.in.Students[i].Done = append(a.in.Students[i].Done, same...)
		}
	}
	first := 0
	for _, s := range a.sources {
		for j, item := range s.Data.Items {
			// Papers and banks alike are numbered from 1, so an id says little unless the knowledge points agree too.
			b, shared := byID[item.ID]
			if !shared || bank.Texts[item.ID] != "" && s.isWorded(j) || !slices.Equal(a.in.Items[b].Points, a.in.Items[first+j].Points) {
				continue
			}
			for row, i := range s.students {
				if !cdm.IsMissing(s.Data.Scores[row][j]) {
					a.in.Students[i].Done = append(a.in.Students[i].Done, b)
				}
			}
		}
		first += len(s.Data.Items)
	}
}

func (s source) isWorded(item int) bool {
	return s.Wordings != nil && slices.ContainsFunc(s.Wordings[item], func(text string) bool { return text != "" })
}

// addResults takes those of students outside the term too, since they show how hard an item is.
func (a *adviser) addResults(bank Bank, byID map[string]int, byText map[string][]int) error {
	ids := slices.Sorted(maps.Keys(lists.Set(lists.Map(bank.Results, func(r Result) string { return r.StudentID }))))
	known, err := a.people.find(ids)
	strangers := slices.DeleteFunc(ids, func(id string) bool { _, found := known[id]; return found })
	a.in.Past, a.notes = make([]recommend.Student, len(strangers)), problem.NoteOnNames(a.notes, resultsOfStrangers, strangers)
	for _, r := range bank.Results {
		var student *recommend.Student
		if i, found := known[r.StudentID]; found {
			student, a.done[i] = &a.in.Students[i], append(a.done[i], r)
		} else {
			at, _ := slices.BinarySearch(strangers, r.StudentID)
			student = &a.in.Past[at]
		}
		student.Done = append(student.Done, byText[keyOf(bank.Texts[r.ItemID])]...)
		if j, usable := byID[r.ItemID]; usable {
			if student.Done = append(student.Done, j); r.Score != nil {
				student.Results = append(student.Results, irt.Response{Item: j, Score: min(*r.Score, a.in.Items[j].MaxScore)})
			}
		}
	}
	return err
}

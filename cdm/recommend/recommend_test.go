package recommend

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

func itemsOn(points ...[]int) (items []cdm.Item) {
	for j, needs := range points {
		items = append(items, cdm.Item{ID: fmt.Sprint(j), MaxScore: 2, Points: needs})
	}
	return items
}

func plans(t testing.TB, in Input, count int) []Plan {
	t.Helper()
	plans, err := Plans(t.Context(), in, count)
	if err != nil {
		t.Fatal(err)
	}
	return plans
}

func TestRemediation(t *testing.T) {
	hierarchy, _ := cdm.NewHierarchy([]string{"a", "b", "c", "d"}, []cdm.Link{{Prerequisite: "a", Point: "b"}, {Prerequisite: "b", Point: "c"}})
	in := Input{Points: 4, Hierarchy: hierarchy, Items: itemsOn([]int{0}, []int{1}, []int{1}, []int{0, 1}, []int{2}, []int{1, 2}, []int{3})}
	in.Students = []Student{
		{Mastery: []float64{0.9, 0.1, 0.1, 0.2}, Results: irt.Responses([]float64{2, 1, 2})},
		{Mastery: []float64{0.1, 0.9, 0.1, 0.9}, Results: irt.Responses([]float64{2, 2, 2, 2, 0, 0, 2})},
		{},
	}
	want := []Plan{
		// b is ready and c is not. The points take turns; a new item comes before a retry, and one with full marks never comes.
		{Remediate: []Pick{{Item: 3, Basis: Weak, Points: []int{1}}, {Item: 6, Basis: Weak, Points: []int{3}}, {Item: 1, Basis: Retry, Points: []int{1}}}, StudyFirst: []int{1, 3}},
		// An indirect prerequisite counts too.
		{StudyFirst: []int{0}},
		{},
	}
	if got := plans(t, in, 5); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := plans(t, in, 1)[0].Remediate; !reflect.DeepEqual(got, want[0].Remediate[:1]) {
		t.Errorf("asked for one: %+v", got)
	}
}

func TestLabelledItemsConsolidateOnlyWhatIsSurelyHeld(t *testing.T) {
	in := Input{Points: 3, Items: itemsOn([]int{0}, []int{0, 1}, []int{0}, []int{2}, nil)}
	in.Students = []Student{{Mastery: []float64{0.99, 0.9, 0.6}, Results: irt.Responses([]float64{2})}}
	want := []Pick{{Item: 2, Basis: Held, Points: []int{0}}, {Item: 1, Basis: Held, Points: []int{0, 1}}}
	if got := plans(t, in, 5)[0].Consolidate; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := in.Untried(); !slices.Equal(got, []int{4}) {
		t.Errorf("untried: %v", got)
	}
}

// simulate has two labelled items on each point and then two unlabelled ones, which every fifth student has not done.
func simulate(students, points int) Input {
	random := rand.New(rand.NewPCG(1, 1))
	in := Input{Points: points}
	for j := range 4 * points {
		if in.Items = append(in.Items, cdm.Item{ID: fmt.Sprint(j), MaxScore: 2}); j < 2*points {
			in.Items[j].Points = []int{j % points}
		}
	}
	for i := range students {
		student, ability := Student{Mastery: make([]float64, points)}, random.NormFloat64()
		for k := range points {
			if student.Mastery[k] = 0.05; ability+random.NormFloat64() > 0 {
				student.Mastery[k] = 0.95
			}
		}
		for j, item := range in.Items {
			r := irt.Response{Item: j}
			if random.Float64() < student.Mastery[j%points] {
				r.Score = 2
			}
			if item.Labelled() || i%5 > 0 {
				student.Results = append(student.Results, r)
			}
		}
		in.Students = append(in.Students, student)
	}
	return in
}

func TestCoveringFindsWhatUnlabelledItemsNeed(t *testing.T) {
	const points = 3
	in := simulate(2000, points)
	got := plans(t, in, 2)
	able, served := 0, 0
	for i, plan := range got {
		if i%5 > 0 && len(plan.Consolidate) > 0 || len(plan.Consolidate) > 2 {
			t.Fatalf("student %d was set too much, or what they had done: %+v", i, plan)
		}
		for _, pick := range plan.Consolidate {
			if in.Students[i].Mastery[pick.Item%points] < 0.5 || pick.Basis != Covered || pick.PeerShare < 0.8 {
				t.Fatalf("student %d with mastery %v was set %+v", i, in.Students[i].Mastery, pick)
			}
		}
		if i%5 == 0 && in.Students[i].state() != 0 {
			able++
			served += min(len(plan.Consolidate), 1)
		}
	}
	if served < able*9/10 {
		t.Errorf("served %d of the %d who hold something", served, able)
	}
	if !reflect.DeepEqual(got, plans(t, in, 2)) {
		t.Error("a second run differs")
	}
}

func TestOnlyCoveredStudentsCountNearestFirst(t *testing.T) {
	c := consolidator{items: make([]cdm.Item, 2), abilities: &irt.Model{}, byState: map[cdm.State]map[int]tally{
		0b0111: {0: {students: enoughPeers}, 1: {students: 1}},
		0b0110: {0: {students: 100}, 1: {students: 2}},
		0b0100: {1: {students: 4}},
		0b0000: {1: {students: 100}},
		0b1111: {1: {students: 100}},
		0b1011: {1: {students: 100}},
	}}
	if got := c.covered(0b0111); got[0].students != enoughPeers || got[1].students != 7 {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkHundredThousandStudents(b *testing.B) {
	in := simulate(100_000, 12)
	for b.Loop() {
		plans(b, in, 3)
	}
}

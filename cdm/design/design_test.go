package design

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/cdm"
	"zhubi/internal/sharedtest"
)

func mustSpace(t interface{ Fatal(...any) }, points int, edges string) Space {
	s, err := numberedSpace(points, edges)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestCountsOfSimplestCompleteMatrices(t *testing.T) {
	for _, c := range []struct {
		edges                 string
		points, states, items int
		unstructured          []int
	}{
		{"12 23 34 45 56", 6, 7, 1, []int{0}},
		{"12 23 34 35 46 56", 6, 8, 2, []int{53, 53}},
		{"12 13 34 45 26 56", 6, 10, 2, []int{5, 23}},
		{"12 13 14 35 26 46 56", 6, 14, 3, []int{27, 55, 55}},
		{"12 13 24 35 36", 6, 16, 3, []int{20}},
		{"12 13 14 15 16", 6, 33, 5, []int{30}},
		{"", 6, 64, 6, []int{0}},
		{"13 23 46 56 37 67", 7, 26, 4, slices.Repeat([]int{31}, 8)},
	} {
		s := mustSpace(t, c.points, c.edges)
		designs, err := s.All()
		var counts []int
		for _, d := range designs {
			if counts = append(counts, len(d.Unstructured)); len(d.Structured) != c.items {
				t.Errorf("%q: %d items, want %d", c.edges, len(d.Structured), c.items)
			}
		}
		if slices.Sort(counts); err != nil || len(s.States) != c.states || !slices.Equal(counts, c.unstructured) {
			t.Errorf("%q: %d states, counts %v, %v", c.edges, len(s.States), counts, err)
		}
	}
}

func TestTooManyMatricesAreRefusedButTheBestAreFound(t *testing.T) {
	s := mustSpace(t, 9, "12 23 34 45 46 47 48 49")
	if _, err := s.All(); !errors.Is(err, ErrTooManyMatrices) {
		t.Errorf("got %v", err)
	}
	best, proved := s.Best(2)
	if !proved || len(best) != 1 || len(best[0].Unstructured) != 2 || !s.Complete(best[0].Unstructured[1]) {
		t.Errorf("got %v, %v", best, proved)
	}
}

func drawSpace(t *rapid.T) Space {
	points := rapid.IntRange(1, 6).Draw(t, "points")
	var edges []string
	for b := 1; b <= points; b++ {
		for a := 1; a < b; a++ {
			if rapid.IntRange(0, 2).Draw(t, "edge") == 0 {
				edges = append(edges, fmt.Sprint(10*a+b))
			}
		}
	}
	return mustSpace(t, points, strings.Join(edges, " "))
}

// bruteForce returns the size and number of the smallest subsets that see so many patterns.
func bruteForce(s Space, items []cdm.ItemModel, patterns int) (size, count int) {
	size = len(items) + 1
	for subset := range cdm.State(1) << len(items) {
		seen := map[string]bool{}
		for _, state := range s.States {
			var scores []byte
			for _, j := range subset.Points() {
				scores = append(scores, byte(items[j].Group(state)))
			}
			seen[string(scores)] = true
		}
		if len(seen) == patterns && subset.Count() < size {
			size, count = subset.Count(), 0
		}
		if len(seen) == patterns && subset.Count() == size {
			count++
		}
	}
	return size, count
}

func TestStructuredMatricesAgreeWithBruteForce(t *testing.T) {
	sharedtest.Check(t, func(t *rapid.T) {
		s := drawSpace(t)
		size, count := bruteForce(s, s.Reachability.Items(cdm.RPDINA), len(s.States))
		sets, proved := s.structuredSearch(MaxMatrices).smallest(confusion{s.States})
		if !proved || len(sets) != count || len(sets[0]) != size {
			t.Fatalf("got %v, want %d of size %d", sets, count, size)
		}
	})
}

func TestPickIsShortestAndAddCompletes(t *testing.T) {
	sharedtest.Check(t, func(t *rapid.T) {
		s := drawSpace(t)
		rule := rapid.SampledFrom(cdm.Rules()).Draw(t, "rule")
		bank := make([]cdm.ItemModel, rapid.IntRange(0, 7).Draw(t, "items"))
		for j := range bank {
			needs := cdm.State(rapid.IntRange(1, 1<<len(s.Reachability)-1).Draw(t, "needs"))
			bank[j] = Outline(rule, cdm.Item{MaxScore: 3, Points: needs.Points()}, rapid.IntRange(1, 4).Draw(t, "steps"))
		}
		check := s.Check(bank, rule)
		picked, proved := s.Pick(bank)
		var test []cdm.ItemModel
		for _, j := range picked {
			test = append(test, bank[j])
		}
		if size, _ := bruteForce(s, bank, check.Patterns); !proved || len(picked) != size || s.Check(test, rule).Patterns != check.Patterns {
			t.Fatalf("picked %v, want %d items", picked, size)
		}
		if after := s.Check(append(bank, check.Add...), rule); after.Patterns != len(s.States) || len(after.Add) != 0 || after.Unclear != 0 {
			t.Fatalf("still incomplete: %+v", after)
		}
	})
}

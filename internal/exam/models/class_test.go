package models

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhubi/cdm"
)

const classSize = 50

// sitting is a way in which a class comes by its marks, which follows none of the models.
type sitting struct {
	name          string
	points, items int
	// written says which items are marked in halves, out of 5. The others are right or wrong.
	written func(item int) bool
	// chained makes each odd point need the one before it.
	chained bool
	// leastRight is the share of mastery calls that must be right.
	leastRight float64
}

func sittings() []sitting {
	all, half, none := func(int) bool { return true }, func(j int) bool { return j%2 == 1 }, func(int) bool { return false }
	return []sitting{
		{"a mixed paper", 6, 20, half, false, 0.93},
		{"prerequisites", 6, 20, half, true, 0.93},
		{"choices alone", 5, 25, none, false, 0.92},
		{"one written question a point", 8, 8, all, false, 0.9},
		{"two written questions a point", 6, 12, all, false, 0.96},
		{"one question a point, with prerequisites", 8, 8, half, true, 0.88},
	}
}

// paper tests each point alone, and then again alone or, in a long paper, in ones and twos.
func (s sitting) paper(t *testing.T, random *rand.Rand) (d cdm.Data) {
	var links []cdm.Link
	for k := range s.points {
		if d.Points = append(d.Points, fmt.Sprint("K", k)); s.chained && k%2 == 1 {
			links = append(links, cdm.Link{Prerequisite: d.Points[k-1], Point: d.Points[k]})
		}
	}
	for j := range s.items {
		item := cdm.Item{ID: fmt.Sprint(j), MaxScore: 2, Points: []int{j % s.points}}
		if j >= s.points && s.items > 2*s.points {
			item.Points = slices.Sorted(slices.Values(random.Perm(s.points)[:1+random.IntN(2)]))
		}
		if s.written(j) {
			item.MaxScore, item.Subjective = 5, true
		}
		d.Items = append(d.Items, item)
	}
	var err error
	if d.Hierarchy, err = cdm.NewHierarchy(d.Points, links); err != nil {
		t.Fatal(err)
	}
	return d
}

// class returns the marks, and the points that each student truly holds.
func (s sitting) class(t *testing.T, random *rand.Rand) (cdm.Data, []cdm.State) {
	d, truth, ease := s.paper(t, random), make([]cdm.State, classSize), make([]float64, s.points)
	for k := range ease {
		ease[k] = 1.2*random.Float64() - 0.3
	}
	for i := range truth {
		ability := random.NormFloat64()
		for k := range ease {
			if 0.7*ability+0.7*random.NormFloat64()+ease[k] > 0 && truth[i].Covers(cdm.StateOf(d.Hierarchy.Prerequisites(k)...)) {
				truth[i] |= cdm.StateOf(k)
			}
		}
		var row []float64
		for _, item := range d.Items {
			held := float64((truth[i] & cdm.StateOf(item.Points...)).Count()) / float64(len(item.Points))
			score := item.MaxScore * math.Floor(0.2+0.68*math.Floor(held)+random.Float64())
			if item.Subjective {
				score = math.Round(2*item.MaxScore*min(max(0.25+0.6*held+0.18*random.NormFloat64(), 0), 1)) / 2
			}
			row = append(row, score)
		}
		d.Students, d.Scores = append(d.Students, fmt.Sprint(i)), append(d.Scores, row)
	}
	return d, truth
}

func TestTheDefaultRecoversMasteryInAClassOfFifty(t *testing.T) {
	for _, s := range sittings() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			const classes = 6
			random, wrong := rand.New(rand.NewPCG(1, 2)), 0
			for range classes {
				d, truth := s.class(t, random)
				diagnosis, err := Diagnose(t.Context(), d, Options{Model: Default})
				if err != nil {
					t.Fatal(err)
				}
				for i, state := range diagnosis.States {
					wrong += (state ^ truth[i]).Count()
				}
			}
			right := 1 - float64(wrong)/float64(classes*classSize*s.points)
			if t.Logf("right %.3f", right); right < s.leastRight {
				t.Errorf("want at least %v", s.leastRight)
			}
		})
	}
}

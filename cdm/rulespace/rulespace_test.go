package rulespace

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhubi/cdm"
)

func TestZeta(t *testing.T) {
	// f = 0.8 × 0.3 + 0 + 0.8 × 0.3, and its variance is 2 × 0.16 × 0.09.
	if got, want := zeta([]float64{0.8, 0.5, 0.2}, []float64{0, 1, 1}), 0.48/math.Sqrt(0.0288); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClassify(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	d := cdm.Data{Points: []string{"a", "b", "c", "untested"}}
	d.Hierarchy, _ = cdm.NewHierarchy(d.Points, []cdm.Link{{Prerequisite: "a", Point: "b"}, {Prerequisite: "b", Point: "c"}})
	for j := range 18 {
		d.Items = append(d.Items, cdm.Item{ID: fmt.Sprint(j), MaxScore: 2, Points: []int{j % 3}})
	}
	d.Scores = cdm.NewMatrix(400, 18, 0)
	for i, row := range d.Scores {
		d.Students = append(d.Students, fmt.Sprint(i))
		for j := range row {
			if (j%3 < i%4) != (random.Float64() < 0.05) {
				row[j] = 2
			}
		}
	}
	d.Scores[0] = slices.Repeat([]float64{0, 0, 2}, 6)
	d.Scores[1] = slices.Repeat([]float64{cdm.Missing()}, 18)
	d.Scores[2] = slices.Repeat([]float64{2, 2, cdm.Missing()}, 6)
	for _, decision := range []Decision{Bayes, Nearest} {
		students, err := Classify(t.Context(), d, decision)
		if err != nil {
			t.Fatal(err)
		}
		if odd := students[0]; odd.Classified || odd.Zeta < 3 {
			t.Errorf("only the hardest items right: %+v", odd)
		}
		if absent := students[1]; absent.Classified || !cdm.IsMissing(absent.Theta) {
			t.Errorf("no scores: %+v", absent)
		}
		if partial := students[2]; partial.Surely != 0b0011 || partial.Possibly != 0b1111 {
			t.Errorf("no item on c answered: %+v", partial)
		}
		classified, right := 0.0, 0.0
		for i, s := range students {
			if s.Classified {
				if classified++; s.Surely == 1<<(i%4)-1 {
					right++
				}
			}
		}
		if classified < 0.6*400 || right < 0.9*classified {
			t.Errorf("%v classified, %v rightly", classified, right)
		}
		t.Log(classified, right)
	}
}

package adaptive

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"zhubi/cdm"
	"zhubi/cdm/design"
)

// RandomBank describes a simulated bank over independent knowledge points, with students spread evenly over the states.
// The first items test one point each, and the rest one, two or three, equally often.
type RandomBank struct {
	Points, Items int
	// Slips and guesses are drawn evenly between Low and High.
	Low, High float64
	// PartialCredit gives a mark for each knowledge point under RP-DINA. Without it, items follow DINA.
	PartialCredit bool
	Seed          uint64
}

// Model draws the items.
func (r RandomBank) Model() (*cdm.Model, error) {
	if r.Points < 1 || r.Points > cdm.MaxPoints || r.Items < r.Points || !(0 <= r.Low && r.Low <= r.High && r.High < 0.5) {
		return nil, ErrOptions
	}
	rule, random := cdm.DINA, rand.New(rand.NewPCG(r.Seed, 1))
	if r.PartialCredit {
		rule = cdm.RPDINA
	}
	model := &cdm.Model{Name: string(rule)}
	for k := range r.Points {
		model.Points = append(model.Points, "A"+strconv.Itoa(k+1))
	}
	for j := range r.Items {
		points := []int{j}
		if j >= r.Points {
			points = slices.Sorted(slices.Values(random.Perm(r.Points)[:1+random.IntN(min(3, r.Points))]))
		}
		outline := design.Outline(rule, cdm.Item{ID: strconv.Itoa(j + 1), MaxScore: float64(len(points)), Points: points}, len(points))
		item, err := design.WithDrawnErrors(outline, r.Low, r.High, random)
		if err != nil {
			return nil, err
		}
		model.Items = append(model.Items, item)
	}
	return model, nil
}

package cdm_test

import (
	"fmt"

	"zhubi/cdm"
)

func Example() {
	data := cdm.Data{
		Students: []string{"S1", "S2", "S3", "S4"},
		Points:   []string{"fractions", "ratios"},
		Items: []cdm.Item{
			{ID: "1", MaxScore: 2, Points: []int{0}},
			{ID: "2", MaxScore: 2, Points: []int{0}},
			{ID: "3", MaxScore: 2, Points: []int{1}},
			{ID: "4", MaxScore: 5, Points: []int{0, 1}, Subjective: true},
		},
		Scores: [][]float64{{2, 2, 2, 5}, {2, 2, 0, 2.5}, {0, 0, 0, 0}, {0, cdm.Missing(), 0, 0}},
	}
	model, err := cdm.Fit(data, cdm.Settings{})
	if err != nil {
		panic(err)
	}
	result, err := model.Diagnose(data, cdm.Options{})
	if err != nil {
		panic(err)
	}
	for i, state := range result.States {
		fmt.Println(result.Students[i], state.Points())
	}
	// Output:
	// S1 [0 1]
	// S2 [0]
	// S3 []
	// S4 []
}

package cdm

import "testing"

func BenchmarkFitAndDiagnose(b *testing.B) {
	for _, size := range []struct {
		name                    string
		points, items, students int
		settings                Settings
	}{
		{"class/12 points", 12, 30, 50, Settings{}},
		{"class/20 points", 20, 45, 50, Settings{}},
		{"year/12 points", 12, 30, 2000, Settings{}},
		{"year/20 points", 20, 45, 2000, Settings{}},
		{"city/8 points", 8, 30, 20000, Settings{}},
		{"city/8 points/dina ml", 8, 30, 20000, Settings{Rule: DINA, MaximumLikelihood: true}},
	} {
		b.Run(size.name, func(b *testing.B) {
			rng := seeded(1)
			d, _ := simulate(b, randomModel(RPDINA, size.points, size.items, rng), size.students, rng)
			for b.Loop() {
				must(must(Fit(d, size.settings)).Diagnose(d, Options{}))
			}
		})
	}
}

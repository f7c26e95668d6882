package matrixsheet_test

import (
	"slices"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
)

// diagnoseHalf fits and diagnoses from every other item.
func diagnoseHalf(t *testing.T, data cdm.Data, first int) *models.Diagnosis {
	t.Helper()
	data.Items = slices.Clone(data.Items)
	for j := first; j < len(data.Items); j += 2 {
		data.Items[j].Points = nil
	}
	d, err := models.Diagnose(t.Context(), data, models.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// Two halves of a real paper should agree as often as their probabilities promise, and seldom be sure of opposite things.
func TestHalvesOfRealPapersAgree(t *testing.T) {
	const classes, size, sure = 6, 50, 0.9
	for _, name := range []string{"math1", "frcsub", "ecpe", "pisa2000", "timss2007"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := readExam(t, name)
			var cells, agreed, promised, opposed float64
			for n := range classes {
				class := all
				class.Students, class.Scores = all.Students[n*size:(n+1)*size], all.Scores[n*size:(n+1)*size]
				odd, even := diagnoseHalf(t, class, 0), diagnoseHalf(t, class, 1)
				for i := range class.Students {
					for k := range class.Points {
						if odd.Evidence.Points[k].Items == 0 || even.Evidence.Points[k].Items == 0 {
							continue
						}
						p, q := odd.Mastery[i][k], even.Mastery[i][k]
						cells, promised = cells+1, promised+max(p, 1-p)*max(q, 1-q)+min(p, 1-p)*min(q, 1-q)
						if p > 0.5 == (q > 0.5) {
							agreed++
						} else if max(p, q) > sure && min(p, q) < 1-sure {
							opposed++
						}
					}
				}
			}
			t.Logf("%s: agree %.3f, promised %.3f, sure of opposites %.4f", name, agreed/cells, promised/cells, opposed/cells)
			if promised/cells > agreed/cells+0.05 || opposed/cells > 0.02 {
				t.Error("the halves are surer than their agreement allows")
			}
		})
	}
}

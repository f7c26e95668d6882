package matrixsheet_test

import (
	"math"
	"os"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/sharedtest"
	"zhubi/internal/sheet/matrixsheet"
)

func readExam(t *testing.T, name string) cdm.Data {
	t.Helper()
	open := func(file string) matrixsheet.Source {
		f, err := os.Open(sharedtest.Path(t, "diagnosis/"+name+"/"+file))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { f.Close() })
		return matrixsheet.Source{Name: file, Reader: f}
	}
	data, _, err := matrixsheet.Read(matrixsheet.Files{Scores: open("scores.csv"), QMatrix: open("qmatrix.csv"), Items: open("items.csv")})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The figures are those on which the R packages GDINA 2.9.12 and CDM 8.3-14 agree.
func TestLikelihoodsMatchR(t *testing.T) {
	for exam, figures := range map[string]map[cdm.Rule]float64{
		"ecpe":   {cdm.DINA: -42841.491, cdm.DINO: -42920.373, cdm.GDINA: -42738.560, cdm.ACDM: -42745.49, cdm.RRUM: -42745.64},
		"frcsub": {cdm.DINA: -4402.29, cdm.DINO: -4698.95},
	} {
		data := readExam(t, exam)
		for rule, want := range figures {
			model, err := cdm.Fit(data, cdm.Settings{Rule: rule, MaximumLikelihood: true})
			if err != nil {
				t.Fatal(err)
			}
			result, err := model.Diagnose(data, cdm.Options{SkipPredictions: true})
			if err != nil {
				t.Fatal(err)
			}
			if math.Abs(result.LogLikelihood-want) > 0.05 {
				t.Errorf("%s, %s: %.3f, want %.3f", exam, rule, result.LogLikelihood, want)
			}
		}
	}
}

package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/sheettest"
)

func TestDiagnosisOutputsKeepNamesAsText(t *testing.T) {
	data := cdm.Data{Students: []string{`=a"`, "S2"}, Points: []string{`="b`}, Scores: [][]float64{{2, 5}, {cdm.Missing(), cdm.Missing()}},
		Items: []cdm.Item{{ID: "1", MaxScore: 2, Points: []int{0}}, {ID: "2", MaxScore: 5, Subjective: true, Points: []int{0}}}}
	d := sheettest.Must(models.Diagnose(t.Context(), data, models.Options{}))
	var out bytes.Buffer
	sheettest.Check(WriteDiagnosis(&out, sheet.JSON, d))
	var report struct {
		Students []struct {
			ID      string
			Mastery map[string]float64
			Ability float64
		}
	}
	sheettest.Check(json.Unmarshal(out.Bytes(), &report))
	first := report.Students[0]
	sheettest.Equal(t, fmt.Sprint(first.ID, first.Mastery[`="b`], first.Ability), fmt.Sprint(`=a"`, fourDecimals(d.Mastery[0][0]), fourDecimals(d.Ability[0])))
	out.Reset()
	sheettest.Check(WriteDiagnosis(&out, sheet.PlainCSV, d))
	if text := out.String(); !strings.HasPrefix(text, `student_id,"'=""b"`) || !strings.Contains(text, "\n\"'=a") || !strings.HasSuffix(text, "\nS2,,,0\n") {
		t.Errorf("got %s", text)
	}
	sheettest.Equal(t, string(appendFigure(nil, -12.03004)), "-12.0300")
}

package export

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
)

type jsonDiagnosis struct {
	Model         string           `json:"model"`
	LogLikelihood *float64         `json:"log_likelihood"`
	Parameters    int              `json:"parameters,omitempty"`
	AIC           *float64         `json:"aic,omitempty"`
	BIC           *float64         `json:"bic,omitempty"`
	Sampled       bool             `json:"sampled,omitempty"`
	Points        []jsonPoint      `json:"knowledge_points"`
	Inseparable   [][]string       `json:"inseparable"`
	Items         []map[string]any `json:"items"`
	Warnings      []jsonWarning    `json:"warnings"`
}

type jsonPoint struct {
	Name        string   `json:"name"`
	Difficulty  *float64 `json:"difficulty,omitempty"`
	Items       int      `json:"items"`
	Reliability *float64 `json:"reliability"`
	Weak        bool     `json:"barely_measured"`
	OnlyWith    []string `json:"only_tested_with"`
}

// jsonFigure is null for a missing value.
func jsonFigure(value float64) *float64 {
	if cdm.IsMissing(value) {
		return nil
	}
	return new(fourDecimals(value))
}

func diagnosisHead(d *models.Diagnosis) jsonDiagnosis {
	named := func(points []int) []string {
		names := make([]string, len(points))
		for n, k := range points {
			names[n] = d.Points[k]
		}
		return names
	}
	head := jsonDiagnosis{
		Model: d.Model, LogLikelihood: jsonFigure(d.LogLikelihood), Parameters: d.Parameters, AIC: jsonFigure(d.AIC()), BIC: jsonFigure(d.BIC()),
		Sampled: d.Sampled, Inseparable: [][]string{}, Warnings: []jsonWarning{},
	}
	for k, e := range d.Evidence.Points {
		point := jsonPoint{d.Points[k], nil, e.Items, jsonFigure(e.Reliability), e.Weak, named(e.OnlyWith)}
		if d.PointDifficulty != nil {
			point.Difficulty = jsonFigure(d.PointDifficulty[k])
		}
		head.Points = append(head.Points, point)
	}
	for _, group := range d.Evidence.Inseparable {
		head.Inseparable = append(head.Inseparable, named(group))
	}
	for j, item := range d.Items {
		if !item.Labelled() {
			continue
		}
		fit := d.Evidence.Items[j]
		fields := map[string]any{"id": item.ID, "max_score": item.MaxScore, "knowledge_points": named(item.Points),
			"answered": fit.Answered, "uninformative": fit.Uninformative}
		for name, value := range item.Parameters {
			fields[name] = jsonFigure(value)
		}
		if !cdm.IsMissing(fit.Misfit) {
			fields["misfit"], fields["poor_fit"] = fourDecimals(fit.Misfit), fit.Poor
		}
		head.Items = append(head.Items, fields)
	}
	for _, p := range d.Warnings {
		head.Warnings = append(head.Warnings, jsonWarning{p.Code, p.Error(), p.File, p.Sheet, p.Row, p.Column})
	}
	return head
}

// writeDiagnosisJSON puts each student on a line. Encoding them by reflection would take longer than the diagnosis.
func writeDiagnosisJSON(w io.Writer, d *models.Diagnosis) error {
	head, err := json.Marshal(diagnosisHead(d))
	if err != nil {
		return err
	}
	keys := make([][]byte, len(d.Points))
	for k, name := range d.Points {
		keys[k] = append(jsonText(name), ':')
	}
	line := append(bytes.TrimSuffix(head, []byte("}")), `,"students":[`...)
	byPoint := func(field string, values []float64) {
		line = append(line, field...)
		for k, value := range values {
			line = append(appendFigure(append(line, keys[k]...), value), ',')
		}
		line[len(line)-1] = '}'
	}
	for i, student := range d.Students {
		line = append(append(line, "\n"+`{"id":`...), jsonText(student)...)
		line = strconv.AppendInt(append(line, `,"answered":`...), int64(d.Evidence.Answered[i]), 10)
		byPoint(`,"mastery":{`, d.Mastery[i])
		byPoint(`,"uncertainty":{`, d.Uncertainty[i])
		if d.States != nil {
			line = append(line, `,"state":"`...)
			for k := range d.Points {
				line = append(line, '0'+byte(d.States[i]>>k&1))
			}
			line = append(line, '"')
		}
		if d.Ability != nil {
			line = appendFigure(append(line, `,"ability":`...), d.Ability[i])
		}
		if _, err := w.Write(append(line, '}')); err != nil {
			return err
		}
		line = append(line[:0], ',')
	}
	_, err = io.WriteString(w, "\n]}\n")
	return err
}

func jsonText(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

// appendFigure writes four decimals, several times faster than strconv.
func appendFigure(line []byte, value float64) []byte {
	if cdm.IsMissing(value) {
		return append(line, "null"...)
	}
	units := int64(math.Round(value * 1e4))
	if units < 0 {
		line, units = append(line, '-'), -units
	}
	line = strconv.AppendInt(line, units/1e4, 10)
	return append(line, '.', '0'+byte(units/1000%10), '0'+byte(units/100%10), '0'+byte(units/10%10), '0'+byte(units%10))
}

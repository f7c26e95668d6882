package model

import (
	"bytes"
	_ "embed" // for go:embed
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"sync"

	"zhubi/grader/evidence"
)

//go:embed weights.csv
var embedded []byte

// Default returns the embedded weights. The caller must not change them.
var Default = sync.OnceValues(func() (*Weights, error) { return Read(bytes.NewReader(embedded)) })

// row is one line of the file: a name, and the weights after it.
type row struct {
	name    string
	weights []*float64
}

// rows names every weight.
func (w *Weights) rows() (rows []row) {
	for _, byMeaning := range []bool{false, true} {
		mode, prefix := w.Mode(byMeaning), map[bool]string{false: "words ", true: "meaning "}[byMeaning]
		for role := range Roles {
			head, name := &mode.Heads[role], prefix+role.String()
			rows = append(rows, row{name + " bias", []*float64{&head.Bias}}, row{name + " least", []*float64{&head.Least}})
			for s := range evidence.Count {
				if rises := &head.Rises[s]; role.Uses(s, byMeaning) {
					rows = append(rows, row{name + " " + s.String(), []*float64{&rises[0], &rises[1], &rises[2], &rises[3]}})
				}
			}
		}
		for i := range mode.Risk {
			rows = append(rows, row{prefix + "risk " + doubtName(i), []*float64{&mode.Risk[i]}})
		}
	}
	return rows
}

// Write writes the weights as CSV, a line for each curve.
func (w *Weights) Write(out io.Writer) error {
	var records [][]string
	for _, row := range w.rows() {
		record := []string{row.name}
		for _, weight := range row.weights {
			record = append(record, strconv.FormatFloat(*weight, 'f', -1, 64))
		}
		records = append(records, record)
	}
	return csv.NewWriter(out).WriteAll(records)
}

// Read reads what [Weights.Write] wrote. A weight that the file does not name is 0, so that a new signal can be fitted.
func Read(in io.Reader) (*Weights, error) {
	reader := csv.NewReader(in)
	reader.FieldsPerRecord = -1
	records, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("reading the weights: %w", err)
	}
	named := map[string][]string{}
	for _, record := range records {
		named[record[0]] = record[1:]
	}
	w := new(Weights)
	for _, row := range w.rows() {
		for i, text := range named[row.name][:min(len(named[row.name]), len(row.weights))] {
			if *row.weights[i], err = strconv.ParseFloat(text, 64); err != nil {
				return nil, fmt.Errorf("reading the weights of %s: %w", row.name, err)
			}
		}
	}
	return w, nil
}

package sheet

import "io"

// ReadItemTexts returns the wording of each item of a file that [ReadQMatrix] takes, or nothing if it has no such column.
func ReadItemTexts(name string, r io.Reader) (map[string]string, error) {
	t, id, err := readQMatrixTable(name, r)
	if err != nil {
		return nil, err
	}
	stem, err := t.Column(stemNames)
	if err != nil || stem == id {
		return nil, err
	}
	texts := map[string]string{}
	for _, row := range t.Rows {
		if item, text := Identifier(row.Cell(id)), row.Cell(stem); text != "" && texts[item] == "" {
			texts[item] = text
		}
	}
	return texts, nil
}

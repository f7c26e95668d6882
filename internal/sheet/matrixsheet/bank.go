package matrixsheet

import (
	"bytes"
	"io"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

// ReadBankList reads practice items in the form that [ReadQMatrix] takes, with any wording and full marks.
func ReadBankList(name string, r io.Reader) (list analysis.BankList, warnings []problem.Problem, err error) {
	var file bytes.Buffer
	if list.Points, list.Items, warnings, err = ReadQMatrix(name, io.TeeReader(r, &file)); err != nil {
		return list, nil, err
	}
	if list.Texts, err = readItemTexts(name, bytes.NewReader(file.Bytes())); err != nil {
		return list, nil, err
	}
	stated, _, _ := ReadItems(name, &file) // it fails for a sheet without full marks
	known := map[string]cdm.Item{}
	for _, item := range stated {
		known[item.ID] = item
	}
	for i, item := range list.Items {
		list.Items[i].MaxScore, list.Items[i].Subjective = known[item.ID].MaxScore, known[item.ID].Subjective
	}
	// A bank is expected to have unlabelled items.
	return list, slices.DeleteFunc(warnings, func(p problem.Problem) bool { return p.Code == "item_without_points" }), nil
}

// readItemTexts returns nothing if the sheet has no column of wording.
func readItemTexts(name string, r io.Reader) (map[string]string, error) {
	t, id, err := readQMatrixTable(name, r)
	if err != nil {
		return nil, err
	}
	stem, err := t.Column(headings.StemNames)
	if err != nil || stem == id {
		return nil, err
	}
	texts := map[string]string{}
	for _, row := range t.Rows {
		if item, text := celltext.Identifier(row.Cell(id)), row.Cell(stem); text != "" && texts[item] == "" {
			texts[item] = text
		}
	}
	return texts, nil
}

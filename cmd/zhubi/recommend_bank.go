package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/sheet"
)

// bankFlags name the files of a practice bank, which have the forms of --qmatrix, --scores and --items.
type bankFlags struct{ labels, scores, items string }

func (f *bankFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.labels, "bank", "", "`file` of further practice items and their knowledge points, in the form of --qmatrix")
	flags.StringVar(&f.scores, "bank-scores", "", "`file` of any students' past results on practice items, in the form of --scores")
	flags.StringVar(&f.items, "bank-items", "", "`file` of the full marks of the items in --bank-scores, in the form of --items")
}

// load returns nil if no bank was named. Unlike an exam's files, a bank's need not list the same items.
func (f *bankFlags) load(paper []cdm.Item) (bank *cdm.Data, warnings []exam.Problem, err error) {
	switch {
	case f.items != "" && f.scores == "":
		return nil, nil, errors.New("--bank-items gives the full marks for --bank-scores; name that too, or use --bank for a list of items")
	case f.labels == "" && f.scores == "":
		return nil, nil, nil
	}
	var labels sheet.Source
	var results sheet.DiagnosisFiles
	for n, source := range []*sheet.Source{&labels, &results.Scores, &results.Items} {
		if source.Name = []string{f.labels, f.scores, f.items}[n]; source.Name != "" {
			file, err := os.Open(source.Name)
			if err != nil {
				return nil, nil, err
			}
			defer file.Close()
			source.Reader = file
		}
	}
	bank = &cdm.Data{}
	if f.scores != "" {
		if *bank, warnings, err = sheet.ReadDiagnosis(results); err != nil {
			return nil, nil, err
		}
	}
	respell(bank.Items, paper)
	scored := len(bank.Items)
	if f.labels != "" {
		points, items, problems, err := sheet.ReadQMatrix(labels.Name, labels.Reader)
		if err != nil {
			return nil, nil, err
		}
		// A bank is expected to have unlabelled items.
		warnings = append(warnings, slices.DeleteFunc(problems, func(p exam.Problem) bool { return p.Code == "item_without_points" })...)
		respell(items, paper)
		respell(bank.Items, items)
		labelBank(bank, points, items)
	}
	// The exam's full marks stand unless a file states others.
	for _, item := range paper {
		j := slices.IndexFunc(bank.Items, func(other cdm.Item) bool { return other.ID == item.ID })
		if j >= scored || j >= 0 && f.items == "" {
			bank.Items[j].MaxScore = item.MaxScore
		}
	}
	return bank, warnings, nil
}

// respell gives an item the id of a known one that differs only in letter case, unless case tells two items apart.
func respell(items, known []cdm.Item) {
	spellings, uses := map[string][]string{}, map[string]int{}
	for _, item := range known {
		key := strings.ToLower(item.ID)
		spellings[key] = append(spellings[key], item.ID)
	}
	for _, item := range items {
		uses[strings.ToLower(item.ID)]++
	}
	for j, item := range items {
		if key := strings.ToLower(item.ID); len(spellings[key]) == 1 && uses[key] == 1 {
			items[j].ID = spellings[key][0]
		}
	}
}

// labelBank gives the items with results their knowledge points, and adds the items without.
func labelBank(bank *cdm.Data, points []string, items []cdm.Item) {
	bank.Points = points
	scored := map[string]int{}
	for j, item := range bank.Items {
		scored[item.ID] = j
	}
	for _, item := range items {
		if j, found := scored[item.ID]; found {
			bank.Items[j].Points = item.Points
		} else {
			item.MaxScore = 1 // without results, full marks make no difference
			bank.Items = append(bank.Items, item)
		}
	}
}

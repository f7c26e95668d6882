package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/matrixsheet"
)

// bankFlags name the files of a practice bank, which have the forms of --qmatrix, --scores and --items.
type bankFlags struct{ labels, scores, items string }

func (f *bankFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.labels, "bank", "", "`file` of further practice items and their knowledge points, in the form of --qmatrix")
	flags.StringVar(&f.scores, "bank-scores", "", "`file` of any students' past results on practice items, in the form of --scores")
	flags.StringVar(&f.items, "bank-items", "", "`file` of the full marks of the items in --bank-scores, in the form of --items")
}

// read returns nothing if no bank was named.
func (f *bankFlags) read() (list analysis.BankList, results analysis.BankResults, warnings []problem.Problem, err error) {
	if f.items != "" && f.scores == "" {
		return list, results, nil, errors.New("--bank-items gives the full marks for --bank-scores; name that too, or use --bank for a list of items")
	}
	var labels matrixsheet.Source
	var files matrixsheet.Files
	for n, source := range []*matrixsheet.Source{&labels, &files.Scores, &files.Items} {
		if source.Name = []string{f.labels, f.scores, f.items}[n]; source.Name != "" {
			file, err := os.Open(source.Name)
			if err != nil {
				return list, results, nil, err
			}
			defer file.Close()
			source.Reader = file
		}
	}
	if results.Stated = f.items != ""; f.scores != "" {
		results.Data, warnings, err = matrixsheet.Read(files)
	}
	if err == nil && f.labels != "" {
		var more []problem.Problem
		list, more, err = matrixsheet.ReadBankList(labels.Name, labels.Reader)
		warnings = append(warnings, more...)
	}
	return list, results, warnings, err
}

// load is for a paper that is known only by its items, so that an id alone says which item is meant.
func (f *bankFlags) load(items []cdm.Item) (*cdm.Data, []problem.Problem, error) {
	list, results, warnings, err := f.read()
	list.Texts = nil
	paper := make([]exam.Question, len(items))
	for i, item := range items {
		paper[i].ID, paper[i].MaxScore = item.ID, item.MaxScore
	}
	if bank := analysis.NewPracticeBank(list, results, paper); err == nil && bank != nil {
		return &bank.Data, warnings, nil
	}
	return nil, nil, err
}

// loadWithTexts keeps the items' wording, which a report shows.
func (f *bankFlags) loadWithTexts(paper []exam.Question) (*analysis.PracticeBank, []problem.Problem, error) {
	list, results, warnings, err := f.read()
	return analysis.NewPracticeBank(list, results, paper), warnings, err
}

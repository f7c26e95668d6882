package main

import (
	"os"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/sheet"
)

// loadWithTexts reads the bank with its items' wording, which a report shows. It returns nil if no bank was named.
func (f *bankFlags) loadWithTexts(questions []exam.Question) (*exam.PracticeBank, []exam.Problem, error) {
	var bank exam.PracticeBank
	if f.labels != "" {
		file, err := os.Open(f.labels)
		if err != nil {
			return nil, nil, err
		}
		defer file.Close()
		if bank.Texts, err = sheet.ReadItemTexts(f.labels, file); err != nil {
			return nil, nil, err
		}
	}
	var shared []cdm.Item
	for _, q := range questions {
		if !bank.Differs(q.ID, q.Text) {
			shared = append(shared, cdm.Item{ID: q.ID, MaxScore: q.MaxScore})
		}
	}
	data, warnings, err := f.load(shared)
	if data == nil {
		return nil, nil, err
	}
	bank.Data = *data
	return &bank, warnings, err
}

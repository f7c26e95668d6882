package analysis

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/advice"
	"zhubi/internal/problem"
)

// BankList is a sheet of practice items.
type BankList struct {
	Points []string
	// Items have full marks of 0 unless the sheet gives them.
	Items []cdm.Item
	// Texts word the items, by id.
	Texts map[string]string
}

// BankResults are past results on practice items, which need not be those of the list.
type BankResults struct {
	cdm.Data
	// Stated says that the full marks were given with the results, rather than inferred from them.
	Stated bool
}

// NewPracticeBank joins a list with results, and returns nil if neither has an item. Full marks are those stated with
// the results, or else those of the same question in the paper, or else the list's.
func NewPracticeBank(list BankList, results BankResults, paper []exam.Question) *PracticeBank {
	if len(list.Items)+len(results.Items) == 0 {
		return nil
	}
	bank := &PracticeBank{Data: results.Data, Texts: list.Texts}
	var shared []cdm.Item
	for _, q := range paper {
		if !bank.Differs(q.ID, q.Text) {
			shared = append(shared, cdm.Item{ID: q.ID, MaxScore: q.MaxScore})
		}
	}
	listed := respelt(list.Items, shared)
	bank.Points, bank.Items = list.Points, respelt(respelt(results.Items, shared), listed)
	at := map[string]int{}
	for j, item := range bank.Items {
		at[item.ID] = j
	}
	for _, item := range listed {
		j, scored := at[item.ID]
		switch {
		case !scored:
			item.MaxScore = cmp.Or(item.MaxScore, 1) // without results, full marks make no difference
			at[item.ID], bank.Items = len(bank.Items), append(bank.Items, item)
		case results.Stated || item.MaxScore == 0:
			bank.Items[j].Points = item.Points
		default:
			bank.Items[j] = item
		}
	}
	for _, item := range shared {
		if j, found := at[item.ID]; found && (!results.Stated || j >= len(results.Items)) {
			bank.Items[j].MaxScore = item.MaxScore
		}
	}
	return bank
}

// respelt gives an item the id of a known one that differs only in letter case, unless case tells two items apart.
func respelt(items, known []cdm.Item) []cdm.Item {
	spellings, uses := map[string][]string{}, map[string]int{}
	for _, item := range known {
		key := strings.ToLower(item.ID)
		spellings[key] = append(spellings[key], item.ID)
	}
	for _, item := range items {
		uses[strings.ToLower(item.ID)]++
	}
	items = slices.Clone(items)
	for j, item := range items {
		if key := strings.ToLower(item.ID); len(spellings[key]) == 1 && uses[key] == 1 {
			items[j].ID = spellings[key][0]
		}
	}
	return items
}

// CheckBank refuses the options' bank if it does not fit the questions, and warns of what would be left out of it.
func CheckBank(questions []exam.Question, options Options) ([]problem.Problem, error) {
	if options.Bank == nil {
		return nil, nil
	}
	if parts := newPartAnalyser(questions, options); parts != nil {
		questions = parts.questions
	}
	var a Analysis
	a.listItems(questions)
	a.mapKnowledge(questions, options)
	data, _, err := a.matrices()
	if err != nil {
		return nil, err
	}
	_, bank := a.catalogue(options.Bank)
	return advice.CheckBank(data, *bank)
}

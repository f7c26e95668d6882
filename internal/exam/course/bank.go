package course

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
)

// Bank is a course's practice items, with what has been done of them.
type Bank struct {
	analysis.BankList
	Results []Result
}

// Result says that a student has done an item of the bank.
type Result struct {
	StudentID string   `json:"student_id"`
	ItemID    string   `json:"item_id"`
	Score     *float64 `json:"score,omitempty" doc:"Leave it out for an item that was done and not marked."`
}

var (
	notInBank       = problem.NewKind("item_not_in_bank", "the bank has no item %q", "题库里没有题目“%s”")
	badResult       = problem.NewKind("bad_score", "the score of student %q on item %q must be from 0 to its full marks, not %s", "学生 %s 在题目“%s”上的得分应在 0 到满分之间，不能是 %s")
	unlistedResults = problem.NewKind("results_unlisted", "the results on %s are left out, since the bank has no such items", "题库里没有 %s，这些题的成绩没有导入")
	noListedResults = problem.NewKind("results_unlisted", "the results are on %s, none of which is in the bank; use the bank's ids as headers", "成绩表里的题（%s）都不在题库里，请用题库的题号作表头")
)

// fullMarks are 0 where the bank states none.
func (b Bank) fullMarks() map[string]float64 {
	marks := make(map[string]float64, len(b.Items))
	for _, item := range b.Items {
		marks[item.ID] = item.MaxScore
	}
	return marks
}

// highestScores stand in for full marks that the bank does not state.
func (b Bank) highestScores() map[string]float64 {
	highest := map[string]float64{}
	for _, r := range b.Results {
		if r.Score != nil {
			highest[r.ItemID] = max(highest[r.ItemID], *r.Score, 1)
		}
	}
	return highest
}

// Checked refuses a result on an unknown item or beyond its marks. Of two for one student and item, it keeps the last.
func (b Bank) Checked(results []Result) ([]Result, error) {
	marks := b.fullMarks()
	for _, r := range results {
		if full, listed := marks[r.ItemID]; !listed {
			return nil, notInBank.At(problem.Place{}, r.ItemID)
		} else if r.Score != nil && !(*r.Score >= 0 && (full == 0 || *r.Score <= full)) {
			return nil, badResult.At(problem.Place{}, r.StudentID, r.ItemID, exam.FormatMarks(*r.Score))
		}
	}
	return distinct(results), nil
}

func distinct(results []Result) (kept []Result) {
	at := map[[2]string]int{}
	for _, r := range results {
		if i, seen := at[[2]string{r.StudentID, r.ItemID}]; seen {
			kept[i] = r
		} else {
			at[[2]string{r.StudentID, r.ItemID}], kept = len(kept), append(kept, r)
		}
	}
	return kept
}

// ResultsIn takes the results from a sheet of scores, whose headers may differ from the bank's ids in letter case. It
// keeps those of the reader's warnings that still matter.
func (b Bank) ResultsIn(data cdm.Data, read []problem.Problem) (results []Result, _ []problem.Problem, _ error) {
	marks, folded := b.fullMarks(), map[string]string{}
	for _, item := range b.Items {
		folded[strings.ToLower(item.ID)] = item.ID
	}
	var unlisted []string
	for j, item := range data.Items {
		id := item.ID
		if _, listed := marks[id]; !listed {
			id = folded[strings.ToLower(id)]
		}
		if id == "" {
			unlisted = append(unlisted, item.ID)
			continue
		}
		for i, student := range data.Students {
			if !cdm.IsMissing(data.Scores[i][j]) {
				results = append(results, Result{student, id, &data.Scores[i][j]})
			}
		}
	}
	read = slices.DeleteFunc(slices.Clone(read), func(p problem.Problem) bool { return p.Code == "max_score_assumed" })
	if names := problem.SomeOf(unlisted, problem.MostListed); len(unlisted) == len(data.Items) {
		return nil, nil, noListedResults.At(problem.Place{}, names)
	} else if unlisted != nil {
		read = append(read, unlistedResults.At(problem.Place{}, names))
	}
	return results, read, nil
}

// Replaced returns the bank with another list of items. A result follows its item's text to whatever id that now has.
// Failing that it stays with the id, unless that has been given to other knowledge points, since mending a word makes no
// new item. It loses its score if the full marks have changed.
func (b Bank) Replaced(list analysis.BankList) Bank {
	next, byText, heirs := Bank{BankList: list}, map[string]string{}, map[string]string{}
	topics, oldMarks, marks := next.topics(), b.fullMarks(), next.fullMarks()
	for _, item := range slices.Backward(list.Items) {
		byText[keyOf(list.Texts[item.ID])] = item.ID
	}
	delete(byText, "")
	for id, old := range b.topics() {
		text := keyOf(b.Texts[id])
		if now, listed := topics[id]; listed && (text == keyOf(list.Texts[id]) || byText[text] == "" && old == now) {
			heirs[id] = id
		}
		heirs[id] = cmp.Or(heirs[id], byText[text])
	}
	for _, r := range b.Results {
		if heir := heirs[r.ItemID]; heir != "" && oldMarks[r.ItemID] == marks[heir] {
			next.Results = append(next.Results, Result{r.StudentID, heir, r.Score})
		} else if heir != "" {
			next.Results = append(next.Results, Result{r.StudentID, heir, nil})
		}
	}
	next.Results = distinct(next.Results)
	return next
}

// topics has each item's knowledge points as one text.
func (b Bank) topics() map[string]string {
	topics := make(map[string]string, len(b.Items))
	for _, item := range b.Items {
		var names []string
		for _, k := range item.Points {
			names = append(names, keyOf(b.Points[k]))
		}
		slices.Sort(names)
		topics[item.ID] = strings.Join(names, " ")
	}
	return topics
}

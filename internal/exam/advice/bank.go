package advice

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"zhubi/cdm"
	"zhubi/cdm/irt"
	"zhubi/cdm/recommend"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

var (
	bankItemClash = problem.NewKind("bank_item_clash",
		"item %q of the practice bank has the id of an exam item but other full marks or knowledge points; give it an id of its own",
		"题库中的题目“%s”与试卷中的题目同号，但满分或知识点不同，请改用别的题号")
	bankScoreClash = problem.NewKind("bank_score_clash",
		"student %q has one score on item %q in the exam and another in the practice bank; give different students and items different ids",
		"学生“%s”在题目“%s”上的成绩在试卷和题库中不一致；不同的学生或题目请使用不同的编号")
	bankSharedItems = problem.NewKind("bank_shared_items",
		"%d items of the practice bank, such as %q, have the ids of exam items and are taken to be those items",
		"题库中有 %d 道题（如“%s”）与试卷中的题目同号，已视为同一道题")
	bankUntestedPoint = problem.NewKind("bank_untested_point",
		"%d items of the practice bank are left out because they need knowledge points that the exam does not test, such as %q",
		"题库中有 %d 道题涉及试卷未考查的知识点（如“%s”），不予推荐")
	bankUnlinked = problem.NewKind("bank_unlinked",
		"the practice bank's results share no student or item with the exam, so the two groups are assumed to be equally able",
		"题库的作答记录与试卷没有共同的学生或题目，已假定两批学生总体水平相同")
	untriedItems = problem.NewKind("untried_items",
		"%d items, such as %q, cannot be recommended: they have no knowledge points and fewer than %d results",
		"有 %d 道题（如“%s”）既未标注知识点，作答记录又少于 %d 条，无法推荐")
)

// CheckBank refuses a bank that does not fit an exam's items, and warns of what [Give] would leave out. It needs no scores.
func CheckBank(data, bank cdm.Data) ([]problem.Problem, error) {
	if err := validateBank(bank); err != nil {
		return nil, models.Refusal(problem.Place{}, err)
	}
	_, warnings, err := addBankItems(&recommend.Input{}, data, bank)
	return warnings, err
}

// addBank appends a bank's items and results to those of the exam.
func addBank(ctx context.Context, in *recommend.Input, data, bank cdm.Data) ([]problem.Problem, error) {
	if err := validateBank(bank); err != nil {
		return nil, models.Refusal(problem.Place{}, err)
	}
	places, warnings, err := addBankItems(in, data, bank)
	if err != nil {
		return nil, err
	}
	students, linked := indexOf(data.Students), false
	for b, id := range bank.Students {
		i, sat := students[id]
		var results []irt.Response
		for _, r := range irt.Responses(bank.Scores[b]) {
			if r.Item = places[r.Item]; r.Item < 0 {
				continue
			}
			inExam := r.Item < len(data.Items)
			linked = linked || sat || inExam
			if !sat || !inExam || cdm.IsMissing(data.Scores[i][r.Item]) {
				results = append(results, r)
			} else if data.Scores[i][r.Item] != r.Score {
				return nil, bankScoreClash.At(problem.Place{}, id, data.Items[r.Item].ID)
			}
		}
		if sat {
			in.Students[i].Results = append(in.Students[i].Results, results...)
		} else if len(results) > 0 {
			in.Past = append(in.Past, recommend.Student{Results: results})
		}
	}
	if len(in.Past) > 0 && !linked {
		warnings = append(warnings, bankUnlinked.At(problem.Place{}))
	}
	return warnings, diagnosePast(ctx, in, data)
}

// validateBank allows what an exam may not lack: students, labels and results.
func validateBank(bank cdm.Data) error {
	err := cdm.ValidatePaper(bank.Points, bank.Items, cdm.Hierarchy{})
	if refusal, ok := errors.AsType[*cdm.Error](err); ok && refusal.Fault != cdm.NoLabelledItems {
		return err
	}
	if len(bank.Scores) != len(bank.Students) {
		return &cdm.Error{Fault: cdm.BadShape}
	}
	last := indexOf(bank.Students)
	for i, row := range bank.Scores {
		student := bank.Students[i]
		if last[student] != i {
			return &cdm.Error{Fault: cdm.RepeatedStudent, Student: student}
		}
		if len(row) > len(bank.Items) {
			return &cdm.Error{Fault: cdm.BadShape, Student: student}
		}
		for j, score := range row {
			if item := bank.Items[j]; score < 0 || score > item.MaxScore {
				return &cdm.Error{Fault: cdm.ScoreOutOfRange, Student: student, Item: item.ID, Value: score, Limit: item.MaxScore}
			}
		}
	}
	return nil
}

// addBankItems returns where each of the bank's items stands in the input, or -1 if it is left out.
func addBankItems(in *recommend.Input, data, bank cdm.Data) (places []int, warnings []problem.Problem, err error) {
	points, items := map[string]int{}, indexOfItems(data.Items)
	for k, name := range data.Points {
		points[looseName(name)] = k
	}
	var shared, untested []string
	for _, item := range bank.Items {
		labels, unknown := item.Points, -1
		item.Points = nil
		for _, b := range labels {
			k, tested := points[looseName(bank.Points[b])]
			if item.Points = append(item.Points, k); !tested {
				unknown = b
			}
		}
		slices.Sort(item.Points)
		item.Points = slices.Compact(item.Points)
		j, inExam := items[item.ID]
		switch {
		case inExam:
			relabelled := item.Labelled() && (unknown >= 0 || !slices.Equal(item.Points, data.Items[j].Points))
			if relabelled || item.MaxScore != data.Items[j].MaxScore {
				return nil, nil, bankItemClash.At(problem.Place{}, item.ID)
			}
			shared = append(shared, item.ID)
		case unknown >= 0:
			j, untested = -1, append(untested, bank.Points[unknown])
		default:
			j, in.Items = len(in.Items), append(in.Items, item)
		}
		places = append(places, j)
	}
	if len(shared) > 0 {
		warnings = append(warnings, bankSharedItems.At(problem.Place{}, len(shared), shared[0]))
	}
	if len(untested) > 0 {
		warnings = append(warnings, bankUntestedPoint.At(problem.Place{}, len(untested), untested[0]))
	}
	return places, warnings, nil
}

// diagnosePast finds the past students' mastery from the labelled items that they answered, the exam's or the bank's, so that
// they can be covered. Past the default model's limits they count through their abilities alone.
func diagnosePast(ctx context.Context, in *recommend.Input, data cdm.Data) error {
	past, columns := cdm.Data{Points: data.Points, Hierarchy: data.Hierarchy}, map[int]int{}
	var diagnosable []*recommend.Student
	for i, student := range in.Past {
		if hasEvidence(in.Items, student) {
			diagnosable, past.Students = append(diagnosable, &in.Past[i]), append(past.Students, strconv.Itoa(i))
		}
		for _, r := range student.Results {
			if _, listed := columns[r.Item]; !listed && in.Items[r.Item].Labelled() {
				columns[r.Item], past.Items = len(past.Items), append(past.Items, in.Items[r.Item])
			}
		}
	}
	if len(diagnosable) == 0 {
		return nil
	}
	past.Scores = cdm.NewMatrix(len(diagnosable), len(past.Items), cdm.Missing())
	for i, student := range diagnosable {
		for _, r := range student.Results {
			if column, labelled := columns[r.Item]; labelled {
				past.Scores[i][column] = r.Score
			}
		}
	}
	diagnosis, err := models.Diagnose(ctx, past, models.Options{Options: cdm.Options{SkipPredictions: true}})
	if problem, refused := errors.AsType[problem.Problem](err); refused && strings.HasPrefix(problem.Code, "too_many_") {
		return nil
	} else if err != nil {
		return err
	}
	for i, student := range diagnosable {
		student.Mastery = diagnosis.Mastery[i]
	}
	return nil
}

// looseName ignores letter case, width and spaces.
func looseName(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(width.Fold.String(name)), ""))
}

// untriedWarning names the items about which nothing is known.
func untriedWarning(in recommend.Input) []problem.Problem {
	if untried := in.Untried(); len(untried) > 0 {
		return []problem.Problem{untriedItems.At(problem.Place{}, len(untried), in.Items[untried[0]].ID, recommend.FewestAnswers)}
	}
	return nil
}

func indexOfItems(items []cdm.Item) map[string]int {
	index := make(map[string]int, len(items))
	for j, item := range items {
		index[item.ID] = j
	}
	return index
}

func indexOf(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}

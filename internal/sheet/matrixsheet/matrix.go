// Package matrixsheet reads the tables of a diagnosis: scores, items, a Q matrix and a hierarchy.
package matrixsheet

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/questionid"
)

// Source is a file to read. Name is used only in messages, and Reader is nil for a file that was not given.
type Source struct {
	Name   string
	Reader io.Reader
}

// Files are the inputs of a diagnosis. Items and Hierarchy are optional.
type Files struct {
	Scores, QMatrix, Items, Hierarchy Source
	// Fitted, if set, gives full marks that the files do not, and stands in for a missing QMatrix.
	Fitted *models.Fitted
}

// Read reads the files and matches their ids. Items keep the order of the scores and the Q matrix's spelling.
func Read(files Files) (cdm.Data, []problem.Problem, error) {
	var warn sheet.Warnings
	data, err := files.read(&warn)
	return data, warn.List(), err
}

func (f Files) read(warn *sheet.Warnings) (data cdm.Data, err error) {
	var labels, listed, fitted []itemRow
	if f.Fitted != nil {
		for _, item := range f.Fitted.Items {
			fitted = append(fitted, itemRow{Item: item, typed: true})
		}
		data.Points, labels = f.Fitted.Points, fitted
	}
	if f.QMatrix.Reader != nil {
		if data.Points, labels, err = readQMatrix(f.QMatrix.Name, f.QMatrix.Reader, warn); err != nil {
			return data, err
		}
	}
	labelled := map[string]bool{}
	for _, label := range labels {
		labelled[label.ID] = true
	}
	s, err := readScores(f.Scores, labelled, warn)
	if err != nil {
		return data, err
	}
	if f.Items.Reader != nil {
		if listed, err = readItems(f.Items.Name, f.Items.Reader, warn); err != nil {
			return data, err
		}
	}
	if err := s.label(labels, warn); err != nil {
		return data, err
	}
	if err := s.describe(slices.Concat(listed, fitted)); err != nil {
		return data, err
	}
	for j, item := range s.items {
		if listed != nil && item.Labelled() && item.MaxScore == 0 {
			return data, itemNotListed.At(problem.Place{File: f.Items.Name}, item.ID)
		}
		if err := s.settle(j, warn); err != nil {
			return data, err
		}
	}
	data.Students, data.Items, data.Scores = s.students, plainItems(s.items), s.cells
	if f.Fitted == nil {
		dropUntestedPoints(&data, problem.Place{File: f.QMatrix.Name}, warn)
	}
	if f.Hierarchy.Reader != nil {
		data.Hierarchy, err = readHierarchyOf(data.Points, f.Hierarchy, warn)
	}
	return data, err
}

// find returns the scored item that each of another file's rows means, or -1. An exact id comes before another spelling.
func (s *scoreSheet) find(rows []itemRow) []int {
	questions := make([]exam.Question, len(s.items))
	for j, item := range s.items {
		questions[j].ID = item.ID
	}
	index, found, exact := questionid.NewIndex(questions), make([]int, len(rows)), make([]bool, len(s.items))
	for n, row := range rows {
		if found[n] = index.Find(row.ID); found[n] >= 0 && s.items[found[n]].ID == row.ID {
			exact[found[n]] = true
		}
	}
	for n, j := range found {
		if j >= 0 && exact[j] && s.items[j].ID != rows[n].ID {
			found[n] = -1
		}
	}
	return found
}

// label gives the items their rows of the Q matrix. A row without scores beside scores without a row is taken for a slip in an id.
func (s *scoreSheet) label(labels []itemRow, warn *sheet.Warnings) error {
	found, labelOf := s.find(labels), make([]*itemRow, len(s.items))
	if len(labels) == len(s.items) && areCounted(labels) && !slices.ContainsFunc(found, func(j int) bool { return j >= 0 }) {
		warn.Add(itemsByOrder.At(problem.Place{File: labels[0].place.File}, s.items[0].ID))
		for j := range labels {
			found[j], labels[j].ID = j, s.items[j].ID
		}
	}
	for n, j := range found {
		if j < 0 {
			continue
		}
		if labelOf[j] != nil {
			return repeatedItem.At(labels[n].place, labels[n].ID, labelOf[j].place.Row)
		}
		labelOf[j], s.items[j].ID, s.items[j].Points = &labels[n], labels[n].ID, labels[n].Points
	}
	unlabelled := slices.Index(labelOf, nil)
	for n, label := range labels {
		if found[n] < 0 && unlabelled >= 0 {
			return mismatchedItems.At(label.place, label.ID, s.items[unlabelled].ID)
		} else if found[n] < 0 {
			warn.Add(itemWithoutScores.At(label.place, label.ID))
		}
	}
	return nil
}

// areCounted reports whether items are called 1, 2, 3…, as R calls rows that have no names.
func areCounted(items []itemRow) bool {
	for j, item := range items {
		if item.ID != strconv.Itoa(j+1) {
			return false
		}
	}
	return len(items) > 0
}

// describe gives the items the types and full marks that other files state.
func (s *scoreSheet) describe(facts []itemRow) error {
	for n, j := range s.find(facts) {
		if j < 0 {
			continue
		}
		item, fact := &s.items[j], facts[n]
		if err := item.setMaxScore(fact.MaxScore, cmp.Or(fact.place, item.place)); err != nil {
			return err
		}
		if fact.typed {
			item.Subjective, item.typed = fact.Subjective, true
		}
	}
	return nil
}

// settle checks an item's scores, and takes from them what no file states: full marks are the highest score,
// and an item with partial credit is subjective.
func (s *scoreSheet) settle(j int, warn *sheet.Warnings) error {
	item := &s.items[j]
	if item.MaxScore == 0 {
		for _, row := range s.cells {
			if row[j] > item.MaxScore {
				item.MaxScore = row[j]
			}
		}
		if item.MaxScore = max(item.MaxScore, 1); item.MaxScore > 1 {
			warn.Add(maxScoreAssumed.At(problem.Place{File: item.place.File}, item.ID, item.MaxScore))
		}
	}
	for i, row := range s.cells {
		if row[j] < 0 || row[j] > item.MaxScore {
			return sheet.OutOfRange.At(s.placeOf(i, j), row[j], item.ID, item.MaxScore)
		}
		if !item.typed && row[j] > 0 && row[j] < item.MaxScore {
			item.Subjective = true
		}
	}
	return nil
}

func dropUntestedPoints(data *cdm.Data, place problem.Place, warn *sheet.Warnings) {
	tested := make([]bool, len(data.Points))
	for _, item := range data.Items {
		for _, k := range item.Points {
			tested[k] = true
		}
	}
	var kept []string
	moved := make([]int, len(data.Points))
	for k, name := range data.Points {
		if moved[k] = len(kept); tested[k] {
			kept = append(kept, name)
		} else {
			warn.Add(pointWithoutItems.At(place, name))
		}
	}
	for _, item := range data.Items {
		for n, k := range item.Points {
			item.Points[n] = moved[k]
		}
	}
	data.Points = kept
}

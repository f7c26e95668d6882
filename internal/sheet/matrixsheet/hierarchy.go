package matrixsheet

import (
	"io"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

var (
	prerequisiteNames = celltext.List("prerequisite prerequisites 先修知识点 前置知识点 先决知识点 前驱知识点 先修 前置 先决条件 前提 先决属性 先修知識點 前置知識點")
	linkedPointNames  = slices.Concat(celltext.List("knowledgepoint 后继知识点 后续知识点 后置知识点"), headings.KnowledgeNames, celltext.List("point attribute 属性 后继 后续"))
)

// ReadHierarchy reads prerequisite links and refuses a cycle. Points lists every point named, in order of first mention;
// a row with no prerequisite names a point alone.
func ReadHierarchy(name string, r io.Reader) (points []string, links []cdm.Link, problems []problem.Problem, err error) {
	t, err := sheet.ReadTable(name, r, sheet.TableSpec{NoHeader: noHierarchyHeader, Rate: func(row sheet.Row) int {
		return exam.OneIf(sheet.RowHas(row, prerequisiteNames) && sheet.RowHas(row, linkedPointNames))
	}})
	if err != nil {
		return nil, nil, nil, err
	}
	columns, err := t.ColumnsOf(prerequisiteNames, linkedPointNames)
	if err != nil {
		return nil, nil, nil, err
	}
	var warn sheet.Warnings
	warn.Add(t.Warnings...)
	var list pointList
	spelling := func(name string) string {
		k := list.add(name)
		return list.names[k]
	}
	for _, row := range t.Rows {
		before, point := row.Cell(columns[0]), row.Cell(columns[1])
		if err := t.CheckWidth(row, len(t.Header.Cells)); err != nil {
			return nil, nil, nil, err
		}
		switch {
		case (before == "" || point == "") && row.IsNote(min(columns[0], columns[1])):
			warn.Add(t.Skipped(row))
		case point == "":
			return nil, nil, nil, noLinkedPoint.At(t.At(row, columns[1]))
		case celltext.IsNoValue(before) || before == "无":
			spelling(point)
		default:
			// Commas stay, since the names of a Q matrix's columns may have them.
			for _, name := range celltext.SplitPoints(before, ";；|\n") {
				links = append(links, cdm.Link{Prerequisite: spelling(name), Point: spelling(point)})
			}
		}
	}
	if _, err := cdm.NewHierarchy(list.names, links); err != nil {
		return nil, nil, nil, models.Refusal(problem.Place{File: t.File, Sheet: t.Sheet}, err)
	}
	return list.names, links, warn.List(), nil
}

// readHierarchyOf keeps the part of a hierarchy that concerns the tested points, joining links that pass through others.
func readHierarchyOf(tested []string, source Source, warn *sheet.Warnings) (cdm.Hierarchy, error) {
	named, links, problems, err := ReadHierarchy(source.Name, source.Reader)
	if err != nil {
		return cdm.Hierarchy{}, err
	}
	warn.Add(problems...)
	whole, err := cdm.NewHierarchy(named, links)
	if err != nil {
		return whole, err
	}
	place, spellings := problem.Place{File: source.Name}, map[string]string{}
	for _, name := range tested {
		spellings[exam.PointKey(name)] = name
	}
	// inQ is each named point's spelling in the Q matrix, or empty.
	inQ := make([]string, len(named))
	for k, name := range named {
		if inQ[k] = spellings[exam.PointKey(name)]; inQ[k] == "" {
			warn.Add(pointNotTested.At(place, name))
		}
	}
	kept := whole.LinksAmong(inQ)
	if stranger := slices.Index(inQ, ""); len(kept) == 0 && stranger >= 0 {
		return whole, models.Refusal(place, &cdm.Error{Fault: cdm.UnknownPoint, Points: named[stranger : stranger+1]})
	}
	return cdm.NewHierarchy(tested, kept)
}

package report

import (
	"cmp"
	"io"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
)

// PageSize is the number of students on a page of a class view.
const PageSize = 50

const (
	// listedClasses is how many classes a view compares. The workbook has them all.
	listedClasses = 60
	// tabbedClasses is the most classes that get a tab. More are reached from the comparison.
	tabbedClasses = 12
	listedErrors  = 10
	listedNotes   = 20
	// thinEvidence is the number of totals below which a view warns that its figures are rough.
	thinEvidence = 30
)

// ClassView is the report on one class, or on everyone. Its size does not depend on the number of students.
type ClassView struct {
	// Title heads the view. Leave it empty where the page around it has a heading.
	Title   string
	Summary *analysis.Summary
	// Class is one of the summary's classes, or nil for everyone.
	Class *statistics.Group
	// Students are those to list: the Page-th page of the class, counting from 1. Size is [PageSize] by default.
	Students   []analysis.StudentReport
	Page, Size int
	Links      Links
}

// Links give the addresses of other views. Where one is nil, or returns nothing, there is no link.
type Links struct {
	Everyone string
	Class    func(name string) string
	Student  func(id string) string
	// Page is another page of the same view.
	Page func(page int) string
}

// WriteClass writes a class view as a fragment.
func WriteClass(w io.Writer, view ClassView) error {
	return render(w, "class", classPage{view, cmp.Or(view.Class, &view.Summary.Overall)})
}

type classPage struct {
	ClassView
	Stats *statistics.Group
}

type link struct {
	Text, URL string
	Current   bool
}

func follow[T any](address func(T) string, to T) string {
	if address == nil {
		return ""
	}
	return address(to)
}

func (p classPage) ClassURL(name string) string { return follow(p.Links.Class, name) }
func (p classPage) StudentURL(id string) string { return follow(p.Links.Student, id) }

// Mixed reports whether the view covers several classes.
func (p classPage) Mixed() bool { return p.Class == nil && len(p.Summary.Classes) > 0 }

func (p classPage) Tabs() []link {
	if len(p.Summary.Classes) == 0 || p.Links.Class == nil {
		return nil
	}
	tabs := []link{{"全体", p.Links.Everyone, p.Class == nil}}
	for _, class := range p.Summary.Classes {
		if current := p.Class != nil && p.Class.Class == class.Class; current || len(p.Summary.Classes) <= tabbedClasses {
			tabs = append(tabs, link{exam.ClassTitle(class.Class), p.ClassURL(class.Class), current})
		}
	}
	return tabs
}

func first[T any](n int, list []T) []T { return list[:min(n, len(list))] }

func (p classPage) Classes() []statistics.Group { return first(listedClasses, p.Summary.Classes) }
func (p classPage) Confusions() []statistics.Confusion {
	return first(listedErrors, p.Stats.Confusions)
}
func (p classPage) Notes() []problem.Note { return first(listedNotes, p.Summary.Notes) }
func (p classPage) Thin() bool            { return p.Stats.Totals.Students < thinEvidence }

type pager struct {
	Page, Pages    int
	Previous, Next string
}

// Pager is nil when there is one page, or no way to another.
func (p classPage) Pager() *pager {
	size := cmp.Or(p.Size, PageSize)
	pages := &pager{Page: max(1, p.Page), Pages: (p.Stats.Students + size - 1) / size}
	if p.Links.Page == nil || pages.Pages < 2 {
		return nil
	}
	if pages.Page > 1 {
		pages.Previous = p.Links.Page(min(pages.Page-1, pages.Pages))
	}
	if pages.Page < pages.Pages {
		pages.Next = p.Links.Page(pages.Page + 1)
	}
	return pages
}

// MissedPoints are chosen by the marks lost, but shown by the rate, which is the figure that a reader sees.
func (p classPage) MissedPoints() []statistics.MissedPoint {
	return slices.SortedStableFunc(slices.Values(first(listedErrors, p.Stats.MissedPoints)), func(a, b statistics.MissedPoint) int { return cmp.Compare(b.Lost, a.Lost) })
}

// leading returns the positions of the few entries that weigh the most, leaving out those that weigh nothing.
func leading[T any](list []T, weight func(T) float64) []int {
	var positions []int
	for i, entry := range list {
		if weight(entry) > 0 {
			positions = append(positions, i)
		}
	}
	slices.SortStableFunc(positions, func(a, b int) int { return cmp.Compare(weight(list[b]), weight(list[a])) })
	return first(3, positions)
}

func (p classPage) WeakestPoints() []int {
	return leading(p.Stats.Knowledge, func(k statistics.PointFigures) float64 { return float64(k.Weak) })
}

func (p classPage) HardestItems() []int {
	return leading(p.Stats.Items, func(item statistics.ItemFigures) float64 {
		if item.Rate == nil {
			return 0
		}
		return 1 - *item.Rate
	})
}

// Questions lists the ids of the questions that test a knowledge point.
func (p classPage) Questions(point int) []string {
	var ids []string
	for _, item := range p.Summary.Items {
		if slices.Contains(item.KnowledgePoints, point) {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

// Diagnosed lists the knowledge points, if students have a mastery of them.
func (p classPage) Diagnosed() []string {
	if p.Summary.Diagnosis == nil {
		return nil
	}
	return p.Summary.Knowledge.Points
}

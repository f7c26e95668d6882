package typed

import (
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// filledIn returns the answers that are underlined in some lines.
func (r *reader) filledIn(spans ...source.Span) (found []filled) {
	for _, s := range spans {
		for _, stretch := range r.UnderlinedIn(s) {
			found = append(found, filled{r.Trim(stretch, "_"), source.Edit{Span: r.withRules(stretch, s), With: reading.Blank}})
		}
	}
	return found
}

// withRules widens a span over the underscores beside it.
func (r *reader) withRules(s, line source.Span) source.Span {
	before, after := r.Text(source.Span{Start: line.Start, End: s.Start}), r.Text(source.Span{Start: s.End, End: line.End})
	return source.Span{Start: line.Start + len(strings.TrimRight(before, "_")), End: line.End - len(strings.TrimLeft(after, "_"))}
}

// isBlanksNumber tells the number of a blank from a number that fills it.
func (r *reader) isBlanksNumber(f filled, q *question) bool {
	return r.Has(layout.SubQuestion, f.answer) || r.Integer(f.answer) == q.number
}

// underlining writes what is underlined in some lines: a number as a numbered blank, and other text between u tags.
func (r *reader) underlining(spans []source.Span) (edits []source.Edit) {
	for _, f := range r.filledIn(spans...) {
		if text := r.Written(f.answer); r.Integer(f.answer) > 0 {
			edits = append(edits, source.Edit{Span: f.edit.Span, With: reading.Blank + text + reading.Blank})
		} else {
			edits = append(edits, source.Edit{Span: f.answer, With: "<u>" + text + "</u>"})
		}
	}
	return edits
}

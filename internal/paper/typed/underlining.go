package typed

import (
	"strings"

	"zhubi/internal/paper/reading"
)

// filledIn returns the underlined stretches of some lines.
func (r *reader) filledIn(spans ...span) (found []filled) {
	for _, s := range spans {
		for at := s.start; at < s.end; at++ {
			start := at
			for at < s.end && r.underlined[at] {
				at++
			}
			if text := r.trim(span{start, at}, "_"); !text.empty() {
				found = append(found, filled{text, edit{r.withRules(span{start, at}, s), reading.Blank}})
			}
		}
	}
	return found
}

// withRules widens a span over the underscores beside it.
func (r *reader) withRules(s, line span) span {
	before, after := r.text(span{line.start, s.start}), r.text(span{s.end, line.end})
	return span{line.start + len(strings.TrimRight(before, "_")), line.end - len(strings.TrimLeft(after, "_"))}
}

// isBlanksNumber tells the number of a blank from a number that fills it.
func (r *reader) isBlanksNumber(f filled, q *question) bool {
	return r.has(subQuestion, f.answer) || r.integer(f.answer) == q.number
}

// underlining writes what is underlined in some lines: a number as a numbered blank, and other text between u tags.
func (r *reader) underlining(spans []span) (edits []edit) {
	for _, f := range r.filledIn(spans...) {
		if text := r.written(f.answer); r.integer(f.answer) > 0 {
			edits = append(edits, edit{f.edit.span, reading.Blank + text + reading.Blank})
		} else {
			edits = append(edits, edit{f.answer, "<u>" + text + "</u>"})
		}
	}
	return edits
}

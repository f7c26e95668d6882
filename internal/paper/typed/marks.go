package typed

import (
	"cmp"
	"math"
	"slices"

	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
	"zhubi/nlp"
)

const (
	// mostForAChoice is what a choice gets at most, when it shares a section's total with written questions.
	mostForAChoice = 3.0
)

var (
	leadingMarks = source.Pattern(`^\s*[(\[【]\s*(?:本小?题)?(?:满分|共)?\s*` + layout.Figure + `\s*分\s*[)\]】]\s*`)
	anyPart      = source.Pattern(`(?:^|[\s。?;:)])\( ?(\d{1,2}) ?\)`)
)

// statedMarks reads the marks in a stem. Whole says that they are for the whole question, and not a sum that may lack a part.
func (r *reader) statedMarks(q *question) (marks float64, whole bool) {
	stated := r.FindAll(layout.MarksInStem, q.stem...)
	if len(stated) == 0 {
		return 0, false
	}
	parts := r.FindAll(anyPart, q.stem...)
	sum := 0.0
	for _, m := range stated {
		sum += r.Number(m[3])
	}
	first, last := stated[0], stated[len(stated)-1]
	precedesParts := len(parts) > 0 && first[0].Start < parts[0][1].Start
	var total source.Match
	switch {
	case precedesParts, len(parts) == 0 && (len(stated) == 1 || !first[2].Empty() || r.Has(leadingMarks, q.stem[0])):
		total = first
	case len(stated) > max(2, len(parts)) && 2*r.Number(first[3]) == sum:
		total = first
	case len(stated) > max(2, len(parts)) && 2*r.Number(last[3]) == sum, !last[2].Empty() && len(stated) != len(parts):
		total = last
	case len(stated) == 1 && len(parts) > 1 && first[0].Start > parts[len(parts)-1][1].Start:
		return sum, q.rules.each == 0
	default:
		return sum, len(stated) >= len(parts)
	}
	if r.Has(leadingMarks, total[0]) {
		q.edits = append(q.edits, source.Edit{Span: total[0], With: ""})
		q.statements = append(q.statements, total[0])
	}
	return r.Number(total[3]), true
}

// ownMarks returns the marks that the paper gives one question, or 0.
func (r *reader) ownMarks(q *question) float64 {
	stated, whole := r.statedMarks(q)
	if whole || q.marks > 0 {
		return cmp.Or(q.marks, stated)
	}
	var own rules
	for _, s := range q.stem {
		if r.Has(layout.StatesRule, s) {
			r.readRules(&own, s)
		}
	}
	if q.number == 0 && q.section.total > 0 {
		return q.section.total
	}
	parts := float64(len(r.FindAll(anyPart, q.stem...)))
	byBlanks := cmp.Or(own.eachBlank, q.rules.eachBlank) * float64(r.countBlanks(q))
	if q.rules.each > 0 && own.eachBlank == 0 {
		byBlanks = 0
	}
	if q.atLeast = stated; stated == 0 {
		for _, m := range r.FindAll(layout.MarksInStem, q.key.spans()...) {
			q.atLeast += r.Number(m[3])
		}
	}
	return cmp.Or(q.keyMarks, own.each*parts, byBlanks, q.rules.each)
}

// countBlanks counts a stem's blanks, and is at least 1 in a section that gives marks for each.
func (r *reader) countBlanks(q *question) int {
	return max(1, len(objective.FindBlanks(nlp.Normalise(r.stemOf(q)).String())))
}

// shareTotals gives the questions without marks what their sections have left, innermost first, and checks the totals.
func (p *questionnaire) shareTotals() {
	for _, s := range slices.Backward(append([]*section{p.root}, p.sections...)) {
		left := s.total
		if s.chosen > 0 {
			left *= float64(max(s.chosen, len(s.questions))) / float64(s.chosen)
		}
		var open []*question
		for _, q := range s.questions {
			if left -= q.marks; q.marks == 0 {
				open = append(open, q)
			}
		}
		switch {
		case s.total == 0, len(s.questions) == 0:
		case len(open) > 0 && left >= float64(len(open))/2:
			p.share(left, open)
		case len(open) == 0 && math.Abs(left) > 0.01 && !slices.ContainsFunc(s.questions, func(q *question) bool { return q.rules.optional }):
			s.questions[0].doubt(totalDiffers, exam.FormatMarks(s.total), len(s.questions), exam.FormatMarks(math.Round((s.total-left)*100)/100))
		}
	}
	for _, q := range p.root.questions {
		switch {
		case q.marks > 0:
		case q.atLeast > 0:
			q.marks = q.atLeast
			q.doubt(marksAdded, exam.FormatMarks(q.marks))
		case p.isShort(q):
			q.marks, q.defaulted = exam.DefaultShortMarks, true
		case q.rules.form == layout.BlankForm:
			q.marks, q.defaulted = exam.DefaultShortMarks*float64(p.countBlanks(q)), true
		default:
			q.marks, q.defaulted = exam.DefaultWrittenMarks, true
		}
	}
}

func (r *reader) isShort(q *question) bool {
	return q.options != nil || q.rules.form.IsChoice() || q.rules.form == layout.VerdictForm || q.inPassage ||
		r.Has(isTick, q.key.spans()...) || r.Has(closingVerdict, q.stem...)
}

// share divides marks among questions: as their keys' marks say if those add up, by blanks if that comes out even, or else equally.
func (r *reader) share(total float64, questions []*question) {
	var written []*question
	hinted, blanks := 0.0, 0
	for _, q := range questions {
		if hinted, blanks = hinted+cmp.Or(q.atLeast, math.Inf(1)), blanks+r.countBlanks(q); !r.isShort(q) {
			written = append(written, q)
		}
	}
	even := total / float64(len(questions))
	perBlank := total / float64(blanks)
	byBlanks := questions[0].rules.form == layout.BlankForm && math.Mod(perBlank, 0.5) == 0
	left, open := total, len(questions)
	for _, q := range questions {
		switch {
		case hinted == total:
			q.marks = q.atLeast
		case byBlanks:
			q.marks = perBlank * float64(r.countBlanks(q))
		case written != nil && r.isShort(q):
			q.marks = min(roundDown(even), mostForAChoice)
		default:
			continue
		}
		left, open = left-q.marks, open-1
	}
	sure := len(questions) == 1 || hinted == total || byBlanks || written == nil && math.Mod(even, 0.5) == 0
	for _, q := range questions {
		if q.marks == 0 {
			if q.marks = left / float64(open); math.Mod(q.marks, 0.5) != 0 && open > 1 {
				q.marks = roundDown(q.marks)
			}
			left, open = left-q.marks, open-1
		}
		if !sure {
			q.doubt(marksShared, exam.FormatMarks(q.marks), exam.FormatMarks(total))
		}
	}
}

// roundDown keeps whole marks, or half a mark.
func roundDown(marks float64) float64 { return max(math.Floor(marks), 0.5) }

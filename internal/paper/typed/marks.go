package typed

import (
	"cmp"
	"math"
	"slices"

	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/nlp"
)

const (
	// mostForAChoice is what a choice gets at most, when it shares a section's total with written questions.
	mostForAChoice = 3.0
)

var (
	leadingMarks = pattern(`^\s*[(\[【]\s*(?:本小?题)?(?:满分|共)?\s*` + figure + `\s*分\s*[)\]】]\s*`)
	marksInStem  = pattern(`[(\[【]\s*(?:([^()\[\]【】]{0,30}?)(本小?题|满分|共计?|总分)\s*)?` + figure + `\s*(?:分|['′]|(?i:points?|marks?))\s*(?:[,;][^()\[\]【】]{0,30})?[)\]】]`)
	anyPart      = pattern(`(?:^|[\s。?;:)])\( ?(\d{1,2}) ?\)`)
)

// statedMarks reads the marks in a stem. Whole says that they are for the whole question, and not a sum that may lack a part.
func (r *reader) statedMarks(q *question) (marks float64, whole bool) {
	stated := r.findAll(marksInStem, q.stem...)
	if len(stated) == 0 {
		return 0, false
	}
	parts := r.findAll(anyPart, q.stem...)
	sum := 0.0
	for _, m := range stated {
		sum += r.number(m[3])
	}
	first, last := stated[0], stated[len(stated)-1]
	precedesParts := len(parts) > 0 && first[0].start < parts[0][1].start
	var total match
	switch {
	case precedesParts, len(parts) == 0 && (len(stated) == 1 || !first[2].empty() || r.has(leadingMarks, q.stem[0])):
		total = first
	case len(stated) > max(2, len(parts)) && 2*r.number(first[3]) == sum:
		total = first
	case len(stated) > max(2, len(parts)) && 2*r.number(last[3]) == sum, !last[2].empty() && len(stated) != len(parts):
		total = last
	case len(stated) == 1 && len(parts) > 1 && first[0].start > parts[len(parts)-1][1].start:
		return sum, q.rules.each == 0
	default:
		return sum, len(stated) >= len(parts)
	}
	if r.has(leadingMarks, total[0]) {
		q.edits = append(q.edits, edit{total[0], ""})
		q.statements = append(q.statements, total[0])
	}
	return r.number(total[3]), true
}

// ownMarks returns the marks that the paper gives one question, or 0.
func (r *reader) ownMarks(q *question) float64 {
	stated, whole := r.statedMarks(q)
	if whole || q.marks > 0 {
		return cmp.Or(q.marks, stated)
	}
	var own rules
	for _, s := range q.stem {
		if r.has(statesRule, s) {
			r.readRules(&own, s)
		}
	}
	if q.number == 0 && q.section.total > 0 {
		return q.section.total
	}
	parts := float64(len(r.findAll(anyPart, q.stem...)))
	byBlanks := cmp.Or(own.eachBlank, q.rules.eachBlank) * float64(r.countBlanks(q))
	if q.rules.each > 0 && own.eachBlank == 0 {
		byBlanks = 0
	}
	if q.atLeast = stated; stated == 0 {
		for _, m := range r.findAll(marksInStem, q.key.spans()...) {
			q.atLeast += r.number(m[3])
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
		case q.rules.form == blankForm:
			q.marks, q.defaulted = exam.DefaultShortMarks*float64(p.countBlanks(q)), true
		default:
			q.marks, q.defaulted = exam.DefaultWrittenMarks, true
		}
	}
}

func (r *reader) isShort(q *question) bool {
	return q.options != nil || q.rules.form.isChoice() || q.rules.form == verdictForm || q.inPassage ||
		r.has(isTick, q.key.spans()...) || r.has(closingVerdict, q.stem...)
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
	byBlanks := questions[0].rules.form == blankForm && math.Mod(perBlank, 0.5) == 0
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

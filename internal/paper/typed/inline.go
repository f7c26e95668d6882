package typed

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// filled is an answer written into the stem, with the edit that takes it out.
type filled struct {
	answer source.Span
	edit   source.Edit
}

const emptySlot = "（　）"

var (
	filledChoice   = source.Pattern(`[(\[【]\s*([A-J](?:[\s,、]*[A-J])*)\s*[)\]】]|_+\s*([A-J]+)\s*_+|\(\s+([a-f]+)\s+\)|\(([a-f]+)\)。?$`)
	trailingChoice = source.Pattern(`[\s:?。)]([A-F]{1,6})$`)
	filledVerdict  = source.Pattern(`[(\[【]\s*(` + layout.Verdicts + `|[TFXx])\s*[)\]】]`)
	trailingTick   = source.Pattern(`[\s。.]([√×✓✔✗✘]|对|错|正确|错误)$`)
	betweenRules   = source.Pattern(`_{2,}([^_,。;]{1,30})_{2,}`)
	mentionsLine   = source.Pattern(`[画划]横?线|下划线|加点|波浪线|(?i:underlined)`)
	aside          = source.Pattern(`^\d+(?:\.\d+)?\s*分$|^(?:每空|共|填|选填)`)
)

// inlineKeys finds the answers that a teacher's copy has written into a stem.
func (r *reader) inlineKeys(q *question) []filled {
	if q.options != nil || q.rules.form.IsChoice() {
		if found := r.lastFilled(filledChoice, q); found != nil {
			return found
		}
		for _, f := range r.filledIn(q.stem...) {
			if r.Has(layout.IsShortKey, f.answer) {
				return []filled{f}
			}
		}
		return r.trailing(trailingChoice, q.stem)
	}
	if found := r.lastFilled(filledVerdict, q); found != nil && !r.Has(layout.SubQuestion, q.stem...) && (q.rules.form == layout.VerdictForm || r.Has(isTick, found[0].answer) || q.rules.form == layout.Unnamed && r.Has(closingVerdict, q.stem...)) {
		return found
	}
	if q.rules.form == layout.VerdictForm {
		return r.trailing(trailingTick, q.stem)
	}
	return r.filledBlanks(q)
}

var (
	isTick = source.Pattern(`^(?:` + layout.Verdicts + `)$`)
	// closingVerdict follows a finished sentence, and so fills no blank.
	closingVerdict = source.Pattern(`。\s*\(\s*[TF]\s*\)$`)
)

// lastFilled finds the answer in the bracket before the number, or else in the last bracket of a stem that has no empty one.
func (r *reader) lastFilled(p func() *regexp.Regexp, q *question) []filled {
	if m := r.Find(p, q.slot); m != nil {
		return []filled{{m.First(), source.Edit{}}}
	}
	matches := r.FindAll(p, q.stem...)
	// P(A) is a formula.
	matches = slices.DeleteFunc(matches, func(m source.Match) bool {
		return m[0].Start > 0 && r.Has(layout.LatinLetter, source.Span{Start: m[0].Start - 1, End: m[0].Start})
	})
	if len(matches) == 0 || r.Has(layout.EmptyBracket, q.stem...) {
		return nil
	}
	m := matches[len(matches)-1]
	return []filled{{m.First(), source.Edit{Span: m[0], With: emptySlot}}}
}

func (r *reader) trailing(p func() *regexp.Regexp, stem []source.Span) []filled {
	if len(stem) == 0 {
		return nil
	}
	if m := r.Find(p, stem[len(stem)-1]); m != nil {
		return []filled{{m[1], source.Edit{Span: m[1], With: ""}}}
	}
	return nil
}

// filledBlanks finds the answers of blanks: underlined, or in a section of blanks also bracketed or between underscores.
func (r *reader) filledBlanks(q *question) []filled {
	underlined := r.filledIn(q.stem...)
	if r.Has(mentionsLine, q.stem...) || r.Has(mentionsLine, q.sectionHeading()) {
		return nil
	}
	if q.rules.form != layout.BlankForm {
		// Elsewhere, underlining is emphasis unless it has room around it.
		return slices.DeleteFunc(underlined, func(f filled) bool { return f.edit.Span == f.answer || r.isBlanksNumber(f, q) })
	}
	if underlined = slices.DeleteFunc(underlined, func(f filled) bool { return r.Has(layout.SubQuestion, f.answer) }); len(underlined) > 0 {
		for i, f := range underlined {
			underlined[i] = r.withBrackets(f)
		}
		return underlined
	}
	if r.Has(underscores, q.stem...) || r.Has(layout.EmptyBracket, q.stem...) || r.Has(spacedBlank, q.stem...) && !r.Has(layout.BracketedText, q.stem...) {
		return r.typedOnRules(q)
	}
	var found []filled
	hasParts := r.Has(layout.FirstPart, q.stem...)
	for _, m := range r.FindAll(layout.BracketedText, q.stem...) {
		if text := r.Trim(m[1], ""); !r.Has(aside, text) && (!hasParts || r.Integer(text) == 0) {
			found = append(found, filled{text, source.Edit{Span: m[0], With: reading.Blank}})
		}
	}
	return found
}

func (q *question) sectionHeading() source.Span {
	if q.section == nil {
		return source.Span{}
	}
	return q.section.heading.Span
}

var (
	bracketBefore = source.Pattern(`\([\s《"]*$`)
	bracketAfter  = source.Pattern(`^[\s》"]*\)`)
)

// withBrackets takes the brackets around an underlined answer as a part of its blank.
func (r *reader) withBrackets(f filled) filled {
	const reach = 12
	opening := r.Find(bracketBefore, source.Span{Start: max(0, f.edit.Start-reach), End: f.edit.Start})
	closing := r.Find(bracketAfter, source.Span{Start: f.edit.End, End: min(len(r.Folded), f.edit.End+reach)})
	if opening != nil && closing != nil {
		f.edit.Span = source.Span{Start: opening[0].Start, End: closing[0].End}
	}
	return f
}

// typedOnRules reads “__北京__” as a filled blank. As it could be two empty ones, every question of the section must be so.
func (r *reader) typedOnRules(q *question) (found []filled) {
	if q.section == nil || !r.allTypedOnRules(q.section) {
		return nil
	}
	for _, m := range r.FindAll(betweenRules, q.stem...) {
		found = append(found, filled{r.Trim(m[1], ""), source.Edit{Span: m[0], With: reading.Blank}})
	}
	return found
}

var joiningWord = source.Pattern(`^\s*(?:[、和与及或的]|\(?\d+\))?\s*$`)

func (r *reader) allTypedOnRules(s *section) bool {
	if s.typedOnRules == nil {
		s.typedOnRules = new(len(s.questions) > 1 && !slices.ContainsFunc(s.questions, func(q *question) bool {
			pairs := r.FindAll(betweenRules, q.stem...)
			return len(pairs) == 0 || 2*len(pairs) != len(r.FindAll(underscores, q.stem...)) ||
				slices.ContainsFunc(pairs, func(m source.Match) bool { return r.Has(joiningWord, m[1]) })
		}))
	}
	return *s.typedOnRules
}

var underscores = source.Pattern(`_{2,}`)

// adoptInline makes filled-in answers the key of a question that has none.
func (r *reader) adoptInline(q *question, found []filled) {
	if q.key.rank >= layout.Working || len(found) == 0 {
		return
	}
	q.key.rank, q.key.pieces = layout.Answer, nil
	for _, f := range found {
		q.key.pieces = append(q.key.pieces, keyPiece{spans: []source.Span{f.answer}})
	}
}

// readInline takes filled-in answers out of a stem, and writes its blanks in one way.
func (r *reader) readInline(q *question, next []*question) {
	if q.inPassage {
		return
	}
	found := r.inlineKeys(q)
	if keys := r.Words(q.key.spans()...); q.key.rank >= layout.Working {
		// Beside a key, only what agrees with it is an answer.
		found = slices.DeleteFunc(found, func(f filled) bool { return !strings.Contains(keys, r.Words(f.answer)) })
	}
	r.adoptInline(q, found)
	for _, f := range found {
		q.edits = append(q.edits, f.edit)
	}
	if q.showsUnderlining = r.Has(mentionsLine, q.stem...) || r.Has(mentionsLine, q.sectionHeading()); q.showsUnderlining {
		q.edits = append(q.edits, r.underlining(q.stem)...)
	}
	if len(found) > 0 || q.options != nil {
		return
	}
	blanks := r.FindAll(squareBlank, q.stem...)
	// Of two numbered blanks, one that the next question has as its only blank is that one's.
	if len(blanks) > 1 && len(next) > 0 {
		if named := r.FindAll(squareBlank, next[0].stem...); len(named) == 1 && r.Text(named[0][0]) == r.Text(blanks[len(blanks)-1][0]) {
			blanks = blanks[:len(blanks)-1]
		}
	}
	if q.rules.form == layout.BlankForm && blanks == nil && !r.Has(layout.AnyBlank, q.stem...) {
		blanks = r.FindAll(spacedBlank, q.stem...)
	}
	for _, m := range blanks {
		q.edits = append(q.edits, source.Edit{Span: m[1], With: reading.Blank})
	}
}

var (
	squareBlank = source.Pattern(`(【\d{1,2}】)`)
	spacedBlank = source.Pattern(`( {3,}|\t+)`)
)

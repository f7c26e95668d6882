package typed

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
)

// filled is an answer written into the stem, with the edit that takes it out.
type filled struct {
	answer span
	edit   edit
}

const emptySlot = "（　）"

var (
	filledChoice   = pattern(`[(\[【]\s*([A-J](?:[\s,、]*[A-J])*)\s*[)\]】]|_+\s*([A-J]+)\s*_+|\(\s+([a-f]+)\s+\)|\(([a-f]+)\)。?$`)
	trailingChoice = pattern(`[\s:?。)]([A-F]{1,6})$`)
	filledVerdict  = pattern(`[(\[【]\s*(` + verdicts + `|[TFXx])\s*[)\]】]`)
	trailingTick   = pattern(`[\s。.]([√×✓✔✗✘]|对|错|正确|错误)$`)
	bracketedText  = pattern(`\(([^()]*[^()\s][^()]*)\)`)
	betweenRules   = pattern(`_{2,}([^_,。;]{1,30})_{2,}`)
	mentionsLine   = pattern(`[画划]横?线|下划线|加点|波浪线|(?i:underlined)`)
	firstPart      = pattern(`\( ?1 ?\)`)
	aside          = pattern(`^\d+(?:\.\d+)?\s*分$|^(?:每空|共|填|选填)`)
)

// inlineKeys finds the answers that a teacher's copy has written into a stem.
func (r *reader) inlineKeys(q *question) []filled {
	if q.options != nil || q.rules.form.isChoice() {
		if found := r.lastFilled(filledChoice, q); found != nil {
			return found
		}
		for _, f := range r.filledIn(q.stem...) {
			if r.has(isShortKey, f.answer) {
				return []filled{f}
			}
		}
		return r.trailing(trailingChoice, q.stem)
	}
	if found := r.lastFilled(filledVerdict, q); found != nil && !r.has(subQuestion, q.stem...) && (q.rules.form == verdictForm || r.has(isTick, found[0].answer) || q.rules.form == unnamed && r.has(closingVerdict, q.stem...)) {
		return found
	}
	if q.rules.form == verdictForm {
		return r.trailing(trailingTick, q.stem)
	}
	return r.filledBlanks(q)
}

var (
	isTick = pattern(`^(?:` + verdicts + `)$`)
	// closingVerdict follows a finished sentence, and so fills no blank.
	closingVerdict = pattern(`。\s*\(\s*[TF]\s*\)$`)
)

// lastFilled finds the answer in the bracket before the number, or else in the last bracket of a stem that has no empty one.
func (r *reader) lastFilled(p func() *regexp.Regexp, q *question) []filled {
	if m := r.find(p, q.slot); m != nil {
		return []filled{{m.first(), edit{}}}
	}
	matches := r.findAll(p, q.stem...)
	// P(A) is a formula.
	matches = slices.DeleteFunc(matches, func(m match) bool { return m[0].start > 0 && r.has(latinLetter, span{m[0].start - 1, m[0].start}) })
	if len(matches) == 0 || r.has(emptyBracket, q.stem...) {
		return nil
	}
	m := matches[len(matches)-1]
	return []filled{{m.first(), edit{m[0], emptySlot}}}
}

var latinLetter = pattern(`[A-Za-z]`)

func (r *reader) trailing(p func() *regexp.Regexp, stem []span) []filled {
	if len(stem) == 0 {
		return nil
	}
	if m := r.find(p, stem[len(stem)-1]); m != nil {
		return []filled{{m[1], edit{m[1], ""}}}
	}
	return nil
}

// filledBlanks finds the answers of blanks: underlined, or in a section of blanks also bracketed or between underscores.
func (r *reader) filledBlanks(q *question) []filled {
	underlined := r.filledIn(q.stem...)
	if r.has(mentionsLine, q.stem...) || r.has(mentionsLine, q.sectionHeading()) {
		return nil
	}
	if q.rules.form != blankForm {
		// Elsewhere, underlining is emphasis unless it has room around it.
		return slices.DeleteFunc(underlined, func(f filled) bool { return f.edit.span == f.answer || r.isBlanksNumber(f, q) })
	}
	if underlined = slices.DeleteFunc(underlined, func(f filled) bool { return r.has(subQuestion, f.answer) }); len(underlined) > 0 {
		for i, f := range underlined {
			underlined[i] = r.withBrackets(f)
		}
		return underlined
	}
	if r.has(underscores, q.stem...) || r.has(emptyBracket, q.stem...) || r.has(spacedBlank, q.stem...) && !r.has(bracketedText, q.stem...) {
		return r.typedOnRules(q)
	}
	var found []filled
	hasParts := r.has(firstPart, q.stem...)
	for _, m := range r.findAll(bracketedText, q.stem...) {
		if text := r.trim(m[1], ""); !r.has(aside, text) && (!hasParts || r.integer(text) == 0) {
			found = append(found, filled{text, edit{m[0], reading.Blank}})
		}
	}
	return found
}

func (q *question) sectionHeading() span {
	if q.section == nil {
		return span{}
	}
	return q.section.heading.span
}

var (
	bracketBefore = pattern(`\([\s《"]*$`)
	bracketAfter  = pattern(`^[\s》"]*\)`)
)

// withBrackets takes the brackets around an underlined answer as a part of its blank.
func (r *reader) withBrackets(f filled) filled {
	const reach = 12
	opening := r.find(bracketBefore, span{max(0, f.edit.start-reach), f.edit.start})
	closing := r.find(bracketAfter, span{f.edit.end, min(len(r.folded), f.edit.end+reach)})
	if opening != nil && closing != nil {
		f.edit.span = span{opening[0].start, closing[0].end}
	}
	return f
}

// typedOnRules reads “__北京__” as a filled blank. As it could be two empty ones, every question of the section must be so.
func (r *reader) typedOnRules(q *question) (found []filled) {
	if q.section == nil || !r.allTypedOnRules(q.section) {
		return nil
	}
	for _, m := range r.findAll(betweenRules, q.stem...) {
		found = append(found, filled{r.trim(m[1], ""), edit{m[0], reading.Blank}})
	}
	return found
}

var joiningWord = pattern(`^\s*(?:[、和与及或的]|\(?\d+\))?\s*$`)

func (r *reader) allTypedOnRules(s *section) bool {
	if s.typedOnRules == nil {
		s.typedOnRules = new(len(s.questions) > 1 && !slices.ContainsFunc(s.questions, func(q *question) bool {
			pairs := r.findAll(betweenRules, q.stem...)
			return len(pairs) == 0 || 2*len(pairs) != len(r.findAll(underscores, q.stem...)) ||
				slices.ContainsFunc(pairs, func(m match) bool { return r.has(joiningWord, m[1]) })
		}))
	}
	return *s.typedOnRules
}

var underscores = pattern(`_{2,}`)

// adoptInline makes filled-in answers the key of a question that has none.
func (r *reader) adoptInline(q *question, found []filled) {
	if q.key.rank >= working || len(found) == 0 {
		return
	}
	q.key.rank, q.key.pieces = answer, nil
	for _, f := range found {
		q.key.pieces = append(q.key.pieces, keyPiece{spans: []span{f.answer}})
	}
}

// readInline takes filled-in answers out of a stem, and writes its blanks in one way.
func (r *reader) readInline(q *question, next []*question) {
	if q.inPassage {
		return
	}
	found := r.inlineKeys(q)
	if keys := r.words(q.key.spans()...); q.key.rank >= working {
		// Beside a key, only what agrees with it is an answer.
		found = slices.DeleteFunc(found, func(f filled) bool { return !strings.Contains(keys, r.words(f.answer)) })
	}
	r.adoptInline(q, found)
	for _, f := range found {
		q.edits = append(q.edits, f.edit)
	}
	if q.showsUnderlining = r.has(mentionsLine, q.stem...) || r.has(mentionsLine, q.sectionHeading()); q.showsUnderlining {
		q.edits = append(q.edits, r.underlining(q.stem)...)
	}
	if len(found) > 0 || q.options != nil {
		return
	}
	blanks := r.findAll(squareBlank, q.stem...)
	// Of two numbered blanks, one that the next question has as its only blank is that one's.
	if len(blanks) > 1 && len(next) > 0 {
		if named := r.findAll(squareBlank, next[0].stem...); len(named) == 1 && r.text(named[0][0]) == r.text(blanks[len(blanks)-1][0]) {
			blanks = blanks[:len(blanks)-1]
		}
	}
	if q.rules.form == blankForm && blanks == nil && !r.has(anyBlank, q.stem...) {
		blanks = r.findAll(spacedBlank, q.stem...)
	}
	for _, m := range blanks {
		q.edits = append(q.edits, edit{m[1], reading.Blank})
	}
}

var (
	squareBlank = pattern(`(【\d{1,2}】)`)
	spacedBlank = pattern(`( {3,}|\t+)`)
	anyBlank    = pattern(`_{2,}(?:\s*(?:\(\d+\)|[①-⑳]|\d+|▲)\s*_{2,})?|(?:^|[^A-Za-z_])\(\s*\)`)
)

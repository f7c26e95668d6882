package typed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// option is a letter with its text.
type option struct {
	letter byte
	label  span
	text   []span
}

// optionMark is a letter that may open an option.
type optionMark struct {
	span
	letter byte
	// line is its place among the stem's lines.
	line      int
	bracketed bool
	// strength is higher the more surely it opens an option.
	strength int
}

// The strengths of a mark: its letter stands apart from the text before it, and has a stop after it.
const (
	apart      = 1
	punctuated = 2
	firstInRow = 1
	sureMark   = apart + punctuated
)

// mostOptionSets bounds how many As are tried as the first option.
const mostOptionSets = 8

var (
	capitalOption = pattern(`[(\[]\s*([A-J])\s*[)\]][.、]?|([A-J])(\s*[.、:)])?`)
	smallOption   = pattern(`\(([a-e])\)|\b([a-e])([.、)])`)
	smallThird    = pattern(`(?:^|[\s(])c[.、)]`)
)

// optionMarks takes small letters only after a stem with a blank, as they also number the parts of a problem.
func (r *reader) optionMarks(lines []span) (marks []optionMark) {
	optionLetter := capitalOption
	if r.has(smallThird, lines...) && !r.has(optionLine, lines...) && r.has(anyBlank, lines[0]) && !r.has(anyBlank, lines[1:]...) {
		optionLetter = smallOption
	}
	for i, s := range lines {
		for _, m := range r.findAll(optionLetter, s) {
			if strength := r.strengthOf(m, s); strength > 0 {
				marks = append(marks, optionMark{m[0], r.folded[m.first().start] &^ ('a' - 'A'), i, !m[1].empty(), strength})
			}
		}
	}
	return marks
}

// strengthOf is 0 for a letter that cannot open an option.
func (r *reader) strengthOf(m match, line span) (strength int) {
	before, _ := utf8.DecodeLastRuneInString(r.text(span{line.start, m[0].start}))
	after, _ := utf8.DecodeRuneInString(r.text(span{m[0].end, line.end}))
	letter, bracketed, stop := rune(r.folded[m.first().start]), !m[1].empty(), strings.TrimSpace(r.text(m[3]))
	switch {
	case m[0].start == line.start:
		strength = apart + firstInRow
	case strings.ContainsRune(" \t);。?:", before):
		strength = apart
	case unicode.Is(unicode.Latin, before), stop != "." && !bracketed:
		return 0
	}
	switch {
	case stop == "、" && after == letter+1: // A、B两点
		return 0
	case bracketed, stop != "":
		return strength + punctuated
	case letter > 'D', after < utf8.RuneSelf && !unicode.IsSpace(after):
		return 0
	}
	return strength
}

// optionRun takes, for each letter after an A, the strongest mark. Options set in columns need not be in order.
func optionRun(marks []optionMark) (run []optionMark, strength int) {
	run, strength = marks[:1:1], marks[0].strength
	for letter := byte('B'); ; letter++ {
		best, last := optionMark{}, run[len(run)-1]
		for _, m := range marks {
			inPlace := m.start >= last.end || m.strength >= sureMark
			if m.letter == letter && m.bracketed == last.bracketed && inPlace && m.strength > best.strength {
				best = m
			}
		}
		if best.strength == 0 || letter > 'D' && best.strength < sureMark {
			slices.SortFunc(run, func(a, b optionMark) int { return a.start - b.start })
			return run, strength
		}
		run, strength = append(run, best), strength+best.strength
	}
}

// cutOptions parts a question's lines into its stem, its options, and whatever follows the last option's line.
// A question with several sets of options, or with more to ask after them, is left whole.
func (r *reader) cutOptions(lines []span) (stem []span, options []option, after []span) {
	marks := r.optionMarks(lines)
	var best []optionMark
	strongest, tried := 0, 0
	for i := len(marks) - 1; i >= 0 && tried < mostOptionSets; i-- {
		if marks[i].letter != 'A' {
			continue
		}
		tried++
		end := len(marks)
		if best != nil && strongest >= len(best)*sureMark {
			end = slices.Index(marks, best[0])
		}
		run, strength := optionRun(marks[i:end])
		switch {
		case !r.areOptions(run, strength):
		case end < len(marks) && strength >= len(run)*sureMark:
			return lines, nil, nil
		case strength > strongest:
			best, strongest = run, strength
		}
	}
	if best == nil {
		return lines, nil, nil
	}
	first, last := best[0], best[len(best)-1]
	if after = lines[last.line+1:]; r.has(subQuestion, lines[first.line+1:]...) && !r.has(materialLead, after...) {
		return lines, nil, nil
	}
	stem = r.within(lines[:first.line+1], span{0, first.start})
	for i, m := range best {
		end := optionMark{span: span{start: lines[last.line].end}, line: last.line}
		if i+1 < len(best) {
			end = best[i+1]
		}
		options = append(options, option{m.letter, m.span, r.within(lines[m.line:end.line+1], span{m.end, end.start})})
	}
	// The last option runs on if another does, or if it has had no text yet.
	final := &options[len(options)-1]
	if len(final.text) == 0 || slices.ContainsFunc(options, func(o option) bool { return len(o.text) > 1 }) && !r.has(materialLead, after...) {
		final.text, after = append(final.text, after...), nil
	}
	slices.SortFunc(options, func(a, b option) int { return int(a.letter) - int(b.letter) })
	return stem, options, after
}

// areOptions tells options from points A, B and C of a figure, which have no text of their own.
func (r *reader) areOptions(run []optionMark, strength int) bool {
	if len(run) < 2 || strength < len(run)*punctuated && (len(run) < 4 || run[0].strength < apart+firstInRow) || len(run) == 2 && strength < 2*sureMark {
		return false
	}
	for i, m := range run[1:] {
		if m.start < run[i].end || m.line == run[i].line && r.trim(span{run[i].end, m.start}, "").empty() && m.start-run[i].end < 2 {
			return false
		}
	}
	return true
}

// within returns what lies of some lines inside a span.
func (r *reader) within(lines []span, bounds span) (inside []span) {
	for _, s := range lines {
		if s = (span{max(s.start, bounds.start), min(s.end, bounds.end)}); !s.empty() && !r.trim(s, "").empty() {
			inside = append(inside, r.trim(s, ""))
		}
	}
	return inside
}

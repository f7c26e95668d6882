package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/internal/paper/typed/source"
)

// Option is a letter with its text.
type Option struct {
	Letter byte
	Label  source.Span
	Text   []source.Span
}

// optionMark is a letter that may open an option.
type optionMark struct {
	source.Span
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
	capitalOption = source.Pattern(`[(\[]\s*([A-J])\s*[)\]][.、]?|([A-J])(\s*[.、:)])?`)
	smallOption   = source.Pattern(`\(([a-e])\)|\b([a-e])([.、)])`)
	smallThird    = source.Pattern(`(?:^|[\s(])c[.、)]`)
)

// optionMarks takes small letters only after a stem with a blank, as they also number the parts of a problem.
func (r Reader) optionMarks(lines []source.Span) (marks []optionMark) {
	optionLetter := capitalOption
	if r.Has(smallThird, lines...) && !r.Has(OptionLine, lines...) && r.Has(AnyBlank, lines[0]) && !r.Has(AnyBlank, lines[1:]...) {
		optionLetter = smallOption
	}
	for i, s := range lines {
		for _, m := range r.FindAll(optionLetter, s) {
			if strength := r.strengthOf(m, s); strength > 0 {
				marks = append(marks, optionMark{m[0], r.Folded[m.First().Start] &^ ('a' - 'A'), i, !m[1].Empty(), strength})
			}
		}
	}
	return marks
}

// strengthOf is 0 for a letter that cannot open an option.
func (r Reader) strengthOf(m source.Match, line source.Span) (strength int) {
	before, _ := utf8.DecodeLastRuneInString(r.Text(source.Span{Start: line.Start, End: m[0].Start}))
	after, _ := utf8.DecodeRuneInString(r.Text(source.Span{Start: m[0].End, End: line.End}))
	letter, bracketed, stop := rune(r.Folded[m.First().Start]), !m[1].Empty(), strings.TrimSpace(r.Text(m[3]))
	switch {
	case m[0].Start == line.Start:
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
			inPlace := m.Start >= last.End || m.strength >= sureMark
			if m.letter == letter && m.bracketed == last.bracketed && inPlace && m.strength > best.strength {
				best = m
			}
		}
		if best.strength == 0 || letter > 'D' && best.strength < sureMark {
			slices.SortFunc(run, func(a, b optionMark) int { return a.Start - b.Start })
			return run, strength
		}
		run, strength = append(run, best), strength+best.strength
	}
}

// CutOptions parts a question's lines into its stem, its options, and whatever follows the last option's line.
// A question with several sets of options, or with more to ask after them, is left whole.
func (r Reader) CutOptions(lines []source.Span) (stem []source.Span, options []Option, after []source.Span) {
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
	if after = lines[last.line+1:]; r.Has(SubQuestion, lines[first.line+1:]...) && !r.Has(MaterialLead, after...) {
		return lines, nil, nil
	}
	stem = r.within(lines[:first.line+1], source.Span{Start: 0, End: first.Start})
	for i, m := range best {
		end := optionMark{Span: source.Span{Start: lines[last.line].End}, line: last.line}
		if i+1 < len(best) {
			end = best[i+1]
		}
		options = append(options, Option{m.letter, m.Span, r.within(lines[m.line:end.line+1], source.Span{Start: m.End, End: end.Start})})
	}
	// The last option runs on if another does, or if it has had no text yet.
	final := &options[len(options)-1]
	if len(final.Text) == 0 || slices.ContainsFunc(options, func(o Option) bool { return len(o.Text) > 1 }) && !r.Has(MaterialLead, after...) {
		final.Text, after = append(final.Text, after...), nil
	}
	slices.SortFunc(options, func(a, b Option) int { return int(a.Letter) - int(b.Letter) })
	return stem, options, after
}

// areOptions tells options from points A, B and C of a figure, which have no text of their own.
func (r Reader) areOptions(run []optionMark, strength int) bool {
	if len(run) < 2 || strength < len(run)*punctuated && (len(run) < 4 || run[0].strength < apart+firstInRow) || len(run) == 2 && strength < 2*sureMark {
		return false
	}
	for i, m := range run[1:] {
		if m.Start < run[i].End || m.line == run[i].line && r.Trim(source.Span{Start: run[i].End, End: m.Start}, "").Empty() && m.Start-run[i].End < 2 {
			return false
		}
	}
	return true
}

// within returns what lies of some lines inside a span.
func (r Reader) within(lines []source.Span, bounds source.Span) (inside []source.Span) {
	for _, s := range lines {
		if s = (source.Span{Start: max(s.Start, bounds.Start), End: min(s.End, bounds.End)}); !s.Empty() && !r.Trim(s, "").Empty() {
			inside = append(inside, r.Trim(s, ""))
		}
	}
	return inside
}

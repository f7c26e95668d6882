// Package source holds a typed paper's text, folded for matching and mapped back to how it was written.
package source

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"zhubi/internal/paper/reading"
	"zhubi/nlp"
)

// Pattern compiles an expression when it is first used, so that commands that read no paper do not wait for it.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Span is a range of bytes in a document's folded text.
type Span struct{ Start, End int }

// Document is a paper's text. Patterns see it folded to one width and script; questions get it as it was written.
type Document struct {
	Folded, Original string
	// offsets gives, for each byte of the folded text and for its end, the place in the original.
	offsets    []int32
	Underlined []bool
	// Stress says, for each byte, whether it is [reading.Bold] or [reading.Coloured].
	Stress []byte
}

func NewDocument(text string) *Document {
	var d Document
	var folded, original strings.Builder
	underlined, stress, forms := false, byte(reading.Plain), map[rune]string{}
	for _, r := range strings.NewReplacer("\r\n", "\n", "\x00", "").Replace(text) {
		if r == reading.UnderlineOn || r == reading.UnderlineOff {
			underlined = r == reading.UnderlineOn
			continue
		}
		if r >= reading.Plain && r <= reading.Coloured {
			stress = byte(r)
			continue
		}
		form, known := forms[r]
		if !known {
			form = fold(r)
			forms[r] = form
		}
		for range len(form) {
			d.offsets, d.Underlined = append(d.offsets, int32(original.Len())), append(d.Underlined, underlined)
			d.Stress = append(d.Stress, stress)
		}
		if folded.WriteString(form); form == "\n" {
			r = '\n'
		}
		original.WriteRune(r)
	}
	d.Folded, d.Original, d.offsets = folded.String(), original.String(), append(d.offsets, int32(original.Len()))
	d.offsets[0] = 0
	return &d
}

// fold keeps what tells the parts of a paper apart: letter case, tabs, and the width of spaces.
func fold(r rune) string {
	switch form := nlp.Fold(string(r)); {
	case r == '\t':
		return "\t"
	case r == '\u3000':
		return "  "
	case unicode.ToLower(r) != r:
		return strings.ToUpper(form)
	default:
		return form
	}
}

func (d *Document) Text(s Span) string { return d.Folded[s.Start:s.End] }

func (d *Document) Written(s Span) string { return d.Original[d.offsets[s.Start]:d.offsets[s.End]] }

// Trim takes space, and any other characters named, off both ends.
func (d *Document) Trim(s Span, also string) Span {
	text := strings.TrimLeft(d.Text(s), " \t\n"+also)
	start := s.End - len(text)
	return Span{start, start + len(strings.TrimRight(text, " \t\n"+also))}
}

// UnderlinedIn returns the underlined stretches of a span that hold more than space and underscores.
func (d *Document) UnderlinedIn(s Span) (stretches []Span) {
	for at := s.Start; at < s.End; at++ {
		start := at
		for at < s.End && d.Underlined[at] {
			at++
		}
		if !d.Trim(Span{start, at}, "_").Empty() {
			stretches = append(stretches, Span{start, at})
		}
	}
	return stretches
}

// Match holds the spans of a pattern's groups. A group that took no part is empty.
type Match []Span

func matchAt(start int, indexes []int) (m Match) {
	for i := 0; i < len(indexes); i += 2 {
		m = append(m, Span{start + max(indexes[i], 0), start + max(indexes[i+1], 0)})
	}
	return m
}

func (d *Document) Find(p func() *regexp.Regexp, s Span) Match {
	return matchAt(s.Start, p().FindStringSubmatchIndex(d.Text(s)))
}

func (d *Document) FindAll(p func() *regexp.Regexp, spans ...Span) (matches []Match) {
	for _, s := range spans {
		for _, indexes := range p().FindAllStringSubmatchIndex(d.Text(s), -1) {
			matches = append(matches, matchAt(s.Start, indexes))
		}
	}
	return matches
}

func (d *Document) Has(p func() *regexp.Regexp, spans ...Span) bool {
	for _, s := range spans {
		if p().MatchString(d.Text(s)) {
			return true
		}
	}
	return false
}

// First returns the first of a match's groups that took part.
func (m Match) First() Span {
	for _, group := range m[1:] {
		if !group.Empty() {
			return group
		}
	}
	return Span{m[0].End, m[0].End}
}

func (s Span) Empty() bool { return s.Start >= s.End }

func (d *Document) Length(s Span) int { return utf8.RuneCountInString(d.Text(s)) }

// Number is 0 for anything but a number.
func (d *Document) Number(s Span) float64 {
	n, _ := strconv.ParseFloat(d.Text(s), 64)
	return n
}

func (d *Document) Integer(s Span) int {
	n, _ := strconv.Atoi(d.Text(s))
	return n
}

// Words reduces text to its letters and digits, so that two printings of it can be compared.
func (d *Document) Words(spans ...Span) string {
	var words strings.Builder
	for _, s := range spans {
		for _, r := range d.Text(s) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				words.WriteRune(r)
			}
		}
	}
	return words.String()
}

// Edit replaces a span when text is written out.
type Edit struct {
	Span
	With string
}

// Render writes spans out, each on its own line unless they shared one. Edits are in order; one that overlaps another is left out.
func (d *Document) Render(spans []Span, edits []Edit) string {
	var text strings.Builder
	for i, s := range spans {
		if i > 0 {
			text.WriteString(d.between(spans[i-1], s))
		}
		for ; len(edits) > 0 && edits[0].Start < s.End; edits = edits[1:] {
			if e := edits[0]; e.Start >= s.Start && e.End <= s.End {
				text.WriteString(d.Written(Span{s.Start, e.Start}) + e.With)
				s.Start = e.End
			}
		}
		text.WriteString(d.Written(s))
	}
	return strings.TrimSpace(text.String())
}

// longestGap is the most bytes of space that are kept between two pieces of one line.
const longestGap = 40

func (d *Document) between(a, b Span) string {
	if gap := (Span{a.End, b.Start}); gap.Start <= gap.End && gap.End-gap.Start <= longestGap && strings.Trim(d.Text(gap), " \t") == "" {
		return d.Written(gap)
	}
	return "\n"
}

package typed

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

// pattern compiles an expression when it is first used, so that commands that read no paper do not wait for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// span is a range of bytes in a document's folded text.
type span struct{ start, end int }

// document is a paper's text. Patterns see it folded to one width and script; questions get it as it was written.
type document struct {
	folded, original string
	// offsets gives, for each byte of the folded text and for its end, the place in the original.
	offsets    []int32
	underlined []bool
	// stress says, for each byte, whether it is [reading.Bold] or [reading.Coloured].
	stress []byte
}

func newDocument(text string) *document {
	var d document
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
			d.offsets, d.underlined = append(d.offsets, int32(original.Len())), append(d.underlined, underlined)
			d.stress = append(d.stress, stress)
		}
		if folded.WriteString(form); form == "\n" {
			r = '\n'
		}
		original.WriteRune(r)
	}
	d.folded, d.original, d.offsets = folded.String(), original.String(), append(d.offsets, int32(original.Len()))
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

func (d *document) text(s span) string { return d.folded[s.start:s.end] }

func (d *document) written(s span) string { return d.original[d.offsets[s.start]:d.offsets[s.end]] }

// trim takes space, and any other characters named, off both ends.
func (d *document) trim(s span, also string) span {
	text := strings.TrimLeft(d.text(s), " \t\n"+also)
	start := s.end - len(text)
	return span{start, start + len(strings.TrimRight(text, " \t\n"+also))}
}

// match holds the spans of a pattern's groups. A group that took no part is empty.
type match []span

func matchAt(start int, indexes []int) (m match) {
	for i := 0; i < len(indexes); i += 2 {
		m = append(m, span{start + max(indexes[i], 0), start + max(indexes[i+1], 0)})
	}
	return m
}

func (d *document) find(p func() *regexp.Regexp, s span) match {
	return matchAt(s.start, p().FindStringSubmatchIndex(d.text(s)))
}

func (d *document) findAll(p func() *regexp.Regexp, spans ...span) (matches []match) {
	for _, s := range spans {
		for _, indexes := range p().FindAllStringSubmatchIndex(d.text(s), -1) {
			matches = append(matches, matchAt(s.start, indexes))
		}
	}
	return matches
}

func (d *document) has(p func() *regexp.Regexp, spans ...span) bool {
	for _, s := range spans {
		if p().MatchString(d.text(s)) {
			return true
		}
	}
	return false
}

// first returns the first of a match's groups that took part.
func (m match) first() span {
	for _, group := range m[1:] {
		if !group.empty() {
			return group
		}
	}
	return span{m[0].end, m[0].end}
}

func (s span) empty() bool { return s.start >= s.end }

func (d *document) length(s span) int { return utf8.RuneCountInString(d.text(s)) }

// number is 0 for anything but a number.
func (d *document) number(s span) float64 {
	n, _ := strconv.ParseFloat(d.text(s), 64)
	return n
}

func (d *document) integer(s span) int {
	n, _ := strconv.Atoi(d.text(s))
	return n
}

// words reduces text to its letters and digits, so that two printings of it can be compared.
func (d *document) words(spans ...span) string {
	var words strings.Builder
	for _, s := range spans {
		for _, r := range d.text(s) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				words.WriteRune(r)
			}
		}
	}
	return words.String()
}

// edit replaces a span when text is written out.
type edit struct {
	span
	with string
}

// render writes spans out, each on its own line unless they shared one. Edits are in order; one that overlaps another is left out.
func (d *document) render(spans []span, edits []edit) string {
	var text strings.Builder
	for i, s := range spans {
		if i > 0 {
			text.WriteString(d.between(spans[i-1], s))
		}
		for ; len(edits) > 0 && edits[0].start < s.end; edits = edits[1:] {
			if e := edits[0]; e.start >= s.start && e.end <= s.end {
				text.WriteString(d.written(span{s.start, e.start}) + e.with)
				s.start = e.end
			}
		}
		text.WriteString(d.written(s))
	}
	return strings.TrimSpace(text.String())
}

// longestGap is the most bytes of space that are kept between two pieces of one line.
const longestGap = 40

func (d *document) between(a, b span) string {
	if gap := (span{a.end, b.start}); gap.start <= gap.end && gap.end-gap.start <= longestGap && strings.Trim(d.text(gap), " \t") == "" {
		return d.written(gap)
	}
	return "\n"
}

package typed

import (
	"strings"

	"zhubi/nlp"
)

// numberedPieces cuts a line such as “1. 甲  2. 乙” before each number that follows on from its first.
func (r *reader) numberedPieces(s span) []line {
	pieces := []line{r.numberedLine(s)}
	if pieces[0].kind != numbered {
		return pieces
	}
	for _, m := range r.findAll(laterNumber, pieces[0].rest()) {
		last := &pieces[len(pieces)-1]
		if r.integer(m[2]) != last.number+1 || m[1].start <= last.body {
			continue
		}
		next := r.numberedLine(span{m[2].start, s.end})
		if next.doubt == 0 || last.doubt > 0 || len(r.text(m[1])) > 1 {
			last.end = r.trim(span{last.start, m[2].start}, "").end
			next.inRow = true
			pieces = append(pieces, next)
		}
	}
	return pieces
}

// The doubts about a number.
const (
	// likeDecimal is 6.1840年, which may be question 6.
	likeDecimal = 0.5
	// oddlyClosed is 6) or 6 and a space.
	oddlyClosed = 0.5
	// unclosed runs straight into the text.
	unclosed = 1.0
)

// placeDoubt breaks a tie in favour of the number that starts a line.
func (l line) placeDoubt() float64 {
	if l.inRow {
		return 0.1
	}
	return 0
}

// dashedNumber is 2-1, the first question of the second section.
var dashedNumber = pattern(`^\d{1,2}-(\d{1,3})(?:\s+|$)`)

// longestNumber is the most bytes that a number takes, with its answer bracket.
const longestNumber = 80

func (r *reader) numberedLine(s span) line {
	l := line{span: s, body: s.start}
	if m := r.find(dashedNumber, s); m != nil && r.integer(m[1]) > 0 && !r.has(onlyShortKeys, span{m[0].end, s.end}) {
		return line{span: s, kind: numbered, number: r.integer(m[1]), body: m[0].end, doubt: oddlyClosed}
	}
	m := r.find(leadingNumber, span{s.start, min(s.end, s.start+longestNumber)})
	if m == nil {
		return l
	}
	number, after := r.integer(m[2])+r.integer(m[3]), r.text(span{m[0].end, s.end})
	runsOn := after != "" && after[0] >= '0' && after[0] <= '9' && !strings.HasSuffix(r.text(m[0]), " ")
	switch {
	case number == 0, runsOn && m[4].empty(), r.has(latinLetter, m[1]) && (m[4].empty() || runsOn && !nlp.HasHan(after)): // (A) 2 is an option
		return l
	case runsOn && r.written(m[4]) == ".":
		l.doubt = likeDecimal
	case !m[2].empty(), !m[4].empty(), strings.HasPrefix(after, "【"):
	case !m[5].empty(), m[0].end > m[3].end, strings.HasPrefix(after, "("):
		l.doubt = oddlyClosed
	default:
		l.doubt = unclosed
	}
	l.kind, l.number, l.body, l.slot = numbered, number, r.trim(span{m[0].end, s.end}, "").start, m[1]
	return l
}

package layout

import (
	"strings"

	"zhubi/internal/paper/typed/source"
	"zhubi/nlp"
)

// numberedPieces cuts a line such as “1. 甲  2. 乙” before each number that follows on from its first.
func (r Reader) numberedPieces(s source.Span) []Line {
	pieces := []Line{r.numberedLine(s)}
	if pieces[0].Kind != Numbered {
		return pieces
	}
	for _, m := range r.FindAll(laterNumber, pieces[0].Rest()) {
		last := &pieces[len(pieces)-1]
		if r.Integer(m[2]) != last.Number+1 || m[1].Start <= last.Body {
			continue
		}
		next := r.numberedLine(source.Span{Start: m[2].Start, End: s.End})
		if next.Doubt == 0 || last.Doubt > 0 || len(r.Text(m[1])) > 1 {
			last.End = r.Trim(source.Span{Start: last.Start, End: m[2].Start}, "").End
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
	// Unclosed runs straight into the text.
	Unclosed = 1.0
)

// PlaceDoubt breaks a tie in favour of the number that starts a line.
func (l Line) PlaceDoubt() float64 {
	if l.inRow {
		return 0.1
	}
	return 0
}

// dashedNumber is 2-1, the first question of the second section.
var dashedNumber = source.Pattern(`^\d{1,2}-(\d{1,3})(?:\s+|$)`)

// longestNumber is the most bytes that a number takes, with its answer bracket.
const longestNumber = 80

func (r Reader) numberedLine(s source.Span) Line {
	l := Line{Span: s, Body: s.Start}
	if m := r.Find(dashedNumber, s); m != nil && r.Integer(m[1]) > 0 && !r.Has(OnlyShortKeys, source.Span{Start: m[0].End, End: s.End}) {
		return Line{Span: s, Kind: Numbered, Number: r.Integer(m[1]), Body: m[0].End, Doubt: oddlyClosed}
	}
	m := r.Find(leadingNumber, source.Span{Start: s.Start, End: min(s.End, s.Start+longestNumber)})
	if m == nil {
		return l
	}
	number, after := r.Integer(m[2])+r.Integer(m[3]), r.Text(source.Span{Start: m[0].End, End: s.End})
	runsOn := after != "" && after[0] >= '0' && after[0] <= '9' && !strings.HasSuffix(r.Text(m[0]), " ")
	switch {
	case number == 0, runsOn && m[4].Empty(), r.Has(LatinLetter, m[1]) && (m[4].Empty() || runsOn && !nlp.HasHan(after)): // (A) 2 is an option
		return l
	case runsOn && r.Written(m[4]) == ".":
		l.Doubt = likeDecimal
	case !m[2].Empty(), !m[4].Empty(), strings.HasPrefix(after, "【"):
	case !m[5].Empty(), m[0].End > m[3].End, strings.HasPrefix(after, "("):
		l.Doubt = oddlyClosed
	default:
		l.Doubt = Unclosed
	}
	l.Kind, l.Number, l.Body, l.Slot = Numbered, number, r.Trim(source.Span{Start: m[0].End, End: s.End}, "").Start, m[1]
	return l
}

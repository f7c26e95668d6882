package doc

import (
	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// Denial says whether a word stands in the scope of a negation.
type Denial uint8

// The kinds of denial.
const (
	Affirmed Denial = iota
	Denied
	// Prevented is the object of a verb such as 避免.
	Prevented
)

// Toggled returns the state after one more negation: a second cancels the first.
func (d Denial) Toggled(by Denial) Denial {
	if d == Affirmed {
		return by
	}
	return Affirmed
}

// IsNegatingPrefix reports whether a character negates the rest of the word that it starts.
func IsNegatingPrefix(r rune) bool {
	return r == '不' || r == '非' || r == '无' || r == '未' || r == '没'
}

// scope is the reach of the last negation in a clause.
type scope struct {
	state Denial
	start int
	// filled is set once the negation has a word to deny, and narrow if it takes only that one.
	filled, narrow bool
}

// markDenials finds the scope of each negation in a clause.
func (d *Doc) markDenials(c *Clause) {
	if c.Cues&(lexicon.Negator|lexicon.Preventer|lexicon.Unrelated) == 0 {
		return
	}
	s := scope{filled: true}
	for i := c.First; i < c.End; i++ {
		w := &d.Words[i]
		if d.endsScope(i, s) {
			s.state, s.narrow = Affirmed, false
		}
		w.Denial = s.state
		switch {
		case d.negates(i):
			narrow := s.state == Affirmed && w.Is(lexicon.NarrowNegator) && !d.Has(Span{i - 1, i}, lexicon.ScopeEnd)
			s = scope{s.state.Toggled(Denied), i, false, narrow}
			c.Negators++
		case w.Is(lexicon.Preventer) && i+1 < c.End && d.Words[i+1].Text != "的":
			s = scope{s.state.Toggled(Prevented), i, true, false}
		case w.Is(lexicon.Unrelated):
			if from := d.Find(Span{c.First, i}, lexicon.And); from >= 0 {
				d.deny(Span{from, i})
			}
			w.Class |= lexicon.Light
		case w.Content() && !w.Is(lexicon.Holds):
			s.filled = true
		}
	}
	// A negation with nothing after it denies what came before: 永动机是不可能的.
	if !s.filled && s.state == Denied && d.Words[s.start].Is(lexicon.FinalNegator) {
		d.deny(Span{c.First, s.start})
	}
}

func (d *Doc) deny(s Span) {
	for i := s.First; i < s.End; i++ {
		d.Words[i].Denial = d.Words[i].Denial.Toggled(Denied)
	}
}

func (d *Doc) endsScope(i int, s scope) bool {
	switch w := &d.Words[i]; {
	case !s.filled:
		return false
	case s.narrow, s.state == Prevented && w.Is(lexicon.And):
		return true
	case w.Text == "的":
		// 不导电的物质 denies one word, while 不需要昂贵的设备 denies the phrase.
		return i == s.start+2 && d.Words[s.start].Len() == 1 && d.Words[s.start+1].Weighty()
	default:
		return w.Is(lexicon.ScopeEnd) && i > s.start+1
	}
}

// negates reports whether a word is a negator, and not the middle of a question such as 变不变.
func (d *Doc) negates(i int) bool {
	w := &d.Words[i]
	return w.Is(lexicon.Negator) && (w.Len() > 1 || d.RuneAt(w.Start-1) != d.RuneAt(w.End) || !nlp.IsHan(d.RuneAt(w.End)))
}

// EndsDenying reports whether a clause's last statement is a denial. Two negations cancel, unless the first has had
// its say: 没有钥匙不能开门.
func (d *Doc) EndsDenying(c Clause) bool {
	denies, since := false, 0
	for i := c.First; i < c.End; i++ {
		if d.negates(i) {
			denies, since = !denies || since > 0, 0
		} else if d.Words[i].Weighty() {
			since++
		}
	}
	return denies
}

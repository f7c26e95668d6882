package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// listed is one of the wrong answers that a scheme lists for a point.
type listed struct {
	// spelling is its words, with nothing between them.
	spelling string
	// alone is set if it may also be a piece of a right answer.
	alone bool
}

func spell(d *doc.Doc, s doc.Span) (spelling string) {
	for i := s.First; i < s.End; i++ {
		if d.Words[i].Kind != nlp.Punctuation {
			spelling += string(d.Runes(doc.Span{First: i, End: i + 1}))
		}
	}
	return spelling
}

// listWrongAnswers compiles them. What the scheme itself gives as a wording of the point is never wrong.
func (q *Question) listWrongAnswers(w *Way) {
	if !slices.ContainsFunc(w.points, func(p *point) bool { return p.Wrong != nil }) {
		return
	}
	spelt := func(text string) string {
		d := q.Reader.ReadString(text)
		return spell(d, d.All())
	}
	wordings := make([][]string, len(w.points))
	for i, p := range w.points {
		for _, wording := range q.SchemeReader().Wordings(p.Point) {
			wordings[i] = append(wordings[i], spelt(wording))
		}
	}
	sanctioned := q.text + "\n" + strings.Join(slices.Concat(wordings...), "\n")
	for i, p := range w.points {
		// A verdict is read for its yes or no, and in prose a wrong choice forfeits the rest.
		if p.Kind == scheme.Verdict || p.Kind == scheme.Conclusion && w.Style == scheme.Prose {
			continue
		}
		for _, wrong := range p.Wrong {
			if spelling := spelt(wrong.Text); spelling != "" && !slices.Contains(wordings[i], spelling) {
				p.listed = append(p.listed, listed{spelling, wrong.Alone || strings.Contains(sanctioned, spelling)})
			}
		}
	}
}

// observeListed refutes each point for which the answer gives a listed wrong answer: as the words that would have
// earned it, or as all that could be meant for it. Such words are no partial evidence for another point either.
func (a *Answer) observeListed(w *Way, observations []Observation) {
	var taken []doc.Span
	for i, p := range w.points {
		var all, wrong []doc.Span
		for _, l := range p.listed {
			places := a.placesOf(l.spelling)
			if all = append(all, places...); !l.alone {
				wrong = append(wrong, places...)
			}
		}
		o := &observations[i]
		at := slices.IndexFunc(wrong, func(s doc.Span) bool { return overlap(s, o.Support) || overlap(s, o.Fault.Span) })
		switch {
		case at >= 0 && a.leansOn(p, wrong):
			o.Support = wrong[at]
		case all != nil && !a.saysMore(w, observations, i, all):
			o.Support = all[0]
		default:
			continue
		}
		*o, taken = refuted(Fault{Reason: why.ListedWrong, Span: o.Support, Declared: true}), append(taken, wrong...)
		a.markWords(o.Fault.Span, listedWrong)
	}
	for i := range observations {
		if o := &observations[i]; taken != nil && !o.IsStated() && !o.IsRefuted() && !a.saysMore(w, observations, i, taken) {
			*o = Observation{}
		}
	}
}

// placesOf returns the runs of whole words that are spelt so, and that the student neither denies nor copies.
func (a *Answer) placesOf(spelling string) (places []doc.Span) {
	for first := range a.Words {
		if a.Words[first].Kind == nlp.Punctuation || a.marks[first]&copied != 0 {
			continue
		}
		rest, end, fits := spelling, first, true
		for ; fits && rest != "" && end < len(a.Words); end++ {
			rest, fits = strings.CutPrefix(rest, spell(a.Doc, doc.Span{First: end, End: end + 1}))
		}
		if rest == "" && !a.Has(doc.Span{First: a.Clauses[a.Words[first].Clause].First, End: first}, lexicon.Negator) {
			places = append(places, doc.Span{First: first, End: end})
		}
	}
	return places
}

func overlap(a, b doc.Span) bool { return a.First < b.End && b.First < a.End }

func covers(spans []doc.Span, word int) bool {
	return slices.ContainsFunc(spans, func(s doc.Span) bool { return s.First <= word && word < s.End })
}

// whereFound reports whether a key is found within some spans, and whether it is found elsewhere.
func (a *Answer) whereFound(key int, spans []doc.Span) (within, elsewhere bool) {
	for _, h := range a.hitsOf(key) {
		if covers(spans, h.First) {
			within = true
		} else if !h.relation.opposes() {
			elsewhere = true
		}
	}
	return within, elsewhere
}

// leansOn reports whether a word of the point, or most of its characters that are found, are found only in some spans.
func (a *Answer) leansOn(p *point, spans []doc.Span) bool {
	balance := 0
	for _, c := range p.wordings[0] {
		for _, s := range c.slots {
			if within, elsewhere := a.whereFound(s.key, spans); within && !elsewhere && !s.given {
				return true
			}
		}
		for _, l := range c.letters {
			switch within, elsewhere := a.whereFound(l.key, spans); {
			case l.key == 0 || l.given:
			case elsewhere:
				balance--
			case within:
				balance++
			}
		}
	}
	return balance > 0
}

// saysMore reports whether any word beyond the wrong answers and the other points that are stated could be for a point.
// The prompt's own words can only if they complete it.
func (a *Answer) saysMore(w *Way, observations []Observation, point int, wrong []doc.Span) bool {
	for _, c := range w.points[point].claims {
		for _, s := range c.slots {
			if _, elsewhere := a.whereFound(s.key, wrong); elsewhere && (observations[point].IsStated() || !s.given) {
				return true
			}
		}
	}
	accounted := slices.Clone(wrong)
	for i := range observations {
		if i != point && observations[i].IsStated() {
			accounted = append(accounted, observations[i].Support)
		}
	}
	for i := range a.Words {
		if a.Words[i].Weighty() && a.marks[i]&(given|copied) == 0 && !covers(accounted, i) {
			return true
		}
	}
	return false
}

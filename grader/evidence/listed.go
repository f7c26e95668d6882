package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
)

// listed is one of the wrong answers that a scheme lists for a point.
type listed struct {
	// spelling is its words, with nothing between them, and clauses the most that they may be spread over.
	spelling string
	clauses  int
	// alone is set if it is only too little, and piece if the scheme's own words hold it.
	alone, piece bool
}

// spell leaves out stops and particles, which make no wrong answer right.
func spell(d *doc.Doc, s doc.Span) (spelling string) {
	for i := s.First; i < s.End; i++ {
		if w := &d.Words[i]; w.Kind != nlp.Punctuation && w.Text != "的" && w.Text != "了" {
			spelling += string(d.Runes(doc.Span{First: i, End: i + 1}))
		}
	}
	return spelling
}

// abridges reports whether a text is another with some of its characters left out.
func abridges(short, long string) (found bool) {
	for _, r := range short {
		if _, long, found = strings.Cut(long, string(r)); !found {
			break
		}
	}
	return found
}

// listWrongAnswers compiles them. What the scheme itself gives as a wording of the point is never wrong, though it may
// be too little for a whole answer.
func (q *Question) listWrongAnswers(w *Way) {
	if !slices.ContainsFunc(w.points, func(p *point) bool { return p.Wrong != nil }) {
		return
	}
	wordings := make([][]string, len(w.points))
	for i, p := range w.points {
		for _, wording := range q.SchemeReader().Wordings(p.Point) {
			d := q.Reader.ReadString(wording)
			wordings[i] = append(wordings[i], spell(d, d.All()))
		}
	}
	sanctioned := spell(q.prompt, q.prompt.All()) + "\n" + strings.Join(slices.Concat(wordings...), "\n")
	for i, p := range w.points {
		// A verdict is read for its yes or no, and in prose a wrong choice forfeits the rest.
		chooses := p.Kind == scheme.Verdict || p.Kind == scheme.Conclusion && w.Style == scheme.Prose
		for _, wrong := range p.Wrong {
			d := q.Reader.ReadString(wrong.Text)
			if spelling := spell(d, d.All()); slices.Contains(wordings[i], spelling) {
				p.wantsMore = p.wantsMore || wrong.Alone && len(w.points) > 1
			} else if spelling != "" && !chooses {
				isPiece := strings.Contains(sanctioned, spelling) || slices.ContainsFunc(wordings[i], func(wording string) bool { return abridges(spelling, wording) })
				p.listed = append(p.listed, listed{spelling, len(d.Clauses), wrong.Alone, isPiece})
			}
		}
	}
}

// observeListed refutes each point for which the answer gives a listed wrong answer. Such words are no partial evidence
// for another point either.
func (a *Answer) observeListed(w *Way, observations []Observation) {
	var taken []doc.Span
	for i, p := range w.points {
		if p.listed == nil && !p.wantsMore {
			continue
		}
		all, wrong := a.listedFor(p)
		at, contested := a.refutation(w, observations, i, all, wrong)
		if !at.Empty() {
			observations[i], taken = refuted(Fault{Reason: why.ListedWrong, Span: at, Declared: true}), append(taken, wrong...)
			a.markWords(at, listedWrong)
		}
		observations[i].Contested = contested
	}
	for i := range observations {
		if o := &observations[i]; taken != nil && !o.IsStated() && !o.IsRefuted() && !a.saysMore(w, observations, i, taken) {
			*o = Observation{}
		}
	}
}

// listedFor returns where the answer gives a point's listed answers, and where those that are no piece of a right one.
func (a *Answer) listedFor(p *point) (all, wrong []doc.Span) {
	for _, l := range p.listed {
		places := a.placesOf(l)
		if all = append(all, places...); !l.alone && !l.piece {
			wrong = append(wrong, places...)
		}
	}
	return all, wrong
}

// refutation returns the listed answer that loses a point, if any: as all that could be meant for it, or as the words
// that would have earned it. Either way the point is contested if other words may be meant for it too.
func (a *Answer) refutation(w *Way, observations []Observation, point int, all, wrong []doc.Span) (at doc.Span, contested bool) {
	p, o, others := w.points[point], &observations[point], statedBesides(observations, point)
	switch {
	case p.wantsMore && o.IsStated() && !a.saysBeyond([]doc.Span{o.Support}):
		return o.Support, false
	case all == nil:
		return at, false
	case !a.saysMore(w, observations, point, all):
		return all[0], false
	}
	if i := slices.IndexFunc(wrong, func(s doc.Span) bool { return s.Overlaps(o.Support) || s.Overlaps(o.Fault.Span) }); i >= 0 && a.leansOn(p, wrong) {
		return wrong[i], a.saysBeyond(append(others, wrong...))
	}
	if o.IsStated() {
		all = wrong
		contested = slices.ContainsFunc(p.listed, func(l listed) bool { return !l.piece && a.leansOn(p, a.placesOf(l)) })
	}
	return at, contested || slices.ContainsFunc(all, func(s doc.Span) bool { return !covers(others, s.First) })
}

// placesOf returns the runs of whole words that are spelt so, and that the student neither denies nor copies.
func (a *Answer) placesOf(l listed) (places []doc.Span) {
	for first := range a.Words {
		clause := a.Words[first].Clause
		if a.marks[first]&copied != 0 || a.Words[first].Denial != doc.Affirmed || spell(a.Doc, doc.Span{First: first, End: first + 1}) == "" {
			continue
		}
		rest, end, fits := l.spelling, first, true
		for ; fits && rest != "" && end < len(a.Words) && a.Words[end].Clause-clause < l.clauses; end++ {
			rest, fits = strings.CutPrefix(rest, spell(a.Doc, doc.Span{First: end, End: end + 1}))
		}
		if rest == "" {
			places = append(places, doc.Span{First: first, End: end})
		}
	}
	return places
}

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
	return a.saysBeyond(append(statedBesides(observations, point), wrong...))
}

// statedBesides returns the words that state the other points.
func statedBesides(observations []Observation, point int) (spans []doc.Span) {
	for i := range observations {
		if i != point && observations[i].IsStated() {
			spans = append(spans, observations[i].Support)
		}
	}
	return spans
}

// saysBeyond reports whether any weighty word that is not the prompt's lies outside some spans.
func (a *Answer) saysBeyond(accounted []doc.Span) bool {
	for i := range a.Words {
		if a.Words[i].Weighty() && a.marks[i]&(given|copied) == 0 && !covers(accounted, i) {
			return true
		}
	}
	return false
}

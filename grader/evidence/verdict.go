package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/yesno"
)

// verdictReader reads the yes or no that a text gives to one prompt.
type verdictReader struct {
	asks  scheme.Asks
	words yesno.Words
	// claim is the statement to be judged.
	claim *claim
	// denies is set when the statement is itself a denial, and not only made under one.
	denies bool
}

// verdict is a yes or no given by one clause.
type verdict struct {
	yes      bool
	strength strength
	clause   int
	// both is set when the clause offers yes and no together.
	both bool
}

type strength int

const (
	none strength = iota
	// hinted verdicts are a 能 or 不能 about something else.
	hinted
	// clipped verdicts are only the claim's predicate, which may be said of another case.
	clipped
	// echoed verdicts repeat the claim, or deny it.
	echoed
	outright
)

// readVerdicts prepares a way's verdict points, reading each as it would be read in an answer.
func (q *Question) readVerdicts(w *Way) {
	if !slices.ContainsFunc(w.points, func(p *point) bool { return p.Kind == scheme.Verdict }) {
		return
	}
	c := q.newClaim(eitherWay.Replace(w.Asks.Claim), false)
	denies := c.negative && (!w.Asks.Modal || c.slots[len(c.slots)-1].denial != doc.Affirmed)
	w.verdicts = &verdictReader{w.Asks, w.Asks.VerdictWords(), c, denies}
	for _, p := range w.points {
		if p.Kind != scheme.Verdict {
			continue
		}
		text := p.wordings[0][0].Doc
		a := &Answer{Doc: text, question: q, marks: make([]mark, len(text.Words)), room: new(room)}
		a.search()
		if read := strongest((&view{Answer: a, way: w}).readVerdicts()); len(read) > 0 {
			p.yes = read[0].yes
		} else {
			p.yes = !slices.ContainsFunc(text.Clauses, text.EndsDenying)
		}
	}
	// The prompt's claim has one verdict. A sentence that seems to give the other, and is not about the claim, is a statement.
	for i, p := range w.points {
		if p.Kind == scheme.Verdict && w.strays(p) {
			p.Kind, w.Points[i].Kind = scheme.Content, scheme.Content
		}
	}
}

// strays reports whether a verdict is on another subject than the prompt's claim, or is overruled by a later one on its own.
func (w *Way) strays(p *point) bool {
	var asked subjectSet
	for _, a := range w.subjects.trace(w.verdicts.claim.Doc, 0) {
		asked |= a.subjects
	}
	return len(p.wordings[0][0].slots) > 2 && slices.ContainsFunc(w.points[slices.Index(w.points, p)+1:], func(later *point) bool {
		return later.Kind == scheme.Verdict && later.yes != p.yes && (later.subject() == p.subject() || later.subject()&asked != 0 && p.subject()&asked == 0)
	})
}

// IsYes reports whether one of the way's verdicts is a yes.
func (w *Way) IsYes(point int) bool { return w.points[point].yes }

// eitherWay takes the 不 out of a question that is put both ways, where it denies nothing.
var eitherWay = strings.NewReplacer("能不能", "是否", "可不可以", "是否", "会不会", "是否", "有没有", "是否", "是不是", "是否", "需不需要", "是否")

func (v *view) readVerdicts() (verdicts []verdict) {
	for c, clause := range v.Clauses {
		if v.marks[clause.First]&copied != 0 {
			continue
		}
		read := v.outrightIn(c)
		if read.strength == none {
			read = v.echoIn(clause)
		}
		if read.clause = c; read.strength != none {
			verdicts = append(verdicts, read)
		}
	}
	return verdicts
}

// longestVerdict is the longest clause, in words, that can be only a verdict.
const longestVerdict = 10

// outrightIn reads a clause that is only a verdict, or one that opens the answer and runs on into its reasons.
func (v *view) outrightIn(c int) verdict {
	r, clause := v.way.verdicts, v.Clauses[c]
	if clause.End-clause.First <= longestVerdict {
		bare := v.bareText(clause.Span)
		if yes, ok := r.words.Says(bare); ok {
			// 这是对的，但… concedes the clause before.
			if c > 0 && strings.HasPrefix(bare, "这") && v.RuneAt(v.Words[min(clause.End, len(v.Words)-1)].Start) == '但' {
				return verdict{}
			}
			return verdict{yes: yes, strength: outright}
		}
		if (clause.Cues&(lexicon.Either|lexicon.Also) != 0 || clause.End-clause.First <= 2) && r.words.OffersBoth(bare) {
			return verdict{strength: outright, both: true}
		}
	}
	if words := v.In(clause.Span); c == 0 && len(words) > 1 && !words[0].Is(lexicon.Stop|lexicon.Negator) && words[0].Kind != nlp.Latin && !words[1].Is(lexicon.Particle) && !r.asks.Modal {
		if yes, ok := r.words.Says(words[0].Text); ok && v.marks[0]&given == 0 {
			return verdict{yes: yes, strength: outright}
		}
	}
	return verdict{}
}

// bareText returns a clause without the names of what it is about.
func (v *view) bareText(s doc.Span) string {
	r := v.way.verdicts
	var bare strings.Builder
	for i := s.First; i < s.End; {
		named, end := v.way.subjects.namedAt(v.Doc, i)
		w := &v.Words[i]
		if _, isVerdict := r.words[w.Text]; named == 0 && (!r.asks.Modal || isVerdict || v.marks[i]&given == 0 && !w.Is(lexicon.And|lexicon.All|lexicon.Particle)) {
			bare.WriteString(w.Text)
		}
		i = end
	}
	return bare.String()
}

// echoIn reads a clause that repeats or denies the statement to be judged. A condition decides nothing.
func (v *view) echoIn(clause doc.Clause) verdict {
	r := v.way.verdicts
	if clause.Cues&lexicon.If != 0 {
		return verdict{}
	}
	s := v.align(r.claim, clause.Span)
	echo, shared, reversed := 0.0, 0, false
	for i, slot := range r.claim.slots {
		opposed := s.con[i] != nil && s.con[i].relation == opposite
		if s.isFirm(i) || opposed {
			echo, shared, reversed = echo+v.question.keys[slot.key].weight/r.claim.frame, shared+1, reversed || opposed
		}
	}
	denies := v.EndsDenying(clause) != reversed
	strangers, modal := v.Unknown(clause.Span), slices.ContainsFunc(v.In(clause.Span), func(w doc.Word) bool {
		return r.words.IsModal(w.Text)
	})
	switch {
	case echo >= echoShare && strangers <= 1 && clause.Cues&lexicon.Than == 0 && (!r.denies || denies || modal || reversed), r.asks.Modal && shared > 0 && strangers <= shared/2 && (modal || clause.Negators > 0):
		return verdict{yes: denies == r.denies, strength: echoed}
	case r.asks.Modal && modal:
		return verdict{yes: !denies, strength: hinted}
	case shared > 0 && strangers == 0 && s.isFirm(len(r.claim.slots)-1):
		return verdict{yes: denies == r.denies, strength: clipped}
	}
	return verdict{}
}

func strongest(verdicts []verdict) []verdict {
	most := none
	for _, v := range verdicts {
		most = max(most, v.strength)
	}
	return slices.DeleteFunc(verdicts, func(v verdict) bool { return v.strength < most })
}

// verdictsOn returns the answer's firmest verdicts on the current point. Where the way has several and the answer
// gives a bare row of them, they are taken in order.
func (v *view) verdictsOn(index int) []verdict {
	if v.verdicts == nil {
		v.verdicts = v.readVerdicts()
	}
	isVerdict := func(p *point) bool { return p.Kind == scheme.Verdict }
	verdicts := slices.Clone(v.verdicts)
	rank := len(slices.DeleteFunc(slices.Clone(v.way.points[:index]), func(p *point) bool { return !isVerdict(p) }))
	if rank == 0 && !slices.ContainsFunc(v.way.points[index+1:], isVerdict) {
		return strongest(verdicts)
	}
	c := v.point.wordings[0][0]
	if c.subject != 0 && slices.ContainsFunc(verdicts, func(read verdict) bool { return v.about[read.clause].subjects != 0 }) {
		return strongest(slices.DeleteFunc(verdicts, func(read verdict) bool { return v.about[read.clause].subjects&c.subject == 0 }))
	}
	if verdicts = strongest(verdicts); len(verdicts) > 1 && verdicts[0].strength == outright {
		return verdicts[min(rank, len(verdicts)):min(rank+1, len(verdicts))]
	}
	return verdicts
}

func (v *view) observeVerdict(index int) Observation {
	verdicts := v.verdictsOn(index)
	if len(verdicts) == 0 {
		return Observation{}
	}
	last := verdicts[len(verdicts)-1]
	if last.strength == hinted {
		last = verdicts[0]
	}
	span := v.Clauses[last.clause].Span
	mixed := slices.ContainsFunc(verdicts, func(read verdict) bool { return read.both || read.yes != last.yes })
	switch right := last.yes == v.point.yes; {
	case mixed && last.strength == outright && last.clause > verdicts[0].clause+hedgeReach && v.Clauses[last.clause].Cues&lexicon.Concluding == 0:
		// So far on, the other verdict is on something that the reasons bring up.
		o := v.observeOutright(verdicts[0])
		o.Signals[Disputed] = 1
		return o
	case mixed && last.strength == outright:
		return refuted(Fault{Reason: why.Hedged, Span: span.Join(v.Clauses[verdicts[0].clause].Span)})
	case mixed && last.strength == echoed:
		return Observation{Signals: Signals{Wording: 1, Disputed: 1}, Support: span}
	case right && last.strength == hinted:
		return Observation{Signals: Signals{Wording: 1}, Support: span}
	case !right && last.strength < echoed:
		return Observation{Signals: Signals{Opposed: 1}, Support: span}
	}
	return v.observeOutright(last)
}

// hedgeReach is the most clauses between two opposite verdicts that are both on the prompt's claim.
const hedgeReach = 3

func (v *view) observeOutright(read verdict) Observation {
	span := v.Clauses[read.clause].Span
	if read.yes == v.point.yes {
		return stated(1, span)
	}
	another := slices.ContainsFunc(v.way.points, func(p *point) bool { return p.Kind == scheme.Verdict && p != v.point })
	return refuted(Fault{Reason: why.WrongVerdict, Span: span, Outright: read.strength == outright && !another})
}

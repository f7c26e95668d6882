package evidence

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// subjects are the things that a reference says different things about: 甲 and 乙, or 优点 and 缺点. Knowing which one a
// clause is about catches one thing's property given to the other.
type subjects []subject

type subject struct {
	// names holds the reference's name first.
	names []string
	// firsts holds the first character of each name.
	firsts []rune
	// initial is a first character that no other subject's name starts with, which marks its looser names; or 0.
	initial rune
}

// subjectSet has a bit for each subject.
type subjectSet uint32

const maxSubjects = 32

func (s subjectSet) count() int { return bits.OnesCount32(uint32(s)) }

func (all subjects) name(set subjectSet) string {
	return all[min(bits.TrailingZeros32(uint32(set)), len(all)-1)].names[0]
}

// about is what one clause is about.
type about struct {
	// subjects are those that it names, or else the last that were named. standard are those that it compares with.
	subjects, standard subjectSet
	named              bool
}

// namedAt returns the subjects whose name starts at word i, and the end of that name.
func (all subjects) namedAt(d *doc.Doc, i int) (set subjectSet, end int) {
	w := &d.Words[i]
	switch {
	case len(all) == 0 || w.Kind == nlp.Punctuation:
		return 0, i + 1
	case w.Is(lexicon.Former):
		return 1, i + 1
	case w.Is(lexicon.Latter):
		return 1 << (len(all) - 1), i + 1
	}
	longest, rest, letter := 0, d.Text.Runes[w.Start:], nlp.Lower(d.Text.Runes[w.Start])
	for j, s := range all {
		for k, first := range s.firsts {
			if first != letter {
				continue
			}
			if n := prefixLength(rest, s.names[k]); n > longest && (n > 1 || w.Len() == 1) {
				longest, set = n, 1<<j
			}
		}
		if longest == 0 && s.initial == rest[0] && w.Len() > 1 && w.Weighty() {
			set = 1 << j
		}
	}
	for end = i + 1; end < len(d.Words) && d.Words[end].Start < w.Start+longest; {
		end++
	}
	return set, end
}

// prefixLength returns the length of a name that a text starts with, or 0.
func prefixLength(text []rune, name string) (n int) {
	for _, r := range name {
		if n == len(text) || nlp.Lower(text[n]) != r {
			return 0
		}
		n++
	}
	return n
}

// trace follows the subjects through a text's clauses.
func (all subjects) trace(d *doc.Doc, current subjectSet) []about {
	if all == nil {
		return nil
	}
	trail := make([]about, len(d.Clauses))
	// What stands under a heading is about that too, whatever it mentions.
	var heading subjectSet
	for c, clause := range d.Clauses {
		a, compared := &trail[c], rankingIn(d, clause.Span)
		for i := clause.First; i < clause.End; {
			set, end := all.namedAt(d, i)
			if compared.ranks && i > compared.at {
				a.standard |= set
			} else {
				a.subjects |= set
			}
			i = end
		}
		if a.named = a.subjects != 0; !a.named && d.Words[clause.First].Is(lexicon.All) {
			current = 1<<len(all) - 1
		} else if a.named {
			current = a.subjects
		}
		if end := d.Words[clause.End-1].End; a.named && (d.RuneAt(end) == ':' || d.RuneAt(end+1) == ':') {
			heading = current
		}
		a.subjects = current | heading
	}
	return trail
}

// fits reports whether a clause may be about a claim's subject.
func (v *view) fits(c *claim, clause int) bool {
	if c.subject == 0 {
		return true
	}
	a := v.about[clause]
	return a.subjects == 0 || (a.subjects|a.standard)&c.subject != 0
}

// isStandard reports whether a clause compares something else with a claim's subject.
func (v *view) isStandard(c *claim, clause int) bool {
	return c.subject != 0 && v.about[clause].standard&^v.about[clause].subjects == c.subject
}

// misattributedShare is the least of a claim that must be said of another subject for that to be a fault.
const misattributedShare = 0.75

// misattributed turns an alignment with a clause on another subject into a fault, or into nothing.
func (s *sight) misattributed(o Observation) Observation {
	if o.Signals[Wording] < misattributedShare || !s.claim.novel || len(s.reversals()) > 0 {
		return Observation{}
	}
	all, about := s.way.subjects, s.about[s.Words[s.place.First].Clause]
	fault := Observation{Fault: Fault{Reason: why.Swapped, Span: s.place, Expected: all.name(s.claim.subject), Found: all.name(about.subjects)}}
	if fault.Signals[Opposed] = o.Signals[Wording]; o.Signals[Wording] >= plainShare {
		fault.Signals[Refuted] = 1
	}
	return fault
}

// assignSubjects finds a way's subjects and reads it in order, so that a claim with none of its own takes the last one named.
func (q *Question) assignSubjects(w *Way) {
	if w.subjects = q.findSubjects(w); w.subjects == nil {
		return
	}
	var current subjectSet
	for _, p := range w.points {
		if trail := w.subjects.trace(q.Reader.ReadString(p.Heading), current); len(trail) > 0 {
			current = trail[0].subjects
		}
		start := current
		for _, claims := range slices.Backward(p.wordings) {
			current = start
			for _, c := range claims {
				if trail := w.subjects.trace(c.Doc, current); len(trail) > 0 {
					current = trail[len(trail)-1].subjects
				}
				if current.count() == 1 {
					c.subject = current
					q.discountSubject(c, w.subjects.name(current), p.Kind)
				}
			}
		}
	}
}

// discountSubject lets a claim's subject go unsaid, since naming it makes no point. A conclusion is its subject.
func (q *Question) discountSubject(c *claim, name string, kind scheme.Kind) {
	isSubject := func(s slot) bool { return strings.Contains(name, q.keys[s.key].text) }
	says := slices.ContainsFunc(c.slots, func(s slot) bool { return !s.given && !isSubject(s) })
	for i, s := range c.slots {
		if says && kind == scheme.Content && isSubject(s) && strings.Contains(q.given, name) {
			c.slots[i].give()
		}
	}
}

// findSubjects takes the members of a series in the prompt that the reference treats apart, or else its headings, or
// else the names of one kind that open its clauses.
func (q *Question) findSubjects(w *Way) subjects {
	var headings []string
	var claims []*claim
	for _, p := range w.points {
		// 原因 and 措施 head the parts of an answer, not things to be told apart.
		if name := p.Subject(); q.lexicon.Class(name) == 0 || len(q.lexicon.Antonyms(name)) > 0 {
			headings = append(headings, strings.ToLower(name))
		}
		claims = append(claims, p.wordings[0]...)
	}
	candidates := append(slices.Clone(q.series), headings)
	if w.Style != scheme.List {
		candidates = append(candidates, q.parallelLeads(claims))
	}
	for _, names := range candidates {
		if all := q.newSubjects(names); all.areToldApart(w, q) {
			return all
		}
	}
	return nil
}

func (q *Question) newSubjects(names []string) (all subjects) {
	names = nlp.Distinct(names)
	for _, name := range names[:min(len(names), maxSubjects)] {
		if slices.ContainsFunc(all, func(s subject) bool { return slices.Contains(s.names, name) }) {
			continue
		}
		s := subject{names: []string{name}}
		for _, p := range slices.Concat(q.fromOntology(name), q.fromThesaurus(name)) {
			for _, other := range p.words {
				if p.relation == alias || p.relation == synonym && utf8.RuneCountInString(other) > 1 && !slices.Contains(names, other) {
					s.names = append(s.names, other)
				}
			}
		}
		for _, other := range s.names {
			first, _ := utf8.DecodeRuneInString(other)
			s.firsts = append(s.firsts, first)
		}
		first := s.firsts[0]
		alike := func(other string) bool { return other != name && strings.ContainsRune(other, first) }
		// Only a rare character marks a name: 电 starts too many other words.
		if nlp.IsHan(first) && !slices.ContainsFunc(names, alike) && !q.startsOtherKeys(first, name) {
			s.initial = first
		}
		all = append(all, s)
	}
	return all
}

func (q *Question) startsOtherKeys(first rune, name string) bool {
	return slices.ContainsFunc(q.keys, func(k key) bool {
		return len(k.runes) > 1 && k.runes[0] == first && !strings.HasPrefix(name, k.text) && !strings.HasPrefix(k.text, name) && k.given
	})
}

// areToldApart reports whether the reference names two of the subjects each by itself, or chooses one.
func (all subjects) areToldApart(w *Way, q *Question) bool {
	if len(all) < 2 {
		return false
	}
	var alone subjectSet
	for _, p := range w.points {
		docs := []*doc.Doc{q.Reader.ReadString(p.Heading)}
		for _, c := range p.wordings[0] {
			docs = append(docs, c.Doc)
		}
		for _, d := range docs {
			for _, a := range all.trace(d, 0) {
				if a.named && a.subjects.count() == 1 {
					alone |= a.subjects
				}
			}
		}
		if p.Kind == scheme.Conclusion && alone != 0 {
			return true
		}
	}
	return alone.count() > 1
}

package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// rubric is a question's marking schemes, compiled for the points method.
type rubric struct {
	vocabulary *vocabulary
	schemes    []scheme.Scheme
	issues     []scheme.Issue
	// answers holds the parts of each scheme.
	answers   [][]*part
	openEnded bool
	// asksValue is set when a number or formula is all that is asked for, and some reference has one.
	asksValue bool
}

type part struct {
	scheme.Part
	ways        []*way
	promptWords []string
	// verdicts is nil unless the part asks for one.
	verdicts *verdictReader
}

type way struct {
	scheme.Way
	points []*point
	topics topics
	// keys are the words of the points' first wordings, verdicts apart.
	keys []int
	// traces are what the content leaves in any wording of it, and denies is set if that includes a denial.
	traces []trace
	denies bool
}

type point struct {
	scheme.Point
	label string
	// wordings are the alternatives, each cut into claims.
	wordings [][]*claim
	// yes is a verdict point's verdict.
	yes bool
	// onlyVerdict is set when the verdict's topic is the only one that the question asks a verdict on.
	onlyVerdict bool
}

func (p *point) isItem() bool { return p.wordings != nil && p.wordings[0][0].item }

func (p *point) topic() topicSet { return p.wordings[0][0].topic }

func (g *Grader) newRubric(q Question) *rubric {
	v := g.newVocabulary(q.Text)
	r := &rubric{vocabulary: v}
	reader := v.schemeReader()
	for _, reference := range nlp.Distinct(q.References) {
		schemes, issues := reader.Read(q.Text, reference, q.MaxScore)
		r.schemes, r.issues = append(r.schemes, schemes...), append(r.issues, issues...)
	}
	for _, s := range r.schemes {
		var parts []*part
		for _, read := range s.Parts {
			p := &part{Part: read}
			for _, w := range g.readString(p.Asks.Prompt).words {
				p.promptWords = append(p.promptWords, w.Text)
			}
			if p.Asks.Verdict {
				p.verdicts = v.newVerdictReader(p.Asks)
			}
			for _, w := range read.Ways {
				p.ways = append(p.ways, v.newWay(w, p.Asks, reader))
			}
			parts, r.openEnded = append(parts, p), r.openEnded || p.Asks.OpenEnded
		}
		r.answers = append(r.answers, parts)
	}
	// The question's own words are keys too, so that an answer's use of them is not taken for something new.
	for _, w := range v.question.words {
		if w.weighty() {
			v.add(w)
		}
	}
	v.addParts()
	r.asksValue = slices.ContainsFunc(v.values, func(id int) bool { return !v.keys[id].given }) &&
		!slices.ContainsFunc(slices.Concat(r.answers...), func(p *part) bool { return !p.Asks.Value || p.Asks.Verdict || p.Asks.More })
	for _, p := range slices.Concat(r.answers...) {
		for _, w := range p.ways {
			v.readAgainstItself(p, w)
		}
	}
	return r
}

// isList reports whether every answer to the question is a list.
func (r *rubric) isList() bool {
	return !slices.ContainsFunc(slices.Concat(r.answers...), func(p *part) bool {
		return slices.ContainsFunc(p.ways, func(w *way) bool { return w.Style != scheme.List })
	})
}

func (v *vocabulary) schemeReader() scheme.Reader {
	g := v.grader
	return scheme.Reader{
		Words: func(text string) []string {
			runes, start := []rune(text), 0
			offset := len(runes) - len([]rune(strings.TrimLeft(text, " \n")))
			var words []string
			for _, token := range g.segmenter.Tokens(nlp.Normalise(text), g.terms) {
				words, start = append(words, string(runes[start:offset+token.End])), offset+token.End
			}
			return words
		},
		Weight: func(text string) (weight float64) {
			for _, w := range g.readString(text).words {
				if w.weighty() && !v.isGiven(w) {
					weight += v.weigh(w)
				}
			}
			return weight
		},
		Echoes: func(text string) bool {
			return !slices.ContainsFunc(g.readString(text).words, func(w word) bool {
				return w.weighty() && !v.isGiven(w) && !v.question.has(0, len(v.question.words), g.core.Synonyms(w.Text)...)
			})
		},
		IsName: func(text string) bool {
			words := g.readString(text).words
			if len(words) == 0 || len(words) > 4 || slices.ContainsFunc(words, func(w word) bool { return !w.content() }) {
				return false
			}
			// One that opens with a verb, or ends in a direction, is a statement.
			return (g.isNominal(words[0]) || words[0].End == 1) && len(g.lexicon.Antonyms(words[len(words)-1].Text)) == 0
		},
		HasValue: func(text string) bool {
			// The terms of a series that trails off only illustrate it.
			return !strings.Contains(text, "、...") && !strings.Contains(text, "、…") && slices.ContainsFunc(g.readString(text).words, func(w word) bool {
				_, isValue := valueOf(w)
				return isValue && !v.isGiven(w)
			})
		},
	}
}

func (v *vocabulary) newWay(read scheme.Way, asks scheme.Asks, reader scheme.Reader) *way {
	w := &way{Way: read}
	var headings []string
	var clauses []*passage
	for _, p := range read.Points {
		compiled := &point{Point: p, label: p.String()}
		for _, wording := range reader.Wordings(p) {
			compiled.wordings = append(compiled.wordings, v.newClaims(wording, read.Style == scheme.List, p.Kind, len(w.points) == 0))
		}
		w.points, headings = append(w.points, compiled), append(headings, p.Subject())
		for _, text := range scheme.Clauses(p.Text) {
			clauses = append(clauses, v.grader.readString(text))
		}
	}
	if read.Style == scheme.List {
		clauses = nil
		v.sharpen(w.points, 1)
	} else {
		v.sharpen(w.points, 0.3)
	}
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			for _, s := range c.slots {
				if p.Kind != scheme.Verdict && !slices.Contains(w.keys, s.key) {
					w.keys = append(w.keys, s.key)
				}
			}
		}
	}
	if w.topics = v.findTopics(headings, clauses); (asks.Verdict || asks.Choice) && clauses != nil {
		if listed := v.seriesTopics(clauses); len(listed) > len(w.topics) {
			w.topics = listed
		}
	}
	w.assignTopics(v.grader)
	v.discountSubjects(w)
	v.measureSubjects(w)
	v.findTraces(w)
	return w
}

func (v *vocabulary) measureSubjects(w *way) {
	for _, p := range w.points {
		for _, c := range slices.Concat(p.wordings...) {
			for _, s := range c.slots {
				if k := &v.keys[s.key]; c.topic != 0 && strings.Contains(w.topics.name(c.topic), k.text) {
					c.subjectShare += k.weight / c.frame
				}
			}
		}
	}
}

// newClaims cuts a wording into claims. A clause that only repeats the question joins the next, whose subject it names.
func (v *vocabulary) newClaims(wording string, item bool, kind scheme.Kind, opening bool) []*claim {
	if item || kind == scheme.Verdict || kind == scheme.Result {
		return []*claim{v.newClaim(wording, item, opening)}
	}
	var claims []*claim
	pending := ""
	for _, clause := range scheme.Clauses(wording) {
		if c := v.newClaim(pending+clause, false, opening && claims == nil); c.novel || c.negative || len(c.slots) > 2 && c.source.has(0, len(c.source.words), "一定", "都", "必然") {
			claims, pending = append(claims, c), ""
		} else {
			pending += clause + ","
		}
	}
	if claims == nil {
		return []*claim{v.newClaim(wording, false, opening)}
	}
	return claims
}

// discountSubjects treats a topic that several points are about as given: naming it makes none of them.
func (v *vocabulary) discountSubjects(w *way) {
	for _, t := range w.topics {
		isSubject := func(s slot) bool { return !s.given && v.keys[s.key].text == string(t.names[0]) }
		var about []*claim
		for _, p := range w.points {
			about = append(about, slices.DeleteFunc(slices.Concat(p.wordings...), func(c *claim) bool {
				return len(c.slots) < 2 || !slices.ContainsFunc(c.slots, isSubject)
			})...)
		}
		for _, c := range about {
			if s := &c.slots[slices.IndexFunc(c.slots, isSubject)]; len(about) > 2 {
				s.given, s.weight = true, s.weight*givenWeight
				c.total(v)
			}
		}
	}
}

// assignTopics reads the way in order, so that a claim with no subject of its own takes the last one named.
func (w *way) assignTopics(g *Grader) {
	if w.topics == nil {
		return
	}
	var current about
	for _, p := range w.points {
		current.named = false
		if trail := w.topics.trace(g.readString(p.Heading), current); len(trail) > 0 {
			current = trail[0]
		}
		start := current
		for i, claims := range p.wordings {
			state := start
			for _, c := range claims {
				if trail := w.topics.trace(c.source, state); len(trail) > 0 {
					state = trail[len(trail)-1]
				}
				c.topic, c.topicNamed = state.topics, state.named
			}
			if i == 0 {
				current = state
			}
		}
	}
}

// readAgainstItself learns from a way's own text what its verdicts are, and which claims it contrasts.
func (v *vocabulary) readAgainstItself(p *part, w *way) {
	for _, point := range w.points {
		e := v.searchAll(v.grader.readString(point.Text))
		if point.Kind == scheme.Verdict {
			verdicts := p.verdicts.read(e, w.topics)
			point.yes = len(verdicts) > 0 && verdicts[len(verdicts)-1].yes || len(verdicts) == 0 && !point.wordings[0][0].negative
		}
		for _, other := range w.points {
			for _, c := range slices.Concat(other.wordings...) {
				plain := *c
				plain.topic = 0
				if other != point && w.Style != scheme.List && e.judge(&plain, &scope{}, -1).fault != "" {
					c.contrasted = true
				}
			}
		}
	}
	// One thing has one verdict. If the reference seems to give two, the earlier is a statement about something else.
	for i, earlier := range w.points {
		if earlier.Kind == scheme.Verdict && len(earlier.wordings[0][0].slots) > 2 && slices.ContainsFunc(w.points[i+1:], func(later *point) bool {
			return later.Kind == scheme.Verdict && later.yes != earlier.yes && (later.topic() == earlier.topic() || p.verdicts.isAbout(later, w.topics) && !p.verdicts.isAbout(earlier, w.topics))
		}) {
			earlier.Kind = scheme.Content
		}
	}
	for _, a := range w.points {
		a.onlyVerdict = !slices.ContainsFunc(w.points, func(b *point) bool { return b.Kind == scheme.Verdict && b.topic() != a.topic() })
	}
}

package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
)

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
		if listed := v.seriesTopics(clauses); listed != nil && len(listed) != len(w.topics) {
			w.topics = listed
		}
	}
	w.assignTopics(v.grader)
	v.stressChoice(w.points[0])
	v.discountSubjects(w)
	v.measureSubjects(w)
	v.findTraces(w)
	return w
}

// stressChoice makes a conclusion turn on the thing that it chooses. Words such as 建议 around it may go unsaid, and one in
// the question's own words chooses its subject: 沙子 in 沙子升温更快.
func (v *vocabulary) stressChoice(p *point) {
	if p.Kind != scheme.Conclusion {
		return
	}
	for _, c := range slices.Concat(p.wordings...) {
		for i := range c.slots {
			switch s, w := &c.slots[i], c.source.words[c.slots[i].word]; {
			case c.novel && !s.given && !w.weighty():
				s.given, s.weight = true, s.weight*givenWeight
			case !c.novel && i == 0 && w.weighty() && v.grader.isNominal(w):
				s.given, s.weight, c.novel = false, v.keys[s.key].weight, true
			}
		}
		c.total(v)
	}
}

// measureSubjects finds how much of each claim only names its topic.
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
		// 结构不同： only says in what respect the rest compares.
		if strings.HasSuffix(clause, "同") && strings.HasPrefix(wording, clause+":") {
			continue
		}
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

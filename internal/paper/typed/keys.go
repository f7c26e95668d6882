package typed

import (
	"cmp"
	"slices"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/sequence"
	"zhubi/internal/paper/typed/source"
)

// The evidence that a numbered line starts a key.
const (
	// expected is a number that some question has; stray is any other.
	expected = 2.0
	stray    = 0.3
	// leading is the first number under a heading.
	leading = 1.0
	// certain is a short key, a cell of an answer table, or a number with a label after it.
	certain = 4.0
)

// readKeys reads a volume of keys. Each of its headings leads to the section of the paper that it repeats.
func (p *questionnaire) readKeys(lines []layout.Line) {
	all := p.root.questions
	current, sections := newScope(all, all), p.sections
	for len(lines) > 0 && !p.stopped() {
		end := 1
		for end < len(lines) && lines[end].Kind != layout.Heading && lines[end].Kind != layout.KeyTitle {
			end++
		}
		part := lines[:end]
		if lines = lines[end:]; part[0].Kind == layout.KeyTitle {
			p.claim(reading.Rule, nil, part[0].Span)
			part, current, sections = part[1:], newScope(all, all), p.sections
		} else if h := part[0]; h.Kind == layout.Heading {
			p.claim(reading.Rule, nil, source.Span{Start: h.Start, End: h.Body})
			current = newScope(all[firstUnkeyed(all):], all)
			if i := sameSection(sections, h); i >= 0 {
				p.adoptRules(sections[i], h)
				current, sections = newScope(sections[i].questions, all), sections[i+1:]
			}
			part = slices.Concat(p.afterHeading(h, current), part[1:])
		}
		p.attachKeys(part, current)
	}
}

func firstUnkeyed(questions []*question) int {
	return max(0, slices.IndexFunc(questions, func(q *question) bool { return q.key.rank < layout.OwnAnswer }))
}

// sameSection finds the section that a heading among the keys repeats: by number and name, or else by either.
func sameSection(sections []*section, h layout.Line) int {
	sameNumber := func(s *section) bool { return s.heading.Number == h.Number && s.heading.Title.Style == h.Title.Style }
	sameName := func(s *section) bool { return h.Title.Name != "" && s.heading.Title.Name == h.Title.Name }
	if i := slices.IndexFunc(sections, sameNumber); i >= 0 && h.Number > 0 && (sameName(sections[i]) || !slices.ContainsFunc(sections, sameName)) {
		return i
	}
	return slices.IndexFunc(sections, func(s *section) bool {
		return sameName(s) || h.Number == 0 && s.form != layout.Unnamed && s.form == layout.FormOf(h.Title.Name)
	})
}

// adoptRules takes the marks that only the keys' heading states.
func (p *questionnaire) adoptRules(s *section, h layout.Line) {
	var stated rules
	p.readRules(&stated, source.Span{Start: h.Start, End: h.Body})
	s.total = cmp.Or(s.total, stated.total)
	for _, q := range s.questions {
		if q.rules.each == 0 && q.rules.eachBlank == 0 {
			q.rules.each, q.rules.eachBlank = stated.each, stated.eachBlank
		}
		q.rules.partial = cmp.Or(q.rules.partial, stated.partial)
	}
}

// afterHeading returns the keys that share a heading's line.
func (p *questionnaire) afterHeading(h layout.Line, s *scope) []layout.Line {
	rest := p.Trim(h.Rest(), "")
	if rest.Empty() || p.Has(layout.StatesRule, rest) {
		return nil
	}
	if len(s.questions) > 0 {
		if asked := s.questions[0].section.heading; p.Words(asked.Rest()) == p.Words(rest) {
			return nil
		}
	}
	return p.AppendPiece(nil, rest)
}

// attachKeys gives each key among some lines to its question.
func (r *reader) attachKeys(lines []layout.Line, s *scope) {
	for len(lines) > 0 && (lines[0].Kind == layout.KeyTitle || lines[0].Kind == layout.Label && lines[0].Rank >= layout.Working && len(s.questions) > 1) {
		lines = lines[1:]
	}
	if len(lines) == 0 || len(s.questions) == 0 {
		return
	}
	if only := s.questions[0]; len(s.questions) == 1 && (only.number == 0 || lines[0].Kind != layout.Numbered && lines[0].Kind != layout.Keyed) {
		r.readEntry(only, lines, nil)
		return
	}
	if r.Has(layout.SubQuestion, lines[0].Span) {
		r.attachBracketed(r.bracketedKeys(lines), s)
		return
	}
	r.attachNumbered(lines, s)
}

func (r *reader) attachNumbered(lines []layout.Line, s *scope) {
	starts := r.keyStarts(lines, s)
	r.attachUnnumbered(lines[:append(starts, len(lines))[0]], s)
	openings := map[string]int{}
	for _, start := range starts {
		openings[r.Words(lines[start].Rest())]++
	}
	for i, start := range starts {
		if r.stopped() {
			return
		}
		entry := slices.Clone(lines[start:append(starts[i+1:len(starts):len(starts)], len(lines))[0]])
		if first := s.questions[0].number; i == 0 && entry[0].Number == 1 && len(s.questions) < len(s.wider) && first > len(starts) {
			s.shift = first - 1
		}
		q := s.take(entry[0].Number)
		if q == nil {
			r.strays = append(r.strays, entry[0].Number)
			continue
		}
		r.claim(reading.Rule, q, source.Span{Start: entry[0].Start, End: entry[0].Body})
		entry[0].Start = entry[0].Body
		r.readEntry(q, entry, openings)
	}
}

func (r *reader) keyStarts(lines []layout.Line, s *scope) []int {
	var candidates []sequence.Candidate
	var list sequence.InnerList
	for i, l := range lines {
		if l.Kind != layout.Numbered && l.Kind != layout.Keyed {
			continue
		}
		c := sequence.Candidate{Line: i, Number: l.Number, Gain: stray - l.Doubt, Opens: candidates == nil}
		c.Free = l.Kind == layout.Keyed || l.Doubt == 0 && i+1 < len(lines) && lines[i+1].Kind == layout.Label && (l.Rest().Empty() || r.Has(layout.IsShortKey, l.Rest()))
		if s.knows(l.Number) {
			c.Gain = expected - 2*l.Doubt - l.PlaceDoubt()
		}
		switch inList := list.Continues(l.Number, c.Opens); {
		case c.Free:
			c.Gain += certain
		case c.Opens:
			c.Gain += leading
		case inList:
			c.Gain -= layout.Listed
		}
		candidates = append(candidates, c)
	}
	costs := sequence.Costs{Skip: 0.3, Repeat: sequence.Forbidden, Restart: sequence.Forbidden, Jump: sequence.Forbidden}
	if last := s.questions[len(s.questions)-1]; last.run > s.questions[0].run {
		costs.Restart = layout.Listed
	}
	return sequence.BestChain(candidates, costs)
}

var (
	bracketedKey = source.Pattern(`(?:^|[\s;。,、A-J_` + layout.Ticks + `])(\( ?(\d{1,3}) ?\))`)
)

// attachUnnumbered deals out a row of letters, if there is one for each question.
func (r *reader) attachUnnumbered(lines []layout.Line, s *scope) {
	spans := slices.DeleteFunc(layout.SpansOf(lines), func(s source.Span) bool { return !r.Has(layout.OnlyShortKeys, s) })
	for i, key := range r.ShortKeys(len(s.questions), spans...) {
		r.takeKey(s.questions[i], []block{{rank: layout.Answer, lines: []layout.Line{{Span: key}}}})
	}
}

// item is a key numbered as (1), (2).
type item struct {
	number int
	spans  []source.Span
}

func (r *reader) bracketedKeys(lines []layout.Line) (items []item) {
	for _, l := range lines {
		if l.Kind == layout.Label && l.Rank < layout.OwnAnswer {
			break
		}
		start := l.Start
		keep := func(end int) {
			if text := r.Trim(source.Span{Start: start, End: end}, "_;。"); items != nil && !text.Empty() {
				items[len(items)-1].spans = append(items[len(items)-1].spans, text)
			}
		}
		for _, m := range r.FindAll(bracketedKey, l.Span) {
			if number := r.Integer(m[2]); items == nil || number == items[len(items)-1].number+1 {
				keep(m[1].Start)
				items, start = append(items, item{number: number}), m[1].End
			}
		}
		keep(l.End)
	}
	return items
}

// attachBracketed gives keys to the blanks that bear their numbers, or else to the questions that do.
func (r *reader) attachBracketed(items []item, s *scope) {
	owners := map[int]*question{}
	for _, q := range s.questions {
		for _, number := range q.blankNumbers {
			owners[number] = q
		}
	}
	for _, it := range items {
		q := owners[it.number]
		if len(owners) == 0 {
			q = s.take(it.number)
		}
		if q == nil {
			r.strays = append(r.strays, it.number)
		} else if it.spans != nil {
			q.key.rank, q.key.pieces = layout.Answer, append(q.key.pieces, keyPiece{spans: it.spans})
		}
	}
}

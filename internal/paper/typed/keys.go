package typed

import (
	"cmp"
	"slices"

	"zhubi/internal/paper/reading"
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
func (p *questionnaire) readKeys(lines []line) {
	all := p.root.questions
	current, sections := newScope(all, all), p.sections
	for len(lines) > 0 && !p.stopped() {
		end := 1
		for end < len(lines) && lines[end].kind != heading && lines[end].kind != keyTitle {
			end++
		}
		part := lines[:end]
		if lines = lines[end:]; part[0].kind == keyTitle {
			p.claim(reading.Rule, nil, part[0].span)
			part, current, sections = part[1:], newScope(all, all), p.sections
		} else if h := part[0]; h.kind == heading {
			p.claim(reading.Rule, nil, span{h.start, h.body})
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
	return max(0, slices.IndexFunc(questions, func(q *question) bool { return q.key.rank < ownAnswer }))
}

// sameSection finds the section that a heading among the keys repeats: by number and name, or else by either.
func sameSection(sections []*section, h line) int {
	sameNumber := func(s *section) bool { return s.heading.number == h.number && s.heading.title.style == h.title.style }
	sameName := func(s *section) bool { return h.title.name != "" && s.heading.title.name == h.title.name }
	if i := slices.IndexFunc(sections, sameNumber); i >= 0 && h.number > 0 && (sameName(sections[i]) || !slices.ContainsFunc(sections, sameName)) {
		return i
	}
	return slices.IndexFunc(sections, func(s *section) bool {
		return sameName(s) || h.number == 0 && s.form != unnamed && s.form == formOf(h.title.name)
	})
}

// adoptRules takes the marks that only the keys' heading states.
func (p *questionnaire) adoptRules(s *section, h line) {
	var stated rules
	p.readRules(&stated, span{h.start, h.body})
	s.total = cmp.Or(s.total, stated.total)
	for _, q := range s.questions {
		if q.rules.each == 0 && q.rules.eachBlank == 0 {
			q.rules.each, q.rules.eachBlank = stated.each, stated.eachBlank
		}
		q.rules.partial = cmp.Or(q.rules.partial, stated.partial)
	}
}

// afterHeading returns the keys that share a heading's line.
func (p *questionnaire) afterHeading(h line, s *scope) []line {
	rest := p.trim(h.rest(), "")
	if rest.empty() || p.has(statesRule, rest) {
		return nil
	}
	if len(s.questions) > 0 {
		if asked := s.questions[0].section.heading; p.words(asked.rest()) == p.words(rest) {
			return nil
		}
	}
	return p.appendPiece(nil, rest)
}

// attachKeys gives each key among some lines to its question.
func (r *reader) attachKeys(lines []line, s *scope) {
	for len(lines) > 0 && (lines[0].kind == keyTitle || lines[0].kind == label && lines[0].rank >= working && len(s.questions) > 1) {
		lines = lines[1:]
	}
	if len(lines) == 0 || len(s.questions) == 0 {
		return
	}
	if only := s.questions[0]; len(s.questions) == 1 && (only.number == 0 || lines[0].kind != numbered && lines[0].kind != keyed) {
		r.readEntry(only, lines, nil)
		return
	}
	if r.has(subQuestion, lines[0].span) {
		r.attachBracketed(r.bracketedKeys(lines), s)
		return
	}
	r.attachNumbered(lines, s)
}

func (r *reader) attachNumbered(lines []line, s *scope) {
	starts := r.keyStarts(lines, s)
	r.attachUnnumbered(lines[:append(starts, len(lines))[0]], s)
	openings := map[string]int{}
	for _, start := range starts {
		openings[r.words(lines[start].rest())]++
	}
	for i, start := range starts {
		if r.stopped() {
			return
		}
		entry := slices.Clone(lines[start:append(starts[i+1:len(starts):len(starts)], len(lines))[0]])
		if first := s.questions[0].number; i == 0 && entry[0].number == 1 && len(s.questions) < len(s.wider) && first > len(starts) {
			s.shift = first - 1
		}
		q := s.take(entry[0].number)
		if q == nil {
			r.strays = append(r.strays, entry[0].number)
			continue
		}
		r.claim(reading.Rule, q, span{entry[0].start, entry[0].body})
		entry[0].start = entry[0].body
		r.readEntry(q, entry, openings)
	}
}

func (r *reader) keyStarts(lines []line, s *scope) []int {
	var candidates []candidate
	var list innerList
	for i, l := range lines {
		if l.kind != numbered && l.kind != keyed {
			continue
		}
		c := candidate{line: i, number: l.number, gain: stray - l.doubt, opens: candidates == nil}
		c.free = l.kind == keyed || l.doubt == 0 && i+1 < len(lines) && lines[i+1].kind == label && (l.rest().empty() || r.has(isShortKey, l.rest()))
		if s.knows(l.number) {
			c.gain = expected - 2*l.doubt - l.placeDoubt()
		}
		switch inList := list.continues(l.number, c.opens); {
		case c.free:
			c.gain += certain
		case c.opens:
			c.gain += leading
		case inList:
			c.gain -= listed
		}
		candidates = append(candidates, c)
	}
	costs := costs{skip: 0.3, repeat: forbidden, restart: forbidden, jump: forbidden}
	if last := s.questions[len(s.questions)-1]; last.run > s.questions[0].run {
		costs.restart = listed
	}
	return bestChain(candidates, costs)
}

var (
	onlyShortKeys = pattern(`^[A-JT①-⑤` + ticks + `\s,、;。.]+$`)
	bracketedKey  = pattern(`(?:^|[\s;。,、A-J_` + ticks + `])(\( ?(\d{1,3}) ?\))`)
)

// attachUnnumbered deals out a row of letters, if there is one for each question.
func (r *reader) attachUnnumbered(lines []line, s *scope) {
	spans := slices.DeleteFunc(spansOf(lines), func(s span) bool { return !r.has(onlyShortKeys, s) })
	for i, key := range r.shortKeys(len(s.questions), spans...) {
		r.takeKey(s.questions[i], []block{{rank: answer, lines: []line{{span: key}}}})
	}
}

// item is a key numbered as (1), (2).
type item struct {
	number int
	spans  []span
}

func (r *reader) bracketedKeys(lines []line) (items []item) {
	for _, l := range lines {
		if l.kind == label && l.rank < ownAnswer {
			break
		}
		start := l.start
		keep := func(end int) {
			if text := r.trim(span{start, end}, "_;。"); items != nil && !text.empty() {
				items[len(items)-1].spans = append(items[len(items)-1].spans, text)
			}
		}
		for _, m := range r.findAll(bracketedKey, l.span) {
			if number := r.integer(m[2]); items == nil || number == items[len(items)-1].number+1 {
				keep(m[1].start)
				items, start = append(items, item{number: number}), m[1].end
			}
		}
		keep(l.end)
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
			q.key.rank, q.key.pieces = answer, append(q.key.pieces, keyPiece{spans: it.spans})
		}
	}
}

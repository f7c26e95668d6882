package outline

import (
	"slices"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// numbering is a prompt cut at the numbers of its parts.
type numbering struct {
	style scheme.MarkerStyle
	stem  text
	parts []section
}

// numberings returns the ways in which a prompt may be numbered, the likeliest first.
func numberings(prompt text) []numbering {
	var found []numbering
	all := labels(prompt)
	for _, style := range []scheme.MarkerStyle{scheme.Bracketed, scheme.Dotted, scheme.Chapter, scheme.Query, scheme.Roman, scheme.Lettered, scheme.Circled} {
		stem, parts := sections(prompt, longestRun(inStyle(all, style)))
		if len(parts) > 1 && (style == scheme.Bracketed || areTasks(parts, style)) {
			found = append(found, numbering{style, stem, parts})
		}
	}
	return found
}

// areTasks tells parts from the numbered facts or notes of a passage, after the last of which the question is put.
func areTasks(parts []section, style scheme.MarkerStyle) bool {
	asks := func(s section) bool { return scheme.Requests(closingRequest().ReplaceAllString(s.body.String(), "")) }
	if style == scheme.Circled {
		// Numbers that stand right before blanks only name them.
		return !slices.ContainsFunc(parts, func(s section) bool { return !asks(s) }) &&
			slices.ContainsFunc(parts, func(s section) bool { return s.body.trim().rune(0) != '_' })
	}
	return asks(parts[0]) || !asks(parts[len(parts)-1])
}

// division is one whole answer cut into the shares of a node's parts.
type division struct {
	lead text
	// shares has a section for each part, which is empty if the answer lacks it.
	shares []section
}

// divide cuts a key at labels of one style, if they can be the parts' numbers.
func (p numbering) divide(key text, style scheme.MarkerStyle) (d division, ok bool) {
	first, count := p.parts[0].number, len(p.parts)
	same := inStyle(labels(key), style)
	if style != p.style && !slices.ContainsFunc(same, func(l label) bool { return l.Number == first+count-1 }) {
		first = 1
	}
	picked, strays := outer(key, same, first, first+count-1)
	lead, list := sections(key, picked)
	rising := slices.IsSortedFunc(list, func(a, b section) int { return a.number - b.number })
	if !saySomething(list) || !rising || strays > 0 && len(list) == count && same[len(same)-1].Number == len(same) {
		return d, false
	}
	// Numbering in another style may only count the reference's own points.
	if style != p.style && (len(same) != count || len(list) != count || style == scheme.Circled || !lead.bare().empty()) {
		return d, false
	}
	d = division{lead, make([]section, count)}
	for _, s := range list {
		d.shares[s.number-first] = s
	}
	return d, true
}

// divideAll cuts every key that says something, trying the prompt's own style first.
func (p numbering) divideAll(keys []text, otherStyles bool) ([]division, bool) {
	divisions := make([]division, len(keys))
	for i, key := range keys {
		d, ok := p.divide(key, p.style)
		if used := styles(labels(key)); !ok && otherStyles && used != nil {
			d, ok = p.divide(key, used[0])
		}
		if key.empty() {
			d, ok = division{shares: make([]section, len(p.parts))}, true
		}
		if divisions[i] = d; !ok {
			return nil, false
		}
	}
	return divisions, true
}

// growParts gives a node the parts that its prompt and its keys agree on, if there are any.
func (b *builder) growParts(n *bud) bool {
	at := slices.IndexFunc(n.keys, func(key text) bool { return !key.empty() })
	if at < 0 || n.settled && n.Type == Subjective {
		return false
	}
	// The key's outermost numbering is the one to look for in the prompt.
	used := styles(labels(n.keys[at]))
	rank := func(p numbering) int { return (slices.Index(used, p.style) + 10) % 10 }
	candidates := numberings(n.prompt)
	slices.SortStableFunc(candidates, func(a, b numbering) int { return rank(a) - rank(b) })
	if candidates == nil && n.depth == 0 {
		candidates = ownNumbering(n.prompt, n.keys[at])
	}
	for _, otherStyles := range []bool{false, true} {
		for _, p := range candidates {
			if divisions, ok := p.divideAll(n.keys, otherStyles); ok {
				b.branch(n, p, divisions)
				return true
			}
		}
	}
	return false
}

// ownNumbering finds parts that only the key shows: its numbered sections hold tags, rules, choices or numbering of their own.
func ownNumbering(prompt, key text) []numbering {
	all := labels(key)
	if all == nil || all[0].Style > scheme.Dotted || !key.slice(0, all[0].Start).bare().empty() {
		return nil
	}
	same := inStyle(all, all[0].Style)
	picked, _ := outer(key, same, all[0].Number, longestRun(same)[len(longestRun(same))-1].Number)
	_, list := sections(key, picked)
	if len(list) < 2 || list[len(list)-1].number-list[0].number != len(list)-1 || !slices.ContainsFunc(list[:len(list)-1], standsAlone) {
		return nil
	}
	p := numbering{style: all[0].Style, stem: prompt}
	for _, s := range list {
		p.parts = append(p.parts, section{number: s.number})
	}
	return []numbering{p}
}

func standsAlone(s section) bool {
	body := s.body.trim()
	_, rules := scheme.ReadRules(body.String())
	kind := objective.Infer("", []string{body.bare().String()})
	return startsWithTag(body) || rules != scheme.Rules{} || kind == objective.SingleChoice || len(scheme.Markers(body.runes)) > 1
}

// branch grows a node's parts.
func (b *builder) branch(n *bud, p numbering, divisions []division) {
	stem, marks, found := withoutMarks(p.stem)
	n.Exact = n.Exact || dictation().MatchString(stem)
	if n.depth == 0 {
		stem, b.material = cutMaterial(stem, n.keys)
	} else if found {
		n.stated, n.hasMarks = marks, true
	}
	n.stem = joinLines(n.stem, stem+closingRequest().FindString(p.parts[len(p.parts)-1].body.String()))
	n.inherit(divisions)
	listed := listedMarks(n.prompt)
	for i, part := range p.parts {
		c := n.child(part.number, p.style)
		c.stated, c.hasMarks = listed[part.number]
		c.prompt = part.body.without(part.body.find(closingRequest())).trim()
		for j, d := range divisions {
			d.shares[i].label.paint(Numbering)
			c.keys[j] = d.shares[i].body
			// What is said before the parts is a premise, and goes with the first if that is written out.
			if i == 0 && (c.keys[j].empty() || isPremise(d.lead, c)) {
				c.keys[j] = d.lead.then(c.keys[j])
			}
		}
		b.grow(c)
	}
	n.guide = mergeGuides(n.Parts)
}

// isPremise reports whether the text before a key's first part is a sentence that belongs to that part.
func isPremise(lead text, first *bud) bool {
	words := lead.bare()
	return len(words.runes) > shortestPoint && words.rune(len(words.runes)-1) == '。' && objective.FindBlanks(first.prompt.String()) == nil
}

// inherit reads the notes that stand above a node's parts.
func (n *bud) inherit(divisions []division) {
	for i, d := range divisions {
		d.lead.paintRules()
		if _, rules := scheme.ReadRules(d.lead.String()); rules != (scheme.Rules{}) {
			n.rules = rules
		}
		n.noteMarks(d.lead)
		divisions[i].lead = d.lead.bare()
		if len(divisions[i].lead.runes) <= shortestPoint && labels(d.lead) != nil {
			divisions[i].lead.paint(Numbering)
			divisions[i].lead = d.lead.slice(0, 0)
		}
	}
}

// spreadOverParts shares out a key that runs through all the blanks and choices of a question, heedless of its parts.
func (b *builder) spreadOverParts(n *bud) bool {
	candidates := numberings(n.prompt)
	if candidates == nil || n.keys == nil || n.settled && n.Type == Subjective {
		return false
	}
	p, total, choices := candidates[0], 0, 0
	counts := make([]int, len(p.parts))
	for i, part := range p.parts {
		counts[i] = len(objective.FindBlanks(part.body.String()))
		if _, options := objective.Choices(part.body.String()); options != nil {
			counts[i], choices = max(counts[i], 1), choices+1
		}
		if counts[i] == 0 {
			return false
		}
		total += counts[i]
	}
	var divisions []division
	for _, key := range n.keys {
		key, _ = afterKeyLead(key)
		key = withoutBoilerplate(key)
		pieces := signs(key, total)
		if pieces == nil || choices < total {
			pieces = cutKey(key, total)
		}
		if pieces == nil {
			return false
		}
		d := division{lead: key.slice(0, 0)}
		for _, count := range counts {
			d.shares, pieces = append(d.shares, section{body: key.slice(pieces[0].start, pieces[count-1].end)}), pieces[count:]
		}
		paintLabels(key)
		divisions = append(divisions, d)
	}
	b.branch(n, p, divisions)
	return true
}

func paintLabels(key text) {
	for _, l := range labels(key) {
		key.slice(l.Start, l.End).paint(Numbering)
	}
}

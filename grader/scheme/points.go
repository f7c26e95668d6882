package scheme

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

// draft is an answer cut where its teacher cut it, before the wording is looked at.
type draft struct {
	text   string
	asks   Asks
	rules  Rules
	points []Point
	// numbered is set if the teacher numbered the points, and divided if her divisions are final.
	numbered, divided bool
}

// counted reports whether the rules count the points.
func (d draft) counted() bool { return d.rules.Any > 0 || d.rules.PerPoint > 0 || d.rules.Ordered }

// explains reports whether the answer is an explanation, however short its clauses.
func (d draft) explains() bool {
	a := d.asks
	return (a.Each || (a.Reasons || a.OpenEnded) && !a.List) && (strings.Contains(d.text, ",") || a.Choice && a.Why) && !d.counted()
}

// readWay divides one answer, with its notes already taken out, into points.
func (r Reader) readWay(text string, asks Asks, rules Rules) Way {
	way := Way{Any: rules.Any, Ordered: rules.Ordered, Open: rules.Open || rules.Example, Example: rules.Example}
	d := r.newDraft(text, asks, rules)
	if len(d.points) == 0 {
		return way
	}
	if way.Style, way.Points, way.Echoes = r.divide(d); len(way.Points) == 0 {
		return way
	}
	// A heading over everything only repeats the question.
	if heading := way.Points[0].Heading; r.Weight(heading) < 1 && !slices.ContainsFunc(way.Points, func(p Point) bool { return p.Heading != heading }) {
		for i := range way.Points {
			way.Points[i].Heading = ""
		}
	}
	if last := &way.Points[len(way.Points)-1]; way.Style == List && openEnd().MatchString(last.Text) {
		last.Text, way.Open = openEnd().ReplaceAllString(last.Text, "$1"), true
	}
	if way.Style != List || asks.Value {
		r.classify(&way, d.asks)
	}
	return way
}

func (r Reader) newDraft(text string, asks Asks, rules Rules) draft {
	d := draft{text: text, asks: asks, rules: rules}
	d.points, d.numbered = r.numbered(text, "")
	if d.points = slices.DeleteFunc(d.points, func(p Point) bool { return trim(p.Text) == "" }); len(d.points) == 0 {
		return d
	}
	if opening := splitOutside(d.points[0].Text, ",。;!\n"); len(opening) > 0 {
		_, d.asks.settled = asks.Says(opening[0], asks.VerdictWords())
	}
	stated := slices.ContainsFunc(d.points, func(p Point) bool { return p.Marks > 0 })
	if d.divided = stated && len(d.points) > 1 || rules.Style != nil && d.numbered; !d.divided {
		d.points[0].Marks = 0
	} else if !d.counted() {
		d.points = r.separateVerdicts(d.points, d.asks)
	}
	return d
}

// divide settles the style and the points. The teacher's own divisions stand; otherwise the question and the wording decide.
func (r Reader) divide(d draft) (style Style, points []Point, echoes []string) {
	items, chosen := d.points, d.rules.Style
	if !d.divided && !d.numbered {
		items = r.listItems(d.points)
	}
	switch {
	case chosen != nil && (d.divided || *chosen == List):
		return *chosen, items, nil
	case chosen == nil && !d.explains() && r.isList(items, d.asks, d.counted(), d.divided || d.numbered):
		return List, items, nil
	case d.divided:
		return Statements, d.points, nil
	}
	if d.counted() || isEnumeration(d.text) && !d.asks.Verdict && !d.asks.Value {
		style = Statements
	}
	points, echoes = r.withoutEchoes(r.sentences(d, style), d.asks)
	return *cmp.Or(chosen, &style), points, echoes
}

// isEnumeration reports whether a whole text is one series of points: numbered, or three or more between semicolons.
func isEnumeration(text string) bool {
	lead, sections := outermost(text)
	if sections == nil {
		return len(splitOutside(text, "。")) == 1 && len(splitOutside(text, ";")) > 2
	}
	return len(splitOutside(lead, "。")) <= 1 && counts(sections)
}

var headingPattern = Pattern(`^([^,;。:()\n]{1,12}?)(?::|——+|--)`)

var bracketedHeading = Pattern(`(?s)^【([^】]+)】(.+)`)

// cutHeading splits 优点：运费低 into its heading and the rest.
func cutHeading(text string) (heading, rest string) {
	match := headingPattern().FindStringSubmatch(text)
	if match == nil || nlp.IsDigit(rune(match[1][len(match[1])-1])) && len(text) > len(match[0]) && nlp.IsDigit(rune(text[len(match[0])])) {
		return "", text
	}
	return match[1], text[len(match[0]):]
}

// Subject returns what a point is about: its heading, or the name that it defines, as in 封装：隐藏内部细节.
func (p Point) Subject() string {
	name, _ := cutHeading(p.Text)
	return cmp.Or(p.Heading, name)
}

// numbered cuts a text at its numbering and its stated marks, carrying headings down to the points under them.
func (r Reader) numbered(text, heading string) (points []Point, found bool) {
	lead, sections := outermost(text)
	if sections == nil {
		return r.marked(text, heading), false
	}
	// A heading before a list's first marker trails the text that comes before it.
	takeHeading := func(text string) string {
		text = strings.TrimRight(text, " \n")
		sentences := splitOutside(text, "。;\n")
		if len(sentences) == 0 || !strings.HasSuffix(text, ":") && r.Weight(sentences[len(sentences)-1]) > 0 {
			return text
		}
		last := sentences[len(sentences)-1]
		if heading = ""; utf8.RuneCountInString(last) <= 12 && !leadIn().MatchString(last+":") {
			heading = last
		}
		return text[:strings.LastIndex(text, last)]
	}
	points = r.marked(takeHeading(lead), "")
	for i, s := range sections {
		own := heading
		if i+1 < len(sections) && sections[i+1].number == 1 {
			s.text = takeHeading(s.text)
		}
		inner, _ := r.numbered(s.text, own)
		points = append(points, inner...)
	}
	return points, true
}

// marked cuts a text after each （N分）.
func (r Reader) marked(text, heading string) []Point {
	var points []Point
	for text != "" {
		piece := text
		if at := statedMarks().FindStringIndex(text); at != nil {
			piece = text[:at[1]]
		}
		text = text[len(piece):]
		body, marks, _ := CutMarks(piece)
		if body = trim(body); body != "" {
			if match := bracketedHeading().FindStringSubmatch(body); match != nil {
				heading, body = match[1], match[2]
			}
			points = append(points, Point{Heading: heading, Text: body, Marks: marks})
		}
	}
	if len(points) == 1 && points[0].Marks == 0 {
		return points
	}
	heading = ""
	for i := range points {
		if own, rest := cutHeading(points[i].Text); own != "" && trim(rest) != "" && !strings.Contains(rest, ":") && r.Weight(own) == 0 {
			heading, points[i].Text = own, trim(rest)
		}
		points[i].Heading = cmp.Or(heading, points[i].Heading)
	}
	return points
}

// sentences divides undivided text at sentence ends, and sets apart the verdict or conclusion that opens a sentence.
func (r Reader) sentences(d draft, style Style) []Point {
	var out []Point
	for _, point := range d.points {
		heading := point.Heading
		pieces := []string{point.Text}
		if !d.numbered || style == Prose {
			pieces = splitOutside(point.Text, "。;!\n")
		}
		for _, sentence := range pieces {
			heading, sentence = r.underHeading(heading, sentence)
			texts := r.separateAnswers(sentence, d.asks, len(out) == 0)
			if style == Prose && len(texts) == 1 {
				texts = ideas(texts[0])
			}
			for _, text := range texts {
				out = append(out, Point{Heading: heading, Text: text})
			}
		}
	}
	return out
}

// underHeading returns the heading that a sentence stands under, which is its own if it opens with one, and the rest of it.
func (r Reader) underHeading(current, sentence string) (heading, rest string) {
	if own, rest := cutHeading(sentence); own != "" && trim(rest) != "" && (r.Weight(own) == 0 || aspect().MatchString(own)) {
		return r.underHeading(own, trim(rest))
	}
	if own, rest, found := cutCopula(sentence); found {
		return own, rest
	}
	return current, sentence
}

// aspect matches a heading that only names which of the things asked for comes next.
var aspect = Pattern(`^(?:第.小?问|(?:主要|历史|积极|消极)?(?:原因|理由|背景|影响|意义|作用|措施|特点|评价|表现|变化|内容|目的|结论))$`)

// A sentence of more than longSentence characters holds several ideas, each of at least shortestIdea.
const (
	longSentence = 50
	shortestIdea = 16
)

// ideas cuts a long sentence between its claims.
func ideas(sentence string) []string {
	left := utf8.RuneCountInString(sentence)
	if left <= longSentence {
		return []string{sentence}
	}
	var ideas, clauses []string
	length := 0
	for _, clause := range Clauses(sentence) {
		if length >= shortestIdea && left-length >= shortestIdea {
			ideas, clauses, left, length = append(ideas, strings.Join(clauses, ",")), nil, left-length, 0
		}
		clauses, length = append(clauses, clause), length+utf8.RuneCountInString(clause)+1
	}
	return append(ideas, strings.Join(clauses, ","))
}

// withoutEchoes drops the points that only repeat the prompt, if others are left to answer it.
func (r Reader) withoutEchoes(points []Point, asks Asks) (kept []Point, echoes []string) {
	// A choice is made in the question's own words.
	chosen := ""
	if asks.Choice && len(points) > 1 {
		chosen = points[0].Text
	}
	says := func(p Point) bool { return r.Weight(p.Text) > 0 || r.isVerdict(p.Text, asks) || p.Text == chosen }
	// Reasons that were asked for stay, even in the question's own words.
	if !slices.ContainsFunc(points, func(p Point) bool { return says(p) && (!asks.Reasons || !r.isVerdict(p.Text, asks)) }) {
		return points, nil
	}
	for _, p := range points {
		if says(p) {
			kept = append(kept, p)
		} else {
			echoes = append(echoes, p.String())
		}
	}
	return kept, echoes
}

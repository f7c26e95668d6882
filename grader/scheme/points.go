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
		_, d.asks.settled = asks.VerdictWords().Says(opening[0])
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
	if d.counted() {
		style = Statements
	} else if isEnumeration(d.text) && !d.asks.Verdict && !d.asks.Value {
		style = Outline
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

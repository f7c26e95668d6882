package scheme

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

// readWay divides one answer, with its notes already taken out, into points.
func (r Reader) readWay(text string, asks Asks, notes rules) Way {
	way := Way{Any: notes.any, Ordered: notes.ordered, Open: notes.open}
	points, numbered := r.numbered(text, "")
	points = slices.DeleteFunc(points, func(p Point) bool { return trim(p.Text) == "" })
	if len(points) == 0 {
		return way
	}
	if opening := splitOutside(points[0].Text, ",。;!\n"); len(opening) > 0 {
		_, asks.settled = asks.Says(opening[0], asks.VerdictWords())
	}
	stated := slices.ContainsFunc(points, func(p Point) bool { return p.Marks > 0 })
	// The teacher's own divisions stand. Otherwise the question and the wording say what the points are.
	divided := stated && len(points) > 1 || notes.style != nil && numbered
	if !divided && stated {
		points[0].Marks = 0
	}
	counted := notes.any > 0 || notes.perPoint > 0 || notes.ordered
	// Short clauses that answer 为什么 are still an explanation.
	explains := (asks.Each || (asks.Reasons || asks.OpenEnded) && !asks.List) && (strings.Contains(text, ",") || asks.Choice && asks.Why) && !counted
	if divided && !counted {
		points = r.separateVerdicts(points, asks)
	}
	items := points
	if !divided {
		items = r.listItems(points, asks, numbered)
	}
	switch {
	case notes.style != nil && (divided || *notes.style == List):
		way.Style, way.Points = *notes.style, items
	case r.isList(items, asks, counted, divided || numbered) && notes.style == nil && !explains:
		way.Style, way.Points = List, items
	case divided:
		way.Style, way.Points = Statements, points
	default:
		way.Points = r.sentences(points, asks, numbered && (counted || isEnumeration(text) && !asks.Verdict && !asks.Value))
		if notes.style != nil {
			way.Style = *notes.style
		} else if counted || isEnumeration(text) && !asks.Verdict && !asks.Value {
			way.Style = Statements
		}
	}
	if len(way.Points) == 0 {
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
		r.classify(&way, asks)
	}
	return way
}

// isEnumeration reports whether a whole text is one series of points: numbered, or three or more between semicolons.
func isEnumeration(text string) bool {
	lead, sections, _ := outermost(text)
	if sections == nil {
		return len(splitOutside(text, "。")) == 1 && len(splitOutside(text, ";")) > 2
	}
	return len(splitOutside(lead, "。")) <= 1 && counts(sections)
}

var headingPattern = pattern(`^([^,;。:()\n]{1,12}?)(?::|——+|--)`)

var bracketedHeading = pattern(`(?s)^【([^】]+)】(.+)`)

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
	lead, sections, _ := outermost(text)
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
		body, marks := cutMarks(piece)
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
func (r Reader) sentences(points []Point, asks Asks, keepWhole bool) []Point {
	var out []Point
	for _, point := range points {
		heading := point.Heading
		pieces := []string{point.Text}
		if !keepWhole {
			pieces = splitOutside(point.Text, "。;!\n")
		}
		for _, sentence := range pieces {
			if own, rest := cutHeading(sentence); own != "" && trim(rest) != "" && r.Weight(own) == 0 {
				heading, sentence = own, trim(rest)
			} else if own, rest, found := cutCopula(sentence); found {
				heading, sentence = own, rest
			}
			for _, piece := range r.separateAnswers(sentence, asks, len(out) == 0) {
				out = append(out, Point{Heading: heading, Text: piece})
			}
		}
	}
	// A choice is made in the question's own words.
	chosen := ""
	if asks.Choice && len(out) > 1 {
		chosen = out[0].Text
	}
	says := func(p Point) bool { return r.Weight(p.Text) > 0 || r.isVerdict(p.Text, asks) || p.Text == chosen }
	// Reasons that were asked for stay, even in the question's own words.
	if slices.ContainsFunc(out, func(p Point) bool { return says(p) && (!asks.Reasons || !r.isVerdict(p.Text, asks)) }) {
		out = slices.DeleteFunc(out, func(p Point) bool { return !says(p) })
	}
	return out
}

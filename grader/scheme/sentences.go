package scheme

import (
	"slices"
	"strings"
	"unicode/utf8"
)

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

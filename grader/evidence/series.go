package evidence

import (
	"slices"
	"strings"

	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// seriesIn returns the members of each series in a prompt, such as 甲、乙和丙 or 甲还是乙, by the words that tell them apart.
func seriesIn(prompt *doc.Doc) (series [][]string) {
	reached := -1
	for i, w := range prompt.Words {
		if !w.Is(lexicon.And) && w.Text != "、" && w.Text != "还是" {
			continue
		}
		before, after, end := membersAround(prompt, i)
		if before == "" || after == "" {
			continue
		}
		if reached != i {
			series = append(series, []string{before})
		}
		series[len(series)-1], reached = append(series[len(series)-1], after), end
	}
	return series
}

// optionsIn returns the pairs of words between which a prompt offers a choice.
func optionsIn(prompt *doc.Doc) (options []string) {
	for i, w := range prompt.Words {
		if w.Text != "还是" {
			continue
		}
		if before, after, _ := membersAround(prompt, i); before != "" && after != "" {
			options = append(options, before, after)
		}
	}
	return options
}

// membersAround returns the nearest name on each side of a conjunction that the other side lacks, and the end of the
// second side: 甲 and 乙 in 甲方案和乙方案.
func membersAround(d *doc.Doc, at int) (before, after string, end int) {
	first := at
	for first > 0 && isNamePart(d.Words[first-1]) && d.Words[first-1].Clause == d.Words[at-1].Clause {
		first--
	}
	for end = at + 1; end < len(d.Words) && isNamePart(d.Words[end]) && d.Words[end].Clause == d.Words[at].Clause; {
		end++
	}
	left, right := d.Words[first:at], d.Words[at+1:end]
	for i := len(left) - 1; i >= 0 && before == ""; i-- {
		if w := left[i]; tells(w, left, right) {
			// A last single character is a suffix, unless the other member is as short.
			if before = w.Text; w.Len() == 1 && i > 0 && len(right) > 0 && right[0].Len() > 1 {
				before = left[i-1].Text + before
			}
		}
	}
	if i := slices.IndexFunc(right, func(w doc.Word) bool { return tells(w, right, left) }); i >= 0 {
		after = right[i].Text
	}
	return before, after, end
}

func isNamePart(w doc.Word) bool {
	return w.Content() || w.Kind == nlp.Word && w.Len() > 1 && !w.Is(lexicon.Cues|lexicon.Negator)
}

// tells reports whether a word of one side tells it from the other. Even a small word does, if the two sides go on alike.
func tells(w doc.Word, own, other []doc.Word) bool {
	inOther := func(w doc.Word) bool {
		return slices.ContainsFunc(other, func(o doc.Word) bool { return o.Text == w.Text })
	}
	return !inOther(w) && (w.Weighty() || slices.ContainsFunc(own, func(next doc.Word) bool { return next.Start == w.End && inOther(next) }))
}

// longestLead is the most words in the name that opens a clause.
const longestLead = 3

// parallelLeads returns the names that open a reference's clauses and are of one kind: they end alike, or are rivals.
func (q *Question) parallelLeads(claims []*claim) (names []string) {
	var leads [][]string
	for _, c := range claims {
		own := q.leadsOf(c)
		for _, earlier := range leads[max(len(leads)-maxSubjects, 0):] {
			if x, y := q.alike(earlier, own); x != "" {
				names = append(names, x, y)
			}
		}
		leads = append(leads, own)
	}
	names = nlp.Distinct(names)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return other != name && strings.HasPrefix(name, other) })
	})
}

// leadsOf returns the noun phrases that open a claim and that something is then said of, shortest first.
func (q *Question) leadsOf(c *claim) (leads []string) {
	text := ""
	for i := 0; len(c.slots) > 0 && i < longestLead && c.slots[0].word+i < c.slots[len(c.slots)-1].word; i++ {
		w := c.Words[c.slots[0].word+i]
		if !w.Weighty() || w.Kind == nlp.Quantity || w.Denial != doc.Affirmed || i == 0 && !q.isNominal(w) {
			break
		}
		if text += w.Text; w.End-c.Words[c.slots[0].word].Start > 1 && (q.isNominal(w) || w.Len() == 1 && len(q.lexicon.Antonyms(w.Text)) == 0) {
			leads = append(leads, text)
		}
	}
	return leads
}

func (q *Question) alike(first, second []string) (string, string) {
	for _, x := range first {
		for _, y := range second {
			a, b := []rune(x), []rune(y)
			if a[0] == b[0] || strings.Contains(x, y) || strings.Contains(y, x) {
				continue
			}
			rivals := slices.ContainsFunc(slices.Concat(q.fromOntology(x), q.fromThesaurus(x)), func(p proposal) bool {
				return (p.relation == peer || p.relation == rival) && slices.Contains(p.words, y)
			})
			if rivals || a[len(a)-1] == b[len(b)-1] && max(len(a)-len(b), len(b)-len(a)) <= 1 {
				return x, y
			}
		}
	}
	return "", ""
}

func (q *Question) isNominal(w doc.Word) bool {
	if w.Len() == 1 && len(q.lexicon.Antonyms(w.Text)) > 0 {
		return false
	}
	tag := q.Reader.Segmenter.Lookup(w.Text).Tag
	return w.Kind != nlp.Word || tag == "" || tag == "l" || tag == "vn" || tag[0] == 'n'
}

package grader

import (
	"math/bits"
	"slices"
	"strings"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// topicSet has a bit for each of the things that a reference compares.
type topicSet uint32

const maxTopics = 32

func (s topicSet) count() int { return bits.OnesCount32(uint32(s)) }

// topics are the things that a reference says different things about: 动脉 and 静脉, or 优点 and 缺点.
// Knowing which one a clause is about catches one thing's property given to the other.
type topics []topic

type topic struct {
	names [][]rune
	// initial is a first character that no other topic's name holds, which marks its looser names (链式 for 链表); or 0.
	initial rune
}

func (t topics) name(set topicSet) string {
	return string(t[min(bits.TrailingZeros32(uint32(set)), len(t)-1)].names[0])
}

// lead is the words that open a clause of the reference, where its subject stands.
type lead struct {
	words []word
	// next holds the word after each, function words included.
	next []string
}

func (l lead) text(n int) string {
	var text strings.Builder
	for _, w := range l.words[:n] {
		text.WriteString(w.Text)
	}
	return text.String()
}

const longestLead = 3

func leadOf(p *passage) lead {
	var l lead
	start := slices.IndexFunc(p.words, func(w word) bool { return w.content() })
	for i := start; i >= 0 && i < len(p.words) && len(l.words) < longestLead; i++ {
		w := p.words[i]
		if !w.content() || w.Kind == nlp.Quantity || i > 0 && p.words[i-1].class&lexicon.Negator != 0 || w.clause != p.words[start].clause {
			break
		}
		l.words, l.next = append(l.words, w), append(l.next, "")
		if i+1 < len(p.words) {
			l.next[len(l.next)-1] = p.words[i+1].Text
		}
	}
	return l
}

// findTopics reads the topics from a way's headings, or else from the subjects of its clauses.
func (v *vocabulary) findTopics(headings []string, clauses []*passage) topics {
	names := nlp.Distinct(headings)
	// 原因 and 措施 head the parts of an answer, not things to be told apart.
	if !slices.ContainsFunc(names, func(name string) bool {
		return v.grader.lexicon.Class(name) == 0 || slices.ContainsFunc(v.grader.lexicon.Antonyms(name), func(other string) bool { return slices.Contains(names, other) })
	}) {
		names = nil
	}
	leads := make([]lead, len(clauses))
	for i, clause := range clauses {
		leads[i] = leadOf(clause)
	}
	// Headings that are not the things asked about are the respects in which those differ.
	isAsked := func(name string) bool { return strings.Contains(v.givenText, strings.ToLower(name)) }
	if asked := v.askedSubjects(leads); len(asked) > 1 && (len(names) < 2 || !slices.ContainsFunc(names, isAsked)) {
		names = asked
	} else if len(names) < 2 {
		names = v.parallelSubjects(leads)
	}
	if names = v.grader.withoutAliases(names); len(names) < 2 || len(names) > maxTopics {
		return nil
	}
	found := make(topics, len(names))
	for i, name := range names {
		aliases := []string{name}
		for _, phrase := range slices.Concat(v.coordinations()...) {
			if (strings.HasPrefix(phrase, name) || holdsLoosely(phrase, name)) && len(phrase) <= len(name)+len("三个字") {
				aliases = append(aliases, phrase)
			}
		}
		for _, alias := range aliases {
			for _, concept := range v.grader.ontology.Lookup(alias) {
				aliases = append(aliases, v.grader.ontology.LabelsOf(concept)...)
			}
		}
		aliases = append(aliases, v.grader.core.Synonyms(name)...)
		for j, alias := range nlp.Distinct(aliases) {
			if j == 0 || len(alias) > len("一") && !slices.Contains(names, alias) {
				found[i].names = append(found[i].names, []rune(strings.ToLower(alias)))
			}
		}
		initial := found[i].names[0][0]
		if !slices.ContainsFunc(names, func(other string) bool { return other != name && strings.HasPrefix(other, string(initial)) }) {
			found[i].initial = initial
		}
	}
	found.addPronouns()
	return found
}

// coordinations returns, for each series in the question such as 甲、乙和丙, the runs of content words beside its conjunctions.
func (v *vocabulary) coordinations() [][]string {
	q := v.question
	var series [][]string
	reached := -1
	for i, w := range q.words {
		if !q.has(i, i+1, conjunctions...) {
			continue
		}
		first, end := i, i+1
		for first > 0 && q.words[first-1].content() && q.words[first-1].clause == w.clause {
			first--
		}
		for end < len(q.words) && q.words[end].content() && q.words[end].clause == w.clause {
			end++
		}
		if reached != i {
			series = append(series, nil)
		}
		phrases := &series[len(series)-1]
		// The run before the conjunction may start with a verb, so each of its endings is a candidate.
		for ; first < i; first++ {
			*phrases = append(*phrases, strings.ToLower(string(q.runes(first, i))))
		}
		if reached = end; end > i+1 {
			*phrases = append(*phrases, strings.ToLower(string(q.runes(i+1, end))))
		}
	}
	return series
}

var conjunctions = []string{"、", "和", "与", "及", "跟", "以及"}

// askedSubjects returns the subjects that the question lists side by side, from the first series that has two.
func (v *vocabulary) askedSubjects(leads []lead) []string {
	for _, phrases := range v.coordinations() {
		var names []string
		for _, l := range leads {
			for n := len(l.words); n > 0; n-- {
				name := l.text(n)
				if !slices.Contains(conjunctions, l.next[n-1]) && l.words[n-1].weighty() && (len(name) > len("一") || v.grader.isNominal(l.words[0])) &&
					slices.ContainsFunc(phrases, func(phrase string) bool {
						return strings.HasPrefix(phrase, name) || l.words[0].Kind == nlp.Term && holdsLoosely(phrase, name)
					}) {
					names = append(names, name)
					break
				}
			}
		}
		if names = withoutExtensions(nlp.Distinct(names)); len(names) > 1 {
			return names
		}
	}
	return nil
}

// withoutAliases keeps the first of the names that an ontology has for one thing.
func (g *Grader) withoutAliases(names []string) (kept []string) {
	for _, name := range names {
		if !slices.ContainsFunc(kept, func(earlier string) bool { return g.sameTerm(earlier, name) }) {
			kept = append(kept, name)
		}
	}
	return kept
}

// withoutExtensions drops the names that only extend another, as 链表存储 extends 链表.
func withoutExtensions(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return other != name && strings.HasPrefix(name, other) })
	})
}

// parallelSubjects returns the subjects that are of one kind, or that the same verb follows.
func (v *vocabulary) parallelSubjects(leads []lead) []string {
	var names []string
	for i, a := range leads {
		for _, b := range leads[:i] {
			if x, y := v.parallel(b, a); x != "" {
				names = append(names, x, y)
			}
		}
	}
	return withoutExtensions(nlp.Distinct(names))
}

func (v *vocabulary) parallel(a, b lead) (string, string) {
	g := v.grader
	for m := 1; m <= len(a.words); m++ {
		for n := 1; n <= len(b.words); n++ {
			x, y, lastX, lastY := a.text(m), b.text(n), a.words[m-1], b.words[n-1]
			if a.words[0].Text == b.words[0].Text || strings.Contains(x, y) || strings.Contains(y, x) || !a.isNominal(g, m) || !b.isNominal(g, n) {
				continue
			}
			sameKind := (a.next[m-1] == "") == (b.next[n-1] == "") && g.isNominal(a.words[0]) && g.isNominal(b.words[0]) && len(x) > len("一") && len(y) > len("一") && a.lastRune(m) == b.lastRune(n) && max(len(x)-len(y), len(y)-len(x)) <= len("一") || g.areRivals(x, y)
			sameVerb := a.next[m-1] == b.next[n-1] && a.next[m-1] != "的" && a.next[m-1] != "" && m == n && lastX.weighty() && lastY.weighty() && !g.isNominal(word{Token: nlp.Token{Text: a.next[m-1]}})
			if sameKind || sameVerb {
				return x, y
			}
		}
	}
	return "", ""
}

// isNominal reports whether the first n words name something. A last single character is a suffix, whatever its tag.
func (l lead) isNominal(g *Grader, n int) bool {
	last := l.words[n-1]
	return g.isNominal(last) || n > 1 && last.End-last.Start == 1 && g.isNominal(l.words[n-2]) && !isScale(last.Text)
}

func (l lead) lastRune(n int) rune {
	runes := []rune(l.words[n-1].Text)
	return runes[len(runes)-1]
}

func (g *Grader) isNominal(w word) bool {
	tag := g.segmenter.Lookup(w.Text).Tag
	if len(w.Text) == len("一") && len(g.lexicon.Antonyms(w.Text)) > 0 {
		return false
	}
	return w.Kind != nlp.Word || tag == "" || tag == "l" || tag == "vn" || tag[0] == 'n'
}

func (g *Grader) areRivals(a, b string) bool {
	for _, concept := range g.ontology.Lookup(a) {
		for _, other := range g.ontology.Rivals(concept) {
			if slices.Contains(g.ontology.LabelsOf(other), b) {
				return true
			}
		}
	}
	return slices.Contains(g.core.Peers(a), b)
}

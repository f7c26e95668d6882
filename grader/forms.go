package grader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp/lexicon"
)

// How much of a key's credit its substitutes earn.
const (
	synonymCredit  = 0.95
	narrowerCredit = 0.7
	nearCredit     = 0.35
)

// scales are the adjectives of much and of little, which students use for one another: 开销低 for 开销小.
var scales = [2][]string{{"大", "高", "多", "强", "快"}, {"小", "低", "少", "弱", "慢"}}

// addForms lists what can stand in a key's place. The first relation that a word is given holds.
func (v *vocabulary) addForms(id int) {
	g, k := v.grader, &v.keys[id]
	seen := map[string]bool{}
	add := func(words []string, relation relation, similarity float64, identity int) (added bool) {
		for _, text := range words {
			if text == "" || seen[text] || relation != same && g.lexicon.Class(text)&(lexicon.Stop|lexicon.Negator) != 0 {
				continue
			}
			seen[text], added = true, true
			runes := []rune(text)
			v.letter(runes[0]).starts = append(v.letter(runes[0]).starts, form{runes, id, relation, similarity, identity})
		}
		return added
	}
	addRival := func(names ...string) {
		if add(names, rival, 1, k.rivals) {
			k.rivals, k.rivalNames = k.rivals+1, append(k.rivalNames, names...)
		}
	}
	add([]string{strings.ToLower(k.text)}, same, 1, 0)
	concepts := g.ontology.Lookup(k.text)
	for _, concept := range concepts {
		add(g.ontology.LabelsOf(concept), synonym, 1, 0)
	}
	for _, concept := range concepts {
		for _, other := range g.ontology.Rivals(concept) {
			addRival(g.ontology.LabelsOf(other)...)
		}
	}
	synonyms := append(g.core.Synonyms(k.text), v.shortForm(k.runes))
	k.polar = add(g.opposites(k.text), opposite, 1, 0)
	for i, scale := range scales {
		if slices.Contains(scale, k.text) {
			synonyms = append(synonyms, scale...)
			add(scales[1-i], opposite, 1, 0)
		}
	}
	add(synonyms, synonym, synonymCredit, 0)
	for _, text := range synonyms {
		if k.polar && len(text) > len("高") {
			add(g.lexicon.Antonyms(text), opposite, 1, 0)
		}
	}
	for _, peer := range g.core.Peers(k.text) {
		addRival(peer)
	}
	if at := slices.Index(v.options, k.text); at >= 0 && at^1 < len(v.options) {
		addRival(v.options[at^1])
	}
	for _, concept := range concepts {
		source := g.ontology.FromConcepts(concept)
		for _, other := range slices.Concat(g.ontology.Children(concept), g.ontology.Parents(concept), g.ontology.Wholes(concept)) {
			add(g.ontology.LabelsOf(other), similar, narrowerCredit*source.To(other), 0)
		}
	}
	add(g.thesaurus.Synonyms(k.text), similar, narrowerCredit, 0)
	add(g.core.Near(k.text), similar, nearCredit, 0)
}

// opposites returns a word's antonyms, with those that a negating prefix makes: 无序 and 有序, 不对称 and 对称.
func (g *Grader) opposites(text string) []string {
	words := slices.Clone(g.lexicon.Antonyms(text))
	// 骤升 and 骤降 differ by one pair of opposites.
	if runes := []rune(text); len(runes) == 2 && words == nil {
		for _, other := range g.lexicon.Antonyms(string(runes[1])) {
			words = append(words, string(runes[0])+other)
		}
		for _, other := range g.lexicon.Antonyms(string(runes[0])) {
			words = append(words, other+string(runes[1]))
		}
		words = slices.DeleteFunc(words, func(word string) bool { return len(word) != len(text) || !g.isWord(word) })
	}
	first, size := utf8.DecodeRuneInString(text)
	rest := text[size:]
	if isNegatingPrefix(first) && utf8.RuneCountInString(rest) > 1 {
		words = append(words, rest)
	}
	if twin, ok := map[rune]string{'无': "有", '有': "无"}[first]; ok && rest != "" {
		words = append(words, twin+rest)
	}
	return words
}

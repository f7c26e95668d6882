package evidence

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// fromWords proposes the word itself, and a compound without the end that the prompt gives: 半导体 for 半导体存储器,
// when asked about 存储器.
func (q *Question) fromWords(text string) []proposal {
	proposals := []proposal{{words: []string{strings.ToLower(text)}, relation: same}}
	runes := []rune(text)
	// Students clip an adjective to one of its characters: 肥 for 肥沃. One that is in another word too is no sign of it.
	if len(runes) == 2 && q.Reader.Segmenter.Lookup(text).Tag == "a" && !doc.IsNegatingPrefix(runes[0]) {
		others := strings.ReplaceAll(q.text+strings.Join(q.references, ""), text, "")
		clipped := slices.DeleteFunc([]string{string(runes[0]), string(runes[1])}, func(char string) bool { return strings.Contains(others, char) })
		proposals = append(proposals, proposal{words: clipped, relation: synonym})
	}
	for at := 2; at+2 <= len(runes); at++ {
		if head := string(runes[:at]); strings.Contains(q.given, string(runes[at:])) && !strings.Contains(q.given, head) {
			return append(proposals, proposal{words: []string{head}, relation: synonym})
		}
	}
	return proposals
}

// fromOpposites proposes a word's antonyms, those that a prefix or one character makes, and the prompt's other option.
func (q *Question) fromOpposites(text string) []proposal {
	words := slices.Clone(q.lexicon.Antonyms(text))
	// 骤升 and 骤降 differ by one pair of opposites.
	if runes := []rune(text); len(runes) == 2 && words == nil {
		for _, r := range runes {
			for _, other := range q.lexicon.Antonyms(string(r)) {
				if twin := strings.Replace(text, string(r), other, 1); len(twin) == len(text) && q.isWord(twin) {
					words = append(words, twin)
				}
			}
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	if doc.IsNegatingPrefix(first) && utf8.RuneCountInString(text) > 2 {
		words = append(words, text[size:])
	}
	if twin, ok := map[rune]string{'无': "有", '有': "无"}[first]; ok && len(text) > size {
		words = append(words, twin+text[size:])
	}
	proposals := []proposal{{words: words, relation: opposite}}
	for _, ends := range [][2]lexicon.Class{{lexicon.Much, lexicon.Little}, {lexicon.Little, lexicon.Much}} {
		if q.lexicon.Class(text)&ends[0] != 0 {
			proposals = append(proposals, proposal{words: q.lexicon.Words(ends[0]), relation: synonym}, proposal{words: q.lexicon.Words(ends[1]), relation: opposite})
		}
	}
	if at := slices.Index(q.options, text); at >= 0 {
		proposals = append(proposals, proposal{words: []string{q.options[at^1]}, relation: peer})
	}
	return proposals
}

func (q *Question) isWord(text string) bool { return q.Reader.Segmenter.Lookup(text).Frequency > 0 }

// findForms looks for forms that start at a character of word i.
func (a *Answer) findForms(i, at int, forms []form) {
	runes, next := a.Text.Runes, nlp.Lower(a.RuneAt(at+1))
	for f := range forms {
		form := &forms[f]
		if form.second != next && form.second != 0 && next != '\n' && next != '的' {
			continue
		}
		stop := formEnd(form, runes, at)
		if stop < 0 {
			continue
		}
		h := hit{key: form.key, Span: doc.Span{First: i, End: a.wordsUpTo(i, stop)}, start: at, stop: stop, relation: form.relation, likeness: form.likeness, denial: a.Words[i].Denial}
		if at > a.Words[i].Start && a.question.endsInNegator(runes[a.Words[i].Start:at]) {
			h.denial = h.denial.Toggled(doc.Denied)
		}
		if a.fitsCuts(&h) && (!a.question.keys[h.key].quotable || !a.inQuotation(&h)) {
			a.record(h)
		}
	}
}

// formEnd returns where a form that starts at a character ends, or -1 if it is not there. A page's margin may have
// broken the word itself, and a long term may be spelt out with 的.
func formEnd(f *form, runes []rune, at int) int {
	for _, r := range f.runes[1:] {
		if at++; at < len(runes) && f.relation == same && (runes[at] == '\n' || runes[at] == '的' && r != '的' && len(f.runes) > 3) {
			at++
		}
		if at >= len(runes) || nlp.Lower(runes[at]) != r {
			return -1
		}
	}
	return at + 1
}

// wordsUpTo returns the end of the words, from i on, that start before a character.
func (a *Answer) wordsUpTo(i, stop int) int {
	for i++; i < len(a.Words) && a.Words[i].Start < stop; {
		i++
	}
	return i
}

// partLikeness is what a word stands for when it is only the end of a longer one: 去甲肾上腺素 is not 肾上腺素, though
// many a longer word is a kind of the shorter.
const partLikeness = 0.8

// fitsCuts reports whether a form may stand where it was found. It may ignore the segmenter's cuts at one end only,
// since that cuts the same word differently in different company.
func (a *Answer) fitsCuts(h *hit) bool {
	first, last := &a.Words[h.First], &a.Words[h.End-1]
	cutsFirst, cutsLast := h.start > first.Start, h.stop < last.End
	switch text := a.question.keys[h.key].text; {
	case first.Kind == nlp.Latin && first.Text != text && strings.EqualFold(first.Text, text):
		h.relation = rival // a word keeps its case only where that carries meaning: aa is not AA
	case !cutsFirst && !cutsLast:
	case h.stop == h.start+1:
		return a.question.isInflected(a.Text.Runes[first.Start:first.End], h.start-first.Start)
	case last.Kind == nlp.Latin, last.Kind == nlp.Quantity:
		return false
	case h.End > h.First+1:
		return h.relation == same
	case h.relation.opposes():
		// Neither a term nor the name of a scale, such as 复杂度, is the opposite that it holds.
		return first.Kind != nlp.Term && !strings.ContainsRune("度率", a.RuneAt(h.stop))
	case h.stop-h.start > 2 && h.start >= first.Start+2, cutsFirst && first.Kind == nlp.Term && a.question.keys[h.key].term:
		h.relation, h.likeness = near, partLikeness
	}
	return true
}

// isInflected reports whether a two-character word is its character at an index with a mark of degree or aspect: 较高, 少了.
func (q *Question) isInflected(word []rune, index int) bool {
	return len(word) == 2 && q.lexicon.Class(string(word[1-index]))&[]lexicon.Class{lexicon.Aspect, lexicon.Degree}[index] != 0
}

// endsInNegator reports whether the start of a word negates the rest of it, as 不可 does in 不可分割.
func (q *Question) endsInNegator(start []rune) bool {
	n := len(start)
	return doc.IsNegatingPrefix(start[n-1]) || n > 1 && doc.IsNegatingPrefix(start[n-2]) && q.lexicon.Class(string(start[n-2:]))&lexicon.Negator != 0
}

// listenFor lets a key be found by its sound.
func (q *Question) listenFor(id int, w doc.Word) {
	for _, sound := range q.lexicon.Syllables(q.keys[id].runes[0]) {
		if sound != 0 && w.Len() > 1 && w.Weighty() {
			q.bySound[int(sound)] = append(q.bySound[int(sound)], id)
		}
	}
}

// findMisspelt looks for a key typed with characters of the same sound, starting at word i.
func (a *Answer) findMisspelt(i int) {
	q, at := a.question, a.Words[i].Start
	for _, sound := range q.lexicon.Syllables(a.Text.Runes[at]) {
		if sound == 0 {
			break
		}
		for _, id := range q.bySound[int(sound)] {
			want := q.keys[id].runes
			have := a.Text.Runes[at:min(at+len(want), len(a.Text.Runes))]
			if !slices.EqualFunc(want, have, q.lexicon.SoundAlike) || slices.Equal(want, have) {
				continue
			}
			h := hit{key: id, Span: doc.Span{First: i, End: a.wordsUpTo(i, at+len(want))}, start: at, stop: at + len(want), relation: misspelt, denial: a.Words[i].Denial}
			shares := slices.ContainsFunc(want, func(r rune) bool { return slices.Contains(have, r) })
			unknown := slices.ContainsFunc(a.marks[h.First:h.End], func(m mark) bool { return m&(known|wrong) == 0 })
			if unknown && a.Words[h.End-1].End == h.stop && (shares || h.End == i+1 && a.Words[i].Weighty()) {
				a.record(h)
			}
		}
	}
}

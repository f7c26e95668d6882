package grader

import (
	"strings"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// keyWord is a word to look for, and the index of the passage's word that it came from.
type keyWord struct {
	word
	index int
}

// keyWords returns the words of a reference that answers are searched for. Where the segmenter's cut makes a poor key,
// it is changed: two single characters are usually one word that it does not know, a compound is better found by its
// parts, 大于 and 较大 are 大, and 不可靠 is a denial of 可靠.
func (v *vocabulary) keyWords(p *passage) []keyWord {
	g := v.grader
	polar := func(text string) bool { return len(text) == len("大") && len(g.lexicon.Antonyms(text)) > 0 }
	loose := func(w word) bool {
		return w.Kind == nlp.Word && w.End-w.Start == 1 && w.content() && !polar(w.Text) && !v.isGiven(w)
	}
	var words []keyWord
	for i := 0; i < len(p.words); i++ {
		w, index := p.words[i], i
		if !w.content() {
			continue
		}
		runes := []rune(w.Text)
		parts := []string{w.Text}
		switch {
		case w.Kind != nlp.Word:
		case isInflected(runes, 0) && polar(string(runes[0])):
			parts[0] = string(runes[0])
		case isInflected(runes, 1) && runes[0] != '不' && runes[0] != '变' && polar(string(runes[1])):
			parts[0] = string(runes[1])
		case len(runes) > 2 && isNegatingPrefix(runes[0]) && w.class&lexicon.Lookalike == 0 && g.isWord(string(runes[1:])):
			parts[0], w.denial = string(runes[1:]), w.denial.toggled(denied)
		case loose(w) && i+1 < len(p.words) && loose(p.words[i+1]) && p.words[i+1].Start == w.End && w.class&p.words[i+1].class&lexicon.Light == 0:
			parts[0], i = w.Text+p.words[i+1].Text, i+1
		case len(g.core.Synonyms(w.Text))+len(g.core.Peers(w.Text))+len(g.lexicon.Antonyms(w.Text)) == 0:
			parts = g.parts(runes)
		}
		for _, part := range parts {
			if part != w.Text {
				w.Text, w.End, w.class = part, w.Start+len([]rune(part)), g.lexicon.Class(part)&^lexicon.Stop
			}
			words = append(words, keyWord{w, index})
		}
	}
	// A reference made only of function words, such as 把 or 不能, is still an answer.
	for i := 0; i < len(p.words) && (len(words) == 0 || !words[0].content()); i++ {
		words = append(words, keyWord{p.words[i], i})
	}
	return words
}

func (g *Grader) isWord(text string) bool { return g.segmenter.Lookup(text).Frequency > 0 }

// parts cuts a compound into two words of the dictionary, if it can.
func (g *Grader) parts(compound []rune) []string {
	for at := 2; at+2 <= len(compound); at++ {
		if head, tail := string(compound[:at]), string(compound[at:]); g.isWord(head) && g.isWord(tail) {
			return []string{head, tail}
		}
	}
	return []string{string(compound)}
}

// shortForm returns a compound without the end that the question gives: 半导体 for 半导体存储器, when asked about 存储器.
func (v *vocabulary) shortForm(compound []rune) string {
	for at := 2; at+2 <= len(compound); at++ {
		if head := string(compound[:at]); strings.Contains(v.givenText, string(compound[at:])) && !strings.Contains(v.givenText, head) {
			return head
		}
	}
	return ""
}

// partCredit is what half of a compound earns, if no other key has that half.
const partCredit = 0.8

// addParts lets the telling half of a compound stand for it in part. It runs once every key is known.
func (v *vocabulary) addParts() {
	uses := map[string]int{}
	parts := make([][]string, len(v.keys))
	for id, k := range v.keys {
		parts[id] = v.grader.parts(k.runes)
		for _, part := range parts[id] {
			uses[part]++
		}
	}
	for id := range v.keys {
		for _, part := range parts[id] {
			if runes := []rune(part); len(parts[id]) > 1 && uses[part] == 1 {
				v.letter(runes[0]).starts = append(v.letter(runes[0]).starts, form{runes, id, similar, partCredit, 0})
			}
		}
	}
}

// addWithNeighbours lets a one-character key be found beside its neighbour in the reference, however the answer is cut:
// the segmenter gives 收|货人 in one sentence and 收货|人 in another.
func (v *vocabulary) addWithNeighbours(id int, p *passage, i int) {
	w := &p.words[i]
	if w.Kind != nlp.Word || w.End-w.Start > 1 || len(v.keys[id].runes) > 1 {
		return
	}
	for _, j := range [2]int{i - 1, i + 1} {
		if j >= 0 && j < len(p.words) && p.words[j].content() && p.words[j].Kind == nlp.Word && (p.words[j].End == w.Start || p.words[j].Start == w.End) {
			start := w.Start + min(j-i, 0)
			pair := p.text.Runes[start : start+2]
			v.letter(pair[0]).starts = append(v.letter(pair[0]).starts, form{pair, id, same, 1, 0})
		}
	}
}

package grader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/quantity"
)

// keyWord is a word to look for, and the index of the passage's word that it came from.
type keyWord struct {
	word
	index int
	// compound is the word that it is half of, if any.
	compound string
}

// aspects are the headings under which answers are commonly arranged.
var aspects = strings.Fields("政治 经济 文化 军事 思想 外交 理论 实践 技术 形式 内容 结构 性质 客观 主观")

// keyWords returns the words of a reference that answers are searched for.
func (v *vocabulary) keyWords(p *passage) []keyWord {
	var words []keyWord
	for i := 0; i < len(p.words); i++ {
		w := p.words[i]
		// The 下 of 情况下 is grammar.
		if !w.content() || i > 0 && p.words[i-1].class&lexicon.Light != 0 && p.has(i, i+1, "上", "下", "内") {
			continue
		}
		// 经济上 only says where the point belongs.
		if i == 0 && len(p.words) > 3 && (p.has(1, 2, "方面") || p.has(1, 2, "上") && slices.Contains(aspects, w.Text)) {
			i++
			continue
		}
		if next := i + 1; next < len(p.words) && v.isFragment(w) && v.isFragment(p.words[next]) && p.words[next].Start == w.End && w.class&p.words[next].class&lexicon.Light == 0 {
			// Two single characters are usually one word that the segmenter does not know.
			w.Text, w.End, w.class = w.Text+p.words[next].Text, w.End+1, 0
			words, i = append(words, keyWord{word: w, index: i}), next
			continue
		}
		parts, denies := v.grader.stems(w)
		for _, part := range parts {
			found := keyWord{word: w, index: i}
			if part != w.Text {
				before, _, _ := strings.Cut(w.Text, part)
				found.Text, found.Start, found.class = part, w.Start+utf8.RuneCountInString(before), v.grader.lexicon.Class(part)&^lexicon.Stop
				found.End = found.Start + utf8.RuneCountInString(part)
			}
			if denies {
				found.denial = w.denial.toggled(denied)
			}
			if len(parts) > 1 && w.Kind == nlp.Word {
				found.compound = w.Text
			}
			words = append(words, found)
		}
	}
	// A reference made only of function words, such as 把 or 不能, is still an answer.
	for i := 0; i < len(p.words) && (len(words) == 0 || !words[0].content()); i++ {
		words = append(words, keyWord{word: p.words[i], index: i})
	}
	return words
}

func (v *vocabulary) isFragment(w word) bool {
	return w.Kind == nlp.Word && w.End-w.Start == 1 && w.content() && len(v.grader.lexicon.Antonyms(w.Text)) == 0 && !v.isGiven(w)
}

// stems returns the keys that a word makes, and whether it denies them. A compound is better found by its parts, 大于
// and 较大 are 大, 水中 is 水, 不可靠 denies 可靠, and I=U/R=2A is both a formula and a result.
func (g *Grader) stems(w word) (stems []string, denies bool) {
	runes := []rune(w.Text)
	polar := func(r rune) bool { return len(g.lexicon.Antonyms(string(r))) > 0 }
	switch members := strings.Split(w.Text, "="); {
	case w.Kind == nlp.Quantity && len(members) > 2:
		last := strings.TrimSpace(members[len(members)-1])
		if value, ok := quantity.Parse(last); ok && value.Kind() == quantity.Number {
			return []string{strings.TrimSpace(members[0] + "=" + members[1]), last}, false
		}
	case w.Kind != nlp.Word:
	case isInflected(runes, 0) && (polar(runes[0]) && runes[1] != '中' || runes[1] == '中' && strings.HasPrefix(g.segmenter.Lookup(string(runes[0])).Tag, "n")):
		return []string{string(runes[0])}, false
	case isInflected(runes, 1) && runes[0] != '不' && runes[0] != '变' && polar(runes[1]):
		return []string{string(runes[1])}, false
	case len(runes) > 3 && w.class&lexicon.Lookalike == 0 && g.endsInNegator(runes[:2]) && g.isWord(string(runes[2:])):
		return []string{string(runes[2:])}, true
	case len(runes) > 2 && isNegatingPrefix(runes[0]) && w.class&lexicon.Lookalike == 0 && g.isWord(string(runes[1:])):
		return []string{string(runes[1:])}, true
	default:
		return g.parts(runes), false
	}
	return []string{w.Text}, false
}

// addAsPartOf lets a compound's synonyms stand for each of its parts, and its opposites and peers against the parts that they lack.
func (v *vocabulary) addAsPartOf(id int, compound string) {
	g, k := v.grader, &v.keys[id]
	for kind, words := range [...][]string{synonym: g.core.Synonyms(compound), opposite: g.lexicon.Antonyms(compound), rival: g.core.Peers(compound)} {
		for _, text := range words {
			if runes := []rune(text); !strings.Contains(text, k.text) {
				v.letter(runes[0]).starts = append(v.letter(runes[0]).starts, form{runes, id, relation(kind), synonymCredit, k.rivals})
				if relation(kind) == rival {
					k.rivals++
				}
			}
		}
	}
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
			for _, other := range v.grader.lexicon.Antonyms(w.Text) {
				if reversed := []rune(strings.Replace(string(pair), w.Text, other, 1)); len(reversed) == len(pair) && !strings.Contains(p.text.String(), other) {
					v.letter(reversed[0]).starts = append(v.letter(reversed[0]).starts, form{reversed, id, opposite, 1, 0})
				}
			}
		}
	}
}

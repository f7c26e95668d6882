package train

import (
	_ "embed"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhubi/nlp/conllu"
)

//go:embed patterns.txt
var patterns string

// writer fills patterns with random words. The clauses mean nothing, which makes the parser rely on their grammar.
type writer struct {
	random *rand.Rand
	slots  map[string][]string
	usual  map[string]conllu.Token
}

func writeClauses(random *rand.Rand, treebank []conllu.Sentence, dictionary []Entry, n int) []conllu.Sentence {
	w := newWriter(random, treebank, dictionary)
	lines := slices.DeleteFunc(strings.Split(patterns, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	result := make([]conllu.Sentence, n)
	for i := range result {
		result[i] = w.fill(strings.Fields(lines[i%len(lines)]))
	}
	return result
}

func newWriter(random *rand.Rand, treebank []conllu.Sentence, dictionary []Entry) *writer {
	const commonCount = 100
	w := &writer{random: random, usual: map[string]conllu.Token{}, slots: map[string][]string{
		"n":      {"物体"},
		"short":  {"水"},
		"V":      {"增加"},
		"I":      strings.Fields("增大 减小 增加 减少 升高 降低 上升 下降 增强 减弱 变大 变小 不变 变化 加快 减慢 提高 扩大 缩小"),
		"A":      strings.Fields("大 小 高 低 多 少 快 慢 强 弱 长 短 重 轻 早 晚 稳定 复杂"),
		"letter": strings.Fields("甲 乙 丙 a b c p q x y"),
	}}
	verbs, uses := map[string]bool{}, counts{}
	for _, sentence := range treebank {
		for _, t := range sentence {
			if t.Relation == "obj" && t.Head >= 0 {
				verbs[sentence[t.Head].Form] = true
			}
			use := t.Form + fullTag(t) + t.Relation
			uses[use]++
			if u := w.usual[t.Form]; uses[use] > uses[u.Form+fullTag(u)+u.Relation] {
				w.usual[t.Form] = t
			}
		}
	}
	for _, e := range dictionary {
		length := utf8.RuneCountInString(e.Word)
		switch {
		case e.Count < commonCount:
		case e.Tag == "n" && length == 1 && e.Count > 20*commonCount:
			w.slots["short"] = append(w.slots["short"], e.Word)
		case e.Tag == "n" || (e.Tag == "nz" || e.Tag == "l") && length > 2:
			w.slots["n"] = append(w.slots["n"], e.Word)
		case (e.Tag == "v" || e.Tag == "vn") && length == 2 && verbs[e.Word]:
			w.slots["V"] = append(w.slots["V"], e.Word)
		case e.Tag == "a" && e.Count > 20*commonCount:
			w.slots["A"] = append(w.slots["A"], e.Word)
		}
	}
	return w
}

func (w *writer) pick(words []string) string { return words[w.random.IntN(len(words))] }

func (w *writer) fill(pattern []string) conllu.Sentence {
	var sentence conllu.Sentence
	places, heads := []int{-1}, []int{0}
	for _, item := range pattern {
		forms, rest, _ := strings.Cut(item, ":")
		switch forms {
		case "N":
			sentence = w.appendNounPhrase(sentence)
		case "n":
			sentence = append(sentence, w.noun())
		case "V", "I":
			sentence = append(sentence, conllu.Token{Form: w.pick(w.slots[forms]), UPOS: "VERB", XPOS: "VV"})
		case "A":
			sentence = append(sentence, conllu.Token{Form: w.pick(w.slots[forms]), UPOS: "ADJ", XPOS: "JJ"})
		default:
			forms, optional := strings.CutSuffix(forms, "?")
			if optional && w.random.IntN(3) > 0 {
				places, heads = append(places, -1), append(heads, 0)
				continue
			}
			var tag string
			tag, rest, _ = strings.Cut(rest, ":")
			sentence = append(sentence, w.fixedWord(w.pick(strings.Split(forms, "|")), tag))
		}
		number, relation, _ := strings.Cut(rest, ":")
		if relation != "*" {
			sentence[len(sentence)-1].Relation = relation
		}
		head, _ := strconv.Atoi(number)
		places, heads = append(places, len(sentence)-1), append(heads, head)
	}
	for i, place := range places {
		if place >= 0 {
			sentence[place].Head = places[heads[i]]
		}
	}
	return sentence
}

func (w *writer) fixedWord(form, tag string) conllu.Token {
	t := w.usual[form]
	if t.Form = form; tag != "*" {
		setTag(&t, tag)
		return t
	}
	switch {
	case form == "和" || form == "与":
		t.UPOS, t.XPOS, t.Relation = "CCONJ", "CC", "cc"
	case t.UPOS == "" || t.UPOS == "VERB":
		t.UPOS, t.XPOS, t.Relation = "ADV", "RB", "advmod"
	}
	return t
}

func (w *writer) noun() conllu.Token {
	t := conllu.Token{Form: w.pick(w.slots["n"]), UPOS: "NOUN", XPOS: "NN"}
	switch w.random.IntN(10) {
	case 0:
		if t.Form = w.pick(w.slots["letter"]); len(t.Form) == 1 {
			t.UPOS, t.XPOS = "X", "FW"
		}
	case 2:
		t.Form = w.pick(w.slots["short"])
	case 1: // a domain term, which the segmenter keeps whole
		t.Form = w.pick(w.slots["n"]) + t.Form
	}
	return t
}

// appendNounPhrase adds a phrase that ends in its head.
func (w *writer) appendNounPhrase(sentence conllu.Sentence) conllu.Sentence {
	modifier, at := w.noun(), len(sentence)
	modifier.Relation = "nmod"
	switch w.random.IntN(8) {
	case 0:
		modifier.Head = at + 1
		sentence = append(sentence, modifier)
	case 1, 2:
		modifier.Head = at + 2
		sentence = append(sentence, modifier, conllu.Token{Form: "的", UPOS: "PART", XPOS: "DEC", Head: at, Relation: "case"})
	}
	return append(sentence, w.noun())
}

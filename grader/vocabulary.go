package grader

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/quantity"
)

// key is a word of a question or its references that answers are searched for.
type key struct {
	text  string
	runes []rune
	// weight says how much the word tells, before the question and the other points are considered.
	weight float64
	// given words are in the question, so that an answer shows little by using them.
	given bool
	// expected words are in a reference.
	expected bool
	term     bool
	// polar words have an opposite.
	polar bool
	// incidental words are common little ones of place and order (上, 后, 出), which do many jobs.
	incidental bool
	// rivals counts the things that could be mistaken for this one.
	rivals     int
	rivalNames []string
	value      quantity.Value
	isValue    bool
	// result is the value's last member, if it is an equation, and otherwise the value.
	result quantity.Value
	// counted values are followed by a counting word (300件), so that one with a unit is something else.
	counted bool
}

// isZero reports whether the key is a quantity of nothing, which 没有 says too.
func (k *key) isZero() bool { return k.text == "零" || k.text == "0" }

// isRough reports whether the key is a decimal with one significant digit.
func (k *key) isRough() bool {
	return strings.Contains(k.text, ".") && len(strings.Trim(strings.TrimFunc(k.text, func(r rune) bool { return r < '0' || r > '9' }), "0.")) == 1
}

func (k *key) isGrowth() bool {
	return strings.HasPrefix(k.text, "O(") || strings.HasPrefix(k.text, "o(")
}

// isDirection reports whether the key says that something is, or becomes, more or less.
func (k *key) isDirection() bool {
	return k.polar && len(k.runes) <= 2 && strings.ContainsAny(k.text, "大小高低多少强弱快慢升降增减涨跌")
}

// relation is how a stretch of an answer stands to a key.
type relation uint8

const (
	same relation = iota
	synonym
	misspelt
	similar
	// The rest are wrong in the key's place.
	opposite
	rival
	otherValue
	otherUnit
)

func (r relation) opposes() bool { return r >= opposite }

// form is one way in which a key, or something wrong in its place, can be written.
type form struct {
	runes      []rune
	key        int
	relation   relation
	similarity float64
	// identity is the same for all the names of one rival.
	identity int
}

// vocabulary holds a question's keys and finds them in answers. It is read-only once the question is compiled.
type vocabulary struct {
	grader       *Grader
	question     *passage
	questionText string
	demand       quantity.Demand
	// givenText is questionText in lower case.
	givenText string
	// options are the pairs of words between which the question offers a choice.
	options []string
	// asking holds the question's clauses that ask or instruct.
	asking [][]rune
	keys   []key
	// expectedKeys counts the keys that are in a reference and not in the question.
	expectedKeys int
	ids          map[string]int
	values       []int
	letters      map[rune]*letter
	// bySound lists the keys by the syllable that starts them.
	bySound map[uint16][]int
}

// letter is what one character of an answer may be a part of.
type letter struct {
	// number counts the letters from 0.
	number int
	starts []form
	within []keyPosition
}

type keyPosition struct{ key, index int }

func (g *Grader) newVocabulary(question string) *vocabulary {
	v := &vocabulary{grader: g, question: g.readString(question), ids: map[string]int{}, letters: map[rune]*letter{}, bySound: map[uint16][]int{}}
	v.questionText = v.question.text.String()
	v.demand = quantity.DemandOf(v.questionText)
	v.givenText = strings.ToLower(v.questionText)
	for _, c := range v.question.clauses {
		if runes := v.question.runes(c.first, c.end); scheme.Interrogative(string(runes)) {
			v.asking = append(v.asking, runes)
		}
	}
	for i, w := range v.question.words {
		if w.Text == "还是" {
			v.options = append(v.options, v.question.optionsAround(i)...)
		}
	}
	return v
}

// optionsAround returns the nearest word on each side of 还是 that the other side lacks: 甲 and 乙 in 甲大还是乙大.
func (p *passage) optionsAround(at int) []string {
	// The first option may stand in the clause before.
	first, end := p.clauses[p.words[max(at-1, 0)].clause].first, p.clauses[p.words[at].clause].end
	before, after := at-1, at+1
	for before >= first && (!p.words[before].weighty() || p.has(at, end, p.words[before].Text)) {
		before--
	}
	for after < end && (!p.words[after].weighty() || p.has(first, at, p.words[after].Text)) {
		after++
	}
	if before < first || after >= end {
		return nil
	}
	return []string{p.words[before].Text, p.words[after].Text}
}

// The weights of kinds of word, beside about 1 for an uncommon one.
const (
	termWeight   = 1.3
	letterWeight = 0.7
	lightWeight  = 0.5
)

func (v *vocabulary) weigh(w word) float64 {
	switch {
	case w.Kind == nlp.Term || w.Kind == nlp.Quantity:
		return termWeight
	case w.class&lexicon.Preventer != 0 || w.class&lexicon.Light != 0 && strings.HasPrefix(v.grader.segmenter.Lookup(w.Text).Tag, "v"):
		return lightWeight / 3
	case w.class&lexicon.Light != 0:
		return lightWeight
	case w.End-w.Start == 1 && len(v.grader.lexicon.Antonyms(w.Text)) == 0:
		return letterWeight
	case w.End-w.Start == 1 || w.Kind == nlp.Latin:
		return 1 - letterWeight/2
	}
	// Rarity in general text: 0.5 for one word in a thousand, and 1.25 for one in a million.
	frequency := max(v.grader.segmenter.Lookup(w.Text).Frequency, 1e-6)
	return max(0.5, -math.Log10(frequency)/4-0.25)
}

func (v *vocabulary) isGiven(w word) bool {
	if slices.Contains(v.options, w.Text) {
		return false
	}
	if w.Kind == nlp.Word && w.End-w.Start > 1 || w.Kind == nlp.Term {
		return strings.Contains(v.givenText, w.Text) || w.Kind == nlp.Term && holdsLoosely(v.givenText, w.Text)
	}
	return slices.ContainsFunc(v.question.words, func(q word) bool {
		return strings.EqualFold(q.Text, w.Text) || w.Kind == nlp.Word && (len(q.Text) <= len("栈顶") && strings.Contains(q.Text, w.Text) || q.Kind == nlp.Term && strings.HasSuffix(q.Text, w.Text))
	})
}

// holdsLoosely reports whether a text has a long term with one character put into it: 交流发电机 for 交流电机.
func holdsLoosely(text, term string) bool {
	runes := []rune(term)
	for cut := 2; cut+2 <= len(runes); cut++ {
		for _, rest := range strings.Split(text, string(runes[:cut]))[1:] {
			if first, size := utf8.DecodeRuneInString(rest); !isNegatingPrefix(first) && strings.HasPrefix(rest[size:], string(runes[cut:])) {
				return true
			}
		}
	}
	return false
}

// add returns the key for a word, making it on first sight.
func (v *vocabulary) add(w word) int {
	if id, ok := v.ids[w.Text]; ok {
		return id
	}
	id, g := len(v.keys), v.grader
	v.ids[w.Text] = id
	v.keys = append(v.keys, key{text: w.Text, runes: []rune(w.Text), weight: v.weigh(w), given: v.isGiven(w), term: w.Kind == nlp.Term})
	k := &v.keys[id]
	k.incidental = w.class&lexicon.Light != 0 || len(k.runes) == 1 && strings.ContainsRune("上下前后先进出入内外里来去左右顶底首尾头加开关", k.runes[0])
	if k.value, k.isValue = valueOf(w); k.isValue {
		k.result, v.values = resultOf(k.text), append(v.values, id)
		return id
	}
	v.addForms(id)
	if w.Kind == nlp.Word || w.Kind == nlp.Term {
		for index, r := range k.runes[:min(len(k.runes), 32)] {
			if nlp.IsHan(r) {
				v.letter(r).within = append(v.letter(r).within, keyPosition{id, index})
			}
		}
		for _, sound := range g.lexicon.Syllables(k.runes[0]) {
			if sound != 0 && len(k.runes) > 1 && w.weighty() {
				v.bySound[sound] = append(v.bySound[sound], id)
			}
		}
	}
	return id
}

func (v *vocabulary) letter(r rune) *letter {
	if v.letters[r] == nil {
		v.letters[r] = &letter{number: len(v.letters)}
	}
	return v.letters[r]
}

// valueOf reads a number or formula, or a count in Chinese such as 三个.
func valueOf(w word) (quantity.Value, bool) {
	if w.Kind == nlp.Quantity || w.Kind == nlp.Latin && strings.Contains(w.Text, "log") {
		return quantity.Parse(w.Text)
	}
	if first, _ := utf8.DecodeRuneInString(w.Text); w.Kind != nlp.Word || !strings.ContainsRune("零二两三四五六七八九十", first) {
		return quantity.Value{}, false
	}
	if value, ok := quantity.Parse(w.Text); ok {
		return value, true
	}
	return quantity.Parse(strings.TrimRight(w.Text, "个种类次条倍对层年天位项级"))
}

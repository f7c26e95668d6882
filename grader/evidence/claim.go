package evidence

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// claim is one clause of a scoring point, or one list item: what is looked for in one place of an answer.
type claim struct {
	*doc.Doc
	slots   []slot
	letters []letter
	// fresh has a bit for each letter that the prompt lacks, in a word that may not go unsaid. A denial, however it is
	// worded, is one more letter.
	fresh, denial uint64
	// weight is the sum of the slots' weights, and frame the same sum with the prompt's words counted in full.
	weight, frame float64
	lettersWeight float64
	// item claims are looked for within a list item, and others within a clause.
	item bool
	// reach is the number of further items or clauses that the claim's own wording spreads over.
	reach int
	// subject is the one thing among several that the claim is about, or 0.
	subject subjectSet
	// novel claims have a word that the prompt does not give, and negative ones deny something.
	novel, negative bool
	// cues holds the lists that any of its words is on.
	cues    lexicon.Class
	ranking ranking
	roles   []role
}

// slot is one word of a claim.
type slot struct {
	key    int
	weight float64
	// given words may go unsaid.
	given  bool
	denial doc.Denial
	// word is its place among the claim's words, and start and stop among its runes.
	word, start, stop int
	// repeated words stand in the claim more than once.
	repeated bool
	// letters has a bit for each of the claim's letters that the word holds.
	letters uint64
}

// letter is one character of a claim, or a whole number or foreign word, which has no key of its own.
type letter struct {
	key    int
	weight float64
	given  bool
}

const (
	// maxLetters is the number of bits in a set of letters. A longer claim's last characters share the last bit.
	maxLetters = 64
	// givenWeight is the share of its weight that a word keeps when the prompt gives it.
	givenWeight = 0.15
	// commonplaceWeight is that of a character that the prompt has.
	commonplaceWeight = 0.4
)

func (q *Question) newClaim(text string, item bool) *claim {
	d := q.Reader.ReadString(text)
	c := &claim{Doc: d, item: item, reach: max(len(d.Clauses)-1, 0)}
	if item {
		c.reach = max(d.Items-1, 0)
	}
	for i, w := range d.Words {
		if c.cues |= w.Class; w.Content() {
			for _, stem := range q.stems(w) {
				q.addSlot(c, stem, i)
			}
		}
	}
	// A reference made only of function words, such as 把 or 不能, is still an answer.
	for i := 0; i < len(d.Words) && len(c.slots) == i; i++ {
		q.addSlot(c, d.Words[i], i)
	}
	if c.negative && len(c.letters) < maxLetters {
		c.denial, c.letters = 1<<len(c.letters), append(c.letters, letter{weight: 1})
	}
	c.ranking = rankingIn(d, d.All())
	c.total(q)
	return c
}

func (q *Question) addSlot(c *claim, w doc.Word, index int) {
	id := q.key(w)
	k := &q.keys[id]
	k.expected = true
	if at := slices.IndexFunc(c.slots, func(s slot) bool { return s.key == id }); at >= 0 && !k.polar {
		c.slots[at].repeated = true
		return
	}
	s := slot{key: id, weight: k.weight, denial: w.Denial, word: index, start: w.Start, stop: w.End}
	if c.item && k.weight == lightWeight {
		s.weight = characterWeight // 时间 is all that tells 时间成本 from 人力成本
	}
	if k.given || isAspect(c.Doc, index) {
		s.give()
	}
	q.addWithNeighbours(id, c.Doc, w)
	s.letters = q.addLetters(c, w)
	c.slots, c.negative = append(c.slots, s), c.negative || w.Denial != doc.Affirmed
}

// isAspect reports whether a word only says where a point belongs, as 经济上 does at its start, and the 下 of 情况下.
func isAspect(d *doc.Doc, i int) bool {
	if i > 0 && d.Words[i-1].Is(lexicon.Light) && d.Words[i].Len() == 1 && strings.Contains("上下内", d.Words[i].Text) {
		return true
	}
	return i < 2 && len(d.Words) > 3 && (d.Words[1].Text == "方面" || d.Words[1].Text == "上" && d.Words[0].Is(lexicon.Respect))
}

func (s *slot) give() {
	if !s.given {
		s.given, s.weight = true, s.weight*givenWeight
	}
}

func (q *Question) addLetters(c *claim, w doc.Word) (set uint64) {
	add := func(key int, given bool) {
		at := slices.IndexFunc(c.letters, func(l letter) bool { return key != 0 && l.key == key })
		if at < 0 && len(c.letters) < maxLetters {
			l := letter{key, q.keys[q.ids[w.Text]].weight, given}
			if given {
				l.weight *= commonplaceWeight
			}
			c.letters = append(c.letters, l)
		}
		if at < 0 {
			at = len(c.letters) - 1
		}
		set |= 1 << at
	}
	if k := q.keys[q.ids[w.Text]]; k.isValue || !nlp.IsHan(k.runes[0]) {
		add(0, k.given)
		return set
	}
	for _, r := range w.Text {
		add(q.letter(r), strings.ContainsRune(q.given, r))
	}
	return set
}

func (c *claim) total(q *Question) {
	c.weight, c.frame, c.novel, c.fresh = 1e-9, 1e-9, false, c.denial // a claim may have no words
	for _, s := range c.slots {
		c.weight, c.frame = c.weight+s.weight, c.frame+q.keys[s.key].weight
		if !s.given && c.Words[s.word].Weighty() {
			c.novel, c.fresh = true, c.fresh|s.letters
		}
	}
	c.lettersWeight = 1e-9
	for bit, l := range c.letters {
		if c.lettersWeight += l.weight; l.given {
			c.fresh &^= 1 << bit
		}
	}
}

// share returns the share of the claim's characters that are in a set.
func (c *claim) share(letters uint64) float64 {
	found := 0.0
	for ; letters != 0; letters &= letters - 1 {
		found += c.letters[bits.TrailingZeros64(letters)].weight
	}
	return found / c.lettersWeight
}

// freshShare returns the same share of the characters that the prompt lacks, or of all if it has them all.
func (c *claim) freshShare(letters uint64) float64 {
	if c.fresh == 0 {
		return c.share(letters)
	}
	return float64(bits.OnesCount64(letters&c.fresh)) / float64(bits.OnesCount64(c.fresh))
}

// stems returns the keys that a word makes. A compound is better found by its parts, 大于 and 较大 are 大, 水中 is 水,
// and 不可靠 denies 可靠.
func (q *Question) stems(w doc.Word) []doc.Word {
	if w.Kind != nlp.Word {
		return splitWorking(w)
	}
	runes := []rune(w.Text)
	part := func(from, to int) doc.Word {
		p := w
		p.Text, p.Start, p.End = string(runes[from:to]), w.Start+from, w.Start+to
		p.Class = q.lexicon.Class(p.Text) &^ lexicon.Stop
		return p
	}
	for index, r := range runes {
		if q.isInflected(runes, index) && !doc.IsNegatingPrefix(runes[0]) && runes[0] != '变' && runes[1] != '中' && len(q.lexicon.Antonyms(string(r))) > 0 {
			return []doc.Word{part(index, index+1)}
		}
	}
	if len(runes) == 2 && runes[1] == '中' && strings.HasPrefix(q.Reader.Segmenter.Lookup(string(runes[0])).Tag, "n") {
		return []doc.Word{part(0, 1)}
	}
	for at := 1; at+2 <= len(runes); at++ {
		switch head, tail := part(0, at), part(at, len(runes)); {
		case !q.isWord(tail.Text):
		case at <= 2 && !w.Is(lexicon.Lookalike) && doc.IsNegatingPrefix(runes[0]) && q.endsInNegator(runes[:at]):
			tail.Denial = w.Denial.Toggled(doc.Denied)
			return []doc.Word{tail}
		case at > 1 && q.isWord(head.Text):
			q.addCompound(w.Text, q.key(head), q.key(tail))
			return []doc.Word{head, tail}
		}
	}
	return []doc.Word{w}
}

// addCompound lets what stands for a compound, or against it, do so for each part that it lacks.
func (q *Question) addCompound(compound string, parts ...int) {
	for _, id := range parts {
		proposals := slices.Concat(q.fromOpposites(compound), q.fromThesaurus(compound))
		for i, p := range proposals {
			proposals[i].words = slices.DeleteFunc(slices.Clone(p.words), func(text string) bool { return strings.Contains(text, q.keys[id].text) })
		}
		q.addForms(id, append(proposals, proposal{words: []string{compound}, relation: same}))
	}
}

// addWithNeighbours lets a one-character key be found beside its neighbour in the reference, however the answer is cut:
// the segmenter gives 收|信人 in one sentence and 收信|人 in another.
func (q *Question) addWithNeighbours(id int, d *doc.Doc, w doc.Word) {
	for _, start := range [2]int{w.Start - 1, w.Start} {
		if w.Kind != nlp.Word || w.Len() > 1 || !nlp.IsHan(d.RuneAt(start)) || !nlp.IsHan(d.RuneAt(start+1)) {
			continue
		}
		pair := string(d.Text.Runes[start : start+2])
		proposals := []proposal{{words: []string{pair}, relation: same}}
		for _, other := range q.lexicon.Antonyms(w.Text) {
			if utf8.RuneCountInString(other) == 1 && !strings.Contains(pair, other) {
				proposals = append(proposals, proposal{words: []string{strings.Replace(pair, w.Text, other, 1)}, relation: opposite})
			}
		}
		q.addForms(id, proposals)
	}
}

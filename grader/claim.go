package grader

import (
	"math"
	"slices"
	"strings"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// claim is one clause of a scoring point, or one list item: the unit that is looked for in an answer.
type claim struct {
	source *passage
	slots  []slot
	// weight is the sum of the slots' weights, and frame the same sum with the question's words counted in full.
	weight, frame float64
	// item claims are looked for within a list item, and others within a clause.
	item bool
	// reach is the number of neighbouring items or clauses that the claim's own wording spreads over.
	reach int
	// topic is the one thing among several that the claim is about, or 0.
	topic topicSet
	// negative claims deny something.
	negative bool
	// proportion claims (越…越…, 若…则…) stay true when both of their directions are reversed.
	proportion bool
	// novel claims have a word that the question does not give.
	novel bool
	// contrasted claims have their opposite in the reference too, said of something else.
	contrasted bool
	roles      []rolePair
}

// slot is one word of a claim.
type slot struct {
	key    int
	weight float64
	denial denial
	// word is its place in the claim's source.
	word int
	// owner is the slot that a polar word describes, or -1.
	owner int
	// repeated words stand in the claim more than once.
	repeated bool
}

// givenWeight is the share of its weight that a word keeps when the question gives it.
var givenWeight = tune("given", 0.15)

func (v *vocabulary) newClaim(text string, item bool) *claim {
	p := v.grader.readString(text)
	c := &claim{source: p, item: item, reach: len(p.clauses) - 1}
	if item {
		c.reach = p.items - 1
	}
	owner := -1
	for _, i := range v.keyWords(p) {
		w := p.words[i]
		id := v.add(w)
		k := &v.keys[id]
		if at := slices.IndexFunc(c.slots, func(s slot) bool { return s.key == id }); at >= 0 && !k.polar {
			c.slots[at].repeated = true
			continue
		}
		s := slot{key: id, weight: k.weight, denial: w.denial, word: i, owner: -1}
		if k.given {
			s.weight *= givenWeight
		}
		if k.polar {
			s.owner = owner
		} else if w.weighty() {
			owner = len(c.slots)
		}
		c.slots = append(c.slots, s)
		c.negative = c.negative || w.denial != affirmed
		c.novel = c.novel || !k.given && w.weighty()
	}
	c.proportion = strings.Count(text, "越") > 1 || p.has(0, len(p.words), "随", "随着", "若", "如果", "则", "时", "当")
	c.total(v)
	if !item || len(c.slots) > 2 {
		c.roles = v.findRoles(c)
	}
	return c
}

// keyWords returns the indexes of the words that become keys. It rewrites them where the segmenter's cut is a poor
// key: a run of single characters is usually one word that it does not know, and 大于 is 大 with a preposition.
func (v *vocabulary) keyWords(p *passage) []int {
	lex := v.grader.lexicon
	loose := func(w word) bool {
		return w.Kind == nlp.Word && w.End-w.Start == 1 && w.content() && len(lex.Antonyms(w.Text)) == 0 && !v.isGiven(w)
	}
	var indexes []int
	for i := 0; i < len(p.words); i++ {
		w := &p.words[i]
		if !w.content() {
			continue
		}
		indexes = append(indexes, i)
		if stem, found := strings.CutSuffix(w.Text, "于"); found && len(stem) == len("大") && len(lex.Antonyms(stem)) > 0 {
			w.Text, w.End, w.class = stem, w.Start+1, 0
		} else if runes := []rune(w.Text); isInflected(runes, 1) && runes[0] != '不' && runes[0] != '变' && len(lex.Antonyms(string(runes[1]))) > 0 {
			w.Text, w.Start = string(runes[1]), w.Start+1
		} else if tune("merge", 1) > 0 && i+1 < len(p.words) && loose(*w) && loose(p.words[i+1]) && p.words[i+1].Start == w.End && (w.class&p.words[i+1].class)&lexicon.Light == 0 {
			w.Text, w.End, w.class = w.Text+p.words[i+1].Text, w.End+1, 0
			i++
		}
	}
	if len(indexes) == 0 {
		// A reference made only of function words, such as 把 or 不能, is still an answer.
		for i := range p.words {
			if p.words[i].Kind != nlp.Punctuation {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

func (c *claim) total(v *vocabulary) {
	c.weight, c.frame = 0, 0
	for _, s := range c.slots {
		c.weight, c.frame = c.weight+s.weight, c.frame+v.keys[s.key].weight
	}
}

// sharpen weights the words that tell each point from its neighbours: 定期 in 定期盘点、临时盘点.
func (v *vocabulary) sharpen(points []*point, power float64) {
	uses := map[int]int{}
	for _, p := range points {
		for _, c := range p.wordings[0] {
			for _, s := range c.slots {
				uses[s.key]++
			}
		}
	}
	for _, p := range points {
		for _, c := range slices.Concat(p.wordings...) {
			for i := range c.slots {
				c.slots[i].weight /= math.Pow(float64(max(uses[c.slots[i].key], 1)), power)
			}
			c.total(v)
		}
	}
}

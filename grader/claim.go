package grader

import (
	"math"
	"slices"
	"strings"

	"zhubi/nlp/lexicon"
)

// claim is one clause of a scoring point, or one list item: the unit that is looked for in an answer.
type claim struct {
	text   string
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
	// topicNamed is set when the claim's own sentence or heading names the topic.
	topicNamed bool
	// subjectShare is the part of the frame that only names the topic.
	subjectShare float64
	// negative claims deny something.
	negative bool
	// mixed claims can be put with a denial or without: they affirm and deny one word, or say that something is zero.
	mixed bool
	// proportion claims (越…越…, 若…则…) stay true when both of their directions are reversed.
	proportion bool
	// direction is the slot that says more or less, if the claim turns on one; otherwise -1.
	direction int
	// relation is the source's word that ranks or equates two things, or -1; ranks says which.
	relation int
	ranks    bool
	// causal claims are a step in an argument.
	causal bool
	// restates is set when the claim only puts the one before in other words, and illustrates when it gives examples of it.
	restates, illustrates bool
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
	// given words may go unsaid: the question has them, or the claim chooses one of the question's options.
	given bool
	// shared words are given only in that every item of the list has them.
	shared bool
	denial denial
	// word is its place among the source's words, and start and stop among its runes.
	word, start, stop int
	// owner is the slot that a polar word describes, or -1.
	owner int
	// repeated words stand in the claim more than once.
	repeated bool
}

// givenWeight is the share of its weight that a word keeps when the question gives it.
const givenWeight = 0.15

// newClaim compiles a clause or a list item. answers says that it opens the reference, where a choice is made.
func (v *vocabulary) newClaim(text string, item, answers bool) *claim {
	p := v.grader.readString(text)
	c := &claim{text: p.text.String(), source: p, item: item, direction: -1, reach: len(p.clauses) - 1}
	if item {
		c.reach = p.items - 1
	}
	c.relation, c.ranks = p.relationOf(0, len(p.words))
	owner := -1
	words := v.keyWords(p)
	chooses := answers && slices.ContainsFunc(words, func(w keyWord) bool { return slices.Contains(v.options, w.Text) })
	for _, found := range words {
		w, i := found.word, found.index
		id := v.add(w)
		if found.compound != "" {
			v.addAsPartOf(id, found.compound)
		}
		k := &v.keys[id]
		if !k.expected && !k.given {
			v.expectedKeys++
		}
		k.expected = true
		v.addWithNeighbours(id, p, i)
		if at := slices.IndexFunc(c.slots, func(s slot) bool { return s.key == id }); at >= 0 && !k.polar {
			// A word that is both affirmed and denied cannot show which way an answer leans.
			if c.slots[at].repeated = true; c.slots[at].denial != w.denial {
				c.slots[at].denial, c.mixed = affirmed, true
			}
			continue
		}
		s := slot{key: id, weight: k.weight, denial: w.denial, word: i, start: w.Start, stop: w.End, owner: -1}
		if item && len(p.words) <= 3 && k.weight == lightWeight {
			s.weight = letterWeight // 时间 is all that tells 时间成本 from 人力成本
		}
		if s.given = k.given || chooses && !slices.Contains(v.options, k.text); s.given {
			s.weight *= givenWeight
		}
		if k.polar && owner >= 0 && i-c.slots[owner].word <= 3 && !p.has(i-1, i+2, "和", "与", "或", "及") {
			s.owner = owner
		} else if !k.polar && w.weighty() {
			owner = len(c.slots)
		}
		if !s.given && k.isDirection() && (len(words) <= 5 || c.ranks) {
			c.direction = len(c.slots)
		}
		// A condition only sets the scene.
		if p.has(i, len(p.words), "时") && p.has(i, len(p.words), ",") && !k.polar && !item {
			s.weight /= 2
		}
		k.counted = k.isValue && strings.ContainsRune(countingWords, p.runeAt(w.End))
		c.slots, c.mixed = append(c.slots, s), c.mixed || k.isZero() && p.has(i-1, i, "为", "是", "等于")
		// A denial may hide in a word: 不负.
		c.mixed = c.mixed || w.denial == affirmed && len(k.runes) == 2 && k.runes[0] == '不' && !k.polar && w.class&lexicon.Lookalike == 0
		c.negative = c.negative || w.denial != affirmed
		c.novel = c.novel || !s.given && w.weighty()
	}
	c.proportion = strings.Count(text, "越") > 1 || p.has(0, len(p.words), "随", "随着", "若", "如果", "则", "时", "当")
	c.causal = p.has(0, 2, "因为", "由于", "所以", "因此", "因而", "从而", "故", "导致", "使", "使得")
	c.restates = p.has(0, 1, "即", "亦即", "也就是", "也就是说", "就是说", "换句话说", "换言之")
	c.illustrates = p.has(0, 1, "例如", "比如", "譬如", "诸如") || p.has(0, 1, "如") && !p.has(0, len(p.words), ",", "则", "就")
	c.total(v)
	if !item || len(c.slots) > 2 {
		c.roles = v.findRoles(c)
	}
	return c
}

// isPolar reports whether the claim says that something is more or less.
func (c *claim) isPolar(v *vocabulary) bool {
	return slices.ContainsFunc(c.slots, func(s slot) bool { return isComparative(&v.keys[s.key]) && !s.given })
}

func (c *claim) total(v *vocabulary) {
	c.weight, c.frame = 1e-9, 1e-9 // a claim may be all punctuation
	for _, s := range c.slots {
		c.weight, c.frame = c.weight+s.weight, c.frame+v.keys[s.key].weight
	}
}

// sharpen weights the words that tell each point from its neighbours: 定期 in 定期盘点、临时盘点. A head noun that every item of a
// list has may go unsaid.
func (v *vocabulary) sharpen(points []*point, power float64) {
	uses, heads := map[int]int{}, map[int]bool{}
	for _, p := range points {
		for _, c := range p.wordings[0] {
			for i, s := range c.slots {
				uses[s.key]++
				heads[s.key] = heads[s.key] || i == len(c.slots)-1 && v.grader.segmenter.Lookup(v.keys[s.key].text).Tag == "n"
			}
		}
	}
	for _, p := range points {
		for _, c := range slices.Concat(p.wordings...) {
			told := c.item && slices.ContainsFunc(c.slots, func(s slot) bool { return uses[s.key] == 1 && !s.given })
			for i := range c.slots {
				s := &c.slots[i]
				s.weight /= math.Pow(float64(max(uses[s.key], 1)), power)
				if told && !s.given && uses[s.key] == len(points) && len(points) > 1 && heads[s.key] {
					s.given, s.shared = true, true
				}
			}
			c.total(v)
		}
	}
}

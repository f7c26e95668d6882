package grader

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

// hit is a stretch of an answer, words[first:end], that stands for a key or against it.
type hit struct {
	key        int
	first, end int
	similarity float64
	relation   relation
	denial     denial
	identity   int
	// start and stop index the text's runes. They are set where a word itself was found.
	start, stop int
}

// firm reports whether the hit is the key in all but wording.
func (h *hit) firm() bool { return h.relation <= misspelt }

// evidence is an answer with everything in it that bears on one question.
type evidence struct {
	*passage
	vocabulary *vocabulary
	// hits is sorted by key, and keyStart says where each key's begin.
	hits     []hit
	keyStart []int
	// known says which words are a key in some form, given which of those are the question's, and expected which a reference's.
	known, given, expected []bool
	// copied says which clauses only repeat the question.
	copied []bool
	// cells and anchored are room that each claim uses in turn.
	cells    []cell
	anchored []bool
	// letters holds what each character of the text may be a part of, or nil.
	letters []*letter
	// roles holds the spans already parsed, since several claims may ask about one.
	roles map[[2]int][]role
}

func (e *evidence) hitsOf(key int) []hit { return e.hits[e.keyStart[key]:e.keyStart[key+1]] }

// searchAll finds the keys in every clause of a passage.
func (v *vocabulary) searchAll(p *passage) *evidence {
	return v.search(p, make([]bool, len(p.clauses)))
}

// hitBuffers holds the room in which hits are gathered before they are sorted, a fifth of all that grading would allocate.
var hitBuffers = sync.Pool{New: func() any { return new([]hit) }}

// search finds the keys in a passage, outside the clauses that are copied.
func (v *vocabulary) search(p *passage, copied []bool) *evidence {
	n := len(p.words)
	flags := make([]bool, 3*n)
	e := &evidence{passage: p, vocabulary: v, known: flags[:n], given: flags[n : 2*n], expected: flags[2*n:], copied: copied}
	unsorted := hitBuffers.Get().(*[]hit)
	e.hits = (*unsorted)[:0]
	letters := make([]*letter, len(p.text.Runes))
	e.letters = letters
	for i := range p.words {
		w := &p.words[i]
		if e.copied[w.clause] || w.Kind == nlp.Punctuation {
			continue
		}
		for at := w.Start; at < w.End && (at == w.Start || w.Kind != nlp.Latin); at++ {
			if letters[at] = v.letters[lowerRune(p.text.Runes[at])]; letters[at] != nil {
				e.findForms(i, at, letters[at].starts)
			}
		}
		e.findValues(i)
	}
	for i := range p.words {
		if w := &p.words[i]; !e.known[i] && !e.copied[w.clause] && w.Kind == nlp.Word {
			e.findMisspelt(i)
		}
	}
	e.findSharedCharacters()
	*unsorted = e.hits
	e.index()
	hitBuffers.Put(unsorted)
	return e
}

func lowerRune(r rune) rune {
	if r >= 0x3400 {
		return r
	}
	return unicode.ToLower(r)
}

func (e *evidence) record(h hit) {
	e.hits = append(e.hits, h)
	for i := h.first; i < h.end && h.firm(); i++ {
		e.known[i] = true
		e.expected[i] = e.expected[i] || e.vocabulary.keys[h.key].expected
		e.given[i] = e.given[i] || e.vocabulary.keys[h.key].given
	}
}

// findForms looks for forms that start at a character of word i. They may ignore the segmenter's cuts at one end only,
// since it cuts the same word differently in different company.
func (e *evidence) findForms(i, at int, forms []form) {
	runes, w := e.text.Runes, &e.words[i]
	for f := range forms {
		form := &forms[f]
		stop := at + len(form.runes)
		if stop > len(runes) || !slices.EqualFunc(form.runes[1:], runes[at+1:stop], func(a, b rune) bool { return a == b || a == lowerRune(b) }) {
			continue
		}
		end := i + 1
		for end < len(e.words) && e.words[end].Start < stop {
			end++
		}
		last := &e.words[end-1]
		h := hit{form.key, i, end, form.similarity, form.relation, w.denial, form.identity, at, stop}
		if at > w.Start && e.grader().endsInNegator(runes[w.Start:at]) {
			h.denial = h.denial.toggled(denied)
		}
		switch whole := at == w.Start && stop == last.End; {
		case w.Kind == nlp.Latin && w.Text != e.vocabulary.keys[form.key].text && strings.EqualFold(w.Text, e.vocabulary.keys[form.key].text):
			h.relation = rival // only case that carries meaning is left in a word: aa is not AA
		case whole, len(form.runes) == 1 && isInflected(runes[w.Start:w.End], at-w.Start):
		case len(form.runes) == 1, last.Kind == nlp.Latin, !nlp.IsHan(form.runes[0]) && w.Kind == nlp.Quantity:
			continue
		case end > i+1 && (at > w.Start && stop < last.End || form.relation != same):
			continue
		case form.relation == opposite && stop < last.End && (runes[stop] == '度' || runes[stop] == '率'):
			continue // 复杂度 is a scale, not one end of it
		case w.Kind == nlp.Term && (form.relation.opposes() || e.vocabulary.keys[form.key].term && e.isRivalOf(form.key, w)):
			continue
		case form.relation == same && end == i+1 && len(form.runes) >= 3 && at >= w.Start+2:
			// 去甲肾上腺素 is not 肾上腺素, though many a longer word is a kind of the shorter.
			h.relation, h.similarity = similar, partCredit
		}
		e.record(h)
	}
}

// isRivalOf reports whether a term is a rival of a key that it contains, as 非周期分量 is of 周期分量.
func (e *evidence) isRivalOf(key int, w *word) bool {
	return slices.Contains(e.vocabulary.keys[key].rivalNames, w.Text)
}

// isInflected reports whether a two-character word is one character with a mark of degree or aspect: 较高, 大于, 少了.
func isInflected(word []rune, index int) bool {
	if len(word) != 2 {
		return false
	}
	if index == 1 {
		return strings.ContainsRune("较很更最越变偏太极不", word[0])
	}
	return strings.ContainsRune("于了些得中里", word[1])
}

func (e *evidence) findValues(i int) {
	v, w := e.vocabulary, &e.words[i]
	if len(v.values) == 0 {
		return
	}
	value, ok := valueOf(*w)
	// O1 and On are growth rates without their brackets, where one is expected.
	if rate, cut := strings.CutPrefix(w.Text, "o"); cut && w.Kind == nlp.Latin && len(rate) <= len("nlogn") && slices.ContainsFunc(v.values, func(id int) bool { return v.keys[id].isGrowth() }) &&
		strings.Trim(strings.ReplaceAll(rate, "log", ""), "n123") == "" {
		value, ok = quantity.Parse("O(" + rate + ")")
	}
	if w.Text == "没有" || w.Text == "无" {
		for _, id := range v.values {
			if v.keys[id].isZero() {
				e.record(hit{key: id, first: i, end: i + 1, similarity: synonymCredit, relation: synonym})
			}
		}
	}
	if !ok {
		return
	}
	var rate quantity.Value
	var isRate, triedRate bool
	for _, id := range v.values {
		h := hit{key: id, first: i, end: i + 1, similarity: 1, denial: w.denial, start: w.Start, stop: w.End}
		relation := quantity.Equal
		if w.Text != v.keys[id].text {
			relation = v.demand.Compare(v.keys[id].value, value)
		}
		// A growth rate may be given without its O().
		if relation == quantity.Different && v.keys[id].isGrowth() && value.Kind() == quantity.Formula {
			if !triedRate {
				rate, isRate = quantity.Parse("O(" + w.Text + ")")
				triedRate = true
			}
			if isRate {
				relation = quantity.Compare(v.keys[id].value, rate)
			}
		}
		if relation == quantity.Unrelated && v.isRenamed(&v.keys[id], w.Text) {
			relation = quantity.Equal
		}
		if v.keys[id].counted && value.HasUnit() {
			continue
		}
		switch relation {
		case quantity.Equal:
			// 0.25 rounds to 0.3, but a student who wrote it probably meant something else.
			if v.keys[id].isRough() && quantity.Compare(value, v.keys[id].value) == quantity.Different {
				h.relation, h.similarity = synonym, missingUnitCredit
			}
		case quantity.MissingUnit:
			if !v.asksInUnit(&v.keys[id]) {
				h.relation, h.similarity = synonym, missingUnitCredit
			}
		case quantity.WrongUnit:
			h.relation = otherUnit
		case quantity.Different, quantity.WrongForm:
			h.relation = otherValue
		default:
			continue
		}
		e.record(h)
	}
}

// missingUnitCredit is what the right number earns without its unit, or when it is right only once rounded.
const missingUnitCredit = 0.75

// index sorts the hits by key, and each key's by position.
func (e *evidence) index() {
	starts := make([]int, len(e.vocabulary.keys)+2)
	for i := range e.hits {
		starts[e.hits[i].key+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]hit, len(e.hits))
	for _, h := range e.hits {
		sorted[starts[h.key+1]] = h
		starts[h.key+1]++
	}
	e.hits, e.keyStart = sorted, starts
	for key := range e.vocabulary.keys {
		slices.SortStableFunc(e.hitsOf(key), func(a, b hit) int { return a.first - b.first })
	}
}

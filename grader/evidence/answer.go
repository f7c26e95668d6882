package evidence

import (
	"slices"
	"sort"
	"sync"

	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// hit is a stretch of an answer that stands for a key or against it.
type hit struct {
	doc.Span
	key int
	// start and stop index the text's runes.
	start, stop int
	likeness    float64
	relation    relation
	denial      doc.Denial
}

// mark is what is known of one word of an answer.
type mark uint8

const (
	// known words are a key in some form: given ones the prompt's, and expected ones a reference's.
	known mark = 1 << iota
	given
	expected
	// wrong words stand against a key.
	wrong
	// copied words stand in a clause that only repeats the question.
	copied
	// listedWrong words are an answer that the scheme gives nothing for.
	listedWrong
)

// Answer is a student's text with everything in it that bears on one question. It is not safe for concurrent use.
type Answer struct {
	*doc.Doc
	question *Question
	marks    []mark
	// allCopied is set when the answer is nothing but the question or its material.
	allCopied bool
	// givesUp is set when it only says that the student has no answer.
	givesUp bool
	*room
}

// room is the memory that searching and aligning need only until the answer is observed.
type room struct {
	unsorted []hit
	// hits is sorted by key and then by position, and keyStart says where each key's begin.
	hits     []hit
	keyStart []int
	// clauses and items hold the words of each.
	clauses, items []doc.Span
	cells          []cell
	owners         []owner
	// For each slot of the claim being aligned, inPlace holds its hits, pro the best for it, and con one against it
	// if it has no firm one.
	inPlace  [][]hit
	pro, con []*hit
	covered  []bool
}

var rooms = sync.Pool{New: func() any { return new(room) }}

// Observe returns an answer's observations on the points of each way.
func (q *Question) Observe(text *doc.Doc, ways []*Way) (*Answer, [][]Observation) {
	a := &Answer{Doc: text, question: q, marks: make([]mark, len(text.Words)), room: rooms.Get().(*room)}
	a.markCopied()
	a.search()
	a.markNoAnswer()
	observations := make([][]Observation, len(ways))
	for i, w := range ways {
		observations[i] = a.observeWay(w)
	}
	// This marks words, which must not change how another way reads them.
	for i, w := range ways {
		a.observeListed(w, observations[i])
	}
	rooms.Put(a.room)
	a.room = nil
	return a, observations
}

// search finds the keys outside the clauses that are copied.
func (a *Answer) search() {
	a.unsorted, a.clauses, a.items = a.unsorted[:0], a.clauses[:0], a.items[:0]
	for i := range a.Words {
		w := &a.Words[i]
		a.clauses, a.items = extend(a.clauses, w.Clause, i), extend(a.items, w.Item, i)
		if a.marks[i]&copied == 0 && w.Kind != nlp.Punctuation {
			a.searchWord(i)
		}
	}
	exact := len(a.unsorted)
	for i := range a.Words {
		if a.marks[i]&copied == 0 && a.Words[i].Kind == nlp.Word {
			a.findMisspelt(i)
		}
	}
	if len(a.unsorted) > exact {
		slices.SortStableFunc(a.unsorted, func(x, y hit) int { return x.First - y.First })
	}
	a.sortHits()
}

func extend(units []doc.Span, unit, word int) []doc.Span {
	if unit == len(units) {
		units = append(units, doc.Span{First: word})
	}
	units[unit].End = word + 1
	return units
}

func (a *Answer) searchWord(i int) {
	w, before, letters := &a.Words[i], len(a.unsorted), 0
	for at := w.Start; at < w.End && (at == w.Start || w.Kind != nlp.Latin); at++ {
		start := a.question.initials[nlp.Lower(a.Text.Runes[at])]
		if start == nil {
			continue
		}
		if start.letter != 0 {
			a.unsorted = append(a.unsorted, hit{key: start.letter, Span: doc.Span{First: i, End: i + 1}})
			letters++
		}
		a.findForms(i, at, start.forms)
	}
	// A term that an expert lists and links to nothing here is another thing, whatever characters it shares.
	if w.Kind == nlp.Term && len(a.unsorted) == before+letters && a.marks[i]&known == 0 {
		a.unsorted = a.unsorted[:before]
	}
	a.findValues(i)
}

func (a *Answer) record(h hit) {
	a.unsorted = append(a.unsorted, h)
	k, m := &a.question.keys[h.key], mark(0)
	switch {
	case h.relation.opposes():
		m = wrong
	case h.relation.firm():
		if m = known; k.given {
			m |= given
		}
		if k.expected {
			m |= expected
		}
	}
	a.markWords(h.Span, m)
}

func (a *Answer) markWords(s doc.Span, m mark) {
	for i := s.First; i < s.End; i++ {
		a.marks[i] |= m
	}
}

func (a *Answer) sortHits() {
	starts := cleared(a.keyStart, len(a.question.keys)+2)
	for i := range a.unsorted {
		starts[a.unsorted[i].key+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	a.hits = slices.Grow(a.hits[:0], len(a.unsorted))[:len(a.unsorted)]
	for _, h := range a.unsorted {
		a.hits[starts[h.key+1]] = h
		starts[h.key+1]++
	}
	a.keyStart = starts
}

// cleared returns n zero values, in a slice's own memory if it has room.
func cleared[T any](values []T, n int) []T {
	values = slices.Grow(values[:0], n)[:n]
	clear(values)
	return values
}

func (a *Answer) hitsOf(key int) []hit { return a.hits[a.keyStart[key]:a.keyStart[key+1]] }

// hitsIn returns the hits of a key that start within a span.
func (a *Answer) hitsIn(key int, s doc.Span) []hit {
	hits := a.hitsOf(key)
	from := sort.Search(len(hits), func(i int) bool { return hits[i].First >= s.First })
	to := from
	for to < len(hits) && hits[to].First < s.End {
		to++
	}
	return hits[from:to]
}

// isUnknown reports whether a word says something that neither the question nor a reference does.
func (a *Answer) isUnknown(i int) bool {
	return a.marks[i]&(known|copied|listedWrong) == 0 && a.Words[i].Weighty()
}

// Unknown counts the weighty words of a span that neither the question nor a reference has.
func (a *Answer) Unknown(s doc.Span) (count int) {
	for i := s.First; i < s.End; i++ {
		if a.isUnknown(i) {
			count++
		}
	}
	return count
}

// halfOwn is the number of a student's own words at which an answer is half as much a paraphrase as it can be.
const halfOwn = 1

// ownWords rises from 0 towards 1 with the student's own words in clauses on the subject. Padding, being off it, has none.
func (a *Answer) ownWords() (share float64, length int) {
	count := 0
	for _, c := range a.Clauses {
		for i := c.First; i < c.End; i++ {
			if a.marks[i]&known != 0 && !a.Words[i].Is(lexicon.Light) {
				count, length = count+a.Unknown(c.Span), length+len(a.Runes(c.Span))
				break
			}
		}
	}
	return float64(count) / float64(count+halfOwn), length
}
